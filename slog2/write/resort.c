/* The second pass, for input that came out of order. The draft is a sound file of all that was in
 * time, so a query gives those in order of start; the sorter gives the rest. */
#include <math.h>

#include "slog2/node.h"
#include "slog2/write/restack.h"

struct merge {
    struct slog2_writer *draft, *real;
    struct slog2_file *file;
    struct slog2_query *query;
    struct restack *restack;
    struct any_drawable drawable;
    struct sorted_record late;
    int64_t done;
};

static bool pass_on(struct merge *merge, bool decoded, double start)
{
    enum { PROGRESS_EVERY = 1 << 14 };
    const struct slog2_writer_options *options = &merge->draft->options;
    if (++merge->done % PROGRESS_EVERY == 0 && options->progress)
        options->progress((double)merge->done / (double)merge->draft->drawable_count,
                          options->context);
    return decoded ? restack_add(merge->restack, &merge->drawable, start)
                   : error_no_memory(&merge->draft->error);
}

static bool pass_late_before(struct merge *merge, struct slog2_span span)
{
    while (merge->late.bytes && span_comes_before(merge->late.span, span))
        if (!pass_on(merge, decode_record(&merge->drawable, merge->late.bytes),
                     merge->late.span.start) ||
            !sorter_next(&merge->draft->late, &merge->late, &merge->draft->error))
            return false;
    return true;
}

static bool pass_all(struct merge *merge)
{
    struct error *err = &merge->draft->error;
    if (!sorter_sort(&merge->draft->late, err) ||
        !sorter_next(&merge->draft->late, &merge->late, err))
        return false;
    for (const struct slog2_item *item; (item = slog2_query_next(merge->query));) {
        if (item->kind == SLOG2_ITEM_DAMAGE)
            return error_set(err, "cannot read its draft back: %.900s", slog2_error(merge->file));
        if (item->kind == SLOG2_ITEM_DRAWABLE &&
            (!pass_late_before(merge, item->drawable.span) ||
             !pass_on(merge, decode_read_drawable(&merge->drawable, &item->drawable),
                      item->drawable.span.start)))
            return false;
    }
    return pass_late_before(merge, (struct slog2_span){INFINITY, INFINITY}) &&
           restack_finish(merge->restack) && slog2_finish(merge->real);
}

static bool open_both(struct merge *merge)
{
    struct slog2_writer *draft = merge->draft;
    char message[SLOG2_ERROR_SIZE];
    merge->file = slog2_open(draft->out.file.draft_path, message);
    merge->real = merge->file ? slog2_create(draft->path, &draft->options, message) : NULL;
    if (!merge->real)
        return error_set(&draft->error, "cannot sort: %.900s", message);
    for (size_t i = 0; i < draft->catalog.category_count; i++)
        slog2_define(merge->real, &draft->catalog.categories[i].definition);
    for (size_t i = 0; i < draft->catalog.map_count; i++)
        slog2_add_map(merge->real, &draft->catalog.maps[i]);
    merge->query = slog2_query_open(merge->file,
                                    &(struct slog2_query_options){.range = {-INFINITY, INFINITY}});
    merge->restack = restack_start(merge->real, draft->folds_polls);
    return (merge->query && merge->restack) || error_no_memory(&draft->error);
}

bool writer_resort(struct slog2_writer *writer)
{
    tree_free(&writer->tree);
    struct merge merge = {.draft = writer};
    if (open_both(&merge) && pass_all(&merge)) {
        writer->header = merge.real->header;
        writer->drawable_count = merge.real->drawable_count;
    } else if (merge.real && merge.real->failed) {
        writer->error = merge.real->error;
        writer->failed = true;
    } else {
        writer_fail(writer);
    }
    any_drawable_free(&merge.drawable);
    restack_free(merge.restack);
    slog2_query_close(merge.query);
    slog2_close(merge.file);
    slog2_writer_close(merge.real);
    return !writer->failed;
}

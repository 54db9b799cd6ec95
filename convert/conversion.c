#include "convert/conversion.h"

#include <math.h>
#include <stdlib.h>

#include "common/command.h"
#include "common/memory.h"
#include "convert/assembler.h"
#include "convert/bundle.h"
#include "slog2/write/encoding.h"
#include "slog2/write/writer.h"

static void show_sorting(double done, void *progress)
{
    progress_show(progress, done);
}

static bool create_writer(struct conversion *conversion, const char *output, const char *draft_name)
{
    const struct write_options *options = &conversion->options->write;
    struct slog2_writer_options tree = options->tree;
    tree.progress = show_sorting;
    tree.context = &conversion->progress;
    struct slab_plan plan = conversion->share->plan;
    plan.draft_name = draft_name;
    char message[SLOG2_ERROR_SIZE];
    conversion->writer = slab_create(output, &tree, &plan, message);
    if (!conversion->writer)
        return error_set(&conversion->error, "%s", message);
    conversion->writer->folds_polls = options->fold_polls;
    return true;
}

bool conversion_start(struct conversion *conversion, const struct convert_options *options,
                      const struct share *share, const char *output)
{
    *conversion = (struct conversion){.options = options,
                                      .share = share,
                                      .progress = progress_start("Converting"),
                                      .last_end = -INFINITY};
    bool is_first = team_rank() == 0;
    if (!team_agree(!is_first || create_writer(conversion, output, NULL), &conversion->error))
        return false;
    struct bundle draft = {0};
    if (is_first && team_size() > 1)
        bundle_put_text(&draft, slab_draft_name(conversion->writer));
    bundle_broadcast(&draft, 0);
    bool created = is_first || create_writer(conversion, output, bundle_take_text(&draft));
    bundle_free(&draft);
    return team_agree(created, &conversion->error);
}

bool conversion_writer_failed(struct conversion *conversion)
{
    conversion->output_failed = !conversion->writer->was_refused;
    return error_set(&conversion->error, "%s", slog2_writer_error(conversion->writer));
}

bool conversion_finish(struct conversion *conversion)
{
    progress_clear(&conversion->progress);
    conversion->progress = progress_start("Sorting");
    if (!conversion->writer->failed && conversion->writer->drawable_count == 0 &&
        conversion->dropped == 0)
        return error_set(&conversion->error, "the log holds no state, event or message");
    return slog2_finish(conversion->writer) || conversion_writer_failed(conversion);
}

void conversion_free(struct conversion *conversion)
{
    slog2_writer_close(conversion->writer);
    remarks_free(&conversion->remarks);
    key_table_free(&conversion->category_places);
    free(conversion->categories);
}

static struct converted_category *category_of(const struct conversion *conversion, int32_t index)
{
    uint32_t place =
        key_table_find(&conversion->category_places, (struct key){.c = (uint32_t)index});
    return place == KEY_ABSENT ? NULL : &conversion->categories[place];
}

bool conversion_is_defined(const struct conversion *conversion, int32_t category)
{
    return category_of(conversion, category) != NULL;
}

bool conversion_define(struct conversion *conversion, const struct slog2_definition *category)
{
    if ((conversion->relay && !relay_drain(conversion->relay)) ||
        !slog2_define(conversion->writer, category))
        return conversion_writer_failed(conversion);
    struct converted_category *known = category_of(conversion, category->index);
    if (!known) {
        key_table_must_put(&conversion->category_places,
                           (struct key){.c = (uint32_t)category->index},
                           (uint32_t)conversion->category_count);
        known = &must_append(conversion->categories, conversion->category_count,
                             conversion->category_room);
    }
    known->topology = category->topology;
    known->is_dropped = write_options_drop(&conversion->options->write, category->name);

    return true;
}

bool conversion_add_map(struct conversion *conversion, const struct slog2_map *map)
{
    return slog2_add_map(conversion->writer, map) || conversion_writer_failed(conversion);
}

bool conversion_check_order(struct conversion *conversion, double end)
{
    enum { MOST_REPORTS = 20 };
    double before = conversion->last_end;
    conversion->last_end = end;
    if (end >= before)
        return true;
    error_format(&conversion->error, "a drawable ends at %.9g s, before the previous one at %.9g s",
                 end, before);
    if (conversion->options->write.time_check == CHECK_AND_STOP) {
        struct error fault = conversion->error;
        return error_set(&conversion->error, "%.500s; without -tc it is sorted", fault.text);
    }
    if (conversion->out_of_order++ < MOST_REPORTS) {
        if (conversion->assembler)
            assembler_prefix_place(conversion->assembler, &conversion->error);
        else
            error_format_prefix(&conversion->error, "%s", conversion->options->inputs[0]);
        progress_clear(&conversion->progress);
        command_report("warning: %s", conversion->error.text);
    }
    return true;
}

/* Returns whether the drawable is to be written. */
static bool admit(struct conversion *conversion, const struct converted_category *category)
{
    /* The writer has the words for one that is not defined. */
    if (!category)
        return true;
    conversion->dropped += category->is_dropped;

    return !category->is_dropped;
}

bool conversion_write_as_stamped(struct conversion *conversion,
                                 const struct slog2_primitive *primitive)
{
    struct converted_category *category = category_of(conversion, primitive->category);
    if (!admit(conversion, category))
        return true;
    if (!conversion_write_admitted(conversion, primitive))
        return false;
    if (category && category->topology == SLOG2_ARROW)
        conversion->backward_messages +=
            primitive->vertices[primitive->vertex_count - 1].time < primitive->vertices[0].time;
    return true;
}

static const struct slog2_primitive *
synchronise(struct conversion *conversion, const struct slog2_primitive *primitives, size_t count)
{
    struct clocks *clocks = conversion->clocks;
    if (clocks && clocks->is_fitted)
        return clocks_correct_primitives(clocks, primitives, count);
    for (size_t i = 0; clocks && i < count; i++) {
        const struct converted_category *category = category_of(conversion, primitives[i].category);
        if (category && category->topology == SLOG2_ARROW && primitives[i].vertex_count > 0)
            clocks_hear_arrow(clocks, &primitives[i]);
    }
    return primitives;
}

bool conversion_write(struct conversion *conversion, const struct slog2_primitive *primitive)
{
    return conversion_write_as_stamped(conversion, synchronise(conversion, primitive, 1));
}

bool conversion_write_composite(struct conversion *conversion,
                                const struct slog2_composite *stamped)
{
    struct slog2_composite corrected = *stamped;
    corrected.members = synchronise(conversion, stamped->members, stamped->member_count);
    const struct slog2_composite *composite = &corrected;

    if (!admit(conversion, category_of(conversion, composite->category)))
        return true;
    if (!slog2_write_composite(conversion->writer, composite))
        return conversion_writer_failed(conversion);
    return conversion->options->write.time_check == CHECK_NOTHING ||
           conversion_check_order(conversion, composite_span(composite).end);
}

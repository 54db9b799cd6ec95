/* slog2filter and slog2updater: write what passes the sieve as a new file. */
#include <stdlib.h>

#include "common/clock.h"
#include "common/command.h"
#include "common/file_kind.h"
#include "common/progress.h"
#include "slog2/explain.h"
#include "slog2/filter/sieve.h"
#include "slog2/write/restack.h"
#include "slog2/write/summary.h"

struct filter {
    const struct filter_options *options;
    struct slog2_file *file;
    struct sieve sieve;
    struct slog2_writer *writer;
    struct progress progress;
    struct error *err;
};

static void copy_categories(const struct filter *filter)
{
    size_t count;
    const struct slog2_category *categories = slog2_categories(filter->file, &count);
    for (const struct slog2_category *c = categories; c < categories + count; c++) {
        char format[INT16_MAX + 1];
        slog2_info_format(c, format, sizeof format);
        if (c->index >= 0 || c->index < preview_category(SLOG2_STATE))
            slog2_define(filter->writer,
                         &(struct slog2_definition){c->index, c->name, c->topology, c->color,
                                                    c->width, format, c->methods, c->method_count});
    }
}

static void copy_map(const struct filter *filter, const struct slog2_map *map)
{
    size_t columns = map->column_count;
    int32_t *lines = must_allocate(map->line_count, sizeof *lines);
    int32_t *paths = must_allocate(map->line_count * columns, sizeof *paths);
    struct slog2_map kept = {map->title, map->labels, columns,      lines,
                             0,          paths,       map->methods, map->method_count};
    for (size_t i = 0; i < map->line_count; i++)
        if (sieve_keeps_line(&filter->sieve, map->lines[i])) {
            memcpy(&paths[kept.line_count * columns], &map->paths[i * columns],
                   columns * sizeof *paths);
            lines[kept.line_count++] = map->lines[i];
        }
    slog2_add_map(filter->writer, &kept);
    free(lines);
    free(paths);
}

/* Stops early if the writer fails, which keeps its own error. */
static bool copy_drawables(struct filter *filter, struct slog2_query *query,
                           struct restack *restack)
{
    struct slog2_span whole = slog2_trace_span(filter->file);
    double start = max_double(whole.start, filter->options->time.start);
    double length = min_double(whole.end, filter->options->time.end) - start;
    struct any_drawable drawable = {0};
    const struct slog2_item *item;
    while ((item = slog2_query_next(query)) && item->kind != SLOG2_ITEM_DAMAGE) {
        if (item->kind == SLOG2_ITEM_NODE)
            progress_show(&filter->progress, (item->node.span.start - start) / length);
        else if (sieve_cut(&filter->sieve, filter->file, &item->drawable, &drawable) &&
                 !restack_add(restack, &drawable, item->drawable.span.start))
            break;
    }
    any_drawable_free(&drawable);
    return !item || item->kind != SLOG2_ITEM_DAMAGE ||
           error_set(filter->err, "%s", slog2_error(filter->file));
}

static bool copy_trace(struct filter *filter)
{
    copy_categories(filter);
    size_t map_count;
    const struct slog2_map *maps = slog2_maps(filter->file, &map_count);
    for (size_t i = 0; i < map_count; i++)
        copy_map(filter, &maps[i]);

    struct slog2_query *query = slog2_query_open(
        filter->file, &(struct slog2_query_options){.range = filter->options->time});
    struct restack *restack = restack_start(filter->writer, filter->options->write.fold_polls);
    if (!query || !restack)
        out_of_memory();
    bool read = copy_drawables(filter, query, restack);
    bool written = read && restack_finish(restack) && slog2_finish(filter->writer);
    restack_free(restack);
    slog2_query_close(query);
    if (!read || written)
        return written;
    if (!filter->writer->was_refused)
        return error_set(filter->err, "%s", slog2_writer_error(filter->writer));
    if (filter->writer->finished)
        return error_set(filter->err, "%s: nothing of it is left to write; filter less",
                         filter->options->input);
    return error_set(filter->err, "%.500s: %.500s", filter->options->input,
                     slog2_writer_error(filter->writer));
}

/* As in MPE, the tree keeps the input's shape unless the options give another. */
static bool create_output(struct filter *filter)
{
    const struct filter_options *options = filter->options;
    const struct slog2_header *header = slog2_header(filter->file);
    struct slog2_writer_options tree = options->write.tree;
    if (tree.children_per_node == 0)
        tree.children_per_node = max_int(header->children_per_node, 2);
    if (!options->write.has_leaf_size)
        tree.leaf_size = max_int(header->leaf_size, 0);
    char *path = must_format("%s%s", options->write.output ? options->write.output : options->input,
                             options->write.output ? "" : ".slog2");
    char message[SLOG2_ERROR_SIZE];
    if (same_file(path, options->input))
        error_format(filter->err, "%s: is the output too; name another with -o", options->input);
    else if (file_kind_check_output(FILE_KIND_SLOG2, path, filter->err) &&
             !(filter->writer = slog2_create(path, &tree, message)))
        error_format(filter->err, "%s", message);
    free(path);
    return filter->writer != NULL;
}

static bool run(const struct filter_options *options, struct error *err)
{
    struct write_times times = {.started = clock_seconds()};
    char message[SLOG2_ERROR_SIZE];
    struct filter filter = {options, slog2_open(options->input, message), .err = err};
    if (!filter.file)
        return error_set(err, "%s", message);
    filter.progress = progress_start("Filtering");
    times.opened = clock_seconds();
    bool done = sieve_start(&filter.sieve, filter.file, options, err) && create_output(&filter) &&
                copy_trace(&filter);
    progress_clear(&filter.progress);
    if (done)
        write_options_warn(&options->write, filter.writer);
    if (done && !options->write.quiet) {
        struct output out = {.stream = stdout};
        summary_begin(&out, filter.writer);
        summary_times(&out, times);
        summary_end(&out, filter.writer, &options->write);
        output_close(&out);
    }
    slog2_writer_close(filter.writer);
    sieve_free(&filter.sieve);
    slog2_close(filter.file);
    return done;
}

int main(int argc, char **argv)
{
    struct filter_options options = filter_options_parse(argc, argv);
    output_files_guard();
    struct error err;
    bool done = run(&options, &err);
    if (!done)
        command_report("%s", err.text);
    filter_options_free(&options);
    return command_finish(done ? EXIT_OK : EXIT_FAILED);
}

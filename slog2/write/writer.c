/* A writer's life and its tables. intake.c takes the drawables, and finish.c has the end. */
#include "slog2/write/writer.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/limits.h"

enum { SORTED_IN_MEMORY = 8 << 20 };

bool writer_fail(struct slog2_writer *writer)
{
    writer->failed = true;
    return error_prefix(&writer->error, "%s", writer->path);
}

bool writer_out_of_memory(struct slog2_writer *writer)
{
    return error_no_memory(&writer->error) || writer_fail(writer);
}

bool writer_is_open(struct slog2_writer *writer)
{
    if (writer->finished && !writer->failed) {
        error_format(&writer->error, "the file is finished, and takes nothing more");
        writer_refuse(writer);
    }
    return !writer->failed;
}

static bool start(struct slog2_writer *writer, const struct slab_plan *slab)
{
    struct slog2_writer_options *options = &writer->options;
    options->children_per_node = options->children_per_node != 0 ? options->children_per_node : 2;
    if (options->children_per_node < 2 || options->children_per_node > LONGEST_LIST ||
        options->leaf_size < 0)
        return error_set(&writer->error, "a node takes 2 to %d children, and a leaf a size above 0",
                         LONGEST_LIST);
    writer->out = (struct spool){.path = writer->path, .flushed = HEADER_SIZE};
    writer->late = (struct sorter){.spool.path = writer->path, .run_size = SORTED_IN_MEMORY};
    writer->slab = (struct slab){.strays = writer->late, .roots.path = writer->path};
    writer->tallies.catalog = &writer->catalog;
    struct tree_plan plan = {options->children_per_node, options->leaf_size, .last_leaf = INT32_MAX,
                             .bounds = {-TIME_LIMIT / 2, TIME_LIMIT / 2}};
    tree_start(&writer->tree, plan, &writer->tallies, &writer->out, &writer->error);
    return slab->count == 1 ? spool_open(&writer->out, &writer->error) : slab_start(writer, slab);
}

struct slog2_writer *slog2_create(const char *path, const struct slog2_writer_options *options,
                                  char error[SLOG2_ERROR_SIZE])
{
    return slab_create(path, options, &(struct slab_plan){.count = 1}, error);
}

struct slog2_writer *slab_create(const char *path, const struct slog2_writer_options *options,
                                 const struct slab_plan *plan, char error[SLOG2_ERROR_SIZE])
{
    struct slog2_writer *writer = calloc(1, sizeof *writer);
    if (!writer || !(writer->path = strdup(path))) {
        snprintf(error, SLOG2_ERROR_SIZE, "%s: out of memory", path);
        free(writer);
        return NULL;
    }
    if (options)
        writer->options = *options;
    if (start(writer, plan))
        return writer;
    writer_fail(writer);
    snprintf(error, SLOG2_ERROR_SIZE, "%s", writer->error.text);
    slog2_writer_close(writer);
    return NULL;
}

void slog2_writer_close(struct slog2_writer *writer)
{
    if (!writer)
        return;
    tree_free(&writer->tree);
    tallies_free(&writer->tallies);
    catalog_free(&writer->catalog);
    nesting_free(&writer->nesting);
    sorter_free(&writer->late);
    sorter_free(&writer->slab.strays);
    spool_close(&writer->slab.roots);
    any_drawable_free(&writer->slab.decoded);
    free(writer->slab.draft_name);
    spool_close(&writer->out);
    free(writer->members);
    free(writer->path);
    free(writer);
}

const char *slog2_writer_error(const struct slog2_writer *writer)
{
    return writer->error.text;
}

bool slog2_define(struct slog2_writer *writer, const struct slog2_definition *category)
{
    return writer_is_open(writer) &&
           (catalog_define(&writer->catalog, category, &writer->error) || writer_refuse(writer));
}

bool slog2_add_map(struct slog2_writer *writer, const struct slog2_map *map)
{
    return writer_is_open(writer) &&
           (catalog_add_map(&writer->catalog, map, &writer->error) || writer_refuse(writer));
}

bool writer_derive(struct slog2_writer *writer, int32_t original, const char *suffix,
                   const char *format, int32_t *index)
{
    return writer_is_open(writer) &&
           (catalog_derive(&writer->catalog, original, suffix, format, index, &writer->error) ||
            writer_fail(writer));
}

bool slog2_writer_has_line(const struct slog2_writer *writer, int32_t line)
{
    return key_table_find(&writer->tallies.line_places, (struct key){.c = (uint32_t)line}) !=
           KEY_ABSENT;
}

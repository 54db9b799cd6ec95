/* Opens an SLOG2 file: its header, and the checks on where blocks lie. */
#include "slog2/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/file_kind.h"
#include "common/memory.h"
#include "slog2/layout.h"
#include "slog2/outline.h"

bool file_holds(const struct slog2_file *file, struct slog2_block block)
{
    return block.size > 0 && block.offset >= HEADER_SIZE &&
           block.offset <= file->input.size - block.size;
}

uint8_t *file_read_block(struct slog2_file *file, struct slog2_block block)
{
    if (!file_holds(file, block)) {
        error_format(&file->error,
                     "FBinfo(%" PRId32 " @ %" PRId64 ") is outside the file's %" PRId64 " bytes",
                     block.size, block.offset, file->input.size);
        return NULL;
    }
    uint8_t *bytes = malloc((size_t)block.size);
    if (!bytes)
        error_format_at(&file->error, block.offset, "no memory for %" PRId32 " bytes", block.size);
    else if (input_file_read(&file->input, block.offset, bytes, (size_t)block.size, &file->error))
        return bytes;
    free(bytes);
    return NULL;
}

bool file_check_count(struct slog2_file *file, const struct cursor *c, int32_t count, int width,
                      size_t item_size, const char *items)
{
    if (c->overrun)
        return error_at(&file->error, cursor_offset(c), "the block ends before its %s", items);
    size_t room = cursor_left(c) / item_size;
    if (count < 0 || (size_t)count > room)
        return error_at(&file->error, cursor_offset(c) - width,
                        "a count of %" PRId32 " %s, with room for %zu", count, items, room);
    return true;
}

bool file_explain_damage(struct slog2_file *file)
{
    struct error cause = file->error;
    return error_set(&file->error, "%.500s: %.400s; copy or convert the trace again", file->path,
                     cause.text);
}

static bool read_version(struct slog2_file *file, struct cursor *c)
{
    if (file_kind_of(c->start, cursor_left(c)) != FILE_KIND_SLOG2)
        return file_kind_refuse(file_kind_at(file->path), "an SLOG2 trace", &file->error);
    if (cursor_left(c) < HEADER_SIZE)
        return error_at(&file->error, file->input.size,
                        "the file is cut short inside its header; copy or convert the trace again");

    enum { PREFIX_SIZE = sizeof VERSION_PREFIX - 1 };
    int length = cursor_i16(c);
    const char *version = (const char *)c->at;
    cursor_take(c, PREFIX_SIZE);
    file->header.revision = cursor_u8(c) - '0';
    if (length != PREFIX_SIZE + 1 || memcmp(version, VERSION_PREFIX, PREFIX_SIZE) != 0 ||
        file->header.revision < 0 || file->header.revision > LATEST_REVISION)
        return error_at(
            &file->error, 0, "unknown version \"%.*s\"; the readable ones are 2.0.0 to 2.0.%d",
            length < 1 || length > 16 ? PREFIX_SIZE + 1 : length, version, LATEST_REVISION);
    return true;
}

static bool read_header(struct slog2_file *file)
{
    uint8_t bytes[HEADER_SIZE] = {0};
    size_t size = file->input.size < HEADER_SIZE ? (size_t)file->input.size : HEADER_SIZE;
    struct cursor c = cursor_over(bytes, size, 0);
    if (!input_file_read(&file->input, 0, bytes, size, &file->error) || !read_version(file, &c))
        return false;

    struct slog2_header *header = &file->header;
    header->children_per_node = cursor_i16(&c);
    header->leaf_size = cursor_i32(&c);
    header->max_depth = cursor_i16(&c);
    header->max_block_size = cursor_i32(&c);
    header->categories = cursor_block(&c);
    header->method_defs = cursor_block(&c);
    header->maps = cursor_block(&c);
    header->root = cursor_block(&c);
    header->directory = cursor_block(&c);
    header->annotations = cursor_block(&c);
    header->postamble = cursor_block(&c);

    /* Writers fill the header in last. */
    if (header->root.size == 0 && header->categories.size == 0)
        return error_set(&file->error, "its conversion never finished: the header points to no "
                                       "data; convert the log again");
    if (header->root.size == 0 && header->root.offset == 0)
        return error_set(&file->error, "holds no drawables: its writer was given none or "
                                       "filtered all of them out");
    return true;
}

static bool check_blocks(struct slog2_file *file)
{
    const struct slog2_header *header = &file->header;
    const struct {
        const char *name;
        int offset_in_header;
        struct slog2_block block;
    } needed[] = {
        {"TreeRoot", 60, header->root},
        {"Categories", 24, header->categories},
        {"LineIDMaps", 48, header->maps},
        {"TreeDir", 72, header->directory},
    };
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        struct slog2_block block = needed[i].block;
        if (!file_holds(file, block))
            return error_at(&file->error, needed[i].offset_in_header,
                            "%s is FBinfo(%" PRId32 " @ %" PRId64 "), outside the file's %" PRId64
                            " bytes: the file is cut short or damaged",
                            needed[i].name, block.size, block.offset, file->input.size);
    }
    return true;
}

static bool read_file(struct slog2_file *file)
{
    if (!input_file_open(&file->input, file->path, &file->error) || !read_header(file))
        return error_prefix(&file->error, "%s", file->path);
    if (!check_blocks(file) || !file_read_tables(file))
        return file_explain_damage(file);
    file->root = node_read_block(file, file->header.root);
    if (!file->root) {
        error_format_prefix(&file->error, "the root node");
        return file_explain_damage(file);
    }
    return true;
}

struct slog2_file *slog2_open(const char *path, char error[SLOG2_ERROR_SIZE])
{
    struct slog2_file *file = calloc(1, sizeof *file);
    char *path_copy = strdup(path);
    if (!file || !path_copy) {
        snprintf(error, SLOG2_ERROR_SIZE, "%s: out of memory", path);
        free(path_copy);
        free(file);
        return NULL;
    }
    file->path = path_copy;
    if (read_file(file))
        return file;
    snprintf(error, SLOG2_ERROR_SIZE, "%s", file->error.text);
    slog2_close(file);
    return NULL;
}

struct slog2_file *slog2_twin(const struct slog2_file *file)
{
    struct slog2_file *twin = malloc(sizeof *twin);
    if (!twin)
        return NULL;
    *twin = *file;
    twin->outlines = NULL;
    twin->outlines_made = 0;
    twin->is_twin = true;
    return twin;
}

void slog2_close(struct slog2_file *file)
{
    if (!file)
        return;
    outlines_free(file);
    if (!file->is_twin) {
        slog2_node_free(file->root);
        file_free_tables(file);
        input_file_close(&file->input);
        free(file->path);
    }
    free(file);
}

const char *slog2_error(const struct slog2_file *file)
{
    return file->error.text;
}

const struct slog2_header *slog2_header(const struct slog2_file *file)
{
    return &file->header;
}

const struct slog2_node *slog2_root(const struct slog2_file *file)
{
    return file->root;
}

struct slog2_span slog2_trace_span(const struct slog2_file *file)
{
    struct slog2_span span = file->root->head.span;
    for (size_t list = 0; list < COUNT_OF(file->root->drawables); list++) {
        const struct entry_list *drawables = &file->root->drawables[list];
        for (size_t i = 0; i < drawables->count; i++) {
            span.start = fmin(span.start, drawables->entries[i].span.start);
            span.end = fmax(span.end, drawables->entries[i].span.end);
        }
    }
    return span;
}

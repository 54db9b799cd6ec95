/* The inside of an open SLOG2 file, shared by the parts of the reader. */
#ifndef SLOG2_FILE_H
#define SLOG2_FILE_H

#include "common/cursor.h"
#include "common/id_index.h"
#include "common/input_file.h"
#include "slog2/slog2.h"

struct slog2_file {
    char *path;
    struct input_file input;
    struct error error;
    struct slog2_header header;

    struct slog2_category *categories;
    size_t category_count;
    struct id_index category_indices;
    const struct slog2_category **categories_by_index; /* parallel to category_indices */
    struct slog2_map *maps;
    size_t map_count;
    void **table_memory; /* what categories and maps point to */
    size_t table_memory_count, table_memory_room;

    struct slog2_node *root;
    struct outline **outlines; /* of large nodes; the oldest is replaced first */
    size_t outlines_made;
    bool is_twin; /* it owns only its error and its outlines */
};

/* NULL if the file does not define it. */
static inline const struct slog2_category *file_category(const struct slog2_file *file,
                                                         int32_t index)
{
    int32_t position = id_index_find(&file->category_indices, index);
    return position < 0 ? NULL : file->categories_by_index[position];
}

static inline struct slog2_block cursor_block(struct cursor *c)
{
    struct slog2_block block;
    block.offset = cursor_i64(c);
    block.size = cursor_i32(c);
    return block;
}

static inline struct slog2_span cursor_span(struct cursor *c)
{
    struct slog2_span span;
    span.start = cursor_f64(c);
    span.end = cursor_f64(c);
    return span;
}

bool file_holds(const struct slog2_file *file, struct slog2_block block);

/* The functions below leave their errors in file->error, without the path. */

/* Returns the block's bytes, for the caller to free, or NULL. */
uint8_t *file_read_block(struct slog2_file *file, struct slog2_block block);

/* Takes a count that was just read in `width` bytes, if that many items can follow. */
bool file_check_count(struct slog2_file *file, const struct cursor *c, int32_t count, int width,
                      size_t item_size, const char *items);

bool file_read_tables(struct slog2_file *file);
void file_free_tables(struct slog2_file *file);

/* Puts the path before file->error, and the advice for a damaged file after it. */
bool file_explain_damage(struct slog2_file *file);

#endif

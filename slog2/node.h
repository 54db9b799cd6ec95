/* A node in memory: its bytes, checked once, and a sorted index of the records in them. */
#ifndef SLOG2_NODE_H
#define SLOG2_NODE_H

#include "slog2/file.h"
#include "slog2/layout.h"

struct entry {
    struct slog2_span span;
    uint32_t offset; /* in the node, after any kind byte */
    bool composite;
};

struct entry_list {
    struct entry *entries;
    size_t count, room;
    struct page *pages; /* in an outline, in place of the entries */
    size_t page_count, page_room;
};

struct node_child {
    struct slog2_node_head head;
    struct entry_list previews[2];
};

struct slog2_node {
    const struct slog2_file *file;
    struct slog2_node_head head;
    uint8_t *bytes;
    struct entry_list drawables[2];
    struct entry_list members; /* of all its composites */
    struct node_child *children;
    size_t child_count;
};

static inline bool span_comes_before(struct slog2_span a, struct slog2_span b)
{
    return a.start < b.start || (a.start == b.start && a.end > b.end);
}

/* Trusts nothing in the block. On failure the error lacks the path and the node's name. */
struct slog2_node *node_read_block(struct slog2_file *file, struct slog2_block block);

static inline struct slog2_vertex load_vertex(const uint8_t *at)
{
    return (struct slog2_vertex){load_f64(at), load_i32(at + 8)};
}

/* Of a checked record. It calls nothing, which keeps its callers' values in registers. */
static inline const struct slog2_category *load_category(const struct slog2_file *file,
                                                         const uint8_t *at)
{
    const struct id_index *index = &file->category_indices;
    int32_t id = load_i32(at);
    uint32_t slot = (uint32_t)id - (uint32_t)index->lowest;
    if (slot < index->direct_count)
        return file->categories_by_index[index->direct[slot]];
    size_t position = 0;
    for (size_t left = index->count; left > 1; left -= left / 2)
        position += index->ids[position + left / 2] <= id ? left / 2 : 0;
    return file->categories_by_index[position];
}

/* Decodes all of a checked primitive but its span. */
static inline void load_primitive(const struct slog2_file *file, const uint8_t *at,
                                  struct slog2_drawable *drawable)
{
    size_t info_size = (uint16_t)load_i16(at + 4);
    const uint8_t *vertices = at + DRAWABLE_BASE_SIZE + info_size;
    size_t vertex_count = (uint16_t)load_i16(vertices - 2);
    const uint8_t *end = vertices + VERTEX_SIZE * vertex_count;
    drawable->info = at + 6;
    drawable->info_size = info_size;
    drawable->vertex_count = vertex_count;
    drawable->member_count = 0;
    drawable->first = load_vertex(vertices);
    drawable->last = load_vertex(end - VERTEX_SIZE);
    drawable->size = (size_t)(end - at);
    drawable->category = load_category(file, at);
}

void load_composite(const struct slog2_file *file, const uint8_t *at,
                    struct slog2_drawable *composite);

static inline void node_load_drawable(const struct slog2_node *node, const struct entry *entry,
                                      struct slog2_drawable *drawable)
{
    if (entry->composite)
        load_composite(node->file, node->bytes + entry->offset, drawable);
    else
        load_primitive(node->file, node->bytes + entry->offset, drawable);
    drawable->span = entry->span;
}

void node_load_preview(const struct slog2_node *node, const struct entry *entry,
                       struct slog2_preview *preview);

#endif

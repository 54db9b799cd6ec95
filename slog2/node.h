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

/* Decodes all of a checked primitive but its span. */
static inline void load_primitive(const struct slog2_file *file, const uint8_t *at,
                                  struct slog2_drawable *drawable)
{
    drawable->category = file_category(file, load_i32(at));
    drawable->info_size = (size_t)load_i16(at + 4);
    drawable->info = at + 6;
    at = drawable->info + drawable->info_size;
    drawable->vertex_count = (size_t)load_i16(at);
    drawable->member_count = 0;
    drawable->first = load_vertex(at + 2);
    drawable->last = load_vertex(at + 2 + VERTEX_SIZE * (drawable->vertex_count - 1));
    drawable->size =
        DRAWABLE_BASE_SIZE + drawable->info_size + VERTEX_SIZE * drawable->vertex_count;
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

/* Builds SLOG2 files for tests. It shares no code with the product, so it can check the product.
 *
 *     struct builder b = builder_new();
 *     int32_t work = builder_category(&b, "work", BUILT_STATE, 0x00ff00, "");
 *     builder_add(&b, built_state(work, 0, 1.0, 2.5));
 *     builder_write(&b, "one.slog2");
 *     builder_free(&b);
 *
 * Drawables may come in any order. Text and bytes are copied. Any failure aborts. */
#ifndef TESTS_SUPPORT_TRACE_BUILDER_H
#define TESTS_SUPPORT_TRACE_BUILDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum built_topology { BUILT_EVENT, BUILT_STATE, BUILT_ARROW };

enum { BUILT_MOST_VERTICES = 3, BUILT_MOST_COLUMNS = 4 };

struct built_category {
    int32_t index;
    const char *name, *format;
    enum built_topology topology;
    uint32_t rgb;
};

struct built_map {
    const char *title, *labels[BUILT_MOST_COLUMNS];
    size_t column_count;
    int32_t (*rows)[1 + BUILT_MOST_COLUMNS]; /* a line and its path */
    size_t row_count;
    bool connects_composites;
};

struct built_primitive {
    int32_t category;
    enum built_topology topology; /* set by the builder */
    size_t vertex_count;
    double times[BUILT_MOST_VERTICES];
    int32_t lines[BUILT_MOST_VERTICES];
    const void *info;
    size_t info_size;
    double start, end, self_time; /* set by the builder */
};

struct built_drawable {
    struct built_primitive self; /* a composite has no vertices */
    struct built_primitive *members;
    size_t member_count;
    int depth; /* of the node that holds it */
};

struct built_node {
    int depth;
    int32_t position;
    double start, end;
    int64_t offset, entry_offset; /* of the node, and of its child entry in its parent */
    int32_t size;
    size_t first_child, child_count;
    size_t first_drawable, drawable_count; /* those that end in it, at whatever depth they lie */
};

struct builder {
    int revision, children_per_node; /* 6 and 2; change these three before writing */
    int32_t leaf_size;               /* 65536 */

    struct built_category *categories;
    size_t category_count;
    struct built_map *maps;
    size_t map_count;
    struct built_drawable *drawables; /* by rising end once written */
    size_t drawable_count;
    struct built_node *nodes; /* once written: the leaves first and the root last */
    size_t node_count;
    void **copies;
    size_t copy_count;
};

struct builder builder_new(void);
void builder_free(struct builder *b);

/* Returns the category's index. They are sparse, as in real files. */
int32_t builder_category(struct builder *b, const char *name, enum built_topology topology,
                         uint32_t rgb, const char *format);

/* Starts a map, to which builder_map_line adds. An "Identity Map" is always written last. */
struct built_map *builder_map(struct builder *b, const char *title, const char *const *labels,
                              size_t column_count);
void builder_map_line(struct builder *b, int32_t line, const int32_t *path);

struct built_primitive built_event(int32_t category, int32_t line, double time);
struct built_primitive built_state(int32_t category, int32_t line, double start, double end);
struct built_primitive built_arrow(int32_t category, int32_t from, int32_t to, double sent,
                                   double received);

void builder_add(struct builder *b, struct built_primitive primitive);

/* Only the category and the info of `whole` count. */
void builder_add_composite(struct builder *b, struct built_primitive whole,
                           const struct built_primitive *members, size_t member_count);

/* Needs at least one drawable. */
void builder_write(struct builder *b, const char *path);

/* A node of the file that was last written. */
const struct built_node *builder_node(const struct builder *b, int depth, int32_t position);

#endif

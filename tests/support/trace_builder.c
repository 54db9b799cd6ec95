/* Collects what a test puts into a trace. */
#include "tests/support/trace_builder.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/trace_builder_parts.h"

enum { INDEX_STEP = 3 };

void built_lacks(const char *what)
{
    fprintf(stderr, "the trace builder needs %s\n", what);
    abort();
}

void *built_grow(void *items, size_t count, size_t item_size)
{
    if ((count & (count - 1)) == 0)
        items = reallocarray(items, count > 0 ? 2 * count : 1, item_size);
    built_require(items != NULL, "memory");
    return items;
}

int built_by_start(const void *left, const void *right)
{
    const struct built_primitive *a = left;
    const struct built_primitive *b = right;
    return a->start != b->start ? ORDER(a->start, b->start) : ORDER(b->end, a->end);
}

static void *copy_bytes(struct builder *b, const void *bytes, size_t size)
{
    if (size == 0)
        return NULL;
    void *copy = malloc(size);
    built_require(copy != NULL, "memory");
    BUILT_APPEND(b->copies, b->copy_count) = copy;
    return memcpy(copy, bytes, size);
}

static const char *copy_text(struct builder *b, const char *text)
{
    return copy_bytes(b, text, strlen(text) + 1);
}

struct builder builder_new(void)
{
    return (struct builder){.revision = 6, .children_per_node = 2, .leaf_size = 65536};
}

void builder_free(struct builder *b)
{
    for (size_t i = 0; i < b->copy_count; i++)
        free(b->copies[i]);
    for (size_t i = 0; i < b->map_count; i++)
        free(b->maps[i].rows);
    free(b->copies);
    free(b->maps);
    free(b->categories);
    free(b->drawables);
    free(b->nodes);
    *b = builder_new();
}

int32_t builder_category(struct builder *b, const char *name, enum built_topology topology,
                         uint32_t rgb, const char *format)
{
    int32_t index = INDEX_STEP * (int32_t)b->category_count;
    struct built_category category = {index, copy_text(b, name), copy_text(b, format), topology,
                                      rgb};
    BUILT_APPEND(b->categories, b->category_count) = category;
    return index;
}

struct built_map *builder_map(struct builder *b, const char *title, const char *const *labels,
                              size_t column_count)
{
    built_require(column_count <= BUILT_MOST_COLUMNS, "fewer columns");
    struct built_map map = {.title = copy_text(b, title), .column_count = column_count};
    for (size_t i = 0; i < column_count; i++)
        map.labels[i] = copy_text(b, labels[i]);
    BUILT_APPEND(b->maps, b->map_count) = map;
    return &b->maps[b->map_count - 1];
}

void builder_map_line(struct builder *b, int32_t line, const int32_t *path)
{
    built_require(b->map_count > 0, "a map before its lines");
    struct built_map *map = &b->maps[b->map_count - 1];
    int32_t *row = BUILT_APPEND(map->rows, map->row_count);
    row[0] = line;
    memcpy(row + 1, path, map->column_count * sizeof *path);
}

struct built_primitive built_event(int32_t category, int32_t line, double time)
{
    return (struct built_primitive){
        .category = category, .vertex_count = 1, .times = {time}, .lines = {line}};
}

struct built_primitive built_state(int32_t category, int32_t line, double start, double end)
{
    return built_arrow(category, line, line, start, end);
}

struct built_primitive built_arrow(int32_t category, int32_t from, int32_t to, double sent,
                                   double received)
{
    return (struct built_primitive){
        .category = category, .vertex_count = 2, .times = {sent, received}, .lines = {from, to}};
}

static struct built_primitive adopt(struct builder *b, struct built_primitive primitive)
{
    size_t position = (size_t)(primitive.category / INDEX_STEP);
    built_require(position < b->category_count, "a category before its drawables");
    primitive.topology = b->categories[position].topology;
    primitive.info = copy_bytes(b, primitive.info, primitive.info_size);
    primitive.start = INFINITY;
    primitive.end = -INFINITY;
    for (size_t i = 0; i < primitive.vertex_count; i++) {
        primitive.start = fmin(primitive.start, primitive.times[i]);
        primitive.end = fmax(primitive.end, primitive.times[i]);
    }
    return primitive;
}

void builder_add(struct builder *b, struct built_primitive primitive)
{
    struct built_drawable drawable = {.self = adopt(b, primitive)};
    BUILT_APPEND(b->drawables, b->drawable_count) = drawable;
}

void builder_add_composite(struct builder *b, struct built_primitive whole,
                           const struct built_primitive *members, size_t member_count)
{
    built_require(member_count > 0, "members in a composite");
    whole.vertex_count = 0;
    struct built_drawable drawable = {.self = adopt(b, whole), .member_count = member_count};
    drawable.members = copy_bytes(b, members, member_count * sizeof *members);
    for (size_t i = 0; i < member_count; i++) {
        drawable.members[i] = adopt(b, members[i]);
        drawable.self.start = fmin(drawable.self.start, drawable.members[i].start);
        drawable.self.end = fmax(drawable.self.end, drawable.members[i].end);
    }
    qsort(drawable.members, member_count, sizeof *members, built_by_start);
    BUILT_APPEND(b->drawables, b->drawable_count) = drawable;
}

const struct built_node *builder_node(const struct builder *b, int depth, int32_t position)
{
    size_t i = 0;
    while (i < b->node_count && (b->nodes[i].depth != depth || b->nodes[i].position != position))
        i++;
    built_require(i < b->node_count, "the ID of a node that it wrote");
    return &b->nodes[i];
}

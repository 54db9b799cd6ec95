/* Writes a planned trace as the bytes of an SLOG2 file. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/trace_builder_parts.h"

enum { HEADER_BYTES = 108 };

static const int32_t preview_index[] = {[BUILT_EVENT] = -1, [BUILT_ARROW] = -2, [BUILT_STATE] = -3};

struct encoder {
    struct builder *b;
    FILE *out;
    int32_t largest_block;
};

struct block {
    int64_t offset;
    int32_t size;
};

struct weight {
    int32_t category;
    double inclusive, exclusive;
    int64_t count;
};

struct preview {
    struct built_primitive outline; /* first, so that previews sort as primitives do */
    const struct built_primitive *members;
    size_t member_count;
};

/* Fields */

static void put(struct encoder *e, int width, int64_t value)
{
    while (width-- > 0)
        putc_unlocked((uint8_t)((uint64_t)value >> (8 * width)), e->out);
}

static void put_double(struct encoder *e, double value)
{
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(e, 8, bits);
}

static void put_float(struct encoder *e, double value)
{
    float narrow = (float)value;
    int32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    put(e, 4, bits);
}

static void put_bytes(struct encoder *e, const void *bytes, size_t size)
{
    put(e, 2, (int64_t)size);
    if (size > 0)
        fwrite(bytes, 1, size, e->out);
}

static void put_text(struct encoder *e, const char *text)
{
    put_bytes(e, text, strlen(text));
}

static void put_block(struct encoder *e, struct block block)
{
    put(e, 8, block.offset);
    put(e, 4, block.size);
}

static struct block end_block(struct encoder *e, int64_t offset)
{
    struct block block = {offset, (int32_t)(ftell(e->out) - offset)};
    e->largest_block = block.size > e->largest_block ? block.size : e->largest_block;
    return block;
}

/* Drawables */

static void put_primitive(struct encoder *e, const struct built_primitive *primitive)
{
    put(e, 4, primitive->category);
    put_bytes(e, primitive->info, primitive->info_size);
    put(e, 2, (int64_t)primitive->vertex_count);
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        put_double(e, primitive->times[i]);
        put(e, 4, primitive->lines[i]);
    }
}

static void put_drawable(struct encoder *e, const struct built_drawable *drawable)
{
    put(e, 1, drawable->member_count > 0);
    if (drawable->member_count == 0) {
        put_primitive(e, &drawable->self);
        return;
    }
    put(e, 4, drawable->self.category);
    put_bytes(e, drawable->self.info, drawable->self.info_size);
    put(e, 2, (int64_t)drawable->member_count);
    for (size_t i = 0; i < drawable->member_count; i++)
        put_primitive(e, &drawable->members[i]);
}

static int by_falling_end(const void *left, const void *right)
{
    const struct built_primitive *a = left;
    const struct built_primitive *b = right;
    return a->end != b->end ? ORDER(b->end, a->end) : ORDER(a->start, b->start);
}

static void sort_list(const struct encoder *e, void *items, size_t count, size_t item_size)
{
    if (count > 0)
        qsort(items, count, item_size, e->b->revision == 0 ? by_falling_end : built_by_start);
}

static void put_drawables(struct encoder *e, const struct built_node *node, bool nestable)
{
    struct built_drawable *list = NULL;
    size_t count = 0;
    for (size_t i = 0; i < node->drawable_count; i++) {
        const struct built_drawable *drawable = &e->b->drawables[node->first_drawable + i];
        bool nests = drawable->member_count > 0 || drawable->self.topology == BUILT_STATE;
        if (drawable->depth == node->depth && nests == nestable)
            BUILT_APPEND(list, count) = *drawable;
    }
    sort_list(e, list, count, sizeof *list);
    put(e, 4, (int64_t)count);
    for (size_t i = 0; i < count; i++)
        put_drawable(e, &list[i]);
    free(list);
}

/* Previews */

static struct weight weigh(int32_t category, const struct built_primitive *primitives, size_t count)
{
    struct weight weight = {.category = category};
    for (size_t i = 0; i < count; i++)
        if (primitives[i].category == category) {
            weight.inclusive += primitives[i].end - primitives[i].start;
            weight.exclusive += primitives[i].self_time;
            weight.count++;
        }
    return weight;
}

static int by_inclusive(const void *left, const void *right)
{
    return ORDER(((const struct weight *)left)->inclusive,
                 ((const struct weight *)right)->inclusive);
}

static void put_weights(struct encoder *e, const struct preview *preview)
{
    const struct built_primitive *members = preview->members;
    struct weight *weights = built_grow(NULL, 0, sizeof *weights);
    size_t count = 0;
    for (size_t i = 0; i < preview->member_count; i++)
        if (i == 0 || members[i].category != members[i - 1].category)
            BUILT_APPEND(weights, count) =
                weigh(members[i].category, members, preview->member_count);
    qsort(weights, count, sizeof *weights, by_inclusive);

    /* Over no time the ratios are NaN, as the reference's are. */
    double duration = preview->outline.end - preview->outline.start;
    put(e, 4, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        put(e, 4, weights[i].category);
        put_float(e, weights[i].inclusive / duration);
        if (e->b->revision >= 5)
            put_float(e, weights[i].exclusive / duration);
        if (e->b->revision >= 6)
            put(e, 8, weights[i].count);
    }
    free(weights);
}

static int by_track(const struct built_primitive *a, const struct built_primitive *b)
{
    if (a->topology != b->topology)
        return ORDER(a->topology, b->topology);
    if (a->vertex_count != b->vertex_count)
        return ORDER(a->vertex_count, b->vertex_count);
    return memcmp(a->lines, b->lines, a->vertex_count * sizeof *a->lines);
}

static int by_track_and_category(const void *left, const void *right)
{
    const struct built_primitive *a = left;
    const struct built_primitive *b = right;
    int order = by_track(a, b);
    return order != 0 ? order : ORDER(a->category, b->category);
}

/* Summarises the first track of primitives that are sorted by track. */
static struct preview summarise_track(const struct built_primitive *primitives, size_t count)
{
    struct preview preview = {primitives[0], primitives, 1};
    struct built_primitive *outline = &preview.outline;
    outline->category = preview_index[outline->topology];
    outline->info_size = 0;
    for (size_t i = 1; i < count && by_track(outline, &primitives[i]) == 0; i++) {
        preview.member_count++;
        outline->start = fmin(outline->start, primitives[i].start);
        outline->end = fmax(outline->end, primitives[i].end);
        for (size_t k = 0; k < outline->vertex_count; k++)
            outline->times[k] += (primitives[i].times[k] - outline->times[k]) / (double)(i + 1);
    }
    return preview;
}

static void put_previews(struct encoder *e, const struct built_primitive *primitives,
                         size_t primitive_count, bool of_states)
{
    struct preview *list = NULL;
    size_t count = 0;
    for (size_t i = 0; i < primitive_count;) {
        struct preview preview = summarise_track(primitives + i, primitive_count - i);
        if ((preview.outline.topology == BUILT_STATE) == of_states)
            BUILT_APPEND(list, count) = preview;
        i += preview.member_count;
    }
    sort_list(e, list, count, sizeof *list);
    put(e, 4, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        put_primitive(e, &list[i].outline);
        put_double(e, list[i].outline.start);
        put_double(e, list[i].outline.end);
        put(e, 8, (int64_t)list[i].member_count);
        if (e->b->revision >= 2)
            put_weights(e, &list[i]);
    }
    free(list);
}

/* Nodes */

static void put_head(struct encoder *e, const struct built_node *node)
{
    put_double(e, node->start);
    put_double(e, node->end);
    put(e, 2, node->depth);
    put(e, 4, node->position);
    put_block(e, (struct block){node->offset, node->size});
}

static void put_child(struct encoder *e, struct built_node *child)
{
    child->entry_offset = ftell(e->out);
    put_head(e, child);
    size_t count;
    struct built_primitive *primitives = builder_subtree(e->b, child, &count);
    qsort(primitives, count, sizeof *primitives, by_track_and_category);
    put_previews(e, primitives, count, false);
    put_previews(e, primitives, count, true);
    free(primitives);
}

static void put_node(struct encoder *e, struct built_node *node)
{
    node->offset = ftell(e->out);
    put_head(e, node);
    put_drawables(e, node, false);
    put_drawables(e, node, true);
    put(e, 4, (int64_t)node->child_count);
    for (size_t i = 0; i < node->child_count; i++)
        put_child(e, &e->b->nodes[node->first_child + i]);

    node->size = end_block(e, node->offset).size;
    fseek(e->out, node->offset, SEEK_SET);
    put_head(e, node);
    fseek(e->out, 0, SEEK_END);
}

/* Tables */

static void put_format(struct encoder *e, const char *format)
{
    char specifiers[64];
    size_t count = 0;
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 2, '%')) {
        built_require(at[1] != '\0' && count < sizeof specifiers, "a well-formed info format");
        specifiers[count++] = at[1];
    }
    size_t key_count = *format != '\0' ? count + 1 : 0;
    put(e, 2, (int64_t)key_count);
    for (size_t i = 0, at = 0; i < key_count; i++) {
        size_t size = strcspn(format + at, "%");
        put_bytes(e, format + at, size);
        at += size + 2;
    }
    put_bytes(e, specifiers, count);
}

static void put_category(struct encoder *e, const struct built_category *category,
                         struct weight total)
{
    const struct built_node *root = &e->b->nodes[e->b->node_count - 1];
    put(e, 4, category->index);
    put_text(e, category->name);
    put(e, 4, category->topology);
    put(e, 4, 0xff000000 | category->rgb);
    put(e, 1, true);
    put(e, 1, category->index < 0 ? 5 : 1);
    put_format(e, category->format);
    put(e, 2, 0);
    if (e->b->revision >= 6) {
        put_float(e, total.inclusive / (root->end - root->start));
        put_float(e, total.exclusive / (root->end - root->start));
        put(e, 8, total.count);
    }
}

static struct block put_categories(struct encoder *e, const struct built_primitive *all,
                                   size_t count)
{
    static const char *const preview_names[2][3] = {
        {"Shadow_Event", "Shadow_State", "Shadow_Arrow"},
        {"Preview_Event", "Preview_State", "Preview_Arrow"},
    };
    bool used[3] = {false};
    for (size_t i = 0; i < count; i++)
        used[all[i].topology] = true;

    int64_t offset = ftell(e->out);
    put(e, 4, (int64_t)e->b->category_count + used[0] + used[1] + used[2]);
    for (size_t i = 0; i < e->b->category_count; i++)
        put_category(e, &e->b->categories[i], weigh(e->b->categories[i].index, all, count));
    for (enum built_topology topology = BUILT_EVENT; topology <= BUILT_ARROW; topology++) {
        struct built_category category = {preview_index[topology],
                                          preview_names[e->b->revision > 0][topology], "", topology,
                                          topology == BUILT_ARROW ? 0xffff00 : 0xffffff};
        if (used[topology])
            put_category(e, &category, (struct weight){0});
    }
    return end_block(e, offset);
}

static int by_line(const void *left, const void *right)
{
    return ORDER(*(const int32_t *)left, *(const int32_t *)right);
}

/* A line that was given twice is written once. */
static void put_map(struct encoder *e, struct built_map *map)
{
    built_require(map->rows != NULL, "lines in each map");
    qsort(map->rows, map->row_count, sizeof *map->rows, by_line);
    size_t count = 1;
    for (size_t i = 1; i < map->row_count; i++)
        if (map->rows[i][0] != map->rows[count - 1][0])
            memmove(map->rows[count++], map->rows[i], sizeof *map->rows);
    map->row_count = count;

    put_text(e, map->title);
    put(e, 4, (int64_t)map->column_count);
    for (size_t i = 0; i < map->column_count; i++)
        put_text(e, map->labels[i]);
    put(e, 4, (int64_t)count);
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column <= map->column_count; column++)
            put(e, 4, map->rows[i][column]);
    put(e, 2, map->connects_composites);
    if (map->connects_composites)
        put(e, 4, 1);
}

static struct block put_maps(struct encoder *e, const struct built_primitive *all, size_t count)
{
    struct built_map identity = {.title = "Identity Map", .labels = {"LineID"}, .column_count = 1};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < all[i].vertex_count; k++) {
            int32_t *row = BUILT_APPEND(identity.rows, identity.row_count);
            row[0] = row[1] = all[i].lines[k];
        }
    int64_t offset = ftell(e->out);
    put(e, 4, (int64_t)e->b->map_count + 1);
    for (size_t i = 0; i < e->b->map_count; i++)
        put_map(e, &e->b->maps[i]);
    put_map(e, &identity);
    free(identity.rows);
    return end_block(e, offset);
}

static struct block put_directory(struct encoder *e)
{
    const struct built_node *nodes = e->b->nodes;
    size_t count = e->b->node_count;
    int64_t offset = ftell(e->out);
    put(e, 4, (int64_t)count);
    for (int depth = nodes[count - 1].depth; depth >= 0; depth--)
        for (size_t i = 0; i < count; i++)
            if (nodes[i].depth == depth) {
                put(e, 2, depth);
                put(e, 4, nodes[i].position);
                put_double(e, nodes[i].start);
                put_double(e, nodes[i].end);
                put_block(e, (struct block){nodes[i].offset, nodes[i].size});
            }
    return end_block(e, offset);
}

static void put_tables_and_header(struct encoder *e)
{
    const struct built_node *root = &e->b->nodes[e->b->node_count - 1];
    size_t count;
    struct built_primitive *all = builder_subtree(e->b, root, &count);
    struct block blocks[7] = {[3] = {root->offset, root->size}};
    blocks[0] = put_categories(e, all, count);
    blocks[2] = put_maps(e, all, count);
    blocks[4] = put_directory(e);
    free(all);

    char version[32];
    snprintf(version, sizeof version, "SLOG 2.0.%d", e->b->revision);
    fseek(e->out, 0, SEEK_SET);
    put_text(e, version);
    put(e, 2, e->b->children_per_node);
    put(e, 4, e->b->leaf_size);
    put(e, 2, root->depth);
    put(e, 4, e->largest_block);
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        put_block(e, blocks[i]);
}

void builder_write(struct builder *b, const char *path)
{
    builder_plan_tree(b);
    remove(path); /* ext4 flushes a file that was truncated and rewritten, which is slow */
    struct encoder e = {b, fopen(path, "wbe"), 0};
    built_require(e.out != NULL, "a path that it can write to");
    fseek(e.out, HEADER_BYTES, SEEK_SET);
    for (size_t i = 0; i < b->node_count; i++)
        put_node(&e, &b->nodes[i]);
    put_tables_and_header(&e);
    built_require(!ferror(e.out) && fclose(e.out) == 0, "room on the disk");
}

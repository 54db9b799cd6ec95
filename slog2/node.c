/* Reads a node and checks every record in it, so that later decoding needs no checks. */
#include "slog2/node.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/bounds.h"
#include "common/memory.h"

enum { SMALLEST_PRIMITIVE = DRAWABLE_BASE_SIZE + VERTEX_SIZE };

struct scan {
    struct slog2_file *file;
    struct slog2_node *node;
    struct cursor c;
};

static bool is_time(double time)
{
    return fabs(time) <= TIME_LIMIT;
}

static bool is_span(struct slog2_span span)
{
    return is_time(span.start) && is_time(span.end) && span.start <= span.end;
}

static bool scan_count(struct scan *s, size_t item_size, const char *items, size_t *count)
{
    int32_t stored = cursor_i32(&s->c);
    if (!file_check_count(s->file, &s->c, stored, 4, item_size, items))
        return false;
    *count = (size_t)stored;
    return true;
}

static inline bool check_category(struct scan *s, const uint8_t *at)
{
    int32_t index = load_i32(at);
    return file_category(s->file, index) ||
           error_at(&s->file->error, s->c.file_offset + (at - s->c.start),
                    "category %" PRId32 " is not defined", index);
}

/* Passes the category and info of a drawable. Returns its count of vertices or members, or 0. */
static inline size_t scan_drawable_base(struct scan *s, size_t part_size)
{
    const uint8_t *at = s->c.at;
    size_t left = cursor_left(&s->c);
    int info_size = left >= DRAWABLE_BASE_SIZE ? load_i16(at + 4) : -1;
    if (info_size >= 0 && left - DRAWABLE_BASE_SIZE >= (size_t)info_size) {
        size_t base_size = DRAWABLE_BASE_SIZE + (size_t)info_size;
        int parts = load_i16(at + base_size - 2);
        if (parts > 0 && (size_t)parts * part_size <= left - base_size) {
            s->c.at += base_size;
            return check_category(s, at) ? (size_t)parts : 0;
        }
    }
    error_format_at(&s->file->error, cursor_offset(&s->c),
                    "a drawable is empty or runs past the end of the node");
    return 0;
}

static inline bool scan_primitive(struct scan *s, struct entry *entry)
{
    entry->offset = (uint32_t)(s->c.at - s->c.start);
    entry->composite = false;
    size_t vertices = scan_drawable_base(s, VERTEX_SIZE);
    double start = INFINITY;
    double end = -INFINITY;
    for (size_t i = 0; i < vertices; i++, s->c.at += VERTEX_SIZE) {
        double time = load_f64(s->c.at);
        if (!is_time(time))
            return error_at(&s->file->error, cursor_offset(&s->c), "%g is not a time", time);
        start = time < start ? time : start;
        end = time > end ? time : end;
    }
    entry->span = (struct slog2_span){start, end};
    return vertices > 0;
}

static bool scan_composite(struct scan *s, struct entry *entry)
{
    *entry = (struct entry){{INFINITY, -INFINITY}, (uint32_t)(s->c.at - s->c.start), true};
    struct entry_list *members = &s->node->members;
    size_t count = scan_drawable_base(s, SMALLEST_PRIMITIVE);
    if (!array_reserve(members->entries, members->room, members->count + count))
        return error_set(&s->file->error, "out of memory");
    for (size_t i = 0; i < count; i++) {
        struct entry *member = &members->entries[members->count++];
        if (!scan_primitive(s, member))
            return false;
        entry->span.start = fmin(entry->span.start, member->span.start);
        entry->span.end = fmax(entry->span.end, member->span.end);
    }
    return count > 0;
}

static inline bool scan_drawable(struct scan *s, struct entry *entry)
{
    uint8_t kind = cursor_u8(&s->c);
    if (kind == KIND_PRIMITIVE)
        return scan_primitive(s, entry);
    if (kind == KIND_COMPOSITE)
        return scan_composite(s, entry);
    return error_at(&s->file->error, cursor_offset(&s->c) - 1, "%d is no kind of drawable", kind);
}

/* Passes a run of sound primitives with two vertices, which nearly all drawables are, and stops at
 * anything else. It keeps the cursor in registers, which makes it much the faster. */
static size_t scan_pairs(struct scan *s, struct entry *entries, size_t most)
{
    enum { BARE_SIZE = 1 + DRAWABLE_BASE_SIZE + 2 * VERTEX_SIZE };
    const struct slog2_file *file = s->file;
    const uint8_t *start = s->c.start;
    const uint8_t *at = s->c.at;
    const uint8_t *end = s->c.end;
    size_t count = 0;
    for (; count < most && end - at >= BARE_SIZE && at[0] == KIND_PRIMITIVE; count++) {
        int info_size = load_i16(at + 5);
        if (info_size < 0 || end - at < BARE_SIZE + info_size)
            break;
        const uint8_t *vertices = at + 1 + DRAWABLE_BASE_SIZE + info_size;
        double first = load_f64(vertices);
        double last = load_f64(vertices + VERTEX_SIZE);
        if (load_i16(vertices - 2) != 2 || !is_time(first) || !is_time(last) ||
            !file_category(file, load_i32(at + 1)))
            break;
        entries[count] = (struct entry){
            {min_double(last, first), max_double(last, first)}, (uint32_t)(at + 1 - start), false};
        at += BARE_SIZE + info_size;
    }
    s->c.at = at;
    return count;
}

static bool scan_drawables(struct scan *s, struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        i += scan_pairs(s, &entries[i], count - i);
        if (i < count && !scan_drawable(s, &entries[i]))
            return false;
    }
    return true;
}

static bool scan_preview(struct scan *s, struct entry *entry)
{
    if (!scan_primitive(s, entry))
        return false;
    int64_t offset = cursor_offset(&s->c);
    entry->span = cursor_span(&s->c);
    int64_t count = cursor_i64(&s->c);
    if (s->c.overrun || !is_span(entry->span) || count < 0 || count > s->file->input.size)
        return error_at(&s->file->error, offset, "a preview has an impossible span or count");

    int revision = s->file->header.revision;
    size_t weights = 0;
    if (revision >= REVISION_WITH_WEIGHTS &&
        !scan_count(s, weight_size(revision), "preview weights", &weights))
        return false;
    for (; weights > 0; weights--, s->c.at += weight_size(revision))
        if (!check_category(s, s->c.at))
            return false;
    return true;
}

static bool scan_previews(struct scan *s, struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!scan_preview(s, &entries[i]))
            return false;
    return true;
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    if (span_comes_before(a->span, b->span))
        return -1;
    return span_comes_before(b->span, a->span) || a->offset > b->offset ? 1 : -1;
}

/* Lists are stored in order, except in version 2.0.0 and by writers that were fed bad input. */
static void put_in_order(struct entry_list *list)
{
    for (size_t i = 1; i < list->count; i++)
        if (span_comes_before(list->entries[i].span, list->entries[i - 1].span)) {
            qsort(list->entries, list->count, sizeof *list->entries, compare_entries);
            return;
        }
}

static bool scan_list(struct scan *s, struct entry_list *list, bool of_previews)
{
    size_t count;
    if (!scan_count(s, SMALLEST_PRIMITIVE, of_previews ? "previews" : "drawables", &count))
        return false;
    if (!array_reserve(list->entries, list->room, count))
        return error_set(&s->file->error, "out of memory");
    if (!(of_previews ? scan_previews : scan_drawables)(s, list->entries, count))
        return false;
    list->count = count;
    put_in_order(list);
    return true;
}

static bool scan_head(struct scan *s, struct slog2_node_head *head)
{
    int64_t offset = cursor_offset(&s->c);
    head->span = cursor_span(&s->c);
    head->depth = cursor_i16(&s->c);
    head->position = cursor_i32(&s->c);
    head->block = cursor_block(&s->c);
    if (s->c.overrun)
        return error_at(&s->file->error, offset, "the block ends in the head of a node");
    if (!is_span(head->span) || head->depth < 0)
        return error_at(&s->file->error, offset, "no node has depth %d and the times %g to %g",
                        head->depth, head->span.start, head->span.end);
    return true;
}

static bool scan_children(struct scan *s)
{
    struct slog2_node *node = s->node;
    size_t count;
    if (!scan_count(s, EMPTY_CHILD_SIZE, "children", &count))
        return false;
    if (count > 0 && !(node->children = calloc(count, sizeof *node->children)))
        return error_set(&s->file->error, "out of memory");
    node->child_count = count;
    for (size_t i = 0; i < count; i++) {
        struct node_child *child = &node->children[i];
        int64_t offset = cursor_offset(&s->c);
        if (!scan_head(s, &child->head))
            return false;
        /* Falling depths and rising positions are what keeps a walk of the tree from looping. */
        if (child->head.depth != node->head.depth - 1 ||
            (i > 0 && child->head.position <= child[-1].head.position))
            return error_at(&s->file->error, offset,
                            "the tree loops: ID(%d,%" PRId32 ") cannot be this node's next child",
                            child->head.depth, child->head.position);
        if (!scan_list(s, &child->previews[0], true) || !scan_list(s, &child->previews[1], true))
            return false;
    }
    return true;
}

static bool scan_node(struct scan *s, struct slog2_block block)
{
    struct slog2_node *node = s->node;
    if (!scan_head(s, &node->head))
        return false;
    if (node->head.block.offset != block.offset || node->head.block.size != block.size)
        return error_at(&s->file->error, block.offset, "no node of %" PRId32 " bytes starts here",
                        block.size);
    if (!scan_list(s, &node->drawables[0], false) || !scan_list(s, &node->drawables[1], false))
        return false;
    put_in_order(&node->members);
    return scan_children(s);
}

struct slog2_node *node_read_block(struct slog2_file *file, struct slog2_block block)
{
    struct slog2_node *node = calloc(1, sizeof *node);
    if (!node) {
        error_format(&file->error, "out of memory");
        return NULL;
    }
    node->file = file;
    node->bytes = file_read_block(file, block);
    if (node->bytes) {
        struct scan s = {file, node, cursor_over(node->bytes, (size_t)block.size, block.offset)};
        if (scan_node(&s, block))
            return node;
    }
    slog2_node_free(node);
    return NULL;
}

struct slog2_node *slog2_node_read(struct slog2_file *file, const struct slog2_node_head *head)
{
    struct slog2_node *node = node_read_block(file, head->block);
    if (node && node->head.depth == head->depth && node->head.position == head->position)
        return node;
    if (node)
        error_format_at(&file->error, head->block.offset,
                        "the tree loops or is mixed up: ID(%d,%" PRId32 ") is stored here",
                        node->head.depth, node->head.position);
    slog2_node_free(node);
    error_format_prefix(&file->error, "node ID(%d,%" PRId32 ")", head->depth, head->position);
    file_explain_damage(file);
    return NULL;
}

void slog2_node_free(struct slog2_node *node)
{
    if (!node)
        return;
    for (size_t list = 0; list < COUNT_OF(node->drawables); list++) {
        for (size_t i = 0; i < node->child_count; i++)
            free(node->children[i].previews[list].entries);
        free(node->drawables[list].entries);
    }
    free(node->members.entries);
    free(node->children);
    free(node->bytes);
    free(node);
}

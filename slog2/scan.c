#include "slog2/scan.h"

#include <inttypes.h>
#include <math.h>

#include "common/bounds.h"
#include "common/memory.h"

static bool is_time(double time)
{
    return fabs(time) <= TIME_LIMIT;
}

static bool is_span(struct slog2_span span)
{
    return span.start >= -TIME_LIMIT && span.start <= span.end && span.end <= TIME_LIMIT;
}

bool scan_count(struct scan *s, size_t item_size, const char *items, size_t *count)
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

static inline bool is_category(const struct slog2_file *file, const uint8_t *at)
{
    return id_index_find(&file->category_indices, load_i32(at)) >= 0;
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
            !is_category(file, at + 1))
            break;
        entries[count] = (struct entry){
            {min_double(last, first), max_double(last, first)}, (uint32_t)(at + 1 - start), false};
        at += BARE_SIZE + info_size;
    }
    s->c.at = at;
    return count;
}

bool scan_drawables(struct scan *s, struct entry *entries, size_t count)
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

/* The end of a sound preview with no info and one or two vertices, or NULL. */
static inline const uint8_t *pass_plain_preview(const struct slog2_file *file, const uint8_t *at,
                                                const uint8_t *end, struct slog2_span *span)
{
    enum { MOST_BARE_SIZE = DRAWABLE_BASE_SIZE + 2 * VERTEX_SIZE + PREVIEW_TAIL_SIZE + 4 };
    if (end - at < MOST_BARE_SIZE)
        return NULL;
    uint32_t vertices = (uint32_t)load_i32(at + 4); /* with the size of the info above it */
    if (vertices < 1 || vertices > 2 || !is_category(file, at))
        return NULL;
    const uint8_t *tail = at + DRAWABLE_BASE_SIZE + (size_t)vertices * VERTEX_SIZE;
    *span = (struct slog2_span){load_f64(tail), load_f64(tail + 8)};
    const uint8_t *weight = tail + PREVIEW_TAIL_SIZE + 4;
    uint64_t size = (uint64_t)(uint32_t)load_i32(weight - 4) * weight_size(LATEST_REVISION);
    if (!is_time(load_f64(at + DRAWABLE_BASE_SIZE)) || !is_time(load_f64(tail - VERTEX_SIZE)) ||
        !is_span(*span) || (uint64_t)load_i64(tail + 16) > (uint64_t)file->input.size ||
        size > (uint64_t)(end - weight))
        return NULL;
    for (end = weight + size; weight < end; weight += weight_size(LATEST_REVISION))
        if (!is_category(file, weight))
            return NULL;
    return end;
}

/* As scan_pairs, for previews. */
static size_t scan_plain_previews(struct scan *s, struct entry *entries, size_t most)
{
    const struct slog2_file *file = s->file;
    struct cursor c = s->c;
    size_t count = 0;
    if (file->header.revision != LATEST_REVISION)
        return 0;
    for (; count < most; count++) {
        struct slog2_span span;
        const uint8_t *next = pass_plain_preview(file, c.at, c.end, &span);
        if (!next)
            break;
        entries[count] = (struct entry){span, (uint32_t)(c.at - c.start), false};
        c.at = next;
    }
    s->c.at = c.at;
    return count;
}

bool scan_previews(struct scan *s, struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        i += scan_plain_previews(s, &entries[i], count - i);
        if (i < count && !scan_preview(s, &entries[i]))
            return false;
    }
    return true;
}

size_t scan_some(struct scan *s, bool of_previews, struct entry *entries, size_t most)
{
    struct error earlier = s->file->error;
    size_t count = 0;
    for (; count < most; count++) {
        count += (of_previews ? scan_plain_previews : scan_pairs)(s, &entries[count], most - count);
        const uint8_t *record = s->c.at;
        if (count == most || !(of_previews ? scan_preview(s, &entries[count])
                                           : cursor_u8(&s->c) == KIND_PRIMITIVE &&
                                                 scan_primitive(s, &entries[count]))) {
            s->c.at = record;
            break;
        }
    }
    s->file->error = earlier;
    return count;
}

bool scan_head(struct scan *s, struct slog2_node_head *head)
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
    if (head->depth > DEEPEST_TREE) {
        error_format_past_limit(&s->file->error, DEEPEST_TREE, "levels above the leaves");
        return error_prefix(&s->file->error, "offset %" PRId64, offset);
    }
    return true;
}

bool scan_child_head(struct scan *s, size_t index)
{
    struct node_child *child = &s->node->children[index];
    int64_t offset = cursor_offset(&s->c);
    if (!scan_head(s, &child->head))
        return false;
    /* Falling depths and rising positions are what keeps a walk of the tree from looping. */
    if (child->head.depth != s->node->head.depth - 1 ||
        (index > 0 && child->head.position <= child[-1].head.position))
        return error_at(&s->file->error, offset,
                        "the tree loops: ID(%d,%" PRId32 ") cannot be this node's next child",
                        child->head.depth, child->head.position);
    return true;
}

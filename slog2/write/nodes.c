#include "slog2/write/nodes.h"

#include "common/cursor.h"
#include "common/limits.h"
#include "slog2/write/encoding.h"

enum { DIRECTORY_CHUNK = 1024 };

static uint8_t *store_head(uint8_t *at, const struct slog2_node_head *head)
{
    at = store_i32(store_i16(store_span(at, head->span), (int16_t)head->depth), head->position);
    return store_block(at, head->block);
}

static bool write_count(struct tree *tree, size_t count)
{
    uint8_t *at = spool_extend(tree->out, 4, tree->err);
    return at && store_i32(at, (int32_t)count);
}

/* Most records are states or messages, which two fixed moves copy without a call. */
static inline void copy_record(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size < 32 || size > 48) {
        memcpy(to, from, size);
        return;
    }
    memcpy(to, from, 32);
    memcpy(to + size - 16, from + size - 16, 16);
}

static bool write_list(struct tree *tree, struct pile *list)
{
    enum { PIECE = 1024 };
    if (!pile_sort(list, &tree->space))
        return error_no_memory(tree->err);
    if (!write_count(tree, list->count))
        return false;
    for (size_t first = 0; first < list->count; first += PIECE) {
        const struct pile_entry *entries = &list->entries[first];
        size_t count = list->count - first < PIECE ? list->count - first : PIECE;
        size_t size = 0;
        for (size_t i = 0; i < count; i++)
            size += entries[i].size;
        uint8_t *at = spool_extend(tree->out, size, tree->err);
        if (!at)
            return false;
        const uint8_t *records = list->bytes.data;
        for (size_t i = 0; i < count; at += entries[i++].size)
            copy_record(at, records + entries[i].offset, entries[i].size);
    }
    pile_empty(list);
    return true;
}

static bool list_in_directory(struct tree *tree, const struct slog2_node_head *head)
{
    uint8_t *at = spool_extend(&tree->directory, NODE_HEAD_SIZE, tree->err);
    if (!at)
        return false;
    at = store_i32(store_i16(at, (int16_t)head->depth), head->position);
    store_block(store_span(at, head->span), head->block);
    tree->node_count++;
    return true;
}

bool node_too_large(struct tree *tree)
{
    return error_set(tree->err, "a node of the tree would pass the format's 2 GiB: too many "
                                "drawables span one moment; leave some categories out");
}

bool flush_nodes(struct tree *tree, int64_t *start)
{
    if (!extents_flush(&tree->extents, tree->out, start, tree->err))
        return false;
    for (struct level *level = tree->levels; level < tree->levels + MOST_LEVELS; level++)
        settle_heads(level->children.data, &level->child_heads, *start);
    for (size_t i = 0; i < tree->gathered_count; i++) {
        struct slog2_node_head *head = &tree->gathered[i];
        head->block.offset = settled_offset(head->block.offset, *start);
        if (!list_in_directory(tree, head))
            return false;
    }
    tree->gathered_count = 0;
    return true;
}

static bool make_room(struct tree *tree, size_t size)
{
    int64_t start;
    return extents_have_room(&tree->extents, tree->out, size) ||
           (flush_nodes(tree, &start) && extents_begin(&tree->extents, tree->out, size, tree->err));
}

/* Notes what flush_nodes must correct in the node that was just written. */
static bool note_gathered(struct tree *tree, const struct slog2_node_head *head)
{
    const struct level *level = &tree->levels[head->depth];
    struct head_places *places = &tree->extents.heads;
    size_t end = tree->out->buffer.size;
    bool noted = array_reserve(tree->gathered, tree->gathered_room, tree->gathered_count + 1) &&
                 head_places_add(places, end - (size_t)head->block.size);
    for (size_t i = 0; noted && i < level->child_heads.count; i++)
        noted = head_places_add(places, end - level->children.size + level->child_heads.items[i]);
    if (noted)
        tree->gathered[tree->gathered_count++] = *head;
    return noted || error_no_memory(tree->err);
}

bool write_node(struct tree *tree, int depth, double end, struct slog2_node_head *head)
{
    struct level *level = &tree->levels[depth];
    size_t size = node_size(level);
    if (size > LARGEST_NODE || level->position == INT32_MAX)
        return node_too_large(tree);
    if (!make_room(tree, size))
        return false;
    *head = (struct slog2_node_head){
        depth, level->position, {level->start, end}, {spool_offset(tree->out), (int32_t)size}};
    uint8_t *at = spool_extend(tree->out, NODE_HEAD_SIZE, tree->err);
    if (!at || !store_head(at, head) || !write_list(tree, &level->lists[0]) ||
        !write_list(tree, &level->lists[1]) || !write_count(tree, level->child_heads.count) ||
        !spool_append(tree->out, level->children.data, level->children.size, tree->err) ||
        !(tree->extents.is_gathering ? note_gathered : list_in_directory)(tree, head))
        return false;

    tree->largest_node = max_int(tree->largest_node, head->block.size);
    for (size_t i = 0; i < level->tallies.count; i++)
        tallies_add(tree->tallies, &level->tallies.items[i]);
    level->tallies.count = level->children.size = level->late_size = 0;
    level->child_heads.count = 0;
    level->start = end;
    level->position++;
    return true;
}

bool enter_child(struct tree *tree, const struct slog2_node_head *head)
{
    struct level *parent = &tree->levels[head->depth + 1];
    uint8_t *at = head_places_add(&parent->child_heads, parent->children.size)
                      ? bytes_extend(&parent->children, NODE_HEAD_SIZE)
                      : NULL;
    if (!at || !store_head(at, head) ||
        !tallies_store_previews(tree->tallies, &parent->children, &tree->space) ||
        !tallies_pass_on(tree->tallies, &parent->tallies))
        return error_no_memory(tree->err);
    tallies_reset(tree->tallies);
    return true;
}

/* Nodes were listed as they closed; the directory has them level by level, from the root. */
static bool copy_directory_level(struct tree *tree, int depth)
{
    uint8_t entries[DIRECTORY_CHUNK][NODE_HEAD_SIZE];
    for (int64_t first = 0; first < tree->node_count; first += DIRECTORY_CHUNK) {
        int64_t left = tree->node_count - first;
        size_t count = left < DIRECTORY_CHUNK ? (size_t)left : DIRECTORY_CHUNK;
        if (!spool_read(&tree->directory, first * NODE_HEAD_SIZE, entries, count * NODE_HEAD_SIZE,
                        tree->err))
            return false;
        for (size_t i = 0; i < count; i++)
            if (load_i16(entries[i]) == depth &&
                !spool_append(tree->out, entries[i], NODE_HEAD_SIZE, tree->err))
                return false;
    }
    return true;
}

bool tree_write_directory(struct tree *tree)
{
    bool written = write_count(tree, (size_t)tree->node_count);
    for (int depth = tree->top; written && depth >= 0; depth--)
        written = copy_directory_level(tree, depth);
    return written;
}

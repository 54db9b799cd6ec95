/* Reads a node and checks every record in it, so that later decoding needs no checks. */
#include "slog2/node.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/memory.h"
#include "slog2/scan.h"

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
        if (!scan_child_head(s, i) || !scan_list(s, &child->previews[0], true) ||
            !scan_list(s, &child->previews[1], true))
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

static void free_list(struct entry_list *list)
{
    free(list->entries);
    free(list->pages);
}

void slog2_node_free(struct slog2_node *node)
{
    if (!node)
        return;
    for (size_t list = 0; list < COUNT_OF(node->drawables); list++) {
        for (size_t i = 0; i < node->child_count; i++)
            free_list(&node->children[i].previews[list]);
        free_list(&node->drawables[list]);
    }
    free(node->members.entries);
    free(node->children);
    free(node->bytes);
    free(node);
}

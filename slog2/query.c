/* The range query: a merge of sorted lists, in which a child is read only when its turn comes.
 *
 * A heap holds a stream for each list of each open node, and one for each child not yet read.
 * Nothing in a child comes before the child's own span, so that span is its place in the order. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/memory.h"
#include "slog2/node.h"

enum stream_kind { STREAM_OF_DRAWABLES, STREAM_OF_PREVIEWS, STREAM_OF_CHILD };

struct open_node {
    struct slog2_node *node;
    size_t users;
};

struct stream {
    struct slog2_span key; /* negated when the query runs backwards, so one order serves both */
    enum stream_kind kind;
    struct open_node *owner;
    const struct entry *entries;
    ptrdiff_t at, stop;
    const struct node_child *child;
};

struct slog2_query {
    struct slog2_file *file;
    struct slog2_query_options options;
    ptrdiff_t step;
    struct stream *heap;
    size_t stream_count, stream_room;
    bool top_was_given; /* it is advanced on the next call, so that its node outlives the item */
    bool root_was_given;
    int64_t bytes_read;
    struct slog2_item item;
};

static inline bool comes_first(const struct stream *a, const struct stream *b)
{
    if (a->key.start != b->key.start)
        return a->key.start < b->key.start;
    if (a->key.end != b->key.end)
        return a->key.end > b->key.end;
    return a->kind < b->kind;
}

/* The child of a place in the heap that comes first; at or past the end if it has none. */
static inline size_t first_child(const struct slog2_query *query, size_t at)
{
    size_t left = 2 * at + 1;
    return left + (left + 1 < query->stream_count &&
                   comes_first(&query->heap[left + 1], &query->heap[left]));
}

static inline bool belongs_below(const struct slog2_query *query, const struct stream *stream,
                                 size_t at)
{
    return at < query->stream_count && comes_first(&query->heap[at], stream);
}

static inline void sift_top_down(struct slog2_query *query)
{
    struct stream *heap = query->heap;
    size_t next = first_child(query, 0);
    if (!belongs_below(query, &heap[0], next))
        return;
    struct stream sinking = heap[0];
    size_t at = 0;
    do {
        heap[at] = heap[next];
        at = next;
        next = first_child(query, at);
    } while (belongs_below(query, &sinking, next));
    heap[at] = sinking;
}

/* The room for it must have been reserved. */
static void push(struct slog2_query *query, struct stream stream)
{
    size_t at = query->stream_count++;
    for (; at > 0 && comes_first(&stream, &query->heap[(at - 1) / 2]); at = (at - 1) / 2)
        query->heap[at] = query->heap[(at - 1) / 2];
    query->heap[at] = stream;
    stream.owner->users++;
}

/* The caller takes over its use of the node. */
static struct stream pop(struct slog2_query *query)
{
    struct stream top = query->heap[0];
    query->heap[0] = query->heap[--query->stream_count];
    sift_top_down(query);
    return top;
}

static void release(const struct slog2_query *query, struct open_node *owner)
{
    if (--owner->users > 0)
        return;
    if (owner->node != query->file->root)
        slog2_node_free(owner->node);
    free(owner);
}

static inline bool touches_range(const struct slog2_query *query, struct slog2_span span)
{
    return span.start <= query->options.range.end && span.end >= query->options.range.start;
}

/* Moves a list's stream on to an entry that the query finds. False if none is left. */
static inline bool settle(const struct slog2_query *query, struct stream *stream)
{
    for (; stream->at != stream->stop; stream->at += query->step) {
        const struct entry *entry = &stream->entries[stream->at];
        if (touches_range(query, entry->span) &&
            !(entry->composite && query->options.split_composites)) {
            double sign = (double)query->step;
            stream->key = (struct slog2_span){sign * entry->span.start, sign * entry->span.end};
            return true;
        }
    }
    return false;
}

static void push_list(struct slog2_query *query, struct open_node *owner,
                      const struct entry_list *list, enum stream_kind kind)
{
    ptrdiff_t count = (ptrdiff_t)list->count;
    struct stream stream = {.kind = kind, .owner = owner, .entries = list->entries};
    stream.at = query->options.backwards ? count - 1 : 0;
    stream.stop = query->options.backwards ? -1 : count;
    if (settle(query, &stream))
        push(query, stream);
}

static void push_previews(struct slog2_query *query, struct open_node *owner,
                          const struct node_child *child)
{
    push_list(query, owner, &child->previews[0], STREAM_OF_PREVIEWS);
    push_list(query, owner, &child->previews[1], STREAM_OF_PREVIEWS);
}

static bool is_wanted(const struct slog2_query *query, const struct slog2_node *node,
                      const struct node_child *child)
{
    if (!query->options.wants)
        return true;
    for (size_t list = 0; list < COUNT_OF(child->previews); list++)
        for (size_t i = 0; i < child->previews[list].count; i++) {
            const struct entry *entry = &child->previews[list].entries[i];
            if (!touches_range(query, entry->span))
                continue;
            struct slog2_preview preview;
            node_load_preview(node, entry, &preview);
            if (query->options.wants(&preview, query->options.context))
                return true;
        }
    return false;
}

static void push_child(struct slog2_query *query, struct open_node *owner,
                       const struct node_child *child)
{
    struct slog2_span span = child->head.span;
    if (!touches_range(query, span) || !is_wanted(query, owner->node, child))
        return;
    if (span.end - span.start < query->options.resolution) {
        push_previews(query, owner, child);
        return;
    }
    if (query->options.backwards)
        span = (struct slog2_span){-span.end, -span.end};
    push(query,
         (struct stream){.key = span, .kind = STREAM_OF_CHILD, .owner = owner, .child = child});
}

/* Takes the node over, unless memory runs out. */
static bool push_node(struct slog2_query *query, struct slog2_node *node)
{
    /* Three lists, and two of previews for each child. */
    size_t most_streams = query->stream_count + 3 + 2 * node->child_count;
    struct open_node *owner = malloc(sizeof *owner);
    if (!owner || !array_reserve(query->heap, query->stream_room, most_streams)) {
        free(owner);
        return error_set(&query->file->error, "%s: out of memory", query->file->path);
    }
    *owner = (struct open_node){node, 1};
    push_list(query, owner, &node->drawables[0], STREAM_OF_DRAWABLES);
    push_list(query, owner, &node->drawables[1], STREAM_OF_DRAWABLES);
    if (query->options.split_composites)
        push_list(query, owner, &node->members, STREAM_OF_DRAWABLES);
    for (size_t i = 0; i < node->child_count; i++)
        push_child(query, owner, &node->children[i]);
    release(query, owner);
    return true;
}

static bool read_child(struct slog2_query *query, const struct slog2_node_head *head)
{
    struct slog2_file *file = query->file;
    /* Nodes do not overlap, so reading more than the file holds means reading some again. */
    if (query->bytes_read > file->input.size) {
        error_format_at(&file->error, head->block.offset,
                        "the tree loops: it leads to the same nodes again and again");
        return file_explain_damage(file);
    }
    struct slog2_node *node = slog2_node_read(file, head);
    if (!node)
        return false;
    query->bytes_read += head->block.size;
    if (push_node(query, node))
        return true;
    slog2_node_free(node);
    return false;
}

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): it cannot see that each stream counts as a user */
static void open_top_child(struct slog2_query *query)
{
    struct stream top = pop(query);
    query->item.node = top.child->head;
    query->item.kind = read_child(query, &top.child->head) ? SLOG2_ITEM_NODE : SLOG2_ITEM_DAMAGE;
    if (query->item.kind == SLOG2_ITEM_DAMAGE &&
        array_reserve(query->heap, query->stream_room, query->stream_count + 2))
        push_previews(query, top.owner, top.child);
    release(query, top.owner);
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */

static inline void advance_top(struct slog2_query *query)
{
    struct stream *top = &query->heap[0];
    top->at += query->step;
    if (settle(query, top))
        sift_top_down(query);
    else
        release(query, pop(query).owner);
}

const struct slog2_item *slog2_query_next(struct slog2_query *query)
{
    if (!query->root_was_given) {
        query->root_was_given = true;
        query->item.kind = SLOG2_ITEM_NODE;
        query->item.node = query->file->root->head;
        return &query->item;
    }
    if (query->top_was_given)
        advance_top(query);
    query->top_was_given = query->stream_count > 0 && query->heap[0].kind != STREAM_OF_CHILD;
    if (query->stream_count == 0)
        return NULL;

    const struct stream *top = &query->heap[0];
    switch (top->kind) {
    case STREAM_OF_DRAWABLES:
        query->item.kind = SLOG2_ITEM_DRAWABLE;
        node_load_drawable(top->owner->node, &top->entries[top->at], &query->item.drawable);
        break;
    case STREAM_OF_PREVIEWS:
        query->item.kind = SLOG2_ITEM_PREVIEW;
        node_load_preview(top->owner->node, &top->entries[top->at], &query->item.preview);
        break;
    case STREAM_OF_CHILD:
        open_top_child(query);
        break;
    }
    return &query->item;
}

struct slog2_query *slog2_query_open(struct slog2_file *file,
                                     const struct slog2_query_options *options)
{
    struct slog2_query *query = calloc(1, sizeof *query);
    if (!query) {
        error_format(&file->error, "%s: out of memory", file->path);
        return NULL;
    }
    query->file = file;
    query->options = *options;
    query->step = options->backwards ? -1 : 1;
    if (push_node(query, file->root))
        return query;
    slog2_query_close(query);
    return NULL;
}

void slog2_query_close(struct slog2_query *query)
{
    if (!query)
        return;
    for (size_t i = 0; i < query->stream_count; i++)
        release(query, query->heap[i].owner);
    free(query->heap);
    free(query);
}

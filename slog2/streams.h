/* The heap of a query: its streams, with the one whose next item comes first on top. */
#ifndef SLOG2_STREAMS_H
#define SLOG2_STREAMS_H

#include "common/memory.h"
#include "slog2/node.h"

enum stream_kind { STREAM_OF_DRAWABLES, STREAM_OF_PREVIEWS, STREAM_OF_CHILD };

struct open_node {
    struct slog2_node *node;
    size_t users;
    struct outline *outline;        /* of a large node; `node` is then its own, or holds a page */
    const struct entry_list *paged; /* the list that the page is of, or NULL */
    ptrdiff_t page;
};

struct stream {
    struct slog2_span key; /* negated when the query runs backwards, so one order serves both */
    enum stream_kind kind;
    struct open_node *owner;
    const struct entry *entries;
    ptrdiff_t at, stop;
    const struct node_child *child;
};

struct streams {
    struct stream *heap;
    size_t count, room;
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
static inline size_t first_child(const struct streams *streams, size_t at)
{
    size_t left = 2 * at + 1;
    return left + (left + 1 < streams->count &&
                   comes_first(&streams->heap[left + 1], &streams->heap[left]));
}

static inline bool belongs_below(const struct streams *streams, const struct stream *stream,
                                 size_t at)
{
    return at < streams->count && comes_first(&streams->heap[at], stream);
}

/* The top gives way to its child `next`. */
static inline void sink_top(struct streams *streams, size_t next)
{
    struct stream *heap = streams->heap;
    struct stream sinking = heap[0];
    size_t at = 0;
    do {
        heap[at] = heap[next];
        at = next;
        next = first_child(streams, at);
    } while (belongs_below(streams, &sinking, next));
    heap[at] = sinking;
}

static inline void sift_top_down(struct streams *streams)
{
    const struct stream *heap = streams->heap;
    if (streams->count > 2 && heap[0].key.start < heap[1].key.start &&
        heap[0].key.start < heap[2].key.start)
        return;
    size_t next = first_child(streams, 0);
    if (belongs_below(streams, &heap[0], next))
        sink_top(streams, next);
}

static inline bool streams_reserve(struct streams *streams, size_t count)
{
    return array_reserve(streams->heap, streams->room, count) && streams->heap;
}

/* The room for it must have been reserved. */
static inline void push(struct streams *streams, struct stream stream)
{
    size_t at = streams->count++;
    for (; at > 0 && comes_first(&stream, &streams->heap[(at - 1) / 2]); at = (at - 1) / 2)
        streams->heap[at] = streams->heap[(at - 1) / 2];
    streams->heap[at] = stream;
    stream.owner->users++;
}

/* The caller takes over its use of the node. */
static inline struct stream pop(struct streams *streams)
{
    struct stream top = streams->heap[0];
    streams->heap[0] = streams->heap[--streams->count];
    sift_top_down(streams);
    return top;
}

#endif

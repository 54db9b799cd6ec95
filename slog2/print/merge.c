/* In each slice, each depth gives a stream for each list. A list's streams are merged, and then
 * the two lists. The merge stays with a stream until another has an earlier time, or in a falling
 * order an equal one. So the order of ties depends on what came before, and drawables that were
 * listed in an earlier slice and reach into this one go through the merge again, unlisted. */
#include "slog2/print/merge.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"

/* The present items of one list, through the nodes of one depth. */
struct stream {
    struct item *at, *end;
    const struct open_node *next_node, *end_node;
    int depth;
};

struct list_merge {
    enum slog2_list list;
    bool yields_on_ties;
    struct stream *streams; /* those with items left */
    size_t count;
    struct stream *current; /* NULL to choose anew */
    double rival_time;      /* the earliest in the other streams */
    int last_depth;
    struct item *head; /* NULL at the end of the slice */
};

struct merge {
    struct sweep sweep;
    struct list_merge lists[2];
};

/* Moves on to a node with items, if need be. False at the end. */
static bool settle(struct stream *stream, enum slog2_list list)
{
    while (stream->at == stream->end) {
        if (stream->next_node == stream->end_node)
            return false;
        const struct queue *queue = &stream->next_node++->queues[list];
        stream->at = queue->items;
        stream->end = queue->items + queue->present;
    }
    return true;
}

static void follow(struct list_merge *m, struct stream *stream)
{
    m->current = stream;
    m->rival_time = INFINITY;
    for (const struct stream *other = m->streams; other < m->streams + m->count; other++)
        if (other != stream && other->at->key.time < m->rival_time)
            m->rival_time = other->at->key.time;
}

/* The stream with the first item, leaving out the current one. */
static struct stream *first_rival(const struct list_merge *m)
{
    struct stream *first = NULL;
    for (struct stream *other = m->streams; other < m->streams + m->count; other++)
        if (other != m->current && (!first || sort_key_precedes(&other->at->key, &first->at->key)))
            first = other;
    return first;
}

static bool must_yield(const struct list_merge *m)
{
    double time = m->current->at->key.time;
    return m->rival_time < time || (m->rival_time == time && m->yields_on_ties);
}

static struct item *take(struct list_merge *m)
{
    if (!m->current || must_yield(m))
        follow(m, first_rival(m));
    struct stream *stream = m->current;
    struct item *item = stream->at++;
    if (!settle(stream, m->list)) {
        *stream = m->streams[--m->count];
        m->current = NULL;
    }
    return item;
}

static void find_head(struct list_merge *m)
{
    do
        m->head = m->count > 0 ? take(m) : NULL;
    while (m->head && m->head->done);
}

static void begin_slice(struct list_merge *m, const struct sweep *sweep)
{
    for (int depth = sweep->top_depth; depth >= sweep->selection.lowest_depth; depth--) {
        const struct level *level = &sweep->levels[depth];
        if (level->count == 0)
            continue;
        struct stream stream = {NULL, NULL, level->nodes, level->nodes + level->count, depth};
        if (settle(&stream, m->list))
            m->streams[m->count++] = stream;
    }
    /* A listing of all that touches the window is one merge, which slices do not interrupt. */
    for (size_t i = 0; sweep->selection.touching && i < m->count; i++)
        if (m->streams[i].depth == m->last_depth)
            follow(m, &m->streams[i]);
    find_head(m);
}

bool merge_next(struct merge *merge, struct slog2_drawable *drawable)
{
    struct list_merge *arrows = &merge->lists[SLOG2_EVENTS_AND_ARROWS];
    struct list_merge *states = &merge->lists[SLOG2_STATES_AND_COMPOSITES];
    if (printer_stopped(merge->sweep.descent.printer))
        return false;
    while (!arrows->head && !states->head) {
        if (!sweep_advance(&merge->sweep))
            return false;
        begin_slice(arrows, &merge->sweep);
        begin_slice(states, &merge->sweep);
    }
    bool state_is_next = !arrows->head || (states->head && !sort_key_precedes(&arrows->head->key,
                                                                              &states->head->key));
    struct list_merge *m = state_is_next ? states : arrows;
    slog2_node_drawable(m->head->node, m->list, m->head->index, drawable);
    m->head->done = true;
    m->last_depth = slog2_node_head(m->head->node)->depth;
    find_head(m);
    return true;
}

struct merge *merge_open(struct printer *printer, const struct selection *selection)
{
    struct merge *merge = must_allocate(1, sizeof *merge);
    sweep_begin(&merge->sweep, printer, selection);
    for (size_t list = 0; list < COUNT_OF(merge->lists); list++)
        merge->lists[list] = (struct list_merge){
            .list = (enum slog2_list)list,
            .streams = must_allocate((size_t)merge->sweep.top_depth + 1, sizeof(struct stream)),
            .yields_on_ties = selection->order.falling,
            .last_depth = -1,
        };
    return merge;
}

struct merge *merge_open_chosen(struct printer *printer)
{
    const struct options *options = &printer->options;
    struct selection chosen = {.order = options->order,
                               .omits = {options->omits[0], options->omits[1]}};
    return merge_open(printer, &chosen);
}

void merge_close(struct merge *merge)
{
    sweep_end(&merge->sweep);
    free(merge->lists[0].streams);
    free(merge->lists[1].streams);
    free(merge);
}

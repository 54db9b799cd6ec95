/* The range query: a merge of sorted lists, in which a child is read only when its turn comes.
 *
 * A heap holds a stream for each list of each open node, and one for each child not yet read.
 * Nothing in a child comes before the child's own span, so that span is its place in the order. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>

#include "slog2/fetch.h"
#include "slog2/outline.h"
#include "slog2/streams.h"

struct slog2_query {
    struct slog2_file *file;
    struct slog2_query_options options;
    ptrdiff_t step;
    struct streams streams;
    bool top_was_given; /* it is advanced on the next call, so that its node outlives the item */
    bool root_was_given;
    int64_t bytes_read;
    int naps;
    bool page_failed; /* and that is yet to be told */
    struct slog2_node_head failed_node;
    struct slog2_item item;
};

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): it cannot see that each stream counts as a user */
static void release(const struct slog2_query *query, struct open_node *owner)
{
    if (--owner->users > 0)
        return;
    if (owner->paged || (!owner->outline && owner->node != query->file->root))
        slog2_node_free(owner->node);
    outline_release(owner->outline);
    free(owner);
}

static inline bool touches_range(const struct slog2_query *query, struct slog2_span span)
{
    return span.start <= query->options.range.end && span.end >= query->options.range.start;
}

static void note_failed_page(struct slog2_query *query, const struct slog2_node_head *head)
{
    error_format_prefix(&query->file->error, "node ID(%d,%" PRId32 ")", head->depth,
                        head->position);
    file_explain_damage(query->file);
    query->page_failed = true;
    query->failed_node = *head;
}

static void aim(const struct slog2_query *query, struct stream *stream,
                const struct entry_list *list)
{
    ptrdiff_t count = (ptrdiff_t)list->count;
    stream->entries = list->entries;
    stream->at = query->options.backwards ? count - 1 : 0;
    stream->stop = query->options.backwards ? -1 : count;
}

/* Reads the list's next page that touches the range. False if none is left. */
static bool turn_page(struct slog2_query *query, struct stream *stream)
{
    struct open_node *owner = stream->owner;
    const struct entry_list *list = owner->paged;
    while ((size_t)(owner->page += query->step) < list->page_count) {
        const struct page *page = &list->pages[owner->page];
        if (!touches_range(query, page->span))
            continue;
        if (!page_read(query->file, page, stream->kind == STREAM_OF_PREVIEWS, owner->node)) {
            note_failed_page(query, &owner->outline->node->head);
            return false;
        }
        aim(query, stream, &owner->node->drawables[0]);
        return true;
    }
    return false;
}

/* Moves a list's stream on to an entry that the query finds. False if none is left. */
static inline bool settle(struct slog2_query *query, struct stream *stream)
{
    do {
        for (; stream->at != stream->stop; stream->at += query->step) {
            const struct entry *entry = &stream->entries[stream->at];
            if (touches_range(query, entry->span) &&
                !(entry->composite && query->options.split_composites)) {
                double sign = (double)query->step;
                stream->key = (struct slog2_span){sign * entry->span.start, sign * entry->span.end};
                return true;
            }
            if (entry->span.start > query->options.range.end && query->step > 0)
                return false;
        }
    } while (stream->owner->paged && turn_page(query, stream));
    return false;
}

/* What holds one page of the list at a time. NULL if memory runs out. */
static struct open_node *open_pages(struct slog2_query *query, struct outline *outline,
                                    const struct entry_list *list)
{
    struct open_node *owner = malloc(sizeof *owner);
    struct slog2_node *holder = owner ? page_holder_new(query->file) : NULL;
    if (!holder) {
        free(owner);
        error_format(&query->file->error, "out of memory");
        note_failed_page(query, &outline->node->head);
        return NULL;
    }
    outline->users++;
    *owner = (struct open_node){holder, 1, outline, list,
                                query->options.backwards ? (ptrdiff_t)list->page_count : -1};
    return owner;
}

/* False if the query finds nothing in the list. Else the caller must release the stream's owner. */
static bool open_list(struct slog2_query *query, struct open_node *owner,
                      const struct entry_list *list, struct stream *stream)
{
    if (!owner->outline || list->page_count == 0)
        owner->users++;
    else if (!(owner = open_pages(query, owner->outline, list)))
        return false;
    stream->owner = owner;
    aim(query, stream, list);
    if (settle(query, stream))
        return true;
    release(query, owner);
    return false;
}

static void push_list(struct slog2_query *query, struct open_node *owner,
                      const struct entry_list *list, enum stream_kind kind)
{
    struct stream stream = {.kind = kind};
    if (!open_list(query, owner, list, &stream))
        return;
    push(&query->streams, stream);
    release(query, stream.owner);
}

static void push_previews(struct slog2_query *query, struct open_node *owner,
                          const struct node_child *child)
{
    push_list(query, owner, &child->previews[0], STREAM_OF_PREVIEWS);
    push_list(query, owner, &child->previews[1], STREAM_OF_PREVIEWS);
}

static bool wants_any(struct slog2_query *query, struct open_node *owner,
                      const struct entry_list *previews)
{
    struct stream stream = {.kind = STREAM_OF_PREVIEWS};
    if (!open_list(query, owner, previews, &stream))
        return false;
    bool wanted;
    do {
        struct slog2_preview preview;
        node_load_preview(stream.owner->node, &stream.entries[stream.at], &preview);
        wanted = query->options.wants(&preview, query->options.context);
        stream.at += query->step;
    } while (!wanted && settle(query, &stream));
    release(query, stream.owner);
    return wanted;
}

static bool is_wanted(struct slog2_query *query, struct open_node *owner,
                      const struct node_child *child)
{
    return !query->options.wants || wants_any(query, owner, &child->previews[1]) ||
           wants_any(query, owner, &child->previews[0]);
}

static bool comes_as_previews(const struct slog2_query_options *options, struct slog2_span span)
{
    return span.end - span.start < options->resolution ||
           (span.start > options->summarized.start && span.end < options->summarized.end);
}

static bool is_paged(const struct slog2_query *query, const struct slog2_node_head *head)
{
    return query->options.in_pages && head->block.size > LARGE_NODE_BYTES;
}

static bool is_fetched(const struct slog2_query *query, const struct slog2_node_head *head)
{
    return query->options.in_background && !is_paged(query, head);
}

static void push_child(struct slog2_query *query, struct open_node *owner,
                       const struct node_child *child)
{
    struct slog2_span span = child->head.span;
    if (!touches_range(query, span) || !is_wanted(query, owner, child))
        return;
    if (comes_as_previews(&query->options, span)) {
        push_previews(query, owner, child);
        return;
    }
    if (is_fetched(query, &child->head))
        fetch_begin(query->file, child->head.block);
    if (query->options.backwards)
        span = (struct slog2_span){-span.end, -span.end};
    push(&query->streams,
         (struct stream){.key = span, .kind = STREAM_OF_CHILD, .owner = owner, .child = child});
}

/* Takes over the node, or the outline that it belongs to, unless memory runs out. */
static bool push_node(struct slog2_query *query, struct slog2_node *node, struct outline *outline)
{
    /* Three lists, and two of previews for each child. */
    size_t most_streams = query->streams.count + 3 + 2 * node->child_count;
    struct open_node *owner = malloc(sizeof *owner);
    if (!owner || !streams_reserve(&query->streams, most_streams)) {
        free(owner);
        return error_set(&query->file->error, "%s: out of memory", query->file->path);
    }
    *owner = (struct open_node){.node = node, .users = 1, .outline = outline};
    push_list(query, owner, &node->drawables[0], STREAM_OF_DRAWABLES);
    push_list(query, owner, &node->drawables[1], STREAM_OF_DRAWABLES);
    if (query->options.split_composites)
        push_list(query, owner, &node->members, STREAM_OF_DRAWABLES);
    for (size_t i = 0; i < node->child_count; i++)
        push_child(query, owner, &node->children[i]);
    release(query, owner);
    return true;
}

static bool push_outline(struct slog2_query *query, struct outline *outline)
{
    outline->users++;
    if (push_node(query, outline->node, outline))
        return true;
    outline->users--;
    return false;
}

static bool read_child(struct slog2_query *query, const struct slog2_node_head *head,
                       struct outline *outline)
{
    struct slog2_file *file = query->file;
    /* Nodes do not overlap, so reading more than the file holds means reading some again. */
    if (query->bytes_read > file->input.size) {
        error_format_at(&file->error, head->block.offset,
                        "the tree loops: it leads to the same nodes again and again");
        return file_explain_damage(file);
    }
    if (outline && outline->state == OUTLINE_READY) {
        query->bytes_read += head->block.size;
        return push_outline(query, outline);
    }
    struct slog2_node *node = slog2_node_read(file, head);
    if (!node)
        return false;
    query->bytes_read += head->block.size;
    if (push_node(query, node, NULL))
        return true;
    slog2_node_free(node);
    return false;
}

static void open_top_child(struct slog2_query *query, struct outline *outline)
{
    struct stream top = pop(&query->streams);
    query->item.node = top.child->head;
    query->item.kind =
        read_child(query, &top.child->head, outline) ? SLOG2_ITEM_NODE : SLOG2_ITEM_DAMAGE;
    if (query->item.kind == SLOG2_ITEM_DAMAGE &&
        streams_reserve(&query->streams, query->streams.count + 2))
        push_previews(query, top.owner, top.child);
    release(query, top.owner);
}

static void work_on_top_child(struct slog2_query *query)
{
    const struct slog2_node_head *head = &query->streams.heap[0].child->head;
    if (is_fetched(query, head) && fetch_is_late(query->file, head->block, &query->naps)) {
        query->item.kind = SLOG2_ITEM_PAUSE;
        return;
    }
    /* A query that stops at previews leaps over the file, and the kernel's read-ahead is wasted. */
    bool leaps = query->options.resolution > 0 && !is_paged(query, head);
    posix_fadvise(query->file->input.descriptor, 0, 0,
                  leaps ? POSIX_FADV_RANDOM : POSIX_FADV_NORMAL);
    struct outline *outline = is_paged(query, head) ? outline_of(query->file, head) : NULL;
    if (outline && outline->state == OUTLINE_UNFINISHED) {
        outline_extend(query->file, outline);
        query->item.kind = SLOG2_ITEM_PAUSE;
    } else {
        open_top_child(query, outline);
    }
    outline_release(outline);
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */

static void advance_top(struct slog2_query *query)
{
    struct stream *top = &query->streams.heap[0];
    top->at += query->step;
    if (settle(query, top))
        sift_top_down(&query->streams);
    else
        release(query, pop(&query->streams).owner);
}

/* The same for the usual case, in which the next entry is a primitive in range. Backwards, `stop`
 * is -1, so this does nothing. */
static inline bool step_top_forward(struct slog2_query *query)
{
    struct stream *top = &query->streams.heap[0];
    if (top->at + 1 >= top->stop)
        return false;
    const struct entry *next = &top->entries[top->at + 1];
    if (next->composite || !touches_range(query, next->span))
        return false;
    top->at++;
    top->key = next->span;
    sift_top_down(&query->streams);
    return true;
}

/* Brings the next record to the top. False if something else comes first, or nothing. */
static inline bool record_is_next(struct slog2_query *query)
{
    if (query->top_was_given && !step_top_forward(query))
        advance_top(query);
    return query->root_was_given && !query->page_failed && query->streams.count > 0 &&
           query->streams.heap[0].kind != STREAM_OF_CHILD;
}

static const struct slog2_item *next_of_tree(struct slog2_query *query)
{
    if (!query->root_was_given) {
        query->root_was_given = true;
        query->item = (struct slog2_item){SLOG2_ITEM_NODE, .node = query->file->root->head};
    } else if (query->page_failed) {
        query->page_failed = false;
        query->item = (struct slog2_item){SLOG2_ITEM_DAMAGE, .node = query->failed_node};
    } else if (query->streams.count > 0) {
        work_on_top_child(query);
    } else {
        return NULL;
    }
    return &query->item;
}

const struct slog2_item *slog2_query_next(struct slog2_query *query)
{
    query->top_was_given = record_is_next(query);
    if (!query->top_was_given)
        return next_of_tree(query);
    const struct stream *top = &query->streams.heap[0];
    if (top->kind == STREAM_OF_DRAWABLES) {
        query->item.kind = SLOG2_ITEM_DRAWABLE;
        node_load_drawable(top->owner->node, &top->entries[top->at], &query->item.drawable);
    } else {
        query->item.kind = SLOG2_ITEM_PREVIEW;
        node_load_preview(top->owner->node, &top->entries[top->at], &query->item.preview);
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
    if (push_node(query, file->root, NULL))
        return query;
    slog2_query_close(query);
    return NULL;
}

void slog2_query_close(struct slog2_query *query)
{
    if (!query)
        return;
    for (size_t i = 0; i < query->streams.count; i++)
        release(query, query->streams.heap[i].owner);
    free(query->streams.heap);
    free(query);
}

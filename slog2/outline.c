#include "slog2/outline.h"

#include <stdlib.h>

#include "common/bounds.h"
#include "common/memory.h"
#include "slog2/scan.h"

enum { MOST_OUTLINES = 512, MOST_PAGE_RECORDS = PAGE_BYTES / SMALLEST_PRIMITIVE };

/* A node with more is no tree that a writer made, and its outline would not be small. */
enum { MOST_CHILDREN = 1024 };

struct slog2_node *page_holder_new(const struct slog2_file *file)
{
    struct slog2_node *holder = calloc(1, sizeof *holder);
    if (!holder)
        return NULL;
    holder->file = file;
    holder->bytes = malloc(PAGE_BYTES);
    holder->drawables[0].entries = malloc((MOST_PAGE_RECORDS + 1) * sizeof(struct entry));
    if (holder->bytes && holder->drawables[0].entries)
        return holder;
    slog2_node_free(holder);
    return NULL;
}

bool page_read(struct slog2_file *file, const struct page *page, bool of_previews,
               struct slog2_node *holder)
{
    struct entry_list *list = &holder->drawables[0];
    struct scan s = {file, holder, cursor_over(holder->bytes, page->size, page->offset)};
    if (!input_file_read(&file->input, page->offset, holder->bytes, page->size, &file->error))
        return false;
    list->count = scan_some(&s, of_previews, list->entries, page->count);
    return list->count == page->count ||
           error_at(&file->error, page->offset, "the file changed while it was open");
}

struct outliner {
    struct outline *outline;
    struct slog2_node *holder;
    struct scan scan;
};

static size_t bytes_left(const struct outline *outline)
{
    struct slog2_block block = outline->node->head.block;
    return (size_t)(block.offset + block.size - outline->offset);
}

/* Puts up to `most` of the node's next bytes under the cursor, and counts them as passed. */
static bool take(struct outliner *o, size_t most)
{
    size_t size = most < bytes_left(o->outline) ? most : bytes_left(o->outline);
    int64_t offset = o->outline->offset;
    struct error ignored; /* reading the node whole will report it */
    o->scan.c = cursor_over(o->holder->bytes, size, offset);
    o->outline->offset += (int64_t)size;
    return input_file_read(&o->scan.file->input, offset, o->holder->bytes, size, &ignored);
}

static bool take_count(struct outliner *o, size_t *count)
{
    if (!take(o, sizeof(int32_t)))
        return false;
    int32_t stored = cursor_i32(&o->scan.c);
    *count = (size_t)stored;
    return !o->scan.c.overrun && stored >= 0;
}

static bool same_place(const struct slog2_node_head *a, const struct slog2_node_head *b)
{
    return a->block.offset == b->block.offset && a->block.size == b->block.size &&
           a->depth == b->depth && a->position == b->position;
}

static bool take_head(struct outliner *o)
{
    struct slog2_node_head stored;
    return take(o, NODE_HEAD_SIZE) && scan_head(&o->scan, &stored) &&
           same_place(&stored, &o->outline->node->head) && take_count(o, &o->outline->records);
}

static bool take_child_count(struct outliner *o)
{
    struct slog2_node *node = o->outline->node;
    size_t count;
    if (!take_count(o, &count) || count > MOST_CHILDREN ||
        (count > 0 && !(node->children = calloc(count, sizeof *node->children))))
        return false;
    node->child_count = count;
    return true;
}

static bool begin_next_list(struct outliner *o)
{
    struct outline *outline = o->outline;
    size_t list = ++outline->list;
    if (list == 2 && !take_child_count(o))
        return false;
    if (list == 2 + 2 * outline->node->child_count) {
        outline->state = OUTLINE_READY;
        return true;
    }
    if (list % 2 == 0 && !(take(o, NODE_HEAD_SIZE) && scan_child_head(&o->scan, list / 2 - 1)))
        return false;
    return take_count(o, &outline->records);
}

static bool take_page(struct outliner *o)
{
    struct outline *outline = o->outline;
    bool of_previews = outline->list >= 2;
    struct entry_list *list =
        of_previews ? &outline->node->children[outline->list / 2 - 1].previews[outline->list % 2]
                    : &outline->node->drawables[outline->list];
    struct entry *entries = o->holder->drawables[0].entries;
    struct page page = {.offset = outline->offset};
    if (!take(o, PAGE_BYTES) || !array_reserve(list->pages, list->page_room, list->page_count + 1))
        return false;
    page.count = (uint32_t)scan_some(&o->scan, of_previews, entries, outline->records);
    if (page.count == 0)
        return false;
    outline->offset = cursor_offset(&o->scan.c);
    outline->records -= page.count;
    page.size = (uint32_t)(outline->offset - page.offset);
    page.span = entries[0].span;
    struct slog2_span last = list->page_count > 0 ? outline->last : page.span;
    for (size_t i = 0; i < page.count; last = entries[i++].span) {
        if (span_comes_before(entries[i].span, last))
            return false;
        page.span.end = max_double(page.span.end, entries[i].span.end);
    }
    outline->last = last;
    list->pages[list->page_count++] = page;
    return true;
}

void outline_extend(struct slog2_file *file, struct outline *outline)
{
    struct slog2_block block = outline->node->head.block;
    struct outliner o = {outline, page_holder_new(file), {.file = file, .node = outline->node}};
    bool fits = o.holder && file_holds(file, block);
    if (fits && outline->offset == block.offset)
        fits = take_head(&o);
    for (int64_t start = outline->offset; fits && outline->state == OUTLINE_UNFINISHED &&
                                          outline->offset - start < LARGE_NODE_BYTES;)
        fits = outline->records > 0 ? take_page(&o) : begin_next_list(&o);
    if (!fits)
        outline->state = OUTLINE_UNFIT;
    slog2_node_free(o.holder);
}

static struct outline *outline_new(const struct slog2_file *file,
                                   const struct slog2_node_head *head)
{
    struct outline *outline = malloc(sizeof *outline);
    struct slog2_node *node = malloc(sizeof *node);
    if (!outline || !node) {
        free(outline);
        free(node);
        return NULL;
    }
    *node = (struct slog2_node){.file = file, .head = *head};
    *outline = (struct outline){.node = node, .users = 1, .offset = head->block.offset};
    return outline;
}

struct outline *outline_of(struct slog2_file *file, const struct slog2_node_head *head)
{
    if (!file->outlines && !(file->outlines = calloc(MOST_OUTLINES, sizeof(struct outline *))))
        return NULL;
    for (size_t i = 0; i < MOST_OUTLINES && file->outlines[i]; i++)
        if (same_place(&file->outlines[i]->node->head, head)) {
            file->outlines[i]->users++;
            return file->outlines[i];
        }
    struct outline *outline = outline_new(file, head);
    if (!outline)
        return NULL;
    struct outline **slot = &file->outlines[file->outlines_made++ % MOST_OUTLINES];
    outline_release(*slot);
    *slot = outline;
    outline->users++;
    return outline;
}

void outline_release(struct outline *outline)
{
    if (!outline || --outline->users > 0)
        return;
    slog2_node_free(outline->node);
    free(outline);
}

void outlines_free(struct slog2_file *file)
{
    for (size_t i = 0; file->outlines && i < MOST_OUTLINES; i++)
        outline_release(file->outlines[i]);
    free(file->outlines);
}

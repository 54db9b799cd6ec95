/* The outline of a large node: its lists cut into pages, and the times that each page spans.
 * It takes a thousandth of the node's bytes, so the file keeps it, and a query holds only one page
 * of each list. */
#ifndef SLOG2_OUTLINE_H
#define SLOG2_OUTLINE_H

#include "slog2/node.h"

enum { LARGE_NODE_BYTES = 1 << 20, PAGE_BYTES = 64 << 10 };

struct page {
    struct slog2_span span; /* of all its records */
    int64_t offset;
    uint32_t size, count;
};

enum outline_state {
    OUTLINE_UNFINISHED,
    OUTLINE_READY,
    OUTLINE_UNFIT, /* the node is damaged, out of order or has composites: read it whole */
};

struct outline {
    struct slog2_node *node; /* has pages, and neither bytes nor entries */
    enum outline_state state;
    size_t users;

    /* How far it has come */
    int64_t offset;
    size_t list;    /* the two of drawables, then two for each child */
    size_t records; /* left in that list */
    struct slog2_span last;
};

/* Finds or begins the outline, for the caller to release. NULL if memory runs out. */
struct outline *outline_of(struct slog2_file *file, const struct slog2_node_head *head);
void outline_release(struct outline *outline);
void outlines_free(struct slog2_file *file);

/* Reads on through about LARGE_NODE_BYTES of an unfinished one. */
void outline_extend(struct slog2_file *file, struct outline *outline);

/* Room for one page, as a node whose first list has the page's records. NULL if there is none. */
struct slog2_node *page_holder_new(const struct slog2_file *file);

/* Checks the page again, since the file may have changed. On failure the error lacks the path. */
bool page_read(struct slog2_file *file, const struct page *page, bool of_previews,
               struct slog2_node *holder);

#endif

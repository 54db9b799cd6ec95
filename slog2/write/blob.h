/* What a slab tells the first one. After the head come, in this order and with no padding:
 *
 *     categories  a slog2_definition, then its name, format and methods, each as a piece
 *     slots       a tally of the slab's root, then a record with its category and lines as a piece
 *     directory   the entries of the slab's nodes, in the order they closed
 *     strays      up to the end: a span, then the stray as a piece
 *
 * A piece is a uint32_t size and that many bytes. */
#ifndef SLOG2_WRITE_BLOB_H
#define SLOG2_WRITE_BLOB_H

#include "slog2/slog2.h"

struct blob_head {
    int number;
    struct slog2_node_head root;
    int64_t claimed, drawable_count, node_count;
    size_t category_count, slot_count, largest_leaf_limit;
    int32_t largest_node;
    bool was_unsure;
    /* Late drawables may be most of a slab, so they wait in the draft, laid out as strays are. */
    int64_t late_offset, late_size;
};

/* Before each stray or late record. */
enum { RECORD_LEAD_SIZE = sizeof(struct slog2_span) + sizeof(uint32_t) };

#endif

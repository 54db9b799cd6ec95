/* The first slab's writer takes in the blobs. Their roots wait on disk for upper.c, so that memory
 * does not grow with the number of slabs. */
#include <stdlib.h>

#include "common/input_file.h"
#include "slog2/write/blob.h"
#include "slog2/write/encoding.h"
#include "slog2/write/slab.h"
#include "slog2/write/writer.h"

/* Failure is sticky. */
struct unpacker {
    const uint8_t *at;
    size_t left;
    bool overrun;
};

static const uint8_t *take(struct unpacker *from, size_t size)
{
    from->overrun |= size > from->left;
    if (from->overrun)
        return NULL;
    from->at += size;
    from->left -= size;
    return from->at - size;
}

static void unpack(struct unpacker *from, void *to, size_t size)
{
    const uint8_t *bytes = take(from, size);
    if (bytes)
        memcpy(to, bytes, size);
    else
        memset(to, 0, size);
}

static const void *take_piece(struct unpacker *from, uint32_t *size)
{
    unpack(from, size, sizeof *size);
    return take(from, *size);
}

static bool cut_short(struct slog2_writer *writer)
{
    return error_set(&writer->error, "what slab %d sent is cut short", writer->slab.joined);
}

static bool join_category(struct slog2_writer *writer, struct unpacker *from)
{
    struct slog2_definition category;
    uint32_t size;
    unpack(from, &category, sizeof category);
    category.name = take_piece(from, &size);
    category.format = take_piece(from, &size);
    category.methods = take_piece(from, &size);
    if (from->overrun)
        return cut_short(writer);
    const struct catalog_entry *own = catalog_find(&writer->catalog, category.index);
    if ((!own || own->definition.topology != category.topology) &&
        !catalog_define(&writer->catalog, &category, &writer->error))
        return false;
    catalog_find(&writer->catalog, category.index)->used = true;
    return true;
}

static bool join_slot(struct slog2_writer *writer, struct unpacker *from)
{
    struct tally tally;
    uint32_t size;
    unpack(from, &tally, sizeof tally);
    const uint8_t *record = take_piece(from, &size);
    if (!record)
        return cut_short(writer);
    if (!decode_record(&writer->slab.decoded, record))
        return error_no_memory(&writer->error);
    tally.slot = tallies_slot(&writer->tallies, &writer->slab.decoded.primitive, &writer->error);
    return tally.slot != KEY_ABSENT &&
           spool_append(&writer->slab.roots, &tally, sizeof tally, &writer->error);
}

static bool join_root(struct slog2_writer *writer, const struct blob_head *head,
                      struct unpacker *from)
{
    bool joined = spool_append(&writer->slab.roots, head, sizeof *head, &writer->error);
    for (size_t i = 0; joined && i < head->category_count; i++)
        joined = join_category(writer, from);
    for (size_t i = 0; joined && i < head->slot_count; i++)
        joined = join_slot(writer, from);
    return joined;
}

static bool join_directory(struct slog2_writer *writer, const struct blob_head *head,
                           struct unpacker *from)
{
    size_t size = (size_t)head->node_count * NODE_HEAD_SIZE;
    const uint8_t *entries = take(from, size);
    writer->tree.node_count += head->node_count;
    return entries ? spool_append(&writer->tree.directory, entries, size, &writer->error)
                   : cut_short(writer);
}

/* Sorts the whole records at the front, and leaves the rest. */
static bool sort_records(struct sorter *sorter, struct unpacker *from, struct error *err)
{
    for (struct unpacker rest = *from;; *from = rest) {
        struct slog2_span span;
        uint32_t size;
        unpack(&rest, &span, sizeof span);
        const uint8_t *record = take_piece(&rest, &size);
        if (!record)
            return true;
        uint8_t *to = sorter_add(sorter, span, size, err);
        if (!to)
            return false;
        memcpy(to, record, size);
    }
}

static bool read_late(struct slog2_writer *writer, const struct blob_head *head,
                      const struct input_file *draft, struct bytes *held)
{
    enum { PIECE = 1 << 20 };
    for (int64_t done = 0; done < head->late_size; done += PIECE) {
        size_t size = head->late_size - done < PIECE ? (size_t)(head->late_size - done) : PIECE;
        uint8_t *to = bytes_extend(held, size);
        if (!to)
            return error_no_memory(&writer->error);
        struct unpacker from = {held->data, held->size, false};
        if (!input_file_read(draft, head->late_offset + done, to, size, &writer->error) ||
            !sort_records(&writer->late, &from, &writer->error))
            return false;
        memmove(held->data, from.at, from.left);
        held->size = from.left;
    }
    return true;
}

/* The draft is opened afresh, or NFS might not show what other hosts wrote. */
static bool join_late(struct slog2_writer *writer, const struct blob_head *head)
{
    struct input_file draft;
    if (!input_file_open(&draft, writer->out.file.draft_path, &writer->error))
        return false;
    struct bytes held = {0};
    bool joined = read_late(writer, head, &draft, &held);
    free(held.data);
    input_file_close(&draft);
    return joined;
}

static bool join(struct slog2_writer *writer, struct unpacker *from)
{
    struct slab *slab = &writer->slab;
    struct tree *tree = &writer->tree;
    struct blob_head head;
    unpack(from, &head, sizeof head);
    if (from->overrun)
        return cut_short(writer);
    if (slab->number != 0 || !slab->is_closed || head.number != slab->joined)
        return error_set(&writer->error, "slab %d is joined out of turn", head.number);
    if (head.root.depth != tree->plan.depth ||
        (head.number > 0 && head.root.span.start != slab->end))
        return error_set(&writer->error, "slab %d does not fit the one before it", head.number);
    if (!join_root(writer, &head, from) || !join_directory(writer, &head, from) ||
        !sort_records(&slab->strays, from, &writer->error) ||
        (head.late_size > 0 && !join_late(writer, &head)))
        return false;
    if (from->left > 0)
        return cut_short(writer);
    slab->end = head.root.span.end;
    slab->joined++;
    writer->out.flushed += head.claimed;
    writer->drawable_count += head.number > 0 ? head.drawable_count : 0;
    writer->nesting.was_unsure |= head.was_unsure;
    tree->largest_node = max_int(tree->largest_node, head.largest_node);
    if (head.largest_leaf_limit > tree->largest_leaf_limit)
        tree->largest_leaf_limit = head.largest_leaf_limit;
    return true;
}

bool slab_join(struct slog2_writer *writer, const void *blob, size_t size)
{
    if (writer->failed || writer->slab.count <= 1)
        return !writer->failed;
    return join(writer, &(struct unpacker){blob, size, false}) || writer_fail(writer);
}

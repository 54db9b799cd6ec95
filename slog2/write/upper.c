/* Builds the nodes above the slabs, from their roots and from the strays in order of end time. */
#include "slog2/write/blob.h"
#include "slog2/write/nodes.h"
#include "slog2/write/writer.h"

struct upper {
    struct slog2_writer *writer;
    int64_t offset; /* in the roots */
    struct sorted_record stray;
};

static bool read_on(struct upper *upper, void *bytes, size_t size)
{
    upper->offset += (int64_t)size;
    return spool_read(&upper->writer->slab.roots, upper->offset - (int64_t)size, bytes, size,
                      &upper->writer->error);
}

static bool add_up_slab(struct upper *upper, size_t left)
{
    struct tally piece[512];
    for (size_t count; left > 0; left -= count) {
        count = left < COUNT_OF(piece) ? left : COUNT_OF(piece);
        if (!read_on(upper, piece, count * sizeof *piece))
            return false;
        for (size_t i = 0; i < count; i++)
            if (piece[i].count > 0)
                tallies_add(&upper->writer->tallies, &piece[i]);
    }
    return true;
}

/* Returns the list that it belongs in, or -1. */
static int count_parts(struct slog2_writer *writer, const struct slog2_primitive *parts,
                       size_t count, const uint8_t *self_times, int depth)
{
    bool is_nestable = writer->slab.decoded.is_composite;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = tallies_slot(&writer->tallies, &parts[i], &writer->error);
        if (slot == KEY_ABSENT)
            return -1;
        struct tally tally = primitive_tally(&parts[i], slot);
        memcpy(&tally.self, self_times + i * sizeof tally.self, sizeof tally.self);
        if (!tree_count(&writer->tree, depth, &tally))
            return -1;
        is_nestable |= writer->tallies.slots[slot].topology == SLOG2_STATE;
    }
    return is_nestable ? SLOG2_STATES_AND_COMPOSITES : SLOG2_EVENTS_AND_ARROWS;
}

static bool place_stray(struct slog2_writer *writer, const struct sorted_record *stray,
                        const struct slog2_node_head *slab)
{
    struct any_drawable *drawable = &writer->slab.decoded;
    if (!decode_record(drawable, stray->bytes))
        return error_no_memory(&writer->error);
    const struct slog2_primitive *parts =
        drawable->is_composite ? drawable->composite.members : &drawable->primitive;
    size_t count = drawable->is_composite ? drawable->composite.member_count : 1;
    size_t size = stray->size - count * sizeof(double);
    struct slog2_span span = stray_key(stray->span);

    int depth = tree_choose_upper_depth(&writer->tree, slab, span, size);
    if (depth == TREE_FAILED)
        return false;
    if (depth == TREE_TOO_LATE) {
        uint8_t *at = sorter_add(&writer->late, span, size, &writer->error);
        return at && memcpy(at, stray->bytes, size);
    }
    int list = count_parts(writer, parts, count, stray->bytes + size, depth);
    uint8_t *at =
        list < 0 ? NULL : tree_add(&writer->tree, depth, (enum slog2_list)list, span, size);
    return (at && memcpy(at, stray->bytes, size)) || error_no_memory(&writer->error);
}

static bool add_slab(struct upper *upper, bool is_last)
{
    struct slog2_writer *writer = upper->writer;
    struct blob_head head;
    if (!read_on(upper, &head, sizeof head) || !tree_reach_slab(&writer->tree, &head.root))
        return false;
    while (upper->stray.bytes &&
           (is_last || stray_key(upper->stray.span).end <= head.root.span.end))
        if (!place_stray(writer, &upper->stray, &head.root) ||
            !sorter_next(&writer->slab.strays, &upper->stray, &writer->error))
            return false;
    return add_up_slab(upper, head.slot_count) && enter_child(&writer->tree, &head.root);
}

bool writer_close_upper(struct slog2_writer *writer, struct slog2_node_head *root)
{
    struct slab *slab = &writer->slab;
    if (slab->joined < slab->count)
        return error_set(&writer->error, "slab %d was never joined", slab->joined);
    struct upper upper = {.writer = writer};
    bool added = sorter_sort(&slab->strays, &writer->error) &&
                 sorter_next(&slab->strays, &upper.stray, &writer->error);
    for (int i = 0; added && i < slab->count; i++)
        added = add_slab(&upper, i + 1 == slab->count);
    return added && tree_close_upper(&writer->tree, root);
}

#include "slog2/write/pairs.h"

#include "slog2/write/writer.h"

enum { BARE_SIZE = 1 + DRAWABLE_BASE_SIZE + 2 * VERTEX_SIZE, FEW = 256 };

/* Without info, its bytes are stored all the same, and then written over. */
static inline void store_pair(uint8_t *at, const struct pair *pair)
{
    *at = KIND_PRIMITIVE;
    at = store_i16(store_i32(at + 1, pair->category), (int16_t)pair->info_size);
    memcpy(at, pair->info, PAIR_INFO_SIZE);
    at = store_i16(at + pair->info_size, 2);
    at = store_i32(store_f64(at, pair->times[0]), pair->lines[0]);
    store_i32(store_f64(at, pair->times[1]), pair->lines[1]);
}

/* 0 for an arrow. */
static inline double self_time_of(const struct pair *pair)
{
    uint64_t bits;
    memcpy(&bits, pair->info, sizeof bits);
    bits &= (uint64_t)(pair->info_size / PAIR_INFO_SIZE) - 1;
    double self;
    memcpy(&self, &bits, sizeof self);
    return self;
}

/* Adds pairs for as long as each has a slot already and a place in the open leaf, and returns how
 * many. Both lists must have room for all. The leaf's figures stay in registers meanwhile. */
static size_t fill_leaf(struct slog2_writer *writer, const struct pair *pairs, size_t count)
{
    struct tree *tree = &writer->tree;
    struct tallies *tallies = &writer->tallies;
    struct slog2_span bounds = {tree->levels[0].start, tree->plan.bounds.end};
    ptrdiff_t room = (ptrdiff_t)tree->sure_leaf_limit - (ptrdiff_t)tree->leaf_size;
    double end = tree->end;
    const struct pair *pair = pairs;
    for (; pair < pairs + count; pair++) {
        double first = pair->times[0];
        double last = pair->times[1];
        /* In this order one of the two keeps a NaN, which then fails its test. */
        struct slog2_span span = {min_double(first, last), max_double(last, first)};
        ptrdiff_t size = BARE_SIZE + pair->info_size;
        double self = self_time_of(pair);
        if (!(span.start >= bounds.start) || !(span.end <= bounds.end) || !(self >= 0) ||
            size > room)
            break;
        uint32_t place = tallies_find_pair(tallies, pair->category, pair->lines[0], pair->lines[1]);
        if (place == KEY_ABSENT || tallies->slots[place].pair_info_size != pair->info_size)
            break;
        double length = span.end - span.start;
        tallies_add(tallies,
                    &(struct tally){place, 1, span, first, last, length, min_double(self, length)});
        end = max_double(end, span.end);
        room -= size;
        store_pair(pile_push(&tree->levels[0].lists[pair->info_size == 0], span, (size_t)size),
                   pair);
    }
    tree->end = end;
    tree->leaf_size = (size_t)((ptrdiff_t)tree->sure_leaf_limit - room);
    writer->drawable_count += pair - pairs;
    return (size_t)(pair - pairs);
}

static bool make_room(struct level *leaf, size_t count)
{
    size_t size = count * (BARE_SIZE + PAIR_INFO_SIZE);
    return pile_reserve(&leaf->lists[0], count, size) && pile_reserve(&leaf->lists[1], count, size);
}

static bool write_few(struct slog2_writer *writer, const struct pair *pairs, size_t count)
{
    if (!make_room(&writer->tree.levels[0], count))
        return writer_out_of_memory(writer);
    for (size_t i = 0; (i += fill_leaf(writer, pairs + i, count - i)) < count; i++) {
        struct slog2_vertex vertices[2];
        struct slog2_primitive primitive = primitive_of(&pairs[i], vertices);
        if (!writer_write_any(writer, &primitive))
            return false;
    }
    return true;
}

bool write_pairs(struct slog2_writer *writer, const struct pair *pairs, size_t count)
{
    bool written = writer_is_open(writer);
    for (size_t i = 0; written && i < count; i += FEW)
        written = write_few(writer, pairs + i, count - i < FEW ? count - i : FEW);
    return written;
}

bool slog2_write(struct slog2_writer *writer, const struct slog2_primitive *primitive)
{
    struct pair pair;
    return pair_of(primitive, &pair) ? write_pairs(writer, &pair, 1)
                                     : writer_write_any(writer, primitive);
}

#include "tests/damage/variant.h"

#include "common/memory.h"

enum { MOST_CHANGES = 8, HEAD_SIZE = 256, TAIL_SIZE = 2048, MOST_DRAWS = 64 };

/* SplitMix64. */
static size_t below(uint64_t *state, size_t bound)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (size_t)((bits ^ bits >> 31) % bound);
}

static size_t at_most(size_t value, size_t most)
{
    return value < most ? value : most;
}

/* One falls in the header and one takes only the last byte. The others are spread out. */
size_t variant_cut(size_t size, unsigned number, unsigned count)
{
    uint64_t state = size + number;
    if (number == 0)
        return below(&state, at_most(size, HEAD_SIZE));
    if (number == count - 1)
        return size - 1;
    return (size * (number - 1) + below(&state, size)) / (count - 2);
}

/* Headers and tables lie at the ends, where one byte does the most harm. */
static size_t any_place(uint64_t *state, size_t size)
{
    size_t region = below(state, 8);
    return region == 0   ? below(state, at_most(size, HEAD_SIZE))
           : region == 1 ? size - 1 - below(state, at_most(size, TAIL_SIZE))
                         : below(state, size);
}

/* Much of a log is padding. So look for data, and step aside to reach the high bytes of numbers. */
static size_t telling_place(uint64_t *state, const uint8_t *bytes, size_t size)
{
    size_t place = any_place(state, size);
    for (int i = 0; i < MOST_DRAWS && (bytes[place] == 0 || bytes[place] == 0xff); i++)
        place = any_place(state, size);
    return (place + 3 * size + below(state, 7) - 3) % size;
}

static uint8_t other_byte(uint64_t *state, uint8_t old)
{
    static const uint8_t edges[] = {0, 1, 0x7f, 0x80, 0xff, '9', 'f', '-', '\n'};
    size_t way = below(state, 3);
    size_t byte = way == 0   ? edges[below(state, COUNT_OF(edges))]
                  : way == 1 ? old ^ 1U << below(state, 8)
                             : below(state, 256);
    return (uint8_t)(byte == old ? ~byte : byte);
}

void variant_change(uint8_t *bytes, size_t size, unsigned number)
{
    uint64_t state = (uint64_t)size << 20 ^ number;
    /* Most have few changes, since the first that is noticed hides the rest. */
    for (size_t left = 1 + below(&state, 1 + below(&state, MOST_CHANGES)); left > 0; left--) {
        size_t place = telling_place(&state, bytes, size);
        bytes[place] = other_byte(&state, bytes[place]);
    }
}

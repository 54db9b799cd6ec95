#include "trace/etl/lz77.h"

#include "common/cursor.h"
#include "trace/etl/bytes.h"

enum { SHORTEST_MATCH = 3 };

struct input {
    struct cursor bytes;
    uint32_t flags; /* from the top: 0 for a literal byte, 1 for a match */
    int flags_left;
    int spare_nibble; /* two long matches share one byte; -1 when it is used up */
};

static bool take_flag(struct input *in)
{
    if (in->flags_left == 0) {
        in->flags = etl_u32(cursor_field(&in->bytes, 4));
        in->flags_left = 32;
    }
    return in->flags >> --in->flags_left & 1;
}

static unsigned take_nibble(struct input *in)
{
    int spare = in->spare_nibble;
    in->spare_nibble = -1;
    if (spare >= 0)
        return (unsigned)spare;
    uint8_t both = cursor_u8(&in->bytes);
    in->spare_nibble = both >> 4;
    return both & 15U;
}

/* A field that is full is continued by a wider one. */
static uint64_t take_length(struct input *in, unsigned three_bits)
{
    if (three_bits < 7)
        return three_bits;
    unsigned nibble = take_nibble(in);
    if (nibble < 15)
        return 7 + nibble;
    unsigned byte = cursor_u8(&in->bytes);
    if (byte < 255)
        return 7 + 15 + byte;
    unsigned whole = etl_u16(cursor_field(&in->bytes, 2));
    return whole ? whole : etl_u32(cursor_field(&in->bytes, 4));
}

size_t lz77_expand(const uint8_t *packed, size_t packed_size, uint8_t *plain, size_t room)
{
    struct input in = {.bytes = cursor_over(packed, packed_size, 0), .spare_nibble = -1};
    size_t made = 0;
    while (made < room) {
        if (!take_flag(&in)) {
            const uint8_t *literal = cursor_take(&in.bytes, 1);
            if (!literal)
                break;
            plain[made++] = *literal;
            continue;
        }
        unsigned match = etl_u16(cursor_field(&in.bytes, 2));
        size_t distance = (match >> 3) + 1;
        uint64_t length = take_length(&in, match & 7) + SHORTEST_MATCH;
        if (in.bytes.overrun || distance > made)
            break;
        /* Byte by byte, since a match may overlap what it makes. */
        for (; length > 0 && made < room; length--, made++)
            plain[made] = plain[made - distance];
    }
    return made;
}

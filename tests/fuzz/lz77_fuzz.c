/* The decompressor of ETL buffers. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/support/fuzz.h"
#include "trace/etl/lz77.h"

/* With less room, it must make the start of the same bytes. */
void fuzz(struct bytes input, unsigned use)
{
    size_t room = (size_t)use * use;
    size_t less = room / 3;
    uint8_t *packed = must_copy(input.at, input.size, 1);
    uint8_t *whole = must_allocate(room, 1);
    uint8_t *start = must_allocate(less, 1);
    size_t made = lz77_expand(packed, input.size, whole, room);
    size_t begun = lz77_expand(packed, input.size, start, less);
    expect(made <= room, "%zu bytes in a room of %zu", made, room);
    expect(begun == (made < less ? made : less) && memcmp(whole, start, begun) == 0,
           "the first %zu of %zu bytes differ", begun, made);
    free(start);
    free(whole);
    free(packed);
}

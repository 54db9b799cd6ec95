#include "convert/plugin/parcel.h"

#include <inttypes.h>
#include <string.h>

#include "common/memory.h"

bool parcel_prepare(struct parcel *parcel, const char *contents, int64_t count, int limit,
                    size_t element_size, struct error *err)
{
    if (count < 0 || count > limit)
        return error_set(err, "the library announces %" PRId64 " %s; there can be 0 to %d", count,
                         contents, limit);
    size_t size = (size_t)count * element_size + 1;
    if (size > parcel->room && !array_grow(&parcel->base, &parcel->room, size, 1))
        out_of_memory();
    memset(parcel->base, 0, size);
    parcel->contents = contents;
    parcel->count = parcel->most = (int)count;
    parcel->position = 0;
    return true;
}

bool parcel_check(struct parcel *parcel, struct error *err)
{
    if (parcel->count < 0 || parcel->count > parcel->most || parcel->position < 0 ||
        parcel->position > parcel->most)
        return error_set(err, "the library announced %d %s, but gives %d and moves on by %d",
                         parcel->most, parcel->contents, parcel->count, parcel->position);
    /* As in MPE, an array whose position did not move is absent, whatever its count says. */
    if (parcel->position == 0)
        parcel->count = 0;
    return true;
}

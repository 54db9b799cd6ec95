#include "trace/otf2/anchor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/cursor.h"
#include "common/input_file.h"
#include "common/memory.h"

/* After the fields of fixed size come the machine, the creator and a description, each with a NUL.
 * From version 2, a count and so many pairs of strings follow. */
enum { ORDER_AT = 1, VERSION_AT = 7, TEXTS_AT = 46, TEXTS = 3, SMALLEST_PROPERTY = 2 };
enum { LITTLE_ENDIAN_MARK = 0x42, MOST_READ = 1 << 20 };

/* The library allocates and clears room for that count, which may be gigabytes. */
static bool check_count(const uint8_t *bytes, size_t size, int64_t file_size, struct error *err)
{
    size_t at = TEXTS_AT;
    for (int i = 0; i < TEXTS && at < size; i++)
        at += strnlen((const char *)bytes + at, size - at) + 1;
    if (at + sizeof(uint32_t) > size || bytes[VERSION_AT] < 2)
        return true;
    uint32_t count = (uint32_t)load_i32(bytes + at);
    if (bytes[ORDER_AT] == LITTLE_ENDIAN_MARK)
        count = __builtin_bswap32(count);
    return count <= file_size / SMALLEST_PROPERTY ||
           error_at(err, (int64_t)at,
                    "is damaged: it claims %" PRIu32 " properties in %" PRId64
                    " bytes; copy it again",
                    count, file_size);
}

bool otf2_check_anchor(const char *path, struct error *err)
{
    struct input_file file;
    if (!input_file_open(&file, path, err))
        return error_prefix(err, "%s", path);
    size_t size = file.size < MOST_READ ? (size_t)file.size : MOST_READ;
    uint8_t *bytes = must_allocate(size, 1);
    bool is_sound =
        input_file_read(&file, 0, bytes, size, err) && check_count(bytes, size, file.size, err);
    free(bytes);
    input_file_close(&file);
    return is_sound || error_prefix(err, "%s", path);
}

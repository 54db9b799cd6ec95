#include "common/file_kind.h"

#include <stdbool.h>
#include <string.h>

#include "common/memory.h"

#define MAGIC(bytes) (bytes), sizeof(bytes) - 1

static const struct {
    size_t offset;
    const char *magic;
    size_t magic_size;
    const char *advice;
} kinds[] = {
    [FILE_KIND_SLOG2] = {2, MAGIC("SLOG 2"), "an SLOG2 trace; open it with tviewer"},
    [FILE_KIND_CLOG2] = {0, MAGIC("CLOG-"), "a CLOG2 log; convert it with clog2TOslog2"},
    [FILE_KIND_OTF2] = {2, MAGIC("OTF2\0"), "an OTF2 archive; convert it to SLOG2"},
    [FILE_KIND_ETL] = {0, NULL, 0, "a Windows ETL trace; convert it with traceTOslog2"},
    [FILE_KIND_GZIP] = {0, MAGIC("\x1f\x8b"), "compressed; unpack it with gunzip"},
    [FILE_KIND_XZ] = {0, MAGIC("\3757zXZ"), "compressed; unpack it with unxz"},
    [FILE_KIND_BZIP2] = {0, MAGIC("BZh"), "compressed; unpack it with bunzip2"},
    [FILE_KIND_ZSTD] = {0, MAGIC("\x28\xb5\x2f\xfd"), "compressed; unpack it with unzstd"},
    [FILE_KIND_UTF16_LITTLE] = {0, MAGIC("\xff\xfe"), "UTF-16 text; save it as UTF-8"},
    [FILE_KIND_UTF16_BIG] = {0, MAGIC("\xfe\xff"), "UTF-16 text; save it as UTF-8"},
};

/* ETL has no magic number. After the 72 bytes that head a buffer of at most 16 MiB comes a 32- or
 * 64-bit kernel record with hook 0. */
static bool is_etl(const uint8_t *start, size_t size)
{
    return size >= FILE_KIND_START_SIZE && start[3] <= 1 && (start[74] == 1 || start[74] == 2) &&
           start[75] == 0xC0 && start[78] == 0 && start[79] == 0;
}

enum file_kind file_kind_of(const uint8_t *start, size_t size)
{
    for (size_t i = FILE_KIND_UNKNOWN + 1; i < COUNT_OF(kinds); i++)
        if (kinds[i].magic && size >= kinds[i].offset + kinds[i].magic_size &&
            memcmp(start + kinds[i].offset, kinds[i].magic, kinds[i].magic_size) == 0)
            return (enum file_kind)i;
    return is_etl(start, size) ? FILE_KIND_ETL : FILE_KIND_UNKNOWN;
}

const char *file_kind_advice(enum file_kind kind)
{
    return kinds[kind].advice;
}

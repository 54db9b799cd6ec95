/* Tells from its first bytes what a file is, so that a command can say which one takes it. */
#ifndef COMMON_FILE_KIND_H
#define COMMON_FILE_KIND_H

#include <stddef.h>
#include <stdint.h>

enum file_kind {
    FILE_KIND_UNKNOWN,
    FILE_KIND_SLOG2,
    FILE_KIND_CLOG2,
    FILE_KIND_OTF2,
    FILE_KIND_ETL,
    FILE_KIND_GZIP,
    FILE_KIND_XZ,
    FILE_KIND_BZIP2,
    FILE_KIND_ZSTD,
    FILE_KIND_UTF16_LITTLE,
    FILE_KIND_UTF16_BIG,
};

/* So many bytes are enough to tell every kind. */
enum { FILE_KIND_START_SIZE = 80 };

enum file_kind file_kind_of(const uint8_t *start, size_t size);

/* Such as "a CLOG2 log; convert it with clog2TOslog2". NULL for an unknown kind. */
const char *file_kind_advice(enum file_kind kind);

#endif

/* Tells what a file or directory is, so that a command can say which one takes it. */
#ifndef COMMON_FILE_KIND_H
#define COMMON_FILE_KIND_H

#include <stddef.h>

#include "common/error.h"

/* In the order in which they are tried. */
enum file_kind {
    FILE_KIND_UNKNOWN,
    FILE_KIND_GZIP,
    FILE_KIND_XZ,
    FILE_KIND_BZIP2,
    FILE_KIND_ZSTD,
    FILE_KIND_ZIP,
    FILE_KIND_UTF16,
    FILE_KIND_PROGRAM,
    FILE_KIND_SLOG2,
    FILE_KIND_CLOG2,
    FILE_KIND_CLOG,
    FILE_KIND_OTF2,
    FILE_KIND_OTF,
    FILE_KIND_ETL,
    FILE_KIND_TEXT_LOG,
    FILE_KIND_PARTS_DIRECTORY,
    FILE_KIND_ARCHIVE_DIRECTORY,
    FILE_KIND_DIRECTORY,
};

/* So many first bytes tell every kind, but for a text log that begins with long comments. */
enum { FILE_KIND_START_SIZE = 1024 };

enum file_kind file_kind_of(const uint8_t *start, size_t size);

/* Unknown too if it cannot be read. */
enum file_kind file_kind_at(const char *path);

static inline bool file_kind_is_trace(enum file_kind kind)
{
    return kind >= FILE_KIND_SLOG2 && kind <= FILE_KIND_TEXT_LOG;
}

/* Says "is KIND, not WANTED; what takes it", without the middle if `wanted` is NULL.
 * Always false. */
bool file_kind_refuse(enum file_kind kind, const char *wanted, struct error *err);

/* Refuses any other kind than the wanted one. */
bool file_kind_check(enum file_kind wanted, const uint8_t *start, size_t size, struct error *err);

/* Refuses an output that would replace a trace or log of another kind, as after a slip with -o. */
bool file_kind_check_output(enum file_kind written, const char *path, struct error *err);

#endif

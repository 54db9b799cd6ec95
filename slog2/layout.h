/* The sizes of SLOG2's records, and what each revision of the format added. See slog2(5). */
#ifndef SLOG2_LAYOUT_H
#define SLOG2_LAYOUT_H

#include <stddef.h>

#include "common/limits.h"

#define VERSION_PREFIX "SLOG 2.0."

enum {
    REVISION_WITH_WEIGHTS = 2,
    REVISION_WITH_EXCLUSIVE = 5,
    REVISION_WITH_COUNTS = 6,
    LATEST_REVISION = 6,
};

enum {
    HEADER_SIZE = 108,
    NODE_HEAD_SIZE = 34,    /* span, depth, position, block; a directory entry is as long */
    EMPTY_NODE_SIZE = 46,   /* the head and three counts */
    EMPTY_CHILD_SIZE = 42,  /* the head and two counts */
    DRAWABLE_BASE_SIZE = 8, /* category, info size, and the count of vertices or members */
    VERTEX_SIZE = 12,       /* time, line */
    PREVIEW_TAIL_SIZE = 24, /* span, count */
};

enum drawable_kind { KIND_PRIMITIVE, KIND_COMPOSITE };

static inline size_t weight_size(int revision)
{
    return revision >= REVISION_WITH_COUNTS ? 20 : revision >= REVISION_WITH_EXCLUSIVE ? 12 : 8;
}

#endif

/* The most that an input may hold. tviewer-limits(7) states each, and a test holds it to these. */
#ifndef COMMON_LIMITS_H
#define COMMON_LIMITS_H

#include "common/error.h"

/* Of any trace. */
enum {
    MOST_TIMELINES = 4194304,
    MOST_CATEGORIES = 1048576,
    MOST_OPEN_STATES = 4194304, /* on one thread of a log */
};

/* Of SLOG2, whose fields hold no more. */
enum {
    LARGEST_NODE = 2147483647,
    LONGEST_LIST = 32767, /* vertices, members, methods, children, and bytes of info or text */
};

/* A listing walks down from the root once for each level. A binary tree needs 31 at most. */
enum {
    DEEPEST_TREE = 255,
};

/* Of one kind of log. */
enum {
    LONGEST_TEXT_LINE = 134217728, /* room for a map of MOST_TIMELINES */
    LARGEST_ETL_BUFFER = 16777216,
    MOST_MAP_COLUMNS = 1024, /* of a plugin's map */
    MOST_MAP_CELLS = 67108864,
};
#define MOST_HELD_ETL_BYTES 4294967296

/* Beyond any clock in any unit. A log's reader takes a larger time for damage. */
#define MOST_SECONDS 1e30
/* The same for SLOG2, and small enough that sums and differences of times stay finite. */
#define TIME_LIMIT 1e100

/* Of what is typed into the viewer. */
enum {
    LONGEST_FIND = 255,
    MOST_FIND_TERMS = 16,
    MOST_FIND_CHOICES = 64,
    LONGEST_NEW_NAME = 127,
    MOST_BOOKMARKS = 64,
    LARGEST_CONFIG = 1048576,
};

#define error_format_past_limit(err, most, things)                                                 \
    error_format(err, "more than %d %s; see tviewer-limits(7)", most, things)
#define error_past_limit(...) (error_format_past_limit(__VA_ARGS__), error_failed())

#endif

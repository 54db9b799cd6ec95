/* What a log's events refer to. A reader adds to these tables as it goes, always before the first
 * event that needs an entry, and may rename a category until the log ends. */
#ifndef TRACE_DEFINITIONS_H
#define TRACE_DEFINITIONS_H

#include <stdbool.h>

#include "common/key_table.h"
#include "trace/event.h"

/* Messages have this index in SLOG2, so no category of a reader may. */
enum { MESSAGE_CATEGORY = 0 };

struct category_definition {
    int32_t index; /* in SLOG2; above 0 and unique */
    bool is_mark;  /* else a state */
    char *name;    /* never NULL */
    char *format;  /* of its info, such as "size=%d"; never NULL */
    uint32_t rgb;
};

/* Where a thread's calls on one communicator are drawn. */
struct line_definition {
    int32_t id; /* in SLOG2; unique */
    int32_t world_rank, thread;
    struct endpoint endpoint;
    int32_t communicator_size; /* 0 if the log does not say */
    int32_t clock;  /* with `has_clocks`: its node, counted from 0 in the order of the paths */
    uint32_t stack; /* numbers the threads from 0: lines that share it nest in each other */
};

/* Which maps the lines get, beside the Identity Map. */
enum line_views { VIEWS_NONE, VIEWS_OF_PROCESSES, VIEWS_OF_THREADS };

/* Starts zeroed. */
struct definitions {
    struct category_definition *categories;
    size_t category_count, category_room;
    struct line_definition *lines;
    size_t line_count, line_room;
    struct key_table stacks;
    enum line_views views;
    bool has_clocks; /* else each world rank has a clock of its own */
};

void definitions_free(struct definitions *definitions);

/* Each returns the new entry's place. Texts are copied; the line's `stack` is filled in. */
uint32_t define_category(struct definitions *definitions, int32_t index, bool is_mark,
                         const char *name, uint32_t rgb, const char *format);
uint32_t define_line(struct definitions *definitions, struct line_definition line);

void redefine_category(struct definitions *definitions, uint32_t place, const char *name,
                       uint32_t rgb, const char *format);

#endif

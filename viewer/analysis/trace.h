/* An open trace as the viewer knows it: categories with their classes, lines, and view maps. */
#ifndef VIEWER_ANALYSIS_TRACE_H
#define VIEWER_ANALYSIS_TRACE_H

#include "common/bounds.h"
#include "common/call_class.h"
#include "common/error.h"
#include "common/id_index.h"
#include "slog2/slog2.h"

/* Categories, lines and timelines are numbered from 0; NONE is none of them. */
enum { NONE = -1 };

/* A state of NAME that never ended has the category NAME UNFINISHED_SUFFIX. */
#define UNFINISHED_SUFFIX " (unfinished)"

#define CUT_SHORT_TEXT "The run was cut short, or still runs"

struct category {
    const char *name; /* to show: the user's, else `own_name`. Each lives as long as the trace. */
    char *own_name;   /* what it is: the file's, without TAU's "()", source place and spaces */
    enum slog2_topology topology;
    enum call_class class;
    bool is_folded; /* each of its states is a run of polls, which its info counts */
    bool is_unfinished;
    bool is_preview; /* only there to draw previews with */
};

/* The recorder's own states count as calls, but not as MPI's. */
static inline bool class_is_mpi(enum call_class class)
{
    return class != CALL_NONE && class != CALL_LOGGING;
}

/* The file's names go on working after a renaming. */
static inline bool category_matches(const struct category *category, const char *pattern)
{
    return name_matches(category->name, pattern) || name_matches(category->own_name, pattern);
}

/* One state or event, which these fields find again in the file. */
struct occurrence {
    struct slog2_span span;
    int category;
    int line;
};

struct line_facts {
    double start; /* of its first state or event */
    double end;   /* when it exits; INFINITY if the run is cut short before that */
    bool calls_mpi;
    bool communicates; /* its calls do more than start MPI and ask about it */
};

/* For work that cannot pause. Once given up, it finds nothing more, and its result is void. */
struct patience {
    bool (*has_run_out)(const struct patience *patience); /* NULL if it never does */
    double deadline;
    unsigned steps;
    bool gave_up;
};

struct trace {
    struct slog2_file *file;
    const char *path;
    const char *origin;     /* the file that was named: the same, or its log */
    const char *name;       /* of that, without the directory */
    struct slog2_span span; /* never empty */
    const struct slog2_category *stored_categories;
    struct category *categories;
    int category_count;
    struct id_index lines;
    struct line_facts *line_facts;
    bool has_mpi, has_messages;
    bool is_cut_short;       /* its job died or still runs, or the end of its log is lost */
    struct timelines **maps; /* built at first use */
    int map_count;
    char **new_names; /* all that the user has given */
    size_t new_name_count, new_name_room;
    struct error damage; /* about the first unreadable node that was met; else empty */
    struct patience patience;
};

/* The path must outlive the trace. */
bool trace_open(struct trace *trace, const char *path, struct error *err);
void trace_close(struct trace *trace);

/* Changes only what the category is shown as. An empty name brings back its own. */
void trace_rename(struct trace *trace, int category, const char *name);

const struct timelines *trace_timelines(struct trace *trace, int map);

/* Opens a query that splits composites, and reads large nodes in pages. */
struct slog2_query *trace_query(struct trace *trace, struct slog2_query_options options);

/* Keeps the file's error as the trace's damage, unless it has some already. */
void trace_note_damage(struct trace *trace);

/* Like slog2_query_next, and notes any damage. */
static inline const struct slog2_item *trace_next(struct trace *trace, struct slog2_query *query)
{
    const struct slog2_item *item = slog2_query_next(query);
    if (item && item->kind == SLOG2_ITEM_DAMAGE)
        trace_note_damage(trace);
    return item;
}

/* The same for work that cannot pause: NULL also once the trace's patience has run out. */
const struct slog2_item *trace_await(struct trace *trace, struct slog2_query *query);
bool trace_gives_up(struct trace *trace);

/* Whether the item took reading, so that it is time to look at the clock. */
static inline bool item_was_slow(const struct slog2_item *item)
{
    return item->kind == SLOG2_ITEM_NODE || item->kind == SLOG2_ITEM_PAUSE;
}

/* One of the reader's errors without the path that it starts with. */
const char *trace_without_path(const struct trace *trace, const char *error);

static inline int trace_category(const struct trace *trace, const struct slog2_category *stored)
{
    return (int)(stored - trace->stored_categories);
}

static inline int trace_line(const struct trace *trace, struct slog2_vertex vertex)
{
    return id_index_find(&trace->lines, vertex.line);
}

static inline struct occurrence trace_occurrence(const struct trace *trace,
                                                 const struct slog2_drawable *drawable)
{
    return (struct occurrence){drawable->span, trace_category(trace, drawable->category),
                               trace_line(trace, drawable->first)};
}

/* Older versions count only the preview as a whole. */
static inline double weight_count(const struct slog2_preview *preview, struct slog2_weight weight)
{
    return weight.count > 0 ? (double)weight.count
                            : (double)preview->count / (double)preview->weight_count;
}

static inline void line_facts_merge(struct line_facts *facts, struct line_facts more)
{
    facts->start = min_double(facts->start, more.start);
    facts->end = max_double(facts->end, more.end);
    facts->calls_mpi |= more.calls_mpi;
    facts->communicates |= more.communicates;
}

static inline bool same_span(struct slog2_span a, struct slog2_span b)
{
    return a.start == b.start && a.end == b.end;
}

static inline bool same_occurrence(const struct occurrence *a, const struct occurrence *b)
{
    return same_span(a->span, b->span) && a->category == b->category && a->line == b->line;
}

static inline double span_length(struct slog2_span span)
{
    return span.end - span.start;
}

static inline bool span_holds(struct slog2_span span, double time)
{
    return span.start <= time && time <= span.end;
}

static inline bool span_covers(struct slog2_span outer, struct slog2_span inner)
{
    return outer.start <= inner.start && inner.end <= outer.end;
}

/* Its length is negative if the two do not meet. */
static inline struct slog2_span span_clip(struct slog2_span a, struct slog2_span b)
{
    return (struct slog2_span){max_double(a.start, b.start), min_double(a.end, b.end)};
}

#endif

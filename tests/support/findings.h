/* What a query or a scan of a file found, in a form that can be compared. */
#ifndef TESTS_SUPPORT_FINDINGS_H
#define TESTS_SUPPORT_FINDINGS_H

#include <math.h>

#include "slog2/slog2.h"
#include "tests/support/trace_builder.h"

#define ALL_TIME ((struct slog2_span){-HUGE_VAL, HUGE_VAL})

struct finding {
    struct slog2_span span;
    uint64_t digest; /* of a drawable's category, info, vertices and members */
    enum slog2_topology topology;
    int32_t first_line, last_line;
};

struct finding_list {
    struct finding *items;
    size_t count, room;
};

struct findings {
    struct finding_list drawables, previews;
    int64_t previewed; /* the sum of the previews' counts */
    size_t node_count, damage_count;
    bool out_of_order;
};

/* Fails the test with the reader's message if the file does not open. */
struct slog2_file *open_trace(const char *path);

/* Writes the trace to scratch_path("built.slog2") and opens it. */
struct slog2_file *open_built(struct builder *trace);

/* Runs a query to its end, and decodes every byte that it offers. */
struct findings find_by_query(struct slog2_file *file, struct slog2_query_options options);

/* Reads every node that the directory lists. Heeds only the range and split_composites. */
struct findings find_by_scan(struct slog2_file *file, struct slog2_query_options options);

/* The same for what was put into a builder, with no reader at all. */
struct findings find_in_builder(const struct builder *trace, struct slog2_query_options options);

void findings_free(struct findings *findings);

/* These two sort the lists. */
bool findings_equal(struct finding_list a, struct finding_list b);
bool findings_include(struct finding_list all, struct finding_list some);

static inline bool spans_touch(struct slog2_span a, struct slog2_span b)
{
    return a.start <= b.end && b.start <= a.end;
}

#endif

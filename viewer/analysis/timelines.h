/* A view map's timelines. Lines that share a path, as a rank's communicators do, make one. */
#ifndef VIEWER_ANALYSIS_TIMELINES_H
#define VIEWER_ANALYSIS_TIMELINES_H

#include "viewer/analysis/trace.h"

struct timeline {
    char label[24]; /* the path: "8", or "2.1" for a thread */
    int32_t rank;
    int first_line, line_count; /* its part of `lines` */
    struct line_facts facts;    /* of its lines together */
    /* It calls MPI, so its time between calls is work. Not so a thread that leaves all
     * communication to others of its rank: it may be asleep. */
    bool works_between_calls;
};

struct timelines {
    const char *title;
    const char *noun;       /* what one is called: "rank", "thread" or "line" */
    char heading[64];       /* the map's column labels, where a path has several parts */
    struct timeline *items; /* in order of path */
    int count;
    int *lines;       /* grouped by timeline */
    int *of_line;     /* the timeline of each line */
    int label_length; /* the longest */
};

struct timelines *timelines_build(const struct trace *trace, int map);
void timelines_free(struct timelines *timelines);

/* NONE for a line that the trace does not know. */
static inline int timeline_of(const struct timelines *timelines, int line)
{
    return line == NONE ? NONE : timelines->of_line[line];
}

/* The part of a range between a timeline's start and its exit; its length may be negative. */
static inline struct slog2_span timeline_life(const struct timeline *timeline,
                                              struct slog2_span range)
{
    return span_clip((struct slog2_span){timeline->facts.start, timeline->facts.end}, range);
}

/* The one definition of busy time, from the seconds in calls and in any state within a range. */
double timeline_busy(const struct timeline *timeline, struct slog2_span range, double in_calls,
                     double in_states);

/* Writes the labels of some timelines, with each run as a range: "0-7,12". What does not fit in
 * `room` gives way to an ellipsis. */
void timelines_list(const struct timelines *timelines, const int *members, int count, char *text,
                    size_t room);

/* The first whose label holds the word, in any case; or NONE. */
int map_column_named(const struct slog2_map *map, const char *word);

/* Finds the line's communicator in whichever map gives one. */
bool line_communicator(const struct trace *trace, int line, int32_t *communicator);

#endif

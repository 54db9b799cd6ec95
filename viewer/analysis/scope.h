/* A question's scope: its range and its members, which must be set. */
#ifndef VIEWER_ANALYSIS_SCOPE_H
#define VIEWER_ANALYSIS_SCOPE_H

#include "viewer/analysis/analysis.h"

/* A start at the very end belongs to the next range, so that ranges add up. */
static inline bool starts_in_scope(const struct question *question, double time)
{
    return time >= question->range.start &&
           (time < question->range.end ||
            (time == question->range.end && time >= question->trace->span.end));
}

/* Even if it runs backwards. */
static inline bool is_sent_in_scope(const struct question *question,
                                    const struct slog2_drawable *arrow)
{
    return starts_in_scope(question, arrow->first.time);
}

/* The timeline of a drawable's first vertex; NONE if that is not in the scope. */
static inline int member_of(const struct question *question, const struct slog2_drawable *drawable)
{
    int timeline = timeline_of(question->timelines, trace_line(question->trace, drawable->first));
    return timeline != NONE && question->members[timeline] ? timeline : NONE;
}

static inline bool is_member_line(const struct question *question, int line)
{
    return question->members[question->timelines->of_line[line]];
}

static inline int member_count(const struct question *question)
{
    int members = 0;
    for (int i = 0; i < question->timelines->count; i++)
        members += question->members[i];
    return members;
}

#endif

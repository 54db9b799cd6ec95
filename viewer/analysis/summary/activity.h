/* What each timeline does apart from its states' totals: busy time, polling, and where it stops. */
#ifndef VIEWER_ANALYSIS_SUMMARY_ACTIVITY_H
#define VIEWER_ANALYSIS_SUMMARY_ACTIVITY_H

#include "viewer/analysis/messages/backward.h"
#include "viewer/analysis/stats/families.h"

enum { NO_PEER = INT32_MIN };

/* The time that a set of spans covers within the range, if they come in order of start. */
struct cover {
    double until, seconds;
};

/* Polls in a row with short gaps; it is polling once there are enough of them. */
struct streak {
    struct slog2_span span;
    double calls;
    double gaps; /* within the range */
    int category;
};

struct conduct {
    struct cover calls, states;
    struct slog2_span longest_work; /* between two calls, within the range */
    struct streak streak;
    double polling, polling_gaps;
    struct occurrence last; /* the latest outermost call or state outside calls */
    struct occurrence open; /* the innermost unfinished state outside calls */
    int32_t peer;           /* of `last`, if it is unfinished and has one */
    double last_polls;      /* in a row up to `last`, whatever their gaps */
    double last_seen;       /* when its log breaks off; NAN if the trace does not say */
};

struct activity {
    const struct question *question;
    const struct kinship *families;
    struct conduct *timelines; /* members or not; a category that is not set is NONE */
    struct place longest_polling;
    struct clock_check clocks; /* of the messages from or to a member */
    struct occurrence worst_arrow;
    struct occurrence last_seen; /* the latest mark at which a log breaks off */
};

/* The range of the pass to feed it from: a little wider, to see polling that the range cuts. */
struct slog2_span activity_range(const struct question *question);

void activity_start(struct activity *activity, const struct question *question,
                    const struct kinship *families);
void activity_free(struct activity *activity);

/* Drawables come in order of start. */
void activity_add(struct activity *activity, const struct slog2_drawable *drawable);
void activity_finish(struct activity *activity);

/* In seconds; polling counts as calls. */
double activity_busy(const struct activity *activity, int timeline);

#endif

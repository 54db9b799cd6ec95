/* Gives each state a thread on which it nests, since Perfetto drops one that crosses another. */
#ifndef VIEWER_EXPORT_CHROME_TRACKS_H
#define VIEWER_EXPORT_CHROME_TRACKS_H

#include "common/heap.h"
#include "viewer/analysis/timelines.h"
#include "viewer/export/chrome_event.h"

struct interval {
    int64_t start, end;
};

struct track {
    struct chrome_thread thread; /* its pid is 0 unless the timeline is exported */
    int64_t *ends;               /* of the open states, outermost first */
    size_t depth, room;
    struct heap spares; /* threads for states that cross: by end, with the tid as the number */
};

struct tracks {
    const struct timelines *timelines;
    struct track *items; /* by timeline */
    int last_tid;
};

/* A process for each rank, and in it a thread for each timeline. `members` may be NULL for all. */
struct tracks tracks_for(const struct timelines *timelines, const bool *members);
void tracks_free(struct tracks *tracks);

void tracks_write_names(const struct tracks *tracks, struct json *json);

/* States must come in order of start. Writes the name of any thread that it adds. */
struct chrome_thread tracks_place(struct tracks *tracks, int timeline, struct interval state,
                                  struct json *json);

/* The time, or the nanosecond before it if the innermost state ends then: in Perfetto, a state's
 * end is outside it. */
int64_t tracks_time_inside(struct tracks *tracks, int timeline, int64_t time);

#endif

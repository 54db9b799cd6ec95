/* Whether the link to the terminal has room for a frame.
 *
 * Over ssh the queue is out of sight, so each frame ends with a request that the terminal answers
 * once it has got that far. The quickest answer gives the round trip, and what the others take
 * beyond it gives the time of a byte. From those follows when the frames under way will have
 * crossed. A terminal that does not answer is never waited for. Times are in seconds. */
#ifndef VIEWER_UI_PACE_H
#define VIEWER_UI_PACE_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_REQUESTS = 64 };

/* Starts zeroed. */
struct pace {
    struct request {
        double sent_at, bytes;
    } requests[MOST_REQUESTS]; /* the unanswered, oldest first */
    size_t count;
    bool heard; /* the terminal answers */
    double round_trip, answered_at;
    double bytes, seconds; /* sums over the answered frames, in which older ones fade */
};

/* Notes that so many bytes were sent. False if no request is to follow them. */
bool pace_request(struct pace *pace, size_t bytes, double now);
void pace_answer(struct pace *pace, double now);

/* How long until there is room, or until it is worth asking again; 0 if there is room now. */
double pace_wait(struct pace *pace, double now);

/* Until when an answer may still come; 0 if none is due. */
double pace_patience(const struct pace *pace);

double pace_crossing_time(const struct pace *pace, double bytes);

#endif

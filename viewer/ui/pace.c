#include "viewer/ui/pace.h"

#include <math.h>
#include <string.h>

/* How late an answer may be before it counts as lost. */
#define PATIENCE 2.0
#define FIRST_PATIENCE 1.0

/* The estimate rests on about so many of the latest bytes. */
#define MEMORY_BYTES 16000.0

/* So little is no queue on any link, and jitter must not hold up the cursor. */
#define FEW_BYTES 1000.0

#define SHORTEST_WAIT 0.002

bool pace_request(struct pace *pace, size_t bytes, double now)
{
    if (pace->count == MOST_REQUESTS)
        return false;
    pace->requests[pace->count++] = (struct request){now, (double)bytes};
    return true;
}

/* When the answer would come if the frame had no length. */
static double turn_of(const struct pace *pace, struct request request, double answer_before)
{
    return fmax(request.sent_at + pace->round_trip, answer_before);
}

void pace_answer(struct pace *pace, double now)
{
    if (pace->count == 0)
        return;
    struct request request = pace->requests[0];
    memmove(pace->requests, pace->requests + 1, --pace->count * sizeof request);
    double took = now - request.sent_at;
    pace->round_trip = pace->heard ? fmin(pace->round_trip, took) : took;
    double kept = exp(-request.bytes / MEMORY_BYTES);
    pace->bytes = kept * pace->bytes + request.bytes;
    pace->seconds = kept * pace->seconds;
    /* A short frame's time is all jitter. */
    if (request.bytes >= FEW_BYTES)
        pace->seconds += now - turn_of(pace, request, pace->answered_at);
    else if (pace->bytes > request.bytes)
        pace->seconds *= pace->bytes / (pace->bytes - request.bytes);
    pace->answered_at = now;
    pace->heard = true;
}

double pace_crossing_time(const struct pace *pace, double bytes)
{
    return pace->bytes > 0 ? bytes * pace->seconds / pace->bytes : 0;
}

/* When the last answer is due, given that none comes before `earliest`. */
static double last_answer(const struct pace *pace, double earliest)
{
    double due = pace->answered_at;
    for (size_t i = 0; i < pace->count; i++)
        due = fmax(earliest, turn_of(pace, pace->requests[i], due) +
                                 pace_crossing_time(pace, pace->requests[i].bytes));
    return due;
}

double pace_patience(const struct pace *pace)
{
    if (pace->count == 0)
        return 0;
    return pace->heard ? last_answer(pace, 0) + PATIENCE
                       : pace->requests[0].sent_at + FIRST_PATIENCE;
}

static double bytes_under_way(const struct pace *pace)
{
    double bytes = 0;
    for (size_t i = 0; i < pace->count; i++)
        bytes += pace->requests[i].bytes;
    return bytes;
}

double pace_wait(struct pace *pace, double now)
{
    if (!pace->heard || pace->count == 0)
        return 0;
    if (now >= pace_patience(pace)) {
        *pace = (struct pace){0};
        return 0;
    }
    bool is_full = pace->count == MOST_REQUESTS;
    if (!is_full && bytes_under_way(pace) < FEW_BYTES)
        return 0;
    /* With nothing measured yet, only an answer makes room. */
    if (is_full || pace->seconds == 0)
        return pace_patience(pace) - now;
    double wait = last_answer(pace, now) - pace->round_trip - now;
    return wait > 0 ? fmax(wait, SHORTEST_WAIT) : 0;
}

#include "viewer/analysis/summary/stops.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "common/key_table.h"
#include "common/memory.h"

/* A loop may sleep between its polls, or lose its core. */
#define LONGEST_POLLING_PAUSE 0.5

static bool is_finalize(const struct trace *trace, int category)
{
    const struct category *call = &trace->categories[category];
    return call->class != CALL_NONE && strcasecmp(call_short_name(call->own_name), "finalize") == 0;
}

/* Only a process's first thread has a mark of its own. */
static bool was_polling(const struct activity *activity, const struct conduct *conduct)
{
    double end = isnan(conduct->last_seen) ? activity->last_seen.span.start : conduct->last_seen;
    return activity->last_seen.category != NONE && conduct->last_polls > 1 &&
           end - conduct->last.span.end < LONGEST_POLLING_PAUSE;
}

static struct stop stop_of(const struct activity *activity, const struct conduct *conduct)
{
    const struct question *question = activity->question;
    struct stop stop = {STOP_SILENT, conduct->last, NONE, NONE, conduct->peer, NONE, NONE};
    int last = conduct->last.category;
    if (last == NONE)
        return stop;
    stop.family = activity->families[last].head;
    bool is_unfinished = activity->families[last].variant == VARIANT_UNFINISHED;
    bool is_call = question->trace->categories[last].class != CALL_NONE;
    bool sees_the_end = question->range.end >= question->trace->span.end;
    if (is_unfinished && is_call) {
        stop.kind = STOP_IN_CALL;
    } else if (sees_the_end && was_polling(activity, conduct)) {
        stop.kind = STOP_POLLING;
    } else if (sees_the_end && conduct->open.category != NONE &&
               !is_finalize(question->trace, last)) {
        stop.kind = STOP_IN_STATE;
        stop.after = is_unfinished ? NONE : stop.family;
        stop.state = conduct->open;
        stop.family = activity->families[stop.state.category].head;
    } else {
        stop.kind = stop.state.span.end > question->range.end ? STOP_RUNNING : STOP_RETURNED;
    }
    return stop;
}

static uint32_t timeline_of_rank(const struct key_table *ranks, int32_t rank)
{
    return key_table_find(ranks, (struct key){.c = (uint32_t)rank});
}

/* Of a rank's threads, one that is stuck in a call speaks for it. */
static struct key_table index_ranks(const struct stops *stops)
{
    const struct timelines *timelines = stops->activity->question->timelines;
    struct key_table ranks = {0};
    for (int i = 0; i < timelines->count; i++) {
        int32_t rank = timelines->items[i].rank;
        uint32_t known = timeline_of_rank(&ranks, rank);
        if (known != KEY_ABSENT && (stops->timelines[known].kind == STOP_IN_CALL ||
                                    stops->timelines[i].kind != STOP_IN_CALL))
            continue;
        key_table_must_put(&ranks, (struct key){.c = (uint32_t)rank}, (uint32_t)i);
    }
    return ranks;
}

static void link_stops(struct stops *stops, const struct collectives *collectives)
{
    const struct timelines *timelines = stops->activity->question->timelines;
    struct key_table ranks = index_ranks(stops);
    int *speakers = must_allocate((size_t)timelines->count, sizeof *speakers);
    for (int i = 0; i < timelines->count; i++) {
        struct stop *stop = &stops->timelines[i];
        speakers[i] = (int)timeline_of_rank(&ranks, timelines->items[i].rank);
        if (stop->kind == STOP_IN_CALL && stop->peer >= 0 &&
            timeline_of_rank(&ranks, stop->peer) != KEY_ABSENT)
            stop->awaited = (int)timeline_of_rank(&ranks, stop->peer);
    }
    if (collectives)
        stops_find_absences(stops, collectives, speakers);
    free(speakers);
    key_table_free(&ranks);
}

void stops_find(struct stops *stops, const struct activity *activity,
                const struct collectives *collectives)
{
    int count = activity->question->timelines->count;
    *stops = (struct stops){.activity = activity,
                            .timelines = must_allocate((size_t)count, sizeof *stops->timelines)};
    for (int i = 0; i < count; i++)
        stops->timelines[i] = stop_of(activity, &activity->timelines[i]);
    link_stops(stops, collectives);
}

void stops_free(struct stops *stops)
{
    for (size_t i = 0; i < stops->absence_count; i++)
        free(stops->absences[i]);
    free(stops->absences);
    free(stops->timelines);
}

char *stop_awaited_text(const struct stops *stops, int timeline)
{
    const struct stop *stop = &stops->timelines[timeline];
    if (stop->kind != STOP_IN_CALL)
        return NULL;
    if (stop->absence != NONE)
        return must_copy_text(stops->absences[stop->absence]);
    if (stop->peer == NO_PEER)
        return NULL;
    return stop->peer < 0 ? must_format("any rank") : must_format("rank %" PRId32, stop->peer);
}

static int lowest_of_circle(const struct stops *stops, int start)
{
    int lowest = start;
    for (int at = stops->timelines[start].awaited; at != start; at = stops->timelines[at].awaited)
        lowest = min_int(lowest, at);
    return lowest;
}

int stops_find_deadlock(const struct stops *stops)
{
    const struct question *question = stops->activity->question;
    int *walk_that_met = must_allocate((size_t)question->timelines->count, sizeof *walk_that_met);
    int found = NONE;
    for (int walk = 1; walk <= question->timelines->count && found == NONE; walk++) {
        int at = question->members[walk - 1] ? walk - 1 : NONE;
        for (; at != NONE && walk_that_met[at] == 0; at = stops->timelines[at].awaited)
            walk_that_met[at] = walk;
        if (at != NONE && walk_that_met[at] == walk)
            found = lowest_of_circle(stops, at);
    }
    free(walk_that_met);
    return found;
}

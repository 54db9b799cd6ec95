/* For whom an unfinished collective waits. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/summary/rank_text.h"
#include "viewer/analysis/summary/stops.h"

/* Ranks may each be stuck in another call on one communicator, which would take quadratic time. */
enum { MOST_LOOKS_AT_A_SEAT = 64 };

struct roll {
    struct stops *stops;
    const struct collectives *collectives;
    const int *speakers;
    int *absent; /* room for a communicator's seats */
};

/* NULL unless it is stuck in a collective. */
static const struct seat *seat_of(const struct roll *roll, const struct stop *stop)
{
    const struct seating *seating = roll->collectives->seating;
    const struct trace *trace = roll->stops->activity->question->trace;
    if (stop->kind != STOP_IN_CALL || trace->categories[stop->family].class != CALL_COLLECTIVE)
        return NULL;
    int seat = seating->of_line[stop->state.line];
    return seat == NONE ? NULL : &seating->seats[seat];
}

/* Without communicators the counts mix several, so they serve only where a rank can leave early. */
static bool counts_tell(const struct roll *roll, const struct stop *stop)
{
    enum manner manner = roll->collectives->types[stop->state.category].manner;
    return is_collective(manner) &&
           (roll->collectives->seating->is_recorded || manner != MANNER_ALL);
}

/* `theirs` is where the rank in that seat stops. */
static bool is_absent(const struct roll *roll, const struct stop *stop, const struct seat *seat,
                      const struct stop *theirs)
{
    int64_t calls = seat_of(roll, stop)->calls;
    bool by_counts = counts_tell(roll, stop);
    if (seat_of(roll, theirs) == seat && (!by_counts || seat->calls == calls))
        return theirs->family != stop->family;
    return !by_counts || seat->calls < calls;
}

static int compare_timelines(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

/* Lists the absent timelines in rising order, and returns their number. */
static int call_roll(const struct roll *roll, const struct stop *stop)
{
    const struct timelines *timelines = roll->stops->activity->question->timelines;
    const struct seating *seating = roll->collectives->seating;
    struct communicator_seats range = seating->communicators[seat_of(roll, stop)->communicator];
    int count = 0;
    for (int i = 0; i < range.count; i++) {
        const struct seat *seat = &seating->seats[range.first + i];
        int timeline = roll->speakers[timeline_of(timelines, seat->line)];
        if (is_absent(roll, stop, seat, &roll->stops->timelines[timeline]))
            roll->absent[count++] = timeline;
    }
    qsort(roll->absent, (size_t)count, sizeof *roll->absent, compare_timelines);
    return count;
}

/* It waits above all for one that is stuck itself. */
static void note_absent(const struct roll *roll, struct stop *stop)
{
    struct stops *stops = roll->stops;
    const struct timelines *timelines = stops->activity->question->timelines;
    int count = call_roll(roll, stop);
    if (count == 0)
        return;
    int stuck = 0;
    while (stuck < count && stops->timelines[roll->absent[stuck]].kind != STOP_IN_CALL)
        stuck++;
    stop->awaited = roll->absent[stuck < count ? stuck : 0];
    stop->absence = (int)stops->absence_count;
    char *list = brief_ranks_text(timelines, roll->absent, count);
    must_append(stops->absences, stops->absence_count, stops->absence_room) =
        must_format("%s%s %s", timelines->noun, count > 1 ? "s" : "", list);
    free(list);
}

void stops_find_absences(struct stops *stops, const struct collectives *collectives,
                         const int *speakers)
{
    const struct seating *seating = collectives->seating;
    struct roll roll = {stops, collectives, speakers,
                        must_allocate((size_t)seating->seat_count, sizeof(int))};
    struct key_table firsts = {0}; /* the first timeline that is stuck in each collective */
    int64_t looks_left = (int64_t)MOST_LOOKS_AT_A_SEAT * seating->seat_count;
    for (int i = 0; i < stops->activity->question->timelines->count; i++) {
        struct stop *stop = &stops->timelines[i];
        const struct seat *seat = seat_of(&roll, stop);
        if (!seat)
            continue;
        struct key key = {key_pair(seat->communicator, stop->family),
                          counts_tell(&roll, stop) ? (uint64_t)seat->calls : 0, 0};
        const struct stop *first =
            &stops->timelines[key_table_find_or_put(&firsts, key, (uint32_t)i)];
        if (first != stop) {
            stop->awaited = first->awaited;
            stop->absence = first->absence;
        } else if (looks_left > 0) {
            looks_left -= seating->communicators[seat->communicator].count;
            note_absent(&roll, stop);
        }
    }
    key_table_free(&firsts);
    free(roll.absent);
}

/* Finds the calls around the two ends of each arrow, and which of them waited for the other. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/waits/finder.h"

enum side { SEND, RECEIVE };

struct flight {
    double times[2];
    struct occurrence calls[2]; /* the line is NONE if the end is in no call */
    struct held_call *receiver; /* if that is held until the sending call begins */
    int open_ends;
    bool is_counted, is_to_self;
};

static enum manner manner_of(const struct wait_finder *finder, const struct occurrence *call)
{
    return finder->types[call->category].manner;
}

static bool may_hold(const struct wait_finder *finder, const struct occurrence *call)
{
    return call->span.start <= finder->question->range.end && can_wait(manner_of(finder, call)) &&
           !finder->types[call->category].is_unfinished;
}

static void extend(struct wait_finder *finder, const struct occurrence *call, enum wait_kind kind,
                   const struct occurrence *cause)
{
    struct rank_calls *rank = &finder->calls[finder->ranks->of_line[call->line]];
    struct recent_call *recent =
        same_occurrence(call, &rank->current.call) ? &rank->current : &rank->previous;
    if (may_hold(finder, call) && same_occurrence(call, &recent->call))
        wait_extend(&wait_finder_hold(finder, recent)->wait, kind, cause);
}

static void land(struct wait_finder *finder, const struct flight *flight)
{
    const struct occurrence *send = &flight->calls[SEND];
    const struct occurrence *receive = &flight->calls[RECEIVE];
    if (flight->receiver)
        flight->receiver->open_sends--;
    if (send->line == NONE || receive->line == NONE) {
        finder->unmatched += flight->is_counted;
        return;
    }
    if (flight->is_to_self)
        return;
    struct rank_calls *receiver = &finder->calls[finder->ranks->of_line[receive->line]];
    if (receiver->probes)
        probes_take_message(receiver, send, receive);
    if (flight->receiver && send->span.start > receive->span.start) {
        wait_extend(&flight->receiver->wait, WAIT_LATE_SENDER, send);
    } else if (send->span.start > receive->span.start) {
        extend(finder, receive, WAIT_LATE_SENDER, send);
    } else if (is_late_receiver(finder->types, send, receive)) {
        extend(finder, send, WAIT_LATE_RECEIVER, receive);
    }
}

static struct recent_call *call_around(const struct wait_finder *finder, struct rank_calls *rank,
                                       enum side side, double time)
{
    bool in_current = span_holds(rank->current.call.span, time);
    if (!span_holds(rank->previous.call.span, time))
        return in_current ? &rank->current : NULL;
    if (!in_current)
        return &rank->previous;
    enum manner earlier = manner_of(finder, &rank->previous.call);
    enum manner later = manner_of(finder, &rank->current.call);
    return goes_to_earlier_call(side == SEND, earlier, later) ? &rank->previous : &rank->current;
}

/* Whether no later call can be the one around it. */
static bool is_ripe(const struct wait_finder *finder, const struct rank_calls *rank, double time)
{
    return time < rank->current.call.span.end || time < finder->now;
}

static void place(struct wait_finder *finder, struct rank_calls *rank, struct flight *flight,
                  enum side side)
{
    struct recent_call *recent = call_around(finder, rank, side, flight->times[side]);
    if (recent)
        flight->calls[side] = recent->call;
    if (rank->probes && recent && side == RECEIVE && !flight->is_to_self)
        probes_take_receiver(rank, &recent->call);
    if (--flight->open_ends == 0) {
        land(finder, flight);
    } else if (side == RECEIVE && recent && may_hold(finder, &recent->call)) {
        flight->receiver = wait_finder_hold(finder, recent);
        flight->receiver->open_sends++;
    }
}

static void set_alarm(struct wait_finder *finder, struct rank_calls *rank, double time)
{
    rank->alarm_time = time;
    if (!heap_push(&finder->alarms, (struct heap_entry){time, 0, 0, rank}))
        out_of_memory();
}

void arrows_place_ends(struct wait_finder *finder, struct rank_calls *rank)
{
    while (rank->ends.count > 0 && is_ripe(finder, rank, rank->ends.entries[0].first)) {
        enum side side = rank->ends.entries[0].third == SEND ? SEND : RECEIVE;
        struct flight *flight = heap_pop(&rank->ends);
        place(finder, rank, flight, side);
        if (flight->open_ends == 0)
            free(flight);
    }
    /* An end at the very end of the call is ripe once the pass is beyond it. */
    double end = rank->current.call.span.end;
    if (rank->ends.count > 0 && rank->ends.entries[0].first == end && rank->alarm_time != end)
        set_alarm(finder, rank, end);
}

void arrows_drop_ends(struct rank_calls *rank)
{
    for (size_t i = 0; i < rank->ends.count; i++) {
        struct flight *flight = rank->ends.entries[i].item;
        if (--flight->open_ends == 0)
            free(flight);
    }
    free(rank->ends.entries);
}

static void put_off(struct wait_finder *finder, struct rank_calls *rank, struct flight *flight,
                    enum side side)
{
    double time = flight->times[side];
    if (!heap_push(&rank->ends, (struct heap_entry){time, 0, side, flight}))
        out_of_memory();
    /* A held call may depend on a send, and the rank may make no further call. */
    if (side == SEND)
        set_alarm(finder, rank, time);
    arrows_place_ends(finder, rank);
}

static bool count_message(struct wait_finder *finder, const struct slog2_drawable *arrow,
                          const int lines[2])
{
    const struct question *question = finder->question;
    if (!is_sent_in_scope(question, arrow) ||
        !(is_member_line(question, lines[SEND]) || is_member_line(question, lines[RECEIVE])))
        return false;
    clock_check_add(&finder->clocks, arrow);
    return true;
}

void arrows_take(struct wait_finder *finder, const struct slog2_drawable *arrow)
{
    const struct trace *trace = finder->question->trace;
    int lines[2] = {trace_line(trace, arrow->first), trace_line(trace, arrow->last)};
    if (lines[SEND] == NONE || lines[RECEIVE] == NONE)
        return;
    struct flight flight = {.times = {arrow->first.time, arrow->last.time},
                            .calls = {{.line = NONE}, {.line = NONE}},
                            .open_ends = 2,
                            .is_counted = count_message(finder, arrow, lines),
                            .is_to_self = finder->ranks->of_line[lines[SEND]] ==
                                          finder->ranks->of_line[lines[RECEIVE]]};
    struct rank_calls *ranks[2];
    bool ripe[2];
    for (enum side side = SEND; side <= RECEIVE; side++) {
        ranks[side] = &finder->calls[finder->ranks->of_line[lines[side]]];
        ripe[side] = is_ripe(finder, ranks[side], flight.times[side]);
        if (ripe[side])
            place(finder, ranks[side], &flight, side);
    }
    if (ripe[SEND] && ripe[RECEIVE])
        return;
    struct flight *kept = malloc(sizeof *kept);
    if (!kept)
        out_of_memory();
    *kept = flight;
    for (enum side side = SEND; side <= RECEIVE; side++)
        if (!ripe[side])
            put_off(finder, ranks[side], kept, side);
}

/* The finding about a run that did not end. */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/output.h"
#include "common/quantity.h"
#include "viewer/analysis/summary/findings.h"
#include "viewer/analysis/summary/rank_text.h"

enum { MOST_NAMED_IN_CIRCLE = 6 };

/* The ranks of a job that is killed as a whole are last seen within this time of each other. */
#define LONG_SILENCE 0.5

static const char *label_of(const struct stops *stops, int timeline)
{
    return stops->activity->question->timelines->items[timeline].label;
}

static const char *state_of(const struct stops *stops, int timeline)
{
    const struct activity *activity = stops->activity;
    return family_name(activity->families, activity->question->trace,
                       stops->timelines[timeline].family);
}

static char *describe_circle(const struct stops *stops, int first)
{
    struct output chain = {0};
    int length = 0;
    int at = first;
    do {
        if (++length <= MOST_NAMED_IN_CIRCLE + 1) {
            output_text(&chain, length <= MOST_NAMED_IN_CIRCLE ? label_of(stops, at) : "…");
            output_text(&chain, " → ");
        }
        at = stops->timelines[at].awaited;
    } while (at != first);
    output_char(&chain, '\0');
    char *text =
        must_format("Deadlock: %d %ss each wait for the next, %s%s", length,
                    stops->activity->question->timelines->noun, chain.text, label_of(stops, first));
    free(chain.text);
    return text;
}

static char *describe_deadlock(const struct stops *stops, int first)
{
    const char *noun = stops->activity->question->timelines->noun;
    int second = stops->timelines[first].awaited;
    if (second == first)
        return must_format("Deadlock: %s %s in %.60s waits for itself", noun,
                           label_of(stops, first), state_of(stops, first));
    if (stops->timelines[second].awaited != first)
        return describe_circle(stops, first);
    return must_format("Deadlock: %s %s in %.60s and %s %s in %.60s wait for each other", noun,
                       label_of(stops, first), state_of(stops, first), noun,
                       label_of(stops, second), state_of(stops, second));
}

static char *describe_return(const struct stops *stops, int timeline)
{
    const struct activity *activity = stops->activity;
    double step = span_length(activity->question->trace->span) * 1e-3;
    struct quantity returned = time_text(stops->timelines[timeline].state.span.end, step);
    double seen = activity->timelines[timeline].last_seen;
    double silence = activity->last_seen.span.start - seen;
    if (!(silence > LONG_SILENCE))
        return must_format("had returned from %.60s at %s", state_of(stops, timeline),
                           returned.text);
    return must_format(
        "had returned from %.60s at %s and was last seen alive at %s, %s before the end",
        state_of(stops, timeline), returned.text, time_text(seen, step).text,
        duration_text(silence).text);
}

static char *describe_fate(const struct stops *stops, int timeline)
{
    enum stop_kind kind = stops->timelines[timeline].kind;
    if (kind == STOP_SILENT)
        return must_format("is silent");
    if (kind == STOP_RETURNED)
        return describe_return(stops, timeline);
    return must_format("%s %.60s", kind == STOP_POLLING ? "was polling with" : "is still in",
                       state_of(stops, timeline));
}

/* A whole run too can leave a user's state open, or end its log inside MPI_Finalize. */
static bool is_cut_short(const struct stops *stops)
{
    return stops->activity->question->trace->is_cut_short;
}

static const char *describe_ending(const struct stops *stops)
{
    return is_cut_short(stops) ? "The run was cut short" : "The log ends inside a state";
}

/* Names the end of the chain of waiting, which must hold no circle. */
static char *describe_chain(const struct stops *stops, int *waiter)
{
    const char *noun = stops->activity->question->timelines->noun;
    int last = stops->timelines[*waiter].awaited;
    for (; stops->timelines[last].awaited != NONE; last = stops->timelines[last].awaited)
        *waiter = last;
    char *fate = describe_fate(stops, last);
    char *text = must_format("%s: %s %s in %.60s waits for %s %s, which %s", describe_ending(stops),
                             noun, label_of(stops, *waiter), state_of(stops, *waiter), noun,
                             label_of(stops, last), fate);
    free(fate);
    return text;
}

static char *describe_unfinished(const struct stops *stops, const int *stuck, int count)
{
    const struct timelines *timelines = stops->activity->question->timelines;
    bool are_alike = true;
    bool polls = stops->timelines[stuck[0]].kind == STOP_POLLING;
    for (int i = 1; i < count; i++)
        are_alike &= stops->timelines[stuck[i]].family == stops->timelines[stuck[0]].family;
    char *list = brief_ranks_text(timelines, stuck, count);
    char *text = must_format("%s: %s%s %s %s %.60s", describe_ending(stops), timelines->noun,
                             count > 1 ? "s" : "", list,
                             !polls      ? "never left"
                             : count > 1 ? "were polling with"
                                         : "was polling with",
                             are_alike ? state_of(stops, stuck[0])
                             : polls   ? "various calls"
                                       : "their last states");
    free(list);
    return text;
}

/* Sets the timeline to look at. */
static char *describe_cut(const struct stops *stops, const int *stuck, int count, int *timeline)
{
    for (int i = 0; i < count; i++)
        if (stops->timelines[stuck[i]].awaited != NONE) {
            *timeline = stuck[i];
            return describe_chain(stops, timeline);
        }
    *timeline = stuck[0];
    return describe_unfinished(stops, stuck, count);
}

/* Returns how many members were polling. */
static int list_pollers(const struct stops *stops, int *pollers)
{
    const struct question *question = stops->activity->question;
    int count = 0;
    for (int i = 0; i < question->timelines->count; i++)
        if (question->members[i] && stops->timelines[i].kind == STOP_POLLING)
            pollers[count++] = i;
    return count;
}

/* Of a run in which no member is stuck, only the marks at the logs' ends tell. */
static bool find_quiet_cut(const struct activity *activity, struct diagnosis *diagnosis)
{
    const struct timelines *timelines = activity->question->timelines;
    if (activity->last_seen.category == NONE)
        return false;
    *diagnosis = (struct diagnosis){
        "cut short", NAN, place_of_occurrence(timelines, activity->last_seen), {""}};
    snprintf(diagnosis->sentence.text, sizeof diagnosis->sentence.text,
             CUT_SHORT_TEXT ": no %s here is stuck in a call", timelines->noun);
    return true;
}

bool find_hang(const struct stops *stops, struct diagnosis *diagnosis)
{
    const struct question *question = stops->activity->question;
    int *stuck = must_allocate((size_t)question->timelines->count, sizeof *stuck);
    int count = 0;
    *diagnosis = (struct diagnosis){0};
    for (int i = 0; i < question->timelines->count; i++) {
        const struct stop *stop = &stops->timelines[i];
        if (!question->members[i] || (stop->kind != STOP_IN_CALL && stop->kind != STOP_IN_STATE))
            continue;
        stuck[count++] = i;
        if (stop->kind == STOP_IN_CALL)
            diagnosis->cost += span_length(span_clip(stop->state.span, question->range));
    }
    if (count == 0)
        count = list_pollers(stops, stuck);
    if (count > 0) {
        int timeline = stops_find_deadlock(stops);
        diagnosis->kind = timeline != NONE      ? "deadlock"
                          : is_cut_short(stops) ? "cut short"
                                                : "unfinished";
        char *text = timeline != NONE ? describe_deadlock(stops, timeline)
                                      : describe_cut(stops, stuck, count, &timeline);
        snprintf(diagnosis->sentence.text, sizeof diagnosis->sentence.text, "%s", text);
        free(text);
        diagnosis->place =
            place_of_occurrence(question->timelines, stops->timelines[timeline].state);
        diagnosis->cost = diagnosis->cost > 0 ? diagnosis->cost : (double)NAN;
    }
    free(stuck);
    return count > 0 || find_quiet_cut(stops->activity, diagnosis);
}

/* Following a chain of waits back to the rank that began it. */
#include "common/quantity.h"
#include "viewer/analysis/seek.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/describe.h"

/* Shows the wait with its cause, which is often far too short to zoom by. */
static void show_wait(struct view *view, const struct wait *wait)
{
    if (!view_shows_plainly(view, span_length(wait->call.span)))
        view_show_in_context(view, wait->call.span);
}

static void go_to_call(struct session *session, const struct occurrence *call)
{
    session->view.hidden[call->category] = false;
    select_occurrence(session, call);
}

/* An unfinished call waits for no call, but for a rank: goes to where that was at the end. */
static void go_to_last_state(struct session *session, const struct wait *wait)
{
    struct view *view = &session->view;
    struct seek seek = {.trace = session->trace,
                        .timelines = view->timelines,
                        .hidden = view->hidden,
                        .timeline = wait->late_timeline,
                        .category = NONE};
    struct occurrence end = {{wait->span.end, INFINITY}, NONE, NONE};
    struct occurrence last;
    if (seek_neighbour(&seek, &end, true, &last)) {
        select_occurrence(session, &last);
    } else {
        view->has_selection = false;
        reveal_timeline(session, wait->late_timeline);
    }
}

static void cross_to_cause(struct session *session, const struct inspection *inspection)
{
    struct wait wait = inspection->waited.wait;
    struct sentence account = describe_wait(session->trace, inspection);
    if (wait.cause.category != NONE) {
        show_wait(&session->view, &wait);
        go_to_call(session, &wait.cause);
    } else if (wait.late_timeline != NONE) {
        go_to_last_state(session, &wait);
    }
    session_notice(session, "%s %s.", session->trace->categories[wait.call.category].name,
                   account.text);
}

static void go_to_earlier_wait(struct session *session, struct occurrence from)
{
    const struct timelines *timelines = session->view.timelines;
    const char *name = session->trace->categories[from.category].name;
    const char *label = timelines->items[timeline_of(timelines, from.line)].label;
    struct one_wait earlier = one_wait_before(session->trace, timelines, &from);
    const struct wait *wait = &earlier.wait;
    if (earlier.verdict != VERDICT_WAITED || wait->late_timeline == NONE) {
        session_notice(session, "%s did not wait, nor did %s %s %s it: the chain ends here.", name,
                       timelines->noun, label,
                       earlier.verdict == VERDICT_TOO_FAR ? "shortly before" : "before");
        return;
    }
    show_wait(&session->view, wait);
    go_to_call(session, &wait->call);
    session_notice(session, "%s before that %s, %s %s waited %s here for %s %s.",
                   duration_text(from.span.start - wait->span.end).text, name, timelines->noun,
                   label, duration_text(span_length(wait->span)).text, timelines->noun,
                   timelines->items[wait->late_timeline].label);
}

static void find_cause(struct session *session, int unused)
{
    (void)unused;
    const struct inspection *inspection = session_inspect(session);
    if (inspection)
        inspect_wait(&session->inspection, session->trace);
    if (!inspection)
        session_notice(session, "Select a call first: click one, or press . for the next.");
    else if (!session->trace->has_mpi)
        session_notice(session, "The trace has no MPI calls, so it shows no waits.");
    else if (inspection->waited.verdict == VERDICT_WAITED)
        cross_to_cause(session, inspection);
    else if (describe_unknown_wait(inspection->waited.verdict))
        session_notice(session, "%s", describe_unknown_wait(inspection->waited.verdict));
    else
        go_to_earlier_wait(session, inspection->waited.wait.call);
}

void go_to_cause(struct session *session, int unused)
{
    attempt(session, find_cause, unused);
}

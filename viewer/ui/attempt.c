#include "viewer/ui/attempt.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "viewer/ui/session.h"
#include "viewer/ui/terminal.h"

enum { QUICK_TREE_BYTES = 2 << 20, MOST_TIMES = 16 };

static bool is_past_deadline(const struct patience *patience)
{
    return clock_seconds() > patience->deadline;
}

/* Standard output is the terminal, whatever standard input is. */
static bool key_is_waiting(const struct patience *patience)
{
    return is_past_deadline(patience) &&
           poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLIN}, 1, 0) != 0;
}

void patience_begin(struct session *session, double deadline)
{
    struct trace *trace = session->trace;
    /* The directory follows the tree. */
    if (terminal_is_open() && slog2_header(trace->file)->directory.offset > QUICK_TREE_BYTES)
        trace->patience = (struct patience){.has_run_out = session->owes_frame ? is_past_deadline
                                                                               : key_is_waiting,
                                            .deadline = deadline};
}

bool patience_end(struct session *session)
{
    bool gave_up = session->trace->patience.gave_up;
    session->trace->patience = (struct patience){0};
    return !gave_up;
}

/* Leaves the view as it was unless it succeeds. */
static bool try_once(struct session *session, double deadline)
{
    /* A copy, since a refresh on the way sees another selection and drops the original. */
    struct attempt pending = session->attempt;
    struct view before = view_copy(&session->view);
    char notice[sizeof session->notice];
    memcpy(notice, session->notice, sizeof notice);
    session->notice[0] = '\0';
    patience_begin(session, deadline);
    pending.run(session, pending.argument);
    bool succeeded = patience_end(session);
    if (succeeded) {
        view_free(&before);
        pending.run = --pending.times > 0 ? pending.run : NULL;
    } else {
        view_free(&session->view);
        session->view = before;
        memcpy(session->notice, notice, sizeof notice);
    }
    pending.has_selection = session->view.has_selection;
    pending.selection = session->view.selection;
    session->attempt = pending;
    return succeeded;
}

void attempt(struct session *session, void (*run)(struct session *, int), int argument)
{
    struct attempt *pending = &session->attempt;
    if (!attempt_is_done(session) && pending->run == run && pending->argument == argument) {
        pending->times = min_int(pending->times + 1, MOST_TIMES);
    } else {
        *pending = (struct attempt){run, argument, 1, .place = pending->place};
        if (try_once(session, clock_seconds() + FRAME_BUDGET / 2))
            return;
    }
    session_notice(session, "Reading… Esc stops.");
}

bool attempt_is_done(const struct session *session)
{
    const struct attempt *pending = &session->attempt;
    const struct view *view = &session->view;
    return !pending->run ||
           (pending->has_selection &&
            !(view->has_selection && same_occurrence(&pending->selection, &view->selection)));
}

bool attempt_work(struct session *session, double deadline)
{
    /* The key that started it has long been recorded. */
    struct view before = view_copy(&session->view);
    bool succeeded = try_once(session, deadline);
    history_record(&session->history, before, &session->view);
    session_refresh(session);
    return succeeded;
}

bool attempt_stop(struct session *session)
{
    bool was_pending = !attempt_is_done(session);
    session->attempt.run = NULL;
    return was_pending;
}

#include "viewer/ui/browse.h"

#include <math.h>

#include "common/clock.h"
#include "viewer/log/source.h"
#include "viewer/ui/screen.h"
#include "viewer/ui/terminal.h"

/* How long background work goes on before it looks for a key. */
#define WORK_SLICE 0.005
#define PROGRESS_INTERVAL 0.25

static void fit_terminal(struct session *session)
{
    struct terminal_facts facts = terminal_facts();
    resize_with_settings(session, facts.width, facts.height);
}

static void take_input(struct session *session, const struct input *input)
{
    if (input->kind == INPUT_END)
        session->request = REQUEST_QUIT;
    else if (input->kind == INPUT_RESIZE)
        fit_terminal(session);
    else
        session_handle(session, input);

    if (session->request == REQUEST_REPAINT)
        terminal_repaint();
    if (session->request == REQUEST_SUSPEND) {
        terminal_suspend();
        fit_terminal(session);
    }
    if (session->request != REQUEST_QUIT)
        session->request = REQUEST_NONE;
}

static void tell_of_change(struct session *session)
{
    const struct trace *trace = session->trace;
    enum source_change change = source_look_for_change(source_of(session->trace));
    if (change == SOURCE_REPLACED)
        session_notice(session,
                       "The file was replaced. This is the old one; :reload reads the new.");
    else if (change == SOURCE_OVERWRITTEN)
        session_notice(session, "Warning: %.200s with :reload",
                       trace_without_path(trace, trace->damage.text));
}

/* Takes all the keys that have queued up, so that a held key builds no backlog of frames. */
static bool drain_input(struct session *session, enum waiting waiting, double *first_at)
{
    struct input input;
    bool any = false;
    while (session->request != REQUEST_QUIT && terminal_read(&input, any ? WAIT_NOT : waiting)) {
        if (!any)
            *first_at = clock_seconds();
        any = true;
        take_input(session, &input);
    }
    if (any)
        tell_of_change(session);
    return any;
}

static void show(struct session *session, struct grid *grid, double asked_at)
{
    draw_screen(session, grid);
    terminal_show(grid);
    if (session->scene.profile)
        fprintf(session->scene.profile, "frame final=%d ms=%.2f\n", session_is_done(session),
                1e3 * (clock_seconds() - asked_at));
}

/* Whether it asks to stop what is going on. */
static bool take_input_while_busy(struct session *session, const struct input *input)
{
    enum action action =
        input->kind == INPUT_KEY && !input->pasted ? action_of_key(input->key) : ACTION_NONE;
    if (input->kind == INPUT_END || input->kind == INPUT_RESIZE || action == ACTION_REPAINT ||
        action == ACTION_SUSPEND)
        take_input(session, input);
    return input->kind == INPUT_END || action == ACTION_CANCEL || action == ACTION_QUIT ||
           action == ACTION_CLOSE;
}

bool browse_while_busy(struct session *session, const char *news)
{
    for (struct input input; terminal_read(&input, WAIT_NOT);)
        if (take_input_while_busy(session, &input))
            return false;
    struct grid grid = {0};
    session_notice(session, "%s", news);
    draw_screen(session, &grid);
    struct frame frame = session_frame(session, &grid);
    draw_only_key_hint(&frame, ACTION_CANCEL, "stop");
    if (terminal_has_room())
        terminal_show(&grid);
    grid_free(&grid);
    return true;
}

/* Short work is done before a key is answered, so that the screen changes once. Work that was
 * already taking its time holds up no key: only the picture and a search are then waited for. */
static void work_for_key(struct session *session, double deadline, bool was_busy)
{
    while (!session_is_done(session) &&
           (!was_busy || !scene_is_refined(&session->scene) || session->search.errand)) {
        session_work(session, was_busy ? fmin(clock_seconds() + WORK_SLICE, deadline) : deadline);
        if (clock_seconds() >= deadline)
            break;
    }
}

/* On a slow link, a rough picture would only be in the way of a finer one that soon follows.
 * `refined_at` is when the picture was last known to be fine. */
static bool is_worth_sending(const struct session *session, double refined_at)
{
    return scene_is_refined(&session->scene) ||
           clock_seconds() >= refined_at + fmin(2 * terminal_picture_time(), PROGRESS_INTERVAL);
}

void browse(struct session *session)
{
    struct grid grid = {0};
    double asked_at = clock_seconds();
    double shown_at = asked_at;
    double refined_at = asked_at;
    bool is_stale = false; /* the screen */
    bool was_busy = false;
    fit_terminal(session);
    for (bool asked = true; session->request != REQUEST_QUIT;) {
        if (asked)
            work_for_key(session, asked_at + FRAME_BUDGET, was_busy);
        if (asked || session_work(session, clock_seconds() + WORK_SLICE) ||
            session_is_done(session) || clock_seconds() > shown_at + PROGRESS_INTERVAL)
            is_stale = true;
        if (is_stale && is_worth_sending(session, refined_at) && terminal_has_room()) {
            show(session, &grid, asked_at);
            shown_at = clock_seconds();
            is_stale = false;
        }
        was_busy = !session_is_done(session);
        bool was_refined = scene_is_refined(&session->scene);
        enum waiting idle = is_stale ? WAIT_FOR_ROOM : WAIT_FOR_INPUT;
        asked = drain_input(session, was_busy ? WAIT_NOT : idle, &asked_at);
        if (was_refined)
            refined_at = clock_seconds();
    }
    grid_free(&grid);
}

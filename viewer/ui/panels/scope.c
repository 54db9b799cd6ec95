#include "viewer/ui/panels/scope.h"

#include <stdlib.h>

#include "common/memory.h"
#include "viewer/ui/panels/panel.h"

/* Empty without a range. */
static struct slog2_span marked_range(const struct view *view)
{
    struct slog2_span range;
    return view_range(view, &range) && span_length(range) > 0 ? range : (struct slog2_span){0, 0};
}

static bool is_held(const struct session *session)
{
    const struct panel_scope *scope = &session->panels.scope;
    return scope->held == session->view.timelines &&
           same_span(scope->marked, marked_range(&session->view));
}

static void follow_view(struct panel_scope *scope, const struct view *view)
{
    struct slog2_span marked = marked_range(view);
    scope->held = NULL;
    scope->range = scope->whole_run          ? view->trace->span
                   : span_length(marked) > 0 ? marked
                                             : view->time;
    free(scope->members);
    scope->members = must_allocate((size_t)view->timelines->count, sizeof *scope->members);
    scope->by_tags = view_tagged_count(view) > 0;
    for (int i = 0; scope->whole_run && i < view->timelines->count; i++)
        scope->members[i] = true;
    for (int place = 0; !scope->whole_run && place < view->order_count; place++)
        scope->members[view->order[place]] =
            scope->by_tags ? view->tagged[view->order[place]]
                           : place >= view->first && place < view->first + view->count;
}

struct question session_question(struct session *session)
{
    struct panel_scope *scope = &session->panels.scope;
    if (!is_held(session))
        follow_view(scope, &session->view);
    return (struct question){.trace = session->trace,
                             .timelines = session->view.timelines,
                             .range = scope->range,
                             .members = scope->members,
                             .category = NONE};
}

static bool is_everything(const struct question *question)
{
    for (int i = 0; i < question->timelines->count; i++)
        if (!question->members[i])
            return false;
    return same_span(question->range, question->trace->span);
}

const char *scope_name(struct session *session)
{
    struct question question = session_question(session);
    bool is_marked = span_length(marked_range(&session->view)) > 0;
    if (is_everything(&question))
        return "the whole run";
    if (session->panels.scope.by_tags)
        return is_marked ? "tagged rows in the range" : "the tagged rows";
    return is_marked ? "the marked range" : is_held(session) ? "an earlier view" : "the view";
}

void hold_scope(struct session *session)
{
    session_question(session);
    session->panels.scope.held = session->view.timelines;
    session->panels.scope.marked = marked_range(&session->view);
}

void next_scope(struct session *session, int unused)
{
    (void)unused;
    struct panel_scope *scope = &session->panels.scope;
    if (session->panels.open == PANEL_NONE)
        toggle_panel(session, PANEL_LEGEND);
    scope->whole_run = !scope->whole_run && !is_held(session);
    scope->held = NULL;
    session_notice(session, scope->whole_run
                                ? "Panels cover the whole run, wherever you zoom."
                                : "Panels follow the view, or a marked range and tagged rows.");
}

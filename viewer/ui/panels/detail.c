/* Detail: the selected state or event in full; without one, what is mixed in the cursor's cell. */
#include <stdlib.h>
#include <string.h>

#include "common/poll_run.h"
#include "common/quantity.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/describe.h"
#include "viewer/ui/panels/panel.h"

enum { TARGET_MESSAGE = 1, TARGET_PARENT, TARGET_MEMBER, TARGET_CAUSE };
enum { INDENT = 3, NAMED_PARENTS = 3, NAME_WIDTH = 28, FIGURE_WIDTH = 11 };

static struct pen indented(struct sheet *sheet, struct target target)
{
    struct pen pen = sheet_item(sheet, target);
    pen.x += INDENT;
    return pen;
}

static void write_nesting(struct sheet *sheet, const struct inspection *inspection)
{
    const struct trace *trace = sheet->frame->trace;
    bool is_state = trace->categories[inspection->subject.category].topology == SLOG2_STATE;
    int32_t communicator;
    bool has_communicator = line_communicator(trace, inspection->subject.line, &communicator);
    if (!is_state && !has_communicator && inspection->depth == 0)
        return;
    struct pen pen = indented(sheet, (struct target){inspection->depth > 0 ? TARGET_PARENT : 0, 0});
    struct style plain = sheet_style(sheet, ROLE_PLAIN);
    if (is_state)
        pen_format(&pen, plain, "self %s%s  ", inspection->self_time_is_exact ? "" : "~",
                   duration_text(inspection->self_time).text);
    if (has_communicator)
        pen_format(&pen, plain, "communicator %d  ", (int)communicator);
    for (size_t i = 0; i < inspection->depth && i < NAMED_PARENTS; i++) {
        int category = inspection->stack[inspection->depth - 1 - i].category;
        pen_format(&pen, plain, "%s %s", i == 0 ? "inside" : ", in",
                   trace->categories[category].name);
    }
    if (inspection->depth > NAMED_PARENTS)
        pen_format(&pen, plain, ", in %zu more", inspection->depth - NAMED_PARENTS);
}

static void write_wait(struct sheet *sheet, const struct inspection *inspection)
{
    const struct one_wait *waited = &inspection->waited;
    const char *unknown = describe_unknown_wait(waited->verdict);
    if (unknown)
        sheet_wrap(sheet, indented(sheet, (struct target){0}), ROLE_FAINT, unknown);
    if (waited->verdict != VERDICT_WAITED)
        return;
    const struct trace *trace = sheet->frame->trace;
    struct pen pen = indented(sheet, (struct target){TARGET_CAUSE, 0});
    pen_format(&pen, sheet_style(sheet, ROLE_ACCENT), "%s: ", wait_kind_name(waited->wait.kind));
    if (!same_occurrence(&waited->wait.call, &inspection->subject))
        pen_format(&pen, sheet_style(sheet, ROLE_PLAIN), "%s ",
                   trace->categories[waited->wait.call.category].name);
    sheet_wrap(sheet, pen, ROLE_PLAIN, describe_wait(trace, inspection).text);
}

/* How its length compares with the others of its category in the whole run. */
static void write_kin(struct sheet *sheet, const struct occurrence *state)
{
    const struct survey *run = sheet->frame->whole_run;
    const struct category *category = &sheet->frame->trace->categories[state->category];
    const struct category_totals *totals = &run->totals[state->category];
    /* A fold of polls is one state, but counts as all its calls. */
    if (category->topology != SLOG2_STATE || totals->calls < 2 || !(totals->inclusive > 0) ||
        strstr(category->own_name, FOLD_SUFFIX))
        return;
    double mean = totals->inclusive / totals->calls;
    double ratio = span_length(state->span) / mean;
    struct pen pen = indented(sheet, (struct target){0});
    pen_format(&pen, sheet_style(sheet, ROLE_FAINT),
               "%.*f times the mean (%s) of the run's %s calls", ratio < 10 ? 2 : 0, ratio,
               estimate(run, duration_text(mean)).text,
               estimate(run, count_text(totals->calls)).text);
}

static void write_messages(struct sheet *sheet, const struct inspection *inspection)
{
    for (int i = 0; i < (int)inspection->message_count; i++) {
        bool is_current = i == sheet->frame->view->message;
        enum role role = is_current ? ROLE_CURRENT_MESSAGE : ROLE_PLAIN;
        struct pen pen = sheet_item(sheet, (struct target){TARGET_MESSAGE, i});
        pen_text(&pen, sheet_style(sheet, role), is_current ? " ▶ " : "   ");
        describe_message(sheet->frame, &pen, role, &inspection->messages[i]);
    }
    if (inspection->has_more_messages)
        sheet_wrap(sheet, indented(sheet, (struct target){0}), ROLE_FAINT,
                   "Later messages are not listed. Select a state inside this one for them.");
}

static void write_composite(struct sheet *sheet, const struct composite *composite)
{
    if (!composite->members)
        return;
    struct pen pen = indented(sheet, (struct target){0});
    pen_format(&pen, sheet_style(sheet, ROLE_PLAIN), "part of %s  %s  %s",
               sheet->frame->trace->categories[composite->whole.category].name,
               duration_text(span_length(composite->whole.span)).text, composite->info);
    for (size_t i = 0; i < composite->member_count; i++) {
        pen = indented(sheet, (struct target){TARGET_MEMBER, (int)i});
        describe_state(sheet->frame, &pen, &composite->members[i]);
    }
}

static void write_selection(struct sheet *sheet)
{
    const struct inspection *inspection = sheet->frame->inspection;
    const struct occurrence *selection = &sheet->frame->view->selection;
    struct pen pen = sheet_line(sheet);
    describe_state(sheet->frame, &pen, selection);
    const char *name = sheet->frame->trace->stored_categories[selection->category].name;
    if (pen.x >= pen.right || strstr(name, " [{"))
        sheet_wrap(sheet, indented(sheet, (struct target){0}), ROLE_STRONG, name);
    if (!inspection)
        return;
    write_nesting(sheet, inspection);
    if (inspection->info[0] != '\0')
        sheet_wrap(sheet, indented(sheet, (struct target){0}), ROLE_PLAIN, inspection->info);
    write_wait(sheet, inspection);
    write_messages(sheet, inspection);
    write_composite(sheet, &inspection->composite);
    write_kin(sheet, selection);
}

static void write_total(struct sheet *sheet, const struct survey *survey, int category)
{
    const struct category_totals *totals = &survey->totals[category];
    const struct category *about = &sheet->frame->trace->categories[category];
    struct style plain = sheet_style(sheet, ROLE_PLAIN);
    struct pen pen = sheet_line(sheet);
    draw_swatch(sheet->frame, &pen, category);
    pen_left(&pen, plain, NAME_WIDTH, about->name);
    pen_right(&pen, plain, FIGURE_WIDTH, estimate(survey, count_text(totals->calls)).text);
    if (about->topology != SLOG2_STATE)
        return;
    pen_text(&pen, plain, " started");
    pen_right(&pen, plain, FIGURE_WIDTH, estimate(survey, duration_text(totals->self)).text);
    pen_right(&pen, plain, FIGURE_WIDTH,
              estimate(survey, percent_text(survey_share(survey, category), 1)).text);
}

static void write_cell(struct session *session, struct sheet *sheet)
{
    const struct frame *frame = sheet->frame;
    struct pen pen = sheet_line(sheet);
    if (frame->cursor_row == NONE) {
        pen_text(&pen, sheet_style(sheet, ROLE_FAINT), "Click a state, or move with h j k l.");
        return;
    }
    describe_cursor(frame, &pen);
    const struct survey *survey = session->scene.refiners[SCOPE_PANEL].latest;
    if (!survey)
        return;
    struct ranking ranking = rank_categories(frame->trace, survey, BY_SELF);
    int listed = 0;
    for (int i = 0; i < ranking.count; i++) {
        const struct category_totals *totals = &survey->totals[ranking.categories[i]];
        if (totals->calls > 0 || totals->self > 0) {
            write_total(sheet, survey, ranking.categories[i]);
            listed++;
        }
    }
    pen_text(&pen, sheet_style(sheet, ROLE_FAINT),
             listed > 0 ? "a mix; f zooms into it" : "no state");
    free(ranking.categories);
}

static void count(struct session *session)
{
    struct scene *scene = &session->scene;
    if (session->view.has_selection)
        return;
    struct row row = scene_row_at_cursor(scene);
    scene_count(scene, scene_plan(scene, scene_cursor_span(scene), row.first, row.count));
}

static void fill(struct session *session, struct sheet *sheet)
{
    if (session->view.has_selection)
        write_selection(sheet);
    else
        write_cell(session, sheet);
}

static bool act(struct session *session, enum action action, struct target target)
{
    const struct inspection *inspection = &session->inspection;
    if (action != ACTION_ENTER || target.kind == 0)
        return false;
    if (target.kind == TARGET_MESSAGE) {
        session->view.message = target.index;
        follow_message(session, inspection->messages[target.index].received_here ? -1 : 1);
    } else if (target.kind == TARGET_PARENT) {
        select_parent(session, 0);
    } else if (target.kind == TARGET_CAUSE) {
        go_to_cause(session, 0);
    } else {
        struct occurrence member = inspection->composite.members[target.index];
        const struct category *category = &session->trace->categories[member.category];
        if (member.line == NONE)
            session_notice(session, "%s is on no timeline: the file is damaged.", category->name);
        else if (category->topology != SLOG2_ARROW)
            select_occurrence(session, &member);
    }
    return true;
}

static const struct key_hint hints[] = {
    {{ACTION_DOWN, ACTION_UP}, "move"}, {{ACTION_ENTER}, "go there"}, {{ACTION_EXPAND}, "enlarge"},
    {{ACTION_FOCUS}, "timeline"},       {{ACTION_CANCEL}, "close"},   {{0}, NULL},
};

const struct panel detail_panel = {
    .title = "Detail",
    .opener = ACTION_ENTER,
    .size = PANEL_SLIM,
    .has_cursor = true,
    .hints = hints,
    .fill = fill,
    .act = act,
    .count = count,
};

/* Legend: every category, with its calls and time in the scope. */
#include <stdlib.h>

#include "common/quantity.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/panels/panel.h"

enum { TARGET_CATEGORY = 1, SORT_ORDERS = BY_INDEX + 1 };
enum {
    SWATCH_WIDTH = 3,
    INDEX_WIDTH = 7,
    SHAPE_WIDTH = 7,
    CALLS_WIDTH = 8,
    TIME_WIDTH = 11,
    SHARE_WIDTH = 8,
    BAR_WIDTH = 20,
    LEAST_NAME_WIDTH = 14,
    LONGEST_NAME = 72,
};

/* A column that does not fit has no width. */
struct columns {
    int name, index, shape, inclusive, share, bar;
};

static void count(struct session *session)
{
    struct question question = session_question(session);
    struct survey_plan plan =
        survey_plan_for_totals(session->trace, question.timelines,
                               axis_over(question.range, session->scene.layout.cells.width));
    plan.member_count = 0;
    for (int i = 0; i < question.timelines->count; i++)
        if (question.members[i])
            plan.members[plan.member_count++] = i;
    scene_count(&session->scene, plan);
}

static int take_width(int *spare, int width)
{
    if (*spare < width)
        return 0;
    *spare -= width;
    return width;
}

static struct columns plan_columns(const struct trace *trace, int width)
{
    int spare = width - SWATCH_WIDTH - LEAST_NAME_WIDTH - CALLS_WIDTH - TIME_WIDTH;
    int longest = 0;
    for (int i = 0; i < trace->category_count && longest < LONGEST_NAME; i++)
        longest = max_int(longest, text_width(trace->categories[i].name) + 1);
    struct columns columns = {0};
    columns.share = take_width(&spare, SHARE_WIDTH);
    columns.inclusive = take_width(&spare, TIME_WIDTH);
    columns.shape = take_width(&spare, SHAPE_WIDTH);
    int longer = clamp_int(min_int(longest, LONGEST_NAME) - LEAST_NAME_WIDTH, 0, max_int(spare, 0));
    columns.name = LEAST_NAME_WIDTH + take_width(&spare, longer);
    columns.index = take_width(&spare, INDEX_WIDTH);
    columns.bar = clamp_int(spare - 1, 0, BAR_WIDTH);
    return columns;
}

static void write_heading(struct session *session, struct pen *pen, int width, enum measure measure)
{
    static const char *const titles[SORT_ORDERS] = {"self", "inclusive", "calls",
                                                    "name", "shape",     "index"};
    bool is_sorted = measure == session->panels.legend.measure;
    bool rises = (measure >= BY_NAME) != session->panels.legend.reversed;
    char title[24];
    snprintf(title, sizeof title, "%s%s", titles[measure], !is_sorted ? "" : rises ? "↑" : "↓");
    session_add_hotspot(session,
                        (struct hotspot){{pen->x, pen->y, width, 1}, ACTION_SORT, (int)measure});
    (measure == BY_NAME || measure == BY_SHAPE ? pen_left : pen_right)(
        pen, theme_style(&session->scene.look, is_sorted ? ROLE_STRONG : ROLE_FAINT), width, title);
}

static void write_headings(struct session *session, struct sheet *sheet, struct columns columns)
{
    struct pen pen = sheet_heading(sheet);
    pen.x += SWATCH_WIDTH;
    write_heading(session, &pen, columns.name, BY_NAME);
    write_heading(session, &pen, columns.shape, BY_SHAPE);
    write_heading(session, &pen, columns.index, BY_INDEX);
    write_heading(session, &pen, CALLS_WIDTH, BY_CALLS);
    write_heading(session, &pen, columns.inclusive, BY_INCLUSIVE);
    write_heading(session, &pen, TIME_WIDTH, BY_SELF);
    pen_right(&pen, sheet_style(sheet, ROLE_FAINT), columns.share, "share");
}

static void write_category(struct sheet *sheet, const struct survey *survey, struct columns columns,
                           int category)
{
    static const char *const shapes[] = {"event", "state", "arrow"};
    const struct frame *frame = sheet->frame;
    const struct category *about = &frame->trace->categories[category];
    const struct category_totals *totals = &survey->totals[category];
    bool hidden = frame->view->hidden[category];
    bool tagged = picture_is_tagged(&frame->view->picture, category);
    struct style style = sheet_style(sheet, tagged   ? ROLE_STRONG_ACCENT
                                            : hidden ? ROLE_FAINT
                                                     : ROLE_PLAIN);
    struct pen pen = sheet_item(sheet, (struct target){TARGET_CATEGORY, category});
    if (pen.y < 0)
        return;
    if (hidden)
        pen_text(&pen, style, " x ");
    else
        draw_swatch(frame, &pen, category);
    if (tagged)
        grid_put(pen.grid, pen.x - 1, pen.y, '*', style);
    pen_left(&pen, style, columns.name - 1, about->name);
    pen.x++;
    pen_left(&pen, style, columns.shape, hidden ? "hidden" : shapes[about->topology]);
    char index[16];
    snprintf(index, sizeof index, "%d", (int)frame->trace->stored_categories[category].index);
    pen_right(&pen, style, columns.index, index);
    pen_right(&pen, style, CALLS_WIDTH, estimate(survey, count_text(totals->calls)).text);
    if (about->topology != SLOG2_STATE)
        return;
    double share = survey_share(survey, category);
    pen_right(&pen, style, columns.inclusive,
              estimate(survey, duration_text(totals->inclusive)).text);
    pen_right(&pen, style, TIME_WIDTH, estimate(survey, duration_text(totals->self)).text);
    pen_right(&pen, style, columns.share, estimate(survey, percent_text(share, 1)).text);
    pen.x++;
    pen_bar(&pen, (struct style){frame->swatches[category].color, COLOR_DEFAULT, 0},
            columns.bar * share);
}

/* In the order of the lines. */
static struct ranking list_categories(struct session *session)
{
    struct ranking ranking = rank_categories(
        session->trace, scene_survey(&session->scene, SCOPE_PANEL), session->panels.legend.measure);
    for (int i = 0, j = ranking.count - 1; session->panels.legend.reversed && i < j; i++, j--) {
        int first = ranking.categories[i];
        ranking.categories[i] = ranking.categories[j];
        ranking.categories[j] = first;
    }
    return ranking;
}

static void fill(struct session *session, struct sheet *sheet)
{
    const struct survey *survey = scene_survey(&session->scene, SCOPE_PANEL);
    struct columns columns = plan_columns(session->trace, sheet->area.width);
    write_headings(session, sheet, columns);
    struct ranking ranking = list_categories(session);
    for (int i = 0; i < ranking.count; i++)
        write_category(sheet, survey, columns, ranking.categories[i]);
    free(ranking.categories);
}

int legend_category(struct session *session)
{
    if (session->panels.open != PANEL_LEGEND || !session->panels.focused)
        return NONE;
    struct ranking ranking = list_categories(session);
    int line = session->panels.places[PANEL_LEGEND].line;
    int category = line >= 0 && line < ranking.count ? ranking.categories[line] : NONE;
    free(ranking.categories);
    return category;
}

static void sort_by(struct session *session, int column)
{
    enum measure measure = (enum measure)column;
    session->panels.legend.reversed =
        measure == session->panels.legend.measure && !session->panels.legend.reversed;
    session->panels.legend.measure = measure;
}

static void tag(struct session *session, int category)
{
    struct category_edit edit = picture_edit_of(&session->view.picture, category);
    edit.tagged = !edit.tagged;
    picture_set_edit(&session->view.picture, &edit);
    panel_scroll(session, 1);
}

/* Each is hidden or shown as it would be alone. */
static void hide_tagged(struct session *session, bool all_others)
{
    struct view *view = &session->view;
    for (int i = 0; i < session->trace->category_count; i++) {
        const struct category *category = &session->trace->categories[i];
        bool tagged = picture_is_tagged(&view->picture, i);
        if (all_others)
            view->hidden[i] = !tagged && gives_way(category);
        else
            view->hidden[i] ^= tagged;
    }
    picture_clear_tags(&view->picture);
    view_drop_hidden_selection(view);
}

static void hide(struct session *session, int category, bool all_others)
{
    if (picture_tagged_count(&session->view.picture) > 0)
        hide_tagged(session, all_others);
    else
        hide_category(session, category, all_others);
}

static void show_one(struct session *session, int category)
{
    session->view.hidden[category] = false;
    toggle_panel(session, PANEL_DETAIL);
    session_refresh(session);
    go_to_category(session, category);
}

static bool act(struct session *session, enum action action, struct target target)
{
    bool on_category = target.kind == TARGET_CATEGORY;
    if (action == ACTION_SORT || action == ACTION_REVERSE_SORT)
        sort_by(session,
                ((int)session->panels.legend.measure + (action == ACTION_SORT)) % SORT_ORDERS);
    else if (on_category && action == ACTION_TAG)
        tag(session, target.index);
    else if (on_category && (action == ACTION_HIDE || action == ACTION_SHOW_ONLY))
        hide(session, target.index, action == ACTION_SHOW_ONLY);
    else if (on_category && action == ACTION_ENTER)
        show_one(session, target.index);
    else
        return false;
    return true;
}

static void note(struct session *session, char *text, size_t room)
{
    const struct survey *running = session->scene.refiners[SCOPE_PANEL].running;
    if (running)
        snprintf(text, room, "counting %s: %.0f%%", scope_name(session),
                 100 * clamp_double(axis_position(&running->plan.axis, running->reached) /
                                        running->plan.axis.columns,
                                    0, 1));
    else
        snprintf(text, room, "scope: %s", scope_name(session));
}

static const struct key_hint hints[] = {
    {{ACTION_DOWN, ACTION_UP}, "move"},
    {{ACTION_ENTER}, "show one"},
    {{ACTION_HIDE}, "hide"},
    {{ACTION_TAG}, "tag"},
    {{ACTION_SORT}, "sort"},
    {{ACTION_SCOPE}, "scope"},
    {{ACTION_CANCEL}, "close"},
    {{ACTION_EXPAND}, "enlarge"},
    {{ACTION_SHOW_ONLY}, "show only it"},
    {{ACTION_SHOW_ALL}, "show all"},
    {{ACTION_FOCUS}, "timeline"},
    {{0}, NULL},
};

const struct panel legend_panel = {
    .title = "Legend",
    .opener = ACTION_LEGEND,
    .size = PANEL_NORMAL,
    .has_cursor = true,
    .hints = hints,
    .fill = fill,
    .act = act,
    .count = count,
    .note = note,
    .sort_by = sort_by,
};

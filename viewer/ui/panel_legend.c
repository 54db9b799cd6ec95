/* Legend: every category, with its calls and time in the scope. */
#include <math.h>
#include <stdlib.h>

#include "common/quantity.h"
#include "viewer/ui/actions.h"
#include "viewer/ui/panel.h"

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

static bool has_range(const struct view *view, struct slog2_span *range)
{
    return view_range(view, range) && span_length(*range) > 0;
}

static void count(struct session *session)
{
    const struct view *view = &session->view;
    struct scene *scene = &session->scene;
    struct slog2_span range;
    if (session->panels.legend.whole_run)
        scene_count(scene, survey_plan_copy(&scene->refiners[SCOPE_WHOLE_RUN].plan));
    else
        scene_count(
            scene, scene_plan(scene, has_range(view, &range) ? range : view->time, 0, view->count));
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
    static const char *const titles[SORT_ORDERS] = {"self", "inclusive", "calls", "name", "index"};
    bool is_sorted = measure == session->panels.legend.measure;
    bool rises = (measure >= BY_NAME) != session->panels.legend.reversed;
    char title[24];
    snprintf(title, sizeof title, "%s%s", titles[measure], !is_sorted ? "" : rises ? "↑" : "↓");
    session_add_hotspot(session,
                        (struct hotspot){{pen->x, pen->y, width, 1}, ACTION_SORT, (int)measure});
    (measure == BY_NAME ? pen_left : pen_right)(
        pen, theme_style(&session->scene.look, is_sorted ? ROLE_STRONG : ROLE_FAINT), width, title);
}

static void write_headings(struct session *session, struct sheet *sheet, struct columns columns)
{
    struct pen pen = sheet_heading(sheet);
    pen.x += SWATCH_WIDTH;
    write_heading(session, &pen, columns.name, BY_NAME);
    pen_left(&pen, sheet_style(sheet, ROLE_FAINT), columns.shape, "shape");
    write_heading(session, &pen, columns.index, BY_INDEX);
    write_heading(session, &pen, CALLS_WIDTH, BY_CALLS);
    write_heading(session, &pen, columns.inclusive, BY_INCLUSIVE);
    write_heading(session, &pen, TIME_WIDTH, BY_SELF);
    pen_right(&pen, sheet_style(sheet, ROLE_FAINT), columns.share, "share");
}

static void write_bar(const struct frame *frame, struct pen *pen, int category, double cells)
{
    struct style style = {frame->swatches[category].color, COLOR_DEFAULT, 0};
    pen->x++;
    for (int eighths = (int)lround(8 * cells); eighths > 0; eighths -= 8)
        pen_glyph(pen, style, frame->look->ascii ? '#' : left_block(eighths));
}

static void write_category(struct sheet *sheet, const struct survey *survey, struct columns columns,
                           int category)
{
    static const char *const shapes[] = {"event", "state", "arrow"};
    const struct frame *frame = sheet->frame;
    const struct category *about = &frame->trace->categories[category];
    const struct category_totals *totals = &survey->totals[category];
    bool hidden = frame->view->hidden[category];
    struct style style = sheet_style(sheet, hidden ? ROLE_FAINT : ROLE_PLAIN);
    struct pen pen = sheet_item(sheet, (struct target){TARGET_CATEGORY, category});
    if (pen.y < 0)
        return;
    if (hidden)
        pen_text(&pen, style, " x ");
    else
        draw_swatch(frame, &pen, category);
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
    write_bar(frame, &pen, category, columns.bar * share);
}

static void fill(struct session *session, struct sheet *sheet)
{
    const struct survey *survey = scene_survey(&session->scene, SCOPE_PANEL);
    struct columns columns = plan_columns(session->trace, sheet->area.width);
    write_headings(session, sheet, columns);
    struct ranking ranking =
        rank_categories(session->trace, survey, session->panels.legend.measure);
    for (int i = 0; i < ranking.count; i++)
        write_category(
            sheet, survey, columns,
            ranking.categories[session->panels.legend.reversed ? ranking.count - 1 - i : i]);
    free(ranking.categories);
}

static bool act(struct session *session, enum action action, struct target target)
{
    if (target.kind != TARGET_CATEGORY)
        return false;
    if (action == ACTION_HIDE || action == ACTION_SHOW_ONLY) {
        hide_category(session, target.index, action == ACTION_SHOW_ONLY);
        return true;
    }
    if (action != ACTION_ENTER)
        return false;
    session->view.hidden[target.index] = false;
    toggle_panel(session, PANEL_DETAIL);
    session_refresh(session);
    go_to_category(session, target.index);
    return true;
}

static void note(struct session *session, char *text, size_t room)
{
    struct slog2_span range;
    const char *scope = session->panels.legend.whole_run    ? "the whole run"
                        : has_range(&session->view, &range) ? "the marked range"
                                                            : "the view";
    const struct survey *running = session->scene.refiners[SCOPE_PANEL].running;
    if (running)
        snprintf(text, room, "counting %s: %.0f%%", scope,
                 100 * clamp_double(axis_position(&running->plan.axis, running->reached) /
                                        running->plan.axis.columns,
                                    0, 1));
    else
        snprintf(text, room, "scope: %s", scope);
}

/* Returns whether it was open already. */
static bool open_legend(struct session *session)
{
    bool was_open = session->panels.open == PANEL_LEGEND;
    if (!was_open)
        toggle_panel(session, PANEL_LEGEND);
    return was_open;
}

void legend_sort_by(struct session *session, enum measure measure)
{
    session->panels.legend.reversed =
        measure == session->panels.legend.measure && !session->panels.legend.reversed;
    session->panels.legend.measure = measure;
}

void legend_sort(struct session *session, int reverse)
{
    if (open_legend(session))
        legend_sort_by(session, (session->panels.legend.measure + !reverse) % SORT_ORDERS);
}

void legend_scope(struct session *session, int unused)
{
    (void)unused;
    open_legend(session);
    session->panels.legend.whole_run = !session->panels.legend.whole_run;
}

static const struct key_hint hints[] = {
    {{ACTION_DOWN, ACTION_UP}, "move"},
    {{ACTION_ENTER}, "show one"},
    {{ACTION_HIDE}, "hide"},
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
};

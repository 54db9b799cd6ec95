/* The title line: the file, what part of it is in view, and how true the picture is. */
#include "common/quantity.h"
#include "viewer/render/frame.h"

enum { ROOMY_TITLE = 100, WIDE_TITLE = 140 };

static int draw_status(const struct frame *frame)
{
    bool damaged = frame->trace->damage.text[0] != '\0';
    bool exact = survey_is_exact(frame->survey);
    bool unfiltered = frame->survey->needs_drawables && frame->survey->cost.previews > 0;
    const char *status = frame->refining ? (unfiltered ? "not yet filtered" : "refining")
                         : damaged       ? "damaged"
                         : exact         ? "exact"
                                         : "preview";
    enum role role = frame->refining ? ROLE_BAR
                     : damaged       ? ROLE_BAR_ALERT
                     : exact         ? ROLE_BAR_GOOD
                                     : ROLE_BAR_KEY;
    struct rect area = frame->layout->title;
    struct pen pen = {frame->grid, area.width - 1 - text_width(status), area.y, area.width};
    int left = pen.x;
    pen_text(&pen, frame_style(frame, role), status);
    return left;
}

/* Adds a fact if all of it fits. */
static void add_fact(struct pen *pen, struct style style, const char *fact)
{
    if (fact[0] != '\0' && pen->x + 2 + text_width(fact) <= pen->right)
        pen_format(pen, style, "  %s", fact);
}

static bool is_unbroken(const struct view *view)
{
    for (int i = 1; i < view->count; i++)
        if (view->order[view->first + i] != view->order[view->first] + i)
            return false;
    return true;
}

static void describe_rows(const struct frame *frame, char *text, size_t room)
{
    const struct view *view = frame->view;
    const struct timelines *all = view->timelines;
    int first = view->order[view->first];
    int last = view->order[view->first + view->count - 1];
    int used;
    if (view->count == all->count)
        used = snprintf(text, room, "%d %s%s", all->count, all->noun, all->count == 1 ? "" : "s");
    else if (view->count == 1)
        used = snprintf(text, room, "%s %s of %d", all->noun, all->items[first].label, all->count);
    else if (is_unbroken(view))
        used = snprintf(text, room, "%ss %s-%s of %d", all->noun, all->items[first].label,
                        all->items[last].label, all->count);
    else
        used = snprintf(text, room, "%d of %d %ss", view->count, all->count, all->noun);
    if (frame->fold > 1)
        snprintf(text + used, room - (size_t)used, ", %d a row", frame->fold);
}

static void describe_hidden(const struct view *view, int width, char *text, size_t room)
{
    int hidden = view_hidden_count(view);
    text[0] = '\0';
    for (int i = 0; hidden == 1 && i < view->trace->category_count; i++)
        if (view->hidden[i])
            snprintf(text, room, "%s hidden", view->trace->categories[i].name);
    if (hidden > 1 || text_width(text) > width)
        snprintf(text, room, "%d hidden", hidden);
}

static void add_filter(const struct frame *frame, struct pen *pen)
{
    const char *terms = frame->view->picture.filter;
    int width = min_int(text_width(terms), frame->layout->title.width / 4);
    if (terms[0] == '\0' || pen->x + text_width("  only ") + width > pen->right)
        return;
    struct style style = frame_style(frame, ROLE_BAR_KEY);
    pen_text(pen, style, "  only ");
    pen_left(pen, style, width, terms);
}

static void add_overlay(const struct frame *frame, struct pen *pen, int kind, const char *name)
{
    const struct overlay *overlay = &frame->survey->overlays[kind];
    char progress[8];
    snprintf(progress, sizeof progress, " %d%%", clamp_int((int)(100 * overlay->progress), 0, 99));
    char fact[64];
    snprintf(fact, sizeof fact, "%s%s", name,
             overlay->state == OVERLAY_PENDING   ? progress
             : overlay->state == OVERLAY_STOPPED ? " (stopped)"
             : overlay->state == OVERLAY_FAILED  ? " (failed)"
                                                 : "");
    if (overlay->state != OVERLAY_OFF)
        add_fact(pen, frame_style(frame, ROLE_BAR_KEY), fact);
}

static void add_picture(const struct frame *frame, struct pen *pen)
{
    const struct picture *picture = &frame->view->picture;
    struct style style = frame_style(frame, ROLE_BAR_KEY);
    char fact[32];
    add_filter(frame, pen);
    if (picture->cells == CELLS_OUTER && picture->depth > 0)
        snprintf(fact, sizeof fact, "depth %d", picture->depth);
    else
        snprintf(fact, sizeof fact, "%s", cell_mode_names[picture->cells]);
    add_fact(pen, style, picture->cells != CELLS_MIX ? fact : "");
    snprintf(fact, sizeof fact, "by %s", coloring_names[picture->coloring]);
    if (picture->coloring == COLORING_WAITING)
        add_overlay(frame, pen, OVERLAY_WAITS, fact);
    else if (picture->coloring != COLORING_CATEGORY)
        add_fact(pen, style, fact);
    add_overlay(frame, pen, OVERLAY_PATH,
                frame->layout->title.width >= ROOMY_TITLE ? "critical path" : "path");
}

static void add_order(const struct frame *frame, struct pen *pen)
{
    struct row_order order = frame->view->ordered;
    char fact[48];
    snprintf(fact, sizeof fact, "sorted by %s%s", row_order_names[order.by],
             order.reversed ? ", reversed" : "");
    if (order.by != ORDER_RANK || order.reversed)
        add_fact(pen, frame_style(frame, ROLE_BAR_KEY), fact);
}

/* What differs from the default goes before the plain facts do. Returns its width. */
static int measure_picture(const struct frame *frame, struct pen pen)
{
    struct grid nowhere = {0};
    int start = pen.x;
    pen.grid = &nowhere;
    add_picture(frame, &pen);
    return pen.x - start;
}

void draw_title(const struct frame *frame)
{
    static const char *const message_modes[MESSAGE_MODES] = {"", "selected messages",
                                                             "all messages", "no messages"};
    const struct view *view = frame->view;
    struct rect area = frame->layout->title;
    struct style bar = frame_style(frame, ROLE_BAR);
    grid_fill(frame->grid, area, ' ', bar);
    struct pen pen = {frame->grid, 1, area.y, draw_status(frame) - 1};
    pen_left(&pen, frame_style(frame, ROLE_BAR_STRONG),
             min_int(text_width(frame->trace->name), area.width / 3), frame->trace->name);

    int reserved = measure_picture(frame, pen);
    pen.right -= reserved;
    char fact[160];
    describe_rows(frame, fact, sizeof fact);
    add_fact(&pen, bar, fact);
    double length = span_length(view->time);
    if (same_span(view->time, frame->trace->span))
        snprintf(fact, sizeof fact, "all %s", duration_text(length).text);
    else
        snprintf(fact, sizeof fact, "%s",
                 time_range_text(view->time.start, view->time.end, length / 20).text);
    add_fact(&pen, bar, fact);
    pen.right += reserved;
    add_picture(frame, &pen);
    describe_hidden(view, pen.right - pen.x - 2, fact, sizeof fact);
    add_fact(&pen, frame_style(frame, ROLE_BAR_KEY), fact);
    add_fact(&pen, frame_style(frame, ROLE_BAR_KEY), message_modes[view->message_mode]);
    add_order(frame, &pen);
    add_fact(&pen, bar, view->map > 0 && area.width < WIDE_TITLE ? view->timelines->title : "");
    snprintf(fact, sizeof fact, "%s/cell", duration_text(axis_step(frame->axis)).text);
    add_fact(&pen, bar, fact);
    add_fact(&pen, bar, area.width >= WIDE_TITLE ? view->timelines->title : "");
    add_fact(&pen, bar, view->timelines->heading);
}

/* The title line: the file, what part of it is in view, and how true the picture is. */
#include "common/quantity.h"
#include "viewer/render/frame.h"

enum { WIDE_TITLE = 140 };

static int draw_status(const struct frame *frame)
{
    bool damaged = frame->trace->damage.text[0] != '\0';
    bool exact = survey_is_exact(frame->survey);
    const char *status = frame->refining ? "refining"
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
    else if (last - first + 1 == view->count)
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
    describe_hidden(view, pen.right - pen.x - 2, fact, sizeof fact);
    add_fact(&pen, frame_style(frame, ROLE_BAR_KEY), fact);
    add_fact(&pen, frame_style(frame, ROLE_BAR_KEY), message_modes[view->message_mode]);
    add_fact(&pen, bar, view->map > 0 && area.width < WIDE_TITLE ? view->timelines->title : "");
    snprintf(fact, sizeof fact, "%s/cell", duration_text(axis_step(frame->axis)).text);
    add_fact(&pen, bar, fact);
    add_fact(&pen, bar, area.width >= WIDE_TITLE ? view->timelines->title : "");
    add_fact(&pen, bar, view->timelines->heading);
}

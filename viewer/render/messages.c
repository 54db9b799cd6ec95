/* Draws messages in the richest form that does not bury the states: lines, marks, or neither. */
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/render/plot.h"

enum { LINES_FOR_A_MARK = 3, FEW_LINES = 64 };

/* Of the cells between the rows. A halo exchange, whose lines read well, takes 0.6. */
#define LINES_COVER_AT_MOST 0.7

static int *map_rows(const struct survey_plan *plan)
{
    int *row_of = must_allocate((size_t)plan->timelines->count, sizeof *row_of);
    for (int i = 0; i < plan->timelines->count; i++)
        row_of[i] = NONE;
    for (int i = 0; i < plan->row_count; i++)
        for (int member = 0; member < plan->rows[i].count && !row_is_part(&plan->rows[i]); member++)
            row_of[plan->members[plan->rows[i].first + member]] = i;
    return row_of;
}

/* A timeline that has been removed counts as where its rank would put it. */
static int *map_places(const struct view *view)
{
    int *place_of = must_allocate((size_t)view->timelines->count, sizeof *place_of);
    for (int place = 0; place < view->order_count; place++)
        place_of[view->order[place]] = 2 * place + 2;
    for (int i = 1; i < view->timelines->count; i++)
        if (place_of[i] == 0 && place_of[i - 1] > 0)
            place_of[i] = place_of[i - 1] | 1;
    return place_of;
}

static bool goes_down(const struct plot *plot, const struct message *message)
{
    int from = plot->row_of[message->send.timeline];
    int to = plot->row_of[message->receive.timeline];
    if (from != NONE && to != NONE && from != to)
        return to > from;
    return plot->place_of[message->receive.timeline] >= plot->place_of[message->send.timeline];
}

/* On the upper or lower edge of the end's row. */
static struct point anchor(const struct plot *plot, struct message_end end, bool lower)
{
    const struct frame *frame = plot->frame;
    int top = row_top(&frame->spacing, plot->row_of[end.timeline]) - plot->area.y;
    return (struct point){axis_position(frame->axis, end.time),
                          top + (lower ? frame->spacing.bar : 0)};
}

static bool find_line(const struct plot *plot, const struct message *message, struct point *from,
                      struct point *to)
{
    int sender = plot->row_of[message->send.timeline];
    int receiver = plot->row_of[message->receive.timeline];
    if (sender == NONE || receiver == NONE || sender == receiver)
        return false;
    *from = anchor(plot, message->send, receiver > sender);
    *to = anchor(plot, message->receive, receiver < sender);
    return from->y != to->y;
}

static enum emphasis emphasis_of(const struct message *message, enum emphasis otherwise)
{
    return message_runs_backwards(message) && otherwise != CURRENT ? BACKWARDS : otherwise;
}

static void plot_message(struct plot *plot, const struct message *message, enum emphasis emphasis)
{
    struct point from;
    struct point to;
    plot->category = message->category;
    if (find_line(plot, message, &from, &to))
        plot_line(plot, from, to, emphasis_of(message, emphasis));
}

struct style message_style(const struct frame *frame, int category)
{
    struct style style = frame_style(frame, ROLE_MESSAGE);
    if (picture_edit_of(&frame->view->picture, category).rgb != NONE)
        style.ink = frame->swatches[category].color;
    return style;
}

static struct style style_of(const struct frame *frame, enum emphasis emphasis, int category)
{
    static const enum role roles[] = {
        [BACKWARDS] = ROLE_ALERT,
        [OWN] = ROLE_OWN_MESSAGE,
        [CURRENT] = ROLE_CURRENT_MESSAGE,
        [IN_PASSING] = ROLE_ACCENT,
    };
    return emphasis == ORDINARY ? message_style(frame, category)
                                : frame_style(frame, roles[emphasis]);
}

static void draw_plot(const struct plot *plot)
{
    const struct frame *frame = plot->frame;
    const struct plot_cell *cell = plot->cells;
    for (int y = plot->area.y; y < plot->area.y + plot->area.height; y++)
        for (int x = plot->area.x; x < plot->area.x + plot->area.width; x++, cell++) {
            if (cell->dots == 0)
                continue;
            struct style style = style_of(frame, cell->emphasis, cell->category);
            draw_mark(frame, x, y, plot_character(plot, cell), style);
            struct glyph *glyph = grid_at(frame->grid, x, y);
            if (glyph && cell->emphasis == CURRENT)
                glyph->style.ink = style.ink;
        }
}

static void draw_end(const struct plot *plot, const struct message *message, bool is_send,
                     enum emphasis emphasis)
{
    const struct frame *frame = plot->frame;
    struct message_end end = is_send ? message->send : message->receive;
    bool down = goes_down(plot, message);
    bool lower = down == is_send;
    uint32_t code = is_send ? U'•' : down ? U'▼' : U'▲';
    int row = plot->row_of[end.timeline];
    if (row == NONE || !span_holds(frame->axis->span, end.time))
        return;
    int x = plot->area.x + axis_column(frame->axis, end.time);
    int y = row_top(&frame->spacing, row) + (lower ? frame->spacing.bar - 1 : 0);
    struct style style = style_of(frame, emphasis, message->category);
    if (emphasis >= CURRENT || (emphasis == BACKWARDS && frame->look->colors != COLORS_NONE))
        grid_put(frame->grid, x, y, code,
                 (struct style){style.ink, COLOR_DEFAULT, style.attributes | REVERSE});
    else
        draw_mark(frame, x, y, code, style);
}

static void draw_send(const struct plot *plot, const struct message *message,
                      enum emphasis emphasis)
{
    draw_end(plot, message, true, emphasis_of(message, emphasis));
}

static void draw_receive(const struct plot *plot, const struct message *message,
                         enum emphasis emphasis)
{
    draw_end(plot, message, false, emphasis_of(message, emphasis));
}

/* Names a peer that is off the screen, beside the end that is on it. */
static void draw_stub(const struct plot *plot, const struct message *message,
                      enum emphasis emphasis)
{
    const struct frame *frame = plot->frame;
    bool sender_is_away = plot->row_of[message->send.timeline] == NONE;
    struct message_end here = sender_is_away ? message->receive : message->send;
    struct message_end peer = sender_is_away ? message->send : message->receive;
    if (plot->row_of[here.timeline] == NONE || plot->row_of[peer.timeline] != NONE ||
        !span_holds(frame->axis->span, here.time))
        return;
    bool below = plot->place_of[peer.timeline] > plot->place_of[here.timeline];
    const char *label = frame->view->timelines->items[peer.timeline].label;
    int x = plot->area.x + axis_column(frame->axis, here.time);
    int y = plot->area.y + (int)anchor(plot, here, below).y - !below;
    if (frame->spacing.pitch == frame->spacing.bar || !rect_holds(plot->area, x, y)) {
        y += below ? -1 : 1;
        x++;
    }
    int right = plot->area.x + plot->area.width;
    struct pen pen = {frame->grid, min_int(x, right - 1 - text_width(label)), y, right};
    pen_format(&pen, style_of(frame, emphasis, message->category), "%s%s", below ? "↓" : "↑",
               label);
}

/* The share of all the messages in view that are listed; the others are in previews. */
static double listed_share(const struct traffic *traffic)
{
    return (double)traffic->arrow_count / ((double)traffic->arrow_count + traffic->unlisted);
}

/* Plots all the lines, unless they touch more than `limit` cells between the rows. */
static void plot_all(struct plot *plot, double limit)
{
    const struct traffic *traffic = &plot->frame->survey->traffic;
    for (size_t i = 0; i < traffic->arrow_count && plot->touched_between_rows < limit; i++)
        plot_message(plot, &traffic->arrows[i], ORDINARY);
    if (plot->touched_between_rows >= limit)
        plot_erase(plot);
}

static double room_for_lines(const struct plot *plot)
{
    const struct frame *frame = plot->frame;
    int spare_lines =
        (frame->spacing.pitch - frame->spacing.bar) * (frame->survey->plan.row_count - 1);
    return LINES_COVER_AT_MOST * spare_lines * plot->area.width *
           listed_share(&frame->survey->traffic);
}

/* Returns whether the end is in a cell that no other has claimed. */
static bool claim_cell(const struct plot *plot, bool *claimed, struct message_end end)
{
    int row = plot->row_of[end.timeline];
    if (row == NONE || !span_holds(plot->frame->axis->span, end.time))
        return false;
    bool *cell = &claimed[row * plot->area.width + axis_column(plot->frame->axis, end.time)];
    bool was_free = !*cell;
    *cell = true;
    return was_free;
}

static int count_marks(const struct plot *plot)
{
    const struct traffic *traffic = &plot->frame->survey->traffic;
    bool *claimed = must_allocate(plot_cell_count(plot), sizeof *claimed);
    int count = 0;
    for (size_t i = 0; i < traffic->arrow_count; i++)
        count += claim_cell(plot, claimed, traffic->arrows[i].send) +
                 claim_cell(plot, claimed, traffic->arrows[i].receive);
    free(claimed);
    return count;
}

/* Plots the lines if they fit. Returns whether the marks at their ends do. */
static bool plot_what_fits(struct plot *plot)
{
    const struct survey *survey = plot->frame->survey;
    int marks = count_marks(plot);
    if (marks >= survey->plan.row_count * plot->area.width * listed_share(&survey->traffic) / 8)
        return false;
    /* Many lines on top of each other are a hatching, in which none can be followed. */
    if (survey->traffic.arrow_count <= LINES_FOR_A_MARK * (size_t)marks + FEW_LINES)
        plot_all(plot, room_for_lines(plot));
    return true;
}

static size_t own_message_count(const struct frame *frame)
{
    bool shown = frame->inspection && frame->view->message_mode != MESSAGES_NONE;
    return shown ? frame->inspection->message_count : 0;
}

static enum emphasis own_emphasis(const struct frame *frame, size_t index)
{
    return (int)index == frame->view->message ? CURRENT : OWN;
}

static void draw_own_ends(const struct plot *plot, enum emphasis emphasis)
{
    for (size_t i = 0; i < own_message_count(plot->frame); i++) {
        const struct message *message = &plot->frame->inspection->messages[i].message;
        if (own_emphasis(plot->frame, i) != emphasis)
            continue;
        draw_stub(plot, message, emphasis);
        draw_send(plot, message, emphasis);
        draw_receive(plot, message, emphasis);
    }
}

/* Lighting whole lines, and putting them out again, would be most of what a step of the cursor
 * sends to the terminal. */
static bool lights_own_lines(const struct view *view)
{
    return !view->in_passing || view->message_mode == MESSAGES_SELECTED;
}

static void draw_far_end(const struct plot *plot)
{
    const struct frame *frame = plot->frame;
    if ((size_t)frame->view->message >= own_message_count(frame))
        return;
    const struct own_message *own = &frame->inspection->messages[frame->view->message];
    draw_stub(plot, &own->message, IN_PASSING);
    draw_end(plot, &own->message, own->received_here, IN_PASSING);
}

void draw_messages(const struct frame *frame)
{
    const struct traffic *traffic = &frame->survey->traffic;
    if (traffic->arrow_count == 0 && own_message_count(frame) == 0)
        return;
    struct plot plot = {frame,
                        frame->layout->cells,
                        NULL,
                        map_rows(&frame->survey->plan),
                        map_places(frame->view),
                        0,
                        NONE};
    plot.cells = must_allocate(plot_cell_count(&plot), sizeof *plot.cells);
    enum message_mode mode = frame->view->message_mode;
    if (mode == MESSAGES_ALL)
        plot_all(&plot, INFINITY);
    bool marks = mode == MESSAGES_ALL || (mode == MESSAGES_AUTO && plot_what_fits(&plot));
    for (size_t i = 0; lights_own_lines(frame->view) && i < own_message_count(frame); i++)
        plot_message(&plot, &frame->inspection->messages[i].message, own_emphasis(frame, i));
    draw_plot(&plot);
    /* Where a send and a receive share a cell, the receive says more. */
    for (size_t i = 0; marks && i < traffic->arrow_count; i++)
        draw_send(&plot, &traffic->arrows[i], ORDINARY);
    for (size_t i = 0; marks && i < traffic->arrow_count; i++)
        draw_receive(&plot, &traffic->arrows[i], ORDINARY);
    if (lights_own_lines(frame->view)) {
        draw_own_ends(&plot, OWN);
        draw_own_ends(&plot, CURRENT);
    } else {
        draw_far_end(&plot);
    }
    free(plot.cells);
    free(plot.row_of);
    free(plot.place_of);
}

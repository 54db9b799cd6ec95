#include "viewer/ui/describe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/quantity.h"

enum { LEAST_NAME_WIDTH = 16 };

/* Enough for three digits of the length, but no finer than any clock. */
static double precision_for(const struct frame *frame, double length)
{
    return max_double((length > 0 ? length : axis_step(frame->axis)) / 500, 1e-9);
}

void describe_occurrence(const struct frame *frame, struct pen *pen, const struct occurrence *what)
{
    const struct timelines *timelines = frame->view->timelines;
    int timeline = timeline_of(timelines, what->line);
    double length = span_length(what->span);
    double precision = precision_for(frame, length);
    char place[64] = "";
    if (timeline != NONE)
        snprintf(place, sizeof place, "  %s %s", timelines->noun, timelines->items[timeline].label);
    char facts[256];
    if (frame->trace->categories[what->category].topology == SLOG2_EVENT)
        snprintf(facts, sizeof facts, "%s  at %s", place,
                 time_text(what->span.start, precision).text);
    else
        snprintf(facts, sizeof facts, "%s  %s  %s", place,
                 time_range_text(what->span.start, what->span.end, precision).text,
                 duration_text(length).text);

    const char *name = frame->trace->categories[what->category].name;
    draw_swatch(frame, pen, what->category);
    int room = max_int(pen->right - pen->x - text_width(facts), LEAST_NAME_WIDTH);
    pen_left(pen, frame_style(frame, ROLE_STRONG), min_int(text_width(name), room), name);
    pen_text(pen, frame_style(frame, ROLE_PLAIN), facts);
}

void describe_message(const struct frame *frame, struct pen *pen, enum role role,
                      const struct own_message *own)
{
    const struct timelines *timelines = frame->view->timelines;
    const struct message *message = &own->message;
    int peer = own->received_here ? message->send.timeline : message->receive.timeline;
    double flight = fabs(message->receive.time - message->send.time);
    pen_format(pen, frame_style(frame, role), "%s %s %s  %s%ssent %s  ",
               own->received_here ? "from" : "to", timelines->noun, timelines->items[peer].label,
               own->info, own->info[0] != '\0' ? "  " : "",
               time_text(message->send.time,
                         precision_for(frame, span_length(frame->view->selection.span)))
                   .text);
    bool backwards = message_runs_backwards(message);
    pen_format(pen, frame_style(frame, backwards ? ROLE_ALERT : role), "received %s %s",
               duration_text(flight).text, backwards ? "earlier: clocks differ" : "later");
}

void describe_cursor(const struct frame *frame, struct pen *pen)
{
    const struct survey_plan *plan = &frame->survey->plan;
    struct slog2_span span =
        axis_column_span(frame->axis, axis_column(frame->axis, frame->view->cursor.time));
    pen_text(pen, frame_style(frame, ROLE_STRONG),
             row_description(&plan->rows[frame->cursor_row], plan, frame->trace).text);
    pen_format(pen, frame_style(frame, ROLE_PLAIN), "  %s  ",
               time_range_text(span.start, span.end, span_length(span) / 2).text);
}

static int compare_shares(const void *left, const void *right)
{
    const struct share *a = left;
    const struct share *b = right;
    return a->amount != b->amount ? (a->amount < b->amount) - (a->amount > b->amount)
                                  : a->category - b->category;
}

int sorted_shares(const struct cell *cell, struct share shares[CELL_SHARES])
{
    memcpy(shares, cell->shares, sizeof cell->shares);
    qsort(shares, cell->share_count, sizeof *shares, compare_shares);
    return cell->share_count;
}

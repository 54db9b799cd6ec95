#include "viewer/ui/describe.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/quantity.h"

enum { LEAST_NAME_WIDTH = 16 };

/* Enough for three digits of the length, but no finer than any clock. */
static double precision_for(const struct frame *frame, double length)
{
    return max_double((length > 0 ? length : axis_step(frame->axis)) / 500, 1e-9);
}

void describe_state(const struct frame *frame, struct pen *pen, const struct occurrence *what)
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

void describe_occurrence(const struct frame *frame, struct pen *pen, const struct occurrence *what)
{
    describe_state(frame, pen, what);
    const struct inspection *inspection = frame->inspection;
    if (!inspection || inspection->waited.verdict != VERDICT_WAITED ||
        !same_occurrence(what, &inspection->waited.wait.call) ||
        inspection->waited.wait.late_timeline == NONE)
        return;
    const struct wait *wait = &inspection->waited.wait;
    const struct timelines *timelines = inspection->timelines;
    char text[160];
    snprintf(text, sizeof text, "  waited %s for %s %s",
             duration_text(span_length(wait->span)).text, timelines->noun,
             timelines->items[wait->late_timeline].label);
    if (pen->x + text_width(text) <= pen->right)
        pen_text(pen, frame_style(frame, ROLE_ACCENT), text);
}

struct sentence describe_wait(const struct trace *trace, const struct inspection *inspection)
{
    const struct wait *wait = &inspection->waited.wait;
    struct quantity length = duration_text(span_length(wait->span));
    struct sentence sentence;
    if (wait->late_timeline == NONE) {
        snprintf(sentence.text, sizeof sentence.text,
                 "waited %s, to the end; the trace does not say for whom", length.text);
        return sentence;
    }
    const char *noun = inspection->timelines->noun;
    const char *label = inspection->timelines->items[wait->late_timeline].label;
    bool has_cause = wait->cause.category != NONE;
    int pastime = inspection->late_pastime;
    snprintf(sentence.text, sizeof sentence.text, "waited %s for %s %s%s%s; %s %s was in %s%s",
             length.text, noun, label, has_cause ? "'s " : "",
             has_cause ? trace->categories[wait->cause.category].name : "", noun, label,
             pastime == NONE ? "no state" : trace->categories[pastime].name,
             has_cause && pastime == wait->cause.category ? ", in earlier calls of it" : "");
    return sentence;
}

const char *describe_unknown_wait(enum verdict verdict)
{
    if (verdict == VERDICT_SKIPPED)
        return "The ranks disagree about this collective, so its wait is not known.";
    if (verdict == VERDICT_TOO_FAR)
        return "This call's wait takes too long to find here. The Waits panel has it.";
    return NULL;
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

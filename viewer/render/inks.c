#include "viewer/render/inks.h"

#include <math.h>

static enum coloring coloring_of(const struct frame *frame)
{
    return frame->view->picture.coloring;
}

static int ink_at(const struct frame *frame, int place)
{
    return frame->trace->category_count + place;
}

static bool is_call(const struct frame *frame, int category)
{
    return frame->trace->categories[category].class != CALL_NONE;
}

bool ink_is_low(const struct frame *frame, int ink)
{
    switch (coloring_of(frame)) {
    case COLORING_CATEGORY:
        return is_call(frame, ink);
    case COLORING_CLASS:
        return ink != ink_at(frame, CALL_NONE);
    case COLORING_WAITING:
        return ink == ink_at(frame, INK_WAITING);
    default:
        return false;
    }
}

static int usual_ink(const struct frame *frame, int category, double duration)
{
    switch (coloring_of(frame)) {
    case COLORING_CATEGORY:
        return category;
    case COLORING_CLASS:
        return ink_at(frame, (int)frame->trace->categories[category].class);
    case COLORING_WAITING:
        return ink_at(frame, is_call(frame, category) ? INK_IN_CALL : INK_WORKING);
    default:
        return ink_at(frame, duration_bin(&frame->survey->plan.durations, duration));
    }
}

struct state_inks inks_of_state(const struct frame *frame, int category, double duration)
{
    int usual = usual_ink(frame, category, duration);
    bool can_wait = coloring_of(frame) == COLORING_WAITING && is_call(frame, category);
    return (struct state_inks){usual, can_wait ? ink_at(frame, INK_WAITING) : usual};
}

static struct share *share_of(struct mix *mix, int ink)
{
    for (int i = 0; i < mix->count; i++)
        if (mix->shares[i].category == ink)
            return &mix->shares[i];
    mix->shares[mix->count] = (struct share){ink, 0, 0};
    return &mix->shares[mix->count++];
}

static void add_to_mix(struct mix *mix, int ink, struct share part)
{
    if (part.amount <= 0)
        return;
    struct share *share = share_of(mix, ink);
    share->amount += part.amount;
    share->moment += part.moment;
}

/* Waits are part of the calls that are drawn, and take no more than those have. */
static void take_waits(const struct frame *frame, int row, int column, struct mix *mix)
{
    const struct survey *survey = frame->survey;
    const struct overlay *waits = &survey->overlays[OVERLAY_WAITS];
    if (!waits->cells)
        return;
    struct share all = overlay_at(waits, &survey->plan, row, column);
    struct share *calls = share_of(mix, ink_at(frame, INK_IN_CALL));
    struct share waited = {.amount = all.amount / (float)survey->plan.rows[row].count};
    if (waited.amount <= 0)
        return;
    waited.moment = waited.amount * all.moment / all.amount;
    if (waited.amount > 0.999F * calls->amount)
        waited = *calls;
    calls->amount -= waited.amount;
    calls->moment -= waited.moment;
    add_to_mix(mix, ink_at(frame, INK_WAITING), waited);
}

struct mix mix_of(const struct frame *frame, int row, int column)
{
    const struct cell *cell = &frame->survey->strips[row].cells[column];
    struct mix mix = {.covered = cell->covered};
    if (coloring_of(frame) == COLORING_DURATION)
        for (int bin = 0; bin < DURATION_BINS; bin++)
            add_to_mix(&mix, ink_at(frame, bin), cell->durations[bin]);
    else
        for (int i = 0; i < cell->share_count; i++)
            add_to_mix(&mix, usual_ink(frame, cell->shares[i].category, 0), cell->shares[i]);

    if (coloring_of(frame) == COLORING_WAITING) {
        take_waits(frame, row, column, &mix);
        mix.low = share_of(&mix, ink_at(frame, INK_WAITING))->amount;
    } else if (coloring_of(frame) != COLORING_DURATION) {
        mix.low = cell->in_mpi;
    }
    return mix;
}

/* An edge has one digit, so it needs no decimals. */
static struct quantity edge_text(double seconds)
{
    struct time_unit unit = time_unit_for(seconds * 1.001);
    struct quantity text;
    snprintf(text.text, sizeof text.text, "%.0f %s", seconds / unit.seconds, unit.name);
    return text;
}

static void name_ink(const struct frame *frame, int place, struct ink_entry *entry)
{
    const double *edges = frame->survey->plan.durations.edges;
    if (coloring_of(frame) != COLORING_DURATION)
        snprintf(entry->name, sizeof entry->name, "%s", ink_name(coloring_of(frame), place));
    else if (place == 0)
        snprintf(entry->name, sizeof entry->name, "<%.20s", edge_text(edges[0]).text);
    else
        snprintf(entry->name, sizeof entry->name, "%.20s+", edge_text(edges[place - 1]).text);
}

static void total_inks(const struct frame *frame, double seconds[MOST_INKS])
{
    const struct survey *survey = frame->survey;
    if (coloring_of(frame) == COLORING_DURATION)
        for (int bin = 0; bin < DURATION_BINS; bin++)
            seconds[bin] = survey->by_duration[bin];
    else
        for (int i = 0; i < frame->trace->category_count; i++)
            seconds[usual_ink(frame, i, 0) - ink_at(frame, 0)] += survey->totals[i].drawn;
    if (coloring_of(frame) != COLORING_WAITING)
        return;
    const struct overlay *waits = &survey->overlays[OVERLAY_WAITS];
    seconds[INK_WAITING] = waits->state == OVERLAY_READY
                               ? min_double(waits->seconds, seconds[INK_IN_CALL])
                               : (double)NAN;
    seconds[INK_IN_CALL] -= seconds[INK_WAITING];
}

int list_inks(const struct frame *frame, struct ink_entry entries[MOST_INKS])
{
    const struct survey_plan *plan = &frame->survey->plan;
    double seconds[MOST_INKS] = {0};
    total_inks(frame, seconds);
    int count = 0;
    for (int place = 0; place < MOST_INKS; place++) {
        bool is_the_point = coloring_of(frame) == COLORING_WAITING && place == INK_WAITING;
        if (seconds[place] == 0 && !is_the_point)
            continue;
        entries[count].ink = ink_at(frame, place);
        entries[count].share = seconds[place] / (span_length(plan->axis.span) * plan->member_count);
        name_ink(frame, place, &entries[count++]);
    }
    return count;
}

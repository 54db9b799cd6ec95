#include "viewer/analysis/strip.h"

#include <math.h>
#include <stdlib.h>

/* With more edges than this a cell is a texture, and no state in it is the one that was meant. */
enum { PICKABLE_EDGES = 16 };

/* With fewer members or columns, a wash saves less than it costs. */
enum { WASHED_MEMBERS = 8, WASHED_COLUMNS = 4 };

static void add_share(struct cell *cell, int category, float amount, float position)
{
    struct share *slot = NULL;
    struct share *smallest = cell->shares;
    for (struct share *s = cell->shares; !slot && s < cell->shares + cell->share_count; s++) {
        slot = s->category == category ? s : NULL;
        smallest = s->amount < smallest->amount ? s : smallest;
    }
    /* A newcomer to a full cell inherits the smallest share, so one that comes often can win. */
    if (!slot)
        slot = cell->share_count < CELL_SHARES ? &cell->shares[cell->share_count++] : smallest;
    slot->category = category;
    slot->amount += amount;
    slot->moment += amount * position;
}

static void note_state(struct cell *cell, const struct occurrence *state, float amount,
                       struct slog2_span cell_span)
{
    if (cell->main_amount > 0 && same_occurrence(&cell->main, state))
        cell->main_amount += amount;
    else if (amount > cell->main_amount) {
        cell->main = *state;
        cell->main_amount = amount;
    }
    if (cell->events == 0 && span_covers(cell_span, state->span) &&
        (!cell->has_small || span_length(state->span) > span_length(cell->small.span))) {
        cell->small = *state;
        cell->has_small = true;
    }
}

static void note_edge(struct cell *cell)
{
    cell->edges = (uint8_t)min_int(cell->edges + 1, UINT8_MAX);
}

static inline void tint_cell(struct cell *cell, struct tint tint, bool is_call, float amount,
                             float position)
{
    add_share(cell, tint.category, amount, position);
    if (tint.bin != NONE) {
        cell->durations[tint.bin].amount += amount;
        cell->durations[tint.bin].moment += amount * position;
    }
    cell->covered += amount;
    cell->in_mpi += is_call ? amount : 0;
    cell->coarse |= tint.coarse;
}

/* Without a state, the spell is part of a summary. */
static void paint(struct strip *strip, const struct trace *trace, const struct survey_plan *plan,
                  const struct spell *spell, const struct occurrence *state)
{
    const struct axis *axis = &plan->axis;
    int bin = plan->by_duration ? duration_bin(&plan->durations, spell_duration(spell)) : NONE;
    double from = axis_position(axis, spell->span.start);
    double to = axis_position(axis, spell->span.end);
    int first = axis_column(axis, spell->span.start);
    int last = axis_column(axis, spell->span.end);
    last -= last > first && to <= last;
    double weight = spell->share / strip->members;
    bool is_call = trace->categories[spell->shown].class != CALL_NONE;
    bool coarse = spell->preview_length * axis->columns_per_second > FINEST_PREVIEW_CELLS + 1e-6;
    struct tint tint = {spell->shown, bin, coarse};
    bool is_washed = strip->members >= WASHED_MEMBERS && last - first >= WASHED_COLUMNS &&
                     washes_add(&strip->washes, axis->columns, tint, first + 1, last, weight);

    for (int column = first; column <= last; column += is_washed ? last - first : 1) {
        struct cell *cell = &strip->cells[column];
        double left = max_double(from - column, 0);
        double right = min_double(to - column, 1);
        float amount = (float)((right - left) * weight);
        float position = (float)(left + right) / 2;
        tint_cell(cell, tint, is_call, amount, position);
        if (state)
            note_state(cell, state, amount, axis_column_span(axis, column));
        else
            cell->summary = true;
    }
    if (state && spell->span.start > axis->span.start) {
        note_edge(&strip->cells[first]);
        strip->cells[first].begins |= state->span.start == spell->span.start;
    }
    if (state && spell->span.end < axis->span.end)
        note_edge(&strip->cells[last]);
}

static void paint_held(struct strip *strip, const struct trace *trace,
                       const struct survey_plan *plan)
{
    struct spell held = {.span = strip->held_span,
                         .share = 1,
                         .shown = strip->held.category,
                         .shown_state = &strip->held};
    if (strip->holding)
        paint(strip, trace, plan, &held, &strip->held);
    strip->holding = false;
}

void strip_settle(struct strip *strip, const struct trace *trace, const struct survey_plan *plan)
{
    for (size_t i = 0; i < strip->washes.count; i++) {
        const struct wash *wash = &strip->washes.items[i];
        bool is_call = trace->categories[wash->tint.category].class != CALL_NONE;
        struct wash_step sum = {0};
        for (int column = 0; column < plan->axis.columns; column++) {
            sum.amount += wash->steps[column].amount;
            sum.spells += wash->steps[column].spells;
            if (sum.spells == 0)
                continue;
            tint_cell(&strip->cells[column], wash->tint, is_call, (float)max_double(sum.amount, 0),
                      0.5F);
            strip->cells[column].summary = true;
        }
    }
    washes_free(&strip->washes);
}

void strip_finish(struct strip *strip, const struct trace *trace, const struct survey_plan *plan)
{
    paint_held(strip, trace, plan);
    strip_settle(strip, trace, plan);
}

void strip_free(struct strip *strip)
{
    washes_free(&strip->washes);
    free(strip->cells);
}

void strip_add_spell(struct strip *strip, const struct trace *trace, const struct survey_plan *plan,
                     const struct spell *spell)
{
    if (spell->shown == NONE)
        return;
    if (strip->members > 1 || !spell->shown_state || spell->share < 1) {
        paint(strip, trace, plan, spell, NULL);
        return;
    }
    if (!strip->holding || strip->held_span.end != spell->span.start ||
        !same_occurrence(&strip->held, spell->shown_state)) {
        paint_held(strip, trace, plan);
        strip->holding = true;
        strip->held = *spell->shown_state;
        strip->held_span.start = spell->span.start;
    }
    strip->held_span.end = spell->span.end;
}

void strip_add_starts(struct strip *strip, const struct survey_plan *plan, struct slog2_span span,
                      int category, double count)
{
    /* Spread evenly, so that a few in a wide preview do not look like many. */
    double from = axis_position(&plan->axis, span.start);
    double width = axis_position(&plan->axis, span.end) - from;
    double step = max_double(width / max_double(count, 1), 1);
    double first = from + min_double(step, width) / 2;
    first += first < 0 ? step * ceil(-first / step) : 0;
    for (int i = 0; first + i * step <= from + width && first + i * step < plan->axis.columns;
         i++) {
        struct cell *cell = &strip->cells[(int)max_double(first + i * step, 0)];
        if (!cell->has_rarest || plan->rarity[category] < plan->rarity[cell->rarest])
            cell->rarest = category;
        cell->has_rarest = true;
    }
}

void strip_add_event(struct strip *strip, const struct axis *axis, const struct occurrence *event)
{
    struct cell *cell = &strip->cells[axis_column(axis, event->span.start)];
    if (cell->events++ > 0)
        return;
    cell->event_category = event->category;
    cell->small = *event;
    cell->has_small = strip->members == 1;
}

void strip_add_previewed_events(struct strip *strip, const struct axis *axis,
                                struct slog2_span span, int category, double count)
{
    int first = axis_column(axis, span.start);
    int last = axis_column(axis, span.end);
    double each = count / (last - first + 1);
    for (int column = first; column <= last; column++) {
        /* Only the two ends are sure to hold one. */
        if (each < 1 && column != first && column != last)
            continue;
        strip->cells[column].events += (float)max_double(each, 1);
        strip->cells[column].event_category = category;
        strip->cells[column].has_small = false;
    }
}

const struct occurrence *cell_pick(const struct cell *cell)
{
    if (cell->has_small && (cell->events > 0 || (!cell->summary && cell->edges <= PICKABLE_EDGES)))
        return &cell->small;
    bool stands_out =
        cell->main_amount >= 0.5F || (!cell->summary && cell->edges <= PICKABLE_EDGES);
    return cell->main_amount > 0 && stands_out ? &cell->main : NULL;
}

const struct share *cell_largest_share(const struct cell *cell)
{
    const struct share *largest = NULL;
    for (const struct share *s = cell->shares; s < cell->shares + cell->share_count; s++)
        if (!largest || s->amount > largest->amount)
            largest = s;
    return largest;
}

#include "viewer/analysis/strip.h"

#include <math.h>
#include <stdlib.h>

/* With more edges than this a cell is a texture, and no state in it is the one that was meant. */
enum { PICKABLE_EDGES = 16 };

/* With fewer members or columns, a wash saves less than it costs. */
enum { WASHED_MEMBERS = 8, WASHED_COLUMNS = 4 };

/* A newcomer to a full cell inherits the smallest share, so one that comes often can win. */
static struct share *new_share(struct cell *cell, int category)
{
    struct share *slot = cell->shares;
    if (cell->share_count < CELL_SHARES)
        slot += cell->share_count++;
    else
        for (struct share *s = cell->shares; s < cell->shares + CELL_SHARES; s++)
            slot = s->amount < slot->amount ? s : slot;
    slot->category = category;
    return slot;
}

/* It looks at all of them, since where the search would end cannot be predicted. */
static inline struct share *share_of(struct cell *cell, int category)
{
    int found = CELL_SHARES;
#pragma GCC unroll 8
    for (int i = CELL_SHARES - 1; i >= 0; i--)
        found = cell->shares[i].category == category ? i : found;
    return found < cell->share_count ? &cell->shares[found] : new_share(cell, category);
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

static inline void tint_cell(struct cell *cell, struct tint tint, bool in_call, float amount,
                             float position)
{
    struct share *share = share_of(cell, tint.category);
    share->amount += amount;
    share->moment += amount * position;
    if (tint.bin != NONE) {
        cell->durations[tint.bin].amount += amount;
        cell->durations[tint.bin].moment += amount * position;
    }
    cell->covered += amount;
    cell->in_mpi += in_call ? amount : 0;
    cell->coarse |= tint.coarse;
}

/* Where a spell lies, in columns. */
struct extent {
    double from, to;
    int first, last;
};

static inline struct extent extent_of(const struct axis *axis, struct slog2_span span)
{
    struct extent extent = {axis_position(axis, span.start), axis_position(axis, span.end),
                            axis_column(axis, span.start), axis_column(axis, span.end)};
    extent.last -= extent.last > extent.first && extent.to <= extent.last;
    return extent;
}

static bool may_be_washed(const struct strip *strip, struct extent extent)
{
    return extent.last - extent.first >= WASHED_COLUMNS && strip->members >= WASHED_MEMBERS;
}

static bool is_coarse(const struct survey_plan *plan, const struct spell *spell)
{
    return spell->preview_length * plan->axis.columns_per_second > FINEST_PREVIEW_CELLS + 1e-6;
}

static inline struct tint tint_of(const struct survey_plan *plan, const struct spell *spell)
{
    return (struct tint){
        spell->shown,
        plan->by_duration ? duration_bin(&plan->durations, spell_duration(spell)) : NONE,
        is_coarse(plan, spell),
    };
}

static bool is_call(const struct trace *trace, int category)
{
    return trace->categories[category].class != CALL_NONE;
}

/* Returns how much of the cell that is. */
static inline float tint_column(struct strip *strip, struct extent extent, int column,
                                struct tint tint, bool in_call, double weight)
{
    double left = max_double(extent.from - column, 0);
    double right = min_double(extent.to - column, 1);
    float amount = (float)((right - left) * weight);
    tint_cell(&strip->cells[column], tint, in_call, amount, (float)(left + right) / 2);
    return amount;
}

/* For a spell that is only part of its cells' mean: of a preview, or of one member of a fold. */
static void paint_summary(struct strip *strip, const struct trace *trace,
                          const struct survey_plan *plan, const struct spell *spell)
{
    struct extent extent = extent_of(&plan->axis, spell->span);
    struct tint tint = tint_of(plan, spell);
    double weight = spell->share / strip->members;
    int width = extent.last - extent.first;
    bool in_call = is_call(trace, spell->shown);
    bool is_washed =
        may_be_washed(strip, extent) &&
        washes_add(&strip->washes, plan->axis.columns, tint, extent.first + 1, extent.last, weight);
    for (int column = extent.first; column <= extent.last; column += is_washed ? width : 1) {
        tint_column(strip, extent, column, tint, in_call, weight);
        strip->cells[column].summary = true;
    }
}

/* The same for the commonest spell by far, a real state within one cell. False for any other. */
static inline bool dab_summary(struct strip *strip, const struct trace *trace,
                               const struct survey_plan *plan, const struct spell *spell)
{
    double from = axis_position(&plan->axis, spell->span.start);
    double to = axis_position(&plan->axis, spell->span.end);
    if (!(from >= 0 && from < plan->axis.columns) || spell->preview_length > 0 || plan->by_duration)
        return false;
    int column = (int)from;
    double left = from - column;
    double right = to - column;
    if (right > 1)
        return false;
    struct cell *cell = &strip->cells[column];
    cell->summary = true;
    tint_cell(cell, (struct tint){spell->shown, NONE, false}, is_call(trace, spell->shown),
              (float)((right - left) * (spell->share / strip->members)), (float)(left + right) / 2);
    return true;
}

static void paint_state(struct strip *strip, const struct trace *trace,
                        const struct survey_plan *plan, const struct occurrence *state,
                        struct slog2_span span)
{
    const struct axis *axis = &plan->axis;
    struct extent extent = extent_of(axis, span);
    struct tint tint =
        tint_of(plan, &(struct spell){.shown = state->category, .shown_state = state});
    for (int column = extent.first; column <= extent.last; column++) {
        float amount = tint_column(strip, extent, column, tint, is_call(trace, tint.category), 1);
        note_state(&strip->cells[column], state, amount, axis_column_span(axis, column));
    }
    if (span.start > axis->span.start) {
        note_edge(&strip->cells[extent.first]);
        strip->cells[extent.first].begins |= state->span.start == span.start;
    }
    if (span.end < axis->span.end)
        note_edge(&strip->cells[extent.last]);
}

static void paint_held(struct strip *strip, const struct trace *trace,
                       const struct survey_plan *plan)
{
    if (strip->holding)
        paint_state(strip, trace, plan, &strip->held, strip->held_span);
    strip->holding = false;
}

void strip_settle(struct strip *strip, const struct trace *trace, const struct survey_plan *plan)
{
    for (size_t i = 0; i < strip->washes.count; i++) {
        const struct wash *wash = &strip->washes.items[i];
        bool in_call = is_call(trace, wash->tint.category);
        struct wash_step sum = {0};
        for (int column = 0; column < plan->axis.columns; column++) {
            sum.amount += wash->steps[column].amount;
            sum.spells += wash->steps[column].spells;
            if (sum.spells == 0)
                continue;
            tint_cell(&strip->cells[column], wash->tint, in_call, (float)max_double(sum.amount, 0),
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
        if (!dab_summary(strip, trace, plan, spell))
            paint_summary(strip, trace, plan, spell);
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

void strip_add_previews(struct strip *strip, const struct trace *trace,
                        const struct survey_plan *plan, const struct spell *spells, size_t count)
{
    struct extent extent = extent_of(&plan->axis, spells->span);
    if (may_be_washed(strip, extent)) {
        for (size_t i = 0; i < count; i++)
            strip_add_spell(strip, trace, plan, &spells[i]);
        return;
    }
    double each = 1.0 / strip->members;
    for (int column = extent.first; column <= extent.last; column++) {
        struct cell *cell = &strip->cells[column];
        double left = max_double(extent.from - column, 0);
        double right = min_double(extent.to - column, 1);
        double whole = (right - left) * each;
        float position = (float)(left + right) / 2;
        for (const struct spell *spell = spells; spell < spells + count; spell++) {
            if (spell->shown == NONE)
                continue;
            tint_cell(cell, (struct tint){spell->shown, NONE, is_coarse(plan, spell)},
                      is_call(trace, spell->shown), (float)(whole * spell->share), position);
            cell->summary = true;
        }
    }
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

/* One row's cells: what fills each slice of time, before any glyph or colour is chosen. */
#ifndef VIEWER_ANALYSIS_STRIP_H
#define VIEWER_ANALYSIS_STRIP_H

#include "viewer/analysis/lane.h"
#include "viewer/analysis/survey_plan.h"
#include "viewer/analysis/wash.h"

enum { CELL_SHARES = 6, FINEST_PREVIEW_CELLS = 2 };

struct share {
    int category;
    float amount; /* of the cell, 0 to 1 */
    float moment; /* the amount times its mean position in the cell */
};

struct cell {
    struct share shares[CELL_SHARES]; /* the largest, in no order */
    uint8_t share_count;
    uint8_t edges; /* of states, up to 255 */
    bool begins;   /* a state begins here */
    bool summary;  /* it holds previews, or the mean of several timelines */
    bool coarse;   /* it holds a preview that is wider than FINEST_PREVIEW_CELLS */
    float covered; /* by any state */
    float in_mpi;  /* by calls */
    float main_amount;
    struct occurrence main;  /* the state that fills most of it, if main_amount > 0 */
    struct occurrence small; /* an event, or else the longest state that lies wholly inside */
    bool has_small;
    float events;
    int event_category;

    /* Only where the plan asks for them */
    bool has_rarest;
    int rarest;                            /* of the categories that begin in it */
    struct share durations[DURATION_BINS]; /* by bin */
};

struct strip {
    struct cell *cells;
    int members;            /* timelines; with several, each cell is their mean */
    struct occurrence held; /* spells of one state are joined, across its hidden children */
    struct slog2_span held_span;
    bool holding;
    struct washes washes;
};

void strip_add_spell(struct strip *strip, const struct trace *trace, const struct survey_plan *plan,
                     const struct spell *spell);

/* The same for spells of previews that share their span. The plan must not be by duration. */
void strip_add_previews(struct strip *strip, const struct trace *trace,
                        const struct survey_plan *plan, const struct spell *spells, size_t count);

void strip_finish(struct strip *strip, const struct trace *trace, const struct survey_plan *plan);
void strip_free(struct strip *strip);

/* Paints the washes. */
void strip_settle(struct strip *strip, const struct trace *trace, const struct survey_plan *plan);

/* Notes that `count` states of a category begin somewhere in the span. Needs the plan's rarity. */
void strip_add_starts(struct strip *strip, const struct survey_plan *plan, struct slog2_span span,
                      int category, double count);

void strip_add_event(struct strip *strip, const struct axis *axis, const struct occurrence *event);
void strip_add_previewed_events(struct strip *strip, const struct axis *axis,
                                struct slog2_span span, int category, double count);

/* What a click on the cell selects; NULL if it is empty, or too mixed to stand for one thing. */
const struct occurrence *cell_pick(const struct cell *cell);

/* The largest of its shares; NULL if it has none. */
const struct share *cell_largest_share(const struct cell *cell);

#endif

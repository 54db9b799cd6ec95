/* Self time. A lane takes one timeline's states and previews in order of start, keeps the stack,
 * and gives each instant to the innermost state. */
#ifndef VIEWER_ANALYSIS_LANE_H
#define VIEWER_ANALYSIS_LANE_H

#include "common/key_table.h"
#include "viewer/analysis/axis.h"

struct open_state {
    struct occurrence occurrence;
    int shown;          /* the depth of the innermost state that is not hidden, or NONE */
    int shown_category; /* that state's, or NONE */
    int levels;         /* how many visible states it is in, itself included, if the stack is cut */
    bool in_call;       /* it is a call, or inside one */
    uint64_t kinds;     /* a bit for each category on the stack, modulo 64 */
};

/* A share of a stretch of time, spent in one category. */
struct spell {
    struct slog2_span span;
    double share;                   /* below 1 where previews overlap it */
    int category;                   /* NONE for the gaps between polls */
    int shown;                      /* whose colour it takes, given what is hidden; or NONE */
    const struct open_state *state; /* the innermost one; NULL in a preview or a gap */
    const struct occurrence *shown_state;
    double preview_length; /* 0 unless it comes from previews */
    bool in_call;
    double mean_duration; /* of the previewed states whose colour it takes */
};

/* Of the state whose colour it takes. */
static inline double spell_duration(const struct spell *spell)
{
    return spell->shown_state ? span_length(spell->shown_state->span) : spell->mean_duration;
}

struct preview_part {
    double end, length;  /* of its preview */
    float share, nested; /* self time, and time in the states inside it, over that length */
    int category;
    bool visible, in_call;
    float mean_duration;
    float outer, placed, unplaced; /* see outer_shares */
};

struct lane;

/* Where a lane's stack is cut, `spend` gets no colours, and `draw` gets only those. */
struct stack_cut {
    int depth;            /* of visible states */
    bool skips_envelopes; /* a state that holds nearly the whole run adds no level */
    void (*draw)(void *context, const struct lane *lane, const struct spell *spell);
};

struct lane {
    const struct stack_cut *cut; /* or NULL */
    const struct axis *merges;   /* if set, real states' spells within a column may come as one */
    struct crumbs *crumbs;
    double now;
    struct open_state *stack;
    size_t depth, stack_room;
    struct key_table *deep;     /* by category, where it first stood among the deep states */
    struct preview_part *parts; /* of the previews that cover `now` */
    size_t part_count, part_room;
    double parts_since, parts_until, parts_share;
    double last_poll_end, poll_gaps;
    int polls_in_a_row;
};

struct lane_rules {
    const struct trace *trace;
    const bool *hidden;      /* by category */
    struct slog2_span range; /* spells are clipped to it */
    void (*spend)(void *context, const struct lane *lane, const struct spell *spell);
    void *context;
    /* If set, takes the spells of previews, which share their span, several at a time. */
    void (*spend_together)(void *context, const struct lane *lane, const struct spell *spells,
                           size_t count);
};

/* A zeroed lane needs this before its first use. */
void lane_start(struct lane *lane, const struct lane_rules *rules);
void lane_free(struct lane *lane);

/* Leaves the state on top of the stack. Returns whether it is inside one of its own category. */
bool lane_open(struct lane *lane, const struct lane_rules *rules, const struct occurrence *state,
               bool visible);

/* The same, visible unless its category is hidden. */
static inline bool lane_enter(struct lane *lane, const struct lane_rules *rules,
                              const struct occurrence *state)
{
    return lane_open(lane, rules, state, !rules->hidden[state->category]);
}

/* Unless it is `visible`, all its categories are as if hidden. */
void lane_open_preview(struct lane *lane, const struct lane_rules *rules,
                       const struct slog2_preview *preview, bool visible);

static inline void lane_add_preview(struct lane *lane, const struct lane_rules *rules,
                                    const struct slog2_preview *preview)
{
    lane_open_preview(lane, rules, preview, true);
}

void lane_finish(struct lane *lane, const struct lane_rules *rules);

#endif

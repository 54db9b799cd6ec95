/* Inside a lane: the parts of the previews that cover its present, one for each category. */
#ifndef VIEWER_ANALYSIS_LANE_PARTS_H
#define VIEWER_ANALYSIS_LANE_PARTS_H

#include "viewer/analysis/lane.h"

void add_parts(struct lane *lane, const struct lane_rules *rules,
               const struct slog2_preview *preview, bool visible);

/* Up to now. */
void spend_parts(struct lane *lane, const struct lane_rules *rules);
void drop_ended_parts(struct lane *lane);

static inline bool is_call(const struct lane_rules *rules, int category)
{
    return category == NONE || rules->trace->categories[category].class != CALL_NONE;
}

static inline const struct occurrence *shown_state(const struct lane *lane)
{
    int shown = lane->depth > 0 ? lane->stack[lane->depth - 1].shown : NONE;
    return shown == NONE ? NULL : &lane->stack[shown].occurrence;
}

#endif

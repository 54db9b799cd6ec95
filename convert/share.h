/* Divides a log among the team: each process gets a slab of time. */
#ifndef CONVERT_SHARE_H
#define CONVERT_SHARE_H

#include "convert/options.h"
#include "slog2/write/slab.h"
#include "trace/splitter.h"

struct share {
    struct slab_plan plan;
    struct log_extent extent;
    struct log_cut previous, from, to; /* where the slab before it starts, and its own edges */
    double reach;                      /* how much of the log lies before its end, up to 1 */
};

/* Collective. What cannot be divided, as when `format` is NULL, goes whole to the first process,
 * and the team is disbanded. Returns whether this process has a share. */
bool share_find(struct share *share, const struct convert_options *options,
                const struct log_format *format);

static inline bool share_is_last(const struct share *share)
{
    return share->plan.number == share->plan.count - 1;
}

#endif

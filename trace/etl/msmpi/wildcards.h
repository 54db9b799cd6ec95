/* Gives ended receives their events, and finds the sources that no status shows. */
#ifndef TRACE_ETL_MSMPI_WILDCARDS_H
#define TRACE_ETL_MSMPI_WILDCARDS_H

#include "trace/etl/msmpi/rank.h"

struct wildcards *wildcards_new(void);
void wildcards_free(struct wildcards *wildcards);

/* The data had arrived by `moment`. The envelope's peer and tag may still be wildcards. */
void end_receive(struct rank *rank, const struct envelope *envelope, struct moment moment);

/* Counts those that are still without a source as skipped. */
void give_up_wildcards(struct rank *rank);

#endif

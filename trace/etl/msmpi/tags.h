/* Which tags the other ranks have sent to one rank, by their surveys. */
#ifndef TRACE_ETL_MSMPI_TAGS_H
#define TRACE_ETL_MSMPI_TAGS_H

#include "trace/etl/msmpi/rank.h"

struct tags *tags_gather(const struct rank *rank);
void tags_free(struct tags *tags);

/* Both take an envelope with a peer. This one is true unless the surveys rule its tag out. */
bool tags_allow(const struct tags *tags, const struct envelope *envelope);

/* The one tag from that peer that a receive of any tag can have got; else TAG_ANY. */
int32_t tags_only_spare(const struct tags *tags, const struct envelope *envelope);

#endif

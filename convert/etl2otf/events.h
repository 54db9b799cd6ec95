/* Turns the events of one node into an OTF stream for each of its ranks. */
#ifndef CONVERT_ETL2OTF_EVENTS_H
#define CONVERT_ETL2OTF_EVENTS_H

#include "convert/etl2otf/census.h"
#include "convert/etl2otf/draft.h"
#include "trace/etl/msmpi/job.h"

/* `origin` is the time of stamp 1: no event of any node is earlier. */
bool write_events(struct event_log *log, const struct msmpi_job *job, size_t node, double origin,
                  const struct draft *draft, struct census *census, struct progress *progress,
                  struct error *err);

#endif

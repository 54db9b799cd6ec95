/* Brings every node's sightings to the first process, a batch at a time. */
#ifndef SYNC_MPICSYNC_HEARING_H
#define SYNC_MPICSYNC_HEARING_H

#include "sync/inquest.h"
#include "sync/team/nodes.h"

/* Collective, and agreed. Only the first process's inquest hears anything. */
bool hear_nodes(struct inquest *inquest, const struct nodes *nodes, const struct msmpi_job *job,
                int64_t event_limit, struct error *err);

/* Whether the clocks are fitted to packets, and not to messages and collectives. */
bool job_has_packets(const struct msmpi_job *job);

#endif

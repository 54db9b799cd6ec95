/* Synchronises one job. Each is collective, and leaves an error that all processes agree on. */
#ifndef SYNC_MPICSYNC_JOBS_H
#define SYNC_MPICSYNC_JOBS_H

#include "sync/mpicsync/options.h"
#include "sync/team/nodes.h"

bool sync_etl_job(const struct sync_options *options, const char *word, const struct nodes *nodes,
                  struct error *err);
bool sync_clog2_job(const struct sync_options *options, const char *word, const struct nodes *nodes,
                    struct error *err);

#endif

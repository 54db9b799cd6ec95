/* The prefix scan over a log that can seek. Each process counts one stretch, and then adds what the
 * one before it knows and passes the sum on. */
#ifndef CONVERT_PREFIX_H
#define CONVERT_PREFIX_H

#include "trace/splitter.h"

/* Collective among the processes from `first_rank` on, whose stretches follow each other from the
 * log's start. Leaves the log's definitions and the balances as they are at `to`. Fails where this
 * stretch or an earlier one is damaged. */
bool prefix_scan(struct event_log *log, struct log_cut from, struct log_cut to, int first_rank,
                 struct balances *balances, struct error *err);

#endif

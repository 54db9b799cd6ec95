/* The point-to-point traffic of a step. Messages that --chain or --one-way forbid are left out. */
#ifndef TESTS_SUPPORT_ETL_JOB_PATTERNS_H
#define TESTS_SUPPORT_ETL_JOB_PATTERNS_H

#include "tests/support/etl_job/messages.h"

/* Non-blocking, with both neighbours in a ring. `completion` is WAIT, TEST or WAITALL. */
void exchange_halos(const struct comm *world, enum call completion);

/* Every member sends to the one `distance` further on, then receives. */
void shift(const struct comm *comm, int distance, int tag);

/* Rendezvous messages between the ranks of neighbouring nodes. */
void move_blocks(const struct comm *world, int step);

/* A few ranks send to `root`, which takes their messages as they come. */
void report_to(const struct comm *world, int root);

#endif

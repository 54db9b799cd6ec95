/* How the processes of a job talk. mpi/ does it through MPI, and ../solo/ for a team of one. All
 * but the questions are collective. */
#ifndef TRACE_RECORD_JOB_TEAM_H
#define TRACE_RECORD_JOB_TEAM_H

#include <stddef.h>

#include "common/error.h"

bool team_start(struct error *err);
void team_end(void);

int team_rank(void);
int team_size(void);
bool team_was_spawned(void);

void team_broadcast(int root, void *bytes, size_t size);

/* `all` counts only in rank 0. */
void team_gather(const void *own, size_t size, void *all);

int team_least(int value);
int team_sum(int value);

static inline int team_most(int value)
{
    return -team_least(-value);
}

/* Whether all are `ok`. If not, everybody's `err` becomes that of the first that is not. */
static inline bool team_agree(bool ok, struct error *err)
{
    int first = team_least(ok ? team_size() : team_rank());
    if (first < team_size())
        team_broadcast(first, err, sizeof *err);
    return ok && first == team_size();
}

#endif

/* The processes of this run: those that mpiexec started, or else this one alone.
 * Waiting leaves the processor to others. A failure of MPI itself ends the whole run. */
#ifndef SYNC_TEAM_TEAM_H
#define SYNC_TEAM_TEAM_H

#include <stddef.h>

#include "common/error.h"

struct blob {
    void *bytes; /* in a result: allocated, aligned for any type, and followed by a NUL */
    size_t size;
};

/* False in a command that was linked with solo/team.c, whose team is always of one. */
extern const bool team_has_mpi;

/* Fails under the mpiexec of another MPI. team_finish follows even a failure. */
bool team_start(struct error *err);

/* Collective, and the end of main: prints `err` once unless `status` is EXIT_OK, as after a
 * failed team_agree. Returns the exit status. */
int team_finish(int status, const struct error *err);

int team_rank(void);
int team_size(void);

/* Collective. Leaves the rest of the work to process 0, as a team of one. Returns whether this is
 * that process; the others may only call team_finish. */
bool team_disband(void);

/* Collective. Whether all succeeded; if not, all get the error of the first that failed. */
bool team_agree(bool ok, struct error *err);

/* Collective. Returns team_size() blobs, by rank. */
struct blob *team_all_gather(const void *bytes, size_t size);
void team_free_gathered(struct blob *blobs);

/* Collective. Returns a copy of the root's bytes; those of the others are ignored. */
struct blob team_broadcast(int root, const void *bytes, size_t size);

/* May wait until it is received, so it is never sent to oneself. */
void team_send(int to, const void *bytes, size_t size);

struct blob team_receive(int from);

/* Adds to a counter that all share and that starts at 0, and returns what it was before. Process 0
 * keeps it, and answers whenever it waits or calls team_attend. */
int64_t team_count(int64_t amount);
void team_attend(void);

#endif

/* The program's communicators, by their handles.
 *
 * The members of a new communicator agree on its name without a message. Each derives it from what
 * they all know: its origin, its members' world ranks, and how often they have made the same
 * before. One with a member outside this world stays unknown: its calls go on the world's line,
 * and its messages are left out. */
#ifndef TRACE_RECORD_WRAPPERS_COMMS_H
#define TRACE_RECORD_WRAPPERS_COMMS_H

#include "trace/record/wrappers/book.h"

/* It lasts until the program frees the communicator, and its line for good. */
struct comm {
    struct entry entry;
    const struct log_comm *line;
    uint64_t name;
    int peer_count;   /* in the remote group, if there is one */
    int *world_ranks; /* of the peers; NULL if they are the same */
};

/* `job` is a name that all ranks have and no other job. */
void learn_first_comms(struct clog2_gid job);

/* NULL if it is unknown. */
const struct comm *find_comm(MPI_Comm handle);
const struct log_comm *comm_line(MPI_Comm handle);

/* For MPE's calls, which also tell by its presence that there are wrappers. Never NULL. */
const struct log_comm *wrapped_comm(MPI_Comm handle);

/* Origins. Calls that may run at once in several threads must differ in theirs. */
uint64_t origin_in(MPI_Comm parent, int tag);
uint64_t origin_labelled(const char *label);

/* `model` is the communicator itself, or one with the same groups if it cannot be used yet. */
void add_comm(MPI_Comm handle, MPI_Comm model, const struct log_comm *parent, uint64_t origin);
void remove_comm(MPI_Comm handle, uint64_t moment);

#endif

/* The processes of one file, their threads' open calls and their communicator handles. The survey
 * and the reading both follow them with this code, so they number everything alike. */
#ifndef TRACE_ETL_MSMPI_PROCESSES_H
#define TRACE_ETL_MSMPI_PROCESSES_H

#include "common/key_table.h"
#include "common/memory.h"
#include "trace/etl/msmpi/manifest.h"

/* A process numbers its communicators in the order in which it creates them. */
enum { LOCAL_UNKNOWN = -1, LOCAL_WORLD, LOCAL_SELF, LOCAL_FIRST_CREATED };

struct call {
    const struct msmpi_function *function;
    struct fields inputs;
    int32_t communicator; /* local */
    int32_t creations_before;
    bool is_inside_collective; /* strictly */
    /* For the reading */
    uint32_t line, category;
    int64_t send_position; /* of its send in the window, or -1 */
    int32_t started;       /* persistent requests so far */
};

struct thread {
    uint32_t process; /* its place among the processes */
    int32_t number;   /* within the process */
    struct call *calls;
    size_t depth, room;
};

struct process {
    uint32_t pid;
    int32_t thread_count, creation_count;
    int32_t last_created; /* a handle */
};

/* Starts zeroed. */
struct processes {
    struct process *items;
    size_t count, room;
    struct thread *threads;
    size_t thread_count, thread_room;
    struct key_table process_places, thread_places, handles;
};

void processes_free(struct processes *processes);

/* The thread that logged the record. The pointer lasts until the next call. */
struct thread *thread_of(struct processes *processes, const struct etl_record *record);

int32_t local_communicator(const struct processes *processes, const struct thread *thread,
                           int32_t handle);

/* Pops a call whose leave must have been lost, given this enter, leave or failure; NULL if there
 * is none. Repeat it until then. A popped call lasts until the thread's next enter. */
const struct call *thread_abandon(struct thread *thread, const struct meaning *meaning);

struct call *thread_enter(struct processes *processes, struct thread *thread,
                          const struct meaning *meaning);

/* Pops the call; NULL if its enter was lost. `creates` tells if it got the next local number. */
const struct call *thread_leave(struct processes *processes, struct thread *thread,
                                const struct meaning *meaning, bool *creates);

static inline struct call *innermost_call(const struct thread *thread)
{
    return thread->depth > 0 ? &thread->calls[thread->depth - 1] : NULL;
}

static inline bool is_in_collective(const struct thread *thread)
{
    if (thread->depth == 0)
        return false;
    const struct call *call = &thread->calls[thread->depth - 1];
    return call->is_inside_collective || is_collective(call->function->role);
}

#endif

/* The recorder's core, which knows no MPI. Each thread appends to a part of its own in
 * NAME.clog2.parts/, through a shared mapping, so the kernel keeps what a SIGKILL interrupts.
 *
 * No call fails: after the first fault it says so once, and records nothing more. */
#ifndef TRACE_RECORD_RECORDER_H
#define TRACE_RECORD_RECORDER_H

#include "common/poll_run.h"
#include "trace/clog2/record.h"
#include "trace/record/settings.h"

/* Starting and ending */

struct recorder_job {
    const char *parts; /* their directory, which must exist */
    struct record_settings settings;
    int32_t world_rank, world_size;
    struct clog2_gid world;
    double epoch;      /* what this process's CLOCK_MONOTONIC read when the job's time was 0 */
    bool has_wrappers; /* tells the log's readers that MPE's low event IDs are MPI calls */
    bool has_heartbeat;
};

/* Returns whether it records. */
bool recorder_start(const struct recorder_job *job);

/* The parts that this process wrote: whole local CLOG2 files, one for each thread. */
struct recorded {
    char **paths; /* until the process ends */
    int thread_count;
    bool is_whole; /* nothing was lost to a fault */
};

struct recorded recorder_stop(void);

/* While paused, events, messages and polls are dropped; communicators and definitions are not. */
void recorder_pause(bool paused);
bool recorder_is_on(void);

/* Prints "mpilog: ..." unless this process has complained before. */
void recorder_complain(const char *format, ...) PRINTF_LIKE(1);

/* Seconds since the epoch. */
double recorder_now(void);

/* Communicators. They last until the process ends. */

struct log_comm;

struct log_comm_facts {
    enum clog2_comm_event event; /* CLOG2_INTRA_CREATE or CLOG2_INTER_CREATE */
    struct clog2_gid gid;
    int32_t rank;                               /* of this process, in the local group */
    struct clog2_gid local_group, remote_group; /* of an intercommunicator */
};

const struct log_comm *recorder_world(void);
const struct log_comm *recorder_self(void);
const struct log_comm *recorder_add_comm(const struct log_comm *parent,
                                         const struct log_comm_facts *facts);
void recorder_free_comm(const struct log_comm *comm);

/* A name that no other communicator has, in any process. */
struct clog2_gid recorder_new_gid(void);

/* Records, of the calling thread. A time must be no earlier than that of its last record. */

void record_state_definition(int32_t start_event, int32_t end_event, const char *name,
                             const char *color, const char *format);
void record_event_definition(int32_t event, const char *name, const char *color,
                             const char *format);

/* `cargo` is NULL or CLOG2_CARGO_SIZE bytes. */
void record_event(const struct log_comm *comm, double time, int32_t event, const void *cargo);

/* `event` is CLOG2_SEND or CLOG2_RECEIVE, and `peer` a rank in the communicator. A size that CLOG2
 * cannot hold becomes the largest that it can. */
void record_message(const struct log_comm *comm, double time, int32_t event, int32_t peer,
                    int32_t tag, int64_t size);

/* Polls */

/* The start events of a call's own state and of its fold, which must both have been defined. */
struct poll_kind {
    int32_t event, fold_event;
};

/* The clock for the two ends of a poll: cheaper than recorder_now, and as good. */
double recorder_poll_now(void);

/* Records an unsuccessful poll that has ended, folded by the rule of common/poll_run.h unless the
 * settings keep them all. */
void record_failed_poll(const struct log_comm *comm, struct poll_kind kind, double start,
                        double end);

#endif

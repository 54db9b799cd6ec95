/* An MS-MPI job: one ETL file for each node. The files may lie on different machines, so reading
 * takes three steps: survey each file, build the job from all surveys, then open any node. */
#ifndef TRACE_ETL_MSMPI_JOB_H
#define TRACE_ETL_MSMPI_JOB_H

#include "common/progress.h"
#include "trace/etl/losses.h"
#include "trace/event_log.h"

/* What the other nodes must know of one file, as bytes that can be sent to any machine. Its size
 * grows with ranks and communicators and, up to a bound, with tags; not with events. */
struct msmpi_survey {
    uint8_t *bytes; /* for free() */
    size_t size;
    struct etl_losses losses; /* for the caller; not among the bytes */
};

/* Reads the first `record_limit` records in order of time, or all if that is 0. Errors start with
 * the path. A failure leaves the survey empty. */
bool msmpi_survey_file(const char *path, int64_t record_limit, struct msmpi_survey *survey,
                       struct progress *progress, struct error *err);

struct msmpi_node {
    char *name;
    int64_t start_filetime;
    double tick;                 /* seconds */
    int64_t records, mpi_events; /* within the limit */
    int64_t events_lost, buffers_lost;
    bool has_packets;
    bool is_partial; /* the limit left records unread */
    int32_t *ranks;  /* rising */
    size_t rank_count;
    int32_t *peers; /* the world ranks at the other end of its packets, rising */
    size_t peer_count;
    struct node_survey *survey; /* private */
};

struct msmpi_communicator {
    int32_t *members; /* world ranks, by rank within the communicator */
    int32_t size;
    int64_t first_place; /* the sum of the sizes of those before it */
};

struct msmpi_job {
    int64_t epoch;            /* a FILETIME: the start of the reference node's file */
    size_t reference_node;    /* the one with rank 0 */
    struct msmpi_node *nodes; /* in the order of the surveys */
    size_t node_count;
    int32_t world_size;
    int32_t thread_count; /* the most of any rank */
    size_t *node_of_rank;
    /* By job-wide ID; the world is 0. IDs do not depend on the order of the surveys. */
    struct msmpi_communicator *communicators;
    size_t communicator_count, communicator_room;
};

/* `names` are what messages call the nodes, such as "host:path". Nothing given is kept. The job
 * must be freed, even after a failure. */
bool msmpi_job_build(struct msmpi_job *job, const struct msmpi_survey *surveys,
                     const char *const *names, size_t node_count, struct error *err);
void msmpi_job_free(struct msmpi_job *job);

struct msmpi_options {
    int64_t record_limit;          /* as in the survey */
    bool skips_inside_collectives; /* their nested calls, own messages and packets */
};

/* Opens the file of one node, to be read with event_log_read. The log must be closed with
 * event_log_close, even after a failure, and before the job is freed.
 *
 * Times are seconds since the job's epoch by the node's own clock, and never fall. A line's ID and
 * a category's index are the same whichever node defines them; a line's clock is `node`. Packets
 * lie on lines of the world. */
bool msmpi_open_node(struct event_log *log, const struct msmpi_job *job, size_t node,
                     const char *path, struct msmpi_options options, struct error *err);

/* All three steps for the paths of one job's nodes, merged by time. */
extern const struct log_format etl_format;

#endif

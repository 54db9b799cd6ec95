/* Puts the surveys of a job's nodes together, and checks that they are of one whole job. */
#include "trace/etl/msmpi/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"
#include "common/memory.h"
#include "trace/etl/msmpi/communicators.h"

#define SAME_JOB_ADVICE                                                                            \
    "give one file for each node of one job: as a quoted pattern to mpicsync and etl2otf, as a "   \
    "list to traceTOslog2"
#define LIMIT_ADVICE "read more records"

struct placed_rank {
    int32_t rank;
    size_t node;
    struct surveyed_process *process;
};

struct roll {
    struct placed_rank *ranks; /* rising */
    size_t count, room;
};

static int compare_ranks(const void *left, const void *right)
{
    int32_t a = *(const int32_t *)left;
    int32_t b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

static bool add_node(struct msmpi_job *job, struct msmpi_survey bytes, const char *name,
                     struct roll *roll, struct error *err)
{
    struct msmpi_node *node = &job->nodes[job->node_count++];
    struct node_survey *survey = node->survey = must_allocate(1, sizeof *survey);
    if (!survey_unpack(survey, bytes))
        return error_set(err, "%s: its survey is unreadable; run one version on all nodes", name);
    qsort(survey->peers, survey->peer_count, sizeof *survey->peers, compare_ranks);
    *node = (struct msmpi_node){.name = must_copy(name, strlen(name) + 1, 1),
                                .start_filetime = survey->start_filetime,
                                .tick = 1 / (double)survey->frequency,
                                .records = survey->records,
                                .mpi_events = survey->mpi_events,
                                .events_lost = survey->events_lost,
                                .buffers_lost = survey->buffers_lost,
                                .has_packets = survey->has_packets,
                                .is_partial = survey->is_partial,
                                .ranks = must_allocate(survey->process_count, sizeof *node->ranks),
                                .peers = survey->peers,
                                .peer_count = survey->peer_count,
                                .survey = survey};
    for (size_t i = 0; i < survey->process_count; i++) {
        struct surveyed_process *process = &survey->processes[i];
        if (process->rank < 0)
            continue;
        node->ranks[node->rank_count++] = process->rank;
        must_append(roll->ranks, roll->count, roll->room) =
            (struct placed_rank){process->rank, job->node_count - 1, process};
        job->thread_count = max_int(job->thread_count, process->thread_count);
    }
    qsort(node->ranks, node->rank_count, sizeof *node->ranks, compare_ranks);
    return node->rank_count > 0 ||
           error_set(err, "%s: no event tells the rank of any process; %s", name,
                     node->is_partial ? LIMIT_ADVICE : "trace the job with its message events");
}

static bool check_no_doubles(const struct msmpi_job *job, const struct roll *roll,
                             struct error *err)
{
    for (size_t i = 1; i < roll->count; i++) {
        const struct placed_rank *a = &roll->ranks[i - 1];
        const struct placed_rank *b = &roll->ranks[i];
        if (a->rank == b->rank && a->node == b->node)
            return error_set(err, "%s: two processes are rank %d; trace one job at a time",
                             job->nodes[a->node].name, a->rank);
        if (a->rank == b->rank)
            return error_set(err, "rank %d is in both %s and %s; " SAME_JOB_ADVICE, a->rank,
                             job->nodes[a->node].name, job->nodes[b->node].name);
    }
    return true;
}

static int64_t ranks_named_by(const struct msmpi_node *node)
{
    int32_t last_peer = node->peer_count > 0 ? node->peers[node->peer_count - 1] : 0;
    return (int64_t)max_int(node->ranks[node->rank_count - 1], last_peer) + 1;
}

/* What MPI_Comm_size told any process, else the least that holds all ranks and peers. */
static bool find_world_size(const struct msmpi_job *job, const struct roll *roll, int64_t *size,
                            struct error *err)
{
    const char *witness = NULL;
    *size = 0;
    for (size_t i = 0; i < roll->count; i++) {
        int32_t told = roll->ranks[i].process->world_size;
        const char *name = job->nodes[roll->ranks[i].node].name;
        if (told > 0 && witness && told != *size)
            return error_set(err, "%s is of a job of %d ranks, but %s of one of %d; %s", name, told,
                             witness, (int)*size, SAME_JOB_ADVICE);
        if (told > 0 && !witness) {
            witness = name;
            *size = told;
        }
    }
    for (size_t i = 0; i < job->node_count; i++) {
        int64_t named = ranks_named_by(&job->nodes[i]);
        if (named > *size && witness)
            return error_set(err, "%s names rank %d, but %s is of a job of %d ranks; %s",
                             job->nodes[i].name, (int)(named - 1), witness, (int)*size,
                             SAME_JOB_ADVICE);
        *size = named > *size ? named : *size;
    }
    return true;
}

static bool report_missing(const struct msmpi_job *job, const struct roll *roll, int64_t size,
                           struct error *err)
{
    char list[128] = "";
    size_t length = 0;
    int64_t next = 0;
    for (size_t i = 0; i <= roll->count && length < sizeof list - 40; i++) {
        int64_t end = i < roll->count ? roll->ranks[i].rank : size;
        if (end > next)
            length += (size_t)sprintf(list + length, "%s%d", length ? ", " : "", (int)next);
        if (end > next + 1)
            length += (size_t)sprintf(list + length, "-%d", (int)(end - 1));
        next = end + 1;
    }
    bool is_partial = false;
    for (size_t i = 0; i < job->node_count; i++)
        is_partial |= job->nodes[i].is_partial;
    return error_set(err, "%s%s: no file has rank%s %s%s of the job's %lld; %s%s",
                     job->nodes[0].name, job->node_count > 1 ? " and the others" : "",
                     size - (int64_t)roll->count > 1 ? "s" : "", list,
                     next <= size ? " and maybe more" : "", (long long)size, SAME_JOB_ADVICE,
                     is_partial ? ", or " LIMIT_ADVICE : "");
}

static bool names_node(const struct msmpi_node *naming, const struct msmpi_node *named)
{
    for (size_t i = 0; i < named->rank_count; i++)
        if (bsearch(&named->ranks[i], naming->peers, naming->peer_count, sizeof *naming->peers,
                    compare_ranks))
            return true;
    return false;
}

/* Packets have two ends, so a complete file names every node that names it. */
static bool check_peers(const struct msmpi_job *job, struct error *err)
{
    for (const struct msmpi_node *node = job->nodes; node < job->nodes + job->node_count; node++)
        for (size_t i = 0; i < node->peer_count; i++) {
            const struct msmpi_node *other = &job->nodes[job->node_of_rank[node->peers[i]]];
            if (other->has_packets && !other->is_partial && !other->survey->has_gaps &&
                !names_node(other, node))
                return error_set(err, "%s has packets with rank %d, but %s has none with it; %s",
                                 node->name, node->peers[i], other->name, SAME_JOB_ADVICE);
        }
    return true;
}

static bool join_nodes(struct msmpi_job *job, struct roll *roll, struct error *err)
{
    if (!roll->ranks)
        return error_set(err, "a job needs at least one file");
    qsort(roll->ranks, roll->count, sizeof *roll->ranks, compare_ranks);
    int64_t size;
    if (!check_no_doubles(job, roll, err) || !find_world_size(job, roll, &size, err))
        return false;
    if (size > (int64_t)roll->count)
        return report_missing(job, roll, size, err);
    job->world_size = (int32_t)size;
    job->node_of_rank = must_allocate(roll->count, sizeof *job->node_of_rank);
    struct surveyed_process **processes = must_allocate(roll->count, sizeof(void *));
    for (size_t rank = 0; rank < roll->count; rank++) {
        job->node_of_rank[rank] = roll->ranks[rank].node;
        processes[rank] = roll->ranks[rank].process;
    }
    job->reference_node = job->node_of_rank[0];
    job->epoch = job->nodes[job->reference_node].start_filetime;
    rebuild_communicators(job, processes);
    free(processes);
    const struct msmpi_communicator *last = &job->communicators[job->communicator_count - 1];
    if (last->first_place + last->size > INT32_MAX / max_int(job->thread_count, 1))
        return error_set(err, "%s: too many communicators and threads to number; trace less",
                         job->nodes[0].name);
    return check_peers(job, err);
}

bool msmpi_job_build(struct msmpi_job *job, const struct msmpi_survey *surveys,
                     const char *const *names, size_t node_count, struct error *err)
{
    *job = (struct msmpi_job){.nodes = must_allocate(node_count, sizeof *job->nodes)};
    struct roll roll = {0};
    bool built = true;
    for (size_t i = 0; built && i < node_count; i++)
        built = add_node(job, surveys[i], names[i], &roll, err);
    built = built && join_nodes(job, &roll, err);
    free(roll.ranks);
    return built;
}

void msmpi_job_free(struct msmpi_job *job)
{
    for (size_t i = 0; i < job->node_count; i++) {
        survey_free(job->nodes[i].survey);
        free(job->nodes[i].survey);
        free(job->nodes[i].name);
        free(job->nodes[i].ranks);
    }
    for (size_t i = 0; i < job->communicator_count; i++)
        free(job->communicators[i].members);
    free(job->communicators);
    free(job->node_of_rank);
    free(job->nodes);
    *job = (struct msmpi_job){0};
}

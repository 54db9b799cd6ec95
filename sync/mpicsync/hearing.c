#include "sync/mpicsync/hearing.h"

#include <stdlib.h>

#include "common/memory.h"
#include "sync/team/team.h"

#define NO_NODE SIZE_MAX

struct source {
    struct event_log log;
    struct witness witness;
    bool is_open, has_ended;
};

struct hearing {
    const struct nodes *nodes;
    struct source *sources; /* by node */
    struct sightings batch;
    bool ok;
    struct error *err;
};

bool job_has_packets(const struct msmpi_job *job)
{
    bool everywhere = true;
    for (size_t i = 0; i < job->node_count; i++)
        everywhere &= job->nodes[i].has_packets;
    return everywhere;
}

/* After a failure a node has nothing more to say; the processes agree on it at the end. */
static void read_batch(struct hearing *hearing, size_t node)
{
    if (hearing->ok &&
        !witness_read(&hearing->sources[node].witness, &hearing->batch, hearing->err))
        hearing->ok = node_blame(&hearing->nodes->items[node], hearing->err);
    if (!hearing->ok)
        hearing->batch.count = 0;
}

static void serve(struct hearing *hearing)
{
    for (;;) {
        struct blob request = team_receive(0);
        size_t node = *(const size_t *)request.bytes;
        free(request.bytes);
        if (node == NO_NODE)
            return;
        read_batch(hearing, node);
        team_send(0, hearing->batch.items, hearing->batch.count * sizeof *hearing->batch.items);
    }
}

/* Returns how many sightings it got. */
static size_t hear_node(struct hearing *hearing, struct inquest *inquest, size_t node)
{
    const struct node *about = &hearing->nodes->items[node];
    if (about->is_mine) {
        read_batch(hearing, node);
        inquest_hear(inquest, hearing->batch.items, hearing->batch.count);
        return hearing->batch.count;
    }
    team_send(about->owner, &node, sizeof node);
    struct blob answer = team_receive(about->owner);
    size_t count = answer.size / sizeof(struct sighting);
    inquest_hear(inquest, answer.bytes, count);
    free(answer.bytes);
    return count;
}

/* Their clocks cannot say which node is behind. The one with the fewest ends that wait for a
 * partner is, and asking it keeps all of them few. */
static size_t node_furthest_behind(const struct hearing *hearing, const struct inquest *inquest)
{
    size_t behind = NO_NODE;
    for (size_t i = 0; i < hearing->nodes->count; i++)
        if (!hearing->sources[i].has_ended &&
            (behind == NO_NODE ||
             inquest->accounts[i].unpaired < inquest->accounts[behind].unpaired))
            behind = i;
    return behind;
}

static void preside(struct hearing *hearing, struct inquest *inquest)
{
    inquest_know_clock(inquest, (uint32_t)hearing->nodes->count - 1);
    struct progress progress = progress_start("Reading");
    size_t node;
    while ((node = node_furthest_behind(hearing, inquest)) != NO_NODE) {
        hearing->sources[node].has_ended = hear_node(hearing, inquest, node) == 0;
        if (hearing->nodes->items[node].is_mine)
            progress_show(&progress, hearing->sources[node].log.progress);
    }
    progress_clear(&progress);
    for (int process = 1; process < team_size(); process++)
        team_send(process, &node, sizeof node);
}

bool hear_nodes(struct inquest *inquest, const struct nodes *nodes, const struct msmpi_job *job,
                int64_t event_limit, struct error *err)
{
    struct hearing hearing = {
        nodes, must_allocate(nodes->count, sizeof *hearing.sources), {0}, true, err};
    for (size_t i = 0; hearing.ok && i < nodes->count; i++) {
        struct source *source = &hearing.sources[i];
        source->is_open = nodes->items[i].is_mine;
        source->witness = (struct witness){&source->log, .uses_packets = job_has_packets(job)};
        if (source->is_open &&
            !msmpi_open_node(&source->log, job, i, nodes->items[i].path,
                             (struct msmpi_options){.record_limit = event_limit}, err))
            hearing.ok = node_blame(&nodes->items[i], err);
    }
    inquest->reference = (uint32_t)job->reference_node;
    if (team_rank() == 0)
        preside(&hearing, inquest);
    else
        serve(&hearing);
    for (size_t i = 0; i < nodes->count; i++) {
        witness_free(&hearing.sources[i].witness);
        if (hearing.sources[i].is_open)
            event_log_close(&hearing.sources[i].log);
    }
    free(hearing.sources);
    free(hearing.batch.items);
    return team_agree(hearing.ok, err);
}

#include "trace/etl/msmpi/tags.h"

#include <stdlib.h>

enum { SEVERAL_TAGS = INT32_MIN };

struct tags {
    bool is_complete;
    struct key_table sent;      /* by communicator, source and tag */
    struct key_table spare_tag; /* by communicator and source */
};

/* The messages with one tag from one source; or, negative, the receives that ask for that tag. */
struct flow {
    int32_t communicator, tag, source;
    int64_t count;
};

struct flows {
    struct flow *items;
    size_t count, room;
};

static struct key key_of(int32_t communicator, int32_t source, int32_t tag)
{
    return (struct key){.a = key_pair(communicator, source), .c = (uint32_t)tag};
}

static void add_flows(struct flows *flows, const struct rank *rank,
                      const struct surveyed_process *process)
{
    struct rank other = {.process = process};
    for (size_t i = 0; i < process->tag_use_count; i++) {
        const struct tag_use *use = &process->tag_uses[i];
        struct envelope envelope = {rank_endpoint(&other, use->communicator), .peer = use->peer};
        struct flow flow = {envelope.own.communicator, use->tag, envelope.own.rank, use->count};
        if (use->peer == UNKNOWN)
            flow = (struct flow){envelope.own.communicator, use->tag, UNKNOWN, -flow.count};
        if (use->peer == UNKNOWN ? process == rank->process
                                 : rank_world_peer(rank, &envelope) == rank->process->rank)
            must_append(flows->items, flows->count, flows->room) = flow;
    }
}

static int compare_flows(const void *left, const void *right)
{
    const struct flow *a = left;
    const struct flow *b = right;
    uint64_t first = key_pair(a->communicator, a->tag);
    uint64_t second = key_pair(b->communicator, b->tag);
    return (first > second) - (first < second);
}

/* A tag is spare if more messages have it than receives ask for it. */
static void add_tag(struct tags *tags, const struct flow *flows, size_t count)
{
    int64_t surplus = 0;
    for (size_t i = 0; i < count; i++)
        surplus += flows[i].count;
    for (const struct flow *flow = flows; flow < flows + count; flow++) {
        key_table_must_put(&tags->sent, key_of(flow->communicator, flow->source, flow->tag), 0);
        struct key key = key_of(flow->communicator, flow->source, 0);
        bool is_first = key_table_find(&tags->spare_tag, key) == KEY_ABSENT;
        if (surplus > 0)
            key_table_must_put(&tags->spare_tag, key,
                               (uint32_t)(is_first ? flow->tag : SEVERAL_TAGS));
    }
}

struct tags *tags_gather(const struct rank *rank)
{
    const struct msmpi_job *job = rank->stream->job;
    struct tags *tags = must_allocate(1, sizeof *tags);
    struct flows flows = {0};
    tags->is_complete = true;
    for (size_t node = 0; node < job->node_count; node++) {
        const struct node_survey *survey = job->nodes[node].survey;
        tags->is_complete &= survey->has_all_tags && !survey->has_gaps && !survey->is_partial;
        for (size_t i = 0; tags->is_complete && i < survey->process_count; i++)
            if (survey->processes[i].rank >= 0)
                add_flows(&flows, rank, &survey->processes[i]);
    }
    if (tags->is_complete && flows.items) {
        qsort(flows.items, flows.count, sizeof *flows.items, compare_flows);
        for (size_t first = 0, end = 1; first < flows.count; end++)
            if (end == flows.count || compare_flows(&flows.items[first], &flows.items[end]) != 0) {
                add_tag(tags, &flows.items[first], end - first);
                first = end;
            }
    }
    free(flows.items);
    return tags;
}

void tags_free(struct tags *tags)
{
    if (!tags)
        return;
    key_table_free(&tags->sent);
    key_table_free(&tags->spare_tag);
    free(tags);
}

bool tags_allow(const struct tags *tags, const struct envelope *envelope)
{
    struct key key = key_of(envelope->own.communicator, envelope->peer, envelope->tag);
    return !tags->is_complete || envelope->tag < 0 ||
           key_table_find(&tags->sent, key) != KEY_ABSENT;
}

int32_t tags_only_spare(const struct tags *tags, const struct envelope *envelope)
{
    uint32_t tag =
        key_table_find(&tags->spare_tag, key_of(envelope->own.communicator, envelope->peer, 0));
    return tag <= INT32_MAX ? (int32_t)tag : TAG_ANY;
}

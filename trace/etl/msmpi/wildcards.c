/* A packet names its sender but not its tag, so a receiver's file alone cannot replay MPI's
 * matching. Counts can: a source has at most as many messages to spare as have arrived from it and
 * are not needed, then or later, by receives that name it. Once all sources together can spare
 * just as many as there were blind receives, those are the messages that they got. */
#include "trace/etl/msmpi/wildcards.h"

#include <stdlib.h>
#include <string.h>

#include "trace/etl/msmpi/tags.h"

/* Bounds the memory and the time that one rank's blind receives take. */
enum { MOST_BLIND = 2048, MOST_OFFERS = 1 << 20 };

/* What one source could have given the blind receives up to some one. */
struct offer {
    int64_t spare;
    int64_t arrived, last_activity; /* of its link, when that receive ended */
    bool is_in_parts;               /* some message had come only in part */
};

struct blind_receive {
    struct envelope envelope;
    struct moment moment;
    struct offer *offers; /* by world rank */
    int64_t total_spare;
};

struct wildcards {
    struct blind_receive *blind; /* oldest first */
    size_t count, room;
    struct tags *tags; /* NULL until needed */
};

struct wildcards *wildcards_new(void)
{
    return must_allocate(1, sizeof(struct wildcards));
}

static void drop_oldest(struct wildcards *wildcards, size_t count)
{
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++)
        free(wildcards->blind[i].offers);
    wildcards->count -= count;
    memmove(wildcards->blind, wildcards->blind + count,
            wildcards->count * sizeof *wildcards->blind);
}

void wildcards_free(struct wildcards *wildcards)
{
    drop_oldest(wildcards, wildcards->count);
    tags_free(wildcards->tags);
    free(wildcards->blind);
    free(wildcards);
}

void give_up_wildcards(struct rank *rank)
{
    for (size_t i = 0; i < rank->wildcards->count; i++)
        rank_remark(rank, UNKNOWN_SOURCE, !rank->wildcards->blind[i].envelope.is_hidden);
    drop_oldest(rank->wildcards, rank->wildcards->count);
}

static const struct tags *tags_of(struct rank *rank)
{
    if (!rank->wildcards->tags)
        rank->wildcards->tags = tags_gather(rank);
    return rank->wildcards->tags;
}

static void give_event(struct rank *rank, const struct envelope *envelope, struct moment moment)
{
    if (envelope->is_hidden)
        return;
    struct envelope known = *envelope;
    if (known.tag == TAG_ANY)
        known.tag = tags_only_spare(tags_of(rank), envelope);
    if (known.tag == TAG_ANY) {
        rank_remark(rank, UNKNOWN_SOURCE, 1);
        return;
    }
    struct event event = rank_message_event(rank, EVENT_RECEIVE, &known, moment);
    window_insert(&rank->stream->window, moment.position, &event);
}

static bool are_alike(const struct blind_receive *blind, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (blind[i].envelope.own.communicator != blind->envelope.own.communicator ||
            blind[i].envelope.tag != blind->envelope.tag)
            return false;
    return true;
}

/* The member whose next message had surely come when `now` ended, and came first. Which of a
 * source's messages went to the group is unknown, so they are taken to be its latest. */
static int32_t first_ready(const struct msmpi_communicator *communicator,
                           const struct blind_receive *now, const struct blind_receive *last)
{
    int32_t best = UNKNOWN;
    int64_t best_activity = INT64_MAX;
    for (int32_t peer = 0; peer < communicator->size; peer++) {
        const struct offer *then = &now->offers[communicator->members[peer]];
        const struct offer *left = &last->offers[communicator->members[peer]];
        bool is_whole = then->last_activity == left->last_activity || !then->is_in_parts;
        if (left->spare > left->arrived - then->arrived && left->spare > 0 && is_whole &&
            then->last_activity < best_activity) {
            best = peer;
            best_activity = then->last_activity;
        }
    }
    return best;
}

/* Shares what the last of the oldest `count` has on offer among them. */
static void credit_alike(struct rank *rank, size_t count)
{
    struct blind_receive *blind = rank->wildcards->blind;
    struct blind_receive *last = &blind[count - 1];
    const struct msmpi_communicator *communicator =
        &rank->stream->job->communicators[last->envelope.own.communicator];
    size_t credited = 0;
    for (size_t i = 0; i < count; i++)
        for (; credited <= i; credited++) {
            struct envelope envelope = blind[credited].envelope;
            envelope.peer = first_ready(communicator, &blind[i], last);
            if (envelope.peer == UNKNOWN)
                break;
            last->offers[communicator->members[envelope.peer]].spare--;
            give_event(rank, &envelope, blind[i].moment);
        }
    rank_remark(rank, UNKNOWN_SOURCE, (int64_t)(count - credited));
}

/* Where they ask for different tags, a receive needs a source that alone has sent its tag. */
static void credit_by_tag(struct rank *rank, const struct blind_receive *blind,
                          const struct offer *offers)
{
    struct envelope envelope = blind->envelope;
    const struct msmpi_communicator *communicator =
        &rank->stream->job->communicators[envelope.own.communicator];
    int32_t source = UNKNOWN;
    int32_t candidates = 0;
    for (envelope.peer = 0; envelope.peer < communicator->size; envelope.peer++)
        if (offers[communicator->members[envelope.peer]].spare > 0 &&
            tags_allow(tags_of(rank), &envelope)) {
            source = envelope.peer;
            candidates++;
        }
    envelope.peer = source;
    if (candidates == 1)
        give_event(rank, &envelope, blind->moment);
    else
        rank_remark(rank, UNKNOWN_SOURCE, !envelope.is_hidden);
}

static void settle_group(struct rank *rank, size_t count)
{
    struct wildcards *wildcards = rank->wildcards;
    const struct offer *taken = wildcards->blind[count - 1].offers;
    for (int32_t source = 0; source < rank->stream->job->world_size; source++) {
        int64_t spare = taken[source].spare;
        rank->links[source].received += spare;
        for (size_t i = count; spare != 0 && i < wildcards->count; i++) {
            wildcards->blind[i].offers[source].spare -= spare;
            wildcards->blind[i].total_spare -= spare;
        }
    }
    if (are_alike(wildcards->blind, count))
        credit_alike(rank, count);
    else
        for (size_t i = 0; i < count; i++)
            credit_by_tag(rank, &wildcards->blind[i], taken);
    drop_oldest(wildcards, count);
}

static void settle_proven(struct rank *rank)
{
    struct wildcards *wildcards = rank->wildcards;
    for (size_t count = 1; count <= wildcards->count; count++)
        if (wildcards->blind[count - 1].total_spare == (int64_t)count) {
            settle_group(rank, count);
            count = 0;
        }
}

static int64_t spare_of(const struct link *link)
{
    return link->arrived > link->received ? link->arrived - link->received : 0;
}

static void add_blind(struct rank *rank, const struct envelope *envelope)
{
    struct wildcards *wildcards = rank->wildcards;
    size_t sources = (size_t)rank->stream->job->world_size;
    if (wildcards->count >= MOST_BLIND || wildcards->count * sources >= MOST_OFFERS)
        give_up_wildcards(rank);
    struct blind_receive blind = {*envelope, moment_now(rank->stream),
                                  must_allocate(sources, sizeof *blind.offers), 0};
    for (size_t i = 0; i < sources; i++) {
        const struct link *link = &rank->links[i];
        blind.offers[i] = (struct offer){spare_of(link), link->arrived, link->last_activity,
                                         link->is_in_packet || link->awaited_data > 0};
        blind.total_spare += blind.offers[i].spare;
    }
    must_append(wildcards->blind, wildcards->count, wildcards->room) = blind;
    settle_proven(rank);
}

static void count_named(struct rank *rank, int32_t source)
{
    struct wildcards *wildcards = rank->wildcards;
    rank->links[source].received++;
    int64_t spare = spare_of(&rank->links[source]);
    size_t i = wildcards->count;
    for (; i > 0 && wildcards->blind[i - 1].offers[source].spare > spare; i--) {
        struct blind_receive *blind = &wildcards->blind[i - 1];
        blind->total_spare -= blind->offers[source].spare - spare;
        blind->offers[source].spare = spare;
    }
    if (i < wildcards->count)
        settle_proven(rank);
}

void end_receive(struct rank *rank, const struct envelope *envelope, struct moment moment)
{
    int32_t source = rank_world_peer(rank, envelope);
    if (source != UNKNOWN) {
        give_event(rank, envelope, moment);
        count_named(rank, source);
    } else if (envelope->peer == RANK_NOBODY) {
        return;
    } else if (envelope->peer != RANK_ANY || envelope->own.communicator == UNKNOWN) {
        rank_remark(rank, "Skipped receives in communicators whose members are unknown",
                    !envelope->is_hidden);
    } else if (has_all_packets(rank->stream) && rank->stream->survey->has_messages) {
        add_blind(rank, envelope);
    } else {
        rank_remark(rank, UNKNOWN_SOURCE, !envelope->is_hidden);
    }
}

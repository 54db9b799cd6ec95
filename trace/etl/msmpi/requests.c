/* MS-MPI logs only the first request of an array. The others are taken to end when as many have
 * ended as were open. Failing that, a request has ended once its handle is given out again, in the
 * last call that could have ended it. */
#include "trace/etl/msmpi/requests.h"

#include <stdlib.h>
#include <string.h>

#include "trace/etl/msmpi/sends.h"
#include "trace/etl/msmpi/wildcards.h"

struct deferred_receive {
    struct envelope envelope;
    int64_t serial; /* of the latest collective when it was posted */
};

struct requests {
    struct request *items;
    size_t count, room;
    struct key_table places;
    int64_t active, active_receives, active_collectives;
    int64_t unnamed_ends; /* among the active ones */
    int64_t last_serial;
    struct deferred_receive *deferred; /* oldest first */
    size_t deferred_count, deferred_room;
};

struct requests *requests_new(void)
{
    return must_allocate(1, sizeof(struct requests));
}

void requests_free(struct requests *requests)
{
    free(requests->items);
    free(requests->deferred);
    key_table_free(&requests->places);
    free(requests);
}

struct envelope with_status(struct envelope envelope, const struct status *status)
{
    if (!status->is_logged || envelope.peer == RANK_NOBODY)
        return envelope;
    if (envelope.peer == RANK_ANY && status->source >= 0)
        envelope.peer = status->source;
    if (envelope.tag == TAG_ANY && status->tag >= 0)
        envelope.tag = status->tag;
    envelope.size = status->size;
    return envelope;
}

static struct key handle_key(int32_t handle)
{
    return (struct key){.a = (uint32_t)handle};
}

struct request *request_find(const struct rank *rank, int32_t handle)
{
    uint32_t place = key_table_find(&rank->requests->places, handle_key(handle));
    return place < rank->requests->count ? &rank->requests->items[place] : NULL;
}

struct request *request_like(const struct rank *rank, enum request_kind kind,
                             const struct envelope *envelope)
{
    struct request *found = NULL;
    for (size_t i = 0; i < rank->requests->count; i++) {
        struct request *request = &rank->requests->items[i];
        if (!request->is_persistent || request->kind != kind ||
            request->envelope.own.communicator != envelope->own.communicator ||
            request->envelope.peer != envelope->peer || request->envelope.tag != envelope->tag)
            continue;
        if (!request->is_active)
            return request;
        if (request->may_have_ended)
            found = request;
    }
    return found;
}

bool requests_have_collective(const struct rank *rank)
{
    return rank->requests->active_collectives > 0;
}

void requests_defer(struct rank *rank, const struct envelope *envelope)
{
    struct requests *requests = rank->requests;
    if (requests->deferred_count == MOST_PENDING)
        rank_remark(rank, UNKNOWN_END, !envelope->is_hidden);
    else
        must_append(requests->deferred, requests->deferred_count, requests->deferred_room) =
            (struct deferred_receive){*envelope, requests->last_serial};
}

static void end_deferred(struct rank *rank)
{
    struct requests *requests = rank->requests;
    int64_t oldest = INT64_MAX;
    for (size_t i = 0; i < requests->count; i++) {
        const struct request *request = &requests->items[i];
        if (request->kind == REQUEST_COLLECTIVE && request->is_active && request->serial < oldest)
            oldest = request->serial;
    }
    size_t ended = 0;
    for (; ended < requests->deferred_count && requests->deferred[ended].serial < oldest; ended++)
        end_receive(rank, &requests->deferred[ended].envelope, moment_now(rank->stream));
    requests->deferred_count -= ended;
    if (ended > 0)
        memmove(requests->deferred, requests->deferred + ended,
                requests->deferred_count * sizeof *requests->deferred);
}

static void set_active(struct requests *requests, struct request *request, bool is_active)
{
    int change = (int)is_active - (int)request->is_active;
    requests->active += change;
    requests->active_receives += request->kind == REQUEST_RECEIVE ? change : 0;
    requests->active_collectives += request->kind == REQUEST_COLLECTIVE ? change : 0;
    request->is_active = is_active;
    request->is_cancelled = request->may_have_ended = false;
    if (requests->unnamed_ends > requests->active)
        requests->unnamed_ends = 0;
}

static bool is_awaited(const struct request *request)
{
    return request->is_active && request->kind == REQUEST_RECEIVE &&
           request->envelope.peer != RANK_NOBODY && !request->envelope.is_hidden;
}

static void complete(struct rank *rank, struct request *request, const struct status *status,
                     struct moment moment)
{
    if (request->is_active && request->kind == REQUEST_RECEIVE) {
        struct envelope envelope = with_status(request->envelope, status);
        if (request->is_cancelled && !status->is_logged)
            rank_remark(rank, "Skipped receives that may have been cancelled", 1);
        else if (!request->is_cancelled || !status->is_cancelled)
            end_receive(rank, &envelope, moment);
    }
    set_active(rank->requests, request, false);
    if (request->kind == REQUEST_COLLECTIVE)
        end_deferred(rank);
}

/* For a request that is known to have ended, but not where. */
static void complete_late(struct rank *rank, struct request *request)
{
    if (request->may_have_ended) {
        rank->requests->unnamed_ends -= rank->requests->unnamed_ends > 0;
        complete(rank, request, &(struct status){0}, request->latest_end);
    } else {
        rank_remark(rank, UNKNOWN_END, is_awaited(request) && !request->is_cancelled);
        set_active(rank->requests, request, false);
    }
}

static void remove_request(struct requests *requests, struct request *request)
{
    key_table_forget(&requests->places, handle_key(request->handle));
    *request = requests->items[--requests->count];
    size_t place = (size_t)(request - requests->items);
    if (place < requests->count)
        key_table_must_put(&requests->places, handle_key(request->handle), (uint32_t)place);
}

void request_forget(struct rank *rank, int32_t handle)
{
    struct request *request = request_find(rank, handle);
    if (!request)
        return;
    request->may_have_ended &= request->is_persistent; /* any other is freed while at work */
    complete_late(rank, request);
    remove_request(rank->requests, request);
}

void request_start(struct rank *rank, struct request *request)
{
    complete_late(rank, request);
    set_active(rank->requests, request, true);
}

void request_add(struct rank *rank, struct request request)
{
    struct requests *requests = rank->requests;
    struct request *place = request_find(rank, request.handle);
    if (place) {
        complete_late(rank, place);
    } else if (requests->count == MOST_PENDING || request.handle == HANDLE_NO_REQUEST) {
        rank_remark(rank, UNKNOWN_END, is_awaited(&request));
        return;
    } else {
        key_table_must_put(&requests->places, handle_key(request.handle),
                           (uint32_t)requests->count);
        place = &must_append(requests->items, requests->count, requests->room);
    }
    *place = request;
    place->is_active = false;
    if (request.kind == REQUEST_COLLECTIVE)
        place->serial = ++requests->last_serial;
    set_active(requests, place, request.is_active);
}

void requests_start_rest(struct rank *rank, int32_t count)
{
    struct requests *requests = rank->requests;
    int32_t idle = 0;
    for (size_t i = 0; i < requests->count; i++)
        idle += requests->items[i].is_persistent && !requests->items[i].is_active;
    if (idle != count) {
        rank_remark(rank, "Skipped requests of MPI_Startall that the trace does not name", count);
        return;
    }
    for (size_t i = 0; i < requests->count; i++) {
        struct request *request = &requests->items[i];
        if (!request->is_persistent || request->is_active)
            continue;
        request_start(rank, request);
        if (request->kind == REQUEST_SEND)
            send_message(rank, &request->envelope);
    }
}

static void end_request(struct rank *rank, struct request *request, const struct status *status,
                        struct moment moment)
{
    complete(rank, request, status, moment);
    if (!request->is_persistent)
        remove_request(rank->requests, request);
}

/* The link that the data of an active receive comes over, if the packets are to be trusted. */
static const struct link *watched_link(const struct rank *rank, const struct request *request)
{
    if (request->kind != REQUEST_RECEIVE || !request->is_active || !has_all_packets(rank->stream))
        return NULL;
    int32_t source = rank_world_peer(rank, &request->envelope);
    return source == UNKNOWN || source == rank->process->rank ? NULL : &rank->links[source];
}

/* Notes that this call may have ended any active request. False if the packets deny it for one. */
static bool suspect_all(struct rank *rank)
{
    bool may_be_all = true;
    for (size_t i = 0; i < rank->requests->count; i++) {
        struct request *request = &rank->requests->items[i];
        const struct link *link = watched_link(rank, request);
        if (link && link->arrived <= link->received && !request->is_cancelled) {
            may_be_all = false;
        } else if (request->is_active && (!link || !request->may_have_ended ||
                                          request->activity != link->last_activity)) {
            request->may_have_ended = true;
            request->latest_end = moment_now(rank->stream);
            request->activity = link ? link->last_activity : 0;
        }
    }
    return may_be_all;
}

static void end_unnamed(struct rank *rank, int64_t count)
{
    struct requests *requests = rank->requests;
    bool may_be_all = suspect_all(rank);
    requests->unnamed_ends += count;
    if (requests->unnamed_ends < requests->active)
        return;
    bool ends_all = may_be_all && requests->unnamed_ends == requests->active;
    requests->unnamed_ends = 0;
    for (size_t i = requests->count; ends_all && i-- > 0;)
        if (requests->items[i].is_active)
            end_request(rank, &requests->items[i], &(struct status){0},
                        requests->items[i].latest_end);
}

static bool accepts(const struct envelope *envelope, const struct status *status)
{
    return (envelope->peer == status->source || envelope->peer == RANK_ANY) &&
           (envelope->tag == status->tag || envelope->tag == TAG_ANY);
}

/* The one receive that accepts the status, which means nothing if a send may have ended. */
static struct request *request_of_status(const struct rank *rank, const struct status *status)
{
    struct requests *requests = rank->requests;
    if (!status->is_logged || status->source < 0 || requests->active != requests->active_receives)
        return NULL;
    struct request *found = NULL;
    for (size_t i = 0; i < requests->count; i++) {
        struct request *request = &requests->items[i];
        if (!request->is_active || !accepts(&request->envelope, status))
            continue;
        if (found)
            return NULL;
        found = request;
    }
    return found;
}

void requests_end(struct rank *rank, const struct call *call, const struct fields *outputs)
{
    enum call_role role = call->function->role;
    int64_t count = role == ROLE_END_SOME ? outputs->value : call->inputs.count;
    if (role == ROLE_END_ANY)
        count = outputs->value >= 0;
    if (!outputs->flag || count <= 0 || !rank->requests->items)
        return;
    bool ends_first = role == ROLE_END_ALL || (role == ROLE_END_ANY && outputs->value == 0);
    struct request *request = ends_first ? request_find(rank, call->inputs.handle)
                                         : request_of_status(rank, &outputs->status);
    if (request)
        end_request(rank, request, &outputs->status, moment_now(rank->stream));
    count -= ends_first || request;
    if (count > 0)
        end_unnamed(rank, count);
}

void requests_finish(struct rank *rank, bool is_finalized)
{
    struct requests *requests = rank->requests;
    while (requests->count > 0) {
        struct request *request = &requests->items[requests->count - 1];
        request->may_have_ended &= is_finalized;
        complete_late(rank, request);
        remove_request(requests, request);
    }
    for (size_t i = 0; i < requests->deferred_count; i++)
        rank_remark(rank, UNKNOWN_END, !requests->deferred[i].envelope.is_hidden);
    requests->deferred_count = 0;
}

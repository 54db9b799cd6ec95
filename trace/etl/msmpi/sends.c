#include "trace/etl/msmpi/sends.h"

int64_t send_message(struct rank *rank, const struct envelope *envelope)
{
    struct stream *stream = rank->stream;
    int32_t peer = rank_world_peer(rank, envelope);
    if (peer == UNKNOWN) {
        if (envelope->peer != RANK_NOBODY && !envelope->is_hidden)
            rank_remark(rank, "Skipped sends in communicators whose members are unknown", 1);
        return -1;
    }
    struct link *link = &rank->links[peer];
    link->unsized_send = 0;
    if (peer == rank->process->rank) { /* it takes no packet */
        link->arrived++;
        link->last_activity = stream->records;
    }
    if (envelope->is_hidden)
        return -1;
    struct event event = rank_message_event(rank, EVENT_SEND, envelope, moment_now(stream));
    if (!window_has_room(&stream->window)) { /* one MPI_Startall may start thousands */
        window_insert(&stream->window, stream->window.end, &event);
        return -1;
    }
    int64_t position = window_push(&stream->window, &event);
    if (envelope->size == 0)
        link->unsized_send = position + 1;
    return position;
}

static bool is_eager(int32_t type)
{
    return type == PACKET_EAGER || type == PACKET_SYNCHRONOUS || type == PACKET_READY;
}

/* Where a datatype hides the size of a message, the packet with its data tells it. */
static void learn_size(struct stream *stream, struct link *link, const struct packet *packet)
{
    link->open_rendezvous += packet->type == PACKET_REQUEST;
    bool is_last_rendezvous = packet->type == PACKET_RENDEZVOUS_DATA && link->open_rendezvous > 0 &&
                              --link->open_rendezvous == 0;
    if (!is_eager(packet->type) && !is_last_rendezvous)
        return;
    struct event *send = window_find(&stream->window, link->unsized_send - 1);
    if (send && packet->size > PACKET_HEADER_SIZE)
        send->size = packet->size - PACKET_HEADER_SIZE;
    link->unsized_send = 0;
}

static struct event packet_event(const struct rank *rank, enum event_kind kind,
                                 const struct packet *packet)
{
    struct envelope envelope = {rank->process->endpoints[LOCAL_WORLD], packet->peer, packet->number,
                                .size = packet->size};
    return rank_message_event(rank, kind, &envelope, moment_now(rank->stream));
}

static struct key packet_key(int32_t sender, int32_t receiver, int32_t number)
{
    return (struct key){.a = key_pair(sender, receiver), .c = (uint32_t)number};
}

void forget_queued_packet(struct stream *stream, const struct event *event)
{
    int32_t sender = stream->log->definitions.lines[event->line].world_rank;
    if (stream->queued_packets.count > 0)
        key_table_forget(&stream->queued_packets, packet_key(sender, event->peer.rank, event->tag));
}

/* A packet is sent when it is queued, unless the step that writes it comes in time. */
static void send_packet(struct rank *rank, const struct packet *packet, bool is_hidden)
{
    struct stream *stream = rank->stream;
    struct link *link = &rank->links[packet->peer];
    struct key key = packet_key(packet->own_rank, packet->peer, packet->number);
    if (packet->number > link->last_queued) {
        learn_size(stream, link, packet);
    } else {
        uint32_t slot = key_table_find(&stream->queued_packets, key);
        if (slot == KEY_ABSENT || is_hidden)
            return;
        window_retract(&stream->window, window_position_of(&stream->window, slot));
        key_table_forget(&stream->queued_packets, key);
    }
    if (packet->step == PACKET_QUEUED && packet->number > link->last_queued)
        link->last_queued = packet->number;
    if (is_hidden)
        return;
    struct event event = packet_event(rank, EVENT_PACKET_SEND, packet);
    int64_t position = window_push(&stream->window, &event);
    if (packet->step == PACKET_QUEUED)
        key_table_must_put(&stream->queued_packets, key, (uint32_t)(position % WINDOW_SIZE));
}

void take_packet_step(struct rank *rank, const struct packet *packet, bool is_hidden)
{
    struct stream *stream = rank->stream;
    if (packet->own_rank != rank->process->rank || packet->peer < 0 ||
        packet->peer >= stream->job->world_size) {
        rank_remark(rank, "Skipped packet events that do not fit their process", 1);
        return;
    }
    struct link *link = &rank->links[packet->peer];
    if (packet->step <= PACKET_WRITTEN)
        send_packet(rank, packet, is_hidden);
    if (packet->step >= PACKET_ARRIVED)
        link->last_activity = stream->records;
    if (packet->step == PACKET_HANDLED)
        link->is_in_packet = false;
    if (packet->step != PACKET_ARRIVED)
        return;
    link->is_in_packet = true;
    link->awaited_data += packet->type == PACKET_REQUEST;
    link->awaited_data -= packet->type == PACKET_RENDEZVOUS_DATA && link->awaited_data > 0;
    link->arrived += is_eager(packet->type) || packet->type == PACKET_REQUEST;
    if (!is_hidden) {
        struct event event = packet_event(rank, EVENT_PACKET_RECEIVE, packet);
        window_push(&stream->window, &event);
    }
}

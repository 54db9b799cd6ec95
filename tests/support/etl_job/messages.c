#include "tests/support/etl_job/messages.h"

#include "tests/support/etl_job/events.h"

enum { EAGER = 0, REQUEST_TO_SEND = 4, CLEAR_TO_SEND = 5, RENDEZVOUS_DATA = 6 };
enum { PACKET_HEADER_SIZE = 40, BYTES_PER_NANOSECOND = 3 };

int comm_handle(const struct comm *comm, const struct rank *rank)
{
    return comm->stride == 1 ? COMM_WORLD : INT32_MIN + 0x04000000 + rank->number % 3;
}

/* Always longer than a tick of any clock, so that stamps keep the order of cause and effect. */
static int64_t latency(struct job *job, bool is_local)
{
    if (is_local)
        return 800 + random_below(job, 600);
    int64_t spread = 1500;
    while (spread < 500000 && random_below(job, 4) == 0)
        spread *= 3;
    return 2500 + random_below(job, spread);
}

static struct packet send_packet(struct rank *from, struct rank *to, int type, int bytes)
{
    struct link *link = &from->links[to->number];
    bool is_local = from->node == to->node;
    struct packet packet = {from, to,        ++link->packets,
                            type, from->now, from->now + latency(from->job, is_local)};
    if (packet.arrival <= link->last_arrival)
        packet.arrival = link->last_arrival + 1;
    link->last_arrival = packet.arrival;

    bool is_logged = !from->job->options.no_packets;
    if (is_logged)
        log_event(from, is_local ? MEMORY_INLINE : SOCKET_INLINE, "iiiiii", from->number,
                  to->number, packet.number, bytes > 0 ? 2 : 1, PACKET_HEADER_SIZE + bytes, type);
    from->now += bytes / BYTES_PER_NANOSECOND;
    if (is_logged)
        log_event(from, is_local ? MEMORY_SENT : SOCKET_SENT, "iii", from->number, to->number,
                  packet.number);
    return packet;
}

static void receive_packet(const struct packet *packet, int bytes)
{
    const struct rank *from = packet->from;
    struct rank *to = packet->to;
    struct job *job = to->job;
    bool is_local = from->node == to->node;
    wait_until(to, packet->arrival);
    if (!job->options.no_packets) {
        job->packets++;
        job->inter_node_packets += !is_local;
        job->reversed_packets +=
            node_apparent_time(to->node, to->now) < node_apparent_time(from->node, packet->sent);
        log_event(to, is_local ? MEMORY_PACKET : SOCKET_PACKET, "iiii", from->number, to->number,
                  packet->number, packet->type);
    }
    to->now += bytes / BYTES_PER_NANOSECOND;
    if (!job->options.no_packets)
        log_event(to, is_local ? MEMORY_RECEIVED : SOCKET_RECEIVED, "iii", from->number, to->number,
                  packet->number);
}

static int size_of(const struct message *message)
{
    return message->count * DOUBLE_SIZE;
}

static int posted_source(const struct message *message)
{
    return message->any_source ? ANY_SOURCE : message->source;
}

static int posted_tag(const struct message *message)
{
    return message->any_tag ? ANY_TAG : message->tag;
}

void start_send(struct message *message)
{
    struct rank *from = member(message->comm, message->source);
    struct rank *to = member(message->comm, message->dest);
    log_event(from, SEND_MESSAGE, "iiiiipi", comm_handle(message->comm, from), message->dest,
              message->source, message->tag, MPI_DOUBLE, message->count);
    message->packet = size_of(message) > EAGER_LIMIT
                          ? send_packet(from, to, REQUEST_TO_SEND, 0)
                          : send_packet(from, to, EAGER, size_of(message));
    from->sends[message->traffic]++;
    if (message->traffic == USER_TRAFFIC) {
        from->links[to->number].user_messages++;
        from->job->user_bytes += size_of(message);
        from->job->user_inter_node += from->node != to->node;
    }
}

void start_receive(struct message *message)
{
    struct rank *to = member(message->comm, message->dest);
    log_event(to, RECEIVE_MESSAGE, "iiiiipi", comm_handle(message->comm, to), message->dest,
              posted_source(message), posted_tag(message), MPI_DOUBLE, message->count);
    to->receives[message->traffic]++;
    to->job->user_wildcard += message->any_source || message->any_tag;
}

void finish_receive(struct message *message)
{
    if (!message->has_arrived)
        receive_packet(&message->packet, size_of(message));
    message->has_arrived = true;
}

void leave_with_status(struct rank *rank, enum call call, int requests,
                       const struct message *received)
{
    bool is_ignored =
        received == NULL || (received->any_source && rank->job->options.blind_wildcards);
    int size = is_ignored ? 0 : size_of(received);
    int source = is_ignored ? 0 : received->source;
    int tag = is_ignored ? 0 : received->tag;
    if (call == WAITALL)
        log_leave(rank, call, is_ignored ? "iib" : "iibiiiii", 0, requests, !is_ignored, size, 0,
                  source, tag, 0);
    else if (call == TEST)
        log_leave(rank, call, is_ignored ? "i" : "iiiiii", 1, size, 0, source, tag, 0);
    else
        log_leave(rank, call, is_ignored ? "" : "iiiii", size, 0, source, tag, 0);
}

static struct rank *enter_send(struct message *message, enum call call)
{
    struct rank *from = member(message->comm, message->source);
    log_enter(from, call, "piiiii", message->count, MPI_DOUBLE, message->dest, message->tag,
              comm_handle(message->comm, from));
    start_send(message);
    return from;
}

static struct rank *enter_receive(struct message *message, enum call call)
{
    struct rank *to = member(message->comm, message->dest);
    log_enter(to, call, "piiiii", message->count, MPI_DOUBLE, posted_source(message),
              posted_tag(message), comm_handle(message->comm, to));
    start_receive(message);
    return to;
}

void mpi_send(struct message *message)
{
    log_leave(enter_send(message, SEND), SEND, "");
}

void mpi_recv(struct message *message)
{
    struct rank *to = enter_receive(message, RECV);
    finish_receive(message);
    leave_with_status(to, RECV, 1, message);
}

void mpi_isend(struct message *message, int request)
{
    log_leave(enter_send(message, ISEND), ISEND, "i", request);
}

void mpi_irecv(struct message *message, int request)
{
    log_leave(enter_receive(message, IRECV), IRECV, "i", request);
}

void mpi_rendezvous(struct message *message)
{
    struct rank *from = enter_send(message, SEND);
    struct rank *to = enter_receive(message, RECV);
    receive_packet(&message->packet, 0);
    struct packet clearance = send_packet(to, from, CLEAR_TO_SEND, 0);
    receive_packet(&clearance, 0);
    message->packet = send_packet(from, to, RENDEZVOUS_DATA, size_of(message));
    log_leave(from, SEND, "");
    finish_receive(message);
    leave_with_status(to, RECV, 1, message);
}

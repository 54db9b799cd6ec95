#include "tests/support/etl_job/events.h"

#include <stdarg.h>
#include <string.h>

enum { PERFINFO_RECORD = 0x10, EVENT_RECORD = 0x12, EVENT_HEADER_SIZE = 80, PAYLOAD_ROOM = 64 };
enum { COMMUNICATION_CHANNEL = 16, API_CHANNEL = 17, DEBUG_CHANNEL = 18 };
enum { POINT_TO_POINT = 0x1, POLLING = 0x2, COLLECTIVE = 0x4, COMM = 0x10, DATATYPE = 0x100 };
enum { STARTUP = 0x1000, SOCKET = 0x8000, MEMORY = 0x10000, MESSAGE = 0x40000 };

#define PACKET_IN (UINT64_C(1) << 40)
#define PACKET_OUT (UINT64_C(1) << 41)
#define API_ENTER (UINT64_C(1) << 45)
#define API_LEAVE (UINT64_C(1) << 46)

static const uint8_t mpi_provider[16] = {0xbf, 0xc0, 0x09, 0x5b, 0x3f, 0x45, 0xe6, 0x43,
                                         0xb3, 0x44, 0x43, 0x51, 0x48, 0xa1, 0x44, 0x43};
static const uint8_t channel_provider[16] = {0xf7, 0x4e, 0xd6, 0xe6, 0x35, 0xea, 0x3c, 0x4d,
                                             0xa6, 0x57, 0x31, 0xc5, 0x31, 0x1d, 0x17, 0x59};
static const uint8_t other_provider[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

struct descriptor {
    const uint8_t *provider;
    int id, task, opcode, level, channel;
    uint64_t keywords;
};

static const struct {
    const char *name;
    int enter_id, task;
    uint64_t keywords;
} calls[CALL_COUNT] = {
    [ALLREDUCE] = {"MPI_Allreduce", 151, 27, COLLECTIVE},
    [BARRIER] = {"MPI_Barrier", 163, 31, COLLECTIVE},
    [BCAST] = {"MPI_Bcast", 166, 32, COLLECTIVE},
    [COMM_FREE] = {"MPI_Comm_free", 208, 46, COMM},
    [COMM_RANK] = {"MPI_Comm_rank", 217, 49, COMM},
    [COMM_SIZE] = {"MPI_Comm_size", 229, 53, COMM},
    [COMM_SPLIT] = {"MPI_Comm_split", 232, 54, COMM},
    [FINALIZE] = {"MPI_Finalize", 460, 130, STARTUP},
    [GET_COUNT] = {"MPI_Get_count", 247, 59, DATATYPE},
    [INIT] = {"MPI_Init", 463, 131, STARTUP},
    [IRECV] = {"MPI_Irecv", 508, 146, POINT_TO_POINT},
    [ISEND] = {"MPI_Isend", 514, 148, POINT_TO_POINT},
    [PACK] = {"MPI_Pack", 253, 61, DATATYPE},
    [RECV] = {"MPI_Recv", 523, 151, POINT_TO_POINT},
    [SEND] = {"MPI_Send", 541, 157, POINT_TO_POINT},
    [TEST] = {"MPI_Test", 580, 170, POLLING},
    [UNPACK] = {"MPI_Unpack", 334, 88, DATATYPE},
    [WAIT] = {"MPI_Wait", 568, 166, POINT_TO_POINT},
    [WAITALL] = {"MPI_Waitall", 571, 167, POINT_TO_POINT},
};

static const struct descriptor events[] = {
    [RANK_STARTED] = {channel_provider, 200, 0, 0, 4, DEBUG_CHANNEL, 0x8},
    [RANK_FINISHED] = {channel_provider, 201, 0, 0, 4, DEBUG_CHANNEL, 0x8},
    [SEND_MESSAGE] = {mpi_provider, 921, 280, 0, 4, COMMUNICATION_CHANNEL, MESSAGE},
    [RECEIVE_MESSAGE] = {mpi_provider, 922, 281, 0, 4, COMMUNICATION_CHANNEL, MESSAGE},
    [SOCKET_INLINE] = {mpi_provider, 900, 276, 13, 4, COMMUNICATION_CHANNEL, SOCKET | PACKET_OUT},
    [SOCKET_SENT] = {mpi_provider, 905, 276, 15, 4, COMMUNICATION_CHANNEL, SOCKET},
    [SOCKET_PACKET] = {mpi_provider, 915, 277, 16, 4, COMMUNICATION_CHANNEL, SOCKET | PACKET_IN},
    [SOCKET_RECEIVED] = {mpi_provider, 909, 277, 15, 4, COMMUNICATION_CHANNEL, SOCKET},
    [MEMORY_INLINE] = {mpi_provider, 898, 278, 13, 4, COMMUNICATION_CHANNEL, MEMORY | PACKET_OUT},
    [MEMORY_SENT] = {mpi_provider, 904, 278, 15, 4, COMMUNICATION_CHANNEL, MEMORY},
    [MEMORY_PACKET] = {mpi_provider, 913, 279, 16, 4, COMMUNICATION_CHANNEL, MEMORY | PACKET_IN},
    [MEMORY_RECEIVED] = {mpi_provider, 907, 279, 15, 4, COMMUNICATION_CHANNEL, MEMORY},
};

const char *call_name(enum call call)
{
    return calls[call].name;
}

static void add_event(struct rank *rank, const struct descriptor *event, const uint8_t *payload,
                      size_t payload_size)
{
    int64_t stamp = node_stamp(rank->node, rank->now);
    size_t size = EVENT_HEADER_SIZE + payload_size;
    uint8_t *record = node_add_record(rank->node, rank->cpu, EVENT_RECORD, size, stamp);
    uint64_t channel_bit = UINT64_C(1) << (63 - (event->channel - COMMUNICATION_CHANNEL));
    put(record, 2, (int64_t)size);
    put(record + 8, 4, rank->pid + 4);
    put(record + 12, 4, rank->pid);
    put(record + 16, 8, stamp);
    memcpy(record + 24, event->provider, 16);
    put(record + 40, 2, event->id);
    put(record + 43, 1, event->channel);
    put(record + 44, 1, event->level);
    put(record + 45, 1, event->opcode);
    put(record + 46, 2, event->task);
    put(record + 48, 8, (int64_t)(event->keywords | channel_bit));
    memcpy(record + EVENT_HEADER_SIZE, payload, payload_size);
    rank->node->mpi_events += event->provider == mpi_provider;
    rank->now += 150 + random_below(rank->job, 256);
}

static void add_fields(struct rank *rank, const struct descriptor *event, const char *layout,
                       va_list fields)
{
    uint8_t payload[PAYLOAD_ROOM] = {0};
    uint8_t *at = payload;
    for (; *layout != '\0'; layout++) {
        if (*layout == 'p')
            at = put(at, rank->node->pointer, 0x2F0000 + 0x1000 * (at - payload));
        else
            at = put(at, *layout == 'b' ? 1 : 4, va_arg(fields, int));
    }
    add_event(rank, event, payload, (size_t)(at - payload));
}

static struct descriptor describe_call(enum call call, bool is_leave)
{
    return (struct descriptor){
        .provider = mpi_provider,
        .id = calls[call].enter_id + is_leave,
        .task = calls[call].task,
        .opcode = is_leave ? 2 : 1,
        .level = calls[call].keywords == POLLING ? 5 : 4,
        .channel = API_CHANNEL,
        .keywords = calls[call].keywords | (is_leave ? API_LEAVE : API_ENTER),
    };
}

void log_enter(struct rank *rank, enum call call, const char *layout, ...)
{
    struct descriptor event = describe_call(call, false);
    va_list fields;
    va_start(fields, layout);
    add_fields(rank, &event, layout, fields);
    va_end(fields);
    rank->calls[call]++;
    rank->outer_calls[call] += rank->depth++ == 0; /* only collectives hold other calls */
}

void log_leave(struct rank *rank, enum call call, const char *layout, ...)
{
    struct descriptor event = describe_call(call, true);
    va_list fields;
    va_start(fields, layout);
    add_fields(rank, &event, layout, fields);
    va_end(fields);
    rank->depth--;
}

void log_event(struct rank *rank, enum event event, const char *layout, ...)
{
    va_list fields;
    va_start(fields, layout);
    add_fields(rank, &events[event], layout, fields);
    va_end(fields);
}

void log_other_provider(struct rank *rank)
{
    static const uint8_t text[] = "not an MPI event";
    struct descriptor event = describe_call(SEND, false);
    event.provider = other_provider;
    add_event(rank, &event, text, sizeof text);
}

void log_kernel_sample(struct node *node, int cpu, int64_t time)
{
    int64_t stamp = node_stamp(node, time);
    size_t size = 16 + (size_t)node->pointer + 8;
    uint8_t *record = node_add_record(node, cpu, PERFINFO_RECORD, size, stamp);
    put(record, 2, 2);
    put(record + 4, 2, (int64_t)size);
    put(record + 6, 2, 0x0F2E); /* a sample of the profiler */
    put(record + 8, 8, stamp);
    put(record + 16, node->pointer, 0x77001234);
}

#include "trace/etl/msmpi/manifest.h"

#include "common/cursor.h"
#include "trace/etl/bytes.h"

static const uint8_t mpi_provider[ETL_GUID_SIZE] = {0xbf, 0xc0, 0x09, 0x5b, 0x3f, 0x45, 0xe6, 0x43,
                                                    0xb3, 0x44, 0x43, 0x51, 0x48, 0xa1, 0x44, 0x43};
static const uint8_t channel_provider[ETL_GUID_SIZE] = {
    0xf7, 0x4e, 0xd6, 0xe6, 0x35, 0xea, 0x3c, 0x4d, 0xa6, 0x57, 0x31, 0xc5, 0x31, 0x1d, 0x17, 0x59};

enum {
    ID_RANK_AT_INIT = 200,
    ID_RANK_AT_FINALIZE = 201,
    /* Each step has an ID for sockets, shared memory and Network Direct. */
    ID_QUEUE = 892,
    ID_INLINE = 898,
    ID_CONTINUE = 901,
    ID_RECEIVE_DONE = 907,
    ID_HEAD = 910,
    ID_PACKET = 913,
    ID_DATA = 916,
    ID_FIRST_MESSAGE = 919,
    ID_RECEIVE_MESSAGE = 922,
    STATUS_SIZE = 20,
};

static int32_t take_i32(struct cursor *c)
{
    return etl_i32(cursor_field(c, 4));
}

/* An ignored status is left out, so its absence is no damage. */
static struct status take_status(struct cursor *c, bool is_in_array)
{
    if (cursor_left(c) < (size_t)STATUS_SIZE + is_in_array || (is_in_array && cursor_u8(c) == 0))
        return (struct status){0};
    uint64_t bits = etl_u64(cursor_field(c, 8));
    int32_t source = take_i32(c);
    return (struct status){true, bits >> 63, source, take_i32(c), (int64_t)(bits & INT64_MAX)};
}

static void take_field(struct cursor *c, char letter, size_t pointer_size, struct fields *fields)
{
    // clang-format off
    switch (letter) {
    case 'c': fields->communicator = take_i32(c); break;
    case 'n': fields->count = take_i32(c); break;
    case 't': fields->type = take_i32(c); break;
    case 'p': fields->peer = take_i32(c); break;
    case 'g': fields->tag = take_i32(c); break;
    case 'N': fields->receive_count = take_i32(c); break;
    case 'T': fields->receive_type = take_i32(c); break;
    case 'P': fields->source = take_i32(c); break;
    case 'G': fields->wanted_tag = take_i32(c); break;
    case 'h': fields->handle = take_i32(c); break;
    case 'H': fields->handle = cursor_u8(c) ? take_i32(c) : HANDLE_NO_REQUEST; break;
    case 'k': fields->color = take_i32(c); break;
    case 'K': fields->key = take_i32(c); break;
    case 'f': fields->flag = take_i32(c); break;
    case 'v': fields->value = take_i32(c); break;
    case 'z': fields->status = take_status(c, false); break;
    case 'Z': fields->status = take_status(c, true); break;
    case '*': cursor_take(c, pointer_size); break;
    case '$': cursor_take(c, strnlen((const char *)c->at, cursor_left(c)) + 1); break;
    case '[': cursor_take(c, (size_t)4 * cursor_u8(c)); break;
    default: cursor_take(c, 4);
    }
    // clang-format on
}

static void take_call(struct cursor *c, const struct etl_record *record, struct meaning *meaning)
{
    static const enum meaning_kind kinds[] = {MEANS_ENTER, MEANS_LEAVE, MEANS_FAILURE};
    meaning->kind = MEANS_OTHER;
    for (int back = 0; back < 3 && back <= record->id; back++) {
        const struct msmpi_function *function = &msmpi_functions[record->id - back];
        if (!function->name)
            continue;
        meaning->kind = kinds[back];
        meaning->function = function;
        meaning->fields = (struct fields){.communicator = HANDLE_WORLD,
                                          .count = 1,
                                          .peer = RANK_NOBODY,
                                          .receive_count = 1,
                                          .source = RANK_NOBODY,
                                          .handle = HANDLE_NO_REQUEST,
                                          .flag = 1};
        const char *layouts[] = {function->inputs, function->outputs, ""};
        for (const char *letter = layouts[back]; *letter; letter++)
            take_field(c, *letter, record->pointer_size, &meaning->fields);
        return;
    }
}

static struct message take_message(struct cursor *c, const struct etl_record *record)
{
    struct message message = {record->id != ID_RECEIVE_MESSAGE, .communicator = take_i32(c)};
    *(message.is_send ? &message.peer : &message.own_rank) = take_i32(c);
    *(message.is_send ? &message.own_rank : &message.peer) = take_i32(c);
    message.tag = take_i32(c);
    message.type = take_i32(c);
    cursor_take(c, record->pointer_size);
    message.count = take_i32(c);
    return message;
}

static enum packet_step step_of(int id)
{
    if (id < ID_INLINE)
        return PACKET_QUEUED;
    if (id < ID_CONTINUE || (id >= ID_HEAD && id < ID_PACKET))
        return PACKET_WRITTEN;
    if (id < ID_RECEIVE_DONE)
        return PACKET_SENDING;
    if (id < ID_HEAD)
        return PACKET_HANDLED;
    return id < ID_DATA ? PACKET_ARRIVED : PACKET_RECEIVING;
}

static struct packet take_packet(struct cursor *c, int id)
{
    struct packet packet = {.step = step_of(id)};
    bool is_sent = packet.step < PACKET_ARRIVED;
    *(is_sent ? &packet.own_rank : &packet.peer) = take_i32(c);
    *(is_sent ? &packet.peer : &packet.own_rank) = take_i32(c);
    packet.number = take_i32(c);
    if (packet.step <= PACKET_WRITTEN) {
        cursor_take(c, 4);
        packet.size = (uint32_t)take_i32(c);
    }
    if (packet.step <= PACKET_WRITTEN || packet.step == PACKET_ARRIVED)
        packet.type = take_i32(c);
    return packet;
}

void msmpi_decode(const struct etl_record *record, struct meaning *meaning)
{
    meaning->kind = MEANS_NOTHING;
    if (record->kind != ETL_EVENT)
        return;
    struct cursor c = cursor_over(record->payload, record->payload_size, 0);
    if (memcmp(record->provider, mpi_provider, ETL_GUID_SIZE) != 0) {
        if ((record->id == ID_RANK_AT_INIT || record->id == ID_RANK_AT_FINALIZE) &&
            memcmp(record->provider, channel_provider, ETL_GUID_SIZE) == 0 && cursor_left(&c) >= 4)
            *meaning = (struct meaning){MEANS_RANK, .rank = take_i32(&c)};
        return;
    }
    if (record->id >= MSMPI_ID_LIMIT) {
        meaning->kind = MEANS_OTHER;
    } else if (record->id < ID_QUEUE || record->id > ID_RECEIVE_MESSAGE) {
        take_call(&c, record, meaning);
    } else if (record->id < ID_FIRST_MESSAGE) {
        meaning->kind = MEANS_PACKET;
        meaning->packet = take_packet(&c, record->id);
    } else {
        meaning->kind = MEANS_MESSAGE;
        meaning->message = take_message(&c, record);
    }
    if (c.overrun)
        meaning->kind = MEANS_DAMAGE;
}

#include "trace/clog2/print/record_text.h"

#include <float.h>
#include <math.h>

#include "trace/clog2/peer_list.h"
#include "trace/clog2/tool_text.h"

/* Enough for "%f" of any number, and for a header with a message's fields. */
enum { SECONDS_ROOM = DBL_MAX_10_EXP + 16, LINE_ROOM = SECONDS_ROOM + 256 };

#define put_literal(at, text) ((char *)mempcpy(at, text, sizeof(text) - 1))

static inline char *put_two_digits(char *at, uint32_t value)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    return mempcpy(at, pairs + 2 * (size_t)value, 2);
}

static inline char *put_integer(char *at, int32_t value)
{
    uint32_t digits = (uint32_t)value;
    if (digits >= 1000)
        return at + integer_text(at, value);
    if (digits >= 10 && digits < 100)
        return put_two_digits(at, digits);
    *at = (char)('0' + (digits < 10 ? digits : digits / 100));
    return digits < 10 ? at + 1 : put_two_digits(at + 1, digits % 100);
}

/* As "%f". Below 1e6 the product is off by less than 1e-4, so only near a tie is printf needed. */
static char *put_seconds(char *at, double seconds)
{
    if (!signbit(seconds) && seconds < 1e6) {
        double scaled = seconds * 1e6;
        int64_t microseconds = (int64_t)scaled;
        double rest = scaled - (double)microseconds;
        if (fabs(rest - 0.5) > 2e-4) {
            microseconds += rest > 0.5;
            uint32_t fraction = (uint32_t)(microseconds % 1000000);
            at = put_literal(put_integer(at, (int32_t)(microseconds / 1000000)), ".");
            at = put_two_digits(at, fraction / 10000);
            at = put_two_digits(at, fraction / 100 % 100);
            return put_two_digits(at, fraction % 100);
        }
    }
    return at + snprintf(at, SECONDS_ROOM, "%f", seconds);
}

static inline char *put_header(char *at, const struct clog2_record *record)
{
    at = put_seconds(put_literal(at, "ts="), record->time);
    at = put_integer(put_literal(at, " icomm="), record->comm);
    at = put_integer(put_literal(at, " rank="), record->rank);
    at = put_integer(put_literal(at, " thd="), record->thread);
    return put_literal(at, " type=");
}

static char *put_message(char *at, const struct clog2_record *record)
{
    if (record->message.event == CLOG2_SEND)
        at = put_literal(at, "msg  et=send");
    else if (record->message.event == CLOG2_RECEIVE)
        at = put_literal(at, "msg  et=recv");
    else
        at = put_literal(put_integer(put_literal(at, "msg  et=unk("), record->message.event), ")");
    at = put_integer(put_literal(at, " icomm="), record->message.comm);
    at = put_integer(put_literal(at, " rank="), record->message.rank);
    at = put_integer(put_literal(at, " tag="), record->message.tag);
    return put_integer(put_literal(at, " sz="), record->message.size);
}

static void print_text(struct output *out, const char *title, const char *text)
{
    output_text(out, title);
    output_safe_text(out, text);
}

static void print_definition(struct output *out, const struct clog2_record *record)
{
    const struct clog2_definition *definition = &record->definition;
    if (record->type == CLOG2_STATE_DEFINITION)
        output_format(out, "sdef state=%d s_et=%d e_et=%d", definition->state, definition->event,
                      definition->end_event);
    else
        output_format(out, "edef et=%d", definition->event);
    print_text(out, " color=", definition->color);
    print_text(out, " name=", definition->name);
    print_text(out, " fmt=", definition->format);
}

static const char *comm_event_name(int32_t event)
{
    /* clang-format off */
    switch (event) {
    case CLOG2_WORLD_CREATE: return "CommWorldCreate";
    case CLOG2_SELF_CREATE:  return "CommSelfCreate";
    case CLOG2_COMM_FREE:    return "CommFree";
    case CLOG2_INTRA_CREATE: return "IntraCommCreate";
    case CLOG2_LOCAL_GROUP:  return "LocalIntraComm";
    case CLOG2_REMOTE_GROUP: return "RemoteIntraComm";
    case CLOG2_INTER_CREATE: return "InterCommCreate";
    default:                 return NULL;
    }
    /* clang-format on */
}

static void print_comm(struct output *out, const struct clog2_record *record)
{
    const char *name = comm_event_name(record->created.event);
    if (name)
        output_format(out, "comm et=%-15s", name);
    else
        output_format(out, "comm et=unk(%d)", record->created.event);
    output_format(out, " icomm=%d rank=%d wrank=%d gcomm=", record->created.comm,
                  record->created.rank, record->created.world_rank);
    clog2_print_gid(out, &record->created.gid);
}

static void print_cargo(struct output *out, const uint8_t cargo[CLOG2_CARGO_SIZE])
{
    struct clog2_peer peer = clog2_load_peer(cargo);
    output_text(out, " bytes=");
    if (clog2_is_peer(cargo))
        output_format(out, "(peer=%d, tag=%d)", peer.world_rank, peer.tag);
    else if (clog2_is_peer_list(cargo))
        for (size_t position = 0; clog2_next_peer(cargo, &position, &peer);)
            output_format(out, "(peer=%d, tag=%d)", peer.world_rank, peer.tag);
    else
        output_safe_bytes(out, (const char *)cargo, strnlen((const char *)cargo, CLOG2_CARGO_SIZE));
}

/* What is left when the numbers of bare, cargo and message records are printed. */
static void print_rest(struct output *out, const struct clog2_record *record)
{
    switch (record->type) {
    case CLOG2_STATE_DEFINITION:
    case CLOG2_EVENT_DEFINITION:
        print_definition(out, record);
        break;
    case CLOG2_CONSTANT:
        output_format(out, "cdef et=%d", record->constant.event);
        print_text(out, " name=", record->constant.name);
        output_format(out, " value=%d", record->constant.value);
        break;
    case CLOG2_CARGO:
        print_cargo(out, record->cargo);
        break;
    case CLOG2_COLLECTIVE:
        output_format(out, "coll et=unk(%d)root=%d sz=%d", record->collective.event,
                      record->collective.root, record->collective.size);
        break;
    case CLOG2_COMM:
        print_comm(out, record);
        break;
    case CLOG2_LOCATION:
        output_format(out, "loc  srcid=%d line=%d", record->location.id, record->location.line);
        print_text(out, " file=", record->location.file);
        break;
    case CLOG2_SHIFT:
        output_format(out, "shft shift=%f", record->shift);
        break;
    default:
        break;
    }
}

void print_record_header(struct output *out, const struct clog2_record *record)
{
    char *at = put_header(output_reserve(out, LINE_ROOM), record);
    out->size = (size_t)(at - out->text);
}

void print_record(struct output *out, const struct clog2_record *record)
{
    char *at = put_header(output_reserve(out, LINE_ROOM), record);
    if (record->type == CLOG2_BARE)
        at = put_integer(put_literal(at, "bare et="), record->event);
    else if (record->type == CLOG2_CARGO)
        at = put_integer(put_literal(at, "cago et="), record->event);
    else if (record->type == CLOG2_MESSAGE)
        at = put_message(at, record);
    out->size = (size_t)(at - out->text);
    print_rest(out, record);
}

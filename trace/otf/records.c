/* Takes OTF's event records from the library. */
#include "trace/otf/reader.h"

/* The library decides what a handler is given. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

static int skip(void *context, const char *text)
{
    struct otf_reader *reader = context;
    remark(&reader->archive.log->remarks, text, 1);
    return OTF_RETURN_OK;
}

static bool locate(struct otf_reader *reader, uint64_t time, uint32_t process, struct moment *at)
{
    *at = (struct moment){&reader->current->source, places_thread(&reader->archive.places, process),
                          time};
    if (at->thread == KEY_ABSENT)
        skip(reader, "Skipped records of processes that are not defined");
    return at->thread != KEY_ABSENT;
}

static const struct function *function_of(struct otf_reader *reader, uint32_t id)
{
    return functions_call(&reader->archive.functions, reader->current->id, id);
}

static int take_enter(void *context, uint64_t time, uint32_t function, uint32_t process,
                      uint32_t source, OTF_KeyValueList *list)
{
    struct otf_reader *reader = context;
    struct moment at;
    if (locate(reader, time, process, &at))
        archive_enter(&reader->archive, at, function_of(reader, function));
    return OTF_RETURN_OK;
}

static int take_leave(void *context, uint64_t time, uint32_t function, uint32_t process,
                      uint32_t source, OTF_KeyValueList *list)
{
    struct otf_reader *reader = context;
    struct moment at;
    if (locate(reader, time, process, &at))
        archive_leave(&reader->archive, at, function ? function_of(reader, function) : NULL);
    return OTF_RETURN_OK;
}

/* The peer is a process, whatever the group. */
static int take_message(struct otf_reader *reader, enum event_kind kind, uint64_t time,
                        uint32_t process, uint32_t peer, uint32_t group, uint32_t tag,
                        uint32_t size)
{
    struct places *places = &reader->archive.places;
    struct moment at;
    if (locate(reader, time, process, &at))
        archive_message(&reader->archive, at,
                        (struct archive_message){kind, places_communicator(places, group),
                                                 places_thread(places, peer), tag, size});
    return OTF_RETURN_OK;
}

static int take_send(void *context, uint64_t time, uint32_t process, uint32_t peer, uint32_t group,
                     uint32_t tag, uint32_t size, uint32_t source, OTF_KeyValueList *list)
{
    return take_message(context, EVENT_SEND, time, process, peer, group, tag, size);
}

static int take_receive(void *context, uint64_t time, uint32_t process, uint32_t peer,
                        uint32_t group, uint32_t tag, uint32_t size, uint32_t source,
                        OTF_KeyValueList *list)
{
    return take_message(context, EVENT_RECEIVE, time, process, peer, group, tag, size);
}

static int take_collective(void *context, uint64_t time, uint32_t process, uint32_t operation,
                           uint64_t match, uint32_t group, uint32_t root, uint64_t sent,
                           uint64_t received, uint32_t source, OTF_KeyValueList *list)
{
    struct otf_reader *reader = context;
    struct places *places = &reader->archive.places;
    struct moment at;
    if (locate(reader, time, process, &at))
        archive_collective(&reader->archive, at,
                           (struct archive_collective){places_communicator(places, group),
                                                       places_thread(places, root), sent,
                                                       received});
    return OTF_RETURN_OK;
}

/* Older versions have one record in place of a begin and an end. */
static int take_old_collective(void *context, uint64_t time, uint32_t process, uint32_t operation,
                               uint32_t group, uint32_t root, uint32_t sent, uint32_t received,
                               uint64_t duration, uint32_t source, OTF_KeyValueList *list)
{
    return take_collective(context, time, process, operation, 0, group, root, sent, received,
                           source, list);
}

/* Each has the library's name for its record, a remark, and what follows the time. */
// clang-format off
#define RMA_TRANSFER uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e, uint64_t f, uint32_t g, LIST
#define LIST OTF_KeyValueList *list
#define SKIPPED_RECORDS(X) \
    X(COUNTER, "counter values", uint32_t a, uint32_t b, uint64_t c, LIST) \
    X(EVENTCOMMENT, "comments", uint32_t a, const char *b, LIST) \
    X(MARKER, "markers", uint32_t a, uint32_t b, const char *c, LIST) \
    X(NOOP, "empty records", uint32_t a, LIST) \
    X(BEGINPROCESS, "begins and ends of processes", uint32_t a, LIST) \
    X(ENDPROCESS, "begins and ends of processes", uint32_t a, LIST) \
    X(FILEOPERATION, "I/O records", uint32_t a, uint32_t b, uint64_t c, uint32_t d, uint64_t e, uint64_t f, uint32_t g, LIST) \
    X(BEGINFILEOP, "I/O records", uint32_t a, uint64_t b, uint32_t c, LIST) \
    X(ENDFILEOP, "I/O records", uint32_t a, uint32_t b, uint64_t c, uint64_t d, uint32_t e, uint64_t f, uint32_t g, LIST) \
    X(RMAPUT, "one-sided records", RMA_TRANSFER) \
    X(RMAPUTRE, "one-sided records", RMA_TRANSFER) \
    X(RMAGET, "one-sided records", RMA_TRANSFER) \
    X(RMAEND, "one-sided records", uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e, LIST) \
    X(UNKNOWN, "records of unknown kinds", uint32_t a, const char *b)
// clang-format on

#define DEFINE_SKIPPER(record, text, ...)                                                          \
    static int skip_##record(void *context, uint64_t time, __VA_ARGS__)                            \
    {                                                                                              \
        return skip(context, "Skipped " text);                                                     \
    }
#define SET_SKIPPER(record, ...)                                                                   \
    OTF_HANDLE(reader->handlers, OTF_##record##_RECORD, skip_##record, reader);

SKIPPED_RECORDS(DEFINE_SKIPPER)

/* NOLINTEND(misc-unused-parameters) */

void otf_handle_events(struct otf_reader *reader)
{
    OTF_HANDLE(reader->handlers, OTF_ENTER_RECORD, take_enter, reader);
    OTF_HANDLE(reader->handlers, OTF_LEAVE_RECORD, take_leave, reader);
    OTF_HANDLE(reader->handlers, OTF_SEND_RECORD, take_send, reader);
    OTF_HANDLE(reader->handlers, OTF_RECEIVE_RECORD, take_receive, reader);
    OTF_HANDLE(reader->handlers, OTF_BEGINCOLLOP_RECORD, take_collective, reader);
    OTF_HANDLE(reader->handlers, OTF_COLLOP_RECORD, take_old_collective, reader);
    SKIPPED_RECORDS(SET_SKIPPER)
}

/* A CLOG2 record in the host's byte order. It owns all its bytes, so it can be copied and kept.
 * clog2(5) describes the format. */
#ifndef TRACE_CLOG2_RECORD_H
#define TRACE_CLOG2_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum clog2_type {
    CLOG2_END_OF_LOG,
    CLOG2_END_OF_BLOCK,
    CLOG2_STATE_DEFINITION,
    CLOG2_EVENT_DEFINITION,
    CLOG2_CONSTANT,
    CLOG2_BARE,
    CLOG2_CARGO,
    CLOG2_MESSAGE,
    CLOG2_COLLECTIVE,
    CLOG2_COMM,
    CLOG2_LOCATION,
    CLOG2_SHIFT,
};

enum {
    CLOG2_TYPE_COUNT = CLOG2_SHIFT + 1,
    CLOG2_HEADER_SIZE = 24,
    CLOG2_LARGEST_RECORD = 136,
    CLOG2_COLOR_SIZE = 24,
    CLOG2_NAME_SIZE = 32,
    CLOG2_FORMAT_SIZE = 40,
    CLOG2_FILE_NAME_SIZE = 40,
    CLOG2_CARGO_SIZE = 32,
    CLOG2_HOST_SIZE = 20,
};

enum { CLOG2_SEND = -101, CLOG2_RECEIVE = -102, CLOG2_NO_COMM = -999999999 };

/* What a CLOG2_COMM record reports. */
enum clog2_comm_event {
    CLOG2_WORLD_CREATE = 0,
    CLOG2_SELF_CREATE = 1,
    CLOG2_COMM_FREE = 10,
    CLOG2_INTRA_CREATE = 100,
    CLOG2_LOCAL_GROUP = 101,
    CLOG2_REMOTE_GROUP = 102,
    CLOG2_INTER_CREATE = 1000,
};

/* Names one communicator across processes and files. */
struct clog2_gid {
    double time;
    int32_t random;
    char host[CLOG2_HOST_SIZE]; /* padded with NULs, but perhaps without any */
};

/* Of a state, or of a solo event, which has only `event`. Every text ends in a NUL. */
struct clog2_definition {
    int32_t state, event, end_event;
    char color[CLOG2_COLOR_SIZE + 1], name[CLOG2_NAME_SIZE + 1], format[CLOG2_FORMAT_SIZE + 1];
};

struct clog2_record {
    double time;    /* as the file has it, so not always finite */
    int64_t offset; /* in its file */
    enum clog2_type type;
    int32_t comm, rank, thread; /* the rank is within that communicator */
    union {
        struct { /* of CLOG2_BARE and CLOG2_CARGO */
            int32_t event;
            uint8_t cargo[CLOG2_CARGO_SIZE];
        };
        struct clog2_definition definition;
        struct {
            int32_t event, value;
            char name[CLOG2_NAME_SIZE + 1];
        } constant;
        struct {
            int32_t event, comm, rank, tag, size; /* `comm` and `rank` are the peer's */
        } message;
        struct {
            int32_t event, root, size;
        } collective;
        struct { /* of CLOG2_COMM; `comm` is CLOG2_NO_COMM if none was made */
            int32_t event, comm, rank, world_rank;
            struct clog2_gid gid;
        } created;
        struct {
            int32_t id, line;
            char file[CLOG2_FILE_NAME_SIZE + 1];
        } location;
        double shift;
    };
};

static inline bool clog2_is_event(const struct clog2_record *record)
{
    return record->type == CLOG2_BARE || record->type == CLOG2_CARGO;
}

static inline bool clog2_is_event_or_message(const struct clog2_record *record)
{
    return record->type >= CLOG2_BARE && record->type <= CLOG2_MESSAGE;
}

static inline bool clog2_is_definition(const struct clog2_record *record)
{
    return record->type == CLOG2_STATE_DEFINITION || record->type == CLOG2_EVENT_DEFINITION;
}

/* In a file, with the header. */
static inline size_t clog2_record_size(enum clog2_type type)
{
    static const uint8_t body_sizes[CLOG2_TYPE_COUNT] = {0,  0,  112, 104, 40, 8,
                                                         40, 24, 16,  48,  48, 8};
    return CLOG2_HEADER_SIZE + (size_t)body_sizes[type];
}

#endif

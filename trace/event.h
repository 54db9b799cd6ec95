/* The event stream: the few things that every event log comes down to. */
#ifndef TRACE_EVENT_H
#define TRACE_EVENT_H

#include <stddef.h>
#include <stdint.h>

#include "common/limits.h"

enum { MOST_EVENT_INFO = 32 }; /* bytes, as in CLOG2 */

enum event_kind {
    EVENT_ENTER,
    EVENT_LEAVE,
    EVENT_MARK,
    EVENT_SEND,    /* no later than the data leaves */
    EVENT_RECEIVE, /* no earlier than it has arrived */
    /* These three are not drawn. A packet's peer is a world rank, and its tag is its number. */
    EVENT_PACKET_SEND,
    EVENT_PACKET_RECEIVE,
    EVENT_COLLECTIVE, /* follows the enter of a collective call, on its communicator's line */
};

enum { NO_ROOT = -1 };

/* One end of a message. Its thread does not count in matching. */
struct endpoint {
    int32_t communicator, rank; /* the rank within that communicator */
};

struct event {
    double time; /* seconds; finite */
    enum event_kind kind;
    uint32_t line; /* its place in the definitions' lines */
    union {
        struct {               /* of an enter, a leave or a mark */
            uint32_t category; /* its place in the definitions' categories */
            uint32_t info_size;
            const uint8_t *info; /* SLOG2 info bytes */
        };
        struct { /* of a send or a receive, of a message or a packet */
            struct endpoint peer;
            int32_t tag;
            int64_t size;
        };
        struct {                                /* of a collective */
            int32_t root;                       /* within the communicator, or NO_ROOT */
            int64_t bytes_sent, bytes_received; /* 0 if unknown */
        };
    };
};

#endif

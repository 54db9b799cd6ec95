/* What the records of MS-MPI's two providers mean. */
#ifndef TRACE_ETL_MSMPI_MANIFEST_H
#define TRACE_ETL_MSMPI_MANIFEST_H

#include "trace/etl/record.h"

enum { MSMPI_ID_LIMIT = 1100 };

enum {
    HANDLE_WORLD = 0x44000000,
    HANDLE_SELF = 0x44000001,
    HANDLE_NO_COMMUNICATOR = 0x04000000,
    HANDLE_NO_REQUEST = 0x2c000000,
    RANK_NOBODY = -1,
    RANK_ANY = -2,
    TAG_ANY = -1,
};

enum call_role {
    ROLE_NONE,
    ROLE_SEND,
    ROLE_RECEIVE,
    ROLE_EXCHANGE,
    ROLE_PREPARE_SEND,
    ROLE_PREPARE_RECEIVE,
    ROLE_START,
    ROLE_MATCH,
    ROLE_RECEIVE_MATCHED,
    ROLE_OTHER_REQUEST,
    ROLE_END_ALL,
    ROLE_END_ANY,
    ROLE_END_SOME,
    ROLE_CANCEL,
    ROLE_FREE_REQUEST,
    ROLE_FINALIZE,
    ROLE_TYPE_REPEAT,
    ROLE_TYPE_SIZE,
    ROLE_TYPE_FREE,
    ROLE_COMM_RANK,
    ROLE_COMM_SIZE,
    ROLE_COMM_FREE,
    /* Those that create a communicator */
    ROLE_COMM_COPY, /* of the ranks that get one, in their old order */
    ROLE_COMM_SPLIT,
    ROLE_COMM_BY_NODE,
    ROLE_COMM_SUBSET,
    ROLE_COMM_SUBGRID,
    /* The collectives */
    ROLE_BARRIER,
    ROLE_BROADCAST,
    ROLE_REDUCE,
    ROLE_GATHER,
    ROLE_SCATTER,
    ROLE_ALLREDUCE,
    ROLE_ALLGATHER,
    ROLE_ALLTOALL,
    ROLE_REDUCE_SCATTER,
};

static inline bool is_creation(enum call_role role)
{
    return role >= ROLE_COMM_COPY && role <= ROLE_COMM_SUBGRID;
}

static inline bool is_collective(enum call_role role)
{
    return role >= ROLE_BARRIER;
}

/* A layout has a character for each field of a payload, up to the last that is of use. Letters are
 * listed in `struct fields`. Skipped are '.' four bytes, '*' a pointer, '$' a string, '[' an array.
 * MS-MPI cuts every array to its first element. */
struct msmpi_function {
    const char *name; /* NULL if no function's enter has this ID */
    const char *inputs, *outputs;
    enum call_role role;
};

extern const struct msmpi_function msmpi_functions[MSMPI_ID_LIMIT];

struct status {
    bool is_logged, is_cancelled;
    int32_t source, tag;
    int64_t size;
};

/* Those that a payload lacks are 1 if they are counts or flags, else null or 0. */
struct fields {
    int32_t communicator;                                    /* c */
    int32_t count, type, peer, tag;                          /* n, t, p, g; a root is a peer */
    int32_t receive_count, receive_type, source, wanted_tag; /* N, T, P, G */
    int32_t handle;                                          /* h, or H in an array */
    int32_t color, key;                                      /* k, K */
    int32_t flag, value;                                     /* f, v */
    struct status status;                                    /* z, or Z in an array */
};

struct message {
    bool is_send;
    int32_t communicator, own_rank, peer, tag, type, count;
};

enum packet_step {
    PACKET_QUEUED,
    PACKET_WRITTEN,
    PACKET_SENDING, /* any later step */
    PACKET_ARRIVED,
    PACKET_RECEIVING,
    PACKET_HANDLED,
};

enum {
    PACKET_HEADER_SIZE = 40,
    PACKET_EAGER = 0,
    PACKET_SYNCHRONOUS = 1,
    PACKET_READY = 3,
    PACKET_REQUEST = 4,
    PACKET_RENDEZVOUS_DATA = 6,
};

struct packet {
    enum packet_step step;
    int32_t own_rank, peer, number, type;
    int64_t size; /* 0 on the receiver */
};

enum meaning_kind {
    MEANS_NOTHING, /* another provider's */
    MEANS_RANK,    /* of the channel provider; the rest are MS-MPI events proper */
    MEANS_OTHER,
    MEANS_DAMAGE,
    MEANS_ENTER,
    MEANS_LEAVE,
    MEANS_FAILURE, /* comes instead of a leave */
    MEANS_MESSAGE,
    MEANS_PACKET,
};

struct meaning {
    enum meaning_kind kind;
    union {
        int32_t rank;
        struct {
            const struct msmpi_function *function;
            struct fields fields;
        };
        struct message message;
        struct packet packet;
    };
};

void msmpi_decode(const struct etl_record *record, struct meaning *meaning);

static inline bool concerns_a_rank(const struct meaning *meaning)
{
    return meaning->kind == MEANS_RANK || meaning->kind >= MEANS_ENTER;
}

static inline bool is_library_tag(int32_t tag)
{
    return tag < TAG_ANY;
}

static inline bool returns_handle(const struct msmpi_function *function)
{
    return function->outputs[0] == 'h';
}

#endif

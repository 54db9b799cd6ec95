/* The state of one rank while its node's file is read, shared by the parts that read it. */
#ifndef TRACE_ETL_MSMPI_RANK_H
#define TRACE_ETL_MSMPI_RANK_H

#include "trace/etl/msmpi/processes.h"
#include "trace/etl/msmpi/survey.h"
#include "trace/etl/msmpi/window.h"

#define UNKNOWN_END "Skipped receives whose end the trace does not show"
#define UNKNOWN_SOURCE "Skipped wildcard receives whose source or tag the trace does not show"

/* Of each kind of thing that a rank waits for. Beyond it they count as unknown. */
enum { MOST_PENDING = 1 << 16 };

/* A place in the node's stream of events. */
struct moment {
    int64_t position;
    double time;
    int32_t thread;
};

/* A message as one of its ends asks for it. */
struct envelope {
    struct endpoint own; /* UNKNOWN if the communicator could not be rebuilt */
    int32_t peer, tag;
    int64_t size;
    bool is_hidden; /* by the option */
};

/* One that the library has posted for a call that is still open. */
struct posted_receive {
    struct envelope envelope;
    int32_t thread;
    size_t depth;
};

/* The traffic with one other rank. */
struct link {
    int64_t arrived, received; /* messages whose first packet has come, and that have ended */
    int64_t last_activity;     /* the number of the last record of an incoming packet */
    int32_t awaited_data;      /* rendezvous messages that are announced */
    bool is_in_packet;         /* between the first and the last step of an incoming one */
    int32_t last_queued;       /* a packet's number */
    int32_t open_rendezvous;
    int64_t unsized_send; /* the position of one whose size waits for its packet, plus 1 */
};

/* What the ranks of a node share. */
struct stream {
    struct event_log *log;
    const struct msmpi_job *job;
    const struct node_survey *survey;
    int32_t clock;
    bool skips_inside_collectives;
    struct window window;
    struct key_table lines;
    struct key_table queued_packets;     /* to their slots in the window */
    uint32_t categories[MSMPI_ID_LIMIT]; /* their places, plus 1 */
    int64_t records;
    double time;    /* of the current record */
    int32_t thread; /* likewise */
};

struct rank {
    struct stream *stream;
    const struct surveyed_process *process;
    struct link *links; /* by world rank */
    struct key_table type_sizes;
    struct posted_receive *posted;
    size_t posted_count, posted_room;
    struct requests *requests;
    struct wildcards *wildcards;
};

static inline struct moment moment_now(const struct stream *stream)
{
    return (struct moment){stream->window.end, stream->time, stream->thread};
}

/* Whether every packet that came is in the file, so that counts of them prove something. */
static inline bool has_all_packets(const struct stream *stream)
{
    return stream->survey->has_packets && !stream->survey->has_gaps;
}

static inline bool is_hidden_call(const struct rank *rank, const struct call *call)
{
    return rank->stream->skips_inside_collectives && call->is_inside_collective;
}

static inline void rank_remark(const struct rank *rank, const char *text, int64_t count)
{
    remark(&rank->stream->log->remarks, text, count);
}

struct endpoint rank_endpoint(const struct rank *rank, int32_t local_communicator);

/* UNKNOWN for a wildcard, or a peer that the communicator lacks. */
int32_t rank_world_peer(const struct rank *rank, const struct envelope *envelope);

/* An unknown communicator's line is the world's. */
uint32_t rank_line(const struct rank *rank, struct endpoint own, int32_t thread);

/* The send or receive of an envelope whose peer is known. */
struct event rank_message_event(const struct rank *rank, enum event_kind kind,
                                const struct envelope *envelope, struct moment moment);

/* 0 if the datatype's size is unknown. */
int64_t rank_bytes(const struct rank *rank, int32_t count, int32_t type);
void rank_note_datatype(struct rank *rank, const struct call *call, const struct fields *outputs);

#endif

/* What a survey holds, and its form as bytes. */
#ifndef TRACE_ETL_MSMPI_SURVEY_H
#define TRACE_ETL_MSMPI_SURVEY_H

#include "trace/etl/msmpi/job.h"

enum { UNKNOWN = -1 };

/* One process's part in a call that creates communicators. */
struct creation {
    int32_t parent; /* a local number */
    int32_t role;
    int32_t color, key;
    int32_t is_member;
    int32_t own_rank; /* in the new communicator, if any event tells */
};

enum { MOST_TAG_USES = 256 }; /* of a process, which keeps a survey small */

/* How many of a process's sends to a peer have a tag, or how many of its receives ask for it. */
struct tag_use {
    int32_t communicator; /* a local number */
    int32_t peer;         /* UNKNOWN for receives */
    int32_t tag, count;
};

struct surveyed_process {
    int32_t pid;
    int32_t rank, world_size; /* or UNKNOWN */
    int32_t thread_count;
    int32_t uses_self;
    struct creation *creations;
    size_t creation_count, creation_room;
    struct tag_use *tag_uses;
    size_t tag_use_count, tag_use_room;
    struct endpoint *endpoints; /* by local number, once the job is built; or UNKNOWN */
};

struct node_survey {
    int64_t start_filetime, frequency;
    int64_t records, mpi_events, events_lost, buffers_lost;
    bool has_packets, has_messages, is_partial;
    bool has_all_tags;                  /* else the tag uses prove nothing */
    bool has_gaps;                      /* by loss, damage or wrapping */
    struct surveyed_process *processes; /* in the order of processes.h */
    size_t process_count, process_room;
    int32_t *peers;
    size_t peer_count, peer_room;
};

struct msmpi_survey survey_pack(const struct node_survey *survey);

/* False if the bytes are no survey. It must be freed even then. */
bool survey_unpack(struct node_survey *survey, struct msmpi_survey bytes);
void survey_free(struct node_survey *survey);

#endif

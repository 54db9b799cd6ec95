/* Where an archive's events happen: its threads, its communicators, and the lines that they make.
 * An archive's own IDs are sparse, so all is found by key. */
#ifndef TRACE_ARCHIVE_PLACES_H
#define TRACE_ARCHIVE_PLACES_H

#include "trace/definitions.h"

/* In the order in which a process numbers them. */
enum thread_kind { THREAD_MAIN, THREAD_OTHER, THREAD_DEVICE, THREAD_SENSOR };

struct thread {
    uint64_t id;
    uint64_t process; /* any number: ranks follow its order */
    enum thread_kind kind;
    int32_t rank, number;
    uint32_t world_line; /* KEY_ABSENT until it is used */
};

struct communicator {
    uint32_t *members; /* places in `threads`, or KEY_ABSENT */
    uint32_t size;
    uint32_t first_side; /* how many members are of an intercommunicator's first group; else 0 */
    bool is_self;        /* one ID for every rank's own */
    bool is_named_world;
    bool names_world_ranks; /* its records do, in place of its own */
    bool is_in_use;
    int32_t number; /* once it is in use */
};

/* Starts zeroed but for `definitions`. */
struct places {
    struct definitions *definitions;
    struct thread *threads;
    size_t thread_count, thread_room;
    struct communicator *communicators;
    size_t communicator_count, communicator_room;
    struct communicator world; /* also stands in for those that are not defined */
    int32_t world_size, last_number, other_lines;
    bool is_world_taken;
    struct key_table index;
};

void places_free(struct places *places);

/* All threads come first, then places_rank_threads, then the communicators. A second definition
 * of an ID is ignored. */
void places_add_thread(struct places *places, uint64_t id, uint64_t process, enum thread_kind kind);
void places_rank_threads(struct places *places);
/* Takes over the members. */
void places_add_communicator(struct places *places, uint64_t id, struct communicator communicator);

/* KEY_ABSENT if there is none. */
uint32_t places_thread(const struct places *places, uint64_t id);
struct communicator *places_communicator(struct places *places, uint64_t id);

/* False if neither the thread nor its process is a member. */
bool places_endpoint(struct places *places, struct communicator *communicator, uint32_t thread,
                     struct endpoint *endpoint);

/* The endpoint is the thread's in that communicator. */
uint32_t places_line(struct places *places, const struct communicator *communicator,
                     uint32_t thread, struct endpoint endpoint);
uint32_t places_world_line(struct places *places, uint32_t thread);

#endif

/* What the recorder and the readers agree on about parts: the local CLOG2 files, one for each
 * thread, that a job keeps in NAME.clog2.parts/ until it has merged them. See clog2(5).
 *
 * A part can be read at any instant, and so its writer keeps to three rules:
 * - Zeros follow the last record, and a record's type is stored last.
 * - Only its last CLOG2_CHANGING_BYTES may change, as when polls become a fold and that grows.
 * - The file may grow, and may lose the zeros at its end. */
#ifndef TRACE_CLOG2_PART_H
#define TRACE_CLOG2_PART_H

#include <stdio.h>

#include "common/part_files.h"
#include "trace/clog2/codec.h"
#include "trace/clog2/preamble.h"

enum {
    CLOG2_CHANGING_BYTES = 4096,
    CLOG2_LAST_SEEN_EVENT = -2, /* left to the readers, for the mark LAST_SEEN_NAME */
    /* MPE's range has no room for the calls that it lacks, nor for folds. These lie far above the
     * events that it hands to users, and mean nothing without their definitions. */
    CLOG2_FIRST_OWN_EVENT = 2000000,
    CLOG2_FIRST_FOLD_EVENT = 2100000,
};

/* A part's path, if it fits. Threads are numbered from 0. */
static inline bool clog2_part_path(char *path, size_t room, const char *directory,
                                   int32_t world_rank, int32_t thread)
{
    int size = snprintf(path, room, "%s/%d.%d.clog2", directory, world_rank, thread);
    return size >= 0 && (size_t)size < room;
}

/* The heartbeat: the latest time, on the records' clock, at which the process was alive. It is a
 * big-endian double in the unused end of the preamble of thread 0's part, and 0 if there is none.
 */

enum { CLOG2_HEARTBEAT_AT = CLOG2_PREAMBLE_SIZE - sizeof(double) };

/* `part` is the start of the mapped file. One store, so that a kill cannot tear it. */
static inline void clog2_store_heartbeat(void *part, double time)
{
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    __atomic_store_n((uint64_t *)part + CLOG2_HEARTBEAT_AT / sizeof bits, htobe64(bits),
                     __ATOMIC_RELAXED);
}

static inline double clog2_load_heartbeat(const uint8_t preamble[CLOG2_PREAMBLE_SIZE])
{
    return clog2_load_f64(preamble + CLOG2_HEARTBEAT_AT, true);
}

/* The peer cargo: for whom a blocking call waits, on its start record. It is a marker, and then the
 * two numbers, big-endian. MPE's calls have no cargo there, and to MPE_Log_pack the marker would be
 * a string longer than any cargo. */

#define CLOG2_PEER_MARKER "\x7f\xff\0mpilog waits for peer"

enum { CLOG2_PEER_AT = sizeof CLOG2_PEER_MARKER - 1, CLOG2_ANY = -1 };

_Static_assert(CLOG2_PEER_AT + 2 * sizeof(int32_t) == CLOG2_CARGO_SIZE, "it fills a cargo");

struct clog2_peer {
    int32_t world_rank, tag; /* CLOG2_ANY for a wildcard */
};

static inline void clog2_store_peer(uint8_t cargo[CLOG2_CARGO_SIZE], struct clog2_peer peer)
{
    uint32_t numbers[] = {htobe32((uint32_t)peer.world_rank), htobe32((uint32_t)peer.tag)};
    memcpy(cargo, CLOG2_PEER_MARKER, CLOG2_PEER_AT);
    memcpy(cargo + CLOG2_PEER_AT, numbers, sizeof numbers);
}

static inline bool clog2_is_peer(const uint8_t cargo[CLOG2_CARGO_SIZE])
{
    return memcmp(cargo, CLOG2_PEER_MARKER, CLOG2_PEER_AT) == 0;
}

static inline struct clog2_peer clog2_load_peer(const uint8_t cargo[CLOG2_CARGO_SIZE])
{
    return (struct clog2_peer){clog2_load_i32(cargo + CLOG2_PEER_AT, true),
                               clog2_load_i32(cargo + CLOG2_PEER_AT + sizeof(int32_t), true)};
}

#endif

/* Reads from one event log the ends of whatever must arrive after it leaves. */
#ifndef SYNC_WITNESS_H
#define SYNC_WITNESS_H

#include "trace/event_log.h"

/* One end. It holds no pointers, so it can be sent to other processes. */
struct sighting {
    double time;
    struct endpoint own, peer;
    int32_t tag;
    uint32_t clock;
    uint32_t is_send;
};

struct sightings {
    struct sighting *items;
    size_t count, room;
};

/* Start from the first four fields. */
struct witness {
    struct event_log *log;
    /* Packets have numbers, so lost events cannot mispair them, and they imply all the rest. */
    bool uses_packets;
    /* The log puts every collective call on its communicator's line, as MPE's do. */
    bool trusts_lines;
    const struct definitions *foreseen; /* for a log that defines things late; else NULL */

    bool *synchronises; /* by category */
    size_t category_count, category_room;
    struct open_collective *collectives; /* by line */
    size_t line_count, line_room;
    struct key_table sizes; /* of the communicators, from `foreseen` */
};

/* Replaces the sightings with some more. There are none only at the end. */
bool witness_read(struct witness *witness, struct sightings *sightings, struct error *err);
void witness_free(struct witness *witness);

/* KEY_ABSENT for a line whose rank no job has, which only a damaged log can give. */
static inline uint32_t clock_of_line(const struct definitions *definitions, uint32_t line)
{
    enum { MOST_CLOCKS = 1 << 20 };
    const struct line_definition *about = &definitions->lines[line];
    uint32_t clock = (uint32_t)(definitions->has_clocks ? about->clock : about->world_rank);
    return clock < MOST_CLOCKS ? clock : KEY_ABSENT;
}

#endif

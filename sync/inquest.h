/* Pairs the sightings of all clocks into evidence. */
#ifndef SYNC_INQUEST_H
#define SYNC_INQUEST_H

#include "common/progress.h"
#include "sync/evidence.h"
#include "sync/witness.h"
#include "trace/message_matcher.h"

struct clock_account {
    int64_t ends, unpaired;
};

/* Starts zeroed. */
struct inquest {
    struct evidence evidence;
    struct message_matcher matcher;
    struct clock_account *accounts; /* by clock */
    size_t account_count, account_room;
    uint32_t reference; /* the clock of rank 0 */
};

/* Makes the clocks up to this one known, even if they have no messages. */
void inquest_know_clock(struct inquest *inquest, uint32_t clock);

void inquest_hear(struct inquest *inquest, const struct sighting *sightings, size_t count);

/* Hears a log that one process can read whole. It reads it twice, first for the definitions. */
bool inquest_hear_log(struct inquest *inquest, const struct log_format *format,
                      const char *const *paths, size_t path_count, struct progress *progress,
                      struct error *err);

void inquest_free(struct inquest *inquest);

#endif

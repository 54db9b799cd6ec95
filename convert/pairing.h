/* Turns events into drawables. Each is written at the event that completes it, which gives the
 * order of end time that the writer likes best. */
#ifndef CONVERT_PAIRING_H
#define CONVERT_PAIRING_H

#include "common/poll_run.h"
#include "common/store.h"
#include "convert/conversion.h"
#include "trace/message_matcher.h"
#include "trace/state_matcher.h"

struct treatment {
    bool is_dropped, is_folded;
};

struct pairing {
    struct conversion *conversion;
    struct event_log log;
    struct definitions foreseen;  /* from a first pass, where an option needs names */
    struct treatment *treatments; /* by category, for those defined so far */
    size_t category_count, category_room;
    bool drops_messages;
    struct state_matcher states;
    struct message_matcher messages;
    struct poll_run *poll_runs; /* by stack; none unless polls are folded */
    size_t run_count, run_room;
    struct poll_sink poll_sink;
    struct residue *residue; /* in each slab of time but the first; else NULL */
    double end, drawn_end;   /* of the events, and of the drawables */
    int64_t stray_leaves, reversed_states;
};

/* It must be freed, even after a failure. The log is the caller's to open and close. */
bool pairing_start(struct pairing *pairing, struct conversion *conversion);
void pairing_free(struct pairing *pairing);

/* Takes the log's new definitions, and then the events. */
bool pairing_take(struct pairing *pairing, const struct event *events, size_t count);

/* Takes a send or a receive that its thread's states know of already. */
bool pairing_match(struct pairing *pairing, const struct event *end);

static inline void pairing_end_poll_run(struct pairing *pairing, uint32_t stack)
{
    if (pairing->poll_runs)
        poll_run_end(&pairing->poll_runs[stack], &pairing->poll_sink);
}

/* Counts it too. */
static inline struct pair pairing_draw_message(struct pairing *pairing,
                                               const struct matched_message *message)
{
    pairing->drawn_end =
        max_double(pairing->drawn_end, max_double(message->send_time, message->receive_time));
    pairing->conversion->backward_messages += message->receive_time < message->send_time;
    const struct line_definition *lines = pairing->log.definitions.lines;
    struct pair arrow = {{message->send_time, message->receive_time},
                         {lines[message->send_line].id, lines[message->receive_line].id},
                         .category = MESSAGE_CATEGORY,
                         .info_size = PAIR_INFO_SIZE};
    store_i32(store_i32(arrow.info, message->tag),
              message->size < INT32_MAX ? (int32_t)message->size : INT32_MAX);
    return arrow;
}

/* At the end of the log: writes what is still open, the final names and the maps. */
bool pairing_finish(struct pairing *pairing);

#endif

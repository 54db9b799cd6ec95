#include "sync/inquest.h"

#include <stdlib.h>

#include "common/memory.h"
#include "trace/clog2/events.h"

void inquest_know_clock(struct inquest *inquest, uint32_t clock)
{
    evidence_know_clock(&inquest->evidence, clock);
    while (inquest->account_count <= clock)
        must_append(inquest->accounts, inquest->account_count, inquest->account_room) =
            (struct clock_account){0};
}

void inquest_hear(struct inquest *inquest, const struct sighting *sightings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct sighting *s = &sightings[i];
        inquest_know_clock(inquest, s->clock);
        inquest->accounts[s->clock].ends++;
        inquest->accounts[s->clock].unpaired++;
        /* The matcher carries a line from each end; here that is the clock. */
        struct event end = {s->time, s->is_send ? EVENT_SEND : EVENT_RECEIVE, s->clock,
                            .peer = s->peer, .tag = s->tag};
        struct matched_message message;
        if (!message_match(&inquest->matcher, s->own, &end, &message))
            continue;
        inquest->accounts[message.send_line].unpaired--;
        inquest->accounts[message.receive_line].unpaired--;
        if (message.send_line != message.receive_line)
            evidence_add(&inquest->evidence, message.send_line, message.receive_line,
                         (struct passage){message.send_time, message.receive_time});
    }
}

static bool foresee(struct event_log *log, bool *has_packets, struct progress *progress,
                    struct error *err)
{
    enum { BATCH = 1024 };
    struct event events[BATCH];
    for (size_t count = 1; count > 0; progress_show(progress, log->progress / 2)) {
        if (!event_log_read(log, events, BATCH, &count, err))
            return false;
        for (size_t i = 0; i < count; i++)
            *has_packets |= events[i].kind == EVENT_PACKET_RECEIVE;
    }
    return true;
}

/* Every clock up to the highest takes memory, so one damaged rank could claim gigabytes. A job of
 * many ranks has many lines. */
static bool is_credible_clock(const struct definitions *all, uint32_t clock)
{
    enum { ALWAYS_CREDIBLE = 65536, CLOCKS_A_LINE = 16 };
    return clock != KEY_ABSENT && clock < ALWAYS_CREDIBLE + CLOCKS_A_LINE * all->line_count;
}

static bool hear_witness(struct inquest *inquest, struct witness *witness,
                         struct progress *progress, struct error *err)
{
    for (uint32_t line = 0; line < witness->foreseen->line_count; line++)
        if (is_credible_clock(witness->foreseen, clock_of_line(witness->foreseen, line)))
            inquest_know_clock(inquest, clock_of_line(witness->foreseen, line));
    struct sightings sightings = {0};
    bool read;
    while ((read = witness_read(witness, &sightings, err)) && sightings.count > 0) {
        for (size_t i = 0; i < sightings.count; i++)
            if (is_credible_clock(witness->foreseen, sightings.items[i].clock))
                inquest_hear(inquest, &sightings.items[i], 1);
        progress_show(progress, 0.5 + witness->log->progress / 2);
    }
    free(sightings.items);
    return read;
}

bool inquest_hear_log(struct inquest *inquest, const struct log_format *format,
                      const char *const *paths, size_t path_count, struct progress *progress,
                      struct error *err)
{
    struct event_log first;
    struct event_log second;
    struct witness witness = {&second, .trusts_lines = format == &clog2_format,
                              .foreseen = &first.definitions};
    bool heard = event_log_open(&first, format, paths, path_count, err) &&
                 foresee(&first, &witness.uses_packets, progress, err);
    if (heard) {
        heard = event_log_open(&second, format, paths, path_count, err) &&
                hear_witness(inquest, &witness, progress, err);
        event_log_close(&second);
    }
    for (uint32_t line = 0; line < first.definitions.line_count; line++)
        if (first.definitions.lines[line].world_rank == 0 &&
            clock_of_line(&first.definitions, line) != KEY_ABSENT)
            inquest->reference = clock_of_line(&first.definitions, line);
    witness_free(&witness);
    event_log_close(&first);
    return heard;
}

void inquest_free(struct inquest *inquest)
{
    evidence_free(&inquest->evidence);
    message_matcher_free(&inquest->matcher);
    free(inquest->accounts);
}

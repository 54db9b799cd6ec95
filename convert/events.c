/* Converts an event log: each process of the team reads and pairs its slab of time. */
#include "convert/handover.h"
#include "convert/launch.h"
#include "convert/prefix.h"
#include "convert/residue.h"

enum {
    BATCH = 256,      /* stays in the nearest cache */
    LOOKS_AROUND = 8, /* once in so many batches */
};

/* The events that were read and are still to be dealt with. */
struct batch {
    struct event events[BATCH];
    size_t next, count, number;
};

static bool read_batch(struct pairing *pairing, struct batch *batch, double reach)
{
    struct conversion *conversion = pairing->conversion;
    if (batch->number++ % LOOKS_AROUND == 0) {
        progress_show(&conversion->progress, pairing->log.progress / reach);
        team_attend();
    }
    batch->next = 0;
    return event_log_read(&pairing->log, batch->events, BATCH, &batch->count, &conversion->error);
}

static size_t place_of_first_after(const struct batch *batch, double time)
{
    size_t place = batch->next;
    while (place < batch->count && batch->events[place].time <= time)
        place++;
    return place;
}

/* The cuts would mean something else in a log that is not the one they were made in. */
static bool check_unchanged(struct pairing *pairing)
{
    struct conversion *conversion = pairing->conversion;
    const struct share *share = conversion->share;
    struct event_log *log = &pairing->log;
    return share->plan.count == 1 ||
           log->format->splitter->measure(log, (size_t)share->plan.count).drawable_bytes ==
               share->extent.drawable_bytes ||
           error_set(&conversion->error,
                     "%s: still grows, or is not the same on all nodes; convert it without mpiexec",
                     conversion->options->inputs[0]);
}

/* Collective, and agreed. It must be closed, even after a failure. */
static bool open_log(struct pairing *pairing, const struct log_format *format, const char *label)
{
    struct conversion *conversion = pairing->conversion;
    const struct convert_options *options = conversion->options;
    bool is_open = event_log_open(&pairing->log, format, options->inputs, options->input_count,
                                  &conversion->error) &&
                   check_unchanged(pairing);
    progress_clear(&conversion->progress);
    conversion->progress = progress_start(label);
    return team_agree(is_open, &conversion->error);
}

/* Names */

static bool read_for_names(struct pairing *pairing)
{
    struct batch batch = {0};
    do {
        if (!read_batch(pairing, &batch, 1))
            return false;
    } while (batch.count > 0);
    return true;
}

static bool scan_for_names(struct pairing *pairing)
{
    const struct share *share = pairing->conversion->share;
    struct balances unused = {0};
    bool scanned =
        prefix_scan(&pairing->log, share->from, share->to, 0, &unused, &pairing->conversion->error);
    balances_free(&unused);
    handover_definitions(&pairing->log.definitions);
    return scanned;
}

/* Collective, and agreed. A log may name its states last, as CLOG2 does. */
static bool foresee_names(struct pairing *pairing, const struct log_format *format)
{
    struct conversion *conversion = pairing->conversion;
    bool read = open_log(pairing, format, "Finding names") &&
                team_agree(conversion->share->extent.can_seek ? scan_for_names(pairing)
                                                              : read_for_names(pairing),
                           &conversion->error);
    pairing->foreseen = pairing->log.definitions;
    pairing->log.definitions = (struct definitions){0};
    event_log_close(&pairing->log);
    return read;
}

/* The way to a slab's start */

static bool skip_to(struct pairing *pairing, double time, struct batch *batch,
                    struct balances *balances)
{
    do {
        if (!read_batch(pairing, batch, 1))
            return false;
        const struct line_definition *lines = pairing->log.definitions.lines;
        batch->next = place_of_first_after(batch, time);
        for (const struct event *e = batch->events; e < batch->events + batch->next; e++)
            if (e->kind == EVENT_SEND || e->kind == EVENT_RECEIVE)
                balances_count(balances, lines[e->line].endpoint, e);
    } while (batch->count > 0 && batch->next == batch->count);
    return true;
}

/* What the log has counted on the way is for the earlier slabs to report. */
static bool approach(struct pairing *pairing, struct batch *batch)
{
    struct conversion *conversion = pairing->conversion;
    const struct share *share = conversion->share;
    struct event_log *log = &pairing->log;
    struct balances balances = {0};
    bool is_there = share->extent.can_seek ? prefix_scan(log, share->previous, share->from, 1,
                                                         &balances, &conversion->error)
                                           : skip_to(pairing, share->from.time, batch, &balances);
    for (size_t i = 0; i < balances.count; i++)
        message_matcher_inherit(&pairing->messages, balances.items[i].channel,
                                balances.items[i].sends);
    balances_free(&balances);
    remarks_free(&log->remarks);
    conversion->input_bytes -= log->record_bytes;
    return is_there;
}

/* The slab */

/* Returns false. */
static bool name_input(struct conversion *conversion)
{
    if (!conversion->output_failed)
        error_format_prefix(&conversion->error, "%s", conversion->options->inputs[0]);
    return false;
}

static bool take_events(struct pairing *pairing, struct event *events, size_t count)
{
    struct conversion *conversion = pairing->conversion;
    if (conversion->clocks)
        clocks_correct_events(conversion->clocks, &pairing->log.definitions, events, count);
    return pairing_take(pairing, events, count) || name_input(conversion);
}

static bool read_slab(struct pairing *pairing)
{
    const struct share *share = pairing->conversion->share;
    struct batch batch = {0};
    if (share->plan.number > 0 && !approach(pairing, &batch))
        return false;
    if (share->extent.can_seek)
        pairing->log.format->splitter->confine(&pairing->log, share->from.offset, share->to.offset);
    bool ends_by_time = !share->extent.can_seek && !share_is_last(share);
    do {
        size_t end = ends_by_time ? place_of_first_after(&batch, share->to.time) : batch.count;
        if (!take_events(pairing, batch.events + batch.next, end - batch.next))
            return false;
        if (end < batch.count)
            break;
        if (!read_batch(pairing, &batch, share->reach))
            return false;
    } while (batch.count > 0);
    pairing->conversion->input_bytes += pairing->log.record_bytes;
    return take_events(pairing, NULL, 0);
}

/* Folded polls go to the writer directly, so nothing may wait in a relay. Under mpiexec the other
 * cores are the other processes'. */
static bool convert_slab(struct pairing *pairing)
{
    struct conversion *conversion = pairing->conversion;
    if (!conversion->options->write.fold_polls)
        conversion->relay = relay_start(conversion->writer, !team_has_mpi && !is_launched());
    bool read = read_slab(pairing);
    bool written = !conversion->relay || relay_finish(conversion->relay);
    conversion->relay = NULL;
    if (read && !written)
        return conversion_writer_failed(conversion) || name_input(conversion);
    return read;
}

bool convert_event_log(struct conversion *conversion, const struct log_format *format)
{
    const struct write_options *options = &conversion->options->write;
    bool needs_names = options->fold_polls || options->dropped_count > 0;
    struct pairing pairing;
    struct residue residue = {0};
    bool converted = team_agree(pairing_start(&pairing, conversion), &conversion->error) &&
                     (!needs_names || foresee_names(&pairing, format));
    pairing.residue = team_rank() > 0 ? &residue : NULL;
    if (converted) {
        converted = open_log(&pairing, format, "Converting") &&
                    team_agree(convert_slab(&pairing), &conversion->error) &&
                    handover_slabs(&pairing) && (team_rank() > 0 || pairing_finish(&pairing));
        event_log_close(&pairing.log);
    }
    residue_free(&residue);
    pairing_free(&pairing);
    return converted;
}

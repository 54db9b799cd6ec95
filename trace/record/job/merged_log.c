#include "trace/record/job/merged_log.h"

#include "common/bounds.h"

enum { MOST_SOLO_EVENTS = 1 << 16 };

bool merged_log_open(struct merged_log *log, const struct merge *merge, struct error *err)
{
    *log = (struct merged_log){.name = merge->name};
    log->recent.events[0] = 1; /* no event that belongs there */
    return (output_file_open(&log->file, merge->name->path, err) &&
            clog2_writer_open_sized(&log->writer, &log->file, &merge->preamble, merge->buffer_size,
                                    err)) ||
           error_prefix(err, "%s", log_name_as_typed(log->name));
}

void merged_log_close(struct merged_log *log)
{
    clog2_writer_close(&log->writer);
    output_file_close(&log->file);
    key_table_free(&log->events);
}

void merged_log_put(struct merged_log *log, const struct clog2_record *record)
{
    log->writer.last_time = record->time;
    log->has_failed = log->has_failed || !clog2_writer_add(&log->writer, record, &log->fault);
}

/* Says whether the event is new. */
static bool meet(struct merged_log *log, int32_t event)
{
    struct key key = {.a = (uint32_t)event};
    log->recent.events[(uint32_t)event % RECENT_EVENT_COUNT] = event;
    if (key_table_find(&log->events, key) != KEY_ABSENT)
        return false;
    key_table_put(&log->events, key, 0); /* without memory, it only seems new again */
    return true;
}

/* False if it lies in none of the preamble's ranges. */
static bool count_event(struct clog2_preamble *preamble, int32_t event)
{
    if (event < 0 || event >= preamble->user_solo_start + MOST_SOLO_EVENTS)
        return false;
    if (event >= preamble->user_solo_start)
        preamble->user_solo_count =
            max_int(preamble->user_solo_count, event - preamble->user_solo_start + 1);
    else if (event >= preamble->user_event_start)
        preamble->user_state_count =
            max_int(preamble->user_state_count, (event - preamble->user_event_start) / 2 + 1);
    else
        preamble->known_state_count = max_int(preamble->known_state_count, event / 2 + 1);
    return true;
}

static void define_stray_event(struct merged_log *log, const struct clog2_record *use)
{
    struct clog2_record record = {.time = use->time,
                                  .type = CLOG2_EVENT_DEFINITION,
                                  .definition = {.event = use->event, .color = "gray"}};
    snprintf(record.definition.name, sizeof record.definition.name, "Event %d", use->event);
    merged_log_put(log, &record);
}

/* What is defined needs no count, and must have none if it is not one of the pairs that a count
 * stands for: the converter would then ignore the definition. */
void merged_log_note(struct merged_log *log, struct clog2_record *record)
{
    record->time = max_double(record->time, 0);
    if (record->type == CLOG2_STATE_DEFINITION)
        meet(log, record->definition.end_event);
    if (clog2_is_definition(record))
        meet(log, record->definition.event);
    if (clog2_is_event(record) && meet(log, record->event) &&
        !count_event(&log->writer.preamble, record->event))
        define_stray_event(log, record);
}

bool merged_log_commit(struct merged_log *log, const struct clog2_comms *comms, struct error *err)
{
    if (log->has_failed)
        *err = log->fault;
    return (!log->has_failed && clog2_writer_finish(&log->writer, comms, err) &&
            output_file_commit(&log->file, err)) ||
           error_prefix(err, "%s", log_name_as_typed(log->name));
}

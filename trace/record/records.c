#include "trace/record/records.h"

#include <errno.h>

#include "common/memory.h"
#include "trace/mpe_states.h"
#include "trace/record/threads.h"

static void end_polls(struct thread_log *log)
{
    if (folder_is_open(&log->folder))
        folder_end(&log->folder, &log->part);
}

static bool add(struct thread_log *log, const struct log_comm *comm,
                const struct clog2_record *record)
{
    end_polls(log);
    return part_add(&log->part, comm, record);
}

/* Communicators */

static bool has_comm(const struct thread_log *log, const struct log_comm *comm)
{
    return (size_t)comm->id < log->comm_room && log->has_comm[comm->id];
}

static bool mark_comm(struct thread_log *log, const struct log_comm *comm)
{
    struct shield shield = shield_raise();
    size_t old_room = log->comm_room;
    bool has_room = array_reserve(log->has_comm, log->comm_room, (size_t)comm->id + 1);
    if (has_room) {
        memset(log->has_comm + old_room, 0, log->comm_room - old_room);
        log->has_comm[comm->id] = true;
    } else {
        session_fail(log->part.file.path, ENOMEM);
    }
    shield_lower(shield);
    return has_room;
}

static bool add_creation(struct thread_log *log, const struct log_comm *parent,
                         const struct log_comm *comm)
{
    struct clog2_record records[MOST_COMM_RECORDS];
    int count = comm_records(comm, records);
    for (int i = 0; i < count; i++)
        if (!add(log, parent, &records[i]))
            return false;
    return mark_comm(log, comm);
}

/* A part is complete in itself, so it repeats what another thread has said of a communicator. */
static bool introduce(struct thread_log *log, const struct log_comm *comm)
{
    const struct log_comm *world = recorder_world();
    return (has_comm(log, world) || add_creation(log, world, world)) &&
           (has_comm(log, comm) || add_creation(log, world, comm));
}

const struct log_comm *recorder_add_comm(const struct log_comm *parent,
                                         const struct log_comm_facts *facts)
{
    struct thread_log *log = thread_enter();
    if (!log)
        return recorder_world();
    struct shield shield = shield_raise();
    const struct log_comm *comm = comms_add(facts);
    parent = parent ? parent : recorder_world();
    if (!comm)
        session_fail(log->part.file.path, ENOMEM);
    else if (introduce(log, parent))
        add_creation(log, parent, comm);
    shield_lower(shield);
    thread_leave(log);
    return comm ? comm : recorder_world();
}

static void record_any(const struct log_comm *comm, const struct clog2_record *record)
{
    struct thread_log *log = thread_enter();
    if (!log)
        return;
    if (introduce(log, comm))
        add(log, comm, record);
    thread_leave(log);
}

void recorder_free_comm(const struct log_comm *comm)
{
    record_any(comm, &(struct clog2_record){
                         .type = CLOG2_COMM,
                         .created = {CLOG2_COMM_FREE, CLOG2_NO_COMM, .rank = -1, .world_rank = -1},
                     });
}

const char *record_opening(void)
{
    struct thread_log *log = thread_enter();
    if (!log)
        return NULL;
    bool ok = add(log, recorder_world(), &(struct clog2_record){.type = CLOG2_SHIFT}) &&
              introduce(log, recorder_self());
    thread_leave(log);
    return ok ? log->part.file.path : NULL;
}

/* Definitions */

/* Leaves room for the NUL that MPE's readers need, and no half of a UTF-8 character. */
static void copy_text(char *field, size_t size, const char *text)
{
    size_t length = text ? strnlen(text, size) : 0;
    if (length == size)
        for (length--; length > 0 && (text[length] & 0xc0) == 0x80;)
            length--;
    store_bytes((uint8_t *)field, text, length);
}

static struct clog2_record definition_of(enum clog2_type type, int32_t event, int32_t end_event,
                                         const char *name, const char *color, const char *format)
{
    struct clog2_record record = {
        .type = type,
        .definition = {.state = event / 2, .event = event, .end_event = end_event},
    };
    copy_text(record.definition.name, CLOG2_NAME_SIZE, name);
    copy_text(record.definition.color, CLOG2_COLOR_SIZE, color);
    copy_text(record.definition.format, CLOG2_FORMAT_SIZE, format);
    return record;
}

void record_state_definition(int32_t start_event, int32_t end_event, const char *name,
                             const char *color, const char *format)
{
    struct clog2_record record =
        definition_of(CLOG2_STATE_DEFINITION, start_event, end_event, name, color, format);
    record_any(recorder_world(), &record);
}

void record_event_definition(int32_t event, const char *name, const char *color, const char *format)
{
    struct clog2_record record =
        definition_of(CLOG2_EVENT_DEFINITION, event, 0, name, color, format);
    record_any(recorder_world(), &record);
}

/* What has a time */

/* A record is written after its time was read, so a move waits for the first that is later. */
static void add_move(struct thread_log *log)
{
    struct part_writer *part = &log->part;
    double start = part->move_start;
    double end = part->move_end;
    part->move_end = 0;
    end_polls(log);
    struct mpe_definition spill;
    if (!log->has_spill_definition && mpe_definition_of(MPE_SPILL_EVENT, &spill)) {
        struct clog2_record record =
            definition_of(CLOG2_STATE_DEFINITION, MPE_SPILL_EVENT, MPE_SPILL_EVENT + 1, spill.name,
                          spill.color, spill.format);
        log->has_spill_definition = add(log, recorder_world(), &record);
    }
    part_add_state(part, recorder_world(), MPE_SPILL_EVENT, start, end);
}

static inline struct thread_log *enter_at(const struct log_comm *comm, double time)
{
    if (atomic_load_explicit(&session.is_paused, memory_order_relaxed))
        return NULL;
    struct thread_log *log = thread_enter();
    if (!log)
        return NULL;
    if (!has_comm(log, comm) && !introduce(log, comm)) {
        thread_leave(log);
        return NULL;
    }
    if (log->part.move_end != 0 && time >= log->part.move_end)
        add_move(log);
    return log;
}

void record_event(const struct log_comm *comm, double time, int32_t event, const void *cargo)
{
    struct thread_log *log = enter_at(comm, time);
    if (!log)
        return;
    end_polls(log);
    if (part_make_room(&log->part, clog2_record_size(cargo ? CLOG2_CARGO : CLOG2_BARE)))
        part_put_event(&log->part, comm, time, event, cargo);
    thread_leave(log);
}

void record_message(const struct log_comm *comm, double time, int32_t event, int32_t peer,
                    int32_t tag, int64_t size)
{
    struct thread_log *log = enter_at(comm, time);
    if (!log)
        return;
    end_polls(log);
    if (part_make_room(&log->part, clog2_record_size(CLOG2_MESSAGE))) {
        uint8_t *at = store_i32(store_i32(part_body(&log->part), event), CLOG2_NO_COMM);
        store_i32(store_i32(store_i32(at, peer), tag),
                  size < INT32_MAX ? (int32_t)size : INT32_MAX);
        part_commit(&log->part, CLOG2_MESSAGE, comm, time);
    }
    thread_leave(log);
}

static __attribute__((noinline)) void
record_any_poll(const struct log_comm *comm, struct poll_kind kind, double start, double end)
{
    struct thread_log *log = enter_at(comm, start);
    if (!log)
        return;
    if (session.keeps_all_polls)
        part_add_state(&log->part, comm, kind.event, start, end);
    else
        folder_add(&log->folder, &log->part, comm, kind, start, end);
    thread_leave(log);
}

/* The usual poll costs no call. */
void record_failed_poll(const struct log_comm *comm, struct poll_kind kind, double start,
                        double end)
{
    struct thread_log *log = own_thread_log;
    if (log && !atomic_load_explicit(&session.is_paused, memory_order_relaxed) &&
        thread_enter_log(log)) {
        bool is_done = folder_lengthen(&log->folder, &log->part, comm, kind.event, start, end);
        thread_leave(log);
        if (is_done)
            return;
    }
    record_any_poll(comm, kind, start, end);
}

/* Appends records to one part, by the rules of trace/clog2/part.h. A fault ends the session. */
#ifndef TRACE_RECORD_PART_WRITER_H
#define TRACE_RECORD_PART_WRITER_H

#include "common/store.h"
#include "trace/clog2/codec.h"
#include "trace/record/comms.h"
#include "trace/record/mapped_file.h"

enum { CARGO_IN_BODY = 8 };

struct part_writer {
    uint8_t *at; /* where the next record goes */
    size_t room; /* in both the block and the window, beside that for an end record */
    double time; /* of the last record */
    int32_t thread;
    double move_start, move_end; /* of a slow move of the window, until it is recorded; else 0 */

    struct mapped_file file;
    int64_t block_end;
    int64_t unmapped_at; /* stands for `at` while there is no window */
};

bool part_open(struct part_writer *part, int32_t thread);

/* Makes it a whole log if the disk allows. The file's path stays valid. */
void part_close(struct part_writer *part, const uint8_t *table, size_t table_size);

bool part_move_on(struct part_writer *part, size_t size);

/* Afterwards records of `size` bytes in all can be put, and will lie in a row. */
static inline bool part_make_room(struct part_writer *part, size_t size)
{
    return size <= part->room || part_move_on(part, size);
}

/* Where the body of the next record goes, before part_commit. It holds zeros. */
static inline uint8_t *part_body(const struct part_writer *part)
{
    return part->at + CLOG2_HEADER_SIZE;
}

/* Writes the header, and with its last store makes the record visible. */
static inline void part_commit(struct part_writer *part, enum clog2_type type,
                               const struct log_comm *comm, double time)
{
    uint8_t *at = part->at;
    part->time = time > part->time ? time : part->time;
    part->at += clog2_record_size(type);
    part->room -= clog2_record_size(type);
    at = store_i32(store_f64(at, part->time), comm->id);
    at = store_i32(store_i32(at, comm->facts.rank), part->thread);
    __atomic_store_n((uint32_t *)(void *)at, htobe32(type), __ATOMIC_RELEASE);
}

/* Needs room. `cargo` may be NULL. */
static inline void part_put_event(struct part_writer *part, const struct log_comm *comm,
                                  double time, int32_t event, const void *cargo)
{
    store_i32(part_body(part), event);
    if (cargo) {
        memcpy(part_body(part) + CARGO_IN_BODY, cargo, CLOG2_CARGO_SIZE);
        part_commit(part, CLOG2_CARGO, comm, time);
    } else {
        part_commit(part, CLOG2_BARE, comm, time);
    }
}

/* Makes room for a state that has ended, and puts its two events. */
static inline void part_add_state(struct part_writer *part, const struct log_comm *comm,
                                  int32_t event, double start, double end)
{
    if (!part_make_room(part, 2 * clog2_record_size(CLOG2_BARE)))
        return;
    part_put_event(part, comm, start, event, NULL);
    part_put_event(part, comm, end, event + 1, NULL);
}

/* Makes room for the type and the body of any record, and puts it at the time of the last. */
bool part_add(struct part_writer *part, const struct log_comm *comm,
              const struct clog2_record *record);

/* Takes back the records from `first` on, which one part_make_room made room for. */
void part_take_back(struct part_writer *part, uint8_t *first);

/* Changes the time and the first two numbers in the cargo of the last record, untorn. */
static inline void part_revise(struct part_writer *part, double time, uint64_t first,
                               uint64_t second)
{
    uint64_t *record = (uint64_t *)(void *)(part->at - clog2_record_size(CLOG2_CARGO));
    uint64_t *cargo = record + (CLOG2_HEADER_SIZE + CARGO_IN_BODY) / sizeof *record;
    uint64_t bits;
    part->time = time > part->time ? time : part->time;
    memcpy(&bits, &part->time, sizeof bits);
    __atomic_store_n(record, htobe64(bits), __ATOMIC_RELAXED);
    __atomic_store_n(&cargo[0], htobe64(first), __ATOMIC_RELEASE);
    __atomic_store_n(&cargo[1], htobe64(second), __ATOMIC_RELEASE);
}

#endif

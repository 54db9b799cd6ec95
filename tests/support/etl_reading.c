#include "tests/support/etl_reading.h"

#include <math.h>

#include "common/hash.h"
#include "common/memory.h"
#include "tests/support/unit.h"
#include "trace/etl/rewrite.h"
#include "trace/etl/runs.h"

static uint64_t hash_record(uint64_t hash, const struct etl_record *record)
{
    const uint64_t fields[] = {record->kind, record->pid,     record->tid,     record->id,
                               record->size, record->version, record->stamp_at};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        hash = (hash ^ fields[i]) * 0x100000001b3U;
    if (record->provider)
        hash = hash_more(hash, record->provider, ETL_GUID_SIZE);
    if (record->kind == ETL_SYSTEM && record->id == 0)
        return hash;
    size_t stamp_size = etl_record_is_stack(record) ? 8 : 0;
    return hash_more(hash, record->payload + stamp_size, record->payload_size - stamp_size);
}

static int64_t count_buffers(const char *path)
{
    struct etl_file file;
    struct etl_runs runs = {0};
    struct error err;
    require(etl_file_open(&file, path, &err) &&
                etl_runs_find(&runs, &file, &(struct etl_losses){0}, &err),
            "%s", err.text);
    int64_t count = runs.buffer_count;
    etl_runs_free(&runs);
    input_file_close(&file.input);
    return count;
}

bool try_reading_etl(const char *path, struct etl_reading *reading, struct error *err)
{
    struct etl_reader *reader = etl_open(path, err);
    if (!reader)
        return false;
    *reading = (struct etl_reading){.header = *etl_header_of(reader)};
    const struct etl_record *record;
    bool ok;
    while ((ok = etl_next(reader, &record, err)) && record) {
        if (reading->records == 0)
            reading->first_stamp = record->stamp;
        if (reading->records < (int64_t)COUNT_OF(reading->ids))
            reading->ids[reading->records] = record->id;
        reading->last_stamp = record->stamp;
        reading->content = hash_record(reading->content, record);
        assert_int_equal(etl_record_count(reader), ++reading->records);
    }
    assert_true(!ok || etl_progress(reader) == 1);
    reading->buffers = count_buffers(path);
    reading->losses = *etl_losses_of(reader);
    etl_close(reader);
    return ok;
}

struct etl_reading read_etl(const char *path)
{
    struct etl_reading reading;
    struct error err;
    require(try_reading_etl(path, &reading, &err), "%s: %s", path, err.text);
    return reading;
}

double test_clock_correct(double seconds, void *clock)
{
    const struct test_clock *by = clock;
    return seconds + by->offset + by->drift * seconds + by->bend * fmax(0, seconds - by->knee);
}

const char *try_rewriting_etl(const char *path, struct test_clock clock, struct error *err)
{
    const char *copy = scratch_path("rewritten.etl");
    remove(copy);
    struct output_file out;
    require(output_file_open(&out, copy, err), "%s", err->text);
    bool ok = etl_rewrite(path, &out, clock.epoch, test_clock_correct, &clock,
                          &(struct progress){0}, err) &&
              output_file_commit(&out, err);
    output_file_close(&out);
    return ok ? copy : NULL;
}

const char *rewrite_etl(const char *path, struct test_clock clock)
{
    struct error err;
    const char *copy = try_rewriting_etl(path, clock, &err);
    require(copy, "%s: %s", path, err.text);
    return copy;
}

static void assert_stamp_follows(const struct etl_header *old_header, int64_t old_stamp,
                                 const struct etl_header *header, int64_t stamp,
                                 struct test_clock clock)
{
    double wanted = test_clock_correct(etl_seconds(old_header, old_stamp, clock.epoch), &clock);
    double got = etl_seconds(header, stamp, clock.epoch);
    double tick = 1.0 / (double)(stamp == header->raw0 ? FILETIME_PER_SECOND : header->frequency);
    require(fabs(got - wanted) <= 0.501 * tick, "%.10f s, not %.10f s", got, wanted);
}

void assert_rewrite_follows(const char *path, struct test_clock clock)
{
    struct error err;
    struct etl_reader *before = etl_open(path, &err);
    struct etl_reader *after = etl_open(rewrite_etl(path, clock), &err);
    require(before && after, "%s", err.text);
    for (;;) {
        const struct etl_record *old;
        const struct etl_record *moved;
        require(etl_next(before, &old, &err) && etl_next(after, &moved, &err), "%s", err.text);
        require(!old == !moved, "the copy has another number of records");
        if (!old || !moved)
            break;
        assert_int_equal(hash_record(0, old), hash_record(0, moved));
        assert_stamp_follows(etl_header_of(before), old->stamp, etl_header_of(after), moved->stamp,
                             clock);
        if (etl_record_is_stack(old))
            assert_stamp_follows(etl_header_of(before), etl_i64(old->payload), etl_header_of(after),
                                 etl_i64(moved->payload), clock);
    }
    assert_int_equal(etl_losses_of(after)->damaged_buffers, 0);
    etl_close(before);
    etl_close(after);
}

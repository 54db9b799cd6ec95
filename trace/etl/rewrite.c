#include "trace/etl/rewrite.h"

#include <math.h>

#include "common/memory.h"
#include "trace/etl/buffer.h"
#include "trace/etl/bytes.h"

/* A stamp means StartTime + (stamp - raw0) / frequency. StartTime takes the correction at the
 * start, and each stamp what is left of its own. Only differences pass through doubles, so that a
 * time that is not corrected keeps every digit. */
struct rewriting {
    struct etl_file file;
    const struct output_file *out;
    int64_t written;
    int64_t epoch;
    double (*correct)(double, void *);
    void *context;
    struct etl_header corrected;
    double start_shift; /* seconds, as rounded for StartTime */
    bool has_overflowed;
};

static double shift_at(const struct rewriting *job, double seconds)
{
    return job->correct(seconds, job->context) - seconds;
}

static int64_t add_ticks(struct rewriting *job, int64_t time, double ticks)
{
    int64_t sum;
    if (fabs(ticks) < 0x1p62 && !__builtin_add_overflow(time, llrint(ticks), &sum))
        return sum;
    job->has_overflowed = true;
    return time;
}

static int64_t corrected_filetime(struct rewriting *job, int64_t time)
{
    double seconds = etl_ticks_between(job->epoch, time) / FILETIME_PER_SECOND;
    return add_ticks(job, time, shift_at(job, seconds) * FILETIME_PER_SECOND);
}

static void correct_header(struct rewriting *job)
{
    const struct etl_header *old = &job->file.header;
    struct etl_header *corrected = &job->corrected;
    *corrected = *old;
    corrected->start_time = corrected_filetime(job, old->start_time);
    if (old->end_time != 0)
        corrected->end_time = corrected_filetime(job, old->end_time);
    if (old->boot_time != 0)
        corrected->boot_time = corrected_filetime(job, old->boot_time);
    double ticks = etl_ticks_between(old->start_time, corrected->start_time);
    /* Stamps of system time are FILETIMEs themselves, so they take the whole correction. */
    if (old->clock == ETL_CLOCK_SYSTEM)
        corrected->raw0 = add_ticks(job, old->raw0, ticks);
    else
        job->start_shift = ticks / FILETIME_PER_SECOND;
}

static void move_stamp(struct rewriting *job, uint8_t *at)
{
    const struct etl_header *old = &job->file.header;
    int64_t stamp = etl_i64(at);
    double shift = shift_at(job, etl_seconds(old, stamp, job->epoch)) - job->start_shift;
    int64_t moved = add_ticks(job, stamp, shift * (double)old->frequency);
    /* StartTime is rounded to 100 ns, which must not carry a finer stamp across raw0. */
    int64_t raw0 = job->corrected.raw0;
    bool is_on_its_side = stamp > old->raw0 ? moved > raw0 : stamp < old->raw0 && moved < raw0;
    etl_store_i64(at, is_on_its_side ? moved : raw0);
}

static bool move_stamps(struct rewriting *job, struct etl_buffer *buffer, struct error *err)
{
    /* In a merged file this is the date of the merging, by another clock. */
    if (buffer->content == ETL_RECORDS && etl_i64(buffer->bytes + BUFFER_STAMP_AT) != 0 &&
        !(job->file.header.mode & ETL_MODE_MERGED))
        move_stamp(job, buffer->bytes + BUFFER_STAMP_AT);
    struct etl_record record;
    for (size_t at = buffer->next; etl_buffer_next(buffer, &record); at = buffer->next) {
        if (record.stamp_at)
            move_stamp(job, buffer->bytes + at + record.stamp_at);
        if (etl_record_is_stack(&record))
            move_stamp(job, buffer->bytes + (record.payload - buffer->bytes));
    }
    if (etl_buffer_is_damaged(buffer))
        return error_at(err, etl_buffer_place(buffer, buffer->next),
                        "the buffer is damaged, so its times cannot be corrected" COPY_AGAIN);
    if (job->has_overflowed)
        return error_at(err, buffer->offset,
                        "a time in the buffer is out of range once corrected" COPY_AGAIN);
    return true;
}

/* Gives a buffer of a compressed file the form that it would have in a plain one. */
static bool make_plain(struct rewriting *job, struct etl_buffer *buffer, struct error *err)
{
    size_t size = job->file.header.buffer_size;
    unsigned flags = etl_u16(buffer->bytes + BUFFER_FLAGS_AT);
    etl_store_u32(buffer->bytes + BUFFER_SIZE_AT, (uint32_t)size);
    etl_store_u16(buffer->bytes + BUFFER_FLAGS_AT, flags & (UINT16_MAX ^ BUFFER_IS_COMPRESSED));
    if (buffer->offset == 0)
        etl_header_store_expanded(&job->file.header, buffer->bytes);
    if (buffer->is_cut)
        return true;
    if (!array_reserve(buffer->bytes, buffer->room, size))
        return error_set(err, "out of memory");
    memset(buffer->bytes + buffer->end, BUFFER_FILLER, size - buffer->end);
    buffer->size = size;
    return true;
}

static bool rewrite_buffer(struct rewriting *job, struct etl_buffer *buffer, struct error *err)
{
    if (!move_stamps(job, buffer, err))
        return false;
    if (buffer->offset == 0)
        etl_header_store_times(&job->corrected, buffer->bytes);
    bool is_packed = buffer->is_compressed || (job->file.header.mode & ETL_MODE_COMPRESSED);
    if (is_packed && buffer->content == ETL_RECORDS && !make_plain(job, buffer, err))
        return false;
    if (!output_file_write(job->out, job->written, buffer->bytes, buffer->size, err))
        return false;
    job->written += (int64_t)buffer->size;
    return true;
}

bool etl_rewrite(const char *path, const struct output_file *out, int64_t epoch,
                 double (*correct)(double seconds_since_epoch, void *context), void *context,
                 struct progress *progress, struct error *err)
{
    struct rewriting job = {.out = out, .epoch = epoch, .correct = correct, .context = context};
    if (!etl_file_open(&job.file, path, err))
        return false;
    correct_header(&job);
    struct etl_buffer buffer = {0};
    bool ok = true;
    for (int64_t at = 0; ok && at < job.file.input.size; at += (int64_t)buffer.extent) {
        progress_show(progress, (double)at / (double)job.file.input.size);
        ok = etl_buffer_read(&buffer, &job.file, at, err) && rewrite_buffer(&job, &buffer, err);
    }
    etl_buffer_free(&buffer);
    input_file_close(&job.file.input);
    return ok;
}

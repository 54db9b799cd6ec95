#include "trace/etl/header.h"

#include <inttypes.h>
#include <time.h>

#include "common/file_kind.h"
#include "common/limits.h"
#include "trace/etl/bytes.h"
#include "trace/etl/layout.h"

/* Offsets in the file. The header is the payload of the first record of the first buffer. */
enum {
    TYPE_AT = BUFFER_HEAD_SIZE + 2,
    RECORD_SIZE_AT = BUFFER_HEAD_SIZE + 4,
    RAW0_AT = BUFFER_HEAD_SIZE + 16,
    FIELDS_AT = BUFFER_HEAD_SIZE + 32,
    FORMAT_AT = FIELDS_AT + 6,
    END_TIME_AT = FIELDS_AT + 16,
    MODE_AT = FIELDS_AT + 32,
};

/* Offsets in the fields that follow two pointers and the time zone. */
enum { BOOT_TIME = 0, FREQUENCY = 8, START_TIME = 16, CLOCK = 24, BUFFERS_LOST = 28, NAMES = 32 };

enum { ZONE_SIZE = 176, MOST_READ = 8192 };

static size_t tail_at(const struct etl_header *header)
{
    return FIELDS_AT + 56 + 2 * (size_t)header->pointer_size + ZONE_SIZE;
}

static size_t put_utf8(char *at, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = more; i > 0; i--, code >>= 6)
        at[i] = (char)(0x80 | (code & 0x3F));
    at[0] = (char)(leads[more] | code);
    return more + 1;
}

/* Takes UTF-16 up to its NUL into a zeroed name, and returns the place after it. */
static const uint8_t *take_name(char name[ETL_NAME_SIZE], const uint8_t *at, const uint8_t *end)
{
    for (size_t size = 0; end - at >= 2;) {
        uint32_t code = etl_u16(at);
        at += 2;
        if (code == 0)
            break;
        if ((code & 0xFC00) == 0xD800 && end - at >= 2 && (etl_u16(at) & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (etl_u16(at) & 0x3FFU));
            at += 2;
        }
        if (size + 4 < ETL_NAME_SIZE)
            size += put_utf8(name + size, (code & ~0x7FFU) == 0xD800 ? 0xFFFD : code);
    }
    return at;
}

static void take_fields(struct etl_header *header, const uint8_t *bytes, size_t size)
{
    const uint8_t *fields = bytes + FIELDS_AT;
    const uint8_t *tail = bytes + tail_at(header);
    header->compression = etl_u16(bytes + BUFFER_STATE_AT);
    header->raw0 = etl_i64(bytes + RAW0_AT);
    header->buffer_size = etl_u32(fields);
    header->windows_major = fields[4];
    header->windows_minor = fields[5];
    header->windows_build = etl_u32(fields + 8);
    header->processors = etl_u32(fields + 12);
    header->end_time = etl_i64(bytes + END_TIME_AT);
    header->maximum_megabytes = etl_u32(fields + 28);
    header->mode = etl_u32(bytes + MODE_AT);
    header->buffers_written = etl_u32(fields + 36);
    header->events_lost = etl_u32(fields + 48);
    header->cpu_mhz = etl_u32(fields + 52);
    header->boot_time = etl_i64(tail + BOOT_TIME);
    header->start_time = etl_i64(tail + START_TIME);
    header->buffers_lost = etl_u32(tail + BUFFERS_LOST);
    const uint8_t *second = take_name(header->logger_name, tail + NAMES, bytes + size);
    take_name(header->file_name, second, bytes + size);
}

static bool take_clock(struct etl_header *header, const uint8_t *bytes, struct error *err)
{
    size_t tail = tail_at(header);
    uint32_t clock = etl_u32(bytes + tail + CLOCK);
    if (clock == ETL_CLOCK_COUNTER)
        header->frequency = etl_i64(bytes + tail + FREQUENCY);
    else if (clock == ETL_CLOCK_SYSTEM)
        header->frequency = FILETIME_PER_SECOND;
    else if (clock == ETL_CLOCK_CYCLES)
        header->frequency = header->cpu_mhz * INT64_C(1000000);
    else
        return error_at(err, (int64_t)tail + CLOCK,
                        "the header names an unknown clock, %" PRIu32 COPY_AGAIN, clock);
    header->clock = (enum etl_clock)clock;
    if (header->frequency <= 0)
        return error_at(err, clock == ETL_CLOCK_CYCLES ? FIELDS_AT + 52 : (int64_t)tail + FREQUENCY,
                        "the header gives its clock no frequency" COPY_AGAIN);
    return true;
}

static bool check_layout(const struct etl_header *header, const uint8_t *bytes, size_t record_end,
                         struct error *err)
{
    if (header->windows_major < 6)
        return error_set(err,
                         "comes from Windows %" PRIu32 ".%" PRIu32
                         "; only the layout of 6.0 (Server 2008) and later can be read",
                         header->windows_major, header->windows_minor);
    if (header->buffer_size > LARGEST_ETL_BUFFER)
        return error_at(err, 0, "the header claims buffers of more than %d bytes" COPY_AGAIN,
                        LARGEST_ETL_BUFFER);
    uint32_t first_size = etl_u32(bytes + BUFFER_SIZE_AT);
    uint32_t used = etl_u32(bytes + BUFFER_USED_AT);
    if (record_end > used || used > first_size || first_size > header->buffer_size ||
        (etl_u16(bytes + BUFFER_FLAGS_AT) & BUFFER_IS_COMPRESSED))
        return error_at(err, 0, "the first buffer does not fit the header in it" COPY_AGAIN);
    return true;
}

bool etl_header_read(struct etl_header *header, const struct input_file *file, struct error *err)
{
    uint8_t bytes[MOST_READ];
    size_t size = file->size < MOST_READ ? (size_t)file->size : MOST_READ;
    if (!input_file_read(file, 0, bytes, size, err) ||
        !file_kind_check(FILE_KIND_ETL, bytes, size, err))
        return false;
    *header = (struct etl_header){.pointer_size = bytes[TYPE_AT] == 1 ? 4 : 8};
    size_t record_end = BUFFER_HEAD_SIZE + (size_t)etl_u16(bytes + RECORD_SIZE_AT);
    if (record_end < tail_at(header) + NAMES)
        return error_at(err, RECORD_SIZE_AT, "the log file header is too short" COPY_AGAIN);
    if ((int64_t)record_end > file->size)
        return error_at(err, file->size, "the file ends inside its header" COPY_AGAIN);
    take_fields(header, bytes, record_end < size ? record_end : size);
    return check_layout(header, bytes, record_end, err) && take_clock(header, bytes, err);
}

void etl_header_store_times(const struct etl_header *header, uint8_t *first_buffer)
{
    etl_store_i64(first_buffer + END_TIME_AT, header->end_time);
    etl_store_i64(first_buffer + tail_at(header) + BOOT_TIME, header->boot_time);
    etl_store_i64(first_buffer + tail_at(header) + START_TIME, header->start_time);
}

void etl_header_store_expanded(const struct etl_header *header, uint8_t *first_buffer)
{
    static const uint8_t plain_format[] = {1, 5};
    memcpy(first_buffer + FORMAT_AT, plain_format, sizeof plain_format);
    etl_store_u32(first_buffer + MODE_AT, header->mode & ~(uint32_t)ETL_MODE_COMPRESSED);
}

static void print_time(struct output *out, const char *title, int64_t filetime)
{
    time_t seconds = filetime / FILETIME_PER_SECOND - FILETIME_OF_UNIX_EPOCH / FILETIME_PER_SECOND;
    struct tm parts;
    char text[64];
    if (filetime > 0 && gmtime_r(&seconds, &parts) && strftime(text, sizeof text, "%F %T", &parts))
        output_format(out, "  %-13s%s.%07" PRId64 " UTC\n", title, text,
                      filetime % FILETIME_PER_SECOND);
    else
        output_format(out, "  %-13snot recorded\n", title);
}

static void print_name(struct output *out, const char *title, const char *name)
{
    if (!*name)
        return;
    output_format(out, "  %-13s", title);
    output_safe_text(out, name);
    output_char(out, '\n');
}

static void print_mode(struct output *out, uint32_t mode)
{
    output_format(out, "  Mode         0x%" PRIx32 "%s%s%s%s\n", mode,
                  mode & ETL_MODE_SEQUENTIAL ? ", sequential" : "",
                  mode & ETL_MODE_CIRCULAR ? ", circular" : "",
                  mode & ETL_MODE_MERGED ? ", merged" : "",
                  mode & ETL_MODE_COMPRESSED ? ", compressed" : "");
}

void etl_header_print(const struct etl_header *header, struct output *out)
{
    static const char *const clocks[] = {[ETL_CLOCK_COUNTER] = "performance counter",
                                         [ETL_CLOCK_SYSTEM] = "system time",
                                         [ETL_CLOCK_CYCLES] = "CPU cycles"};
    print_name(out, "Logger", header->logger_name);
    print_name(out, "Written as", header->file_name);
    output_format(out, "  Windows      %" PRIu32 ".%" PRIu32 ".%" PRIu32 ", %" PRIu32 "-bit\n",
                  header->windows_major, header->windows_minor, header->windows_build,
                  8 * header->pointer_size);
    output_format(out, "  Processors   %" PRIu32 " at %" PRIu32 " MHz\n", header->processors,
                  header->cpu_mhz);
    output_format(out, "  Clock        %s, %" PRId64 " Hz, %" PRId64 " at the start\n",
                  clocks[header->clock], header->frequency, header->raw0);
    print_time(out, "Boot", header->boot_time);
    print_time(out, "Start", header->start_time);
    print_time(out, "End", header->end_time);
    print_mode(out, header->mode);
    output_format(out, "  Buffers      %" PRIu32 " of %" PRIu32 " bytes\n", header->buffers_written,
                  header->buffer_size);
    output_format(out, "  Events lost  %" PRIu32 "\n  Buffers lost %" PRIu32 "\n",
                  header->events_lost, header->buffers_lost);
}

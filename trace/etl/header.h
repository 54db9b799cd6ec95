/* The log file header of an ETL file, and the clock that it defines. */
#ifndef TRACE_ETL_HEADER_H
#define TRACE_ETL_HEADER_H

#include "common/input_file.h"
#include "common/output.h"

/* A FILETIME counts 100 ns since 1601. */
enum { FILETIME_PER_SECOND = 10000000 };
#define FILETIME_OF_UNIX_EPOCH INT64_C(116444736000000000)

enum etl_clock { ETL_CLOCK_COUNTER = 1, ETL_CLOCK_SYSTEM = 2, ETL_CLOCK_CYCLES = 3 };

enum {
    ETL_MODE_SEQUENTIAL = 0x1,
    ETL_MODE_CIRCULAR = 0x2,
    ETL_MODE_MERGED = 0x10000,
    ETL_MODE_COMPRESSED = 0x4000000,
};

enum { ETL_NAME_SIZE = 1024 };

struct etl_header {
    int64_t start_time, end_time, boot_time; /* FILETIMEs; no end if the trace was not stopped */
    int64_t raw0;                            /* the raw stamp at start_time */
    int64_t frequency;                       /* raw ticks a second, whatever the clock */
    enum etl_clock clock;
    uint32_t events_lost, buffers_lost, buffers_written;
    uint32_t buffer_size; /* before compression */
    uint32_t mode, pointer_size, processors, cpu_mhz, maximum_megabytes;
    uint32_t windows_major, windows_minor, windows_build;
    uint32_t compression; /* the method of the buffers that are compressed */
    char logger_name[ETL_NAME_SIZE], file_name[ETL_NAME_SIZE]; /* UTF-8, cut to fit */
};

/* Errors leave the path for the caller to prefix. */
bool etl_header_read(struct etl_header *header, const struct input_file *file, struct error *err);

/* Stores the three FILETIMEs in the first buffer of the file that the header came from. */
void etl_header_store_times(const struct etl_header *header, uint8_t *first_buffer);

/* Makes that buffer say that the file is not compressed. */
void etl_header_store_expanded(const struct etl_header *header, uint8_t *first_buffer);

/* One field a line, indented by two spaces. */
void etl_header_print(const struct etl_header *header, struct output *out);

/* The difference of two stamps or FILETIMEs. Those of a damaged file wrap round. */
static inline double etl_ticks_between(int64_t from, int64_t to)
{
    return (double)(int64_t)((uint64_t)to - (uint64_t)from);
}

/* A raw stamp as seconds since the FILETIME `epoch`: good to 1 ns within a month of that. */
static inline double etl_seconds(const struct etl_header *header, int64_t stamp, int64_t epoch)
{
    return etl_ticks_between(epoch, header->start_time) / FILETIME_PER_SECOND +
           etl_ticks_between(header->raw0, stamp) / (double)header->frequency;
}

#endif

/* The buffers of an ETL file, dealt into runs that are each in the order of time. Each CPU makes
 * one run, or two in a circular file that has wrapped. This takes 8 bytes a buffer. */
#ifndef TRACE_ETL_RUNS_H
#define TRACE_ETL_RUNS_H

#include "trace/etl/losses.h"

struct etl_run {
    int64_t *offsets; /* of its buffers */
    size_t count, room;
    int64_t first_stamp, last_stamp; /* with which its first and last buffers begin */
    bool is_older;                   /* than the run of its CPU that precedes it in the file */
};

struct etl_runs {
    struct etl_run *items;
    size_t count, room;
    int64_t buffer_count;
    int64_t extent; /* of all those buffers in the file */
};

/* Starts `losses` with what shows without reading the records. Free the runs even if it fails. */
bool etl_runs_find(struct etl_runs *runs, const struct etl_file *file, struct etl_losses *losses,
                   struct error *err);
void etl_runs_free(struct etl_runs *runs);

#endif

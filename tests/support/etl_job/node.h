/* A machine: its clock, and the ETL file into which its CPUs flush their buffers. */
#ifndef TESTS_SUPPORT_ETL_JOB_NODE_H
#define TESTS_SUPPORT_ETL_JOB_NODE_H

#include "common/output_file.h"

#define EPOCH_FILETIME INT64_C(130000000000000000)

struct cpu_buffer {
    uint8_t *bytes;
    size_t used;
};

struct node {
    /* Set before node_open. Times are in nanoseconds. */
    int64_t offset, bend_time, frequency, start_raw;
    double drift_ppm, bend_ppm;
    int pointer, windows_minor, cpu_count;
    size_t buffer_size;

    int64_t start_filetime, buffers, events, mpi_events;
    struct cpu_buffer *cpus;
    struct output_file file;
    struct error failure; /* of the first write that failed */
};

/* Stores little-endian, and returns the place after the value. */
static inline uint8_t *put(uint8_t *at, int width, int64_t value)
{
    for (int i = 0; i < width; i++)
        at[i] = (uint8_t)((uint64_t)value >> 8 * i);
    return at + width;
}

int64_t node_stamp(const struct node *node, int64_t true_time);

/* The nanoseconds after the epoch that a reader of the file finds for that moment. */
double node_apparent_time(const struct node *node, int64_t true_time);

bool node_open(struct node *node, const char *path, int64_t true_time, struct error *err);

/* Zeroed room for a record, with its type and marker set. `type` is that of the 32-bit form.
 * The stamps of one CPU must not decrease. */
uint8_t *node_add_record(struct node *node, int cpu, int type, size_t size, int64_t stamp);

bool node_finish(struct node *node, int64_t true_time, struct error *err);
void node_close(struct node *node);

#endif

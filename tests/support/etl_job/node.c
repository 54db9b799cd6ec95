#include "tests/support/etl_job/node.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { BUFFER_HEADER_SIZE = 72, SYSTEM_HEADER_SIZE = 32, SYSTEM_RECORD = 0x01 };

/* Nanoseconds after the epoch by the node's own clock. */
static double local_time(const struct node *node, int64_t true_time)
{
    double bent = true_time > node->bend_time ? (double)(true_time - node->bend_time) : 0;
    return (double)(true_time + node->offset) +
           ((double)true_time * node->drift_ppm + bent * node->bend_ppm) / 1e6;
}

static int64_t filetime(const struct node *node, int64_t true_time)
{
    return EPOCH_FILETIME + (int64_t)floor(local_time(node, true_time) / 100);
}

static double start_time(const struct node *node)
{
    return (double)(node->start_filetime - EPOCH_FILETIME) * 100;
}

int64_t node_stamp(const struct node *node, int64_t true_time)
{
    double elapsed = local_time(node, true_time) - start_time(node);
    return node->start_raw + (int64_t)(elapsed * (double)node->frequency / 1e9);
}

double node_apparent_time(const struct node *node, int64_t true_time)
{
    double ticks = (double)(node_stamp(node, true_time) - node->start_raw);
    return start_time(node) + ticks * 1e9 / (double)node->frequency;
}

bool node_open(struct node *node, const char *path, int64_t true_time, struct error *err)
{
    if (!output_file_open(&node->file, path, err))
        return false;
    node->start_filetime = filetime(node, true_time);
    node->buffers = 1; /* the log file header's, which is written last */
    node->cpus = must_allocate((size_t)node->cpu_count, sizeof *node->cpus);
    for (int i = 0; i < node->cpu_count; i++)
        node->cpus[i] =
            (struct cpu_buffer){must_allocate(node->buffer_size, 1), BUFFER_HEADER_SIZE};
    return true;
}

static void write_buffer(struct node *node, int cpu, int64_t index, int64_t stamp)
{
    struct cpu_buffer *buffer = &node->cpus[cpu];
    uint8_t *bytes = buffer->bytes;
    int64_t used = (int64_t)buffer->used;
    bool is_first = index == 0;
    bool has_cpu_index = node->windows_minor >= 2;
    put(bytes, 4, (int64_t)node->buffer_size);
    put(bytes + 0x04, 4, is_first && !has_cpu_index ? 0 : used);
    put(bytes + 0x08, 4, used);
    put(bytes + 0x10, 8, stamp);
    put(bytes + 0x18, 8, index);
    put(bytes + 0x28, 2, has_cpu_index ? cpu : 0x800 | cpu);
    put(bytes + 0x2A, 2, 21);
    put(bytes + 0x2C, 4, 3);
    put(bytes + 0x30, 4, used);
    put(bytes + 0x34, 2, (has_cpu_index ? 0x20 : 0) | (is_first ? 0x01 : 0));
    put(bytes + 0x36, 2, is_first ? 4 : 0);
    memset(bytes + used, 0xFF, node->buffer_size - buffer->used);
    if (node->failure.text[0] == '\0')
        output_file_write(&node->file, index * (int64_t)node->buffer_size, bytes, node->buffer_size,
                          &node->failure);
    buffer->used = BUFFER_HEADER_SIZE;
}

uint8_t *node_add_record(struct node *node, int cpu, int type, size_t size, int64_t stamp)
{
    struct cpu_buffer *buffer = &node->cpus[cpu];
    size_t padded = (size + 7) / 8 * 8;
    if (buffer->used + padded > node->buffer_size)
        write_buffer(node, cpu, node->buffers++, stamp);
    uint8_t *record = buffer->bytes + buffer->used;
    memset(record, 0, size); /* the padding stays stale, as in real files */
    put(record + 2, 2, 0xC000 | (node->pointer == 8 ? type + 1 : type));
    buffer->used += padded;
    node->events++;
    return record;
}

static void add_log_file_header(struct node *node, int64_t end_filetime)
{
    static const char names[] = "msmpi\0C:\\Users\\hpc\\job.etl";
    size_t boot_time_at = node->pointer == 8 ? 248 : 240;
    size_t size = SYSTEM_HEADER_SIZE + boot_time_at + 32 + 2 * sizeof names;
    uint8_t *record = node_add_record(node, 0, SYSTEM_RECORD, size, 0);
    put(record, 2, 2);
    put(record + 4, 2, (int64_t)size);
    put(record + 8, 4, 904);
    put(record + 12, 4, 900);
    put(record + 16, 8, node->start_raw);

    uint8_t *at = put(record + SYSTEM_HEADER_SIZE, 4, (int64_t)node->buffer_size);
    at = put(at, 4, 0x05010006 | node->windows_minor << 8);
    at = put(at, 4, node->windows_minor == 1 ? 7601 : 9200);
    at = put(at, 4, node->cpu_count);
    at = put(at, 8, end_filetime);
    at = put(at, 4, 156250); /* timer resolution */
    at = put(at, 4, 0);      /* no greatest size */
    at = put(at, 4, 1);      /* sequential */
    at = put(at, 4, node->buffers);
    at = put(at, 4, 1); /* start buffers */
    at = put(at, 4, node->pointer);
    at = put(at, 4, 0); /* events lost */
    put(at, 4, 2394);   /* MHz */

    int64_t uptime = (int64_t)((double)node->start_raw * 1e7 / (double)node->frequency);
    at = put(record + SYSTEM_HEADER_SIZE + boot_time_at, 8, node->start_filetime - uptime);
    at = put(at, 8, node->frequency);
    at = put(at, 8, node->start_filetime);
    at = put(at, 4, 1); /* the clock is the performance counter */
    at = put(at, 4, 0); /* buffers lost */
    for (size_t i = 0; i < sizeof names; i++)
        at = put(at, 2, names[i]);
}

bool node_finish(struct node *node, int64_t true_time, struct error *err)
{
    for (int cpu = 0; cpu < node->cpu_count; cpu++)
        if (node->cpus[cpu].used > BUFFER_HEADER_SIZE)
            write_buffer(node, cpu, node->buffers++, node_stamp(node, true_time));
    add_log_file_header(node, filetime(node, true_time));
    write_buffer(node, 0, 0, 0);
    if (node->failure.text[0] != '\0')
        return error_set(err, "%s", node->failure.text);
    return output_file_commit(&node->file, err);
}

void node_close(struct node *node)
{
    for (int i = 0; i < node->cpu_count; i++)
        free(node->cpus[i].bytes);
    free(node->cpus);
    output_file_close(&node->file);
}

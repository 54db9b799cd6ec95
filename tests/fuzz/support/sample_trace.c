#include <stdio.h>

#include "common/store.h"
#include "slog2/slog2.h"
#include "tests/fuzz/support/fuzz.h"

enum { RANKS = 4, STEPS = 2 };
enum { STEP, COMPUTE, SEND, RECEIVE, BARRIER, MARK, MESSAGE };

static const struct slog2_definition categories[] = {
    {.index = STEP, .name = "step", .topology = SLOG2_STATE},
    {.index = COMPUTE, .name = "compute Zürich", .topology = SLOG2_STATE},
    {.index = SEND, .name = "MPI_Send", .topology = SLOG2_STATE},
    {.index = RECEIVE, .name = "MPI_Recv", .topology = SLOG2_STATE},
    {.index = BARRIER, .name = "MPI_Barrier", .topology = SLOG2_STATE},
    {.index = MARK, .name = "mark", .topology = SLOG2_EVENT},
    {.index = MESSAGE,
     .name = "message",
     .topology = SLOG2_ARROW,
     .format = "msg_tag=%d, msg_size=%d"},
};

static void write_step(struct slog2_writer *writer, int32_t rank, double start)
{
    double sent = start + 0.1 * (rank + 1);
    slog2_write_state(writer, STEP, rank, start, start + 1);
    slog2_write_state(writer, COMPUTE, rank, start, sent);
    slog2_write_state(writer, SEND, rank, sent, sent + 0.05);
    slog2_write_state(writer, RECEIVE, rank, sent + 0.05, start + 0.7);
    slog2_write_state(writer, BARRIER, rank, start + 0.8, start + 1);
    slog2_write_event(writer, MARK, rank, start + 0.75);
    uint8_t info[8];
    store_i32(store_i32(info, rank), 512 << rank);
    struct slog2_vertex ends[] = {{sent, rank}, {start + 0.7, (rank + 1) % RANKS}};
    slog2_write(writer, &(struct slog2_primitive){.category = MESSAGE,
                                                  .vertices = ends,
                                                  .vertex_count = COUNT_OF(ends),
                                                  .info = info,
                                                  .info_size = sizeof info});
}

static void write_sample(void)
{
    char error[SLOG2_ERROR_SIZE];
    struct slog2_writer *writer =
        slog2_create(SAMPLE_TRACE, &(struct slog2_writer_options){.leaf_size = 512}, error);
    expect(writer, "%s", error);
    for (size_t i = 0; i < COUNT_OF(categories); i++)
        slog2_define(writer, &categories[i]);
    slog2_add_map(writer, &(struct slog2_map){.title = "Nodes",
                                              .labels = (const char *[]){"node", "core"},
                                              .column_count = 2,
                                              .lines = (int32_t[RANKS]){0, 1, 2, 3},
                                              .line_count = RANKS,
                                              .paths = (int32_t[]){0, 0, 0, 1, 1, 0, 1, 1}});
    for (int step = 0; step < STEPS; step++)
        for (int32_t rank = 0; rank < RANKS; rank++)
            write_step(writer, rank, step);
    expect(slog2_finish(writer), "%s", slog2_writer_error(writer));
    slog2_writer_close(writer);
}

void put_sample_trace(void)
{
    static uint8_t bytes[16 << 10];
    static size_t size;
    if (size > 0) {
        put_file(SAMPLE_TRACE, (struct bytes){bytes, size});
        return;
    }
    write_sample();
    FILE *file = fopen(SAMPLE_TRACE, "re");
    size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    expect(size > 0 && size < sizeof bytes, "cannot keep " SAMPLE_TRACE);
    fclose(file);
}

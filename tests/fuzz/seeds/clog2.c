#include <stdlib.h>

#include "common/memory.h"
#include "tests/fuzz/seeds/seeds.h"
#include "tests/support/unit.h"
#include "trace/clog2/reader.h"
#include "trace/clog2/writer.h"

enum { BLOCK_SIZE = 1024, MOST_RECORDS = 256 };

/* clang-format off */
static const struct clog2_record every_kind[] = {
    {.type = CLOG2_SHIFT, .shift = 0.5},
    {.type = CLOG2_COMM, .created = {CLOG2_WORLD_CREATE, 0, 0, 0, {1, 1, "a"}}},
    {.type = CLOG2_COMM, .rank = 1, .created = {CLOG2_WORLD_CREATE, 0, 1, 1, {1, 1, "a"}}},
    {.type = CLOG2_COMM, .created = {CLOG2_SELF_CREATE, 1, 0, 0, {2, 2, "a"}}},
    {.type = CLOG2_COMM, .created = {CLOG2_INTRA_CREATE, 2, 1, 0, {3, 3, "a"}}},
    {.type = CLOG2_COMM, .created = {CLOG2_INTER_CREATE, 3, 0, 0, {4, 4, "a"}}},
    {.type = CLOG2_COMM, .created = {CLOG2_LOCAL_GROUP, 4, 0, 0, {5, 5, "a"}}},
    {.type = CLOG2_COMM, .created = {CLOG2_REMOTE_GROUP, 5, 0, 0, {6, 6, "b"}}},
    {.type = CLOG2_CONSTANT, .constant = {-201, -2, "MPI_PROC_NULL"}},
    {.type = CLOG2_CARGO, .comm = 2, .rank = 1, .event = 600, .cargo = "\0\0\0\7\0\2ab"},
    {.type = CLOG2_MESSAGE, .comm = 3, .message = {CLOG2_SEND, 3, 0, 7, 512}},
    {.type = CLOG2_MESSAGE, .message = {CLOG2_SEND, 0, 1, 7, 512}},
    {.type = CLOG2_MESSAGE, .rank = 1, .message = {CLOG2_RECEIVE, 0, 0, 7, 512}},
    {.type = CLOG2_BARE, .comm = 2, .rank = 1, .event = 601},
    {.type = CLOG2_CARGO, .thread = 1, .event = 5000, .cargo = "\x3f\xf0"},
    {.type = CLOG2_COLLECTIVE, .collective = {2, 0, 8}},
    {.type = CLOG2_LOCATION, .location = {1, 42, "halo.c"}},
    {.type = CLOG2_COMM, .comm = 2, .rank = 1, .created = {.event = CLOG2_COMM_FREE, .comm = CLOG2_NO_COMM}},
    {.type = CLOG2_STATE_DEFINITION, .definition = {300, 600, 601, "red", "solve", "n=%d %s"}},
    {.type = CLOG2_EVENT_DEFINITION, .definition = {0, 5000, 0, "#00ff80", "mark", "%E"}},
};
/* clang-format on */

static void write_log(const char *path, struct clog2_preamble preamble,
                      const struct clog2_record *records, size_t count)
{
    struct error err;
    struct output_file file;
    struct clog2_writer writer;
    struct clog2_comms comms = {0};
    preamble.block_size = BLOCK_SIZE;
    bool written =
        output_file_open(&file, path, &err) && clog2_writer_open(&writer, &file, &preamble, &err);
    for (size_t i = 0; written && i < count; i++) {
        bool added;
        if (records[i].type == CLOG2_COMM && !clog2_comms_learn(&comms, &records[i], &added))
            out_of_memory();
        written = clog2_writer_add(&writer, &records[i], &err);
    }
    require(written && clog2_writer_finish(&writer, &comms, &err) &&
                output_file_commit(&file, &err),
            "%s: %s", path, err.text);
    clog2_comms_free(&comms);
    clog2_writer_close(&writer);
    output_file_close(&file);
}

void shrink_clog2(const char *path)
{
    static struct clog2_record records[MOST_RECORDS];
    struct error err;
    struct clog2_reader reader;
    require(clog2_reader_open(&reader, path, &err), "%s", err.text);
    size_t count = 0;
    while (count < MOST_RECORDS && clog2_reader_next(&reader, &records[count], &err))
        count++;
    write_log(path, reader.preamble, records, count);
    clog2_reader_close(&reader);
}

static uint8_t *reverse(uint8_t *at, size_t width)
{
    for (size_t i = 0; i < width / 2; i++) {
        uint8_t first = at[i];
        at[i] = at[width - 1 - i];
        at[width - 1 - i] = first;
    }
    return at + width;
}

static uint8_t *encode_little(uint8_t *at, const struct clog2_record *record)
{
    /* The widths of the numbers that each body starts with. */
    static const char *const widths[CLOG2_TYPE_COUNT] = {
        "", "", "4444", "44", "44", "44", "44", "444444", "4444", "444484", "44", "8"};
    uint8_t *end = clog2_encode(at, record);
    for (const char *width = "84444"; *width; width++)
        at = reverse(at, (size_t)(*width - '0'));
    for (const char *width = widths[record->type]; *width; width++)
        at = reverse(at, (size_t)(*width - '0'));
    return end;
}

/* As MPE leaves a rank's own log on a PC. */
static void write_local_log(const char *path, struct clog2_preamble preamble,
                            const struct clog2_record *records, size_t count)
{
    static uint8_t bytes[CLOG2_PREAMBLE_SIZE + MOST_RECORDS * CLOG2_LARGEST_RECORD];
    preamble.is_big_endian = preamble.is_finalized = false;
    clog2_preamble_encode(&preamble, bytes);
    uint8_t *at = bytes + CLOG2_PREAMBLE_SIZE;
    for (size_t i = 0; i < count; i++)
        at = encode_little(at, &records[i]);
    at = encode_little(at, &(struct clog2_record){.type = CLOG2_END_OF_LOG});
    write_whole_file(path, bytes, (size_t)(at - bytes));
}

void write_clog2_samples(void)
{
    struct clog2_record records[COUNT_OF(every_kind)];
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        records[i] = every_kind[i];
        records[i].time = (double)i;
    }
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.world_size = preamble.thread_count = 2;
    preamble.user_state_count = preamble.user_solo_count = 1;
    write_log("every_kind.clog2", preamble, records, COUNT_OF(records));
    write_local_log("local.clog2", preamble, records, COUNT_OF(records));
}

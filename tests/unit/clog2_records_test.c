/* The record layer: what is written is read back, whole or cut, alone or among thousands. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "common/memory.h"
#include "tests/support/unit.h"
#include "trace/clog2/stream.h"
#include "trace/clog2/writer.h"

static struct error err;

static void write_log(const char *path, int32_t block_size, const struct clog2_record *records,
                      size_t count)
{
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.block_size = block_size;
    struct clog2_comms comms = {0};
    struct output_file file;
    struct clog2_writer writer;
    require(output_file_open(&file, path, &err) &&
                clog2_writer_open(&writer, &file, &preamble, &err),
            "%s", err.text);
    for (size_t i = 0; i < count; i++) {
        assert_true(clog2_writer_add(&writer, &records[i], &err));
        if (records[i].type == CLOG2_COMM)
            assert_true(clog2_comms_learn(&comms, &records[i], &(bool){false}));
    }
    assert_true(clog2_writer_finish(&writer, &comms, &err) && output_file_commit(&file, &err));
    clog2_writer_close(&writer);
    output_file_close(&file);
    clog2_comms_free(&comms);
}

/* Of every type, with random letters for their fields, so that texts fill theirs to the brim. */
static struct clog2_record *random_records(uint64_t seed, size_t count)
{
    struct clog2_record *records = must_allocate(count, sizeof *records);
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[CLOG2_LARGEST_RECORD];
        for (size_t at = 0; at < sizeof bytes; at++)
            bytes[at] = (uint8_t)('a' + random_below(&seed, 26));
        memset(bytes + CLOG2_TYPE_AT, 0, 3);
        bytes[CLOG2_TYPE_AT + 3] = (uint8_t)(2 + random_below(&seed, CLOG2_TYPE_COUNT - 2));
        clog2_decode(&records[i], bytes, true);
    }
    return records;
}

/* Checks that the file starts with the records, each at its offset, and returns how many it has. */
static size_t read_back(const char *path, size_t window_size, const struct clog2_record *expected,
                        enum clog2_state *state)
{
    size_t size;
    uint8_t *file = read_whole_file(path, &size);
    struct clog2_reader reader;
    require(clog2_reader_open_sparing(&reader, path, window_size, true, &err), "%s", err.text);
    size_t count = 0;
    for (struct clog2_record record; clog2_reader_next(&reader, &record, &err); count++) {
        uint8_t got[CLOG2_LARGEST_RECORD];
        uint8_t wanted[CLOG2_LARGEST_RECORD];
        size_t record_size = (size_t)(clog2_encode(got, &record) - got);
        clog2_encode(wanted, &expected[count]);
        assert_int_equal(record_size, clog2_record_size(record.type));
        assert_memory_equal(got, wanted, record_size);
        assert_memory_equal(got, file + record.offset, record_size);
    }
    *state = reader.state;
    clog2_reader_close(&reader);
    free(file);
    return count;
}

TEST(records_survive_any_block_and_window_size)
{
    static const int32_t block_sizes[] = {24, 169, 1000, 65536, 1 << 20};
    static const size_t window_sizes[] = {1, 333, CLOG2_WINDOW_SIZE};
    enum { COUNT = 5000 };
    const char *path = scratch_path("random.clog2");
    for (size_t b = 0; b < COUNT_OF(block_sizes); b++) {
        struct clog2_record *records = random_records(b, COUNT);
        write_log(path, block_sizes[b], records, COUNT);
        for (size_t w = 0; w < COUNT_OF(window_sizes); w++) {
            enum clog2_state state;
            assert_int_equal(read_back(path, window_sizes[w], records, &state), COUNT);
            assert_int_equal(state, CLOG2_ENDED);
        }
        free(records);
    }
}

TEST(a_log_cut_anywhere_gives_its_whole_records)
{
    enum { COUNT = 12 };
    const char *path = scratch_path("cut.clog2");
    struct clog2_record *records = random_records(7, COUNT);
    write_log(path, 300, records, COUNT);
    size_t size;
    uint8_t *whole = read_whole_file(path, &size);
    size_t before = 0;
    for (size_t cut = CLOG2_PREAMBLE_SIZE; cut <= size; cut++) {
        write_whole_file(path, whole, cut);
        enum clog2_state state;
        size_t count = read_back(path, 200, records, &state);
        assert_in_range(count, before, before + 1);
        assert_true(state == CLOG2_CUT || (state == CLOG2_ENDED && count == COUNT));
        before = count;
    }
    assert_int_equal(before, COUNT);
    free(whole);
    free(records);
}

TEST(damage_ends_in_records_or_in_a_message)
{
    const char *paths[] = {scratch_path("damaged.clog2"), scratch_path("sound.clog2")};
    struct clog2_record *records = random_records(3, 30);
    write_log(paths[1], 512, records, 30);
    size_t size;
    uint8_t *whole = read_whole_file(paths[1], &size);
    uint64_t seed = 1;
    int failures = 0;
    for (int round = 0; round < 2000; round++) {
        write_whole_file(paths[0], whole, size);
        for (int i = 0; i < 3; i++)
            patch_file(paths[0], random_below(&seed, (uint32_t)size), 1, random_below(&seed, 256));
        struct clog2_stream stream;
        bool opened = clog2_stream_open(&stream, paths, 2, &err);
        for (struct clog2_record record; opened && clog2_stream_next(&stream, &record, &err);)
            assert_in_range(record.offset, CLOG2_PREAMBLE_SIZE, size);
        if (!opened || stream.failed) {
            assert_contains(err.text, "damaged.clog2: ");
            failures++;
        }
        clog2_stream_close(&stream);
    }
    assert_in_range(failures, 100, 1900);
    free(whole);
    free(records);
}

TEST(more_files_than_descriptors_merge_in_order)
{
    enum { FILES = 1500, RECORDS = 20 };
    static char *paths[FILES];
    uint64_t seed = 5;
    for (int32_t rank = 0; rank < FILES; rank++) {
        struct clog2_record records[RECORDS] = {
            {.type = CLOG2_COMM, .rank = rank, .created = {.gid.random = 1 + rank % 3}}};
        for (size_t i = 1; i < RECORDS; i++)
            records[i] = (struct clog2_record){
                .time = records[i - 1].time + random_below(&seed, 100),
                .type = CLOG2_BARE,
                .rank = rank,
            };
        assert_true(asprintf(&paths[rank], "%s.%d", scratch_path("rank"), rank) > 0);
        write_log(paths[rank], 4096, records, RECORDS);
    }
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, usual.rlim_max}), 0);

    struct clog2_stream stream;
    require(clog2_stream_open(&stream, (const char *const *)paths, FILES, &err), "%s", err.text);
    size_t count = 0;
    double time = 0;
    for (struct clog2_record record; clog2_stream_next(&stream, &record, &err); count++) {
        assert_true(record.time >= time);
        assert_int_equal(record.comm, record.rank % 3);
        time = record.time;
    }
    assert_false(stream.failed);
    assert_int_equal(count, FILES * RECORDS);
    assert_int_equal(clog2_stream_comms(&stream)->count, 3);
    assert_true(clog2_stream_progress(&stream) == 1);
    clog2_stream_close(&stream);
    setrlimit(RLIMIT_NOFILE, &usual);
    for (size_t i = 0; i < FILES; i++) {
        remove(paths[i]);
        free(paths[i]);
    }
}

/* A bar stands for a NUL. */
static bool decode_preamble(struct clog2_preamble *preamble, const char *text)
{
    uint8_t bytes[CLOG2_PREAMBLE_SIZE] = {0};
    for (size_t i = 0; text[i]; i++)
        bytes[i] = text[i] == '|' ? 0 : (uint8_t)text[i];
    return clog2_preamble_decode(preamble, bytes, sizeof bytes, &err);
}

TEST(an_older_preamble_is_read_by_title)
{
    struct clog2_preamble preamble;
    assert_true(decode_preamble(&preamble, "CLOG-02.40|is_big_endian=|true|block_size=|1024|"
                                           "comm_world_size=|8|user_eventID_start=|500|"
                                           "user_eventID_start=|4000|news=|1|"));
    assert_true(preamble.is_big_endian && preamble.is_finalized);
    assert_int_equal(preamble.block_size, 1024);
    assert_int_equal(preamble.world_size, 8);
    assert_int_equal(preamble.thread_count, 1);
    assert_int_equal(preamble.user_event_start, 500);
    assert_int_equal(preamble.user_solo_start, 4000);
    assert_int_equal(preamble.table_offset, 0);
}

TEST(a_table_offset_may_pass_32_bits)
{
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.table_offset = 50000000001;
    uint8_t bytes[CLOG2_PREAMBLE_SIZE];
    clog2_preamble_encode(&preamble, bytes);
    assert_true(clog2_preamble_decode(&preamble, bytes, sizeof bytes, &err));
    assert_int_equal(preamble.table_offset, 50000000001);
}

TEST(a_bad_preamble_gets_its_cause)
{
    static const char *const cases[][2] = {
        {"CLOG-02.20|", "is CLOG-02.20, but only CLOG-02.40 to CLOG-02.44"},
        {"CLOG-02.44\nis_big_endian=TRUE\n", "10 characters and a NUL"},
        {"CLOG-02.44|is_big_endian=TRUE|", "no \"is_big_endian=\" followed by a NUL"},
        {"CLOG-02.44|is_big_endian=|yes|", "offset 26: is_big_endian= is \"yes\""},
        {"CLOG-02.44|is_big_endian=|FALSE|", "no \"block_size=\""},
        {"CLOG-02.44|block_size=|0|", "block_size= is \"0\", not a number from 24"},
        {"CLOG-02.44|commtable_fptr=|66560|", "commtable_fptr= is \"\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(decode_preamble(&(struct clog2_preamble){0}, cases[i][0]));
        assert_contains(err.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_survive_any_block_and_window_size),
        cmocka_unit_test(a_log_cut_anywhere_gives_its_whole_records),
        cmocka_unit_test(damage_ends_in_records_or_in_a_message),
        cmocka_unit_test(more_files_than_descriptors_merge_in_order),
        cmocka_unit_test(an_older_preamble_is_read_by_title),
        cmocka_unit_test(a_table_offset_may_pass_32_bits),
        cmocka_unit_test(a_bad_preamble_gets_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

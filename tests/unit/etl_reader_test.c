#include <stdlib.h>

#include "common/file_kind.h"
#include "common/memory.h"
#include "tests/support/etl_builder.h"
#include "tests/support/etl_reading.h"
#include "tests/support/unit.h"
#include "trace/etl/lz77.h"

static struct etl_builder built;

static void assert_fields(const struct etl_record *record, enum built_record kind)
{
    static const enum etl_record_kind kinds[] = {
        ETL_SYSTEM, ETL_COMPACT, ETL_PERF_INFO, ETL_FULL,    ETL_INSTANCE,
        ETL_EVENT,  ETL_MESSAGE, ETL_EVENT,     ETL_MESSAGE, ETL_PERF_INFO};
    assert_int_equal(record->kind, kinds[kind]);
    assert_int_equal(record->pointer_size, built.is_32_bit ? 4 : 8);
    assert_int_equal(record->stamp, BUILT_RAW0 + 10 + kind - (kind == BUILT_BARE_MESSAGE));
    bool has_thread = record->kind != ETL_PERF_INFO && kind != BUILT_BARE_MESSAGE;
    assert_int_equal(record->pid, has_thread ? BUILT_PID : 0);
    assert_int_equal(record->tid, has_thread ? BUILT_TID : 0);
    assert_int_equal(etl_record_is_stack(record), kind == BUILT_STACK);
    if (kind == BUILT_STACK)
        return;
    assert_int_equal(record->id, kind == BUILT_FULL || kind == BUILT_INSTANCE ? 0 : 921);
    assert_int_equal(record->payload_size, sizeof BUILT_PAYLOAD + 1);
    assert_string_equal(record->payload, BUILT_PAYLOAD);
    if (kind >= BUILT_FULL && kind != BUILT_BARE_MESSAGE)
        assert_memory_equal(record->provider, BUILT_GUID, ETL_GUID_SIZE);
    else
        assert_null(record->provider);
    assert_int_equal(record->version, record->kind == ETL_EVENT);
}

TEST(every_kind_of_record_is_decoded_in_every_kind_of_file)
{
    for (int variant = 0; variant < 4; variant++) {
        built = (struct etl_builder){.is_32_bit = variant & 1, .is_compressed = variant & 2};
        build_header(&built);
        build_buffer(&built, 0);
        for (int kind = 0; kind < BUILT_KINDS; kind++)
            build_record(&built, (enum built_record)kind, BUILT_RAW0 + 10 + kind, 921);
        build_end(&built);
        assert_int_equal(file_kind_of(built.bytes, 80), FILE_KIND_ETL);
        assert_int_equal(file_kind_of(built.bytes, 79), FILE_KIND_UNKNOWN);

        struct error err;
        struct etl_reader *reader = etl_open(save_built(&built), &err);
        require(reader, "%s", err.text);
        const struct etl_record *record;
        for (int kind = -1; kind < BUILT_KINDS; kind++) {
            require(etl_next(reader, &record, &err) && record, "no record of kind %d", kind);
            if (kind >= 0)
                assert_fields(record, (enum built_record)kind);
        }
        for (int again = 0; again < 2; again++)
            assert_true(etl_next(reader, &record, &err) && !record);
        etl_close(reader);
    }
}

/* Each row is a CPU, then the stamp and the id of two events. The ids give the right order. */
static struct etl_losses assert_merged(uint32_t mode, const uint16_t (*rows)[5], size_t count)
{
    built = (struct etl_builder){.mode = mode};
    build_header(&built);
    for (size_t i = 0; i < count; i++) {
        build_buffer(&built, rows[i][0]);
        build_record(&built, BUILT_EVENT, BUILT_RAW0 + rows[i][1], rows[i][2]);
        build_record(&built, BUILT_EVENT, BUILT_RAW0 + rows[i][3], rows[i][4]);
    }
    build_end(&built);
    struct etl_reading reading = read_etl(save_built(&built));
    assert_int_equal(reading.records, 1 + 2 * count);
    for (int i = 0; i < reading.records; i++)
        assert_int_equal(reading.ids[i], i);
    assert_int_equal(reading.losses.late_records, 0);
    return reading.losses;
}

TEST(cpus_are_merged_in_time_and_ties_keep_the_order_of_the_file)
{
    static const uint16_t rows[][5] = {
        {257, 20, 2, 30, 4}, {1, 25, 3, 30, 5}, {257, 30, 6, 50, 9},
        {1, 40, 8, 60, 10},  {0, 0, 1, 30, 7},
    };
    assert_false(assert_merged(ETL_MODE_SEQUENTIAL, rows, COUNT_OF(rows)).has_wrapped);
}

TEST(a_wrapped_file_is_read_from_its_oldest_buffer)
{
    static const uint16_t rows[][5] = {
        {0, 50, 8, 70, 10}, {1, 60, 9, 80, 11}, {1, 90, 12, 95, 14}, {0, 10, 1, 30, 3},
        {1, 20, 2, 35, 4},  {0, 40, 6, 50, 7},  {2, 37, 5, 92, 13},
    };
    assert_true(assert_merged(ETL_MODE_CIRCULAR, rows, COUNT_OF(rows)).has_wrapped);
}

TEST(each_clock_has_its_frequency_and_times_keep_their_precision)
{
    static const int64_t frequencies[] = {BUILT_FREQUENCY, 10000000, BUILT_MHZ * INT64_C(1000000)};
    built = (struct etl_builder){0};
    build_sample(&built);
    for (int clock = 1; clock <= 3; clock++) {
        put_little(built.bytes + BUILT_CLOCK_AT, 4, clock);
        struct etl_header header = read_etl(save_built(&built)).header;
        int64_t frequency = frequencies[clock - 1];
        assert_int_equal(header.frequency, frequency);
        double seconds = etl_seconds(&header, BUILT_RAW0 + 200000 * frequency + 1, BUILT_START - 3);
        double error = seconds - 200000 - 3e-7 - 1 / (double)frequency;
        require(error > -1e-10 && error < 1e-10, "off by %g s", error);
    }
}

TEST(the_header_is_printed_as_safe_text)
{
    built = (struct etl_builder){.is_32_bit = true, .mode = ETL_MODE_CIRCULAR};
    build_sample(&built);
    put_little(built.bytes + BUILT_END_TIME_AT, 8, 0);
    struct etl_header header = read_etl(save_built(&built)).header;
    assert_string_equal(header.file_name, "\u00e9\033\U0001D49C");
    struct output out = {0};
    etl_header_print(&header, &out);
    output_char(&out, '\0');
    assert_contains(out.text, "  Logger       MPI\n");
    assert_contains(out.text, "10.0.19045, 32-bit\n");
    assert_contains(out.text, "performance counter, 2000000 Hz, 1000000 at the start\n");
    assert_contains(out.text, "  Boot         2019-12-31 23:00:00.0000000 UTC\n"
                              "  Start        2020-01-01 00:00:00.0000000 UTC\n"
                              "  End          not recorded\n"
                              "  Mode         0x2, circular\n"
                              "  Buffers      7 of 2048 bytes\n");
    assert_null(strchr(out.text, '\033'));
    output_close(&out);
}

TEST(matches_of_every_width_of_length_are_expanded)
{
    static const uint8_t packed[] = {
        0,    0, 0,    0x3E, 'a',  'b',              /* two literals, five matches and a literal */
        0x09, 0,                                     /* 4 bytes */
        0x0F, 0, 0xF2,                               /* 12, by the low nibble */
        0x0F, 0, 5,                                  /* 30, by the high nibble and a byte */
        0x0F, 0, 0xFF, 255,  0x29, 1,                /* 300, by 16 bits */
        0x0F, 0, 255,  0,    0,    0x6D, 0x11, 1, 0, /* 70000, by 32 bits */
        'c',
    };
    enum { REPEATED = 2 + 4 + 12 + 30 + 300 + 70000 };
    static uint8_t plain[REPEATED + 10];
    assert_int_equal(lz77_expand(packed, sizeof packed, plain, sizeof plain), REPEATED + 1);
    for (size_t i = 0; i < REPEATED; i++)
        assert_int_equal(plain[i], "ab"[i % 2]);
    assert_int_equal(plain[REPEATED], 'c');
    assert_int_equal(lz77_expand(packed, sizeof packed, plain, 100), 100);

    static const uint8_t before_the_start[] = {0, 0, 0, 0x40, 'a', 0x08, 0};
    assert_int_equal(lz77_expand(before_the_start, sizeof before_the_start, plain, 100), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_record_is_decoded_in_every_kind_of_file),
        cmocka_unit_test(cpus_are_merged_in_time_and_ties_keep_the_order_of_the_file),
        cmocka_unit_test(a_wrapped_file_is_read_from_its_oldest_buffer),
        cmocka_unit_test(each_clock_has_its_frequency_and_times_keep_their_precision),
        cmocka_unit_test(the_header_is_printed_as_safe_text),
        cmocka_unit_test(matches_of_every_width_of_length_are_expanded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

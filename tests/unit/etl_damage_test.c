#include "common/limits.h"
#include "common/memory.h"
#include "tests/support/etl_builder.h"
#include "tests/support/etl_reading.h"
#include "tests/support/unit.h"

static struct etl_builder built;

static void build_plain_sample(void)
{
    built = (struct etl_builder){0};
    build_sample(&built);
}

static void assert_refused(const char *part)
{
    struct error err;
    assert_null(etl_open(save_built(&built), &err));
    assert_contains(err.text, part);
}

TEST(a_bad_header_is_refused_with_its_cause)
{
    static const struct {
        size_t at;
        int width;
        int64_t value;
        const char *message;
    } faults[] = {
        {75, 1, 0, "is not an ETL trace"},
        {0, 2, 0x8b1f, "gunzip"},
        {76, 2, 100, "76: the log file header is too short"},
        {104, 4, 0, "does not fit"},
        {104, 4, 1 << 30, "claims buffers of more than"},
        {0x30, 4, 100, "does not fit"},
        {BUILT_WINDOWS_AT, 2, 0x0205, "comes from Windows 5.2"},
        {BUILT_CLOCK_AT, 4, 9, "376: the header names an unknown clock, 9"},
        {BUILT_FREQUENCY_AT, 8, 0, "360: the header gives its clock no frequency"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        build_plain_sample();
        put_little(built.bytes + faults[i].at, faults[i].width, faults[i].value);
        assert_refused(faults[i].message);
    }
    build_plain_sample();
    built.size = 200;
    assert_refused("200: the file ends inside its header");
}

TEST(other_methods_of_compression_are_named)
{
    built = (struct etl_builder){.is_compressed = true};
    build_sample(&built);
    built.bytes[BUILT_METHOD_AT] = 2;
    assert_refused("512: the buffer is compressed with LZNT1");
    built.bytes[BUILT_METHOD_AT] = 4;
    assert_refused("Huffman");
}

/* The buffers count by the size that the header claims, and compressed ones take far less. */
static const char *save_overlapping_buffers(int count)
{
    built = (struct etl_builder){.is_compressed = true};
    build_header(&built);
    put_little(built.bytes + 104, 4, LARGEST_ETL_BUFFER);
    for (int cpu = 0; cpu < count; cpu++) {
        build_buffer(&built, (uint16_t)cpu);
        build_record(&built, BUILT_EVENT, BUILT_RAW0 + 1, 1);
        build_record(&built, BUILT_EVENT, BUILT_RAW0 + 2, 2);
    }
    build_end(&built);
    return save_built(&built);
}

TEST(the_buffers_that_overlap_in_time_are_limited)
{
    int most = MOST_HELD_ETL_BYTES / LARGEST_ETL_BUFFER;
    assert_int_equal(read_etl(save_overlapping_buffers(most)).records, 1 + 2 * most);
    struct etl_reading reading;
    struct error err;
    assert_false(try_reading_etl(save_overlapping_buffers(most + 1), &reading, &err));
    assert_contains(err.text, "more than 4294967296 bytes of buffers overlap in time");
}

TEST(a_bad_record_costs_only_the_rest_of_its_buffer)
{
    /* An unknown type, a size below the head's, one past the buffer, an endless extended item. */
    static const int faults[][2] = {{2, 0xC00D}, {0, 79}, {0, 4000}, {80, 0}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        built = (struct etl_builder){0};
        build_header(&built);
        build_buffer(&built, 0);
        build_record(&built, BUILT_EVENT, BUILT_RAW0 + 1, 1);
        size_t at = build_record(&built, BUILT_EXTENDED_EVENT, BUILT_RAW0 + 2, 2);
        build_record(&built, BUILT_EVENT, BUILT_RAW0 + 3, 3);
        build_buffer(&built, 0);
        build_record(&built, BUILT_EVENT, BUILT_RAW0 + 4, 4);
        build_end(&built);
        put_little(built.bytes + at + faults[i][0], 2, faults[i][1]);

        struct etl_reading reading = read_etl(save_built(&built));
        assert_int_equal(reading.records, 3);
        assert_int_equal(reading.ids[2], 4);
        assert_int_equal(reading.losses.damaged_buffers, 1);
        assert_int_equal(reading.losses.first_damage, at);
    }
}

TEST(a_bad_head_costs_only_its_buffer)
{
    static const int faults[][2] = {{0, 0}, {0, 1 << 20}, {0x30, 8}, {0x30, 4000}, {0x34, 0x60}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        build_plain_sample();
        put_little(built.bytes + BUILT_BUFFER_SIZE + faults[i][0], 4, faults[i][1]);
        struct etl_reading reading = read_etl(save_built(&built));
        assert_int_equal(reading.records, SAMPLE_RECORDS - BUILT_KINDS);
        assert_int_equal(reading.losses.damaged_buffers, 1);
        assert_int_equal(reading.losses.first_damage, BUILT_BUFFER_SIZE);
        assert_int_equal(reading.losses.missing_buffers, 0);
    }
}

TEST(a_file_cut_anywhere_gives_its_whole_records)
{
    for (int compressed = 0; compressed < 2; compressed++) {
        built = (struct etl_builder){.is_compressed = compressed};
        build_sample(&built);
        int64_t records = SAMPLE_RECORDS;
        while (--built.size > built.buffer_at + 1) {
            struct etl_reading reading = read_etl(save_built(&built));
            assert_in_range(reading.records, records - 1, records);
            assert_true(reading.losses.is_cut);
            assert_int_equal(reading.losses.damaged_buffers, 0);
            records = reading.records;
        }
        assert_int_equal(records, SAMPLE_RECORDS - BUILT_KINDS);
        built.size = built.buffer_at;
        assert_int_equal(read_etl(save_built(&built)).losses.missing_buffers, 1);
    }
}

TEST(final_zeros_are_neither_records_nor_damage)
{
    build_plain_sample();
    built.size += 5000;
    struct etl_reading reading = read_etl(save_built(&built));
    assert_int_equal(reading.records, SAMPLE_RECORDS);
    assert_false(reading.losses.is_cut || reading.losses.damaged_buffers);

    /* They begin inside the stamp of the last buffer's second record. */
    memset(built.bytes + built.buffer_at + 72 + 48 + 17, 0, BUILT_BUFFER_SIZE);
    reading = read_etl(save_built(&built));
    assert_int_equal(reading.records, SAMPLE_RECORDS - BUILT_KINDS + 1);
    assert_true(reading.losses.is_cut);
    assert_int_equal(reading.losses.damaged_buffers, 0);
}

TEST(losses_are_remarked_on)
{
    build_plain_sample();
    put_little(built.bytes + BUILT_EVENTS_LOST_AT, 4, 31);
    put_little(built.bytes + BUILT_BUFFERS_LOST_AT, 4, 2);
    put_little(built.bytes + built.stamp_places[2], 8, 0);
    struct etl_reading reading = read_etl(save_built(&built));
    struct remarks remarks = {0};
    etl_losses_remark(&reading.losses, &remarks);
    assert_int_equal(remarks.count, 3);
    assert_contains(remarks.items[0].text, "Events that Windows lost");
    assert_int_equal(remarks.items[0].count, 31);
    assert_int_equal(remarks.items[1].count, 2);
    assert_contains(remarks.items[2].text, "out of the order of time");
    remarks_free(&remarks);
}

static void damage_at_random(uint64_t *seed)
{
    static const uint8_t likely[] = {0, 1, 0x40, 0x7F, 0x80, 0x90, 0xC0, 0xFF};
    for (uint32_t count = 1 + random_below(seed, 12); count > 0; count--) {
        size_t at = random_below(seed, (uint32_t)built.size);
        if (!built.is_compressed)
            at = at / BUILT_BUFFER_SIZE * BUILT_BUFFER_SIZE + at % 800;
        built.bytes[at] = random_below(seed, 2) ? likely[random_below(seed, COUNT_OF(likely))]
                                                : (uint8_t)random_below(seed, 256);
    }
    if (random_below(seed, 4) == 0)
        built.size = 1 + random_below(seed, (uint32_t)built.size);
}

TEST(random_damage_is_read_past_or_refused_and_a_rewrite_loses_nothing)
{
    int rewritten = 0;
    int damaged = 0;
    for (uint64_t round = 0; round < 1500; round++) {
        uint64_t seed = round;
        built = (struct etl_builder){.is_32_bit = round & 1, .is_compressed = round & 2};
        build_sample(&built);
        damage_at_random(&seed);
        const char *path = save_built(&built);
        struct error err = {""};
        struct etl_reading before;
        const char *copy = try_rewriting_etl(path, (struct test_clock){0}, &err);
        if (!try_reading_etl(path, &before, &err)) {
            require(!copy && err.text[0], "round %d is rewritten but not read", (int)round);
            continue;
        }
        damaged += before.losses.damaged_buffers > 0;
        require(!copy == (before.losses.damaged_buffers > 0), "round %d: %s", (int)round, err.text);
        if (copy) {
            require(read_etl(copy).content == before.content, "round %d differs", (int)round);
            rewritten++;
        }
    }
    assert_true(rewritten > 150 && damaged > 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_header_is_refused_with_its_cause),
        cmocka_unit_test(other_methods_of_compression_are_named),
        cmocka_unit_test(the_buffers_that_overlap_in_time_are_limited),
        cmocka_unit_test(a_bad_record_costs_only_the_rest_of_its_buffer),
        cmocka_unit_test(a_bad_head_costs_only_its_buffer),
        cmocka_unit_test(a_file_cut_anywhere_gives_its_whole_records),
        cmocka_unit_test(final_zeros_are_neither_records_nor_damage),
        cmocka_unit_test(losses_are_remarked_on),
        cmocka_unit_test(random_damage_is_read_past_or_refused_and_a_rewrite_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

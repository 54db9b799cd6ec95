#include <math.h>
#include <stdlib.h>

#include "tests/support/etl_builder.h"
#include "tests/support/etl_reading.h"
#include "tests/support/unit.h"

static struct etl_builder built;

static const struct test_clock bent = {BUILT_START - 50000000, -1.23456789, 8e-5, 20, -2e-4};

static void assert_file_is(const char *path, const uint8_t *bytes, size_t size)
{
    size_t found_size;
    uint8_t *found = read_whole_file(path, &found_size);
    assert_int_equal(found_size, size);
    assert_memory_equal(found, bytes, size);
    free(found);
}

TEST(the_identity_changes_no_byte_however_far_the_epoch)
{
    built = (struct etl_builder){0};
    build_sample(&built);
    assert_file_is(rewrite_etl(save_built(&built), (struct test_clock){0}), built.bytes,
                   built.size);
}

static int64_t move_filetime(size_t at)
{
    struct test_clock clock = bent;
    double seconds = (double)(get_little(built.bytes + at, 8) - clock.epoch) / 1e7;
    int64_t moved = clock.epoch + llround(test_clock_correct(seconds, &clock) * 1e7);
    put_little(built.bytes + at, 8, moved);
    return moved;
}

TEST(every_time_moves_to_the_nearest_tick_and_no_other_byte_changes)
{
    struct test_clock clock = bent;
    built = (struct etl_builder){0};
    build_sample(&built);
    const char *copy = rewrite_etl(save_built(&built), clock);

    move_filetime(BUILT_BOOT_TIME_AT);
    move_filetime(BUILT_END_TIME_AT);
    double start = (double)(move_filetime(BUILT_START_TIME_AT) - clock.epoch) / 1e7;
    for (size_t i = 0; i < built.stamp_count; i++) {
        uint8_t *at = built.bytes + built.stamp_places[i];
        double seconds = 5 + (double)(get_little(at, 8) - BUILT_RAW0) / BUILT_FREQUENCY;
        double since_start = test_clock_correct(seconds, &clock) - start;
        put_little(at, 8, BUILT_RAW0 + llround(since_start * BUILT_FREQUENCY));
    }
    assert_file_is(copy, built.bytes, built.size);
}

TEST(every_clock_and_width_follows_the_correction)
{
    for (int variant = 0; variant < 6; variant++) {
        built = (struct etl_builder){.is_32_bit = variant & 1};
        build_sample(&built);
        put_little(built.bytes + BUILT_CLOCK_AT - (built.is_32_bit ? 8 : 0), 4, 1 + variant / 2);
        assert_rewrite_follows(save_built(&built), bent);
    }
}

TEST(stamps_of_system_time_take_the_offset_themselves)
{
    built = (struct etl_builder){0};
    build_sample(&built);
    put_little(built.bytes + BUILT_CLOCK_AT, 4, ETL_CLOCK_SYSTEM);
    const char *path = save_built(&built);
    struct etl_reading moved =
        read_etl(rewrite_etl(path, (struct test_clock){BUILT_START, .offset = 2}));
    assert_int_equal(moved.header.raw0, BUILT_RAW0 + 20000000);
    assert_int_equal(moved.last_stamp, read_etl(path).last_stamp + 20000000);
}

TEST(a_compressed_file_becomes_the_plain_one)
{
    built = (struct etl_builder){0};
    build_sample(&built);
    size_t size;
    uint8_t *plain = read_whole_file(rewrite_etl(save_built(&built), bent), &size);
    built = (struct etl_builder){.is_compressed = true};
    build_sample(&built);
    assert_file_is(rewrite_etl(save_built(&built), bent), plain, size);
    free(plain);
}

TEST(times_that_are_absent_or_of_another_clock_stay)
{
    enum { FLUSH_AT = BUILT_BUFFER_SIZE + 0x10 };
    built = (struct etl_builder){.mode = ETL_MODE_MERGED};
    build_sample(&built);
    put_little(built.bytes + BUILT_END_TIME_AT, 8, 0);
    size_t size;
    uint8_t *copy = read_whole_file(rewrite_etl(save_built(&built), bent), &size);
    assert_int_equal(get_little(copy + BUILT_END_TIME_AT, 8), 0);
    assert_memory_equal(copy + FLUSH_AT, built.bytes + FLUSH_AT, 8);
    free(copy);
}

TEST(a_cut_file_is_corrected_as_far_as_it_goes)
{
    for (int compressed = 0; compressed < 2; compressed++) {
        built = (struct etl_builder){.is_compressed = compressed};
        build_sample(&built);
        built.size = built.buffer_at + 250;
        assert_rewrite_follows(save_built(&built), bent);
        assert_true(read_etl(rewrite_etl(save_built(&built), bent)).losses.is_cut);
    }
}

TEST(damage_and_impossible_corrections_are_refused)
{
    built = (struct etl_builder){0};
    build_sample(&built);
    struct error err;
    assert_null(try_rewriting_etl(save_built(&built), (struct test_clock){.offset = NAN}, &err));
    assert_contains(err.text, "out of range");
    built.bytes[BUILT_BUFFER_SIZE + 72 + 3] = 0;
    assert_null(try_rewriting_etl(save_built(&built), bent, &err));
    assert_contains(err.text, "2120: the buffer is damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_identity_changes_no_byte_however_far_the_epoch),
        cmocka_unit_test(every_time_moves_to_the_nearest_tick_and_no_other_byte_changes),
        cmocka_unit_test(every_clock_and_width_follows_the_correction),
        cmocka_unit_test(stamps_of_system_time_take_the_offset_themselves),
        cmocka_unit_test(a_compressed_file_becomes_the_plain_one),
        cmocka_unit_test(times_that_are_absent_or_of_another_clock_stay),
        cmocka_unit_test(a_cut_file_is_corrected_as_far_as_it_goes),
        cmocka_unit_test(damage_and_impossible_corrections_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

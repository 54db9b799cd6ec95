#include <math.h>

#include "common/call_class.h"
#include "common/number_list.h"
#include "common/quantity.h"
#include "tests/support/unit.h"

TEST(durations_have_three_digits_and_a_unit)
{
    assert_string_equal(duration_text(0.06142).text, "61.4 ms");
    assert_string_equal(duration_text(2.8e-6).text, "2.80 µs");
    assert_string_equal(duration_text(0.00099996).text, "1.00 ms");
    assert_string_equal(duration_text(13745).text, "13745 s");
    assert_string_equal(duration_text(0).text, "0 s");
    assert_string_equal(duration_text(-0.5).text, "-500 ms");
}

TEST(times_have_the_digits_that_tell_them_apart)
{
    assert_string_equal(time_text(0.0263199, 1e-7).text, "26.3199 ms");
    assert_string_equal(time_range_text(0.02608, 0.02688, 4e-5).text, "26.08 to 26.88 ms");
    assert_string_equal(time_range_text(0.5, 1.25, 0.01).text, "0.50 to 1.25 s");
    assert_string_equal(time_range_text(-1e-5, 1.25, 0.01).text, "0.00 to 1.25 s");
}

TEST(counts_and_sizes_are_short)
{
    assert_string_equal(count_text(99999).text, "99999");
    assert_string_equal(count_text(999600).text, "1.00M");
    assert_string_equal(bytes_text(512).text, "512 B");
    assert_string_equal(bytes_text(65536).text, "65.5 kB");
}

static void expect_range(const char *text, double start, double end)
{
    double from;
    double to;
    require(parse_time_range(text, &from, &to), "refused %s", text);
    require((from == start || fabs(from - start) < 1e-15) && (to == end || fabs(to - end) < 1e-15),
            "%s gave %g..%g", text, from, to);
}

TEST(ranges_are_read_as_people_type_them)
{
    expect_range("20ms..40ms", 0.02, 0.04);
    expect_range("20..40 MS", 0.02, 0.04);
    expect_range("1..2", 1, 2);
    expect_range(" 500µs .. 1.5s ", 0.0005, 1.5);
    expect_range("-3..1e-3", -3, 0.001);
    expect_range("2min..", 120, INFINITY);
    expect_range("..300us", -INFINITY, 0.0003);
    static const char *const wrong[] = {"20ms", "1,5..2", "a..b", "1..2 weeks", "nan..1", ""};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        double from;
        double to;
        require(!parse_time_range(wrong[i], &from, &to), "took %s", wrong[i]);
    }
}

TEST(number_lists_hold_numbers_and_ranges)
{
    const char *list = "0-3, 8,100-";
    assert_true(number_list_is_valid(list));
    assert_true(number_list_contains(list, 3) && number_list_contains(list, 8));
    assert_true(number_list_contains(list, 5000));
    assert_false(number_list_contains(list, 4) || number_list_contains(list, 99));
    assert_false(number_list_is_valid("3-1") || number_list_is_valid("1,") ||
                 number_list_is_valid("x") || number_list_is_valid(""));
}

TEST(calls_are_known_as_each_recorder_names_them)
{
    static const struct {
        const char *name;
        enum call_class class;
    } names[] = {
        {"MPI_Issend", CALL_POINT_TO_POINT},
        {"MPI_Waitall()  ", CALL_POINT_TO_POINT},
        {"SENDRECV", CALL_POINT_TO_POINT},
        {"MPE_Irecv_waited", CALL_POINT_TO_POINT},
        {"mpi_testany", CALL_POLL},
        {"MPI_Iprobe", CALL_POLL},
        {"MPI_Probe", CALL_POINT_TO_POINT},
        {"MPI_Test_cancelled", CALL_OTHER},
        {"MPI_Ialltoallv", CALL_COLLECTIVE},
        {"BCAST", CALL_COLLECTIVE},
        {"MPI_File_write_at", CALL_IO},
        {"MPI_Comm_rank", CALL_OTHER},
        {"CLOG_Buffer_write2disk", CALL_LOGGING},
        {"Send", CALL_NONE},
        {"SEND ALL DATA", CALL_NONE},
        {"User_Barrier", CALL_NONE},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        require(call_class_of(names[i].name) == names[i].class, "%s has class %d", names[i].name,
                call_class_of(names[i].name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_have_three_digits_and_a_unit),
        cmocka_unit_test(times_have_the_digits_that_tell_them_apart),
        cmocka_unit_test(counts_and_sizes_are_short),
        cmocka_unit_test(ranges_are_read_as_people_type_them),
        cmocka_unit_test(number_lists_hold_numbers_and_ranges),
        cmocka_unit_test(calls_are_known_as_each_recorder_names_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

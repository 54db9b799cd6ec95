#include <string.h>

#include "common/error.h"
#include "tests/support/unit.h"

TEST(callers_prefix_what_they_know)
{
    struct error err;
    assert_false(error_at(&err, INT64_C(1) << 40, "%d%% wrong", 100));
    assert_false(error_prefix(&err, "%s", "run.slog2"));
    assert_string_equal(err.text, "run.slog2: offset 1099511627776: 100% wrong");
}

TEST(long_text_is_cut_but_a_long_prefix_keeps_the_cause)
{
    char text[2 * ERROR_SIZE] = {0};
    memset(text, 'x', sizeof text - 1);
    struct error err;
    assert_false(error_set(&err, "%s", text));
    assert_int_equal(strlen(err.text), ERROR_SIZE - 1);

    error_format(&err, "the cause");
    error_format_prefix(&err, "%s", text);
    assert_contains(err.text, "x: the cause");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callers_prefix_what_they_know),
        cmocka_unit_test(long_text_is_cut_but_a_long_prefix_keeps_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

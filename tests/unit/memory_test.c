#include <stdlib.h>

#include "common/memory.h"
#include "tests/support/unit.h"

TEST(an_array_keeps_its_items_and_grows_seldom)
{
    size_t *items = NULL;
    size_t count = 0;
    size_t room = 0;
    size_t growths = 0;
    for (size_t i = 0; i < 1000; i++) {
        growths += count == room;
        must_append(items, count, room) = i;
    }
    for (size_t i = 0; i < count; i++)
        assert_int_equal(items[i], i);
    assert_in_range(growths, 1, 11);
    free(items);
}

TEST(a_size_that_overflows_leaves_the_array_as_it_was)
{
    int64_t *items = must_copy((int64_t[]){7}, 1, sizeof *items);
    size_t room = 1;
    assert_false(array_reserve(items, room, SIZE_MAX / 4));
    assert_int_equal(room, 1);
    assert_int_equal(items[0], 7);
    free(items);
}

TEST(allocations_are_zeroed_and_never_null)
{
    int *zeros = must_allocate(100, sizeof *zeros);
    void *nothing = must_copy(NULL, 0, 1);
    assert_int_equal(zeros[99], 0);
    assert_non_null(nothing);
    free(zeros);
    free(nothing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_and_grows_seldom),
        cmocka_unit_test(a_size_that_overflows_leaves_the_array_as_it_was),
        cmocka_unit_test(allocations_are_zeroed_and_never_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

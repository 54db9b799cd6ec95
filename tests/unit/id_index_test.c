#include "common/id_index.h"
#include "common/memory.h"
#include "tests/support/unit.h"

TEST(an_empty_index_finds_nothing)
{
    struct id_index index;
    assert_true(id_index_build(&index, NULL, 0));
    assert_int_equal(id_index_find(&index, 0), -1);
    id_index_free(&index);
}

TEST(ids_at_both_limits_and_repeats)
{
    static const int32_t ids[] = {INT32_MAX, 0, INT32_MIN, 0, INT32_MAX};
    struct id_index index;
    assert_true(id_index_build(&index, ids, COUNT_OF(ids)));
    assert_int_equal(index.count, 3);
    assert_int_equal(id_index_find(&index, INT32_MIN), 0);
    assert_int_equal(id_index_find(&index, 0), 1);
    assert_int_equal(id_index_find(&index, INT32_MAX), 2);
    assert_int_equal(id_index_find(&index, INT32_MIN + 1), -1);
    assert_int_equal(id_index_find(&index, 1), -1);
    id_index_free(&index);
}

TEST(positions_are_ranks_among_the_ids_whether_dense_or_sparse)
{
    enum { LOWEST = -100, RANGE = 12000 };
    for (uint64_t trial = 1; trial <= 20; trial++) {
        uint64_t seed = trial;
        bool present[RANGE] = {false};
        int32_t ids[200];
        for (size_t i = 0; i < COUNT_OF(ids); i++) {
            uint32_t slot = random_below(&seed, trial % 2 ? RANGE : 150);
            present[slot] = true;
            ids[i] = LOWEST + (int32_t)slot;
        }
        struct id_index index;
        assert_true(id_index_build(&index, ids, COUNT_OF(ids)));
        int32_t rank = 0;
        for (int32_t slot = 0; slot < RANGE; slot++)
            assert_int_equal(id_index_find(&index, LOWEST + slot), present[slot] ? rank++ : -1);
        id_index_free(&index);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_index_finds_nothing),
        cmocka_unit_test(ids_at_both_limits_and_repeats),
        cmocka_unit_test(positions_are_ranks_among_the_ids_whether_dense_or_sparse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

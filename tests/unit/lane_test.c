#include <math.h>

#include "tests/support/unit.h"
#include "viewer/analysis/lane.h"

enum { CATEGORIES = 3000, DEEPEST = 2000, STEPS = 20000 };

static void ignore(void *context, const struct lane *lane, const struct spell *spell)
{
    (void)context, (void)lane, (void)spell;
}

TEST(a_state_inside_its_own_category_is_known_at_any_depth)
{
    static struct category categories[CATEGORIES];
    static int open[DEEPEST];
    struct trace trace = {.categories = categories, .category_count = CATEGORIES};
    static const bool hidden[CATEGORIES];
    struct lane_rules rules = {&trace, hidden, {0, INFINITY}, .spend = ignore};
    struct lane lane = {0};
    lane_start(&lane, &rules);
    uint64_t seed = 1;
    uint32_t depth = 0;
    for (int step = 0; step < STEPS; step++) {
        if (depth == DEEPEST || random_below(&seed, 500) == 0)
            depth = random_below(&seed, depth + 1) * 9 / 10;
        int category = (int)random_below(&seed, CATEGORIES);
        bool is_open = false;
        for (uint32_t i = 0; i < depth; i++)
            is_open |= open[i] == category;
        /* It ends after all that stood at its depth before, and before those around it. */
        struct occurrence state = {{step, (DEEPEST - depth) * (double)STEPS + step}, category, 0};
        assert_int_equal(lane_enter(&lane, &rules, &state), is_open);
        open[depth++] = category;
        assert_int_equal(lane.depth, depth);
    }
    lane_free(&lane);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_inside_its_own_category_is_known_at_any_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A fold's cells are the mean of its members', though wide spells are painted another way. */
#include <math.h>

#include "common/memory.h"
#include "tests/support/unit.h"
#include "viewer/analysis/strip.h"

enum { COLUMNS = 50, MEMBERS = 64, KINDS = 3, SPELLS = 200 };

static struct category categories[KINDS] = {{.class = CALL_OTHER}};
static const struct trace trace = {.categories = categories, .category_count = KINDS};

static struct strip painted(const struct survey_plan *plan, int members, uint64_t seed)
{
    struct strip strip = {.cells = must_allocate(COLUMNS, sizeof(struct cell)), .members = members};
    for (int i = 0; i < SPELLS; i++) {
        /* Two bands, with a gap between them that must stay empty. */
        double start = (i % 2) * 30 + random_below(&seed, 100) / 10.0;
        struct spell spell = {.span = {start, start + (1 + random_below(&seed, 99)) / 10.0},
                              .share = (1 + random_below(&seed, 9)) / 10.0,
                              .shown = (int)random_below(&seed, KINDS)};
        strip_add_spell(&strip, &trace, plan, &spell);
        if (i == SPELLS / 2)
            strip_settle(&strip, &trace, plan);
    }
    strip_finish(&strip, &trace, plan);
    return strip;
}

static struct share share_of(const struct cell *cell, int category)
{
    for (int i = 0; i < cell->share_count; i++)
        if (cell->shares[i].category == category)
            return cell->shares[i];
    return (struct share){0};
}

static void assert_is_mean(float mean, float sum)
{
    require(fabsf(mean * MEMBERS - sum) < 1e-3F, "%g is not the mean of %g", (double)mean,
            (double)sum);
}

TEST(a_fold_gets_what_painting_cell_by_cell_gives)
{
    struct survey_plan plan = {.axis = axis_over((struct slog2_span){0, COLUMNS}, COLUMNS)};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct strip fold = painted(&plan, MEMBERS, seed);
        struct strip single = painted(&plan, 1, seed);
        for (int column = 0; column < COLUMNS; column++) {
            const struct cell *mean = &fold.cells[column];
            const struct cell *sum = &single.cells[column];
            assert_int_equal(mean->share_count, sum->share_count);
            assert_int_equal(mean->summary, sum->summary);
            assert_is_mean(mean->covered, sum->covered);
            assert_is_mean(mean->in_mpi, sum->in_mpi);
            for (int kind = 0; kind < KINDS; kind++) {
                assert_is_mean(share_of(mean, kind).amount, share_of(sum, kind).amount);
                assert_is_mean(share_of(mean, kind).moment, share_of(sum, kind).moment);
            }
        }
        strip_free(&fold);
        strip_free(&single);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fold_gets_what_painting_cell_by_cell_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

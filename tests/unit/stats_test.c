/* Quantiles and the ledger against plain counts, and the places that rows lead to. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/trace_builder.h"
#include "tests/support/unit.h"
#include "viewer/analysis/stats/quantile.h"
#include "viewer/analysis/stats/stats.h"

enum { SEEDS = 20, VALUES = 2000, TICKS = 400, STATES = 120, KINDS = 3 };

static int compare_values(const void *left, const void *right)
{
    const double *a = left;
    const double *b = right;
    return (*a > *b) - (*a < *b);
}

/* Clumps that one pass cannot tell apart, on both sides of 0 and beyond the guess. */
static double clumped_value(uint64_t *seed)
{
    static const double centres[] = {-3, 0, 1e-7, 0.5, 1e4};
    return centres[random_below(seed, 5)] + 1e-10 * random_below(seed, 300);
}

TEST(quantiles_are_those_of_the_sorted_values)
{
    for (uint64_t round = 0; round < SEEDS; round++) {
        uint64_t seed = round;
        double values[VALUES];
        for (int i = 0; i < VALUES; i++)
            values[i] = clumped_value(&seed);
        int percent = 1 + (int)random_below(&seed, 100);
        struct quantile quantile;
        quantile_start(&quantile, percent, 1);
        for (int pass = 0; !quantile.is_exact; pass++) {
            require(pass < 5, "seed %d takes too many passes", (int)round);
            for (int i = 0; i < VALUES; i++)
                quantile_add(&quantile, values[i], 1, &(struct occurrence){.line = i});
            quantile_end_pass(&quantile);
        }
        assert_true(values[quantile.example.line] == quantile.value);
        qsort(values, VALUES, sizeof *values, compare_values);
        assert_true(quantile.value == values[VALUES * percent / 100 - 1]);
        quantile_free(&quantile);
    }
}

struct planted {
    int kind, start, end;
};

/* They overlap in any way, and are in order of start. */
static void plant(struct planted states[STATES], uint64_t *seed, struct trace *trace)
{
    static const char *const names[KINDS] = {"a", "b", "c"};
    struct builder builder = builder_new();
    builder.leaf_size = 512;
    int32_t categories[KINDS];
    for (int i = 0; i < KINDS; i++)
        categories[i] = builder_category(&builder, names[i], BUILT_STATE, 0, "");
    for (int i = 0, start = 0; i < STATES; i++, start += 1 + (int)random_below(seed, 4)) {
        int length = 1 + (int)random_below(seed, random_below(seed, 8) == 0 ? 60 : 5);
        states[i] = (struct planted){(int)random_below(seed, KINDS), start, start + length};
        builder_add(&builder, built_state(categories[states[i].kind], 0, start, start + length));
    }
    builder_write(&builder, scratch_path("planted.slog2"));
    builder_free(&builder);
    struct error err;
    require(trace_open(trace, scratch_path("planted.slog2"), &err), "%s", err.text);
}

static struct totals count_by_tick(const struct planted states[STATES], int kind, int from, int to)
{
    struct totals totals = {0};
    for (int tick = from; tick < to; tick++) {
        bool is_open = false;
        int innermost = NONE;
        for (const struct planted *state = states; state < states + STATES; state++)
            if (state->start <= tick && tick < state->end) {
                innermost = state->kind;
                is_open |= state->kind == kind;
                totals.calls += state->kind == kind && state->start == tick;
            }
        totals.inclusive += is_open;
        totals.self += innermost == kind;
    }
    return totals;
}

/* With a deadline that has passed, so that it pauses wherever it can. */
static struct study *study_in_slices(const struct analysis *analysis, struct trace *trace,
                                     struct slog2_span range)
{
    struct study *study = study_start(
        analysis, &(struct question){trace, trace_timelines(trace, 0), range, .category = NONE});
    double before = 0;
    while (!study_run(study, 0)) {
        assert_true(study->progress >= before);
        before = study->progress;
        study_tabulate(study);
    }
    study_tabulate(study);
    return study;
}

TEST(overlapping_states_in_any_range_are_counted_as_by_tick)
{
    for (uint64_t round = 0; round < SEEDS; round++) {
        uint64_t seed = round;
        struct planted states[STATES];
        struct trace trace;
        plant(states, &seed, &trace);
        int from = (int)random_below(&seed, TICKS / 2);
        int to = from + 1 + (int)random_below(&seed, TICKS / 2);
        struct study *study =
            study_in_slices(&stats_analysis, &trace, (struct slog2_span){from, to});
        for (int i = 0; i < trace.category_count; i++) {
            struct totals found = ledger_totals(stats_ledger(study), i);
            struct totals wanted =
                count_by_tick(states, trace.categories[i].name[0] - 'a', from, to);
            require(found.calls == wanted.calls && found.inclusive == wanted.inclusive &&
                        fabs(found.self - wanted.self) < 1e-9,
                    "seed %d, %s", (int)round, trace.categories[i].name);
        }
        study_free(study);
        trace_close(&trace);
    }
}

static double value_under(const struct table *table, size_t row, const char *key)
{
    for (int i = 0; i < table->layout->column_count; i++)
        if (table->layout->columns[i].key && strcmp(table->layout->columns[i].key, key) == 0)
            return table_value(table, row, i);
    fail_at(__FILE__, __LINE__, "no column %s", key);
}

static struct study *study_demo(const struct analysis *analysis, struct trace *trace)
{
    struct error err;
    require(trace_open(trace, DEMO_TRACE, &err), "%s", err.text);
    struct study *study = study_in_slices(analysis, trace, trace->span);
    assert_true(study->answer.tables[0].row_count > 1);
    return study;
}

TEST(a_category_leads_to_its_longest_call)
{
    struct trace trace;
    struct study *study = study_demo(&stats_analysis, &trace);
    const struct table *table = &study->answer.tables[STATS_CATEGORIES];
    for (size_t row = 0; row < table->row_count; row++)
        assert_true(span_length(table->places[row].span) == value_under(table, row, "max_s"));
    study_free(study);
    trace_close(&trace);
}

TEST(a_bin_leads_to_one_of_its_calls)
{
    struct trace trace;
    struct study *study = study_demo(&histogram_analysis, &trace);
    const struct table *table = &study->answer.tables[0];
    for (size_t row = 0; row < table->row_count; row++) {
        double length = span_length(table->places[row].span) + SAME_TIME;
        assert_true(value_under(table, row, "calls") == 0 ||
                    (length >= value_under(table, row, "from_s") &&
                     length < value_under(table, row, "to_s")));
    }
    study_free(study);
    trace_close(&trace);
}

TEST(every_finding_has_a_place)
{
    struct trace trace;
    struct study *study = study_demo(&summary_analysis, &trace);
    const struct table *table = &study->answer.tables[0];
    for (size_t row = 0; row < table->row_count; row++)
        assert_int_not_equal(table->places[row].timeline, NONE);
    study_free(study);
    trace_close(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_are_those_of_the_sorted_values),
        cmocka_unit_test(overlapping_states_in_any_range_are_counted_as_by_tick),
        cmocka_unit_test(a_category_leads_to_its_longest_call),
        cmocka_unit_test(a_bin_leads_to_one_of_its_calls),
        cmocka_unit_test(every_finding_has_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

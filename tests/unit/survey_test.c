/* The viewer's figures against a plain count, on random nested traces with whole-number times. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "tests/support/trace_builder.h"
#include "tests/support/unit.h"
#include "viewer/analysis/aside.h"
#include "viewer/analysis/inspection.h"
#include "viewer/analysis/seek.h"
#include "viewer/analysis/survey.h"

enum { LINES = 3, TICKS = 600, KINDS = 4, FIRST_CALL = 2, SEEDS = 40, MOST_STATES = 4 * TICKS };

static const char *const names[KINDS] = {"solve", "pack", "MPI_Recv", "MPI_Barrier"};

struct planted {
    int line, kind, start, end;
    int parent; /* or NONE */
};

struct truth {
    struct planted states[LINES * MOST_STATES]; /* by line, parents before their children */
    int count;
    int innermost[LINES][TICKS]; /* a state, or NONE */
    struct trace trace;
    const struct timelines *timelines;
    int categories[KINDS];
};

static void plant_line(struct truth *truth, int line, uint64_t *seed)
{
    int open = NONE;
    for (int tick = 0; tick < TICKS; tick++) {
        while (open != NONE && truth->states[open].end <= tick)
            open = truth->states[open].parent;
        int room = (open == NONE ? TICKS : truth->states[open].end) - tick;
        bool in_call = open != NONE && truth->states[open].kind >= FIRST_CALL;
        if (!in_call && (tick == 0 || random_below(seed, 3) == 0)) {
            int kind = (int)random_below(seed, KINDS);
            int longest = min_int(room, kind >= FIRST_CALL ? 12 : 90);
            int end = tick + 1 + (int)random_below(seed, (uint32_t)longest);
            truth->states[truth->count] = (struct planted){line, kind, tick, end, open};
            open = truth->count++;
        }
        truth->innermost[line][tick] = open;
    }
}

static struct truth *plant(uint64_t seed)
{
    struct truth *truth = calloc(1, sizeof *truth);
    require(truth, "out of memory");
    struct builder builder = builder_new();
    builder.leaf_size = 200 + (int32_t)random_below(&seed, 2000);
    builder.children_per_node = 2 + (int)random_below(&seed, 3);
    int32_t indices[KINDS];
    for (int kind = 0; kind < KINDS; kind++)
        indices[kind] = builder_category(&builder, names[kind], BUILT_STATE, 0x808080, "");
    for (int line = 0; line < LINES; line++)
        plant_line(truth, line, &seed);
    for (const struct planted *s = truth->states; s < truth->states + truth->count; s++)
        builder_add(&builder, built_state(indices[s->kind], s->line, s->start, s->end));
    builder_write(&builder, scratch_path("nested.slog2"));
    builder_free(&builder);

    struct error err;
    require(trace_open(&truth->trace, scratch_path("nested.slog2"), &err), "%s", err.text);
    truth->timelines = trace_timelines(&truth->trace, 0);
    for (int i = 0; i < truth->trace.category_count; i++)
        for (int kind = 0; kind < KINDS; kind++)
            if (strcmp(truth->trace.categories[i].name, names[kind]) == 0)
                truth->categories[kind] = i;
    return truth;
}

static void uproot(struct truth *truth)
{
    trace_close(&truth->trace);
    free(truth);
}

/* With a row for each line, and a column for each tick. */
static struct survey *survey_ticks(struct truth *truth, int first, int end, double resolution,
                                   int hidden_kind, int depth)
{
    struct survey_plan plan = survey_plan_for_totals(
        &truth->trace, truth->timelines, axis_over((struct slog2_span){first, end}, end - first));
    struct row rows[LINES];
    for (int line = 0; line < LINES; line++)
        rows[line] = (struct row){ROW_TIMELINE, line, 1, 0};
    struct survey_plan with_rows = plan;
    with_rows.rows = rows;
    with_rows.depth = depth;
    with_rows.row_count = LINES;
    if (hidden_kind != NONE)
        plan.hidden[truth->categories[hidden_kind]] = true;
    struct survey *survey = survey_start(&truth->trace, &with_rows, resolution);
    survey_plan_free(&plan);
    /* A deadline that has passed makes it stop and go on again at every node. */
    while (!survey_run(survey, 0))
        ;
    return survey;
}

static bool is_inside(const struct truth *truth, int state, int kind)
{
    for (; state != NONE; state = truth->states[state].parent)
        if (truth->states[state].kind == kind)
            return true;
    return false;
}

static struct category_totals count_totals(const struct truth *truth, int kind, int first, int end)
{
    struct category_totals totals = {0};
    for (int line = 0; line < LINES; line++)
        for (int tick = first; tick < end; tick++) {
            int state = truth->innermost[line][tick];
            totals.self += state != NONE && truth->states[state].kind == kind;
            totals.inclusive += is_inside(truth, state, kind);
        }
    for (const struct planted *s = truth->states; s < truth->states + truth->count; s++)
        totals.calls += s->kind == kind && s->start >= first && s->start <= end;
    return totals;
}

static double count_busy(const struct truth *truth, int line, int first, int end)
{
    int exit_tick = TICKS;
    while (truth->innermost[line][exit_tick - 1] == NONE)
        exit_tick--;
    int busy = 0;
    for (int tick = first; tick < min_int(end, exit_tick); tick++) {
        int state = truth->innermost[line][tick];
        busy += state == NONE || truth->states[state].kind < FIRST_CALL;
    }
    return (double)busy / (end - first);
}

TEST(totals_are_exact_and_hiding_or_cutting_changes_none)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct truth *truth = plant(seed);
        uint64_t choices = seed;
        int first = (int)random_below(&choices, TICKS - 1);
        int end = first + 1 + (int)random_below(&choices, (uint32_t)(TICKS - first));
        struct survey *survey =
            survey_ticks(truth, first, end, 0, (int)(seed % (KINDS + 1)) - 1, (int)(seed % 3));
        for (int kind = 0; kind < KINDS; kind++) {
            struct category_totals want = count_totals(truth, kind, first, end);
            struct category_totals got = survey->totals[truth->categories[kind]];
            require(got.self == want.self && got.inclusive == want.inclusive &&
                        got.calls == want.calls,
                    "seed %d, %s: %g %g %g, not %g %g %g", (int)seed, names[kind], got.self,
                    got.inclusive, got.calls, want.self, want.inclusive, want.calls);
        }
        for (int line = 0; line < LINES; line++)
            assert_true(fabs(survey->balance.busy[line] - count_busy(truth, line, first, end)) <
                        1e-12);
        survey_release(survey);
        uproot(truth);
    }
}

static int visible_depth(const struct truth *truth, int state, int hidden_kind)
{
    int depth = 0;
    for (; state != NONE; state = truth->states[state].parent)
        depth += truth->states[state].kind != hidden_kind;
    return depth;
}

static int shown_category(const struct truth *truth, int line, int tick, int hidden_kind, int depth)
{
    int state = truth->innermost[line][tick];
    while (state != NONE && (truth->states[state].kind == hidden_kind ||
                             (depth > 0 && visible_depth(truth, state, hidden_kind) > depth)))
        state = truth->states[state].parent;
    return state == NONE ? NONE : truth->categories[truth->states[state].kind];
}

TEST(a_cell_goes_to_the_innermost_state_that_is_shown)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct truth *truth = plant(seed);
        int hidden_kind = (int)(seed % (KINDS + 1)) - 1;
        int depth = (int)(seed % 4);
        struct survey *survey = survey_ticks(truth, 0, TICKS, 0, hidden_kind, depth);
        for (int at = 0; at < LINES * TICKS; at++) {
            const struct share *largest =
                cell_largest_share(&survey->strips[at / TICKS].cells[at % TICKS]);
            require((largest ? largest->category : NONE) ==
                        shown_category(truth, at / TICKS, at % TICKS, hidden_kind, depth),
                    "seed %d, line %d, tick %d", (int)seed, at / TICKS, at % TICKS);
        }
        survey_release(survey);
        uproot(truth);
    }
}

enum { FOLD_COLUMNS = 15, COLUMN_TICKS = TICKS / FOLD_COLUMNS };

static struct survey_plan plan_one_fold(const struct truth *truth)
{
    struct survey_plan plan = survey_plan_for_totals(
        &truth->trace, truth->timelines, axis_over((struct slog2_span){0, TICKS}, FOLD_COLUMNS));
    free(plan.rows);
    plan.rows = must_copy(&(struct row){ROW_FOLD, 0, LINES, 0}, 1, sizeof *plan.rows);
    plan.row_count = 1;
    return plan;
}

/* What the cell has more of the category than the ticks in it call for. */
static struct share excess_in_fold(const struct truth *truth, const struct cell *cell, int column,
                                   int category, int hidden_kind)
{
    struct share excess = {category, 0, 0};
    for (int i = 0; i < cell->share_count; i++)
        if (cell->shares[i].category == category)
            excess = cell->shares[i];
    for (int at = 0; at < LINES * COLUMN_TICKS; at++) {
        int tick = at / LINES;
        if (shown_category(truth, at % LINES, column * COLUMN_TICKS + tick, hidden_kind, 0) !=
            category)
            continue;
        excess.amount -= 1.0F / (LINES * COLUMN_TICKS);
        excess.moment -= ((float)tick + 0.5F) / (LINES * COLUMN_TICKS * COLUMN_TICKS);
    }
    return excess;
}

TEST(a_fold_has_the_amount_and_the_place_of_every_short_state)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct truth *truth = plant(seed);
        int hidden_kind = (int)(seed % (KINDS + 1)) - 1;
        struct survey_plan plan = plan_one_fold(truth);
        if (hidden_kind != NONE)
            plan.hidden[truth->categories[hidden_kind]] = true;
        struct survey *survey = survey_start(&truth->trace, &plan, 0);
        assert_true(survey_run(survey, INFINITY));
        for (int at = 0; at < KINDS * FOLD_COLUMNS; at++) {
            int column = at / KINDS;
            int category = truth->categories[at % KINDS];
            struct share excess = excess_in_fold(truth, &survey->strips[0].cells[column], column,
                                                 category, hidden_kind);
            require(fabsf(excess.amount) < 1e-5F && fabsf(excess.moment) < 1e-5F,
                    "seed %d, column %d, %s", (int)seed, column, names[at % KINDS]);
            assert_true(fabs(survey->totals[category].self -
                             count_totals(truth, at % KINDS, 0, TICKS).self) < 1e-9);
        }
        survey_release(survey);
        survey_plan_free(&plan);
        uproot(truth);
    }
}

static void refine_to_the_end(struct refiner *refiner)
{
    while (!refiner_is_done(refiner))
        refiner_work(refiner, INFINITY);
}

TEST(a_refiner_that_runs_aside_ends_as_one_that_does_not)
{
    for (uint64_t seed = 0; seed < SEEDS / 4; seed++) {
        struct truth *truth = plant(seed);
        struct refiner here = {.trace = &truth->trace, .patient = seed % 2};
        struct refiner there = {.trace = &truth->trace, .patient = true};
        refiner_aim(&here, plan_one_fold(truth));
        refiner_aim(&there, plan_one_fold(truth));
        struct aside *aside = aside_start(&there);
        refine_to_the_end(&here);
        if (aside)
            aside_finish(aside);
        else /* on one core */
            refine_to_the_end(&there);
        assert_true(there.trace == &truth->trace && survey_is_exact(there.latest));
        assert_memory_equal(here.latest->totals, there.latest->totals,
                            (size_t)truth->trace.category_count * sizeof *here.latest->totals);
        refiner_free(&here);
        refiner_free(&there);
        uproot(truth);
    }
}

TEST(previews_keep_the_counts_and_the_time_in_calls)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct truth *truth = plant(seed);
        struct survey *survey = survey_ticks(truth, 0, TICKS, seed % 2 ? INFINITY : 200, NONE, 0);
        assert_false(survey_is_exact(survey));
        for (int kind = 0; kind < KINDS; kind++) {
            struct category_totals want = count_totals(truth, kind, 0, TICKS);
            struct category_totals got = survey->totals[truth->categories[kind]];
            require(got.calls == want.calls, "seed %d: %g calls, not %g", (int)seed, got.calls,
                    want.calls);
            require(kind < FIRST_CALL || fabs(got.self - want.self) < 1e-3 * want.self,
                    "seed %d: %g in %s, not %g", (int)seed, got.self, names[kind], want.self);
        }
        survey_release(survey);
        uproot(truth);
    }
}

static struct occurrence occurrence_of(const struct truth *truth, int state)
{
    const struct planted *s = &truth->states[state];
    return (struct occurrence){{s->start, s->end}, truth->categories[s->kind], s->line};
}

static void expect_found(const struct truth *truth, bool any, const struct occurrence *found,
                         int state)
{
    require(any == (state != NONE), "expected state %d", state);
    if (any) {
        struct occurrence want = occurrence_of(truth, state);
        require(same_occurrence(found, &want), "found %g to %g, not state %d", found->span.start,
                found->span.end, state);
    }
}

static int neighbour_of(const struct truth *truth, int state, int step)
{
    int next = state + step;
    bool exists =
        next >= 0 && next < truth->count && truth->states[next].line == truth->states[state].line;
    return exists ? next : NONE;
}

TEST(stepping_meets_every_state_in_order)
{
    for (uint64_t seed = 0; seed < SEEDS / 8; seed++) {
        struct truth *truth = plant(seed);
        bool hidden[16] = {false};
        for (int state = 0; state < truth->count; state++) {
            struct occurrence from = occurrence_of(truth, state);
            struct seek seek = {&truth->trace, truth->timelines, hidden, NULL, from.line, NONE};
            struct occurrence found;
            expect_found(truth, seek_neighbour(&seek, &from, false, &found), &found,
                         neighbour_of(truth, state, 1));
            expect_found(truth, seek_neighbour(&seek, &from, true, &found), &found,
                         neighbour_of(truth, state, -1));
            expect_found(truth, seek_parent(&seek, &from, &found), &found,
                         truth->states[state].parent);
        }
        uproot(truth);
    }
}

TEST(an_inspection_finds_the_parent_and_the_self_time)
{
    struct truth *truth = plant(1);
    int exact = 0;
    for (int state = 0; state < truth->count; state++) {
        struct occurrence subject = occurrence_of(truth, state);
        struct inspection inspection;
        inspect(&inspection, &truth->trace, truth->timelines, &subject);
        expect_found(truth, inspection.depth > 0,
                     &inspection.stack[inspection.depth > 0 ? inspection.depth - 1 : 0],
                     truth->states[state].parent);
        int self = 0;
        for (int tick = 0; tick < TICKS; tick++)
            self += truth->innermost[subject.line][tick] == state;
        exact += inspection.self_time_is_exact;
        assert_true(!inspection.self_time_is_exact || inspection.self_time == self);
        inspection_free(&inspection);
    }
    assert_true(exact > truth->count / 2);
    uproot(truth);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(totals_are_exact_and_hiding_or_cutting_changes_none),
        cmocka_unit_test(a_cell_goes_to_the_innermost_state_that_is_shown),
        cmocka_unit_test(a_fold_has_the_amount_and_the_place_of_every_short_state),
        cmocka_unit_test(a_refiner_that_runs_aside_ends_as_one_that_does_not),
        cmocka_unit_test(previews_keep_the_counts_and_the_time_in_calls),
        cmocka_unit_test(stepping_meets_every_state_in_order),
        cmocka_unit_test(an_inspection_finds_the_parent_and_the_self_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Waits on random programs with whole-number times: against what the simulation knows, in any
 * scope, and call by call. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/trace_builder.h"
#include "tests/support/unit.h"
#include "viewer/analysis/study.h"
#include "viewer/analysis/waits/one_wait.h"
#include "viewer/analysis/waits/spill.h"

enum { RANKS = 6, STEPS = 120, SEEDS = 12, MOST_CALLS = RANKS * STEPS };
enum { SEND, SSEND, RECV, PROBE, BARRIER, SCAN, BCAST, REDUCE, NAMES };

static const char *const names[NAMES] = {"MPI_Isend",   "MPI_Ssend", "MPI_Recv",  "MPI_Probe",
                                         "MPI_Barrier", "MPI_Scan",  "MPI_Bcast", "MPI_Reduce"};

/* The world, its even ranks and its odd ones. A line is RANKS * communicator + rank. */
static const struct {
    int first, stride;
} communicators[] = {{0, 1}, {0, 2}, {1, 2}};

struct planted {
    int name, rank, line;
    double start, end, until;
};

struct program {
    struct builder builder;
    int32_t categories[NAMES], message;
    uint64_t seed;
    double now[RANKS];
    struct planted calls[MOST_CALLS];
    int call_count;
    struct trace trace;
    const struct timelines *ranks;
};

static double work(struct program *p, int rank)
{
    return p->now[rank] += random_below(&p->seed, 20);
}

static void plant(struct program *p, int name, int communicator, int rank, double end, double until)
{
    int line = RANKS * communicator + rank;
    builder_add(&p->builder, built_state(p->categories[name], line, p->now[rank], end));
    p->calls[p->call_count++] =
        (struct planted){name, rank, line, p->now[rank], end, max_double(until, p->now[rank])};
    p->now[rank] = end;
}

static void plant_message(struct program *p)
{
    int from = (int)random_below(&p->seed, RANKS);
    int to = (from + 1 + (int)random_below(&p->seed, RANKS - 1)) % RANKS;
    double sent = work(p, from);
    double asked = work(p, to);
    if (random_below(&p->seed, 3) == 0) {
        plant(p, PROBE, 0, to, max_double(sent, asked) + 1, sent);
        asked = work(p, to);
    }
    double received = max_double(sent, asked) + 2;
    if (random_below(&p->seed, 2))
        plant(p, SSEND, 0, from, received, asked);
    else
        plant(p, SEND, 0, from, sent + 1, sent);
    plant(p, RECV, 0, to, received, sent);
    builder_add(&p->builder, built_arrow(p->message, from, to, sent, received));
}

/* The first rank is the root. */
static void plant_collective(struct program *p, int name, int communicator)
{
    int root = communicators[communicator].first;
    int stride = communicators[communicator].stride;
    double last = 0;
    for (int rank = root; rank < RANKS; rank += stride)
        last = max_double(last, work(p, rank));
    double root_start = p->now[root];
    double so_far = 0;
    for (int rank = root; rank < RANKS; rank += stride) {
        so_far = max_double(so_far, p->now[rank]);
        double needed = name == SCAN                     ? so_far
                        : name == BCAST                  ? root_start
                        : name == REDUCE && rank != root ? 0
                                                         : last;
        double cost = name == REDUCE && rank == root ? 2 : 1;
        plant(p, name, communicator, rank, max_double(needed, p->now[rank]) + cost, needed);
    }
}

static void plant_maps(struct builder *b)
{
    builder_map(b, "Process View", (const char *[]){"world_rank"}, 1);
    for (int c = 0; c < 3; c++)
        for (int rank = communicators[c].first; rank < RANKS; rank += communicators[c].stride)
            builder_map_line(b, RANKS * c + rank, (int32_t[]){rank});
    builder_map(b, "Communicator View", (const char *[]){"commID", "comm_rank"}, 2);
    for (int c = 0; c < 3; c++)
        for (int rank = communicators[c].first; rank < RANKS; rank += communicators[c].stride)
            builder_map_line(b, RANKS * c + rank, (int32_t[]){c, rank / communicators[c].stride});
}

/* Every third is of a version whose previews hold no counts. */
static struct program *program_of(uint64_t seed)
{
    struct program *p = calloc(1, sizeof *p);
    require(p, "out of memory");
    p->builder = builder_new();
    p->builder.leaf_size = 512;
    p->builder.revision = seed % 3 == 0 ? 5 : 6;
    p->seed = seed;
    p->message = builder_category(&p->builder, "message", BUILT_ARROW, 0, "");
    for (int i = 0; i < NAMES; i++)
        p->categories[i] = builder_category(&p->builder, names[i], BUILT_STATE, 0, "");
    plant_maps(&p->builder);
    for (int step = 0; step < STEPS; step++) {
        int name = (int)random_below(&p->seed, NAMES);
        if (name < BARRIER)
            plant_message(p);
        else
            plant_collective(p, name, (int)random_below(&p->seed, 3));
    }
    builder_write(&p->builder, scratch_path("waits.slog2"));
    builder_free(&p->builder);
    struct error err;
    require(trace_open(&p->trace, scratch_path("waits.slog2"), &err), "%s", err.text);
    p->ranks = trace_timelines(&p->trace, 0);
    return p;
}

static void program_free(struct program *p)
{
    trace_close(&p->trace);
    free(p);
}

/* With a deadline that has passed, so that it pauses wherever it can. */
static struct study *finish(const struct analysis *analysis, struct question question)
{
    struct study *study = study_start(analysis, &question);
    while (!study_run(study, 0))
        study_tabulate(study);
    study_tabulate(study);
    return study;
}

static double column_sum(const struct study *study, int number, int column)
{
    const struct table *table = &study->answer.tables[number];
    double sum = 0;
    for (size_t row = 0; row < table->row_count; row++)
        sum += table_value(table, row, column);
    return sum;
}

static double true_waiting(const struct program *p, int rank, struct slog2_span range)
{
    double sum = 0;
    for (const struct planted *call = p->calls; call < p->calls + p->call_count; call++)
        if (call->rank == rank)
            sum += max_double(
                span_length(span_clip((struct slog2_span){call->start, call->until}, range)), 0);
    return sum;
}

static struct slog2_span random_range(struct program *p)
{
    uint32_t length = (uint32_t)span_length(p->trace.span);
    double start = p->trace.span.start + random_below(&p->seed, length);
    return span_clip((struct slog2_span){start, start + 1 + random_below(&p->seed, 200)},
                     p->trace.span);
}

static void check_scope(struct program *p, struct slog2_span range)
{
    struct study *study =
        finish(&waits_analysis, (struct question){&p->trace, p->ranks, range, .members = NULL});
    for (int rank = 0; rank < RANKS; rank++) {
        double found = table_value(&study->answer.tables[WAITS_RANKS], (size_t)rank, WAITING_TIME);
        require(found == true_waiting(p, rank, range), "rank %d waits %g, not %g, in %g..%g", rank,
                found, true_waiting(p, rank, range), range.start, range.end);
    }
    for (size_t i = 0; i < study->answer.caveat_count; i++)
        if (!strstr(study->answer.caveats[i].text, "scope's start"))
            assert_contains(study->answer.caveats[i].text, "estimates");
    study_free(study);
}

TEST(each_rank_waits_as_simulated_in_any_scope)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program *p = program_of(seed);
        check_scope(p, p->trace.span);
        for (int i = 0; i < 30; i++)
            check_scope(p, random_range(p));
        program_free(p);
    }
}

TEST(causes_add_up_to_the_members_waiting_on_any_map)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program *p = program_of(seed);
        for (int i = 0; i < 10; i++) {
            bool members[3 * RANKS];
            for (int j = 0; j < 3 * RANKS; j++)
                members[j] = i == 0 || random_below(&p->seed, 2);
            struct question question = {&p->trace, trace_timelines(&p->trace, i % 2),
                                        i < 2 ? p->trace.span : random_range(p),
                                        .members = members};
            struct study *study = finish(&waits_analysis, question);
            double waiting = column_sum(study, WAITS_RANKS, WAITING_TIME);
            assert_true(column_sum(study, WAITS_KINDS, KINDS_TIME) == waiting);
            assert_true(column_sum(study, WAITS_CAUSES, CAUSES_WAITED_ON) == waiting);
            assert_true(fabs(column_sum(study, WAITS_CAUSES, CAUSES_COST) - waiting) < 1e-9);
            study_free(study);
        }
        program_free(p);
    }
}

static void check_path(struct program *p, struct slog2_span range)
{
    struct study *study =
        finish(&path_analysis, (struct question){&p->trace, p->ranks, range, .members = NULL});
    double length = 0;
    double reached = NAN;
    struct stretch stretch;
    for (size_t at = 0; path_analysis.next_stretch(study->work, range, &at, &stretch);) {
        require(isnan(reached) || stretch.span.start == reached, "a gap at %g", reached);
        require(true_waiting(p, stretch.timeline, stretch.span) == 0, "it waits after %g", reached);
        reached = stretch.span.end;
        length += span_length(stretch.span);
    }
    assert_true(reached == range.end);
    assert_true(column_sum(study, PATH_RANKS, PATH_RANK_TIME) == length);
    assert_true(column_sum(study, PATH_CATEGORIES, PATH_CATEGORY_TIME) == length);
    assert_true(column_sum(study, PATH_HOPS, HOP_TIME) == length);
    study_free(study);
}

TEST(the_path_is_unbroken_and_never_waits)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct program *p = program_of(seed);
        check_path(p, p->trace.span);
        for (int i = 0; i < 10; i++)
            check_path(p, random_range(p));
        program_free(p);
    }
}

static struct occurrence occurrence_of(const struct program *p, const struct planted *call)
{
    int category = 0;
    while (strcmp(p->trace.categories[category].name, names[call->name]) != 0)
        category++;
    return (struct occurrence){
        {call->start, call->end}, category, id_index_find(&p->trace.lines, call->line)};
}

TEST(one_call_waits_as_simulated_and_leads_to_the_wait_before)
{
    for (uint64_t seed = 1; seed < 3; seed++) {
        struct program *p = program_of(seed);
        double last_wait_end[RANKS] = {0};
        for (const struct planted *call = p->calls; call < p->calls + p->call_count; call++) {
            struct occurrence state = occurrence_of(p, call);
            struct one_wait one = one_wait_of(&p->trace, p->ranks, &state, NULL, 0);
            require(one.wait.span.end == call->until, "%s at %g waits until %g, not %g",
                    names[call->name], call->start, one.wait.span.end, call->until);
            assert_int_equal(one.verdict,
                             call->until > call->start ? VERDICT_WAITED : VERDICT_NO_WAIT);

            struct one_wait before = one_wait_before(&p->trace, p->ranks, &state);
            assert_true((before.verdict == VERDICT_WAITED ? before.wait.span.end : 0) ==
                        last_wait_end[call->rank]);
            if (call->until > call->start)
                last_wait_end[call->rank] = call->until;
        }
        program_free(p);
    }
}

enum { SPILLED = 200000 };

static struct spill long_spill(void)
{
    struct spill spill = spill_of(sizeof(struct slog2_span));
    for (int i = 0; i < SPILLED; i++)
        spill_add(&spill, &(struct slog2_span){i, i + 0.5});
    return spill;
}

TEST(spilled_records_come_back_by_number_and_by_range)
{
    struct spill spill = long_spill();
    assert_true(spill.descriptor >= 0);
    for (size_t i = SPILLED; i-- > 0;)
        assert_true(((const struct slog2_span *)spill_get(&spill, i))->start == (double)i);
    size_t position = 0;
    double expected = 150000;
    for (const struct slog2_span *span;
         (span = spill_next(&spill, (struct slog2_span){150000.25, 153000}, &position));)
        assert_true(span->start == expected++);
    assert_true(expected == 153001);
    spill_free(&spill);
}

TEST(a_spill_without_a_folder_says_what_to_do)
{
    setenv("TMPDIR", scratch_path("missing"), 1);
    struct spill spill = long_spill();
    unsetenv("TMPDIR");
    assert_contains(spill.failure.text, "set TMPDIR");
    assert_null(spill_get(&spill, 0));
    spill_free(&spill);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rank_waits_as_simulated_in_any_scope),
        cmocka_unit_test(causes_add_up_to_the_members_waiting_on_any_map),
        cmocka_unit_test(the_path_is_unbroken_and_never_waits),
        cmocka_unit_test(one_call_waits_as_simulated_and_leads_to_the_wait_before),
        cmocka_unit_test(spilled_records_come_back_by_number_and_by_range),
        cmocka_unit_test(a_spill_without_a_folder_says_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

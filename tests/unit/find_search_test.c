/* Searches, which prune and pause, against a plain scan of what was planted. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "tests/support/trace_builder.h"
#include "tests/support/unit.h"
#include "viewer/analysis/find/census.h"
#include "viewer/analysis/find/hunt.h"
#include "viewer/analysis/study.h"

enum { LINES = 5, KINDS = 4, ARROW = 2, EVENT = 3, SEEDS = 150, COLUMNS = 37, MOST_PLANTED = 3000 };

/* Long past, so that the work pauses wherever it can. */
#define AT_ONCE 0.0

static const char *const names[KINDS] = {"solve", "MPI_Recv", "message", "flag"};

struct planted {
    int kind, line, peer, start, end, tag;
    bool backwards;
};

/* NONE leaves a term out. */
struct wish {
    int kind, longer_than, rank_below, from, tag, starts_after, outsider;
};

struct trial {
    struct planted planted[MOST_PLANTED];
    struct hit expected[MOST_PLANTED]; /* in order of time */
    size_t count;
    bool members[LINES];
    struct trace trace;
    struct question question;
};

static struct planted random_drawable(uint64_t *seed, int serial)
{
    struct planted p = {.kind = (int)random_below(seed, KINDS), .start = serial / 2};
    /* Two start together, and never on the same line. */
    p.line = (int)random_below(seed, 2) + (serial % 2 ? 3 : 0);
    p.peer = p.kind == ARROW ? (int)random_below(seed, LINES) : p.line;
    uint32_t longest = p.kind == EVENT ? 1 : random_below(seed, 20) == 0 ? 60 : 4;
    p.end = p.start + (int)random_below(seed, longest);
    p.tag = (int)random_below(seed, 3);
    p.backwards = p.kind == ARROW && p.end > p.start && random_below(seed, 4) == 0;
    return p;
}

static void plant(struct trial *trial, uint64_t *seed, int count)
{
    struct builder builder = builder_new();
    builder.leaf_size = 100 << random_below(seed, 4);
    builder.children_per_node = 2 + (int)random_below(seed, 3);
    builder.revision = random_below(seed, 2) ? 6 : (int)random_below(seed, 6);
    int32_t indices[KINDS];
    for (int kind = 0; kind < KINDS; kind++)
        indices[kind] = builder_category(&builder, names[kind],
                                         kind == ARROW   ? BUILT_ARROW
                                         : kind == EVENT ? BUILT_EVENT
                                                         : BUILT_STATE,
                                         0, kind == ARROW ? "msg_tag=%d" : "");
    for (int i = 0; i < count; i++) {
        struct planted p = trial->planted[i] = random_drawable(seed, i);
        uint8_t info[4] = {0, 0, 0, (uint8_t)p.tag};
        struct built_primitive built = p.kind == EVENT
                                           ? built_event(indices[EVENT], p.line, p.start)
                                           : built_state(indices[p.kind], p.line, p.start, p.end);
        if (p.kind == ARROW) {
            built = built_arrow(indices[ARROW], p.line, p.peer, p.backwards ? p.end : p.start,
                                p.backwards ? p.start : p.end);
            built.info = info;
            built.info_size = sizeof info;
        }
        builder_add(&builder, built);
    }
    builder_write(&builder, scratch_path("search.slog2"));
    builder_free(&builder);
    struct error err;
    require(trace_open(&trial->trace, scratch_path("search.slog2"), &err), "%s", err.text);
}

static int maybe_below(uint64_t *seed, uint32_t odds, uint32_t limit)
{
    return random_below(seed, odds) == 0 ? (int)random_below(seed, limit) : NONE;
}

static struct wish random_wish(uint64_t *seed)
{
    struct wish wish;
    wish.kind = maybe_below(seed, 2, KINDS);
    wish.longer_than = maybe_below(seed, 3, 12);
    wish.rank_below = maybe_below(seed, 3, LINES);
    wish.from = maybe_below(seed, 6, LINES);
    wish.tag = maybe_below(seed, 6, 3);
    wish.starts_after = maybe_below(seed, 4, 100);
    wish.outsider = maybe_below(seed, 3, LINES);
    return wish;
}

static void write_wish(const struct wish *wish, char *text)
{
    const char *const keys[] = {"dur>", "rank<", "from=", "tag=", "start>"};
    const int values[] = {wish->longer_than, wish->rank_below, wish->from, wish->tag,
                          wish->starts_after};
    int used = snprintf(text, FIND_TEXT_ROOM, "%s", wish->kind == NONE ? "" : names[wish->kind]);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (values[i] != NONE)
            used +=
                snprintf(text + used, (size_t)(FIND_TEXT_ROOM - used), " %s%d", keys[i], values[i]);
}

static bool fulfils(const struct planted *p, const struct wish *wish)
{
    return (wish->kind == NONE || p->kind == wish->kind) && p->end - p->start > wish->longer_than &&
           (wish->rank_below == NONE || min_int(p->line, p->peer) < wish->rank_below) &&
           (wish->from == NONE || (p->kind == ARROW && p->line == wish->from)) &&
           (wish->tag == NONE || (p->kind == ARROW && p->tag == wish->tag)) &&
           p->start > wish->starts_after &&
           (p->line != wish->outsider || p->peer != wish->outsider);
}

static struct hit hit_of(const struct trace *trace, const struct planted *p)
{
    int category = 0;
    while (strcmp(trace->categories[category].name, names[p->kind]) != 0)
        category++;
    return (struct hit){{{p->start, p->end}, category, id_index_find(&trace->lines, p->line)},
                        p->kind == ARROW ? id_index_find(&trace->lines, p->peer) : NONE,
                        p->backwards};
}

static int by_time(const void *a, const void *b)
{
    return occurs_before(b, a) - occurs_before(a, b);
}

static int by_length(const void *left, const void *right)
{
    const struct hit *a = left;
    const struct hit *b = right;
    int longer = (int)(span_length(b->what.span) - span_length(a->what.span));
    return longer != 0 ? longer : by_time(a, b);
}

static struct trial *trial_start(uint64_t *seed, int count, struct wish wish)
{
    struct trial *trial = must_allocate(1, sizeof *trial);
    plant(trial, seed, count);
    const struct timelines *timelines = trace_timelines(&trial->trace, 0);
    for (int i = 0; i < timelines->count; i++)
        trial->members[i] = timelines->items[i].rank != wish.outsider;
    trial->question = (struct question){.trace = &trial->trace,
                                        .timelines = timelines,
                                        .range = trial->trace.span,
                                        .members = trial->members};
    write_wish(&wish, trial->question.find);
    for (int i = 0; i < count; i++)
        if (fulfils(&trial->planted[i], &wish))
            trial->expected[trial->count++] = hit_of(&trial->trace, &trial->planted[i]);
    qsort(trial->expected, trial->count, sizeof *trial->expected, by_time);
    return trial;
}

static void trial_free(struct trial *trial)
{
    trace_close(&trial->trace);
    free(trial);
}

static void for_random_trials(void (*check)(struct trial *trial))
{
    size_t matches = 0;
    for (uint64_t round = 0; round < SEEDS; round++) {
        uint64_t seed = round;
        struct trial *trial = trial_start(&seed, 240, random_wish(&seed));
        check(trial);
        matches += trial->count;
        trial_free(trial);
    }
    assert_true(matches > (size_t)10 * SEEDS);
}

static struct finder *finder_of(const struct trial *trial)
{
    struct find find;
    struct error err;
    require(find_parse(&find, trial->question.find, &err), "%s", err.text);
    return finder_new(&find, &trial->trace, trial->question.timelines, trial->members);
}

static void walk(struct trial *trial, enum hunt_order order, struct hit from, size_t steps)
{
    for (size_t i = 0; i <= trial->count && i < steps; i++) {
        struct finder *finder = finder_of(trial);
        struct hunt hunt = hunt_start(&trial->trace, finder, order, from);
        while (!hunt_run(&hunt, AT_ONCE))
            assert_true(hunt_progress(&hunt) >= 0 && hunt_progress(&hunt) <= 1);
        finder_free(finder);
        require(hunt.has_best == (i < trial->count), "%s: step %zu", trial->question.find, i);
        if (!hunt.has_best)
            return;
        from = trial->expected[order == HUNT_EARLIER ? trial->count - 1 - i : i];
        require(same_occurrence(&hunt.best.what, &from.what) && hunt.best.peer == from.peer &&
                    hunt.best.runs_backwards == from.runs_backwards,
                "%s: step %zu", trial->question.find, i);
    }
}

static void check_hunts(struct trial *trial)
{
    walk(trial, HUNT_LATER, hit_before(-HUGE_VAL), SIZE_MAX);
    walk(trial, HUNT_EARLIER, hit_before(HUGE_VAL), SIZE_MAX);
    qsort(trial->expected, trial->count, sizeof *trial->expected, by_length);
    walk(trial, HUNT_SHORTER, hit_before(0), 20);
}

TEST(hunts_visit_every_match_in_order)
{
    for_random_trials(check_hunts);
}

static void check_census(struct trial *trial)
{
    struct census *census = census_start(&trial->trace, finder_of(trial), COLUMNS);
    bool columns[COLUMNS] = {false};
    for (size_t i = 0; i < trial->count; i++)
        columns[axis_column(&census->axis, trial->expected[i].what.span.start)] = true;
    while (!census_run(census, AT_ONCE))
        continue;
    assert_memory_equal(census->columns, columns, sizeof columns);
    census_free(census);
}

TEST(the_census_has_the_columns_where_matches_start)
{
    for_random_trials(check_census);
}

static void check_drained(struct trial *trial)
{
    struct study *study = study_start(&matches_analysis, &trial->question);
    struct table all = {.layout = &matches_analysis.layouts[0]};
    for (bool done = false; !done;) {
        done = study_run(study, INFINITY);
        matches_analysis.drain(study->work, &all);
    }
    assert_int_equal(all.row_count, trial->count);
    for (size_t i = 0; i < all.row_count; i++) {
        struct place place = all.places[i];
        struct occurrence row = {place.span, place.category, place.line};
        assert_true(same_span(row.span, trial->expected[i].what.span));
        assert_non_null(bsearch(&row, trial->expected, trial->count, sizeof(struct hit), by_time));
    }
    table_free(&all);
    study_free(study);
}

TEST(a_report_gets_every_match_in_order)
{
    for_random_trials(check_drained);
}

TEST(a_long_list_keeps_the_first_and_the_longest)
{
    uint64_t seed = 1;
    struct trial *trial =
        trial_start(&seed, MOST_PLANTED, (struct wish){NONE, NONE, NONE, NONE, NONE, NONE, NONE});
    check_drained(trial);
    struct study *study = study_start(&matches_analysis, &trial->question);
    while (!study_run(study, AT_ONCE))
        continue;
    study_tabulate(study);
    struct table *table = &study->answer.tables[0];
    assert_contains(study->answer.headline.text, "3000 matches");
    assert_int_equal(study->answer.caveat_count, 1);
    assert_int_equal(table->row_count, 2000);
    for (size_t i = 1; i < table->row_count; i++)
        assert_true(table->places[i - 1].span.start <= table->places[i].span.start);
    table_sort(table, 4, true);
    qsort(trial->expected, trial->count, sizeof *trial->expected, by_length);
    for (size_t i = 0; i < 1000; i++)
        assert_true(table_value(table, i, 4) == span_length(trial->expected[i].what.span));
    study_free(study);
    trial_free(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hunts_visit_every_match_in_order),
        cmocka_unit_test(the_census_has_the_columns_where_matches_start),
        cmocka_unit_test(a_report_gets_every_match_in_order),
        cmocka_unit_test(a_long_list_keeps_the_first_and_the_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

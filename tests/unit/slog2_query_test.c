/* Properties of the range query, on seeded random traces. */
#include <inttypes.h>

#include "tests/support/findings.h"
#include "tests/support/random_trace.h"
#include "tests/support/unit.h"

enum { TRACES = 150, QUERIES_PER_TRACE = 12, MOST_DRAWABLES = 400 };

struct trial {
    uint64_t first_seed, seed;
    struct builder trace;
    struct slog2_file *file;
    struct slog2_query_options options;
};

#define check(t, condition)                                                                        \
    require(condition, "%s, with seed %" PRIu64 " from %.17g to %.17g", #condition,                \
            (t)->first_seed, (t)->options.range.start, (t)->options.range.end)

static void for_random_queries(void (*property)(struct trial *t))
{
    for (uint64_t seed = 1; seed <= TRACES; seed++) {
        struct trial t = {.first_seed = seed, .seed = seed};
        t.trace = random_trace(&t.seed, 1 + random_below(&t.seed, MOST_DRAWABLES));
        t.file = open_built(&t.trace);
        for (int i = 0; i < QUERIES_PER_TRACE; i++) {
            t.options = (struct slog2_query_options){
                .range = random_range(&t.seed, &t.trace),
                .backwards = i % 2 == 1,
                .split_composites = i % 4 >= 2,
            };
            property(&t);
        }
        slog2_close(t.file);
        builder_free(&t.trace);
    }
}

static void scan_finds_what_was_written(struct trial *t)
{
    struct findings scanned = find_by_scan(t->file, t->options);
    struct findings written = find_in_builder(&t->trace, t->options);
    check(t, findings_equal(scanned.drawables, written.drawables));
    check(t, scanned.node_count == written.node_count);
    findings_free(&scanned);
    findings_free(&written);
}

TEST(a_scan_of_all_nodes_finds_what_was_written)
{
    for_random_queries(scan_finds_what_was_written);
}

static void query_equals_scan(struct trial *t)
{
    struct findings queried = find_by_query(t->file, t->options);
    struct findings scanned = find_by_scan(t->file, t->options);
    check(t, findings_equal(queried.drawables, scanned.drawables));
    check(t, !queried.out_of_order);
    check(t, queried.previews.count == 0 && queried.damage_count == 0);
    findings_free(&queried);
    findings_free(&scanned);
}

TEST(a_query_finds_exactly_what_a_scan_finds_and_in_order)
{
    for_random_queries(query_equals_scan);
}

static void choose_resolution(struct trial *t)
{
    struct slog2_span whole = slog2_trace_span(t->file);
    t->options.resolution = (whole.end - whole.start) / (1 + random_below(&t->seed, 16));
    t->options.split_composites = true; /* previews count members */
}

static bool is_accounted_for(const struct finding *drawable, const struct findings *found)
{
    for (size_t i = 0; i < found->drawables.count; i++)
        if (found->drawables.items[i].digest == drawable->digest)
            return true;
    for (size_t i = 0; i < found->previews.count; i++) {
        const struct finding *preview = &found->previews.items[i];
        if (preview->topology == drawable->topology &&
            preview->first_line == drawable->first_line &&
            preview->last_line == drawable->last_line &&
            preview->span.start <= drawable->span.start && drawable->span.end <= preview->span.end)
            return true;
    }
    return false;
}

static void previews_cover_the_rest(struct trial *t)
{
    choose_resolution(t);
    struct findings coarse = find_by_query(t->file, t->options);
    struct findings scanned = find_by_scan(t->file, t->options);
    check(t, findings_include(scanned.drawables, coarse.drawables));
    check(t, !coarse.out_of_order);
    for (size_t i = 0; i < scanned.drawables.count; i++)
        check(t, is_accounted_for(&scanned.drawables.items[i], &coarse));
    for (size_t i = 0; i < coarse.previews.count; i++) {
        struct slog2_span span = coarse.previews.items[i].span;
        check(t, spans_touch(span, t->options.range));
        check(t, span.end - span.start < t->options.resolution);
    }
    findings_free(&coarse);
    findings_free(&scanned);
}

TEST(with_a_resolution_each_drawable_comes_itself_or_under_a_short_preview)
{
    for_random_queries(previews_cover_the_rest);
}

static void counts_add_up(struct trial *t)
{
    choose_resolution(t);
    t->options.range = ALL_TIME;
    struct findings coarse = find_by_query(t->file, t->options);
    struct findings written = find_in_builder(&t->trace, t->options);
    check(t, coarse.drawables.count + (size_t)coarse.previewed == written.drawables.count);
    findings_free(&coarse);
    findings_free(&written);
}

TEST(previews_and_drawables_count_everything_once)
{
    for_random_queries(counts_add_up);
}

static bool starts_on_line(const struct slog2_preview *preview, void *line)
{
    return preview->outline.first.line == *(const int32_t *)line;
}

static void keep_only_line(struct finding_list *list, int32_t line)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].first_line == line)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static void wanted_line_is_whole(struct trial *t)
{
    int32_t line = (int32_t)random_below(&t->seed, RANDOM_LINES);
    t->options.split_composites = true;
    t->options.wants = starts_on_line;
    t->options.context = &line;
    struct findings queried = find_by_query(t->file, t->options);
    struct findings scanned = find_by_scan(t->file, t->options);
    check(t, findings_include(scanned.drawables, queried.drawables));
    check(t, !queried.out_of_order);
    keep_only_line(&queried.drawables, line);
    keep_only_line(&scanned.drawables, line);
    check(t, findings_equal(queried.drawables, scanned.drawables));
    findings_free(&queried);
    findings_free(&scanned);
}

TEST(wants_loses_nothing_that_it_accepts)
{
    for_random_queries(wanted_line_is_whole);
}

static void absent_line_costs_nothing(struct trial *t)
{
    int32_t line = RANDOM_LINES;
    t->options.wants = starts_on_line;
    t->options.context = &line;
    struct findings queried = find_by_query(t->file, t->options);
    check(t, queried.node_count == 1);
    findings_free(&queried);
}

TEST(wants_skips_every_subtree_that_it_refuses)
{
    for_random_queries(absent_line_costs_nothing);
}

/* The sanitized run finds what an abandoned query leaks or frees too soon. */
static void abandoned_query_does_no_harm(struct trial *t)
{
    struct slog2_query *other = slog2_query_open(t->file, &t->options);
    check(t, other != NULL);
    for (uint32_t steps = random_below(&t->seed, 40); steps > 0; steps--)
        slog2_query_next(other);
    query_equals_scan(t);
    slog2_query_next(other);
    slog2_query_close(other);
}

TEST(queries_may_overlap_and_stop_anywhere)
{
    for_random_queries(abandoned_query_does_no_harm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scan_of_all_nodes_finds_what_was_written),
        cmocka_unit_test(a_query_finds_exactly_what_a_scan_finds_and_in_order),
        cmocka_unit_test(with_a_resolution_each_drawable_comes_itself_or_under_a_short_preview),
        cmocka_unit_test(previews_and_drawables_count_everything_once),
        cmocka_unit_test(wants_loses_nothing_that_it_accepts),
        cmocka_unit_test(wants_skips_every_subtree_that_it_refuses),
        cmocka_unit_test(queries_may_overlap_and_stop_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

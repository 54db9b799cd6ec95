/* What is written is read back as the same set, and each preview is the sum of what is beneath it.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "slog2/write/writer.h"
#include "tests/support/findings.h"
#include "tests/support/random_trace.h"
#include "tests/support/slab_team.h"
#include "tests/support/unit.h"

enum { SEEDS = 60, KINDS = 3, LINES = 3 };

static struct slog2_writer_options random_options(uint64_t *seed)
{
    int children = 2 + (int)random_below(seed, 4);
    return (struct slog2_writer_options){children,
                                         .leaf_size = 1 + (int32_t)random_below(seed, 3000)};
}

static struct slog2_writer *create(uint64_t *seed)
{
    char error[SLOG2_ERROR_SIZE];
    struct slog2_writer_options options = random_options(seed);
    struct slog2_writer *writer = slog2_create(scratch_path("written.slog2"), &options, error);
    require(writer, "%s", error);
    return writer;
}

static struct slog2_file *finish(struct slog2_writer *writer)
{
    require(slog2_finish(writer), "%s", slog2_writer_error(writer));
    slog2_writer_close(writer);
    return open_trace(scratch_path("written.slog2"));
}

static void shuffle(uint64_t *seed, void *items, size_t count, size_t size)
{
    uint8_t *bytes = items;
    for (size_t i = count; i > 1; i--)
        for (size_t at = 0, other = random_below(seed, (uint32_t)i); at < size; at++) {
            uint8_t byte = bytes[(i - 1) * size + at];
            bytes[(i - 1) * size + at] = bytes[other * size + at];
            bytes[other * size + at] = byte;
        }
}

TEST(random_drawables_come_back_as_the_same_set)
{
    for (uint64_t round = 0; round < SEEDS; round++) {
        uint64_t seed = round;
        struct builder trace = random_trace(&seed, 1 + random_below(&seed, 1500));
        builder_write(&trace, scratch_path("built.slog2")); /* which sorts them by end */
        if (round % 2)
            shuffle(&seed, trace.drawables, trace.drawable_count, sizeof *trace.drawables);
        struct slab_team team = {.count = 1, .options = random_options(&seed)};
        team_start(&team, scratch_path("written.slog2"));
        team_define_built(&team, &trace);
        for (size_t i = 0; i < trace.drawable_count; i++)
            write_built(team.writers[0], &trace.drawables[i], false);
        struct slog2_file *file = finish(team_join(&team));

        struct slog2_query_options options = {round % 3 ? ALL_TIME : random_range(&seed, &trace),
                                              .split_composites = true};
        struct findings want = find_in_builder(&trace, options);
        struct findings queried = find_by_query(file, options);
        struct findings scanned = find_by_scan(file, options);
        require(findings_equal(want.drawables, queried.drawables) && !queried.out_of_order &&
                    findings_equal(want.drawables, scanned.drawables),
                "seed %d", (int)round);
        findings_free(&want);
        findings_free(&queried);
        findings_free(&scanned);
        slog2_close(file);
        builder_free(&trace);
    }
}

/* Each state carries its true self time as its info. */
struct nested {
    int32_t kind, line;
    double start, end, self;
};

struct nest {
    struct nested *states;
    size_t count, room;
};

/* States are added as they end. */
static void plant_line(struct nest *nest, int32_t line, int ticks, uint64_t *seed)
{
    enum { DEEPEST = 6 };
    struct nested open[DEEPEST];
    int depth = 0;
    for (int tick = 0; tick < ticks || depth > 0; tick++) {
        if (depth > 0)
            open[depth - 1].self++;
        /* The outer states are long, and have more children than the writer remembers. */
        bool enters =
            tick < ticks && depth < DEEPEST && random_below(seed, depth < 2 ? 200 : 2) > 0;
        if (enters) {
            open[depth++] = (struct nested){(int32_t)random_below(seed, KINDS), line, tick, 0, 0};
        } else if (depth > 0) {
            open[--depth].end = tick;
            must_append(nest->states, nest->count, nest->room) = open[depth];
        }
    }
}

static int compare_ends(const void *left, const void *right)
{
    const struct nested *a = left;
    const struct nested *b = right;
    return a->end != b->end ? (a->end > b->end) - (a->end < b->end) : a->line - b->line;
}

enum giving { SELF_GIVEN, SELF_OMITTED, SHUFFLED };

/* Into one slab or several. */
static struct slog2_writer *write_nest(uint64_t seed, int ticks, enum giving giving)
{
    struct nest nest = {0};
    for (int32_t line = 0; line < LINES; line++)
        plant_line(&nest, line, ticks, &seed);
    require(nest.states, "no states");
    qsort(nest.states, nest.count, sizeof *nest.states, compare_ends);
    if (giving == SHUFFLED)
        shuffle(&seed, nest.states, nest.count, sizeof *nest.states);
    struct slab_team team =
        random_team(&seed, (struct slog2_span){0, ticks}, 1, 41 * (int64_t)nest.count);
    team_start(&team, scratch_path("written.slog2"));
    for (int32_t kind = 0; kind < KINDS; kind++)
        team_define(&team, &(struct slog2_definition){kind, "state", .topology = SLOG2_STATE});
    for (const struct nested *s = nest.states; s < nest.states + nest.count; s++) {
        struct slog2_vertex vertices[] = {{s->start, s->line}, {s->end, s->line}};
        slog2_write(team_writer_at(&team, s->end),
                    &(struct slog2_primitive){s->kind, vertices, 2, &s->self, sizeof s->self,
                                              giving == SELF_GIVEN, s->self});
    }
    free(nest.states);
    return team_join(&team);
}

struct sums {
    struct slog2_span spans[LINES];
    struct {
        double count, inclusive, self;
    } of[LINES][KINDS];
};

static void add_own_states(struct sums *sums, const struct slog2_node *node)
{
    for (size_t i = 0; i < slog2_node_drawable_count(node, SLOG2_STATES_AND_COMPOSITES); i++) {
        struct slog2_drawable state;
        slog2_node_drawable(node, SLOG2_STATES_AND_COMPOSITES, i, &state);
        double self;
        memcpy(&self, state.info, sizeof self);
        int32_t line = state.first.line;
        sums->of[line][state.category->index].count++;
        sums->of[line][state.category->index].inclusive += state.span.end - state.span.start;
        sums->of[line][state.category->index].self += self;
        sums->spans[line].start = fmin(sums->spans[line].start, state.span.start);
        sums->spans[line].end = fmax(sums->spans[line].end, state.span.end);
    }
}

static struct sums sum_subtree(struct slog2_file *file, struct slog2_node_head top)
{
    struct sums sums = {0};
    for (int line = 0; line < LINES; line++)
        sums.spans[line] = (struct slog2_span){INFINITY, -INFINITY};
    struct slog2_node_head waiting[256] = {top};
    for (size_t count = 1; count > 0;) {
        struct slog2_node *node = slog2_node_read(file, &waiting[--count]);
        require(node, "%s", slog2_error(file));
        add_own_states(&sums, node);
        for (size_t i = 0; i < slog2_node_child_count(node); i++)
            waiting[count++] = *slog2_node_child(node, i);
        slog2_node_free(node);
    }
    return sums;
}

static void expect_close(double ratio, double length, double seconds)
{
    require(fabs(ratio * length - seconds) <= 1e-6 * seconds, "%g, not %g", ratio * length,
            seconds);
}

static void check_previews(struct slog2_file *file, const struct slog2_node *node, size_t child)
{
    struct sums sums = sum_subtree(file, *slog2_node_child(node, child));
    for (size_t i = 0; i < slog2_node_preview_count(node, child, SLOG2_STATES_AND_COMPOSITES);
         i++) {
        struct slog2_preview preview;
        slog2_node_preview(node, child, SLOG2_STATES_AND_COMPOSITES, i, &preview);
        int32_t line = preview.outline.first.line;
        struct slog2_span span = preview.outline.span;
        assert_true(span.start == sums.spans[line].start && span.end == sums.spans[line].end);
        for (size_t w = 0; w < preview.weight_count; w++) {
            struct slog2_weight weight = slog2_weight_at(file, &preview, w);
            int32_t kind = weight.category->index;
            expect_close(weight.inclusive, span.end - span.start, sums.of[line][kind].inclusive);
            expect_close(weight.exclusive, span.end - span.start, sums.of[line][kind].self);
            sums.of[line][kind].count -= (double)weight.count;
        }
    }
    for (int at = 0; at < LINES * KINDS; at++)
        assert_true(sums.of[at / KINDS][at % KINDS].count == 0);
}

static void check_legend(struct slog2_file *file)
{
    const struct slog2_node_head *root = slog2_node_head(slog2_root(file));
    struct sums sums = sum_subtree(file, *root);
    size_t count;
    const struct slog2_category *categories = slog2_categories(file, &count);
    for (const struct slog2_category *c = categories; c < categories + count; c++) {
        double totals[3] = {0};
        for (int line = 0; c->index >= 0 && line < LINES; line++) {
            totals[0] += sums.of[line][c->index].count;
            totals[1] += sums.of[line][c->index].inclusive;
            totals[2] += sums.of[line][c->index].self;
        }
        assert_true((double)c->count == totals[0]);
        expect_close(c->inclusive, root->span.end - root->span.start, totals[1]);
        expect_close(c->exclusive, root->span.end - root->span.start, totals[2]);
    }
}

static void check_every_preview(struct slog2_file *file)
{
    size_t count;
    assert_true(slog2_directory_size(file, &count));
    for (size_t i = 0; i < count; i++) {
        struct slog2_node_head head;
        assert_true(slog2_directory_read(file, i, 1, &head));
        struct slog2_node *node = slog2_node_read(file, &head);
        require(node, "%s", slog2_error(file));
        for (size_t child = 0; child < slog2_node_child_count(node); child++)
            check_previews(file, node, child);
        slog2_node_free(node);
    }
    check_legend(file);
}

TEST(each_preview_is_the_sum_beneath_it_with_true_self_times)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct slog2_file *file =
            finish(write_nest(seed, 40 * (1 + (int)seed), (enum giving)(seed % 3)));
        check_every_preview(file);
        slog2_close(file);
    }
}

TEST(input_in_no_order_is_sorted_on_disk_into_small_nodes)
{
    struct slog2_writer *writer = write_nest(7, 200000, SHUFFLED);
    assert_true(writer->late.run_count > 0);
    struct slog2_file *file = finish(writer);
    assert_in_range(slog2_header(file)->root.size, 1, 10000);
    check_legend(file);
    slog2_close(file);
}

TEST(a_category_may_be_renamed_until_the_end_and_unused_ones_are_left_out)
{
    uint64_t seed = 0;
    struct slog2_writer *writer = create(&seed);
    slog2_define(writer, &(struct slog2_definition){5, "first", .topology = SLOG2_EVENT});
    slog2_define(writer, &(struct slog2_definition){6, "unused", .topology = SLOG2_ARROW});
    slog2_write_event(writer, 5, 9, 1.5);
    slog2_define(writer,
                 &(struct slog2_definition){5, "last", SLOG2_EVENT, .format = "%d of 50% %f %s"});
    struct slog2_file *file = finish(writer);
    size_t count;
    const struct slog2_category *categories = slog2_categories(file, &count);
    assert_int_equal(count, 2);
    assert_string_equal(categories[0].name, "Preview_Event");
    assert_string_equal(categories[1].name, "last");
    assert_string_equal(categories[1].specifiers, "ds");
    assert_string_equal(categories[1].keys[1], " of 50% %f ");
    const struct slog2_map *map = slog2_maps(file, &count);
    assert_true(count == 1 && map->line_count == 1 && map->lines[0] == 9);
    slog2_close(file);
}

static void expect_refusal(struct slog2_writer *writer, const char *cause)
{
    assert_false(slog2_finish(writer));
    assert_contains(slog2_writer_error(writer), cause);
    slog2_writer_close(writer);
    assert_int_not_equal(access(scratch_path("written.slog2"), F_OK), 0);
}

static struct slog2_writer *create_with_a_state(void)
{
    uint64_t seed = 0;
    unlink(scratch_path("written.slog2"));
    struct slog2_writer *writer = create(&seed);
    slog2_define(writer, &(struct slog2_definition){1, "work", .topology = SLOG2_STATE});
    assert_true(slog2_write_state(writer, 1, 0, 0, 1));
    return writer;
}

TEST(a_callers_mistake_sticks_and_leaves_no_file)
{
    struct slog2_writer *writer = create_with_a_state();
    assert_false(slog2_write_state(writer, 2, 0, 0, 1));
    assert_false(slog2_write_state(writer, 1, 0, 1, 2));
    expect_refusal(writer, "category 2 is used before it is defined");

    writer = create_with_a_state();
    slog2_write_arrow(writer, 1, (struct slog2_vertex){0, 0}, (struct slog2_vertex){NAN, 1});
    expect_refusal(writer, "nan is not a time");

    writer = create_with_a_state();
    slog2_define(writer, &(struct slog2_definition){1, "work", .topology = SLOG2_ARROW});
    expect_refusal(writer, "cannot change its topology");

    writer = create_with_a_state();
    static const int32_t twice[] = {0, 0};
    slog2_add_map(writer, &(struct slog2_map){"View", .lines = twice, .line_count = 2});
    expect_refusal(writer, "lists a line twice");

    uint64_t seed = 0;
    expect_refusal(create(&seed), "no state, event or message");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_drawables_come_back_as_the_same_set),
        cmocka_unit_test(each_preview_is_the_sum_beneath_it_with_true_self_times),
        cmocka_unit_test(input_in_no_order_is_sorted_on_disk_into_small_nodes),
        cmocka_unit_test(a_category_may_be_renamed_until_the_end_and_unused_ones_are_left_out),
        cmocka_unit_test(a_callers_mistake_sticks_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

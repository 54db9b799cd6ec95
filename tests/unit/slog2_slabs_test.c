/* A file of several slabs holds what the serial one does, in a tree that keeps the format's rules.
 * slog2_writer_test.c checks its previews and self times. */
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"
#include "slog2/write/writer.h"
#include "tests/support/findings.h"
#include "tests/support/random_trace.h"
#include "tests/support/slab_team.h"
#include "tests/support/unit.h"

#define CHECKER "../shared/tools/slog2check"
#define SLABS scratch_path("slabs.slog2")

enum { SEEDS = 60, CHECKED_SEEDS = 4, WORK = 1, STATE_SIZE = 33 };

static const struct slog2_definition work = {WORK, "work", .topology = SLOG2_STATE};

/* Returns whether that took a second pass. */
static bool finish(struct slog2_writer *writer)
{
    require(slog2_finish(writer), "%s", slog2_writer_error(writer));
    bool was_sorted = writer->late.count > 0 || writer->nesting.was_unsure;
    slog2_writer_close(writer);
    return was_sorted;
}

static void check_children(struct slog2_file *file, const struct slog2_node_head *head)
{
    struct slog2_node *node = slog2_node_read(file, head);
    require(node, "%s", slog2_error(file));
    assert_int_equal(slog2_node_child_count(node) == 0, head->depth == 0);
    for (size_t i = 0; i < slog2_node_child_count(node); i++) {
        const struct slog2_node_head *child = slog2_node_child(node, i);
        assert_int_equal(child->position / slog2_header(file)->children_per_node, head->position);
        assert_true(child->span.start >= head->span.start && child->span.end <= head->span.end);
    }
    slog2_node_free(node);
}

/* Each level covers time without a gap, and the blocks cover the file without a hole. */
static void check_tree(const char *path)
{
    struct slog2_file *file = open_trace(path);
    const struct slog2_header *header = slog2_header(file);
    int64_t size =
        HEADER_SIZE + header->categories.size + header->maps.size + header->directory.size;
    size_t count;
    assert_true(slog2_directory_size(file, &count));
    struct slog2_node_head left = {.depth = -1};
    for (size_t i = 0; i < count; i++) {
        struct slog2_node_head head;
        assert_true(slog2_directory_read(file, i, 1, &head));
        assert_true(head.depth != left.depth ||
                    (head.position > left.position && head.span.start == left.span.end));
        assert_in_range(head.block.size, 1, header->max_block_size);
        check_children(file, &head);
        size += head.block.size;
        left = head;
    }
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_size, size);
    slog2_close(file);
}

static void expect_same_legend(const struct slog2_file *want, const struct slog2_file *got)
{
    size_t count;
    size_t got_count;
    const struct slog2_category *a = slog2_categories(want, &count);
    const struct slog2_category *b = slog2_categories(got, &got_count);
    assert_int_equal(got_count, count);
    for (size_t i = 0; i < count; i++)
        assert_true(a[i].index == b[i].index && a[i].count == b[i].count &&
                    fabsf(a[i].inclusive - b[i].inclusive) <= 1e-5F * a[i].inclusive);
    assert_int_equal(slog2_maps(got, &count)->line_count, slog2_maps(want, &count)->line_count);
}

static void expect_same_file(const char *want_path, const char *got_path)
{
    struct slog2_file *want = open_trace(want_path);
    struct slog2_file *got = open_trace(got_path);
    struct slog2_query_options all = {.range = ALL_TIME};
    struct findings wanted = find_by_query(want, all);
    struct findings found = find_by_query(got, all);
    assert_true(findings_equal(wanted.drawables, found.drawables) && !found.out_of_order);
    expect_same_legend(want, got);
    findings_free(&wanted);
    findings_free(&found);
    slog2_close(want);
    slog2_close(got);
}

static struct slog2_span span_of(const struct built_drawable *drawable)
{
    return (struct slog2_span){drawable->self.start, drawable->self.end};
}

enum delivery { WHERE_IT_ENDS, CROSSERS_AFTERWARDS, TO_ANY_SLAB };

static void write_slabs(struct slab_team *team, const struct builder *trace, enum delivery delivery,
                        uint64_t *seed)
{
    team_define_built(team, trace);
    bool *waits = must_allocate(trace->drawable_count, sizeof *waits);
    for (size_t i = 0; i < trace->drawable_count; i++) {
        struct slog2_span span = span_of(&trace->drawables[i]);
        struct slog2_writer *writer = delivery == TO_ANY_SLAB
                                          ? team->writers[random_below(seed, (uint32_t)team->count)]
                                          : team_writer_at(team, span.end);
        waits[i] = delivery == CROSSERS_AFTERWARDS && writer != team_writer_at(team, span.start);
        if (!waits[i])
            write_built(writer, &trace->drawables[i], true);
    }
    struct slog2_writer *first = team_join(team);
    for (size_t i = trace->drawable_count; i-- > 0;)
        if (waits[i])
            write_built(first, &trace->drawables[i], true);
    assert_int_equal(first->drawable_count, trace->drawable_count);
    finish(first);
    free(waits);
}

static void write_both(uint64_t round)
{
    uint64_t seed = round;
    struct builder trace = random_trace(&seed, 2 + random_below(&seed, 1500));
    builder_write(&trace, scratch_path("built.slog2")); /* which sorts them by end */
    struct slab_team one = {.count = 1};
    team_start(&one, scratch_path("serial.slog2"));
    write_slabs(&one, &trace, WHERE_IT_ENDS, &seed);

    struct slog2_span span = {trace.drawables[0].self.start,
                              trace.drawables[trace.drawable_count - 1].self.end};
    struct slab_team team = random_team(&seed, span, 0.1, (int64_t)1 << random_below(&seed, 22));
    team_start(&team, SLABS);
    write_slabs(&team, &trace, (enum delivery)(round % 3), &seed);
    builder_free(&trace);
}

TEST(random_slabs_make_a_sound_tree_of_what_the_serial_file_holds)
{
    for (uint64_t round = 0; round < SEEDS; round++) {
        write_both(round);
        check_tree(SLABS);
        expect_same_file(scratch_path("serial.slog2"), SLABS);
    }
}

static bool satisfies_checker(const char *path)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        execl(CHECKER, CHECKER, "--strict", path, NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

TEST(the_independent_checker_accepts_them)
{
    if (access(CHECKER, X_OK) != 0)
        skip_because("no " CHECKER);
    for (uint64_t round = 0; round < CHECKED_SEEDS; round++) {
        write_both(round);
        require(satisfies_checker(SLABS), "seed %d", (int)round);
    }
}

enum { LONG_SLABS = 3, STATES_EACH = 140000 };

/* The slabs take turns, and each has several extents. One state spans them all. */
static bool write_long(struct slab_team *team, const char *path)
{
    team_start(team, path);
    team_define(team, &work);
    for (int i = 0; i < LONG_SLABS * STATES_EACH; i++) {
        int start = team->count == 1 ? i : i % LONG_SLABS * STATES_EACH + i / LONG_SLABS;
        slog2_write_state(team_writer_at(team, start + 1), WORK, start % 4, start, start + 1);
    }
    struct slog2_writer *first = team_join(team);
    struct slog2_vertex ends[] = {{0, 9}, {LONG_SLABS * STATES_EACH, 9}};
    slog2_write(first, &(struct slog2_primitive){WORK, ends, 2, .has_self_time = true});
    return finish(first);
}

static struct slab_team long_team(int32_t leaf_size, int64_t most_bytes)
{
    return (struct slab_team){LONG_SLABS,
                              {0, STATES_EACH, 2 * STATES_EACH, 3 * STATES_EACH},
                              most_bytes,
                              .options.leaf_size = leaf_size};
}

TEST(long_slabs_are_written_once_in_few_extents_unless_their_size_was_far_off)
{
    write_long(&(struct slab_team){.count = 1}, scratch_path("serial.slog2"));
    static const int32_t leaf_sizes[] = {0, 3000000};
    for (size_t i = 0; i < COUNT_OF(leaf_sizes); i++) {
        struct slab_team team = long_team(leaf_sizes[i], (int64_t)STATES_EACH * STATE_SIZE);
        assert_false(write_long(&team, SLABS));
        assert_in_range(team.claims, 2 * LONG_SLABS, 6 * LONG_SLABS);
        check_tree(SLABS);
        expect_same_file(scratch_path("serial.slog2"), SLABS);
    }
    struct slab_team team = long_team(0, STATES_EACH);
    assert_true(write_long(&team, SLABS));
    expect_same_file(scratch_path("serial.slog2"), SLABS);
}

TEST(the_first_slab_learns_the_categories_and_lines_of_the_others)
{
    struct slab_team team = {2, .edges = {0, 1, 2}};
    team_start(&team, SLABS);
    team_define(&team, &work);
    int32_t derived[3];
    writer_derive(team.writers[0], WORK, " (a)", "", &derived[0]);
    writer_derive(team.writers[1], WORK, " (a)", "", &derived[2]);
    writer_derive(team.writers[1], WORK, " (b)", "", &derived[1]);
    assert_true(derived[0] == derived[2] && derived[0] != derived[1]);
    slog2_write_state(team.writers[1], derived[1], 7, 1, 2);
    assert_false(slog2_writer_has_line(team.writers[0], 7));
    struct slog2_writer *first = team_join(&team);
    assert_true(slog2_writer_has_line(first, 7));
    finish(first);
    struct slog2_file *file = open_trace(SLABS);
    size_t count;
    assert_string_equal(slog2_categories(file, &count)[1].name, "work (b)");
    assert_int_equal(count, 2);
    slog2_close(file);
}

static int files_in(const char *path)
{
    DIR *folder = opendir(path);
    require(folder, "cannot list %s", path);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

TEST(a_slab_that_is_missing_or_out_of_turn_leaves_no_file)
{
    unlink(SLABS);
    int before = files_in(scratch_path("."));
    for (int round = 0; round < 4; round++) {
        struct slab_team team = {2, .edges = {0, 1, 2}, .spans_hosts = round / 2};
        team_start(&team, SLABS);
        team_define(&team, &work);
        slog2_write_state(team.writers[0], WORK, 0, 0, 1);
        void *blob;
        size_t size;
        assert_true(slab_close(team.writers[0], &blob, &size));
        assert_true(slab_join(team.writers[0], blob, size));
        assert_false(round % 2 ? slab_join(team.writers[0], blob, size)
                               : slog2_finish(team.writers[0]));
        assert_contains(slog2_writer_error(team.writers[0]),
                        round % 2 ? "slab 0 is joined out of turn" : "slab 1 was never joined");
        free(blob);
        slog2_writer_close(team.writers[0]);
        slog2_writer_close(team.writers[1]);
        assert_int_equal(files_in(scratch_path(".")), before);
    }
}

TEST(a_signal_removes_a_draft_that_has_a_name_for_other_hosts)
{
    int before = files_in(scratch_path("."));
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        output_files_guard();
        struct slab_team team = {2, .edges = {0, 1, 2}, .spans_hosts = true};
        team_start(&team, SLABS);
        if (files_in(scratch_path(".")) > before)
            raise(SIGTERM);
        _exit(EXIT_FAILURE);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    assert_int_equal(files_in(scratch_path(".")), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_slabs_make_a_sound_tree_of_what_the_serial_file_holds),
        cmocka_unit_test(the_independent_checker_accepts_them),
        cmocka_unit_test(long_slabs_are_written_once_in_few_extents_unless_their_size_was_far_off),
        cmocka_unit_test(the_first_slab_learns_the_categories_and_lines_of_the_others),
        cmocka_unit_test(a_slab_that_is_missing_or_out_of_turn_leaves_no_file),
        cmocka_unit_test(a_signal_removes_a_draft_that_has_a_name_for_other_hosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

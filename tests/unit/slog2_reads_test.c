/* Which bytes the reader touches: what makes a view cost the same in a file of any size. */
#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

#include "tests/support/findings.h"
#include "tests/support/random_trace.h"
#include "tests/support/unit.h"

enum { MOST_READS = 4096 };

static struct slog2_block reads[MOST_READS];
static size_t read_count;
static bool stutters; /* reads are short, and every other one is interrupted */

/* Takes the place of libc's in this program. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset)
{
    reads[read_count++ % MOST_READS] = (struct slog2_block){offset, (int32_t)size};
    if (stutters && read_count % 2 == 0) {
        errno = EINTR;
        return -1;
    }
    struct iovec part = {bytes, stutters && size > 7 ? 7 : size};
    return preadv(descriptor, &part, 1, offset);
}

static int refusals_left; /* before the disk has the next node */
static bool disk_can_tell = true;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
ssize_t preadv2(int descriptor, const struct iovec *parts, int count, off_t offset, int flags)
{
    assert_int_equal(flags, RWF_NOWAIT);
    if (disk_can_tell && refusals_left == 0)
        return preadv(descriptor, parts, count, offset);
    refusals_left -= disk_can_tell;
    errno = disk_can_tell ? EAGAIN : EOPNOTSUPP;
    return -1;
}

static bool was_read(struct slog2_block block)
{
    for (size_t i = 0; i < read_count && i < MOST_READS; i++)
        if (reads[i].offset == block.offset && reads[i].size == block.size)
            return true;
    return false;
}

TEST(opening_reads_the_header_two_tables_and_the_root)
{
    read_count = 0;
    struct slog2_file *file = open_trace(DEMO_TRACE);
    assert_int_equal(read_count, 4);
    assert_true(was_read((struct slog2_block){0, 108}));
    assert_true(was_read(slog2_header(file)->categories));
    assert_true(was_read(slog2_header(file)->maps));
    assert_true(was_read(slog2_header(file)->root));
    slog2_close(file);
}

/* Every read is accounted for, so none is left for the directory. */
static void assert_reads_only_what_it_needs(struct slog2_file *file, const struct builder *trace,
                                            struct slog2_query_options options)
{
    read_count = 0;
    struct findings found = find_by_query(file, options);
    size_t needed = 0;
    for (size_t i = 0; i + 1 < trace->node_count; i++) {
        const struct built_node *node = &trace->nodes[i];
        if (spans_touch((struct slog2_span){node->start, node->end}, options.range) &&
            node->end - node->start >= options.resolution) {
            assert_true(was_read((struct slog2_block){node->offset, node->size}));
            needed++;
        }
    }
    assert_int_equal(read_count, needed);
    assert_int_equal(found.node_count, needed + 1);
    findings_free(&found);
}

TEST(a_query_reads_once_each_node_in_range_and_resolution_and_nothing_else)
{
    for (uint64_t trial = 1; trial <= 60; trial++) {
        uint64_t seed = trial;
        struct builder trace = random_trace(&seed, 300);
        struct slog2_file *file = open_built(&trace);
        for (int i = 0; i < 12; i++) {
            struct slog2_query_options options = {
                .range = random_range(&seed, &trace), .resolution = i % 3, .backwards = i % 2 == 1};
            assert_reads_only_what_it_needs(file, &trace, options);
        }
        slog2_close(file);
        builder_free(&trace);
    }
}

TEST(the_first_drawable_costs_one_node_for_each_level)
{
    struct slog2_file *file = open_trace(DEMO_TRACE);
    read_count = 0;
    struct slog2_query *query =
        slog2_query_open(file, &(struct slog2_query_options){.range = ALL_TIME});
    while (slog2_query_next(query)->kind != SLOG2_ITEM_DRAWABLE)
        continue;
    assert_in_range(read_count, 0, slog2_header(file)->max_depth);
    slog2_query_close(query);
    slog2_close(file);
}

TEST(short_and_interrupted_reads_are_resumed)
{
    stutters = true;
    struct slog2_file *file = open_trace(DEMO_TRACE);
    struct findings found = find_by_query(file, (struct slog2_query_options){.range = ALL_TIME});
    stutters = false;
    assert_int_equal(found.drawables.count, 7280);
    findings_free(&found);
    slog2_close(file);
}

/* Has each node come late by some pauses, and returns how many there were in all. */
static int count_pauses(struct slog2_file *file, int lateness, int *nodes)
{
    struct slog2_query *query = slog2_query_open(
        file, &(struct slog2_query_options){.range = ALL_TIME, .in_background = true});
    int pauses = 0;
    int drawables = 0;
    *nodes = 0;
    for (const struct slog2_item *item; (item = slog2_query_next(query));) {
        pauses += item->kind == SLOG2_ITEM_PAUSE;
        drawables += item->kind == SLOG2_ITEM_DRAWABLE;
        if (item->kind == SLOG2_ITEM_PAUSE)
            assert_int_equal(read_count, 0);
        if (item->kind == SLOG2_ITEM_NODE) {
            ++*nodes;
            refusals_left = lateness;
            read_count = 0;
        }
    }
    assert_int_equal(drawables, 7280);
    slog2_query_close(query);
    return pauses;
}

TEST(in_the_background_a_query_pauses_rather_than_wait_for_the_disk)
{
    struct slog2_file *file = open_trace(DEMO_TRACE);
    int nodes;
    int pauses = count_pauses(file, 3, &nodes);
    assert_true(nodes > 1);
    assert_int_equal(pauses, 3 * (nodes - 1));
    assert_int_equal(count_pauses(file, 0, &nodes), 0);
    disk_can_tell = false;
    assert_int_equal(count_pauses(file, 3, &nodes), 0);
    disk_can_tell = true;
    slog2_close(file);
}

TEST(a_twin_reads_nothing_again_and_leaves_the_file_open)
{
    struct slog2_file *file = open_trace(DEMO_TRACE);
    read_count = 0;
    struct slog2_file *twin = slog2_twin(file);
    assert_int_equal(read_count, 0);
    struct findings by_twin = find_by_query(twin, (struct slog2_query_options){.range = ALL_TIME});
    slog2_close(twin);
    struct findings by_file = find_by_query(file, (struct slog2_query_options){.range = ALL_TIME});
    assert_int_equal(by_file.drawables.count, 7280);
    assert_true(findings_equal(by_twin.drawables, by_file.drawables));
    findings_free(&by_twin);
    findings_free(&by_file);
    slog2_close(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_reads_the_header_two_tables_and_the_root),
        cmocka_unit_test(a_query_reads_once_each_node_in_range_and_resolution_and_nothing_else),
        cmocka_unit_test(the_first_drawable_costs_one_node_for_each_level),
        cmocka_unit_test(short_and_interrupted_reads_are_resumed),
        cmocka_unit_test(in_the_background_a_query_pauses_rather_than_wait_for_the_disk),
        cmocka_unit_test(a_twin_reads_nothing_again_and_leaves_the_file_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

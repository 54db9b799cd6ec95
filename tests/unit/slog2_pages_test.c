/* Large nodes, read in pages: the same items as whole nodes give, for less reading and memory. */
#include <malloc.h>
#include <sys/uio.h>
#include <unistd.h>

#include "tests/support/findings.h"
#include "tests/support/unit.h"

enum { MIB = 1 << 20, LINES = 8000, STEPS = 24, LEAF_SIZE = 4 * MIB };
enum { WORK = 1, MESSAGE, MARK };

static size_t bytes_read;

/* Takes the place of libc's in this program. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset)
{
    bytes_read += size;
    return preadv(descriptor, &(struct iovec){bytes, size}, 1, offset);
}

/* So many lines that the inner nodes are large too. */
static const char *write_wide_trace(const char *name)
{
    char error[SLOG2_ERROR_SIZE];
    const char *path = scratch_path(name);
    struct slog2_writer *writer =
        slog2_create(path, &(struct slog2_writer_options){.leaf_size = LEAF_SIZE}, error);
    require(writer, "%s", error);
    slog2_define(writer, &(struct slog2_definition){WORK, "work", .topology = SLOG2_STATE});
    slog2_define(writer, &(struct slog2_definition){MESSAGE, "message", .topology = SLOG2_ARROW});
    slog2_define(writer, &(struct slog2_definition){MARK, "mark", .topology = SLOG2_EVENT});
    uint64_t seed = 1;
    for (int i = 0; i < LINES * STEPS; i++) {
        double end = (double)i / LINES;
        double start = end - random_below(&seed, 100) / 1000.0;
        slog2_write_state(writer, WORK, i % LINES, start, end);
        slog2_write_arrow(writer, MESSAGE, (struct slog2_vertex){start, (i + 1) % LINES},
                          (struct slog2_vertex){end, i % LINES});
        if (i % 100 == 0)
            slog2_write_event(writer, MARK, i % LINES, end);
    }
    require(slog2_finish(writer), "%s", slog2_writer_error(writer));
    slog2_writer_close(writer);
    return path;
}

static struct slog2_file *open_wide_trace(void)
{
    static bool is_written;
    if (!is_written)
        write_wide_trace("wide.slog2");
    is_written = true;
    return open_trace(scratch_path("wide.slog2"));
}

static bool is_on_last_line(const struct slog2_preview *preview, void *context)
{
    (void)context;
    return preview->outline.first.line == LINES - 1;
}

static void assert_same_as_whole(struct slog2_file *file, struct slog2_query_options options)
{
    struct findings whole = find_by_query(file, options);
    options.in_pages = true;
    struct findings paged = find_by_query(file, options);
    assert_true(whole.drawables.count + whole.previews.count > 0 || options.wants);
    assert_false(paged.out_of_order);
    assert_int_equal(paged.node_count, whole.node_count);
    assert_int_equal(paged.damage_count, whole.damage_count);
    assert_true(findings_equal(paged.drawables, whole.drawables));
    assert_true(findings_equal(paged.previews, whole.previews));
    findings_free(&whole);
    findings_free(&paged);
}

TEST(pages_give_what_whole_nodes_give)
{
    struct slog2_file *file = open_wide_trace();
    uint64_t seed = 1;
    for (int i = 0; i < 12; i++) {
        double start = random_below(&seed, 100 * (STEPS - 1)) / 100.0;
        assert_same_as_whole(
            file, (struct slog2_query_options){.range = {start, start + random_below(&seed, 3)},
                                               .resolution = i % 3 == 0 ? STEPS / 3 : 0,
                                               .backwards = i % 2 == 1,
                                               .wants = i % 4 == 2 ? is_on_last_line : NULL});
    }
    slog2_close(file);
}

struct effort {
    size_t bytes, longest_step, most_memory;
    int damage_count;
};

static size_t memory_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static struct effort run_query(struct slog2_file *file, struct slog2_span range)
{
    struct effort effort = {0};
    size_t memory_before = memory_in_use();
    struct slog2_query *query =
        slog2_query_open(file, &(struct slog2_query_options){.range = range, .in_pages = true});
    bytes_read = 0;
    for (const struct slog2_item *item; (item = slog2_query_next(query)); bytes_read = 0) {
        effort.damage_count += item->kind == SLOG2_ITEM_DAMAGE;
        effort.bytes += bytes_read;
        if (bytes_read > effort.longest_step)
            effort.longest_step = bytes_read;
        if (bytes_read > 0 && memory_in_use() > memory_before + effort.most_memory)
            effort.most_memory = memory_in_use() - memory_before;
    }
    slog2_query_close(query);
    return effort;
}

TEST(no_step_reads_a_large_node_and_none_is_held)
{
    struct slog2_file *file = open_wide_trace();
    struct effort effort = run_query(file, ALL_TIME);
    assert_true(effort.bytes > (size_t)3 * LEAF_SIZE);
    assert_in_range(effort.longest_step, 1, 3 * MIB / 2);
    assert_in_range(effort.most_memory, 0, LEAF_SIZE / 2);
    slog2_close(file);
}

TEST(a_second_query_reads_only_the_pages_in_its_range)
{
    struct slog2_file *file = open_wide_trace();
    assert_true(run_query(file, (struct slog2_span){2, 2}).bytes > LEAF_SIZE);
    assert_in_range(run_query(file, (struct slog2_span){3, 3}).bytes, 1, LEAF_SIZE / 8);
    slog2_close(file);
}

static struct slog2_block first_leaf(struct slog2_file *file)
{
    struct slog2_query *query =
        slog2_query_open(file, &(struct slog2_query_options){.range = {2, 2}});
    const struct slog2_item *item = slog2_query_next(query);
    while (item->kind != SLOG2_ITEM_NODE || item->node.depth > 0)
        item = slog2_query_next(query);
    struct slog2_block block = item->node.block;
    slog2_query_close(query);
    return block;
}

TEST(damage_is_found_whether_it_came_before_the_outline_or_after)
{
    const char *path = write_wide_trace("damaged.slog2");
    struct slog2_file *outlined = open_trace(path);
    assert_int_equal(run_query(outlined, (struct slog2_span){0, 4}).damage_count, 0);
    struct slog2_block leaf = first_leaf(outlined);
    for (int i = 0; i < 64; i += 8)
        patch_file(path, leaf.offset + MIB + i, 8, -1);
    assert_int_equal(run_query(outlined, (struct slog2_span){0, 4}).damage_count, 1);
    assert_contains(slog2_error(outlined), "the file changed while it was open");
    slog2_close(outlined);

    struct slog2_file *fresh = open_trace(path);
    assert_int_equal(run_query(fresh, (struct slog2_span){0, 4}).damage_count, 1);
    assert_same_as_whole(fresh, (struct slog2_query_options){.range = {2, 2}});
    slog2_close(fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_give_what_whole_nodes_give),
        cmocka_unit_test(no_step_reads_a_large_node_and_none_is_held),
        cmocka_unit_test(a_second_query_reads_only_the_pages_in_its_range),
        cmocka_unit_test(damage_is_found_whether_it_came_before_the_outline_or_after),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

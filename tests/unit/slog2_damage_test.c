/* Damage that shows only after a file is open: the rest of the trace still comes. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "tests/support/findings.h"
#include "tests/support/random_trace.h"
#include "tests/support/unit.h"

enum { STATES = 64, STATES_PER_LEAF = 4, DEPTH = 4 };
enum { DEPTH_AT = 16, POSITION_AT = 18, POINTER_AT = 22, SIZE_AT = 30, FIRST_COUNT_AT = 34 };

static const struct slog2_query_options everything = {.range = {-HUGE_VAL, HUGE_VAL}};

/* A full binary tree with all its states in the leaves. The first may be made to fill a leaf. */
static struct builder even_trace(size_t first_info_size)
{
    static const char padding[8192];
    struct builder trace = builder_new();
    trace.leaf_size = 46 + 33 * STATES_PER_LEAF;
    int32_t work = builder_category(&trace, "work", BUILT_STATE, 0, "");
    for (int i = 0; i < STATES; i++) {
        struct built_primitive next = built_state(work, 0, i, i + 0.5);
        next.info = padding;
        next.info_size = i == 0 ? first_info_size : 0;
        builder_add(&trace, next);
    }
    builder_write(&trace, scratch_path("even.slog2"));
    return trace;
}

static void patch(int64_t offset, int width, int64_t value)
{
    patch_file(scratch_path("even.slog2"), offset, width, value);
}

static void point_entry_to(const struct built_node *child, const struct built_node *target)
{
    patch(child->entry_offset + POINTER_AT, 8, target->offset);
    patch(child->entry_offset + SIZE_AT, 4, target->size);
}

static void assert_one_subtree_is_lost(size_t lost, const char *node, const char *cause)
{
    struct slog2_file *file = open_trace(scratch_path("even.slog2"));
    for (int backwards = 0; backwards <= 1; backwards++) {
        struct findings found = find_by_query(
            file, (struct slog2_query_options){.range = ALL_TIME, .backwards = backwards});
        assert_int_equal(found.damage_count, 1);
        assert_int_equal(found.drawables.count, STATES - lost);
        assert_int_equal(found.previewed, lost);
        assert_false(found.out_of_order);
        assert_contains(slog2_error(file), "even.slog2: ");
        assert_contains(slog2_error(file), node);
        assert_contains(slog2_error(file), cause);
        findings_free(&found);
    }
    slog2_close(file);
}

TEST(previews_stand_in_for_a_damaged_leaf)
{
    struct builder trace = even_trace(0);
    patch(builder_node(&trace, 0, 5)->offset + FIRST_COUNT_AT, 4, 900);
    assert_one_subtree_is_lost(STATES_PER_LEAF, "node ID(0,5)", "a count of 900 drawables");
    builder_free(&trace);
}

TEST(previews_stand_in_for_any_node_of_a_random_trace)
{
    for (uint64_t trial = 1; trial <= 100; trial++) {
        uint64_t seed = trial;
        struct builder trace = random_trace(&seed, 200);
        const char *path = scratch_path("random.slog2");
        builder_write(&trace, path);
        size_t victim = random_below(&seed, (uint32_t)trace.node_count - 1);
        patch_file(path, trace.nodes[victim].offset + FIRST_COUNT_AT, 4, -1);

        struct slog2_file *file = open_trace(path);
        struct slog2_query_options options = {.range = ALL_TIME, .split_composites = true};
        struct findings found = find_by_query(file, options);
        struct findings written = find_in_builder(&trace, options);
        assert_int_equal(found.damage_count, 1);
        assert_true(findings_include(written.drawables, found.drawables));
        assert_int_equal(found.drawables.count + (size_t)found.previewed, written.drawables.count);
        findings_free(&found);
        findings_free(&written);
        slog2_close(file);
        builder_free(&trace);
    }
}

TEST(a_child_pointer_out_of_range)
{
    static const int64_t offsets[] = {-1, 0, 1 << 30, INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        struct builder trace = even_trace(0);
        patch(builder_node(&trace, 1, 2)->entry_offset + POINTER_AT, 8, offsets[i]);
        assert_one_subtree_is_lost((size_t)2 * STATES_PER_LEAF, "node ID(1,2)", "outside the file");
        builder_free(&trace);
    }
}

TEST(a_child_entry_that_cannot_be_costs_its_parent)
{
    enum { PREVIEW_AT = 42, PREVIEW_COUNT_AT = PREVIEW_AT + 48, WEIGHTS_AT = PREVIEW_AT + 56 };
    static const struct {
        int offset, width;
        int64_t value;
        const char *cause;
    } faults[] = {
        {DEPTH_AT, 2, 1, "the tree loops"},
        {POSITION_AT, 4, 4, "the tree loops"},
        {FIRST_COUNT_AT, 4, INT32_MAX, "a count of 2147483647 previews"},
        {PREVIEW_COUNT_AT, 8, -1, "impossible span or count"},
        {PREVIEW_COUNT_AT, 8, INT64_MAX, "impossible span or count"},
        {WEIGHTS_AT, 4, 2, "a count of 2 preview weights"},
        {WEIGHTS_AT + 4, 4, 77, "category 77 is not defined"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct builder trace = even_trace(0);
        int64_t entry = builder_node(&trace, 0, 5)->entry_offset;
        patch(entry + faults[i].offset, faults[i].width, faults[i].value);
        assert_one_subtree_is_lost((size_t)2 * STATES_PER_LEAF, "node ID(1,2)", faults[i].cause);
        builder_free(&trace);
    }
}

TEST(a_child_that_points_to_the_root_its_parent_or_its_sibling)
{
    static const int targets[][2] = {{DEPTH, 0}, {1, 2}, {0, 4}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        struct builder trace = even_trace(0);
        point_entry_to(builder_node(&trace, 0, 5),
                       builder_node(&trace, targets[i][0], targets[i][1]));
        assert_one_subtree_is_lost(STATES_PER_LEAF, "node ID(0,5)", "the tree loops");
        builder_free(&trace);
    }
}

/* With enough levels, a small file like this would take for ever. */
TEST(parents_that_share_their_children_cannot_multiply_the_work)
{
    struct builder trace = even_trace(8192);
    for (size_t i = 0; i + 1 < trace.node_count; i++) {
        const struct built_node *node = &trace.nodes[i];
        patch(node->entry_offset + POSITION_AT, 4, node->position % 2);
        point_entry_to(node, builder_node(&trace, node->depth, node->position % 2));
    }
    struct slog2_file *file = open_trace(scratch_path("even.slog2"));
    struct findings found = find_by_query(file, everything);
    assert_true(found.damage_count > 0 && found.node_count < trace.node_count);
    assert_contains(slog2_error(file), "the same nodes again and again");
    findings_free(&found);
    slog2_close(file);
    builder_free(&trace);
}

TEST(a_damaged_directory_does_not_hinder_queries)
{
    struct builder trace = even_trace(0);
    struct slog2_file *file = open_trace(scratch_path("even.slog2"));
    patch(slog2_header(file)->directory.offset, 4, 32);
    assert_false(slog2_directory_size(file, &(size_t){0}));
    assert_contains(slog2_error(file), "a count of 32 nodes, with room for 31");
    struct findings found = find_by_query(file, everything);
    assert_int_equal(found.drawables.count, STATES);
    findings_free(&found);
    slog2_close(file);
    builder_free(&trace);
}

TEST(a_file_that_shrinks_while_it_is_open)
{
    struct builder trace = even_trace(0);
    struct slog2_file *file = open_trace(scratch_path("even.slog2"));
    off_t size = builder_node(&trace, DEPTH - 1, 1)->offset + 1;
    assert_int_equal(truncate(scratch_path("even.slog2"), size), 0);
    struct findings found = find_by_query(file, everything);
    assert_int_equal(found.drawables.count, STATES / 2);
    assert_int_equal(found.previewed, STATES / 2);
    assert_contains(slog2_error(file), "the file shrank while it was open");
    assert_false(slog2_directory_size(file, &(size_t){0}));
    findings_free(&found);
    slog2_close(file);
    builder_free(&trace);
}

static void assert_sane(struct finding_list list)
{
    for (size_t i = 0; i < list.count; i++) {
        struct slog2_span span = list.items[i].span;
        assert_true(span.start <= span.end && isfinite(span.end - span.start));
    }
}

/* Returns whether it opened. */
static bool read_whatever_is_there(const char *path, int variant)
{
    char error[SLOG2_ERROR_SIZE];
    struct slog2_file *file = slog2_open(path, error);
    if (!file) {
        assert_contains(error, path);
        return false;
    }
    struct findings found =
        find_by_query(file, (struct slog2_query_options){.range = ALL_TIME,
                                                         .resolution = variant % 3,
                                                         .backwards = variant % 2 == 1,
                                                         .split_composites = variant % 4 >= 2});
    assert_sane(found.drawables);
    assert_sane(found.previews);
    findings_free(&found);
    slog2_close(file);
    return true;
}

static void change_bytes(uint64_t *seed, uint8_t *bytes, size_t size)
{
    static const uint8_t edges[] = {0, 1, 0x7f, 0x80, 0xff};
    for (uint32_t left = 1 + random_below(seed, 4); left > 0; left--) {
        uint8_t *byte = &bytes[random_below(seed, (uint32_t)size)];
        uint32_t choice = random_below(seed, COUNT_OF(edges) + 8);
        *byte = (uint8_t)(choice < 8 ? *byte ^ 1U << choice : edges[choice - 8]);
    }
}

TEST(changed_bytes_give_a_sane_result_or_an_error)
{
    enum { TRACES = 30, VARIANTS = 200 };
    const char *path = scratch_path("changed.slog2");
    int opened = 0;
    for (uint64_t trial = 1; trial <= TRACES; trial++) {
        uint64_t seed = trial;
        struct builder trace = random_trace(&seed, 24);
        builder_write(&trace, path);
        size_t size;
        uint8_t *original = read_whole_file(path, &size);
        for (int variant = 0; variant < VARIANTS; variant++) {
            uint8_t *bytes = must_copy(original, size, 1);
            change_bytes(&seed, bytes, size);
            write_whole_file(path, bytes, size);
            free(bytes);
            opened += read_whatever_is_there(path, variant);
        }
        free(original);
        builder_free(&trace);
    }
    assert_in_range(opened, TRACES * VARIANTS / 10, TRACES * VARIANTS * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(previews_stand_in_for_a_damaged_leaf),
        cmocka_unit_test(previews_stand_in_for_any_node_of_a_random_trace),
        cmocka_unit_test(a_child_pointer_out_of_range),
        cmocka_unit_test(a_child_entry_that_cannot_be_costs_its_parent),
        cmocka_unit_test(a_child_that_points_to_the_root_its_parent_or_its_sibling),
        cmocka_unit_test(parents_that_share_their_children_cannot_multiply_the_work),
        cmocka_unit_test(a_damaged_directory_does_not_hinder_queries),
        cmocka_unit_test(a_file_that_shrinks_while_it_is_open),
        cmocka_unit_test(changed_bytes_give_a_sane_result_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

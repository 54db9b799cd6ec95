/* Primitives, composites, info values, previews and their weights. */
#include "tests/support/findings.h"
#include "tests/support/unit.h"

static struct slog2_drawable first_of_root(const struct slog2_file *file, enum slog2_list list)
{
    struct slog2_drawable drawable;
    assert_int_equal(slog2_node_drawable_count(slog2_root(file), list), 1);
    slog2_node_drawable(slog2_root(file), list, 0, &drawable);
    return drawable;
}

TEST(a_backward_arrow_keeps_its_direction_and_its_inner_vertex)
{
    struct builder trace = builder_new();
    builder_add(&trace, (struct built_primitive){
                            .category = builder_category(&trace, "message", BUILT_ARROW, 0, ""),
                            .vertex_count = 3,
                            .times = {5, 9, 2},
                            .lines = {10, 11, 12}});
    struct slog2_file *file = open_built(&trace);
    struct slog2_drawable arrow = first_of_root(file, SLOG2_EVENTS_AND_ARROWS);
    assert_true(arrow.span.start == 2 && arrow.span.end == 9);
    assert_true(arrow.first.time == 5 && arrow.first.line == 10);
    assert_true(arrow.last.time == 2 && arrow.last.line == 12);
    assert_int_equal(arrow.vertex_count, 3);
    assert_int_equal(slog2_vertex_at(&arrow, 1).line, 11);
    assert_int_equal(arrow.size, 44);
    assert_false(slog2_next_member(file, &arrow, &(struct slog2_drawable){0}));
    slog2_close(file);
    builder_free(&trace);
}

TEST(a_composite_spans_its_members_and_lists_them)
{
    struct builder trace = builder_new();
    int32_t work = builder_category(&trace, "work", BUILT_STATE, 0, "");
    int32_t mark = builder_category(&trace, "mark", BUILT_EVENT, 0, "");
    struct built_primitive members[] = {built_state(work, 0, 1, 2), built_event(mark, 1, 7)};
    builder_add_composite(&trace,
                          (struct built_primitive){.category = work, .info = "abc", .info_size = 3},
                          members, 2);
    struct slog2_file *file = open_built(&trace);

    struct slog2_drawable composite = first_of_root(file, SLOG2_STATES_AND_COMPOSITES);
    assert_true(composite.span.start == 1 && composite.span.end == 7);
    assert_int_equal(composite.member_count, 2);
    assert_int_equal(composite.vertex_count, 0);
    assert_int_equal(composite.size, 11 + 32 + 20);
    assert_memory_equal(composite.info, "abc", 3);
    struct slog2_drawable member = {0};
    assert_true(slog2_next_member(file, &composite, &member));
    assert_true(member.span.start == 1 && member.span.end == 2);
    assert_true(slog2_next_member(file, &composite, &member));
    assert_string_equal(member.category->name, "mark");
    assert_false(slog2_next_member(file, &composite, &member));
    slog2_close(file);
    builder_free(&trace);
}

static const char specifiers[] = "shdlxXeE";
static const uint8_t info[] = {
    0,    2,    'o',  'k',                          /* s */
    0xff, 0xfe,                                     /* h */
    0x80, 0,    0,    0,                            /* d */
    0,    0,    0,    1,    0,    0,    0,    2,    /* l */
    0xff, 0xff, 0xff, 0xff,                         /* x */
    0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xfd, /* X */
    0x3f, 0xc0, 0,    0,                            /* e */
    0xc0, 0x02, 0,    0,    0,    0,    0,    0,    /* E */
};

/* Returns how many of the values the first `size` bytes give. */
static size_t decode(size_t size, struct slog2_value values[sizeof specifiers])
{
    struct slog2_drawable drawable = {.info = info, .info_size = size};
    size_t position = 0;
    size_t count = 0;
    while (specifiers[count] &&
           slog2_next_value(&drawable, specifiers[count], &position, &values[count]))
        count++;
    return count;
}

TEST(every_kind_of_info_value)
{
    struct slog2_value values[sizeof specifiers] = {{0}};
    assert_int_equal(decode(sizeof info, values), 8);
    assert_int_equal(values[0].text_size, 2);
    assert_memory_equal(values[0].text, "ok", 2);
    assert_int_equal(values[1].integer, -2);
    assert_int_equal(values[2].integer, INT32_MIN);
    assert_int_equal(values[3].integer, 0x100000002);
    assert_int_equal(values[4].integer, 0xffffffff);
    assert_int_equal(values[5].integer, -3);
    assert_true(values[6].real == 1.5);
    assert_true(values[7].real == -2.25);
}

TEST(a_value_that_is_cut_short_or_unknown_is_refused)
{
    static const size_t ends[] = {4, 6, 10, 18, 22, 30, 34, 42};
    struct slog2_value values[sizeof specifiers];
    for (size_t i = 0; i < 8; i++) {
        assert_int_equal(decode(ends[i] - 1, values), i);
        assert_int_equal(decode(ends[i], values), i + 1);
    }
    struct slog2_drawable drawable = {.info = info, .info_size = sizeof info};
    assert_false(slog2_next_value(&drawable, 'f', &(size_t){0}, values));
    assert_false(slog2_next_value(&drawable, 'h', &(size_t){sizeof info + 1}, values));
}

TEST(a_drawable_without_info_has_no_value)
{
    struct slog2_value value;
    size_t position = 0;
    assert_false(slog2_next_value(&(struct slog2_drawable){0}, 'd', &position, &value));
    assert_int_equal(position, 0);
}

/* The root's first child holds a state from 0 to 4 around one from 1 to 2. */
static struct builder nested_states(int revision)
{
    struct builder trace = builder_new();
    trace.revision = revision;
    trace.leaf_size = 46 + 2 * 33;
    int32_t outer = builder_category(&trace, "outer", BUILT_STATE, 0, "");
    int32_t inner = builder_category(&trace, "inner", BUILT_STATE, 0, "");
    builder_add(&trace, built_state(outer, 3, 0, 4));
    builder_add(&trace, built_state(inner, 3, 1, 2));
    builder_add(&trace, built_state(inner, 3, 5, 6));
    return trace;
}

static void assert_weights(const struct slog2_file *file, const struct slog2_preview *preview)
{
    int revision = slog2_header(file)->revision;
    assert_int_equal(preview->weight_count, revision >= 2 ? 2 : 0);
    if (preview->weight_count == 0)
        return;
    assert_true(slog2_weight_at(file, preview, 0).inclusive == 0.25);
    struct slog2_weight outer = slog2_weight_at(file, preview, 1);
    assert_string_equal(outer.category->name, "outer");
    assert_true(outer.inclusive == 1);
    assert_true(outer.exclusive == (revision >= 5 ? 0.75 : 1));
    assert_int_equal(outer.count, revision == 6);
}

TEST(previews_in_every_revision)
{
    static const size_t sizes[] = {56, 56, 76, 76, 76, 84, 100};
    for (int revision = 0; revision <= 6; revision++) {
        struct builder trace = nested_states(revision);
        struct slog2_file *file = open_built(&trace);
        const struct slog2_node *root = slog2_root(file);
        assert_int_equal(slog2_node_child_count(root), 2);
        assert_true(slog2_node_child(root, 1)->span.start == 4);
        assert_int_equal(slog2_node_preview_count(root, 0, SLOG2_EVENTS_AND_ARROWS), 0);
        assert_int_equal(slog2_node_preview_count(root, 0, SLOG2_STATES_AND_COMPOSITES), 1);

        struct slog2_preview preview;
        slog2_node_preview(root, 0, SLOG2_STATES_AND_COMPOSITES, 0, &preview);
        assert_int_equal(preview.count, 2);
        assert_true(preview.outline.span.start == 0 && preview.outline.span.end == 4);
        assert_true(preview.outline.first.time == 0.5 && preview.outline.last.time == 3);
        assert_int_equal(preview.outline.first.line, 3);
        assert_int_equal(preview.outline.size, sizes[revision]);
        assert_weights(file, &preview);
        slog2_close(file);
        builder_free(&trace);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_backward_arrow_keeps_its_direction_and_its_inner_vertex),
        cmocka_unit_test(a_composite_spans_its_members_and_lists_them),
        cmocka_unit_test(every_kind_of_info_value),
        cmocka_unit_test(a_value_that_is_cut_short_or_unknown_is_refused),
        cmocka_unit_test(a_drawable_without_info_has_no_value),
        cmocka_unit_test(previews_in_every_revision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

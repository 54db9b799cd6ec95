/* The header, the categories, the maps and the directory. */
#include <string.h>

#include "tests/support/findings.h"
#include "tests/support/unit.h"

static const struct slog2_category *category_named(const struct slog2_file *file, const char *name)
{
    size_t count;
    const struct slog2_category *categories = slog2_categories(file, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(categories[i].name, name) == 0)
            return &categories[i];
    fail_at(__FILE__, __LINE__, "no category is named %s", name);
}

/* The figures for the demo trace are those that MPE's slog2print shows. */
TEST(the_header_of_a_file_from_mpe)
{
    struct slog2_file *file = open_trace(DEMO_TRACE);
    const struct slog2_header *header = slog2_header(file);
    assert_int_equal(header->revision, 6);
    assert_int_equal(header->children_per_node, 2);
    assert_int_equal(header->leaf_size, 65536);
    assert_int_equal(header->max_depth, 2);
    assert_int_equal(header->max_block_size, 65523);
    assert_int_equal(header->root.offset, 273714);
    assert_int_equal(header->root.size, 12648);
    assert_int_equal(header->annotations.size, 0);
    assert_true(slog2_trace_span(file).start == 0.001);
    assert_true(slog2_trace_span(file).end == 0.016435782300885212);
    slog2_close(file);
}

TEST(the_categories_of_a_file_from_mpe)
{
    struct slog2_file *file = open_trace(DEMO_TRACE);
    const struct slog2_category *message = category_named(file, "message");
    assert_int_equal(message->topology, SLOG2_ARROW);
    assert_int_equal(message->width, 3);
    assert_int_equal(message->count, 1600);
    assert_int_equal(message->key_count, 3);
    assert_string_equal(message->keys[1], ", msg_size=");
    assert_string_equal(message->specifiers, "dd");

    const struct slog2_category *wait = category_named(file, "MPI_Waitall");
    assert_memory_equal(&wait->color, &((struct slog2_color){255, 69, 0, 255, true}),
                        sizeof wait->color);
    assert_float_equal(wait->inclusive, 0.102959971F / 0.0154357823F, 1e-3F);
    assert_int_equal(category_named(file, "Preview_State")->index, -3);
    slog2_close(file);
}

TEST(the_directory_is_read_in_any_pieces)
{
    struct slog2_file *file = open_trace(DEMO_TRACE);
    size_t count;
    struct slog2_node_head heads[2];
    assert_true(slog2_directory_size(file, &count));
    assert_int_equal(count, 7);
    assert_true(slog2_directory_read(file, 5, 2, heads));
    assert_int_equal(heads[1].depth, 0);
    assert_int_equal(heads[1].position, 3);
    assert_int_equal(heads[1].block.offset, 209150);
    assert_int_equal(heads[1].block.size, 52285);
    assert_true(heads[0].span.end == heads[1].span.start);

    assert_true(slog2_directory_read(file, 7, 0, heads));
    assert_false(slog2_directory_read(file, 6, 2, heads));
    assert_contains(slog2_error(file), "TreeDir has no entry 7");
    slog2_close(file);
}

TEST(maps_keep_their_columns_paths_and_methods)
{
    struct builder trace = builder_new();
    builder_map(&trace, "Threads", (const char *[]){"rank", "thread"}, 2)->connects_composites =
        true;
    builder_map_line(&trace, -5, (int32_t[]){0, 1});
    builder_map_line(&trace, INT32_MAX, (int32_t[]){7, 2});
    int32_t message = builder_category(&trace, "message", BUILT_ARROW, 0, "");
    builder_add(&trace, built_arrow(message, -5, INT32_MAX, 0, 1));
    struct slog2_file *file = open_built(&trace);

    size_t count;
    const struct slog2_map *maps = slog2_maps(file, &count);
    assert_int_equal(count, 2);
    assert_string_equal(maps[0].title, "Threads");
    assert_int_equal(maps[0].column_count, 2);
    assert_string_equal(maps[0].labels[1], "thread");
    assert_int_equal(maps[0].line_count, 2);
    assert_memory_equal(maps[0].lines, ((int32_t[]){-5, INT32_MAX}), 2 * sizeof(int32_t));
    assert_memory_equal(maps[0].paths, ((int32_t[]){0, 1, 7, 2}), 4 * sizeof(int32_t));
    assert_int_equal(maps[0].method_count, 1);
    assert_int_equal(maps[0].methods[0], SLOG2_CONNECT_COMPOSITE_STATE);
    assert_string_equal(maps[1].title, "Identity Map");
    assert_int_equal(maps[1].method_count, 0);
    slog2_close(file);
    builder_free(&trace);
}

TEST(only_the_last_revision_has_category_totals)
{
    for (int revision = 0; revision <= 6; revision++) {
        struct builder trace = builder_new();
        trace.revision = revision;
        builder_add(&trace,
                    built_state(builder_category(&trace, "outer", BUILT_STATE, 0, ""), 0, 0, 4));
        builder_add(&trace, built_state(builder_category(&trace, "\x1b[2J\xff", BUILT_STATE, 0, ""),
                                        0, 1, 2));
        struct slog2_file *file = open_built(&trace);
        const struct slog2_category *outer = category_named(file, "outer");
        assert_int_equal(slog2_header(file)->revision, revision);
        assert_int_equal(outer->count, revision == 6);
        assert_true(outer->inclusive == (revision == 6 ? 1 : 0));
        assert_true(outer->exclusive == (revision == 6 ? 0.75 : 0));
        assert_int_equal(category_named(file, "\x1b[2J\xff")->topology, SLOG2_STATE);
        slog2_close(file);
        builder_free(&trace);
    }
}

TEST(the_trace_span_takes_in_drawables_outside_the_root)
{
    struct builder trace = builder_new();
    builder_add(&trace,
                built_state(builder_category(&trace, "work", BUILT_STATE, 0, ""), 0, -1, 4));
    const char *path = scratch_path("narrow.slog2");
    builder_write(&trace, path);
    patch_file(path, trace.nodes[0].offset, 8, 0);
    patch_file(path, trace.nodes[0].offset + 8, 8, 0);
    struct slog2_file *file = open_trace(path);
    assert_true(slog2_node_head(slog2_root(file))->span.end == 0);
    assert_true(slog2_trace_span(file).start == -1 && slog2_trace_span(file).end == 4);
    slog2_close(file);
    builder_free(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_of_a_file_from_mpe),
        cmocka_unit_test(the_categories_of_a_file_from_mpe),
        cmocka_unit_test(the_directory_is_read_in_any_pieces),
        cmocka_unit_test(maps_keep_their_columns_paths_and_methods),
        cmocka_unit_test(only_the_last_revision_has_category_totals),
        cmocka_unit_test(the_trace_span_takes_in_drawables_outside_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

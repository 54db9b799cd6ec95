/* The writer takes as many timelines and categories as the limits say, and the reader no more. */
#include <stdlib.h>
#include <unistd.h>

#include "common/limits.h"
#include "slog2/slog2.h"
#include "tests/support/unit.h"

static struct slog2_writer *create(void)
{
    char error[SLOG2_ERROR_SIZE];
    struct slog2_writer *writer = slog2_create(scratch_path("limits.slog2"), NULL, error);
    require(writer, "%s", error);
    return writer;
}

static bool define(struct slog2_writer *writer, int32_t index)
{
    return slog2_define(writer, &(struct slog2_definition){index, "c", .topology = SLOG2_EVENT});
}

static void expect_refusal(struct slog2_writer *writer, const char *words)
{
    assert_false(slog2_finish(writer));
    assert_contains(slog2_writer_error(writer), words);
    slog2_writer_close(writer);
}

TEST(the_writer_takes_the_last_category_and_no_more)
{
    struct slog2_writer *writer = create();
    for (int32_t i = 0; i < MOST_CATEGORIES; i++)
        require(define(writer, i), "%s", slog2_writer_error(writer));
    assert_true(define(writer, 0));
    assert_false(define(writer, MOST_CATEGORIES));
    expect_refusal(writer, "more than 1048576 categories; see tviewer-limits(7)");
}

TEST(the_writer_takes_the_last_timeline_and_no_more)
{
    enum { AT_ONCE = 16384 };
    static struct slog2_vertex vertices[AT_ONCE];
    struct slog2_writer *writer = create();
    define(writer, 1);
    for (int32_t line = 0; line < MOST_TIMELINES;) {
        for (size_t i = 0; i < AT_ONCE; i++)
            vertices[i].line = line++;
        require(
            slog2_write(writer, &(struct slog2_primitive){1, vertices, .vertex_count = AT_ONCE}),
            "%s", slog2_writer_error(writer));
    }
    assert_true(slog2_write_event(writer, 1, 0, 0));
    assert_false(slog2_write_event(writer, 1, MOST_TIMELINES, 0));
    expect_refusal(writer, "more than 4194304 timelines; see tviewer-limits(7)");
}

TEST(a_map_of_too_many_rows_is_refused_unread)
{
    struct slog2_writer *writer = create();
    slog2_add_map(writer, &(struct slog2_map){"View", .line_count = MOST_TIMELINES + 1});
    expect_refusal(writer, "more than 4194304 timelines");
}

/* A file of one event, with zeros after it. Returns its header. */
static struct slog2_header write_padded(int32_t padding)
{
    struct slog2_writer *writer = create();
    define(writer, 1);
    slog2_write_event(writer, 1, 0, 0);
    require(slog2_finish(writer), "%s", slog2_writer_error(writer));
    struct slog2_header header = *slog2_written_header(writer);
    slog2_writer_close(writer);
    assert_int_equal(truncate(scratch_path("limits.slog2"), 2 * (off_t)padding), 0);
    return header;
}

TEST(the_reader_refuses_larger_tables)
{
    enum { ROOM = 40 << 20, CATEGORIES_SIZE_AT = 32, MAPS_SIZE_AT = 56 };
    enum { ROW_COUNT_AT = 4 + sizeof "..Identity Map" - 1 + 4 + sizeof "..LineID" - 1 };
    const char *path = scratch_path("limits.slog2");
    char error[SLOG2_ERROR_SIZE];
    struct slog2_header header = write_padded(ROOM);
    patch_file(path, MAPS_SIZE_AT, 4, ROOM);
    patch_file(path, header.maps.offset + ROW_COUNT_AT, 4, MOST_TIMELINES + 1);
    assert_null(slog2_open(path, error));
    assert_contains(error, "limits.slog2: LineIDMaps: more than 4194304 timelines");
    patch_file(path, CATEGORIES_SIZE_AT, 4, ROOM);
    patch_file(path, header.categories.offset, 4, MOST_CATEGORIES + 4);
    assert_null(slog2_open(path, error));
    assert_contains(error, "limits.slog2: Categories: more than 1048576 categories");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_writer_takes_the_last_category_and_no_more),
        cmocka_unit_test(the_writer_takes_the_last_timeline_and_no_more),
        cmocka_unit_test(a_map_of_too_many_rows_is_refused_unread),
        cmocka_unit_test(the_reader_refuses_larger_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

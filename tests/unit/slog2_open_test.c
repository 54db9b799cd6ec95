/* Files that cannot be opened: each gets one line with its path and the cause. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/memory.h"
#include "tests/support/findings.h"
#include "tests/support/random_trace.h"
#include "tests/support/unit.h"

enum { CATEGORIES_AT = 24, MAPS_AT = 48, ROOT_AT = 60, DIRECTORY_AT = 72, SIZE_IN_POINTER = 8 };

static void assert_refused(const char *path, const char *cause)
{
    char error[SLOG2_ERROR_SIZE];
    require(!slog2_open(path, error), "it opened, in spite of: %s", cause);
    require(strncmp(error, path, strlen(path)) == 0, "\"%s\" does not begin with the path", error);
    assert_contains(error, cause);
    assert_null(strchr(error, '\n'));
}

static const char *file_of(const void *bytes, size_t size)
{
    write_whole_file(scratch_path("refused"), bytes, size);
    return scratch_path("refused");
}

/* One state of the category "a", the first of two, on one line of the only map. */
static const char *small_file(struct slog2_header *header)
{
    struct builder trace = builder_new();
    builder_add(&trace, built_state(builder_category(&trace, "a", BUILT_STATE, 0, ""), 0, 1, 2));
    struct slog2_file *file = open_built(&trace);
    *header = *slog2_header(file);
    slog2_close(file);
    builder_free(&trace);
    return scratch_path("built.slog2");
}

struct fault {
    int64_t offset;
    int width;
    int64_t value;
    const char *cause;
};

static void assert_each_refused(const struct fault *faults, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *path = small_file(&(struct slog2_header){0});
        patch_file(path, faults[i].offset, faults[i].width, faults[i].value);
        assert_refused(path, faults[i].cause);
    }
}

TEST(what_is_no_regular_file_with_bytes)
{
    assert_refused(scratch_path("missing"), "No such file");
    assert_refused(file_of("", 0), "is empty");
    assert_refused("tests/data", "is a directory");
    assert_refused("/dev/null", "is a pipe or a device");
    assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
    assert_refused(scratch_path("pipe"), "is a pipe or a device");
}

TEST(a_foreign_file_is_named_for_what_it_is)
{
    assert_refused(file_of("hello\n", 6), "not an SLOG2 trace");
    assert_refused(file_of("CLOG-02.44", 10), "is a CLOG2 log, not an SLOG2 trace");
    assert_refused(file_of("\x1f\x8b\x08", 3), "gunzip");
}

TEST(a_long_path_leaves_room_for_the_cause)
{
    char path[3000] = {0};
    memset(path, 'x', sizeof path - 1);
    char error[SLOG2_ERROR_SIZE];
    assert_null(slog2_open(path, error));
    assert_contains(error, "File name too long");
}

TEST(a_header_that_points_to_nothing)
{
    uint8_t header[108] = "\0\nSLOG 2.0.6";
    assert_refused(file_of(header, sizeof header), "conversion never finished");

    const char *path = small_file(&(struct slog2_header){0});
    patch_file(path, ROOT_AT, 8, 0);
    patch_file(path, ROOT_AT + SIZE_IN_POINTER, 4, 0);
    assert_refused(path, "holds no drawables");
}

TEST(an_unknown_version)
{
    const struct fault faults[] = {
        {11, 1, '7', "unknown version \"SLOG 2.0.7\""},
        {9, 1, '1', "unknown version \"SLOG 2.1.6\""},
        {0, 2, -1, "unknown version"},
        {0, 2, INT16_MAX, "unknown version"},
    };
    assert_each_refused(faults, COUNT_OF(faults));
}

TEST(a_file_cut_at_any_length)
{
    uint64_t seed = 1;
    struct builder trace = random_trace(&seed, 12);
    builder_write(&trace, scratch_path("whole"));
    size_t size;
    uint8_t *bytes = read_whole_file(scratch_path("whole"), &size);
    for (size_t length = 1; length < size; length++)
        assert_refused(file_of(bytes, length), length < 8 ? "not an SLOG2 trace" : "cut short");
    free(bytes);
    builder_free(&trace);
}

TEST(a_pointer_out_of_range)
{
    const struct fault faults[] = {
        {CATEGORIES_AT, 8, -1, "offset 24: Categories is FBinfo("},
        {MAPS_AT, 8, INT64_MAX, "offset 48: LineIDMaps is FBinfo("},
        {MAPS_AT, 8, 50, "offset 48: LineIDMaps is FBinfo("},
        {ROOT_AT, 8, INT64_MIN, "offset 60: TreeRoot is FBinfo("},
        {ROOT_AT + SIZE_IN_POINTER, 4, -1, "TreeRoot is FBinfo(-1 @ 108)"},
        {ROOT_AT + SIZE_IN_POINTER, 4, 10, "the block ends in the head of a node"},
        {ROOT_AT + SIZE_IN_POINTER, 4, 46, "no node of 46 bytes starts here"},
        {DIRECTORY_AT + SIZE_IN_POINTER, 4, INT32_MAX, "offset 72: TreeDir is FBinfo("},
    };
    assert_each_refused(faults, COUNT_OF(faults));
}

TEST(damaged_tables)
{
    struct slog2_header header;
    small_file(&header);
    int64_t categories = header.categories.offset;
    int64_t maps = header.maps.offset;
    const struct fault faults[] = {
        {categories, 4, INT32_MAX, "a count of 2147483647 categories"},
        {categories, 4, -1, "a count of -1 categories"},
        {categories + 8, 2, -1, "a count of -1 bytes of text"},
        {categories + 11, 4, 3, "unknown topology 3"},
        {categories + 21, 2, 999, "a count of 999 info keys"},
        {categories + 25, 2, 999, "a count of 999 methods"},
        {categories + 43, 4, 0, "category 0 is defined twice"},
        {CATEGORIES_AT + SIZE_IN_POINTER, 4, header.categories.size - 1, "ends in a category"},
        {maps, 4, INT32_MAX, "a count of 2147483647 line ID maps"},
        {maps + 18, 4, INT32_MAX, "a count of 2147483647 map columns"},
        {maps + 30, 4, 2, "a count of 2 lines, with room for 1"},
        {MAPS_AT + SIZE_IN_POINTER, 4, header.maps.size - 1, "ends before its methods"},
    };
    assert_each_refused(faults, COUNT_OF(faults));
}

TEST(a_damaged_root)
{
    enum { ROOT = 108, STATE = ROOT + 42 };
    const int64_t nan = 0x7ff8000000000000;
    const int64_t infinity = 0x7ff0000000000000;
    const struct fault faults[] = {
        {ROOT, 8, nan, "no node has depth 0 and the times"},
        {ROOT + 8, 8, 0, "no node has depth 0 and the times 1 to 0"},
        {ROOT + 16, 2, -1, "no node has depth -1"},
        {ROOT + 16, 2, 256, "the root node: offset 108: more than 255 levels above the leaves"},
        {ROOT + 34, 4, INT32_MAX, "the root node: offset 142: a count of 2147483647 drawables"},
        {ROOT + 38, 4, -1, "a count of -1 drawables"},
        {STATE, 1, 2, "2 is no kind of drawable"},
        {STATE + 1, 4, 77, "category 77 is not defined"},
        {STATE + 5, 2, -1, "runs past the end of the node"},
        {STATE + 5, 2, 999, "runs past the end of the node"},
        {STATE + 7, 2, 0, "is empty"},
        {STATE + 7, 2, 3, "runs past the end of the node"},
        {STATE + 9, 8, nan, "is not a time"},
        {STATE + 21, 8, infinity, "inf is not a time"},
        {STATE + 33, 4, 1, "a count of 1 children, with room for 0"},
    };
    assert_each_refused(faults, COUNT_OF(faults));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_no_regular_file_with_bytes),
        cmocka_unit_test(a_foreign_file_is_named_for_what_it_is),
        cmocka_unit_test(a_long_path_leaves_room_for_the_cause),
        cmocka_unit_test(a_header_that_points_to_nothing),
        cmocka_unit_test(an_unknown_version),
        cmocka_unit_test(a_file_cut_at_any_length),
        cmocka_unit_test(a_pointer_out_of_range),
        cmocka_unit_test(damaged_tables),
        cmocka_unit_test(a_damaged_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

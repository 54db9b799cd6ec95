/* Files that Windows wrote, against what an independent parser counted in them. */
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/etl_reading.h"
#include "tests/support/unit.h"

static const char *unpacked(char *path)
{
    const char *copy = scratch_path("unpacked.etl");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, copy, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    char *arguments[] = {(char[]){"xz"}, (char[]){"-dcf"}, path, NULL};
    pid_t child;
    int status;
    require(posix_spawnp(&child, "xz", &actions, NULL, arguments, environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0,
            "xz cannot unpack %s", path);
    posix_spawn_file_actions_destroy(&actions);
    return copy;
}

static void for_each_file(void (*check)(const char *path, const char *expected))
{
    FILE *table = fopen(CORPUS "/etl/expected.tsv", "re");
    if (!table)
        skip_because("there is no " CORPUS "/etl");
    char line[512];
    int files = 0;
    require(fgets(line, sizeof line, table), "the table has no titles");
    for (; fgets(line, sizeof line, table); files++) {
        char path[600];
        int name_size = (int)strcspn(line, "\t");
        snprintf(path, sizeof path, CORPUS "/etl/%.*s", name_size, line);
        check(unpacked(path), line + name_size + 1);
    }
    fclose(table);
    assert_true(files >= 9);
}

static void check_counts(const char *path, const char *expected)
{
    struct etl_reading r = read_etl(path);
    char found[512];
    snprintf(found, sizeof found,
             "%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%d\t%" PRId64 "\t%" PRId64
             "\t%" PRIu32 "\t%" PRIu32 "\t%" PRId64 "\n",
             r.buffers, r.records, r.first_stamp, r.last_stamp, (int)r.header.clock,
             r.header.frequency, r.header.start_time, r.header.pointer_size, r.header.buffer_size,
             r.losses.events);
    assert_string_equal(found, expected);
    struct remarks remarks = {0};
    etl_losses_remark(&r.losses, &remarks);
    assert_int_equal(remarks.count, 0);
}

static void check_identity(const char *path, const char *expected)
{
    const char *copy = rewrite_etl(path, (struct test_clock){0});
    check_counts(copy, expected);
    struct etl_reading reading = read_etl(path);
    assert_int_equal(read_etl(copy).content, reading.content);
    if (reading.header.mode & ETL_MODE_COMPRESSED)
        return;
    size_t sizes[2];
    uint8_t *before = read_whole_file(path, &sizes[0]);
    uint8_t *after = read_whole_file(copy, &sizes[1]);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(before, after, sizes[0]);
    free(before);
    free(after);
}

static void check_correction(const char *path, const char *expected)
{
    (void)expected;
    int64_t epoch = read_etl(path).header.start_time - 12345678;
    assert_rewrite_follows(path, (struct test_clock){epoch, 0.98765432, 5e-5, 3, 1e-4});
}

TEST(counts_and_stamps_are_those_expected)
{
    for_each_file(check_counts);
}

TEST(the_identity_changes_nothing)
{
    for_each_file(check_identity);
}

TEST(a_rewrite_moves_every_stamp)
{
    for_each_file(check_correction);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_stamps_are_those_expected),
        cmocka_unit_test(the_identity_changes_nothing),
        cmocka_unit_test(a_rewrite_moves_every_stamp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

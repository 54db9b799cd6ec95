/* Real traces, where the corpus lies beside the checkout. */
#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/findings.h"
#include "tests/support/unit.h"

#define UNFINISHED CORPUS "/slog2/tau-header-only.slog2"

static void need_corpus(void)
{
    if (access(CORPUS, R_OK) != 0)
        skip_because("needs " CORPUS);
}

static const char *unpacked(char *path)
{
    if (!strstr(path, ".slog2.xz"))
        return path;
    const char *copy = scratch_path("unpacked.slog2");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, copy, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    char *arguments[] = {(char[]){"xz"}, (char[]){"-dc"}, path, NULL};
    pid_t child;
    int status;
    require(posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0,
            "xz cannot unpack %s", path);
    posix_spawn_file_actions_destroy(&actions);
    return copy;
}

static void for_each_trace(void (*check)(struct slog2_file *file, const char *name))
{
    need_corpus();
    glob_t paths;
    assert_int_equal(glob(CORPUS "/*/*.slog2*", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        if (strcmp(paths.gl_pathv[i], UNFINISHED) == 0)
            continue;
        struct slog2_file *file = open_trace(unpacked(paths.gl_pathv[i]));
        check(file, paths.gl_pathv[i]);
        slog2_close(file);
    }
    globfree(&paths);
}

static void check_queries(struct slog2_file *file, const char *name)
{
    struct slog2_span whole = slog2_trace_span(file);
    double third = (whole.end - whole.start) / 3;
    const struct slog2_query_options queries[] = {
        {.range = whole},
        {.range = {whole.start + third, whole.end - third}, .backwards = true},
        {.range = {whole.start, whole.start}, .split_composites = true},
        {.range = {whole.end, whole.end}, .split_composites = true},
    };
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        struct findings queried = find_by_query(file, queries[i]);
        struct findings scanned = find_by_scan(file, queries[i]);
        require(findings_equal(queried.drawables, scanned.drawables) && !queried.out_of_order,
                "%s: query %zu differs from a scan", name, i);
        findings_free(&queried);
        findings_free(&scanned);
    }
}

TEST(queries_equal_scans)
{
    for_each_trace(check_queries);
}

static size_t count_primitives(struct slog2_file *file, double resolution)
{
    struct findings found = find_by_query(
        file, (struct slog2_query_options){
                  .range = ALL_TIME, .resolution = resolution, .split_composites = true});
    findings_free(&found);
    return found.drawables.count + (size_t)found.previewed;
}

static void check_counts(struct slog2_file *file, const char *name)
{
    size_t real = count_primitives(file, 0);
    size_t previewed = count_primitives(file, HUGE_VAL);
    require(real > 0 && real == previewed, "%s: %zu primitives, %zu by the root", name, real,
            previewed);

    size_t count;
    const struct slog2_category *categories = slog2_categories(file, &count);
    size_t in_legend = 0;
    for (size_t i = 0; i < count; i++)
        in_legend += (size_t)categories[i].count;
    /* MPE's updater starts from garbage; its writer missed an arrow that preceded its category. */
    bool legend_is_wrong = strstr(name, "v205-fpilog.ref") || strstr(name, "sim-stale-tail");
    require(slog2_header(file)->revision < 6 || legend_is_wrong || real == in_legend,
            "%s: %zu primitives, %zu by the legend", name, real, in_legend);
}

TEST(drawables_previews_and_legends_agree_on_the_count)
{
    for_each_trace(check_counts);
}

TEST(the_unfinished_conversion_is_refused)
{
    need_corpus();
    char error[SLOG2_ERROR_SIZE];
    assert_null(slog2_open(UNFINISHED, error));
    assert_contains(error, "conversion never finished");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_equal_scans),
        cmocka_unit_test(drawables_previews_and_legends_agree_on_the_count),
        cmocka_unit_test(the_unfinished_conversion_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

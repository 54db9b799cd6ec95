/* mpicsync: corrects the clocks of ETL files and CLOG2 logs, on a cluster or on one machine. */
#include <stdlib.h>
#include <sys/resource.h>

#include "common/command.h"
#include "common/file_kind.h"
#include "common/input_file.h"
#include "common/output_file.h"
#include "sync/mpicsync/jobs.h"
#include "sync/team/team.h"

/* Whatever is wrong with a file, reading it as ETL will say. */
static bool is_clog2(const char *path)
{
    struct input_file file;
    struct error ignored;
    uint8_t start[8];
    if (!input_file_open(&file, path, &ignored))
        return false;
    bool read = input_file_read(&file, 0, start, sizeof start, &ignored);
    input_file_close(&file);
    return read && file_kind_of(start, sizeof start) == FILE_KIND_CLOG2;
}

static bool sync_job(const struct sync_options *options, const char *word, struct error *err)
{
    struct nodes nodes;
    bool ok = nodes_find(&nodes, word, err);
    if (ok) {
        bool seen = team_rank() == 0 && is_clog2(nodes.items[0].path);
        struct blob agreed = team_broadcast(0, &seen, sizeof seen);
        ok = (*(const bool *)agreed.bytes ? sync_clog2_job : sync_etl_job)(options, word, &nodes,
                                                                           err);
        free(agreed.bytes);
    }
    nodes_free(&nodes);
    return ok;
}

/* One process may have the files of thousands of nodes open at once. */
static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static int run(const struct sync_options *options, struct error *err)
{
    if (options->answer) {
        if (team_rank() == 0)
            options->answer();
        return EXIT_OK;
    }
    allow_many_files();
    output_files_guard();
    for (int i = 0; i < options->job_count; i++)
        if (!sync_job(options, options->jobs[i], err))
            return EXIT_FAILED;
    return EXIT_OK;
}

int main(int argc, char **argv)
{
    struct error err;
    struct sync_options options = {0};
    int status = !team_start(&err) ? EXIT_FAILED
                 : !team_agree(sync_options_parse(&options, argc, argv, &err), &err)
                     ? EXIT_USAGE
                     : run(&options, &err);
    arguments_free(&options.arguments);
    return team_finish(status, &err);
}

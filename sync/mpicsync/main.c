/* mpicsync: corrects the clocks of ETL files and CLOG2 logs, on a cluster or on one machine. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/command.h"
#include "common/file_kind.h"
#include "common/output_file.h"
#include "common/part_files.h"
#include "common/system.h"
#include "sync/mpicsync/jobs.h"
#include "sync/team/team.h"

/* Its job may still be writing the parts, so they cannot be replaced. */
static bool check_merged(const char *word, struct error *err)
{
    struct part_files parts;
    bool is_in_parts = part_files_find(&parts, word) &&
                       (strcmp(word, parts.merged) != 0 || access(word, F_OK) != 0);
    if (is_in_parts)
        error_format(err,
                     "%s: is a directory with the parts of a CLOG2 log; merge them first with "
                     "clog2_repair, or convert them with traceTOslog2 --sync",
                     parts.directory);
    part_files_free(&parts);
    return !is_in_parts;
}

/* Collective. The first file tells the format; whatever else is wrong, reading it as ETL will say.
 */
static bool sync_nodes(const struct sync_options *options, const char *word,
                       const struct nodes *nodes, struct error *err)
{
    enum file_kind kind = team_rank() == 0 ? file_kind_at(nodes->items[0].path) : FILE_KIND_UNKNOWN;
    struct blob agreed = team_broadcast(0, &kind, sizeof kind);
    kind = *(const enum file_kind *)agreed.bytes;
    free(agreed.bytes);
    if (kind == FILE_KIND_CLOG2)
        return sync_clog2_job(options, word, nodes, err);
    if (kind == FILE_KIND_ETL || !file_kind_is_trace(kind))
        return sync_etl_job(options, word, nodes, err);
    return file_kind_refuse(kind, "an ETL trace or a CLOG2 log", err) ||
           node_blame(&nodes->items[0], err);
}

static bool sync_job(const struct sync_options *options, const char *word, struct error *err)
{
    struct nodes nodes = {0};
    bool ok = team_agree(check_merged(word, err), err) && nodes_find(&nodes, word, err) &&
              sync_nodes(options, word, &nodes, err);
    nodes_free(&nodes);
    return ok;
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

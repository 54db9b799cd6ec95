/* An MS-MPI job: a clock for each node's file. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/memory.h"

#include "sync/mpicsync/hearing.h"
#include "sync/mpicsync/jobs.h"
#include "sync/mpicsync/report.h"
#include "sync/team/team.h"
#include "trace/etl/reader.h"
#include "trace/etl/rewrite.h"

#define FILETIME_TICK 1e-7

struct etl_job {
    const struct sync_options *options;
    const struct nodes *nodes;
    struct msmpi_job job;
    struct inquest inquest;
    struct fit fit;
    struct error *err;
};

static double unpaired_share(const struct clock_account *account)
{
    return account->ends > 0 ? (double)account->unpaired / (double)account->ends : 0;
}

static bool check_pairing(const struct etl_job *sync)
{
    const struct clock_account *accounts = sync->inquest.accounts;
    bool is_whole = true;
    size_t worst = 0;
    for (size_t i = 0; i < sync->job.node_count; i++) {
        const struct msmpi_node *node = &sync->job.nodes[i];
        if (node->is_partial)
            return true;
        is_whole &= node->events_lost == 0 && node->buffers_lost == 0;
        worst = unpaired_share(&accounts[i]) > unpaired_share(&accounts[worst]) ? i : worst;
    }
    if (!job_has_packets(&sync->job) || unpaired_share(&accounts[worst]) <= (is_whole ? 0.1 : 0.5))
        return true;
    return error_set(
        sync->err,
        "%s: %" PRId64 " of its %" PRId64 " packets have no partner on the other nodes; "
        "check that all files are whole and of one run",
        sync->nodes->items[worst].name, accounts[worst].unpaired, accounts[worst].ends);
}

static bool fit_nodes(struct etl_job *sync)
{
    const struct msmpi_job *job = &sync->job;
    if (!check_pairing(sync))
        return false;
    double *origins = must_allocate(job->node_count, sizeof *origins);
    double tick = 0;
    for (size_t i = 0; i < job->node_count; i++) {
        origins[i] =
            (double)(int64_t)((uint64_t)job->nodes[i].start_filetime - (uint64_t)job->epoch) *
            FILETIME_TICK;
        tick = max_double(tick, job->nodes[i].tick);
    }
    sync->fit =
        fit_clocks(&sync->inquest.evidence, sync->inquest.reference, origins, tick + FILETIME_TICK);
    free(origins);
    size_t worst;
    return is_credible(&sync->fit, &worst, sync->err) ||
           error_prefix(sync->err, "%s", sync->nodes->items[worst].name);
}

/* Collective. The caller frees the text. */
static char *gather_headers(const struct etl_job *sync)
{
    struct output own = {0};
    for (size_t i = 0; sync->options->detail >= DETAIL_HEADERS && i < sync->nodes->count; i++) {
        const struct node *node = &sync->nodes->items[i];
        struct error ignored;
        struct etl_reader *reader = node->is_mine ? etl_open(node->path, &ignored) : NULL;
        if (!reader)
            continue;
        output_format(&own, "\nHeader of node %zu, ", i);
        output_safe_text(&own, node->name);
        output_char(&own, '\n');
        etl_header_print(etl_header_of(reader), &own);
        etl_close(reader);
    }
    struct blob *parts = team_all_gather(own.text, own.size);
    own.size = 0;
    for (int process = 0; process < team_size(); process++)
        output_bytes(&own, parts[process].bytes, parts[process].size);
    output_char(&own, '\0');
    team_free_gathered(parts);
    return own.text;
}

static char *describe_node(const struct msmpi_node *node)
{
    struct output text = {0};
    output_format(&text, "%s, rank%s ", node->name, node->rank_count == 1 ? "" : "s");
    for (size_t first = 0, last = 0; first < node->rank_count; first = ++last) {
        while (last + 1 < node->rank_count && node->ranks[last + 1] == node->ranks[last] + 1)
            last++;
        output_format(&text, "%s%" PRId32, first > 0 ? "," : "", node->ranks[first]);
        if (last > first)
            output_format(&text, "-%" PRId32, node->ranks[last]);
    }
    if (node->events_lost > 0 || node->buffers_lost > 0)
        output_format(&text, "; Windows lost %" PRId64 " events and %" PRId64 " buffers",
                      node->events_lost, node->buffers_lost);
    output_char(&text, '\0');
    return text.text;
}

static void report_on(const struct etl_job *sync, struct report report)
{
    char *headers = gather_headers(sync);
    char **names = must_allocate(sync->job.node_count, sizeof *names);
    for (size_t i = 0; i < sync->job.node_count; i++)
        names[i] = describe_node(&sync->job.nodes[i]);
    report.names = (const char *const *)names;
    report.headers = headers;
    if (team_rank() == 0)
        print_report(&report, sync->options->detail);
    for (size_t i = 0; i < sync->job.node_count; i++)
        free(names[i]);
    free(names);
    free(headers);
}

static double correct(double time, void *correction)
{
    return time + correction_at(correction, time);
}

/* No file is replaced until every node's new one is safely on disk. */
static bool rewrite_nodes(const struct etl_job *sync, struct correction *corrections)
{
    const struct nodes *nodes = sync->nodes;
    struct output_file *drafts = must_allocate(nodes->count, sizeof *drafts);
    struct progress progress = progress_start("Writing");
    bool ok = true;
    for (size_t i = 0; ok && i < nodes->count; i++) {
        progress_step(&progress, i, nodes->count);
        const struct node *node = &nodes->items[i];
        if (node->is_mine && i != sync->job.reference_node)
            ok = (output_file_open_in_place(&drafts[i], node->path, sync->err) &&
                  etl_rewrite(node->path, &drafts[i], sync->job.epoch, correct, &corrections[i],
                              &progress, sync->err) &&
                  output_file_sync(&drafts[i], sync->err)) ||
                 node_blame(node, sync->err);
    }
    progress_clear(&progress);
    ok = team_agree(ok, sync->err);
    for (size_t i = 0; i < nodes->count; i++) {
        if (ok && drafts[i].path)
            ok = output_file_commit(&drafts[i], sync->err) ||
                 node_blame(&nodes->items[i], sync->err);
        output_file_close(&drafts[i]);
    }
    free(drafts);
    return team_agree(ok, sync->err);
}

/* The first process sends the corrections, or nothing if the files are to stay as they are. */
static bool rewrite_if_needed(const struct etl_job *sync)
{
    bool needed = sync->options->writes && evidence_backward(&sync->inquest.evidence) > 0;
    size_t count = needed ? sync->fit.count : 0;
    struct correction *corrections = must_allocate(count, sizeof *corrections);
    for (size_t i = 0; i < count; i++)
        corrections[i] = sync->fit.clocks[i].correction;
    struct blob agreed = team_broadcast(0, corrections, count * sizeof *corrections);
    bool ok = agreed.size == 0 || rewrite_nodes(sync, agreed.bytes);
    free(agreed.bytes);
    free(corrections);
    return ok;
}

bool sync_etl_job(const struct sync_options *options, const char *word, const struct nodes *nodes,
                  struct error *err)
{
    struct etl_job sync = {options, nodes, .err = err};
    struct report report = {word, "node", &sync.inquest, &sync.fit, NULL, NULL};
    bool ok = nodes_build_job(nodes, options->event_limit, &sync.job, err) &&
              hear_nodes(&sync.inquest, nodes, &sync.job, options->event_limit, err) &&
              team_agree(team_rank() != 0 || fit_nodes(&sync), err);
    if (ok) {
        report_on(&sync, report);
        ok = rewrite_if_needed(&sync);
    }
    if (ok && team_rank() == 0)
        print_outcome(&report, options);
    fit_free(&sync.fit);
    inquest_free(&sync.inquest);
    msmpi_job_free(&sync.job);
    return ok;
}

/* A run's CLOG2 log, merged or in one file for each rank: a clock for each rank. The first process
 * does all the work, as it must see the files together. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/memory.h"
#include "sync/mpicsync/jobs.h"
#include "sync/mpicsync/report.h"
#include "sync/team/team.h"
#include "trace/clog2/events.h"
#include "trace/clog2/tool_copy.h"

static double corrected(int32_t rank, double time, const void *context)
{
    const struct fit *fit = context;
    return (size_t)rank < fit->count ? time + correction_at(&fit->clocks[rank].correction, time)
                                     : time;
}

static bool rewrite_log(const char *path, const struct fit *fit, struct error *err)
{
    struct clog2_stream stream;
    struct clog2_retimer retimer = {corrected, fit, .rank_count = (int32_t)fit->count};
    bool ok = clog2_stream_open(&stream, &path, 1, err) &&
              clog2_copy_stream(&(struct clog2_copy){path, clog2_stream_comms(&stream), true,
                                                     .retimer = &retimer},
                                &stream, err);
    clog2_retimer_free(&retimer);
    clog2_stream_close(&stream);
    return ok;
}

static char *describe_headers(const char *const *paths, size_t count)
{
    struct output text = {0};
    for (size_t i = 0; i < count; i++) {
        struct clog2_reader reader;
        struct error ignored;
        const struct clog2_preamble *preamble = &reader.preamble;
        if (clog2_reader_open(&reader, paths[i], &ignored)) {
            output_text(&text, "\nHeader of ");
            output_safe_text(&text, paths[i]);
            output_format(&text,
                          "\n%s, %s, %" PRId32 " ranks of up to %" PRId32
                          " threads, blocks of %" PRId32 " bytes\n",
                          preamble->version, preamble->is_finalized ? "merged" : "of one rank",
                          preamble->world_size, preamble->thread_count, preamble->block_size);
        }
        clog2_reader_close(&reader);
    }
    output_char(&text, '\0');
    return text.text;
}

/* Enters the file as the owner of each rank that has events in it. */
static bool claim_ranks(struct key_table *owners, const char *const *paths, uint32_t file,
                        struct progress *progress, struct error *err)
{
    struct event_log log;
    struct event events[256];
    size_t count = 1;
    bool ok = event_log_open(&log, &clog2_format, &paths[file], 1, err);
    while (ok && count > 0) {
        ok = event_log_read(&log, events, COUNT_OF(events), &count, err);
        progress_show(progress, log.progress);
        for (size_t i = 0; ok && i < count; i++) {
            int32_t rank = log.definitions.lines[events[i].line].world_rank;
            struct key key = {(uint32_t)rank, 0, 0};
            uint32_t owner = key_table_find_or_put(owners, key, file);
            if (owner != file)
                ok = error_set(err,
                               "%s and %s both hold rank %" PRId32 ", so they are not of one run; "
                               "name each run by itself, without quotes",
                               paths[owner], paths[file], rank);
        }
    }
    event_log_close(&log);
    return ok;
}

static bool check_one_run(const char *const *paths, size_t count, struct error *err)
{
    struct key_table owners = {0};
    bool ok = true;
    struct progress progress = progress_start("Surveying");
    for (uint32_t file = 0; ok && count > 1 && file < count; file++) {
        progress_step(&progress, file, count);
        ok = claim_ranks(&owners, paths, file, &progress, err);
    }
    progress_clear(&progress);
    key_table_free(&owners);
    return ok;
}

static bool check_has_peers(const struct inquest *inquest, const char *word, struct error *err)
{
    size_t talking = 0;
    int64_t unpaired = 0;
    for (size_t i = 0; i < inquest->account_count; i++) {
        talking += inquest->accounts[i].ends > 0;
        unpaired += inquest->accounts[i].unpaired;
    }
    return talking != 1 || unpaired == 0 ||
           error_set(err,
                     "%s: it holds the messages of one rank only; name the logs of all ranks by a "
                     "quoted pattern",
                     word);
}

static bool sync_logs(const struct sync_options *options, const char *word,
                      const char *const *paths, size_t count, struct error *err)
{
    struct inquest inquest = {0};
    if (!check_one_run(paths, count, err))
        return false;
    struct progress progress = progress_start("Reading");
    bool ok = inquest_hear_log(&inquest, &clog2_format, paths, count, &progress, err) &&
              check_has_peers(&inquest, word, err);
    progress_clear(&progress);
    if (ok) {
        inquest_know_clock(&inquest, inquest.reference);
        struct fit fit = fit_clocks(&inquest.evidence, inquest.reference, NULL, 0);
        char *headers = describe_headers(paths, options->detail >= DETAIL_HEADERS ? count : 0);
        struct report report = {word, "rank", &inquest, &fit, NULL, headers};
        size_t worst;
        ok = is_credible(&fit, &worst, err) || error_prefix(err, "%s: rank %zu", word, worst);
        if (ok)
            print_report(&report, options->detail);
        bool rewrites = options->writes && evidence_backward(&inquest.evidence) > 0;
        for (size_t i = 0; ok && rewrites && i < count; i++)
            ok = rewrite_log(paths[i], &fit, err);
        if (ok)
            print_outcome(&report, options);
        free(headers);
        fit_free(&fit);
    }
    inquest_free(&inquest);
    return ok;
}

bool sync_clog2_job(const struct sync_options *options, const char *word, const struct nodes *nodes,
                    struct error *err)
{
    if (!nodes->is_pattern && nodes->count > 1)
        return error_set(err,
                         "%s: the CLOG2 logs of a run must be on one machine; copy them there, and "
                         "name them by a quoted pattern",
                         word);
    if (options->event_limit > 0)
        return error_set(err, "%s: /w is for ETL files; a CLOG2 log is read whole", word);
    const char **paths = must_allocate(nodes->count, sizeof *paths);
    for (size_t i = 0; i < nodes->count; i++)
        paths[i] = nodes->items[i].path;
    bool ok = team_rank() != 0 || sync_logs(options, word, paths, nodes->count, err);
    free(paths);
    return team_agree(ok, err);
}

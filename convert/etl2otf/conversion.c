#include "convert/etl2otf/conversion.h"

#include <inttypes.h>
#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/output.h"
#include "convert/etl2otf/definitions.h"
#include "convert/etl2otf/events.h"
#include "sync/team/nodes.h"
#include "sync/team/team.h"

struct conversion {
    const struct options *options;
    struct nodes nodes;
    struct msmpi_job job;
    char *name;    /* of the archive */
    double origin; /* the job's epoch, or the first event if that is earlier */
    struct draft *drafts;
    size_t draft_count;
    size_t *draft_of_node;
    struct census census;
    struct progress progress;
};

typedef bool node_step(struct conversion *conversion, size_t node, struct error *err);
typedef bool draft_step(const struct draft *draft, struct error *err);

static bool for_my_nodes(struct conversion *conversion, node_step *step, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < conversion->nodes.count; i++) {
        const struct node *node = &conversion->nodes.items[i];
        ok = !node->is_mine || step(conversion, i, err) || node_blame(node, err);
    }
    return team_agree(ok, err);
}

static bool blame_draft(const struct conversion *conversion, size_t draft, struct error *err)
{
    size_t node = 0;
    while (!conversion->nodes.items[node].is_mine || conversion->draft_of_node[node] != draft)
        node++;
    return node_blame(&conversion->nodes.items[node], err);
}

static bool for_my_drafts(const struct conversion *conversion, draft_step *step, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < conversion->draft_count; i++)
        ok = step(&conversion->drafts[i], err) || blame_draft(conversion, i, err);
    return team_agree(ok, err);
}

/* The files' names may differ, and the streams of one archive need the same. */
static char *archive_name(const struct conversion *conversion)
{
    const char *path = conversion->nodes.items[conversion->job.reference_node].path;
    const char *slash = strrchr(path, '/');
    return must_format("%s_otf", slash ? slash + 1 : path);
}

static bool open_draft(struct conversion *conversion, size_t node, struct error *err)
{
    const char *path = conversion->nodes.items[node].path;
    char *copy = must_copy_text(path);
    const char *directory = conversion->options->directory;
    if (!directory)
        directory = dirname(copy);
    /* A pattern's matches are sorted, so those of one directory follow each other. */
    size_t count = conversion->draft_count;
    bool ok = (count > 0 && strcmp(conversion->drafts[count - 1].directory, directory) == 0) ||
              draft_open(&conversion->drafts[conversion->draft_count++], directory,
                         conversion->name, err);
    conversion->draft_of_node[node] = conversion->draft_count - 1;
    free(copy);
    return ok;
}

static bool open_node(const struct conversion *conversion, size_t node, struct event_log *log,
                      struct error *err)
{
    struct msmpi_options options = {.skips_inside_collectives =
                                        conversion->options->skips_inside_collectives};
    return msmpi_open_node(log, &conversion->job, node, conversion->nodes.items[node].path, options,
                           err);
}

static bool lower_origin(struct conversion *conversion, size_t node, struct error *err)
{
    struct event_log log;
    struct event first;
    size_t count = 0;
    bool ok =
        open_node(conversion, node, &log, err) && event_log_read(&log, &first, 1, &count, err);
    if (ok && count > 0)
        conversion->origin = fmin(conversion->origin, first.time);
    event_log_close(&log);
    return ok;
}

/* OTF's stamps have no sign, and a node's clock may be behind that of the epoch. */
static bool find_origin(struct conversion *conversion, struct error *err)
{
    if (!for_my_nodes(conversion, lower_origin, err))
        return false;
    struct blob *all = team_all_gather(&conversion->origin, sizeof conversion->origin);
    for (int i = 0; i < team_size(); i++)
        conversion->origin = fmin(conversion->origin, *(const double *)all[i].bytes);
    team_free_gathered(all);
    return true;
}

static bool convert_node(struct conversion *conversion, size_t node, struct error *err)
{
    struct event_log log;
    progress_step(&conversion->progress, node, conversion->nodes.count);
    bool ok = open_node(conversion, node, &log, err) &&
              write_events(&log, &conversion->job, node, conversion->origin,
                           &conversion->drafts[conversion->draft_of_node[node]],
                           &conversion->census, &conversion->progress, err);
    event_log_close(&log);
    return ok;
}

static bool convert_nodes(struct conversion *conversion, struct error *err)
{
    conversion->progress = progress_start("Converting");
    bool ok = for_my_nodes(conversion, convert_node, err);
    progress_clear(&conversion->progress);
    return ok;
}

static bool describe_archive(struct conversion *conversion, struct error *err)
{
    census_share(&conversion->census);
    bool ok = true;
    for (size_t i = 0; ok && i < conversion->draft_count; i++)
        ok =
            write_definitions(&conversion->job, &conversion->census, &conversion->drafts[i], err) ||
            blame_draft(conversion, i, err);
    return team_agree(ok && is_uninterrupted(err), err);
}

/* Processes may share a directory, so all clear it before any fills it. The index comes last, as
 * it is what makes the files an archive. */
static bool publish(const struct conversion *conversion, struct error *err)
{
    if (!for_my_drafts(conversion, draft_clear_way, err))
        return false;
    if (for_my_drafts(conversion, draft_publish_streams, err) &&
        for_my_drafts(conversion, draft_publish_index, err))
        return true;
    for_my_drafts(conversion, draft_clear_way, &(struct error){""});
    return false;
}

static bool has_all_streams(const struct conversion *conversion, const struct draft *draft)
{
    bool has_all = true;
    for (int32_t rank = 0; has_all && rank < conversion->job.world_size; rank++) {
        char *path = must_format("%s/%s.%" PRIx32 ".events", draft->directory, draft->name,
                                 (uint32_t)rank + 1);
        has_all = access(path, F_OK) == 0;
        free(path);
    }
    return has_all;
}

static void print_summary(const struct conversion *conversion)
{
    struct output out = {.stream = stdout};
    for (size_t i = 0; i < conversion->census.count; i++) {
        const struct entry *entry = &conversion->census.entries[i];
        if (entry->kind == ENTRY_TOTAL || (entry->kind == ENTRY_REMARK && entry->count > 0))
            output_format(&out, "%s: %" PRId64 "\n", entry->text, entry->count);
    }
    const struct draft *draft = &conversion->drafts[0];
    bool is_whole = has_all_streams(conversion, draft);
    output_text(&out, "Wrote ");
    if (is_whole) {
        output_safe_text(&out, draft->directory);
        output_char(&out, '/');
    }
    output_safe_text(&out, draft->name);
    output_text(&out, is_whole
                          ? ".otf\n"
                          : ".* for each node; copy them all into one directory to read them\n");
    output_close(&out);
}

static void free_conversion(struct conversion *conversion)
{
    for (size_t i = 0; i < conversion->draft_count; i++)
        draft_discard(&conversion->drafts[i]);
    /* A directory that one process made may hold the drafts of others until now. */
    team_agree(true, &(struct error){""});
    for (size_t i = 0; i < conversion->draft_count; i++)
        draft_close(&conversion->drafts[i]);
    free(conversion->drafts);
    free(conversion->draft_of_node);
    free(conversion->name);
    census_free(&conversion->census);
    msmpi_job_free(&conversion->job);
    nodes_free(&conversion->nodes);
}

static bool write_archive(struct conversion *conversion, struct error *err)
{
    size_t node_count = conversion->nodes.count;
    conversion->name = archive_name(conversion);
    conversion->drafts = must_allocate(node_count, sizeof *conversion->drafts);
    conversion->draft_of_node = must_allocate(node_count, sizeof *conversion->draft_of_node);
    drafts_guard();
    return for_my_nodes(conversion, open_draft, err) && find_origin(conversion, err) &&
           convert_nodes(conversion, err) && describe_archive(conversion, err) &&
           publish(conversion, err);
}

bool convert_job(const struct options *options, struct error *err)
{
    struct conversion conversion = {.options = options};
    bool ok = nodes_find(&conversion.nodes, options->input, err) &&
              nodes_build_job(&conversion.nodes, 0, &conversion.job, err) &&
              write_archive(&conversion, err);
    if (ok && team_rank() == 0 && !options->quiet)
        print_summary(&conversion);
    free_conversion(&conversion);
    return ok;
}

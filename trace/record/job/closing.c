/* The end of a job: the merge, what becomes of the parts, and the one line that says so. */
#include <stdlib.h>
#include <unistd.h>

#include "trace/record/job/clocks.h"
#include "trace/record/job/host_list.h"
#include "trace/record/job/merge.h"
#include "trace/record/job/speech.h"
#include "trace/record/job/state.h"
#include "trace/record/job/team.h"
#include "trace/record/job/view_command.h"
#include "trace/record/session.h"

struct outcome {
    bool is_written, has_damage;
    struct error fault, damage;
    int short_count, first_short; /* of the ranks whose records are not all there */
};

static bool settle_name(struct job *job, const char *prefix, struct error *err)
{
    bool takes_prefix = prefix[0] != '\0' && job->settings.output[0] == '\0';
    if (!takes_prefix && !job_is_named_late(job))
        return true;
    struct log_name name = job->name;
    if (takes_prefix && !job_make_name(job, prefix, &name, err))
        return false;
    struct claim claim = {0};
    if (!claim_log(&claim, &name, &job->world, err))
        return false;
    if (claim.is_holder) {
        claim_release(&job->log_claim);
        job->log_claim = claim;
    }
    job->name = name;
    return true;
}

static struct clog2_preamble preamble_for(const struct job *job, const struct recorded *recorded)
{
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.block_size = job->settings.block_size;
    preamble.buffered_blocks = job->settings.buffered_blocks;
    preamble.world_size = team_size();
    preamble.thread_count = team_most(recorded->thread_count > 1 ? recorded->thread_count : 1);
    return preamble;
}

/* A process has up to ten: two for each rank that it talks to, one to read and one to write. */
static size_t buffer_size_for(const struct record_settings *settings)
{
    int64_t share = (int64_t)settings->block_size * settings->buffered_blocks / 10;
    if (share < SMALLEST_BLOCK_SIZE)
        return SMALLEST_BLOCK_SIZE;
    return share < CLOG2_WINDOW_SIZE ? (size_t)share : CLOG2_WINDOW_SIZE;
}

static void merge_parts(struct job *job, const struct recorded *recorded, struct outcome *outcome)
{
    struct merge merge = {&job->name, preamble_for(job, recorded), job->world,
                          buffer_size_for(&job->settings)};
    struct own_records own;
    own_records_open(&own, recorded, &job->drift, merge.buffer_size);
    outcome->is_written = merge_records(&merge, &own, &outcome->fault);
    outcome->damage = own.damage;
    outcome->has_damage = !team_agree(!own.is_damaged, &outcome->damage);
    bool is_short = own.is_damaged || !job->records || !recorded->is_whole;
    outcome->short_count = team_sum(is_short);
    outcome->first_short = team_least(is_short ? team_rank() : team_size());
    own_records_close(&own);
}

/* Parts that stay under their name would win over the log. */
static void dispose_of_parts(struct job *job, const struct recorded *recorded, bool keeps)
{
    if (keeps) {
        char kept[PATH_MAX];
        kept_parts_path(kept, &job->parts);
        claim_set_aside(&job->parts, kept);
        return;
    }
    for (int i = 0; i < recorded->thread_count; i++)
        unlink(recorded->paths[i]);
}

/* Reports */

static const char *from_start_directory(const struct job *job, const char *path)
{
    size_t length = strlen(job->directory);
    bool is_below = length > 0 && strncmp(path, job->directory, length) == 0 && path[length] == '/';
    return is_below ? path + length + 1 : path;
}

static void describe_gaps(const struct outcome *outcome, struct error *gaps)
{
    gaps->text[0] = '\0';
    const char *colon = outcome->has_damage ? ": " : "";
    const char *cause = outcome->has_damage ? outcome->damage.text : "";
    if (outcome->short_count == 1)
        error_format(gaps, " (records of rank %d are missing%s%s)", outcome->first_short, colon,
                     cause);
    else if (outcome->short_count > 1)
        error_format(gaps, " (records of %d ranks are missing, first of rank %d%s%s)",
                     outcome->short_count, outcome->first_short, colon, cause);
}

static void report(const struct job *job, const struct outcome *outcome)
{
    char command[VIEW_COMMAND_SIZE];
    if (!outcome->is_written) {
        const char *parts = from_start_directory(job, job->parts.path);
        announce("%s; the parts stay: view them with %s", outcome->fault.text,
                 view_command(command, parts));
        return;
    }
    struct error gaps;
    describe_gaps(outcome, &gaps);
    const char *name = log_name_as_typed(&job->name);
    announce("wrote %s%s; view it with %s", name, gaps.text, view_command(command, name));
}

void job_point_to_parts(const struct job *job, const char *cause)
{
    char command[VIEW_COMMAND_SIZE];
    size_t length = strlen(job->name.path);
    bool are_beside_log = strncmp(job->parts.path, job->name.path, length) == 0;
    view_command(command, are_beside_log ? log_name_as_typed(&job->name) : job->parts.path);
    say("rank %d %s; view what was recorded with %s", session.world_rank, cause, command);
}

bool job_close(struct job *job, const char *prefix)
{
    struct recorded recorded = job->records ? recorder_stop() : (struct recorded){0};
    clocks_measure(&job->drift);
    clocks_end();

    struct outcome outcome = {0};
    if (team_agree(team_rank() != 0 || settle_name(job, prefix, &outcome.fault), &outcome.fault))
        merge_parts(job, &recorded, &outcome);
    team_broadcast(0, &job->name, sizeof job->name);
    if (outcome.is_written && job->has_parts)
        dispose_of_parts(job, &recorded, !job->settings.deletes_parts || outcome.has_damage);
    struct error err;
    if (outcome.is_written && job->settings.lists_hosts && !host_list_write(&job->name, &err))
        announce("%s", err.text);

    team_sum(0); /* all have removed their parts */
    claim_release(&job->parts);
    claim_release(&job->log_claim);
    report(job, &outcome);
    team_end();
    return outcome.is_written;
}

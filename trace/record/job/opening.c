/* The start of a job. Every step that can fail in one process ends in a decision of all. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "trace/record/job/clocks.h"
#include "trace/record/job/speech.h"
#include "trace/record/job/state.h"
#include "trace/record/job/team.h"
#include "trace/record/recorder.h"

#ifdef CLOG_NOMPI
#define HAS_HEARTBEAT false
#else
#define HAS_HEARTBEAT true
#endif

/* A spawned world has its parent's settings, and may outlive it or be one of many in turn. */
bool job_make_name(const struct job *job, const char *typed, struct log_name *name,
                   struct error *err)
{
    char mark[32] = "";
    if (team_was_spawned())
        snprintf(mark, sizeof mark, ".spawned-%08x", (unsigned)job->world.random);
    return log_name_make(name, job->directory, typed, mark, err);
}

/* No output at all is the working directory. */
static bool names_a_directory(const char *output)
{
    const char *last = basename(output);
    return strcmp(last, "") == 0 || strcmp(last, ".") == 0 || strcmp(last, "..") == 0;
}

static bool name_log(struct job *job, const char *program, struct error *err)
{
    const char *output = job->settings.output;
    if (!names_a_directory(output))
        return job_make_name(job, output, &job->name, err);
    const char *own_name = basename(program && *program ? program : program_invocation_name);
    char typed[2 * PATH_MAX];
    snprintf(typed, sizeof typed, "%s%s%s", output, *basename(output) ? "/" : "",
             *own_name ? own_name : "Unknown");
    return job_make_name(job, typed, &job->name, err);
}

static bool plan(struct job *job, const char *program, struct error *err)
{
    if (!record_settings_read(&job->settings, err))
        announce("%s", err->text);
    job->world = recorder_new_gid();
    if (!getcwd(job->directory, sizeof job->directory))
        job->directory[0] = '\0';
    return name_log(job, program, err) &&
           (job_is_named_late(job) || claim_log(&job->log_claim, &job->name, &job->world, err));
}

static bool share_plan(struct job *job, const char *program, struct error *err)
{
    bool ok = team_agree(team_rank() != 0 || plan(job, program, err), err);
    team_broadcast(0, &job->settings, sizeof job->settings);
    team_broadcast(0, &job->world, sizeof job->world);
    team_broadcast(0, &job->name, sizeof job->name);
    return ok;
}

/* Whether any process has a directory. */
static bool find_directories(struct job *job, struct error *err)
{
    job->has_parts = claim_parts(&job->parts, &job->name, &job->settings, job_is_named_late(job),
                                 &job->world, err);
    if (job->log_claim.is_holder && strcmp(job->log_claim.path, job->parts.path) == 0) {
        job->parts = job->log_claim; /* one directory has one holder */
        job->log_claim.is_holder = false;
    }
    if (team_agree(job->has_parts, err))
        return true;
    int lacking = team_sum(!job->has_parts);
    if (lacking < team_size())
        announce("%s; %d of %d ranks go unrecorded", err->text, lacking, team_size());
    return lacking < team_size();
}

static bool start_recorder(const struct job *job, double epoch)
{
    return recorder_start(&(struct recorder_job){
        .parts = job->parts.path,
        .settings = job->settings,
        .world_rank = team_rank(),
        .world_size = team_size(),
        .world = job->world,
        .epoch = epoch,
        .has_wrappers = job->has_wrappers,
        .has_heartbeat = HAS_HEARTBEAT,
    });
}

void job_open(struct job *job, const char *program)
{
    struct error err;
    bool has_team = team_start(&err);
    if (has_team && share_plan(job, program, &err) && find_directories(job, &err)) {
        double epoch = clocks_start(&job->settings, &job->drift);
        job->records = job->has_parts && start_recorder(job, epoch);
        job->is_active = team_sum(job->records) > 0;
        if (job->is_active)
            return;
        clocks_end();
    } else {
        announce("%s; the program goes on without a log", err.text);
    }
    claim_release(&job->parts);
    claim_release(&job->log_claim);
    if (has_team)
        team_end();
}

#include "trace/record/job/job.h"

#include <stdio.h>
#include <unistd.h>

#include "trace/record/job/clocks.h"
#include "trace/record/job/guard.h"
#include "trace/record/job/speech.h"
#include "trace/record/job/state.h"

static struct job job;
static enum job_phase phase;
static char log_prefix[PATH_MAX];
static struct log_name promised; /* by a prefix, while the log is still to be written */
static pid_t owner;              /* a forked child must leave the job alone */

bool job_start(const char *program, bool has_wrappers)
{
    if (phase == JOB_RUNNING)
        return job.records;
    struct guard guard = guard_raise();
    job = (struct job){.has_wrappers = has_wrappers};
    log_prefix[0] = '\0';
    promised = (struct log_name){0};
    owner = getpid();
    job_open(&job, program);
    phase = JOB_RUNNING;
    guard_lower(&guard);
    return job.records;
}

void job_sync_clocks(void)
{
    if (phase != JOB_RUNNING || !job.is_active || getpid() != owner)
        return;
    struct guard guard = guard_raise();
    clocks_measure(&job.drift);
    guard_lower(&guard);
}

bool job_finish(const char *prefix)
{
    if (phase != JOB_RUNNING || getpid() != owner)
        return false;
    if (prefix)
        snprintf(log_prefix, sizeof log_prefix, "%s", prefix);
    if (prefix && job.has_wrappers) {
        if (job.settings.output[0] == '\0')
            job_make_name(&job, prefix, &promised, &(struct error){0});
        return false;
    }
    struct guard guard = guard_raise();
    phase = JOB_FINISHED;
    bool is_written = job.is_active && job_close(&job, log_prefix);
    guard_lower(&guard);
    return is_written;
}

static bool leaves_parts(void)
{
    return phase == JOB_RUNNING && job.has_wrappers && job.records && getpid() == owner;
}

static void say_last_word(const char *cause)
{
    job_point_to_parts(&job, cause);
    wait_until_heard();
    claim_end_last_word(&job.parts);
}

void job_abort(void)
{
    if (!leaves_parts())
        return;
    struct guard guard = guard_raise();
    claim_last_word(&job.parts); /* MPI_Abort may go on to exit */
    say_last_word("called MPI_Abort");
    guard_lower(&guard);
}

/* Later than the program's own exit handlers and destructors, which may call MPI_Finalize. */
__attribute__((destructor(101))) static void notice_early_exit(void)
{
    if (!leaves_parts())
        return;
    struct guard guard = guard_raise();
    if (claim_last_word(&job.parts))
        say_last_word("exited without MPI_Finalize");
    guard_lower(&guard);
}

enum job_phase job_phase(void)
{
    return phase;
}

const char *job_log_name(void)
{
    return log_name_as_typed(phase == JOB_RUNNING && promised.path[0] ? &promised : &job.name);
}

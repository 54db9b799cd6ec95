#include "viewer/export/export.h"

#include <unistd.h>

#include "common/clock.h"
#include "common/command.h"
#include "common/progress.h"
#include "viewer/export/chrome.h"
#include "viewer/export/older_run.h"
#include "viewer/export/report_names.h"
#include "viewer/export/svg.h"

/* Short enough that what one slice makes takes little memory. */
#define SLICE_SECONDS 0.02

static void print_notes(const struct export_task *task)
{
    const struct answer *answer = task->untold ? task->untold(task->state) : NULL;
    for (size_t i = 0; answer && i < answer->caveat_count; i++)
        command_report("note: %s", answer->caveats[i].text);
}

static bool run_to_end(struct export_task task, const char *label, const char *path,
                       const struct trace *trace, struct error *err)
{
    output_files_guard();
    struct export_job *job = job_start(task, path, trace, err);
    if (!job)
        return false;
    struct progress progress = progress_start(label);
    bool shares_terminal = !job->path && isatty(STDOUT_FILENO);
    bool fine = true;
    while (fine && !job_is_done(job)) {
        progress_show(&progress, job->progress);
        fine = job_make(job, clock_seconds() + SLICE_SECONDS, err);
        if (shares_terminal && job->out.size > 0) {
            progress_clear(&progress);
            progress.enabled = false;
        }
        fine = fine && job_deliver(job, err);
    }
    progress_clear(&progress);
    if (fine && !job->lost_reader)
        print_notes(&job->task);
    job_free(job);
    return fine;
}

bool report_options_check(const struct report_options *options, struct error *err)
{
    struct report report;
    return report_named(options, &report, err);
}

static bool report_on(const struct report *report, const struct question *question,
                      const struct question *against, struct error *err)
{
    return run_to_end(report_task(report, question, against), report->analysis->name, "-",
                      question->trace, err);
}

bool export_report(const struct report_options *options, const struct question *question,
                   struct error *err)
{
    struct report report;
    if (!report_named(options, &report, err))
        return false;
    if (!options->against)
        return report_on(&report, question, NULL, err);
    struct older_run older;
    if (!older_run_open(&older, options, question, err))
        return false;
    const char *damage = older.question.trace->damage.text;
    bool written = report_on(&report, question, &older.question, err) &&
                   (damage[0] == '\0' || error_set(err, "warning: %s", damage));
    older_run_close(&older);
    return written;
}

bool export_chrome(const struct question *question, const bool *hidden, const char *path,
                   struct error *err)
{
    return run_to_end(chrome_task(question, hidden), "export", path, question->trace, err);
}

bool export_svg(const struct view *view, int width, int height, const char *path, struct error *err)
{
    return run_to_end(svg_task(view, width, height), "export", path, view->trace, err);
}

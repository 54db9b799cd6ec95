#include "viewer/ui/exporting.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "common/memory.h"
#include "viewer/export/chrome.h"
#include "viewer/export/command_line.h"
#include "viewer/export/report.h"
#include "viewer/export/svg.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/panels/panel.h"
#include "viewer/ui/screen.h"
#include "viewer/ui/terminal.h"

enum { MOST_NUMBERED_NAMES = 999 };

/* What has the focus: a panel's analysis, or without one the timeline. */
struct subject {
    const struct analysis *analysis;
    struct question question;
    int table;
};

static struct subject subject_of(struct session *session)
{
    struct subject subject = {0};
    const struct study *study =
        session->panels.focused ? panel_study(session, &subject.table) : NULL;
    if (study)
        return (struct subject){study->analysis, study->question, subject.table};
    if (session->panels.focused && session->panels.open == PANEL_LEGEND)
        subject.analysis = &stats_analysis;
    subject.question = session_question(session);
    return subject;
}

/* A session finishes the view and its panel before it turns to an export. */
static double write_screen(void *state, struct output *out, double deadline, struct error *err)
{
    (void)deadline;
    (void)err;
    struct session *session = state;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        out_of_memory();
    struct grid grid = {0};
    session->notice[0] = '\0';
    draw_screen(session, &grid);
    /* Without the hint and the keys, but Detail has the hint's line. */
    const struct layout *layout = session_frame(session, &grid).layout;
    grid.height = max_int(layout->hint.y, layout->panel.y + layout->panel.height);
    grid_print(&grid, false, stream);
    grid_free(&grid);
    if (fclose(stream) != 0)
        out_of_memory();
    output_bytes(out, text, size);
    free(text);
    return 1;
}

static void keep_session(void *session)
{
    (void)session;
}

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool timeline_task(struct session *session, const struct subject *subject, const char *path,
                          struct export_task *task, struct error *err)
{
    if (has_ending(path, ".svg"))
        *task = svg_task(&session->view, session->width, session->height);
    else if (has_ending(path, ".json"))
        *task = chrome_task(&subject->question, session->view.hidden);
    else if (has_ending(path, ".txt"))
        *task = (struct export_task){session, write_screen, keep_session, NULL};
    else
        return error_set(err,
                         "end the name in .svg, .txt or .json (for Perfetto); panels give .csv");
    return true;
}

static bool panel_task(const struct subject *subject, const char *path, struct export_task *task,
                       struct error *err)
{
    const struct analysis *analysis = subject->analysis;
    bool has_graph = analysis == &clusters_analysis;
    struct report report = {analysis, REPORT_TEXT, NONE, true};
    if (has_ending(path, ".csv") || (has_graph && has_ending(path, ".dot"))) {
        report.format = has_ending(path, ".csv") ? REPORT_CSV : REPORT_DOT;
        report.table = is_reported(&analysis->layouts[subject->table]) ? subject->table : NONE;
    } else if (has_ending(path, ".json")) {
        report.format = REPORT_JSON;
    } else if (!has_ending(path, ".txt")) {
        return error_set(err, "end the name in .csv, .json%s or .txt; the timeline gives .svg",
                         has_graph ? ", .dot" : "");
    }
    *task = report_task(&report, &subject->question, NULL);
    return true;
}

static void show_progress(struct session *session)
{
    struct exporting *exporting = &session->exporting;
    exporting->percent = (int)(100 * exporting->job->progress);
    session_notice(session, "Writing %s: %d%%%s. Esc stops", exporting->job->path,
                   exporting->percent, exporting->then_quits ? ", then quitting" : "");
}

static bool start_export(struct session *session, const char *path, bool replaces,
                         struct error *err)
{
    struct subject subject = subject_of(session);
    struct export_task task;
    if (!(subject.analysis ? panel_task(&subject, path, &task, err)
                           : timeline_task(session, &subject, path, &task, err)))
        return false;
    struct export_job *job = job_start(task, path, session->trace, err);
    if (job && !replaces && access(path, F_OK) == 0) {
        job_free(job);
        return error_set(err, "%s exists; put ! after the name to replace it", path);
    }
    session->exporting.job = job;
    if (job)
        show_progress(session);
    return job != NULL;
}

/* With -c nobody reads the hint line, so a failure must be that of the command. */
static bool finish_export(struct session *session, struct error *err)
{
    session->exporting.failure.text[0] = '\0';
    session_refresh(session);
    session_work(session, INFINITY);
    *err = session->exporting.failure;
    return err->text[0] == '\0';
}

bool export_to(struct session *session, const char *words, struct error *err)
{
    if (session->exporting.job)
        return error_set(err, "%s is still being written; Esc stops that",
                         session->exporting.job->path);
    size_t length = strlen(words);
    bool replaces = length > 0 && words[length - 1] == '!';
    for (length -= replaces; length > 0 && words[length - 1] == ' ';)
        length--;
    char *name = must_format("%.*s", (int)length, words);
    char *path = typed_path(name);
    free(name);
    bool started = start_export(session, path, replaces, err);
    free(path);
    return started && (terminal_is_open() || finish_export(session, err));
}

/* The trace's name up to its ending, with whatever a prompt cannot show replaced. */
static char *stem_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    char *stem =
        must_format("%.*s", dot && dot > name ? (int)(dot - name) : (int)strlen(name), name);
    for (char *at = stem; *at != '\0'; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = '_';
    return stem;
}

static char *free_name(const char *stem, const char *report, const char *ending)
{
    char *base = must_format("%s%s%s", stem, report ? "-" : "", report ? report : "");
    char *name = must_format("%s%s", base, ending);
    for (int number = 2; number <= MOST_NUMBERED_NAMES && access(name, F_OK) == 0; number++) {
        free(name);
        name = must_format("%s-%d%s", base, number, ending);
    }
    free(base);
    return name;
}

void ask_to_export(struct session *session, int argument)
{
    (void)argument;
    const struct analysis *analysis = subject_of(session).analysis;
    char *stem = stem_of(session->trace->name);
    char *name = free_name(stem, analysis ? analysis->name : NULL, analysis ? ".csv" : ".svg");
    prompt_open(session, 'e', name, export_to);
    free(name);
    free(stem);
}

static void end_job(struct exporting *exporting)
{
    job_free(exporting->job);
    exporting->job = NULL;
    exporting->then_quits = false;
}

bool exporting_work(struct session *session, double deadline)
{
    struct exporting *exporting = &session->exporting;
    struct export_job *job = exporting->job;
    struct error err;
    if (!job)
        return false;
    if (!job_make(job, deadline, &err) || !job_deliver(job, &err)) {
        session_notice(session, "%s", err.text);
        exporting->failure = err;
        end_job(exporting);
    } else if (job_is_done(job)) {
        if (exporting->then_quits)
            session->request = REQUEST_QUIT;
        session_notice(session, "Wrote %s, %s%s", job->path, bytes_text((double)job->size).text,
                       session->trace->damage.text[0] != '\0'
                           ? ", but the trace is damaged, so parts are missing"
                           : "");
        end_job(exporting);
    } else if ((int)(100 * job->progress) != exporting->percent) {
        show_progress(session);
    } else {
        return false;
    }
    return true;
}

void quit_after_export(struct session *session)
{
    session->exporting.then_quits = session->exporting.job != NULL;
    if (session->exporting.job)
        show_progress(session);
    else
        session->request = REQUEST_QUIT;
}

bool exporting_is_done(const struct session *session)
{
    return !session->exporting.job;
}

bool exporting_stop(struct session *session)
{
    if (!session->exporting.job)
        return false;
    session_notice(session, "Stopped; %s was not written", session->exporting.job->path);
    end_job(&session->exporting);
    return true;
}

void exporting_free(struct exporting *exporting)
{
    end_job(exporting);
    if (exporting->copied)
        puts(exporting->copied);
    free(exporting->copied);
    *exporting = (struct exporting){0};
}

void copy_command_line(struct session *session, int argument)
{
    (void)argument;
    char *line = command_line_of(&session->view);
    if (terminal_is_open())
        terminal_copy(line);
    session_notice(session, "Copied%s: %s",
                   command_line_has_rows(&session->view) ? "" : ", but not how rows are arranged",
                   line);
    free(session->exporting.copied);
    session->exporting.copied = line;
}

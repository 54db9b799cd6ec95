#include "viewer/setup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/command.h"
#include "common/memory.h"
#include "viewer/log/source.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/commands/config.h"
#include "viewer/ui/commands/run.h"
#include "viewer/ui/terminal.h"

enum { PLAIN_WIDTH = 80, PLAIN_HEIGHT = 24 };

static void fit_outlet(struct session *session, const struct options *options)
{
    struct terminal_facts facts = {0};
    bool on_terminal = options->outlet <= OUTLET_FRAME && terminal_probe(&facts) && facts.width > 0;
    bool has_figures = options->outlet == OUTLET_REPORT || options->outlet == OUTLET_CHROME;
    session->settings.available = facts.colors;
    session->settings.on_screen = options->outlet == OUTLET_SCREEN;
    session->settings.skips_config = options->no_config || has_figures;
    session->search.only_lists =
        options->outlet == OUTLET_REPORT && strcasecmp(options->report.name, "matches") == 0;
    settle_look(session);
    int prompt_line = options->outlet == OUTLET_FRAME;
    if (options->width > 0)
        session_resize(session, options->width, options->height);
    else if (on_terminal)
        session_resize(session, max_int(facts.width, LEAST_WIDTH),
                       max_int(facts.height - prompt_line, LEAST_HEIGHT));
    else
        session_resize(session, PLAIN_WIDTH, PLAIN_HEIGHT);
}

static void apply_look(struct session *session, const struct options *options)
{
    const char *const given[][2] = {{"colors", options->colors},
                                    {"lines", options->lines},
                                    {"ascii", options->ascii},
                                    {"light", options->light}};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (given[i][1]) {
            struct error ignored; /* they were checked when they were read */
            char *words = must_format("%s %s", given[i][0], given[i][1]);
            change_setting(session, words, &ignored);
            free(words);
        }
}

static bool apply_time(struct view *view, const struct options *options, struct error *err)
{
    struct slog2_span whole = view->trace->span;
    struct slog2_span wanted = span_clip(options->range, whole);
    if (span_length(wanted) <= 0)
        return error_set(err, "--time %s is outside the trace, which runs from %s", options->time,
                         time_range_text(whole.start, whole.end, span_length(whole) / 1000).text);
    view_show_time(view, wanted);
    view->cursor.time = view->time.start + span_length(view->time) / 2;
    return true;
}

static bool apply_ranks(struct view *view, const char *ranks, struct error *err)
{
    const struct timelines *all = view->timelines;
    return view_keep_ranks(view, ranks) ||
           error_set(err, "--ranks %s names none of its %ss, which run from %s to %s", ranks,
                     all->noun, all->items[0].label, all->items[all->count - 1].label);
}

static int fit_of(const char *name, const char *wanted)
{
    if (strcasecmp(name, wanted) == 0)
        return 3;
    return strncasecmp(name, "MPI_", 4) == 0 && strcasecmp(name + 4, wanted) == 0;
}

/* A state of that name goes before an event, and either before a name with "MPI_" in front. */
static bool apply_category(struct session *session, const char *wanted, struct error *err)
{
    const struct trace *trace = session->trace;
    int best = 0;
    for (int i = 0; i < trace->category_count; i++) {
        const struct category *category = &trace->categories[i];
        int fit = max_int(fit_of(category->name, wanted), fit_of(category->own_name, wanted));
        fit += fit > 0 && category->topology == SLOG2_STATE;
        if (fit > best && !category->is_preview) {
            best = fit;
            session->panels.category = i + 1;
        }
    }
    return best > 0 ||
           error_set(err, "--category %s: it has no such category; --report stats lists them",
                     wanted);
}

/* A pattern that matches nothing is no fault: one command line should serve many traces. */
static void apply_hide(struct session *session, const char *pattern)
{
    if (view_hide(&session->view, pattern))
        return;
    if (session->settings.on_screen)
        session_notice(session, "--hide %.200s matches no category", pattern);
    else
        command_report("warning: --hide %s matches no category; --report stats lists them",
                       pattern);
}

static bool apply_view(struct session *session, const struct options *options, struct error *err)
{
    struct view *view = &session->view;
    if ((options->map && !choose_map(session, options->map, err)) ||
        (options->time && !apply_time(view, options, err)) ||
        (options->ranks && !apply_ranks(view, options->ranks, err)) ||
        (options->category && !apply_category(session, options->category, err)))
        return false;
    for (size_t i = 0; i < options->hidden.count; i++)
        apply_hide(session, options->hidden.items[i]);
    if (options->clusters > 0)
        session->panels.clusters = options->clusters;
    session_refresh(session);
    /* Going to a match would move the view, which is a report's scope. */
    return !options->find || options->outlet == OUTLET_REPORT ||
           find_terms(session, options->find, err);
}

/* The screen shows the last one's progress, and lets the user stop it. */
static bool run_commands(struct session *session, const struct options *options, struct error *err)
{
    for (size_t i = 0; i < options->commands.count && session->request != REQUEST_QUIT; i++) {
        const char *line = options->commands.items[i];
        if (i == 0)
            session_work(session, INFINITY);
        session->notice[0] = '\0';
        if (!run_command(session, line, err))
            return err->text[0] != '\0' && error_prefix(err, "-c '%s'", line);
        if (i + 1 < options->commands.count || options->outlet != OUTLET_SCREEN)
            session_work(session, INFINITY);
        if (session->request != REQUEST_QUIT)
            session->request = REQUEST_NONE;
    }
    return true;
}

bool set_up(struct session *session, struct trace *trace, const struct options *options,
            FILE *profile, struct error *err)
{
    session_start(session, view_of_everything(trace), (struct look){0},
                  options->outlet != OUTLET_SCREEN);
    session->scene.profile = profile;
    fit_outlet(session, options);
    struct error fault;
    bool config_is_sound = load_config(session, &fault);
    history_clear(&session->history);
    apply_look(session, options);
    session->notice[0] = '\0';
    if (options->outlet == OUTLET_SCREEN && source_has_newer_log(source_of(trace)))
        session_notice(session,
                       "The .clog2 log beside this trace is newer; open that for the last run");
    if (!apply_view(session, options, err))
        return error_prefix(err, "%s", options->path);
    if (!run_commands(session, options, err))
        return false;
    /* What a command says of itself is no part of a printed view. */
    if (options->outlet != OUTLET_SCREEN && options->commands.count > 0)
        session->notice[0] = '\0';
    if (options->outlet == OUTLET_SCREEN && !config_is_sound)
        session_notice(session, "%.250s", fault.text);
    return true;
}

/* tviewer: browses an SLOG2 trace or a log in the terminal, or prints one frame of it. */
#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/command.h"
#include "viewer/log/open_log.h"
#include "viewer/options.h"
#include "viewer/ui/browse.h"
#include "viewer/ui/screen.h"
#include "viewer/ui/terminal.h"

enum { PLAIN_WIDTH = 80, PLAIN_HEIGHT = 24 };

/* `available` is what standard output can show: nothing, if it is no terminal. */
static struct look choose_look(const struct options *options, enum color_depth available)
{
    struct look look = options->look;
    const char *no_color = getenv("NO_COLOR");
    look.ascii |= strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    if (options->colors == COLORS_AUTO)
        look.colors = no_color && *no_color ? COLORS_NONE : available;
    else if (options->colors == COLORS_ALWAYS)
        look.colors = available == COLORS_NONE ? COLORS_256 : available;
    else
        look.colors = (enum color_depth)options->colors;
    return look;
}

static void print_frame(const struct options *options, struct view view, struct session *session)
{
    double started = clock_seconds();
    struct terminal_facts facts = {0};
    bool on_terminal = terminal_probe(&facts);
    struct look look = choose_look(options, facts.colors);
    session_start(session, view, look, true);
    session->scene.profile = options->profile ? stderr : NULL;
    if (options->width > 0)
        session_resize(session, options->width, options->height);
    else if (on_terminal && facts.width > 0)
        session_resize(session, max_int(facts.width, LEAST_WIDTH),
                       max_int(facts.height - 1, LEAST_HEIGHT)); /* a line for the prompt */
    else
        session_resize(session, PLAIN_WIDTH, PLAIN_HEIGHT);
    session_work(session, INFINITY);

    struct grid grid = {0};
    draw_screen(session, &grid);
    grid_print(&grid, look.colors != COLORS_NONE, stdout);
    grid_free(&grid);
    fflush(stdout);
    if (options->profile)
        fprintf(stderr, "frame final=1 ms=%.2f\n", 1e3 * (clock_seconds() - started));
}

/* The terminal must be open, and is closed. */
static void interact(const struct options *options, struct view view, struct session *session)
{
    enum color_depth available = terminal_facts().colors;
    struct look look = choose_look(options, available);
    look.colors = look.colors < available ? look.colors : available;
    session_start(session, view, look, false);

    /* Lines on the terminal would land in the picture, so they wait until it is gone. */
    char *held = NULL;
    size_t held_size = 0;
    bool holds = options->profile && isatty(STDERR_FILENO);
    if (options->profile)
        session->scene.profile = holds ? open_memstream(&held, &held_size) : stderr;
    browse(session);
    terminal_close();
    if (holds && session->scene.profile && fclose(session->scene.profile) == 0)
        fputs(held, stderr);
    free(held);
}

static int show_trace(const struct options *options, struct trace *trace)
{
    struct error err;
    struct view view = view_of_everything(trace);
    bool interactive = !options->frame && isatty(STDOUT_FILENO);
    bool ready = (options_apply(options, &view, &err) || error_prefix(&err, "%s", options->path)) &&
                 (!interactive || terminal_open(&err));
    if (!ready) {
        view_free(&view);
        command_report("%s", err.text);
        return EXIT_FAILED;
    }
    struct session session;
    (interactive ? interact : print_frame)(options, view, &session);
    session_free(&session);
    if (trace->damage.text[0] == '\0')
        return EXIT_OK;
    command_report("warning: %s", trace->damage.text);
    return EXIT_FAILED;
}

static int show_file(const struct options *options)
{
    struct error err;
    struct trace trace;
    int status = EXIT_FAILED;
    char *path = slog2_path_for(options->path, &err);
    if (path && trace_open(&trace, path, &err)) {
        trace.name = basename(options->path);
        status = show_trace(options, &trace);
        trace_close(&trace);
    } else if (err.text[0] != '\0') {
        command_report("%s", err.text);
    }
    free(path);
    return status;
}

static void print_keys(void)
{
    for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const struct binding *binding = binding_of((enum action)action);
        if (action == ACTION_NONE + 1 || binding->group != binding[-1].group)
            printf("%s\n", key_group_title(binding->group));
        printf("  %-10s  %s\n", action_keys((enum action)action, MOST_KEYS).text, binding->help);
    }
}

static int run(const struct options *options)
{
    if (options->task == TASK_HELP)
        options_print_help();
    else if (options->task == TASK_VERSION)
        command_print_version();
    else if (options->task == TASK_KEYS)
        print_keys();
    return options->task == TASK_VIEW ? show_file(options) : EXIT_OK;
}

int main(int argc, char **argv)
{
    /* Only the characters: numbers keep their decimal point. */
    setlocale(LC_CTYPE, "");
    struct error err;
    struct options options;
    int status = EXIT_USAGE;
    if (options_parse(&options, argc, argv, &err))
        status = run(&options);
    else
        command_report("%s", err.text);
    free(options.hidden);
    return command_finish(status);
}

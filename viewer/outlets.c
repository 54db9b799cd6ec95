#include "viewer/outlets.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "common/clock.h"
#include "viewer/log/source.h"
#include "viewer/setup.h"
#include "viewer/ui/browse.h"
#include "viewer/ui/screen.h"
#include "viewer/ui/terminal.h"

static bool interact(struct session *session, struct error *err)
{
    if (!terminal_open(err))
        return false;
    browse(session);
    return terminal_close(err);
}

static void print_frame(struct session *session, double started)
{
    session_work(session, INFINITY);
    struct grid grid = {0};
    draw_screen(session, &grid);
    grid_print(&grid, session->scene.look.colors != COLORS_NONE, stdout);
    grid_free(&grid);
    fflush(stdout);
    if (session->scene.profile)
        fprintf(stderr, "frame final=1 ms=%.2f\n", 1e3 * (clock_seconds() - started));
}

static bool print_report(struct session *session, const struct options *options, struct error *err)
{
    struct question question = session_question(session);
    question.category = session->panels.category - 1;
    question.clusters = session->panels.clusters;
    snprintf(question.find, sizeof question.find, "%s",
             options->find ? options->find : session->search.terms);
    if (strcasecmp(options->report.name, "matches") == 0 && question.find[0] == '\0')
        return error_set(err, "--report matches goes with --find TERMS");
    return export_report(&options->report, &question, err);
}

static bool deliver(struct session *session, const struct options *options, double started,
                    struct error *err)
{
    if (options->outlet == OUTLET_SCREEN)
        return interact(session, err);
    if (options->outlet == OUTLET_REPORT)
        return print_report(session, options, err);
    if (options->outlet == OUTLET_SVG)
        return export_svg(&session->view, options->width, options->height, options->output, err);
    if (options->outlet == OUTLET_CHROME) {
        struct question question = session_question(session);
        return export_chrome(&question, session->view.hidden, options->output, err);
    }
    print_frame(session, started);
    return true;
}

bool present(struct session *session, struct trace *trace, const struct options *options,
             struct error *err)
{
    double started = clock_seconds();
    /* Lines on the terminal would land in the picture, so they wait until it is gone. */
    char *held = NULL;
    size_t held_size = 0;
    bool holds = options->profile && options->outlet == OUTLET_SCREEN && isatty(STDERR_FILENO);
    FILE *profile = holds ? open_memstream(&held, &held_size) : options->profile ? stderr : NULL;
    bool done = set_up(session, trace, options, profile, err) &&
                (session->request == REQUEST_QUIT || deliver(session, options, started, err));
    source_look_for_change(source_of(session->trace));
    if (holds && profile && fclose(profile) == 0)
        fputs(held, stderr);
    free(held);
    return done;
}

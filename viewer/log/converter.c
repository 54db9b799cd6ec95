#include "viewer/log/converter.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/command.h"
#include "common/installation.h"
#include "common/memory.h"
#include "viewer/log/listener.h"

#define CONVERTER "traceTOslog2"

enum { WATCH_INTERVAL_MS = 25, SECONDS_TO_CLEAN_UP = 3 };

struct held_signals hold_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    struct held_signals signals;
    sigemptyset(&signals.held);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals.held, endings[i]);
    }
    /* If it came to us ignored, the child's end would pass unseen. */
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&signals.held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals.held, &signals.before);
    return signals;
}

void release_signals(const struct held_signals *signals)
{
    sigprocmask(SIG_SETMASK, &signals->before, NULL);
}

/* The one beside this program is of the same version, so it goes before any on PATH. */
static _Noreturn void become_converter(const char *log, const char *output,
                                       const struct conversion *how)
{
    char *beside = installed_file(CONVERTER);
    const char *program = access(beside, X_OK) == 0 ? beside : CONVERTER;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    /* It takes the viewer's name, which is the one that its messages should carry. */
    const char *own[] = {"-q", "-o", output, "--", log, NULL};
    char **arguments = must_allocate(1 + how->option_count + COUNT_OF(own), sizeof *arguments);
    arguments[0] = must_copy_text(command_name());
    size_t count = 1;
    for (size_t i = 0; i < how->option_count; i++)
        arguments[count++] = how->options[i];
    for (size_t i = 0; own[i]; i++)
        arguments[count++] = must_copy_text(own[i]);
    execvp(program, arguments);
    command_report(
        "%s: not an SLOG2 file, and cannot run " CONVERTER " to convert it: %s; "
        "install that beside tviewer or on PATH, or run it elsewhere and open its .slog2",
        log, strerror(errno));
    _exit(EXIT_FAILED);
}

/* Returns the child's status, as from waitpid. */
static int wait_for(pid_t child, const struct held_signals *signals)
{
    int status = 0;
    int ending = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int number = sigwaitinfo(&signals->held, NULL);
        if (number > 0 && number != SIGCHLD) {
            ending = number;
            kill(child, number);
        }
    }
    if (ending != 0)
        raise(ending);
    return status;
}

/* Returns the child's status, and whether the watcher stopped it. */
static int watch_over(pid_t child, struct listener *listener, struct conversion *how, bool *stopped)
{
    int status = 0;
    double kill_at = INFINITY;
    while (waitpid(child, &status, WNOHANG) == 0) {
        listener_hear(listener, WATCH_INTERVAL_MS);
        if (clock_seconds() > kill_at)
            kill(child, SIGKILL);
        if (!*stopped && !how->watch(how->context, listener->progress)) {
            kill(child, SIGTERM);
            kill_at = clock_seconds() + SECONDS_TO_CLEAN_UP;
            *stopped = true;
        }
    }
    listener_hear(listener, 0);
    how->message = listener->message;
    return status;
}

static pid_t start_converter(const char *log, const char *output, const struct conversion *how,
                             const struct listener *listener)
{
    pid_t child = fork();
    if (child != 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    /* The viewer's handler would swallow a stop that comes before the exec. */
    signal(SIGTERM, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (how->watch)
        dup2(listener->mouth, STDERR_FILENO);
    become_converter(log, output, how);
}

bool run_converter(const char *log, const char *output, struct conversion *how,
                   const struct held_signals *signals, struct error *err)
{
    struct listener listener = {.ear = -1, .mouth = -1};
    pid_t child =
        !how->watch || listener_open(&listener) ? start_converter(log, output, how, &listener) : -1;
    if (child < 0) {
        error_format(err, "%s: cannot start " CONVERTER ": %s", log, strerror(errno));
        listener_close(&listener);
        return false;
    }
    bool stopped = false;
    int status =
        how->watch ? watch_over(child, &listener, how, &stopped) : wait_for(child, signals);
    listener_close(&listener);
    if (stopped)
        return error_set(err, "Stopped converting %s", basename(log));
    if (WIFSIGNALED(status))
        return error_set(err, "%s: " CONVERTER " was stopped: %s", log,
                         strsignal(WTERMSIG(status)));
    *err = how->message;
    return WEXITSTATUS(status) == EXIT_OK;
}

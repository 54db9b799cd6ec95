#include "viewer/log/converter.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/command.h"
#include "common/memory.h"

#define CONVERTER "traceTOslog2"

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
static _Noreturn void become_converter(const char *log, const char *output)
{
    char path[PATH_MAX + sizeof CONVERTER] = "";
    char *slash = readlink("/proc/self/exe", path, PATH_MAX) > 0 ? strrchr(path, '/') : NULL;
    if (slash)
        memcpy(slash + 1, CONVERTER, sizeof CONVERTER);
    const char *program = slash && access(path, X_OK) == 0 ? path : CONVERTER;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    /* It takes the viewer's name, which is the one that its messages should carry. */
    execlp(program, command_name(), "-q", "-o", output, "--", log, (char *)NULL);
    command_report("%s: not an SLOG2 file, and cannot run " CONVERTER " to convert it: %s; "
                   "install that beside tviewer or on PATH",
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

bool run_converter(const char *log, const char *output, const struct held_signals *signals,
                   struct error *err)
{
    pid_t child = fork();
    if (child < 0)
        return error_set(err, "%s: cannot start " CONVERTER ": %s", log, strerror(errno));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        release_signals(signals);
        become_converter(log, output);
    }
    int status = wait_for(child, signals);
    if (WIFSIGNALED(status))
        return error_set(err, "%s: " CONVERTER " was stopped: %s", log,
                         strsignal(WTERMSIG(status)));
    err->text[0] = '\0';
    return WEXITSTATUS(status) == EXIT_OK;
}

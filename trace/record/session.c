#include "trace/record/session.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "trace/record/recorder.h"

struct session session;

static atomic_bool has_complained;

struct shield shield_raise(void)
{
    struct shield shield = {.error_number = errno};
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &shield.cancel_state);
    return shield;
}

void shield_lower(struct shield shield)
{
    pthread_setcancelstate(shield.cancel_state, NULL);
    errno = shield.error_number;
}

/* Standard error may be a closed pipe, or a file at the very limit that is being reported. */
static void write_without_signals(const char *line, size_t size)
{
    sigset_t signals;
    sigset_t usual;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, &usual);
    if (write(STDERR_FILENO, line, size) < 0 && (errno == EPIPE || errno == EFBIG))
        sigtimedwait(&signals, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

void recorder_complain(const char *format, ...)
{
    if (atomic_exchange(&has_complained, true))
        return;
    struct shield shield = shield_raise();
    char line[2 * ERROR_SIZE] = "mpilog: ";
    size_t size = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + size, sizeof line - size, format, arguments);
    va_end(arguments);
    size = strlen(line);
    line[size++] = '\n';
    write_without_signals(line, size);
    shield_lower(shield);
}

/* A lock needs no room on a full disk, and leaves nothing behind. It lasts until the process ends.
 * Where there are no locks, every process is the first. */
static bool is_first_to_fail(void)
{
    int directory = open(session.directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0 || flock(directory, LOCK_EX | LOCK_NB) == 0)
        return true;
    bool is_taken = errno == EWOULDBLOCK;
    close(directory);
    return !is_taken;
}

static const char *advice_for(int cause)
{
    switch (cause) {
    case EFBIG:
        return "raise ulimit -f";
    case ENOMEM:
        return "check ulimit -v";
    case EMFILE:
        return "raise ulimit -n";
    case ENOSPC:
    case EDQUOT:
        return "make room, or set MPE_TMPDIR to another disk";
    default:
        return "set MPE_TMPDIR to another directory";
    }
}

void session_fail(const char *path, int cause)
{
    session.is_recording = false;
    if (atomic_exchange(&session.has_failed, true))
        return;
    struct shield shield = shield_raise();
    if (is_first_to_fail()) {
        has_complained = false; /* a remark on a setting must not hide the loss of the log */
        recorder_complain("%s: %s; the log ends here and the program goes on; %s", path,
                          strerror(cause), advice_for(cause));
    }
    has_complained = true;
    shield_lower(shield);
}

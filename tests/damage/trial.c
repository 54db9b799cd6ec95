#include "tests/damage/trial.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"
#include "tests/damage/folder.h"

/* The clock on the wall only catches a command that sleeps for ever, so load cannot fail one. */
enum { MOST_BYTES = 1000000000, MOST_CPU_SECONDS = 10, MOST_WALL_SECONDS = 150 };

/* AddressSanitizer maps terabytes before main. */
extern void asan_start(void) __asm__("__asan_init") __attribute__((weak));

/* A macro, since C libraries differ in the type of `resource`. */
#define cap(resource, most) setrlimit(resource, &(struct rlimit){most, most})

static _Noreturn void become(const struct command *command, int said)
{
    if (!asan_start)
        cap(RLIMIT_AS, MOST_BYTES);
    cap(RLIMIT_FSIZE, MOST_BYTES);
    cap(RLIMIT_CPU, MOST_CPU_SECONDS + 1);
    cap(RLIMIT_CORE, 0);
    alarm(MOST_WALL_SECONDS);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(nothing, STDOUT_FILENO) >= 0 &&
        dup2(said, STDERR_FILENO) >= 0)
        execvp(command->words[0], command->words);
    _exit(127);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* Returns the status, as from wait. */
static int execute(struct trial *trial, const struct command *command)
{
    int said = memfd_create("said", MFD_CLOEXEC);
    pid_t child = said < 0 ? -1 : fork();
    if (child == 0)
        become(command, said);
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child)
        err(EXIT_FAILURE, "cannot run %s", command->words[0]);
    ssize_t size = pread(said, trial->said, sizeof trial->said - 1, 0);
    trial->said[size > 0 ? size : 0] = '\0';
    close(said);
    trial->seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    trial->peak_kib = usage.ru_maxrss;
    return status;
}

/* These are clear lines too, but they tell of a cap that was hit, or of a converter's crash. */
static bool tells_of_a_runaway(const char *said)
{
    static const char *const signs[] = {"of memory",        "no memory",      "llocate memory",
                                        "llocation failed", "File too large", "was stopped:"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(said, signs[i]))
            return true;
    return false;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *fault_in_words(const struct trial *trial, const char *program, const char *name)
{
    if (tells_of_a_runaway(trial->said))
        return "ran away";
    const char *last = NULL;
    for (const char *line = trial->said, *end; *line; line = end + 1) {
        end = strchr(line, '\n');
        /* As MPE's slog2printrecur says it. */
        if (end && starts_with(line, "Time Window is "))
            continue;
        if (!end || !starts_with(line, program) || line[strlen(program)] != ':')
            return "said something that is not a line of its own";
        if (last && !strstr(last, "warning"))
            return "gave more than one error";
        last = line;
    }
    return trial->is_refusal && (!last || !strstr(last, name)) ? "did not name the file" : NULL;
}

static const char *fault_in_files(const struct trial *trial, const struct command *command,
                                  struct folder_state before)
{
    struct folder_state after = folder_look();
    if (after.hidden_count > before.hidden_count ||
        (trial->is_refusal && after.new_count > before.new_count))
        return "left a file behind";
    if (after.is_as_given)
        return NULL;
    folder_reset();
    return command->rewrites && !trial->is_refusal ? NULL : "changed its input";
}

void trial_run(struct trial *trial, const struct command *command, const char *name)
{
    struct folder_state before = folder_look();
    int status = execute(trial, command);
    trial->is_refusal = status != 0;
    const char *in_files = fault_in_files(trial, command, before);
    const char *in_words = fault_in_words(trial, command->words[0], name);
    trial->fault = trial->seconds > MOST_CPU_SECONDS ? "took too long"
                   : WIFSIGNALED(status)             ? strsignal(WTERMSIG(status))
                   : WEXITSTATUS(status) > 1         ? "exited with neither 0 nor 1"
                   : in_words                        ? in_words
                                                     : in_files;
}

/* mpilog: becomes the program that it is given, with the recorder preloaded. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/invocation.h"
#include "common/memory.h"
#include "trace/record/first_rank.h"
#include "trace/record/launcher/preloading.h"
#include "trace/record/wrappers/selection.h"

/* As a shell ends when it cannot start a command. */
enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

static void print_help(void)
{
    fputs("Usage: mpiexec -n N mpilog [OPTION]... PROGRAM [ARGUMENT]...\n"
          "Record the MPI calls of a program, which needs no change, in PROGRAM.clog2.\n"
          "tviewer opens that log, even if the job was killed or is still running.\n"
          "\n"
          "  -o, --output NAME      write NAME.clog2, or into NAME if that is a directory\n"
          "  --only CALLS           record only these calls, such as p2p,Allreduce\n"
          "  --skip CALLS           record all but these, such as 'MPI_Comm_*,io'\n"
          "  --all-polls            keep each unsuccessful poll, not one state for a "
          "run\n" LAST_OPTIONS_HELP "\n"
          "CALLS are names or shell patterns, with or without MPI_, or the classes\n"
          "p2p, poll, collective, rma, io and other.\n"
          "\n"
          "Example: record a run, and look at it\n"
          "  mpiexec -n 4 mpilog ./app input.dat && tviewer app.clog2\n",
          stdout);
}

/* Every rank meets the same fault, and one says so. mpiexec ends a job when one rank fails, so the
 * others leave that one the time to. */
static int fail(int status, const struct error *err)
{
    if (is_first_rank())
        command_report("%s", err->text);
    else
        sleep(1);
    return status;
}

static void set_variable(const char *name, const char *value)
{
    if (setenv(name, value, 1) != 0)
        out_of_memory();
}

/* The recorder knows a directory by its spelling, since MPE's prefix may be the name of one. */
static void set_output(const char *name)
{
    struct stat status;
    bool lacks_slash =
        stat(name, &status) == 0 && S_ISDIR(status.st_mode) && name[strlen(name) - 1] != '/';
    char *output = must_format("%s%s", name, lacks_slash ? "/" : "");
    set_variable("MPILOG_OUTPUT", output);
    free(output);
}

/* Lists given more than once add up. */
static void add_calls(const char *variable, char **list, const char *calls)
{
    char *longer = *list ? must_format("%s,%s", *list, calls) : must_copy_text(calls);
    free(*list);
    *list = longer;
    set_variable(variable, longer);
}

/* The options reach the recorder through the environment. */
static bool take_options(struct invocation *call, struct error *err)
{
    char *only = NULL;
    char *skipped = NULL;
    for (int option; (option = invocation_next(call));) {
        if (option == 'o')
            set_output(call->value);
        else if (option == 'O')
            add_calls("MPILOG_ONLY", &only, call->value);
        else if (option == 'S')
            add_calls("MPILOG_SKIP", &skipped, call->value);
        else
            set_variable("MPILOG_ALL_POLLS", "yes");
    }
    bool understood = check_call_lists(only ? only : "", skipped ? skipped : "", err) &&
                      invocation_check(call, err);
    free(only);
    free(skipped);
    return understood;
}

static bool is_launcher(const char *program)
{
    static const char *const launchers[] = {"mpiexec", "mpirun", "srun"};
    for (size_t i = 0; i < COUNT_OF(launchers); i++)
        if (strncmp(basename(program), launchers[i], strlen(launchers[i])) == 0)
            return true;
    return false;
}

static int run(char **words)
{
    struct error err;
    if (is_launcher(words[0])) {
        error_format(&err, "put mpilog before the program, as in: mpiexec -n 4 mpilog ./app");
        return fail(EXIT_USAGE, &err);
    }
    if (!preload_recorder(words[0], &err) && is_first_rank())
        command_report("%s; it runs without a log", err.text);
    execvp(words[0], words);
    int cause = errno;
    bool lacks_dot = cause == ENOENT && !strchr(words[0], '/') && access(words[0], X_OK) == 0;
    error_format(&err, "%s: %s%s%s", words[0], strerror(cause), lacks_dot ? "; try ./" : "",
                 lacks_dot ? words[0] : "");
    return fail(cause == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, &err);
}

int main(int argc, char **argv)
{
    static const struct option known[] = {
        {"output", required_argument, NULL, 'o'},
        {"only", required_argument, NULL, 'O'},
        {"skip", required_argument, NULL, 'S'},
        {"all-polls", no_argument, NULL, 'P'},
        LAST_OPTIONS,
    };
    static const struct syntax syntax = {
        print_help, known, "o:", PROGRAM_OPERANDS, .operand = "program", .example = "./app"};
    struct invocation call = invocation_of(&syntax, argc, argv);
    struct error err;
    if (!take_options(&call, &err))
        return fail(EXIT_USAGE, &err);
    if (!call.answer)
        return run(call.operands);
    if (is_first_rank())
        call.answer();
    return command_finish(EXIT_OK);
}

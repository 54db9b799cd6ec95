/* Reads a command line, so that all commands have --help and --version and word mistakes alike.
 *
 *     struct invocation call = invocation_of(&syntax, argc, argv);
 *     for (int option; (option = invocation_next(&call));)
 *         take(option, call.value);
 *     if (!invocation_check(&call, err))
 *         ...
 *
 * A long option may have one dash, as in MPE, and options may follow operands. */
#ifndef COMMON_INVOCATION_H
#define COMMON_INVOCATION_H

#include <getopt.h>

#include "common/command.h"

enum { OPTION_HELP = 256, OPTION_VERSION, FIRST_OWN_OPTION };

/* Ends a command's table of options. */
/* clang-format off */
#define LAST_OPTIONS \
    {"h", no_argument, NULL, OPTION_HELP}, {"help", no_argument, NULL, OPTION_HELP}, \
    {"version", no_argument, NULL, OPTION_VERSION}, {0}
/* clang-format on */

/* Their lines in the help, whose descriptions start in column 26. */
#define LAST_OPTIONS_HELP                                                                          \
    "  -h, --help             show this help\n"                                                    \
    "  --version              show the version\n"

enum operand_rule {
    ONE_OPERAND,
    SOME_OPERANDS,
    SOME_WORDS,       /* unknown options count as operands */
    PROGRAM_OPERANDS, /* the first operand ends the options */
};

struct syntax {
    void (*print_help)(void);
    const struct option *options;
    const char *letters; /* as for getopt, or NULL */
    enum operand_rule rule;
    const char *operand, *example; /* for "name a trace, as in: tviewer run.slog2" */
    const char *for_several;       /* what to do in place of naming several, or NULL */
};

struct invocation {
    const struct syntax *syntax;
    int count;
    char **words;
    const char *value; /* of the last option; "" if it has none */
    char **operands;   /* they take the place of the first words, and end in NULL */
    int operand_count;
    void (*answer)(void); /* if set, all that the command is to do: print its help, for one */
    const char *unknown, *lacks_value; /* the first such option */
};

/* It is built on getopt, so a process reads one command line. */
struct invocation invocation_of(const struct syntax *syntax, int argc, char **argv);

/* The next of the command's own options, or 0 at the end. Help and mistakes are the end too. */
int invocation_next(struct invocation *call);

/* Whether the options were known, and the operands are as many as they should be. */
bool invocation_check(const struct invocation *call, struct error *err);

/* For a command that has nothing to wind up: returns only if there is work to do. */
void invocation_settle(const struct invocation *call);

/* Words the unknown option as an error, with what it may have been meant to be. Always false. */
bool invocation_refuse_unknown(const struct invocation *call, struct error *err);

/* Ends the process for a wrong command line. */
_Noreturn void refuse_usage(const char *format, ...) PRINTF_LIKE(1);

#endif

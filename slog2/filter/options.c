#include "slog2/filter/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/number_list.h"
#include "common/quantity.h"

enum { OPTION_REMOVE = WRITE_OPTION_END, OPTION_TIME, OPTION_RANKS };

static void print_help(void)
{
    const char *name = command_name();
    printf("Usage: %s [OPTION]... FILE.slog2\n"
           "Write a part of an SLOG2 trace, or all, as a new file of version 2.0.6.\n"
           "\n"
           "  --time FROM..TO        keep only this time, such as 20ms..40ms\n"
           "  --ranks LIST           keep only these ranks, such as 0-15,32\n"
           "  -r, --remove ID,...    leave out the categories with these indices\n"
           "%s%s\n"
           "Example: one second of a run, small enough to mail\n"
           "  %s --fold-polls --time 1s..2s -o part.slog2 run.slog2\n",
           name, write_options_help, LAST_OPTIONS_HELP, name);
}

static bool take_removed(struct filter_options *options, const char *list, struct error *err)
{
    for (const char *at = list; *at != '\0' || at == list;) {
        char *end;
        long index = strtol(at, &end, 10);
        if (end == at || index < INT32_MIN || index > INT32_MAX)
            return error_set(err, "-r %s: give category indices, as in 3,17; --drop takes names",
                             list);
        must_append(options->removed, options->removed_count, options->removed_room) =
            (int32_t)index;
        at = end + strspn(end, ", ");
    }
    return true;
}

static bool take_option(struct filter_options *options, int option, const char *value,
                        struct error *err)
{
    switch (option) {
    case OPTION_REMOVE:
        return take_removed(options, value, err);
    case OPTION_TIME:
        return read_time_option(value, &options->time.start, &options->time.end, err);
    case OPTION_RANKS:
        options->ranks = value;
        return check_ranks_option(value, err);
    default:
        return write_options_take(&options->write, option, value, err);
    }
}

struct filter_options filter_options_parse(int argc, char **argv)
{
    static const struct option known[] = {
        WRITE_OPTIONS,
        {"r", required_argument, NULL, OPTION_REMOVE},
        {"remove", required_argument, NULL, OPTION_REMOVE},
        {"time", required_argument, NULL, OPTION_TIME},
        {"ranks", required_argument, NULL, OPTION_RANKS},
        LAST_OPTIONS,
    };
    static const struct syntax syntax = {print_help, known, .operand = "trace",
                                         .example = "run.slog2"};
    struct filter_options options = {.time = {-INFINITY, INFINITY}};
    struct invocation call = invocation_of(&syntax, argc, argv);
    struct error err;
    for (int option; (option = invocation_next(&call));)
        if (!take_option(&options, option, call.value, &err))
            refuse_usage("%s", err.text);
    invocation_settle(&call);
    options.input = call.operands[0];
    return options;
}

void filter_options_free(struct filter_options *options)
{
    write_options_free(&options->write);
    free(options->removed);
}

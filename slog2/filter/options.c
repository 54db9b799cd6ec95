#include "slog2/filter/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/command.h"
#include "common/memory.h"
#include "common/number_list.h"
#include "common/quantity.h"

enum { OPTION_REMOVE = WRITE_OPTION_END, OPTION_TIME, OPTION_RANKS };

void filter_print_help(void)
{
    const char *name = command_name();
    printf("Usage: %s [OPTION]... FILE.slog2\n"
           "Write a part of an SLOG2 trace, or all of it, as a new file of version 2.0.6.\n"
           "\n"
           "  --time FROM..TO        keep only this time, such as 20ms..40ms\n"
           "  --ranks LIST           keep only these ranks, such as 0-15,32\n"
           "  -r, --remove ID,...    leave out the categories with these indices\n"
           "%s"
           "\n"
           "Example:\n"
           "  %s --fold-polls --time 1s..2s -o part.slog2 run.slog2\n",
           name, write_options_help, name);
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

bool filter_options_parse(struct filter_options *options, int argc, char **argv, struct error *err)
{
    static const struct option known[] = {
        WRITE_OPTIONS,
        {"r", required_argument, NULL, OPTION_REMOVE},
        {"remove", required_argument, NULL, OPTION_REMOVE},
        {"time", required_argument, NULL, OPTION_TIME},
        {"ranks", required_argument, NULL, OPTION_RANKS},
        {NULL, 0, NULL, 0},
    };
    *options = (struct filter_options){.time = {-INFINITY, INFINITY}};
    for (int option; (option = getopt_long_only(argc, argv, ":", known, NULL)) != -1;) {
        if (option == ':' || option == '?')
            return error_set(err, "%s %s; see %s --help", argv[optind - 1],
                             option == ':' ? "needs a value" : "is not an option", command_name());
        if (!take_option(options, option, optarg ? optarg : "", err))
            return false;
    }
    options->input = argv[optind];
    return options->write.help || options->write.version || optind + 1 == argc ||
           error_set(err, "name one trace, as in: %s run.slog2; see --help", command_name());
}

void filter_options_free(struct filter_options *options)
{
    write_options_free(&options->write);
    free(options->removed);
}

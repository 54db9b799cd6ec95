#include "tests/fuzz/support/logs.h"

#include <stdlib.h>

enum { MOST_LOGS = 4 };

char *put_logs(struct bytes input, const struct log_format *format, const char *prefix,
               const char *suffix)
{
    char *names = NULL;
    for (int i = 0; i < MOST_LOGS && input.size > 0; i++) {
        struct bytes log = take_until(&input, NEXT_FILE);
        const struct log_format *found = log_format_of(log.at, log.size);
        if (found && found != format) {
            free(names);
            return NULL;
        }
        char *path = must_format("%s%d%s", prefix, i, suffix);
        put_file(path, log);
        char *more = must_format("%s%s%s", names ? names : "", names ? " " : "", path);
        free(path);
        free(names);
        names = more;
    }
    return names;
}

void convert_logs(const char *names, unsigned way)
{
    static const char *const options[CONVERSIONS] = {"-q", "-ls 200 -nc 3 --fold-polls", "--sync",
                                                     "-tcc --drop MPI_S* -ls 1"};
    run_writer(converter_main, "traceTOslog2 %s %s", options[way % CONVERSIONS], names);
}

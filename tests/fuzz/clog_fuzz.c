/* CLOG 1 logs, through the converter. */
#include <stdlib.h>

#include "tests/fuzz/support/logs.h"
#include "trace/clog/events.h"

void fuzz(struct bytes input, unsigned use)
{
    char *names = put_logs(input, &clog_format, "", ".clog");
    if (names)
        convert_logs(names, use);
    free(names);
}

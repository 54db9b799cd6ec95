/* Text logs, through the converter. */
#include <stdlib.h>

#include "tests/fuzz/support/logs.h"

void fuzz(struct bytes input, unsigned use)
{
    char *names = put_logs(input, NULL, "", ".txt");
    if (names)
        convert_logs(names, use);
    free(names);
}

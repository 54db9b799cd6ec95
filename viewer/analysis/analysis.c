#include "viewer/analysis/analysis.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

static void PRINTF_LIST_LIKE(2)
    compose(struct sentence *sentence, const char *format, va_list arguments)
{
    vsnprintf(sentence->text, sizeof sentence->text, format, arguments);
}

void answer_say(struct answer *answer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(&answer->headline, format, arguments);
    va_end(arguments);
}

void answer_caveat(struct answer *answer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(&must_append(answer->caveats, answer->caveat_count, answer->caveat_room), format,
            arguments);
    va_end(arguments);
}

void answer_free(struct answer *answer)
{
    for (int i = 0; i < MOST_TABLES; i++)
        table_free(&answer->tables[i]);
    free(answer->caveats);
    *answer = (struct answer){0};
}

#include "common/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void error_format(struct error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text, sizeof err->text, format, arguments);
    va_end(arguments);
}

void error_format_at(struct error *err, int64_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text, sizeof err->text, format, arguments);
    va_end(arguments);
    error_format_prefix(err, "offset %" PRId64, offset);
}

void error_format_prefix(struct error *err, const char *format, ...)
{
    /* Half the room at most, so that a very long path cannot push out the cause. */
    char prefix[ERROR_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);

    struct error cause = *err;
    error_format(err, "%s: %s", prefix, cause.text);
}

#include "common/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/safe_text.h"

enum { STREAM_BUFFER_SIZE = 64 * 1024 }; /* what a pipe holds */

void output_flush(struct output *out)
{
    if (!out->stream || out->size == 0)
        return;
    if (out->error == 0 &&
        (fwrite(out->text, 1, out->size, out->stream) < out->size || fflush(out->stream) != 0))
        out->error = errno != 0 ? errno : EIO;
    out->size = 0;
}

void output_close(struct output *out)
{
    output_flush(out);
    free(out->text);
    *out = (struct output){.error = out->error};
    if (out->error != 0)
        errno = out->error;
}

void output_make_room(struct output *out, size_t size)
{
    output_flush(out);
    size_t wanted = out->size + size + 1;
    if (out->stream && wanted < STREAM_BUFFER_SIZE)
        wanted = STREAM_BUFFER_SIZE;
    must_reserve(out->text, out->room, wanted);
}

void output_safe_bytes(struct output *out, const char *bytes, size_t size)
{
    char *at = output_reserve(out, SAFE_TEXT_ROOM(size));
    out->size += safe_text(at, bytes, size);
}

void output_safe_text(struct output *out, const char *text)
{
    output_safe_bytes(out, text, strlen(text));
}

void output_format(struct output *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = must_format_list(format, arguments);
    va_end(arguments);
    output_text(out, text);
    free(text);
}

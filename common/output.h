/* A buffer for writing much text fast. With a stream it is emptied into that whenever it is full;
 * without one it grows, and holds `size` bytes of `text` with no NUL.
 *
 * Start from {.stream = stdout} or {0}. Failure is sticky: write freely, and look at `error`
 * wherever stopping early saves work. Running out of memory ends the process. */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include <stdio.h>
#include <string.h>

#include "common/error.h"
#include "common/number_text.h"

struct output {
    FILE *stream;
    char *text;
    size_t size, room;
    int error; /* the errno of the first write that failed */
};

void output_flush(struct output *out);

/* Flushes and frees. After a failed write, errno is its cause, as command_finish expects. */
void output_close(struct output *out);

void output_make_room(struct output *out, size_t size);

/* Where up to `size` bytes can go; add those written to out->size. */
static inline char *output_reserve(struct output *out, size_t size)
{
    if (size >= out->room - out->size)
        output_make_room(out, size);
    return out->text + out->size;
}

static inline void output_bytes(struct output *out, const char *bytes, size_t size)
{
    if (size > 0)
        memcpy(output_reserve(out, size), bytes, size);
    out->size += size;
}

static inline void output_text(struct output *out, const char *text)
{
    output_bytes(out, text, strlen(text));
}

static inline void output_char(struct output *out, char c)
{
    output_bytes(out, &c, 1);
}

static inline void output_integer(struct output *out, int64_t value)
{
    char *at = output_reserve(out, NUMBER_TEXT_ROOM);
    out->size += integer_text(at, value);
}

static inline void output_hex(struct output *out, uint64_t value)
{
    char *at = output_reserve(out, NUMBER_TEXT_ROOM);
    out->size += hex_text(at, value);
}

static inline void output_double(struct output *out, double value, enum notation notation)
{
    char *at = output_reserve(out, NUMBER_TEXT_ROOM);
    out->size += double_text(at, value, notation);
}

static inline void output_float(struct output *out, float value, enum notation notation)
{
    char *at = output_reserve(out, NUMBER_TEXT_ROOM);
    out->size += float_text(at, value, notation);
}

/* For text from a trace: see safe_text. */
void output_safe_bytes(struct output *out, const char *bytes, size_t size);
void output_safe_text(struct output *out, const char *text);

void output_format(struct output *out, const char *format, ...) PRINTF_LIKE(2);

#endif

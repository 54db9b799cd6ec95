#include "convert/textlog/lines.h"

#include <stdlib.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"

enum { CHUNK = 64 << 10 };

bool text_lines_open(struct text_lines *lines, const char *path, struct error *err)
{
    *lines = (struct text_lines){.room = CHUNK};
    if (!input_file_open(&lines->file, path, err))
        return false;
    lines->text = must_allocate(lines->room, 1);
    return true;
}

static bool read_more(struct text_lines *lines, struct error *err)
{
    lines->end -= lines->start;
    if (lines->start > 0)
        memmove(lines->text, lines->text + lines->start, lines->end);
    lines->start = 0;
    int64_t left = lines->file.size - lines->offset;
    size_t size = left < CHUNK ? (size_t)left : CHUNK;
    must_reserve(lines->text, lines->room, lines->end + size + 1);
    if (!input_file_read(&lines->file, lines->offset, lines->text + lines->end, size, err))
        return false;
    lines->offset += (int64_t)size;
    lines->end += size;
    lines->text[lines->end] = '\0';
    return true;
}

/* Of the text before the next CR or LF, or before the end of the file. */
static bool find_length(struct text_lines *lines, size_t *length, struct error *err)
{
    for (*length = 0;;) {
        *length += strcspn(lines->text + lines->start + *length, "\r\n");
        if (*length > LONGEST_TEXT_LINE)
            return error_past_limit(err, LONGEST_TEXT_LINE, "bytes in a line");
        if (lines->start + *length < lines->end)
            return lines->text[lines->start + *length] != '\0' ||
                   error_set(err, "holds a NUL byte, so it is no text; write the log again");
        if (lines->offset == lines->file.size)
            return true;
        if (!read_more(lines, err))
            return false;
    }
}

bool text_lines_next(struct text_lines *lines, char **line, struct error *err)
{
    size_t length;
    for (*line = NULL; find_length(lines, &length, err);) {
        if (lines->start == lines->end)
            return true;
        char *text = lines->text + lines->start;
        char ending = text[length];
        lines->start += length + (ending != '\0');
        if (length == 0 && lines->returns > 0) {
            lines->returns = ending == '\r' ? lines->returns + 1 : 0;
            continue;
        }
        /* Without an LF after them, each of those CRs ended a line. */
        lines->number += lines->returns > 0 ? lines->returns : 1;
        lines->returns = ending == '\r';
        text[length] = '\0';
        *line = text;
        return true;
    }
    lines->number++;
    return false;
}

void text_lines_close(struct text_lines *lines)
{
    input_file_close(&lines->file);
    free(lines->text);
}

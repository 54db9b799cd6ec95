/* The lines of a text file, which may end in LF, CR or any number of CRs before an LF. */
#ifndef CONVERT_TEXTLOG_LINES_H
#define CONVERT_TEXTLOG_LINES_H

#include "common/input_file.h"

struct text_lines {
    struct input_file file;
    int64_t offset; /* of what is not yet read */
    int64_t number; /* of the latest line, or of the one that failed */
    char *text;
    size_t start, end, room; /* what is read and not yet given */
    int64_t returns;         /* the CRs in a row after the latest line */
};

/* Errors leave the path for the caller to prefix. After a failure there is nothing to close. */
bool text_lines_open(struct text_lines *lines, const char *path, struct error *err);

/* `*line` is NULL at the end. It may be changed, and lasts until the next call. */
bool text_lines_next(struct text_lines *lines, char **line, struct error *err);

void text_lines_close(struct text_lines *lines);

#endif

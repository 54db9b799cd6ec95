/* A TRACE-API library for a log with lines of "RANK START END STEP", such as "0 0.5 0.75 12".
 * From the top of the source tree:
 *
 *     cc -shared -fPIC -I. -o libsteps.so tests/examples/trace_plugin.c
 *     traceTOslog2 --plugin libsteps.so -o steps.slog2 steps.log
 *
 * It has no maps and no composites, so it leaves their functions out. See trace_API(3). */
#include <arpa/inet.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "convert/plugin/trace_API.h" /* once installed, <trace_API.h> */

#define NAME "step"
#define FORMAT "number=%d"

enum { STEP_CATEGORY = 1 };
enum { CANNOT_OPEN = 1, BAD_LINE, NO_ROOM };

struct _trace_file {
    FILE *stream;
    bool gave_category;
    int rank, step;
    double times[2];
};

const char *TRACE_Get_err_string(int code)
{
    switch (code) {
    case CANNOT_OPEN:
        return "cannot open the log";
    case BAD_LINE:
        return "a line is not RANK START END STEP";
    case NO_ROOM:
        return "an array is too short";
    default:
        return "Name a log with lines of RANK START END STEP.";
    }
}

int TRACE_Open(const char filespec[], TRACE_file *file)
{
    *file = NULL;
    if (strcmp(filespec, "-h") == 0)
        return 0;
    TRACE_file log = calloc(1, sizeof *log);
    if (log)
        log->stream = fopen(filespec, "r");
    if (!log || !log->stream) {
        free(log);
        return CANNOT_OPEN;
    }
    *file = log;
    return 0;
}

int TRACE_Close(TRACE_file *file)
{
    fclose((*file)->stream);
    free(*file);
    *file = NULL;
    return 0;
}

int TRACE_Peek_next_kind(TRACE_file file, TRACE_Rec_Kind_t *kind)
{
    *kind = TRACE_CATEGORY;
    if (!file->gave_category)
        return 0;
    /* NOLINTNEXTLINE(cert-err34-c) */
    int fields = fscanf(file->stream, "%d %lf %lf %d", &file->rank, &file->times[0],
                        &file->times[1], &file->step);
    *kind = fields == EOF ? TRACE_EOF : TRACE_PRIMITIVE_DRAWABLE;
    return fields == EOF || fields == 4 ? 0 : BAD_LINE;
}

/* Hands over `count` elements of `size` bytes by the four parameters of an array. */
static bool give(const void *elements, int count, size_t size, int *n, void *base, int *pos,
                 int max)
{
    if (count > max - *pos)
        return false;
    memcpy((char *)base + (size_t)*pos * size, elements, (size_t)count * size);
    *n = count;
    *pos += count;
    return true;
}

int TRACE_Peek_next_category(TRACE_file file, int *n_name, int *n_format, int *n_methods)
{
    (void)file;
    *n_name = strlen(NAME);
    *n_format = strlen(FORMAT);
    *n_methods = 0;
    return 0;
}

int TRACE_Get_next_category(TRACE_file file, TRACE_Category_head_t *head, int *n_name,
                            char name_base[], int *name_pos, int name_max, int *n_format,
                            char format_base[], int *format_pos, int format_max, int *n_methods,
                            int method_base[], int *method_pos, int method_max)
{
    file->gave_category = true;
    *head = (TRACE_Category_head_t){STEP_CATEGORY, TRACE_SHAPE_STATE, 0, 160, 0, 255, 1};
    bool fits = give(NAME, strlen(NAME), 1, n_name, name_base, name_pos, name_max) &&
                give(FORMAT, strlen(FORMAT), 1, n_format, format_base, format_pos, format_max) &&
                give("", 0, sizeof(int), n_methods, method_base, method_pos, method_max);
    return fits ? 0 : NO_ROOM;
}

int TRACE_Peek_next_primitive(TRACE_file file, double *start, double *end, int *n_times,
                              int *n_lines, int *n_bytes)
{
    *start = file->times[0];
    *end = file->times[1];
    *n_times = *n_lines = 2;
    *n_bytes = sizeof(uint32_t);
    return 0;
}

int TRACE_Get_next_primitive(TRACE_file file, int *category, int *n_times, double time_base[],
                             int *time_pos, int time_max, int *n_lines, int line_base[],
                             int *line_pos, int line_max, int *n_bytes, char byte_base[],
                             int *byte_pos, int byte_max)
{
    int lines[] = {file->rank, file->rank};
    uint32_t step = htonl((uint32_t)file->step); /* info is big-endian */
    *category = STEP_CATEGORY;
    bool fits = give(file->times, 2, sizeof(double), n_times, time_base, time_pos, time_max) &&
                give(lines, 2, sizeof(int), n_lines, line_base, line_pos, line_max) &&
                give(&step, sizeof step, 1, n_bytes, byte_base, byte_pos, byte_max);
    return fits ? 0 : NO_ROOM;
}

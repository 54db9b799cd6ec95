/* A TRACE-API library that gives a category, a map, a state, a composite of two states and an
 * arrow of an undefined category. Its filespec names a fault to commit on the way, or is "none". */
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "convert/plugin/trace_API.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

static struct _trace_file {
    char fault[64];
    int items, primitives;
} state;

static bool has(const char *fault)
{
    return strcmp(state.fault, fault) == 0;
}

static void give(const void *elements, int count, size_t size, int *n, void *base, int *pos)
{
    memcpy(base, elements, (size_t)count * size);
    *n = *pos = count;
}

const char *TRACE_Get_err_string(int code)
{
    return has("mute") ? NULL : "it \033[31mbroke\n";
}

int TRACE_Open(const char filespec[], TRACE_file *file)
{
    snprintf(state.fault, sizeof state.fault, "%s", filespec);
    *file = &state;
    return has("mute") ? 5 : 0;
}

int TRACE_Close(TRACE_file *file)
{
    return has("close") ? 9 : 0;
}

int TRACE_Peek_next_kind(TRACE_file file, TRACE_Rec_Kind_t *kind)
{
    static const TRACE_Rec_Kind_t kinds[] = {TRACE_CATEGORY,           TRACE_YCOORDMAP,
                                             TRACE_PRIMITIVE_DRAWABLE, TRACE_COMPOSITE_DRAWABLE,
                                             TRACE_PRIMITIVE_DRAWABLE, TRACE_EOF};
    *kind = has("kind") ? (TRACE_Rec_Kind_t)7 : kinds[file->items++];
    return 0;
}

int TRACE_Peek_next_category(TRACE_file file, int *n_name, int *n_format, int *n_methods)
{
    *n_name = has("huge name") ? INT_MAX : 4;
    *n_format = 4;
    *n_methods = 1;
    return 0;
}

int TRACE_Get_next_category(TRACE_file file, TRACE_Category_head_t *head, int *n_name,
                            char name_base[], int *name_pos, int name_max, int *n_format,
                            char format_base[], int *format_pos, int format_max, int *n_methods,
                            int method_base[], int *method_pos, int method_max)
{
    *head = (TRACE_Category_head_t){1, has("shape") ? 9 : TRACE_SHAPE_STATE, 1, 2, 3, 4, 1};
    give("work", 4, 1, n_name, name_base, name_pos);
    give(has("format") ? "n=%f" : "n=%h", 4, 1, n_format, format_base, format_pos);
    give((int[]){1}, 1, sizeof(int), n_methods, method_base, method_pos);
    return 0;
}

int TRACE_Peek_next_ycoordmap(TRACE_file file, int *n_rows, int *n_columns, int *max_column_name,
                              int *max_title, int *n_methods)
{
    *n_rows = has("rows") ? INT_MAX : 2;
    *n_columns = has("columns") ? 0 : 3;
    *max_column_name = sizeof "node";
    *max_title = sizeof "Nodes";
    *n_methods = 0;
    return 0;
}

int TRACE_Get_next_ycoordmap(TRACE_file file, char *title, char **column_names, int *n_cells,
                             int cell_base[], int *cell_pos, int cell_max, int *n_methods,
                             int method_base[], int *method_pos, int method_max)
{
    memcpy(title, "Nodes", sizeof "Nodes");
    memcpy(column_names[0], "node", sizeof "node");
    memcpy(column_names[1], "core", sizeof "core");
    give((int[]){0, 7, 8, 1, 7, 9}, has("cells") ? 5 : 6, sizeof(int), n_cells, cell_base,
         cell_pos);
    return 0;
}

int TRACE_Peek_next_primitive(TRACE_file file, double *start, double *end, int *n_times,
                              int *n_lines, int *n_bytes)
{
    *start = ++file->primitives;
    *end = *start + 0.5;
    *n_times = has("negative") ? -2 : 2;
    *n_lines = *n_bytes = 2;
    return has("code") && file->primitives == 3 ? 42 : 0;
}

/* The states have one line for both of their times. */
int TRACE_Get_next_primitive(TRACE_file file, int *category, int *n_times, double time_base[],
                             int *time_pos, int time_max, int *n_lines, int line_base[],
                             int *line_pos, int line_max, int *n_bytes, char byte_base[],
                             int *byte_pos, int byte_max)
{
    bool is_arrow = file->primitives == 4;
    double times[] = {file->primitives, has("nan") ? NAN : file->primitives + 0.5};
    *category = is_arrow ? 77 : 1;
    give(times, has("no times") ? 0 : 2, sizeof(double), n_times, time_base, time_pos);
    if (!has("no lines"))
        give((int[]){0, 1}, is_arrow ? 2 : 1, sizeof(int), n_lines, line_base, line_pos);
    if (!is_arrow)
        give((char[]){0, (char)file->primitives}, has("short info") ? 1 : 2, 1, n_bytes, byte_base,
             byte_pos);
    if (has("overrun"))
        *n_times = 1000;
    return 0;
}

int TRACE_Peek_next_composite(TRACE_file file, double *start, double *end, int *n_primitives,
                              int *n_bytes)
{
    *start = 2;
    *end = 3.5;
    *n_primitives = has("members") ? -1 : 2;
    *n_bytes = 2;
    return 0;
}

int TRACE_Get_next_composite(TRACE_file file, int *category, int *n_bytes, char byte_base[],
                             int *byte_pos, int byte_max)
{
    *category = 1;
    give((char[]){1, 0}, 2, 1, n_bytes, byte_base, byte_pos);
    return 0;
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */

/* The TRACE-API: the functions by which a library of yours feeds a log of any format to
 * `traceTOslog2 --plugin`. Source and binaries written for MPE's header fit. See trace_API(3).
 *
 * Every function returns 0, or a code of your own for TRACE_Get_err_string.
 *
 * The converter peeks at the next item's kind, peeks at its sizes, and then gets it. An array comes
 * as four parameters `n, base, pos, max`: store the elements from base[*pos] on and below
 * base[max], set *n to their number, and add that to *pos. Text in such an array has no NUL. */
#ifndef TRACE_API_H
#define TRACE_API_H

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming,*-reserved-identifier,cert-dcl*): MPE's names */

#ifdef __GNUC__
#define TRACE_EXPORT __attribute__((visibility("default")))
#else
#define TRACE_EXPORT
#endif

#define TRACE_int64_t long long

/* The library defines the structure as it likes. */
typedef struct _trace_file *TRACE_file;

typedef enum {
    TRACE_EOF = 0,
    TRACE_PRIMITIVE_DRAWABLE = 1,
    TRACE_COMPOSITE_DRAWABLE = 2,
    TRACE_CATEGORY = 3,
    TRACE_YCOORDMAP = 4
} TRACE_Rec_Kind_t;

#define TRACE_SHAPE_EVENT 0
#define TRACE_SHAPE_STATE 1
#define TRACE_SHAPE_ARROW 2

#define TRACE_METHOD_CONNECT_COMPOSITE_STATE 1

typedef struct {
    int index;
    int shape;
    int red, green, blue, alpha; /* 0 to 255 */
    int width;
} TRACE_Category_head_t;

/* To answer a filespec such as "-h", set *file to NULL and return 0: the text of code 0 is shown.
 */
TRACE_EXPORT int TRACE_Open(const char filespec[], TRACE_file *file);
TRACE_EXPORT int TRACE_Close(TRACE_file *file);
TRACE_EXPORT const char *TRACE_Get_err_string(int code);

TRACE_EXPORT int TRACE_Peek_next_kind(TRACE_file file, TRACE_Rec_Kind_t *kind);

/* The format describes the info of the category's drawables, as in "tag=%d". */
TRACE_EXPORT int TRACE_Peek_next_category(TRACE_file file, int *n_name, int *n_format,
                                          int *n_methods);
TRACE_EXPORT int TRACE_Get_next_category(TRACE_file file, TRACE_Category_head_t *head, int *n_name,
                                         char name_base[], int *name_pos, int name_max,
                                         int *n_format, char format_base[], int *format_pos,
                                         int format_max, int *n_methods, int method_base[],
                                         int *method_pos, int method_max);

/* The cells come row by row. The first column is the line, and has no name.
 * The title and the names end in a NUL, which their sizes include. */
TRACE_EXPORT int TRACE_Peek_next_ycoordmap(TRACE_file file, int *n_rows, int *n_columns,
                                           int *max_column_name, int *max_title, int *n_methods);
TRACE_EXPORT int TRACE_Get_next_ycoordmap(TRACE_file file, char *title, char **column_names,
                                          int *n_cells, int cell_base[], int *cell_pos,
                                          int cell_max, int *n_methods, int method_base[],
                                          int *method_pos, int method_max);

/* Each vertex is a time in seconds and a line. The info holds the format's values, big-endian. */
TRACE_EXPORT int TRACE_Peek_next_primitive(TRACE_file file, double *start, double *end,
                                           int *n_times, int *n_lines, int *n_bytes);
TRACE_EXPORT int TRACE_Get_next_primitive(TRACE_file file, int *category, int *n_times,
                                          double time_base[], int *time_pos, int time_max,
                                          int *n_lines, int line_base[], int *line_pos,
                                          int line_max, int *n_bytes, char byte_base[],
                                          int *byte_pos, int byte_max);

/* Its members follow through the two functions above, without TRACE_Peek_next_kind. */
TRACE_EXPORT int TRACE_Peek_next_composite(TRACE_file file, double *start, double *end,
                                           int *n_primitives, int *n_bytes);
TRACE_EXPORT int TRACE_Get_next_composite(TRACE_file file, int *category, int *n_bytes,
                                          char byte_base[], int *byte_pos, int byte_max);

/* Never called. */
TRACE_EXPORT int TRACE_Get_next_method(TRACE_file file, char name[], char extra[], int *id);
TRACE_EXPORT int TRACE_Get_position(TRACE_file file, TRACE_int64_t *offset);
TRACE_EXPORT int TRACE_Set_position(TRACE_file file, TRACE_int64_t offset);

/* NOLINTEND(readability-identifier-naming,*-reserved-identifier,cert-dcl*) */

#ifdef __cplusplus
}
#endif

#endif

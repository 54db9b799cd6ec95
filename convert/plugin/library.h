/* A loaded TRACE-API library. */
#ifndef CONVERT_PLUGIN_LIBRARY_H
#define CONVERT_PLUGIN_LIBRARY_H

#include "common/error.h"
#include "convert/plugin/trace_API.h"

/* The functions for maps and composites are NULL if the library has none. */
struct library {
    __typeof__(TRACE_Open) *open;
    __typeof__(TRACE_Close) *close;
    __typeof__(TRACE_Get_err_string) *get_err_string;
    __typeof__(TRACE_Peek_next_kind) *peek_kind;
    __typeof__(TRACE_Peek_next_category) *peek_category;
    __typeof__(TRACE_Get_next_category) *get_category;
    __typeof__(TRACE_Peek_next_primitive) *peek_primitive;
    __typeof__(TRACE_Get_next_primitive) *get_primitive;
    __typeof__(TRACE_Peek_next_ycoordmap) *peek_map;
    __typeof__(TRACE_Get_next_ycoordmap) *get_map;
    __typeof__(TRACE_Peek_next_composite) *peek_composite;
    __typeof__(TRACE_Get_next_composite) *get_composite;
};

/* A bare name is looked for in the working directory, and then as the dynamic linker does.
 * It stays loaded, since it may have left threads or handlers behind. Errors lack the name. */
bool library_load(struct library *library, const char *name, struct error *err);

/* Whether `code`, which `function` returned, is 0. If not, the error has the library's words. */
bool library_succeeded(const struct library *library, const char *function, int code,
                       struct error *err);

#endif

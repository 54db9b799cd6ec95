#include "convert/plugin/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"

static const struct {
    const char *name;
    size_t offset;
    bool is_optional;
} functions[] = {
    {"TRACE_Open", offsetof(struct library, open), false},
    {"TRACE_Close", offsetof(struct library, close), false},
    {"TRACE_Get_err_string", offsetof(struct library, get_err_string), false},
    {"TRACE_Peek_next_kind", offsetof(struct library, peek_kind), false},
    {"TRACE_Peek_next_category", offsetof(struct library, peek_category), false},
    {"TRACE_Get_next_category", offsetof(struct library, get_category), false},
    {"TRACE_Peek_next_primitive", offsetof(struct library, peek_primitive), false},
    {"TRACE_Get_next_primitive", offsetof(struct library, get_primitive), false},
    {"TRACE_Peek_next_ycoordmap", offsetof(struct library, peek_map), true},
    {"TRACE_Get_next_ycoordmap", offsetof(struct library, get_map), true},
    {"TRACE_Peek_next_composite", offsetof(struct library, peek_composite), true},
    {"TRACE_Get_next_composite", offsetof(struct library, get_composite), true},
};

static void *open_handle(const char *name, struct error *err)
{
    char local[NAME_MAX + sizeof "./"];
    if (!strchr(name, '/') && access(name, F_OK) == 0) {
        snprintf(local, sizeof local, "./%s", name);
        name = local;
    }
    /* Binding at once makes an undefined symbol a message, and not an abort halfway. */
    void *handle = dlopen(name, RTLD_NOW);
    if (handle)
        return handle;
    const char *cause = dlerror();
    size_t length = strlen(name);
    if (strncmp(cause, name, length) == 0 && cause[length] == ':')
        cause += length + strlen(": ");
    error_format(err, "%s; name a library built with cc -shared -fPIC, as in trace_API(3)", cause);
    return NULL;
}

bool library_load(struct library *library, const char *name, struct error *err)
{
    void *handle = open_handle(name, err);
    if (!handle)
        return false;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *function = dlsym(handle, functions[i].name);
        if (!function && !functions[i].is_optional)
            return error_set(err, "has no function %s; see trace_API(3)", functions[i].name);
        memcpy((char *)library + functions[i].offset, &function, sizeof function);
    }
    return true;
}

bool library_succeeded(const struct library *library, const char *function, int code,
                       struct error *err)
{
    if (code == 0)
        return true;
    const char *text = library->get_err_string(code);
    if (!text)
        text = "the library does not say why";
    size_t size = strnlen(text, ERROR_SIZE);
    while (size > 0 && strchr(" \r\n", text[size - 1]))
        size--;
    return error_set(err, "%s failed with code %d: %.*s", function, code, (int)size, text);
}

/* An archive's functions. Each name becomes a category when it is first called. */
#ifndef TRACE_ARCHIVE_FUNCTIONS_H
#define TRACE_ARCHIVE_FUNCTIONS_H

#include "trace/definitions.h"

struct function {
    char *name;
    uint32_t category; /* KEY_ABSENT until it is called */
    bool is_mpi;
    bool is_transfer; /* an MPI call that sends or receives on the communicator that it is given */
};

/* Starts zeroed but for `definitions`. */
struct functions {
    struct definitions *definitions;
    struct function *items;
    size_t count, room;
    struct key_table by_id, categories_by_name;
    uint32_t colors_used;
};

void functions_free(struct functions *functions);

/* An OTF stream may give an ID its own meaning; scope 0 is that of all. */
void functions_add(struct functions *functions, uint32_t scope, uint32_t id, const char *name);

/* One that was never added is named by its ID. The result lives until the next call. */
const struct function *functions_call(struct functions *functions, uint32_t scope, uint32_t id);

#endif

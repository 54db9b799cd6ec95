/* Apart from the states, since the command mpilog needs the names without the recorder. */
#include "trace/record/wrappers/states.h"

static const char *const names[CALL_ID_COUNT] = {
    "MPI_Init",
    "MPI_Init_thread",
    "MPI_Finalize",
#define CALL(name, ...) "MPI_" #name,
#define COUNTED CALL
#include "trace/record/wrappers/calls.def"
};

const char *call_name(enum call_id id)
{
    return names[id];
}

#include "trace/record/mpe/world.h"

#ifndef CLOG_NOMPI

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>

#include "trace/record/first_rank.h"
#include "trace/record/mpe/unwrapped_comms.h"

/* libmpe.a is built without the wrappers. */
__attribute__((weak)) const struct log_comm *wrapped_comm(MPI_Comm comm);

bool world_has_wrappers(void)
{
    return wrapped_comm != NULL;
}

const void *world_preloaded(const char *symbol)
{
    if (world_has_wrappers())
        return NULL;
    int error = errno;
    const void *found = dlsym(RTLD_NEXT, symbol);
    if (!found)
        dlerror();
    errno = error;
    return found;
}

bool world_start(void)
{
    int has_started;
    PMPI_Initialized(&has_started);
    if (has_started)
        return !world_has_ended();
    if (is_first_rank())
        fputs("mpilog: MPE_Init_log came before MPI_Init, and so calls it\n", stderr);
    return PMPI_Init(NULL, NULL) == MPI_SUCCESS;
}

bool world_has_ended(void)
{
    int has_ended;
    PMPI_Finalized(&has_ended);
    return has_ended;
}

void world_prepare_comms(void)
{
    if (!world_has_wrappers())
        unwrapped_comms_prepare();
}

const struct log_comm *world_comm(MPI_Comm comm)
{
    if (comm == MPI_COMM_WORLD)
        return recorder_world();
    if (comm == MPI_COMM_SELF)
        return recorder_self();
    if (comm == MPI_COMM_NULL)
        return NULL;
    return world_has_wrappers() ? wrapped_comm(comm) : unwrapped_comm(comm);
}

bool world_is_nobody(int peer)
{
    return peer == MPI_PROC_NULL;
}

#else

bool world_has_wrappers(void)
{
    return false;
}

const void *world_preloaded(const char *symbol)
{
    (void)symbol;
    return NULL;
}

bool world_start(void)
{
    return true;
}

bool world_has_ended(void)
{
    return false;
}

void world_prepare_comms(void)
{
}

const struct log_comm *world_comm(MPI_Comm comm)
{
    (void)comm;
    return recorder_world();
}

bool world_is_nobody(int peer)
{
    return peer < 0;
}

#endif

/* Keeps the recorder out of a program that is linked with another MPI. Their handles differ in
 * size, so no wrapper could even pass a call on: the program is started again without the library.
 */
#include <dlfcn.h>
#include <errno.h>
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

#include "trace/record/first_rank.h"
#include "trace/record/preload/library_name.h"
#include "trace/record/recorder.h"

#ifdef OPEN_MPI
#define OWN_MPI "Open MPI"
#define OTHER_MPI "MPICH"
#define OTHER_MPI_SYMBOL "MPIR_Dup_fn"
#else
#define OWN_MPI "MPICH"
#define OTHER_MPI "Open MPI"
#define OTHER_MPI_SYMBOL "ompi_mpi_comm_world"
#endif

static bool drop_from_preload(void)
{
    const char *list = getenv("LD_PRELOAD");
    const char *name = list ? strstr(list, RECORDER_LIBRARY) : NULL;
    if (!name)
        return false;
    const char *start = name;
    while (start > list && !strchr(": ", start[-1]))
        start--;
    char *rest;
    if (asprintf(&rest, "%.*s%s", (int)(start - list), list, name + strlen(RECORDER_LIBRARY)) < 0)
        return false;
    bool dropped = setenv("LD_PRELOAD", rest, 1) == 0;
    free(rest);
    return dropped;
}

/* glibc gives a constructor the program's arguments. */
__attribute__((constructor)) static void guard(int argc, char **argv)
{
    (void)argc;
    int error = errno;
    if (dlsym(RTLD_DEFAULT, OTHER_MPI_SYMBOL) && drop_from_preload()) {
        if (is_first_rank())
            recorder_complain("%s is linked with " OTHER_MPI ", but mpilog was built for " OWN_MPI
                              ", so it runs without a log; build mpilog with that MPI's MPICC",
                              program_invocation_short_name);
        execv("/proc/self/exe", argv);
    }
    dlerror();
    errno = error;
}

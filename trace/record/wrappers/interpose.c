#include "trace/record/wrappers/interpose.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "trace/record/recorder.h"

static int missing_call(void)
{
    return MPI_ERR_INTERN;
}

any_function *look_up_next(const char *name)
{
    int error = errno;
    any_function *function = (any_function *)missing_call;
    void *address = dlsym(RTLD_NEXT, name);
    if (address)
        memcpy(&function, &address, sizeof function);
    else
        recorder_complain("no shared library has %s; link the program with the shared libraries "
                          "of the MPI that mpilog was built for",
                          name);
    errno = error;
    return function;
}

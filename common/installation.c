#include "common/installation.h"

#include <libgen.h>
#include <limits.h>
#include <unistd.h>

#include "common/memory.h"

#define OWN_FILE "/proc/self/exe"

/* Unlike realpath, readlink still works after an upgrade has replaced the running program. Without
 * /proc the result names what is missing, and fails when it is used. */
char *installed_file(const char *name)
{
    char path[PATH_MAX + 1] = "";
    return must_format("%s/%s", readlink(OWN_FILE, path, PATH_MAX) > 0 ? dirname(path) : OWN_FILE,
                       name);
}

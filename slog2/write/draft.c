/* A shared name is "INODE PATH". The inode tells the draft from whatever else a path under /proc
 * may mean on another host or in another container. */
#include "slog2/write/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *shared_name(const struct output_file *file, uintmax_t inode)
{
    char *name;
    int length = file->is_named ? asprintf(&name, "%ju %s", inode, file->draft_path)
                                : asprintf(&name, "%ju /proc/%ld/fd/%d", inode, (long)getpid(),
                                           file->descriptor);
    return length < 0 ? NULL : name;
}

char *draft_share(struct output_file *file, bool spans_hosts, struct error *err)
{
    if (spans_hosts && !output_file_name_draft(file, err))
        return NULL;
    struct stat status;
    char *name = fstat(file->descriptor, &status) == 0 ? shared_name(file, status.st_ino) : NULL;
    if (!name)
        error_format(err, "cannot create it: %s; name an output elsewhere", strerror(errno));
    return name;
}

static bool is_the_draft(const char *path, uintmax_t inode)
{
    struct stat status;
    return strncmp(path, "/proc/", 6) != 0 ||
           (stat(path, &status) == 0 && status.st_ino == inode && status.st_nlink == 0);
}

bool draft_attach(struct output_file *file, const char *name, struct error *err)
{
    char *path;
    uintmax_t inode = strtoumax(name, &path, 10);
    path += *path == ' ';
    *file = (struct output_file){.descriptor = -1, .path = strdup(path)};
    errno = file->path ? ENOENT : ENOMEM;
    if (file->path && is_the_draft(path, inode))
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return file->descriptor >= 0 ||
           error_set(err,
                     "cannot open the first process's draft: %s; name an output in a folder "
                     "that all processes share",
                     strerror(errno));
}

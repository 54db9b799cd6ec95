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

static bool link_beside_output(struct output_file *file, uintmax_t inode)
{
    const char *slash = strrchr(file->path, '/');
    int directory = slash ? (int)(slash - file->path) + 1 : 0;
    char *name;
    if (asprintf(&name, "%.*s.%.100s.%ju.part", directory, file->path, file->path + directory,
                 inode) < 0)
        return false;
    if (linkat(AT_FDCWD, file->draft_path, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0) {
        free(name);
        return false;
    }
    free(file->draft_path);
    file->draft_path = name;
    file->is_named = true;
    output_file_guard_draft(file);
    return true;
}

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
    struct stat status;
    bool is_reachable = fstat(file->descriptor, &status) == 0 &&
                        (file->is_named || !spans_hosts || link_beside_output(file, status.st_ino));
    char *name = is_reachable ? shared_name(file, status.st_ino) : NULL;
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

bool draft_detach(struct output_file *file, struct error *err)
{
    int closed = close(file->descriptor);
    file->descriptor = -1;
    return closed == 0 ||
           error_set(err, "cannot write: %s; free some space or name an output elsewhere",
                     strerror(errno));
}

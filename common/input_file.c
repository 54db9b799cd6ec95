#include "common/input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file_kind.h"

static bool measure(struct input_file *file, const char *path, struct error *err)
{
    struct stat status;
    if (fstat(file->descriptor, &status) != 0)
        return error_set(err, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return file_kind_refuse(file_kind_at(path), NULL, err);
    if (!S_ISREG(status.st_mode))
        return error_set(err, "is a pipe or a device; save the trace to a file first");
    if (status.st_size == 0)
        return error_set(err, "is empty; check that the program that wrote it finished");
    file->size = status.st_size;
    return true;
}

bool input_file_open(struct input_file *file, const char *path, struct error *err)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->descriptor < 0)
        return error_set(err, "%s", strerror(errno));
    if (measure(file, path, err))
        return true;
    input_file_close(file);
    return false;
}

void input_file_close(struct input_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}

bool input_file_read(const struct input_file *file, int64_t offset, void *bytes, size_t size,
                     struct error *err)
{
    for (char *at = bytes; size > 0;) {
        ssize_t got = pread(file->descriptor, at, size, offset);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return error_at(err, offset, "cannot read: %s", strerror(errno));
        if (got == 0)
            return error_at(err, offset, "the file shrank while it was open; open it again");
        at += got;
        offset += got;
        size -= (size_t)got;
    }
    return true;
}

#include "trace/record/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* A window is as large as the file before it, so a short run reserves little. */
enum { FIRST_WINDOW = 16 << 10, LARGEST_WINDOW = 256 << 10 };

static int64_t budget;
static _Atomic int64_t mapped_bytes, file_count;

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t page_start(int64_t offset)
{
    return offset - offset % getpagesize();
}

static int64_t page_end(int64_t offset)
{
    return page_start(offset + getpagesize() - 1);
}

static int64_t largest_file(void)
{
    struct rlimit limit;
    bool has_limit = getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < INT64_MAX;
    return has_limit ? (int64_t)limit.rlim_cur : INT64_MAX;
}

void mapped_files_share(int64_t bytes)
{
    budget = bytes;
}

/* Descriptors */

/* A program that has closed its standard output must not print into the log. */
static int open_apart(const char *path, int flags)
{
    int descriptor = open(path, flags | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    int higher = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return higher;
}

static bool is_own(const struct mapped_file *file, int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == file->device &&
           status.st_ino == file->inode;
}

/* The program may have closed the descriptor, and have a file of its own under that number. */
static int regain_descriptor(struct mapped_file *file)
{
    if (is_own(file, file->descriptor))
        return 0;
    file->descriptor = open_apart(file->path, 0);
    if (file->descriptor < 0)
        return errno;
    if (is_own(file, file->descriptor))
        return 0;
    close(file->descriptor);
    file->descriptor = -1;
    return ESTALE;
}

int mapped_file_create(struct mapped_file *file, char *path)
{
    unlink(path); /* truncating it would kill a process that still has it mapped */
    *file = (struct mapped_file){.path = path, .descriptor = open_apart(path, O_CREAT | O_EXCL)};
    file_count++;
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return errno;
    file->device = status.st_dev;
    file->inode = status.st_ino;
    return 0;
}

void mapped_file_close(struct mapped_file *file, int64_t size)
{
    mapped_file_unmap(file);
    file_count--;
    if (regain_descriptor(file) != 0)
        return;
    if (size < file->size && ftruncate(file->descriptor, size) == 0)
        file->size = size;
    close(file->descriptor);
    file->descriptor = -1;
}

/* Writing */

static int write_whole(struct mapped_file *file, int64_t offset, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = pwrite(file->descriptor, bytes, size, offset);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return written < 0 ? errno : ENOSPC;
        bytes += written;
        size -= (size_t)written;
        offset += written;
        file->size = most(file->size, offset);
    }
    return 0;
}

int mapped_file_write(struct mapped_file *file, int64_t offset, const void *bytes, size_t size)
{
    int cause = offset + (int64_t)size > largest_file() ? EFBIG : regain_descriptor(file);
    return cause ? cause : write_whole(file, offset, bytes, size);
}

/* Unlike fallocate, this works on every file system and leaves the pages in the cache, in large
 * pieces, which halves the cost of a record. */
static int write_zeros(struct mapped_file *file, int64_t end)
{
    static uint8_t zeros[LARGEST_WINDOW]; /* only read, and so takes no memory */
    int cause = 0;
    while (cause == 0 && file->size < end)
        cause = write_whole(file, file->size, zeros, (size_t)least(end - file->size, sizeof zeros));
    return cause;
}

/* The window */

static int64_t window_end_for(const struct mapped_file *file, int64_t offset, size_t size)
{
    int64_t unused = budget - mapped_bytes + (int64_t)file->window_size;
    int64_t share = least(unused, budget / file_count);
    int64_t wanted = least(most(offset, FIRST_WINDOW), least(share, LARGEST_WINDOW));
    return most(page_start(offset) + page_start(wanted), page_end(offset + (int64_t)size));
}

int mapped_file_reserve(struct mapped_file *file, int64_t offset, size_t size)
{
    int64_t needed = offset + (int64_t)size;
    int64_t end = least(window_end_for(file, offset, size), largest_file());
    int cause = regain_descriptor(file);
    if (cause)
        return cause;
    cause = write_zeros(file, end);
    if (file->size >= needed)
        return 0; /* a disk that has just filled may still have given enough */
    return cause ? cause : EFBIG;
}

void mapped_file_unmap(struct mapped_file *file)
{
    if (file->window)
        munmap(file->window, file->window_size);
    mapped_bytes -= (int64_t)file->window_size;
    file->window = NULL;
    file->window_size = 0;
}

/* One call costs less than a fault for each page. And where reserving promises nothing, as on a
 * file system that copies on write, it returns the error that a store would get as SIGBUS. */
static int populate(void *window, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    if (madvise(window, size, MADV_POPULATE_WRITE) != 0 && errno == EFAULT)
        return ENOSPC;
#endif
    return 0;
}

int mapped_file_map(struct mapped_file *file, int64_t offset, size_t size)
{
    int64_t start = page_start(offset);
    size_t length = (size_t)(least(window_end_for(file, offset, size), file->size) - start);
    mapped_file_unmap(file);
    void *window = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, file->descriptor, start);
    if (window == MAP_FAILED)
        return errno;
    file->window = window;
    file->window_start = start;
    file->window_size = length;
    mapped_bytes += (int64_t)length;
    int cause = populate(window, length);
    if (cause)
        mapped_file_unmap(file);
    return cause;
}

#include "slog2/fetch.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/uio.h>
#include <time.h>

enum { NAP_NANOSECONDS = 50000, MOST_NAPS = 20000 };

void fetch_begin(const struct slog2_file *file, struct slog2_block block)
{
    if (file_holds(file, block))
        posix_fadvise(file->input.descriptor, block.offset, block.size, POSIX_FADV_WILLNEED);
}

/* It tries the middle, since the pages at the ends may have come with a neighbour.
 * Not every file system can tell. */
static bool would_wait(const struct slog2_file *file, struct slog2_block block)
{
#ifdef RWF_NOWAIT
    char byte;
    return file_holds(file, block) &&
           preadv2(file->input.descriptor, &(struct iovec){&byte, 1}, 1,
                   block.offset + block.size / 2, RWF_NOWAIT) < 0 &&
           errno == EAGAIN;
#else
    (void)file;
    (void)block;
    return false;
#endif
}

bool fetch_is_late(const struct slog2_file *file, struct slog2_block block, int *naps)
{
    if (*naps >= MOST_NAPS)
        return false;
    if (!would_wait(file, block)) {
        *naps = 0;
        return false;
    }
    ++*naps;
    nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    return true;
}

#include "tests/fuzz/support/fence.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "tests/fuzz/support/scratch.h"
#include "viewer/heap.h"

#define OWN_DESCRIPTORS "/proc/self/fd/"

enum { TICKS_PER_SECOND = 4000, NANOSECONDS_PER_TICK = 1000000000 / TICKS_PER_SECOND };

enum { MOST_FILES = 256 };

static long ticks;
static ino_t inodes[MOST_FILES];
static size_t inode_count;

/* The product hashes inodes, so they are numbered in the order in which they are met. */
static int renumber(int result, struct stat *status)
{
    if (result != 0)
        return result;
    size_t place = 0;
    while (place < inode_count && inodes[place] != status->st_ino)
        place++;
    if (place == inode_count && inode_count < MOST_FILES)
        inodes[inode_count++] = status->st_ino;
    status->st_dev = 1;
    status->st_ino = 1 + place;
    return 0;
}

static int refuse(void)
{
    errno = EACCES;
    return -1;
}

static bool allows(const char *path)
{
    return scratch_holds(path) || refuse() == 0;
}

/* The writer reads its nameless draft back by such a name. */
static bool names_a_draft(const char *path)
{
    size_t length = strlen(OWN_DESCRIPTORS);
    struct stat status;
    return strncmp(path, OWN_DESCRIPTORS, length) == 0 && !strchr(path + length, '/') &&
           stat(path, &status) == 0 && status.st_nlink == 0;
}

int fenced_open(const char *path, int flags, ...)
{
    return names_a_draft(path) || allows(path) ? open(path, flags, 0600) : -1;
}

FILE *fenced_fopen(const char *path, const char *mode)
{
    return allows(path) ? fopen(path, mode) : NULL;
}

DIR *fenced_opendir(const char *path)
{
    return allows(path) ? opendir(path) : NULL;
}

int fenced_scandir(const char *path, struct dirent ***entries, int (*takes)(const struct dirent *),
                   int (*compare)(const struct dirent **, const struct dirent **))
{
    return allows(path) ? scandir(path, entries, takes, compare) : -1;
}

int fenced_stat(const char *path, struct stat *status)
{
    return names_a_draft(path) || allows(path) ? renumber(stat(path, status), status) : -1;
}

int fenced_mkdir(const char *path, mode_t mode)
{
    return allows(path) ? mkdir(path, mode) : -1;
}

int fenced_unlink(const char *path)
{
    return allows(path) ? unlink(path) : -1;
}

int fenced_rename(const char *from, const char *to)
{
    return allows(from) && allows(to) ? rename(from, to) : -1;
}

pid_t fenced_fork(void)
{
    return refuse();
}

int fenced_execv(const char *path, char *const *arguments)
{
    (void)path;
    (void)arguments;
    return refuse();
}

void steady_reset(void)
{
    ticks = 0;
    inode_count = 0;
}

int steady_fstat(int descriptor, struct stat *status)
{
    return renumber(fstat(descriptor, status), status);
}

/* Time passes only by being asked for, and fast enough that work in slices is interrupted. */
int steady_clock_gettime(clockid_t clock, struct timespec *now)
{
    (void)clock;
    ticks++;
    *now = (struct timespec){1 + ticks / TICKS_PER_SECOND,
                             ticks % TICKS_PER_SECOND * NANOSECONDS_PER_TICK};
    return 0;
}

/* No job is running that a reader of its parts could wait for. */
int steady_nanosleep(const struct timespec *wanted, struct timespec *left)
{
    (void)wanted;
    (void)left;
    return 0;
}

/* With one core, the product starts no thread. */
int lone_getaffinity(pid_t process, size_t size, cpu_set_t *cores)
{
    (void)process;
    CPU_ZERO_S(size, cores);
    CPU_SET_S(0, size, cores);
    return 0;
}

int lone_getcpu(void)
{
    return 0;
}

/* In place of viewer/heap.c, which is for one call in a process. */
void heap_prepare(void)
{
}

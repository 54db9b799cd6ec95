#include "trace/record/job/claim.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/part_files.h"
#include "trace/record/job/speech.h"

#define LOCK_NAME "/.lock"
#define LAST_WORD_NAME ".ended"

enum {
    LOCK_PATH_SIZE = PATH_MAX + sizeof LOCK_NAME,
    LAST_WORD_PATH_SIZE = PATH_MAX + sizeof "/" LAST_WORD_NAME,
    MOST_ATTEMPTS = 8,
};

static const char *lock_path(const struct claim *claim, char path[LOCK_PATH_SIZE])
{
    snprintf(path, LOCK_PATH_SIZE, "%s" LOCK_NAME, claim->path);
    return path;
}

/* Moves the parts into the directory `target`, or removes them if that is negative. */
static bool clear_parts(const char *path, int target)
{
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    int cause = 0;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        const char *name = entry->d_name;
        if (!(part_name_parse(name, &(struct part_file){0}) || strcmp(name, LAST_WORD_NAME) == 0) ||
            (target >= 0 && renameat(dirfd(directory), name, target, name) == 0))
            continue;
        if (unlinkat(dirfd(directory), name, 0) != 0 && errno != ENOENT)
            cause = errno;
    }
    closedir(directory);
    errno = cause;
    return cause == 0;
}

static bool names_job(int lock, const struct clog2_gid *job)
{
    uint8_t named[sizeof *job];
    return pread(lock, named, sizeof named, 0) == sizeof named &&
           memcmp(named, (const uint8_t *)job, sizeof named) == 0;
}

/* Where the file system has no locks, every directory seems free. */
static bool is_locked_by_another(int lock)
{
    struct flock whole = {.l_type = F_WRLCK};
    return fcntl(lock, F_OFD_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES);
}

static bool was_removed(int lock)
{
    struct stat status;
    return fstat(lock, &status) == 0 && status.st_nlink == 0;
}

/* Closing a second descriptor makes NFS show the name to the other nodes. */
static bool sign(int lock, const struct clog2_gid *job)
{
    errno = ENOSPC; /* of a short write */
    return pwrite(lock, job, sizeof *job, 0) == sizeof *job && close(dup(lock)) == 0;
}

static enum claim_result try_to_take(struct claim *claim, const struct clog2_gid *job)
{
    char path[LOCK_PATH_SIZE];
    if (mkdir(claim->path, 0777) != 0 && errno != EEXIST)
        return CLAIM_FAILED;
    claim->lock = open(lock_path(claim, path), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (claim->lock < 0)
        return CLAIM_FAILED;
    bool is_ours = names_job(claim->lock, job);
    if (is_ours || is_locked_by_another(claim->lock)) {
        close(claim->lock);
        return is_ours ? CLAIM_OURS : CLAIM_BUSY;
    }
    if (was_removed(claim->lock)) {
        close(claim->lock);
        errno = ENOENT;
        return CLAIM_FAILED;
    }
    claim->is_holder = true;
    if (clear_parts(claim->path, -1) && sign(claim->lock, job))
        return CLAIM_OURS;
    int cause = errno;
    claim_release(claim);
    errno = cause;
    return CLAIM_FAILED;
}

enum claim_result claim_take(struct claim *claim, const struct clog2_gid *job)
{
    /* A job that is ending may remove the directory at any step. */
    enum claim_result result = try_to_take(claim, job);
    for (int i = 1; i < MOST_ATTEMPTS && result == CLAIM_FAILED && errno == ENOENT; i++)
        result = try_to_take(claim, job);
    return result;
}

void claim_set_aside(const struct claim *claim, const char *path)
{
    if (!claim->is_holder)
        return;
    mkdir(path, 0777);
    clear_parts(path, -1);
    int target = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (target < 0)
        return;
    clear_parts(claim->path, target);
    close(target);
}

static const char *last_word_path(const struct claim *claim, char path[LAST_WORD_PATH_SIZE])
{
    snprintf(path, LAST_WORD_PATH_SIZE, "%s/" LAST_WORD_NAME, claim->path);
    return path;
}

static bool is_said(const void *path)
{
    struct stat status;
    return stat(path, &status) != 0 || status.st_size > 0;
}

bool claim_last_word(const struct claim *claim)
{
    char path[LAST_WORD_PATH_SIZE];
    if (mknod(last_word_path(claim, path), S_IFREG | 0666, 0) == 0 || errno != EEXIST)
        return true;
    wait_briefly(is_said, path);
    return false;
}

void claim_end_last_word(const struct claim *claim)
{
    char path[LAST_WORD_PATH_SIZE];
    (void)!truncate(last_word_path(claim, path), 1);
}

void claim_release(struct claim *claim)
{
    if (!claim->is_holder)
        return;
    char path[LOCK_PATH_SIZE];
    unlink(lock_path(claim, path));
    close(claim->lock);
    rmdir(claim->path);
    claim->is_holder = false;
}

#include "viewer/log/stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/archive_files.h"
#include "common/command.h"
#include "common/hash.h"
#include "common/store.h"

#define SELF_LABEL "\nMade by tviewer as "
#define LOG_LABEL " from "

enum {
    SELF_PART_SIZE = sizeof SELF_LABEL - 1 + 16,
    STAMP_SIZE = SELF_PART_SIZE + sizeof LOG_LABEL - 1 + 16 + 1,
    SAMPLE_SIZE = 16384,
};

struct stamp {
    char text[STAMP_SIZE + 1];
};

static uint64_t hash_number(uint64_t hash, int64_t number)
{
    uint8_t bytes[sizeof number];
    store_i64(bytes, number);
    return hash_more(hash, bytes, sizeof bytes);
}

static uint64_t hash_time(uint64_t hash, struct timespec time)
{
    return hash_number(hash_number(hash, time.tv_sec), time.tv_nsec);
}

/* Both ends are sampled, because some file systems keep whole seconds. The device is left out,
 * because each node of a cluster has its own number for a shared one. */
static uint64_t fingerprint(uint64_t hash, int descriptor, const struct stat *status, off_t size)
{
    hash = hash_number(hash_number(hash, (int64_t)status->st_ino), size);
    hash = hash_time(hash, status->st_mtim);
    uint8_t sample[SAMPLE_SIZE];
    off_t sample_size = size < SAMPLE_SIZE ? size : SAMPLE_SIZE;
    for (int end = 0; end < 2; end++) {
        ssize_t got = pread(descriptor, sample, (size_t)sample_size, end * (size - sample_size));
        hash = hash_more(hash, sample, got > 0 ? (size_t)got : 0);
    }
    return hash;
}

/* A sum, because a directory lists its files in any order. */
static void add_part(const struct stat *part, void *sum)
{
    uint64_t hash = hash_number(hash_number(HASH_START, (int64_t)part->st_ino), part->st_size);
    *(uint64_t *)sum += hash_time(hash_time(hash, part->st_mtim), part->st_ctim);
}

struct log_identity log_identity_of(const struct input_file *log, const char *path)
{
    const char *name = basename(path);
    struct stat status = {0};
    fstat(log->descriptor, &status);
    uint64_t hash = hash_bytes(TVIEWER_VERSION, sizeof TVIEWER_VERSION);
    /* Unlike the time of modification, that of the last change cannot be set back. */
    hash = hash_time(hash, status.st_ctim);
    archive_visit_files(path, add_part, &hash);
    return (struct log_identity){hash_bytes(name, strlen(name)),
                                 fingerprint(hash, log->descriptor, &status, status.st_size),
                                 status.st_uid, false};
}

struct log_identity parts_identity_of(const char *merged)
{
    const char *name = basename(merged);
    return (struct log_identity){hash_bytes(name, strlen(name)), .may_change_unseen = true};
}

/* `size` is the result's without a stamp. */
static struct stamp stamp_for(int descriptor, const struct stat *status, off_t size,
                              const struct log_identity *log)
{
    struct stamp stamp;
    snprintf(stamp.text, sizeof stamp.text, SELF_LABEL "%016" PRIx64 LOG_LABEL "%016" PRIx64 "\n",
             fingerprint(log->name, descriptor, status, size), log->contents);
    return stamp;
}

static enum standing standing_of_open(int descriptor, const struct log_identity *log)
{
    struct stat status;
    struct stamp found;
    if (fstat(descriptor, &status) != 0 || status.st_size < STAMP_SIZE ||
        pread(descriptor, found.text, STAMP_SIZE, status.st_size - STAMP_SIZE) != STAMP_SIZE)
        return RESULT_FOREIGN;
    struct stamp wanted = stamp_for(descriptor, &status, status.st_size - STAMP_SIZE, log);
    bool is_mine = status.st_uid == geteuid();
    if (!log->may_change_unseen && memcmp(found.text, wanted.text, STAMP_SIZE) == 0 &&
        (is_mine || status.st_uid == log->owner))
        return RESULT_CURRENT;
    bool is_untouched = memcmp(found.text, wanted.text, SELF_PART_SIZE) == 0;
    return is_mine && is_untouched ? RESULT_OUTDATED : RESULT_FOREIGN;
}

enum standing standing_of(const char *result, const struct log_identity *log)
{
    int descriptor = open(result, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT ? RESULT_ABSENT : RESULT_FOREIGN;
    enum standing standing = standing_of_open(descriptor, log);
    close(descriptor);
    return standing;
}

static bool stamp_open(int descriptor, const struct log_identity *log)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    struct stamp stamp = stamp_for(descriptor, &status, status.st_size, log);
    errno = ENOSPC; /* what a short write means */
    return pwrite(descriptor, stamp.text, STAMP_SIZE, status.st_size) == STAMP_SIZE &&
           futimens(descriptor, (struct timespec[]){status.st_atim, status.st_mtim}) == 0;
}

bool stamp_result(const char *result, const struct log_identity *log)
{
    int descriptor = open(result, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor < 0)
        return false;
    bool stamped = stamp_open(descriptor, log);
    return close(descriptor) == 0 && stamped;
}

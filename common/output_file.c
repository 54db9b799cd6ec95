#include "common/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"

enum { MOST_GUARDED = 16, LONGEST_STEM = 100 };

static _Atomic(const char *) guarded[MOST_GUARDED];

static void replace_guarded(const char *old, const char *new)
{
    for (size_t i = 0; i < MOST_GUARDED; i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&guarded[i], &expected, new))
            return;
    }
}

static void remove_drafts(int number)
{
    for (size_t i = 0; i < MOST_GUARDED; i++) {
        const char *path = guarded[i];
        if (path)
            unlink(path);
    }
    raise(number);
}

void catch_ending_signals(void (*handler)(int number))
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction before;
        /* Under nohup, a hang-up must stay ignored. */
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

void output_files_guard(void)
{
    catch_ending_signals(remove_drafts);
}

static bool cannot(const struct output_file *file, struct error *err, const char *what)
{
    bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    bool is_denied = errno == EACCES && file->is_in_place;
    return error_set(err, "cannot %s: %s; %s%s elsewhere", what, strerror(errno),
                     is_full     ? "free some space or "
                     : is_denied ? "make its directory writable or "
                                 : "",
                     file->is_in_place ? "work on a copy" : "name an output");
}

static int directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* A name beside `path` that no other process on any node is likely to choose. NULL on failure. */
static char *hidden_name(const char *path)
{
    static atomic_uint drafts;
    char host[32] = "";
    gethostname(host, sizeof host - 1);
    int directory = directory_length(path);
    char *name;
    return asprintf(&name, "%.*s.%.*s.%s.%ld.%u.part", directory, path, LONGEST_STEM,
                    path + directory, host, (long)getpid(), drafts++) < 0
               ? NULL
               : name;
}

/* A nameless file vanishes even with SIGKILL. NFS and Lustre have none. */
static bool open_nameless(struct output_file *file)
{
    char *directory;
    if (asprintf(&directory, "%.*s.", directory_length(file->path), file->path) < 0)
        return false;
    file->descriptor = open(directory, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    free(directory);
    char *link;
    if (file->descriptor < 0 || asprintf(&link, "/proc/self/fd/%d", file->descriptor) < 0)
        return false;
    if (access(link, F_OK) == 0)
        file->draft_path = link;
    else
        free(link);
    return file->draft_path != NULL;
}

static bool open_hidden(struct output_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->draft_path = hidden_name(file->path);
    file->descriptor =
        file->draft_path ? open(file->draft_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666) : -1;
    file->is_named = file->descriptor >= 0;
    if (file->is_named)
        replace_guarded(NULL, file->draft_path);
    return file->is_named;
}

static bool open_draft(struct output_file *file, const char *path, struct error *err)
{
    struct stat older;
    bool exists = stat(path, &older) == 0;
    if (!exists && (errno != ENOENT || *path == '\0'))
        return cannot(file, err, "create it");
    if (exists && !S_ISREG(older.st_mode))
        return error_set(err, "is a %s; name a plain file as the output",
                         S_ISDIR(older.st_mode) ? "directory" : "pipe or a device");
    file->path = exists ? realpath(path, NULL) : strdup(path);
    if (!file->path || (!open_nameless(file) && !open_hidden(file))) {
        cannot(file, err, exists && file->is_in_place ? "replace it" : "create it");
        output_file_close(file);
        return false;
    }
    if (exists) {
        /* Only root may give a file away; others keep it. */
        (void)!fchown(file->descriptor, older.st_uid, older.st_gid);
        fchmod(file->descriptor, older.st_mode & 0777);
    }
    return true;
}

bool output_name_check(const char *path, struct error *err)
{
    if (strcmp(path, "-") == 0)
        return error_set(err, "-o -: the output cannot go down a pipe; name a file");
    return path[0] != '\0' || error_set(err, "-o needs the name of a file");
}

bool output_file_open(struct output_file *file, const char *path, struct error *err)
{
    *file = (struct output_file){.descriptor = -1};
    return open_draft(file, path, err);
}

bool output_file_open_in_place(struct output_file *file, const char *path, struct error *err)
{
    *file = (struct output_file){.descriptor = -1, .is_in_place = true};
    return open_draft(file, path, err);
}

bool output_file_write(const struct output_file *file, int64_t offset, const void *bytes,
                       size_t size, struct error *err)
{
    for (const char *at = bytes; size > 0;) {
        ssize_t written = pwrite(file->descriptor, at, size, offset);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return cannot(file, err, "write");
        at += written;
        offset += written;
        size -= (size_t)written;
    }
    return true;
}

bool output_file_sync(const struct output_file *file, struct error *err)
{
    return fsync(file->descriptor) == 0 || cannot(file, err, "write");
}

bool output_file_name_draft(struct output_file *file, struct error *err)
{
    if (file->is_named)
        return true;
    char *name = hidden_name(file->path);
    if (!name || linkat(AT_FDCWD, file->draft_path, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0) {
        cannot(file, err, "create it");
        free(name);
        return false;
    }
    free(file->draft_path);
    file->draft_path = name;
    file->is_named = true;
    replace_guarded(NULL, name);
    return true;
}

bool output_file_end_writing(struct output_file *file, struct error *err)
{
    /* NFS reports a full disk only when the file is closed. */
    int closed = close(file->descriptor);
    file->descriptor = -1;
    return closed == 0 || cannot(file, err, "write");
}

bool output_file_commit(struct output_file *file, struct error *err)
{
    /* A link cannot replace a file, so a nameless draft takes a hidden name on its way. */
    if (!output_file_name_draft(file, err) || !output_file_end_writing(file, err))
        return false;
    if (rename(file->draft_path, file->path) != 0)
        return cannot(file, err, "replace it");
    replace_guarded(file->draft_path, NULL);
    file->is_named = false;
    return true;
}

void output_file_close(struct output_file *file)
{
    if (!file->path)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->is_named) {
        unlink(file->draft_path);
        replace_guarded(file->draft_path, NULL);
    }
    free(file->draft_path);
    free(file->path);
    *file = (struct output_file){.descriptor = -1};
}

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

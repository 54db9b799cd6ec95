#include "tests/fuzz/support/scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/fuzz/support/fuzz.h"

static char *directory;
static int origin;

static void remove_directory(void)
{
    rmdir(directory);
}

static void make_directory(void)
{
    const char *base = getenv("TMPDIR");
    char *pattern = must_format("%s/fuzz.XXXXXX", base ? base : "/dev/shm");
    expect(mkdtemp(pattern) && (directory = realpath(pattern, NULL)), "cannot make %s", pattern);
    free(pattern);
    atexit(remove_directory);
    origin = open(".", O_PATH | O_CLOEXEC);
    clearenv();
    setenv("HOME", ".", true);
    setenv("TMPDIR", ".", true);
    setenv("LC_ALL", "C.UTF-8", true);
}

void scratch_enter(void)
{
    if (!directory)
        make_directory();
    expect(chdir(directory) == 0, "cannot enter %s", directory);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

void scratch_leave(void)
{
    expect(nftw(directory, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0 && fchdir(origin) == 0,
           "cannot empty %s", directory);
}

bool scratch_holds(const char *path)
{
    size_t length = strlen(directory);
    if (strstr(path, ".."))
        return false;
    return path[0] != '/' ||
           (strncmp(path, directory, length) == 0 && (path[length] == '/' || path[length] == '\0'));
}

void put_file(const char *path, struct bytes content)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        char *parent = must_format("%.*s", (int)(slash - path), path);
        mkdir(parent, 0700);
        free(parent);
    }
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    expect(write(file, content.at, content.size) == (ssize_t)content.size, "cannot write %s", path);
    close(file);
}

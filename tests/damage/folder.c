#include "tests/damage/folder.h"

#include <err.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"

/* Every member is dated so, which any write would undo. */
enum { GIVEN_AT = 1000000000, OPEN_DIRECTORIES = 16 };

static struct member *members;
static size_t member_count, member_room;
static struct folder_state seen;

struct member *folder_member(const char *path)
{
    for (size_t i = 0; i < member_count; i++)
        if (strcmp(members[i].path, path) == 0)
            return &members[i];
    return NULL;
}

void member_give(struct member *member, const uint8_t *bytes, size_t size)
{
    static const struct timespec dates[] = {{.tv_sec = GIVEN_AT}, {.tv_sec = GIVEN_AT}};
    member->given = bytes;
    member->given_size = size;
    int file = open(member->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || write(file, bytes, size) != (ssize_t)size ||
        ftruncate(file, (off_t)size) != 0 || futimens(file, dates) != 0 || close(file) != 0)
        err(EXIT_FAILURE, "%s", member->path);
}

static void walk(int (*visit)(const char *, const struct stat *, int, struct FTW *))
{
    if (nftw(".", visit, OPEN_DIRECTORIES, FTW_PHYS | FTW_DEPTH) != 0)
        err(EXIT_FAILURE, "cannot walk the directory");
}

static const char *without_dot(const char *path)
{
    return path[1] == '/' ? path + 2 : path;
}

static int load(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)place;
    struct member member = {.path = must_copy_text(without_dot(path))};
    if (type == FTW_F) {
        member.size = (size_t)status->st_size;
        member.bytes = must_allocate(member.size, 1);
        int file = open(path, O_RDONLY | O_CLOEXEC);
        if (file < 0 || read(file, member.bytes, member.size) != status->st_size)
            err(EXIT_FAILURE, "%s", path);
        close(file);
        member_give(&member, member.bytes, member.size);
    }
    must_append(members, member_count, member_room) = member;
    return 0;
}

void folder_load(void)
{
    walk(load);
}

void folder_free(void)
{
    for (size_t i = 0; i < member_count; i++) {
        free(members[i].path);
        free(members[i].bytes);
    }
    free(members);
}

static bool is_as_given(const struct member *member)
{
    struct stat status;
    return !member->bytes || (stat(member->path, &status) == 0 && status.st_mtime == GIVEN_AT &&
                              (size_t)status.st_size == member->given_size);
}

static int count_new(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type;
    if (!folder_member(without_dot(path))) {
        seen.new_count++;
        seen.hidden_count += path[place->base] == '.';
    }
    return 0;
}

struct folder_state folder_look(void)
{
    seen = (struct folder_state){.is_as_given = true};
    walk(count_new);
    for (size_t i = 0; i < member_count; i++)
        seen.is_as_given &= is_as_given(&members[i]);
    return seen;
}

static int remove_new(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return folder_member(without_dot(path)) ? 0 : remove(path);
}

void folder_reset(void)
{
    walk(remove_new);
    for (size_t i = 0; i < member_count; i++)
        if (!is_as_given(&members[i]))
            member_give(&members[i], members[i].given, members[i].given_size);
}

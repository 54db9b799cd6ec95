#include "common/part_files.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/memory.h"

static bool is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Takes digits and a dot. */
static bool take_number(const char **name, int32_t *number)
{
    char *end;
    long long value = strtoll(*name, &end, 10);
    if (!isdigit((unsigned char)**name) || *end != '.' || value >= INT32_MAX)
        return false;
    *number = (int32_t)value;
    *name = end + 1;
    return true;
}

bool part_name_parse(const char *name, struct part_file *part)
{
    return take_number(&name, &part->world_rank) && take_number(&name, &part->thread) &&
           strcmp(name, "clog2") == 0;
}

static void consider(struct part_files *files, const char *name)
{
    struct part_file part;
    if (!part_name_parse(name, &part))
        return;
    part.path = must_format("%s/%s", files->directory, name);
    must_append(files->items, files->count, files->room) = part;
}

static int compare_parts(const void *left, const void *right)
{
    const struct part_file *a = left;
    const struct part_file *b = right;
    return a->world_rank != b->world_rank ? a->world_rank - b->world_rank : a->thread - b->thread;
}

static void list_parts(struct part_files *files)
{
    DIR *directory = opendir(files->directory);
    if (!directory) {
        files->fault = errno == ENOENT ? 0 : errno;
        return;
    }
    for (const struct dirent *entry; (entry = readdir(directory));)
        consider(files, entry->d_name);
    closedir(directory);
    if (files->count > 0)
        qsort(files->items, files->count, sizeof *files->items, compare_parts);
}

/* Spelled so that its last component is its name. */
static char *tidy_directory(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    char *real = path[length - 1] == '.' ? realpath(path, NULL) : NULL;
    return real ? real : must_format("%.*s", (int)length, path);
}

/* A copy under another name is known by its files. */
static bool find_in_directory(struct part_files *files, const char *path)
{
    files->directory = tidy_directory(path);
    list_parts(files);
    const char *suffix = strrchr(files->directory, '.');
    bool has_suffix = suffix && strcmp(suffix, CLOG2_PARTS_SUFFIX) == 0;
    files->merged = has_suffix
                        ? must_format("%.*s", (int)(suffix - files->directory), files->directory)
                        : must_format("%s.clog2", files->directory);
    return has_suffix || files->count > 0;
}

bool part_files_find(struct part_files *files, const char *path)
{
    *files = (struct part_files){0};
    if (is_directory(path))
        return find_in_directory(files, path);
    files->merged = must_copy_text(path);
    files->directory = must_format("%s" CLOG2_PARTS_SUFFIX, path);
    if (!is_directory(files->directory))
        return false;
    list_parts(files);
    return true;
}

bool part_files_find_listed(struct part_files *files, const char *const *paths, size_t count,
                            size_t *listed)
{
    *files = (struct part_files){0};
    size_t length = (size_t)(basename(paths[0]) - paths[0]);
    struct part_files named = {0};
    for (struct part_file part = {0}; named.count < count &&
                                      strncmp(paths[named.count], paths[0], length) == 0 &&
                                      part_name_parse(paths[named.count] + length, &part);)
        must_append(named.items, named.count, named.room) = part;
    *listed = named.count;
    bool are_all = named.count > 1;
    if (are_all) {
        char *directory =
            length > 0 ? must_format("%.*s", (int)length, paths[0]) : must_copy_text(".");
        find_in_directory(files, directory);
        free(directory);
        qsort(named.items, named.count, sizeof *named.items, compare_parts);
        are_all = files->count == named.count;
    }
    for (size_t i = 0; are_all && i < named.count; i++)
        are_all = compare_parts(&named.items[i], &files->items[i]) == 0;
    part_files_free(&named);
    return are_all;
}

void part_files_free(struct part_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
    free(files->directory);
    free(files->merged);
    *files = (struct part_files){0};
}

#include "common/archive_files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file_kind.h"
#include "common/memory.h"

bool is_otf_anchor(const uint8_t *start, size_t size)
{
    return file_kind_of(start, size) == FILE_KIND_OTF;
}

bool is_otf2_anchor(const uint8_t *start, size_t size)
{
    return file_kind_of(start, size) == FILE_KIND_OTF2;
}

static bool has_suffix(const char *name, const char *suffix)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, suffix) == 0;
}

char *archive_stem(const char *anchor, const char *suffix)
{
    return has_suffix(anchor, suffix)
               ? must_format("%.*s", (int)(strlen(anchor) - strlen(suffix)), anchor)
               : NULL;
}

static int is_named_as_anchor(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return name[0] != '.' && (has_suffix(name, ".otf") || has_suffix(name, ".otf2"));
}

/* The events of NAME.otf2 are in the directory NAME, which a shell completes first. */
static char *anchor_beside(const char *directory, size_t length)
{
    char *anchor = must_format("%.*s.otf2", (int)length, directory);
    struct stat status;
    if (stat(anchor, &status) == 0)
        return anchor;
    free(anchor);
    return NULL;
}

bool archive_find_anchor(const char *path, char **anchor, struct error *err)
{
    struct dirent **found = NULL;
    int count = scandir(path, &found, is_named_as_anchor, alphasort);
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] == '/')
        length--;
    *anchor = count == 1   ? must_format("%.*s/%s", (int)length, path, found[0]->d_name)
              : count == 0 ? anchor_beside(path, length)
                           : NULL;
    if (count > 1)
        error_format(err, "%s: is a directory with %d archives, such as %s and %s; name one", path,
                     count, found[0]->d_name, found[1]->d_name);
    for (int i = 0; i < count; i++)
        free(found[i]);
    free(found);
    return count <= 1;
}

/* Given what follows the stem and its dot, such as "def" or "1a.events.z". */
static bool is_part(const char *rest)
{
    static const char *const kinds[] = {"def", "events", "marker", "snaps", "stats"};
    size_t digits = strspn(rest, "0123456789abcdef");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t length = strlen(kinds[i]);
        const char *kind = rest + digits + 1;
        if (strcmp(rest, kinds[i]) == 0 ||
            (digits > 0 && rest[digits] == '.' && strncmp(kind, kinds[i], length) == 0 &&
             (kind[length] == '\0' || strcmp(kind + length, ".z") == 0)))
            return true;
    }
    return false;
}

/* Without a name, it takes those of OTF2's locations. */
static bool belongs(const char *file, const char *name)
{
    if (!name)
        return has_suffix(file, ".evt") || has_suffix(file, ".def");
    size_t length = strlen(name);
    return strncmp(file, name, length) == 0 && file[length] == '.' && is_part(file + length + 1);
}

static void visit_directory(const char *path, const char *name,
                            void (*visit)(const struct stat *, void *), void *context)
{
    DIR *directory = opendir(path);
    if (!directory)
        return;
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (belongs(entry->d_name, name) &&
            fstatat(dirfd(directory), entry->d_name, &status, 0) == 0)
            visit(&status, context);
    closedir(directory);
}

void archive_visit_files(const char *anchor, void (*visit)(const struct stat *file, void *context),
                         void *context)
{
    bool is_otf2 = has_suffix(anchor, ".otf2");
    char *stem = archive_stem(anchor, is_otf2 ? ".otf2" : ".otf");
    if (!stem)
        return;
    const char *name = basename(stem);
    char *directory = must_format("%.*s.", (int)(name - stem), stem);
    visit_directory(directory, name, visit, context);
    if (is_otf2)
        visit_directory(stem, NULL, visit, context);
    free(directory);
    free(stem);
}

struct search {
    struct stat wanted;
    bool is_found;
};

static void compare_file(const struct stat *file, void *context)
{
    struct search *search = context;
    search->is_found |=
        file->st_dev == search->wanted.st_dev && file->st_ino == search->wanted.st_ino;
}

bool archive_has_file(const char *anchor, const char *path)
{
    struct search search = {0};
    if (stat(path, &search.wanted) == 0)
        archive_visit_files(anchor, compare_file, &search);
    return search.is_found;
}

/* A part's name is the stem and some endings, or it lies in the directory of that name. */
char *archive_anchor_of_part(const char *path)
{
    static const char *const suffixes[] = {".otf", ".otf2"};
    const char *name = basename(path);
    if (*name == '\0')
        return NULL;
    for (const char *end = name > path ? name - 1 : name; end; end = strchr(end + 1, '.'))
        for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
            char *anchor = must_format("%.*s%s", (int)(end - path), path, suffixes[i]);
            if (access(anchor, F_OK) == 0 && archive_has_file(anchor, path))
                return anchor;
            free(anchor);
        }
    return NULL;
}

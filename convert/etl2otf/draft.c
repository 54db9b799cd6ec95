#include "convert/etl2otf/draft.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/output_file.h"
#include "convert/etl2otf/stream.h"

/* What follows an archive's name in those of its files. OTF's tools add the rarer kinds. */
#define INDEX ".otf"
#define STREAMS ".+([0-9a-f]).@(def|events|snaps|stats|marker)?(.z)"

typedef int file_action(const struct draft *draft, const char *path);

static volatile sig_atomic_t interrupted;

static char *path_in(const char *directory, const char *name)
{
    return must_format("%s/%s", directory, name);
}

bool draft_open(struct draft *draft, const char *directory, const char *name, struct error *err)
{
    *draft = (struct draft){.directory = must_copy_text(directory),
                            .name = must_copy_text(name),
                            .made_directory = mkdir(directory, 0777) == 0};
    if (!draft->made_directory && errno != EEXIST)
        return cannot_write(directory, err);
    char *hidden = path_in(directory, ".etl2otf-XXXXXX");
    if (!mkdtemp(hidden)) {
        cannot_write(directory, err);
        free(hidden);
        return false;
    }
    draft->hidden = hidden;
    draft->stub = path_in(hidden, name);
    return true;
}

/* Another process that shares the directory may have been faster. */
static int remove_file(const struct draft *draft, const char *path)
{
    (void)draft;
    return unlink(path) == 0 || errno == ENOENT ? 0 : errno;
}

static int publish_file(const struct draft *draft, const char *path)
{
    char *target = path_in(draft->directory, basename(path));
    int failure = rename(path, target) == 0 ? 0 : errno;
    free(target);
    return failure;
}

static bool for_each_file(const struct draft *draft, const char *directory, const char *ending,
                          file_action *act, struct error *err)
{
    struct dirent **files;
    int count = scandir(directory, &files, NULL, NULL);
    if (count < 0)
        return cannot_write(draft->directory, err);
    size_t length = strlen(draft->name);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *name = files[i]->d_name;
        if (ok && strncmp(name, draft->name, length) == 0 &&
            fnmatch(ending, name + length, FNM_EXTMATCH) == 0) {
            char *path = path_in(directory, name);
            int failure = act(draft, path);
            if (failure)
                ok = error_set(err, "cannot replace %s/%s: %s; name another directory with -o",
                               draft->directory, name, strerror(failure));
            free(path);
        }
        free(files[i]);
    }
    free(files);
    return ok;
}

bool draft_clear_way(const struct draft *draft, struct error *err)
{
    return for_each_file(draft, draft->directory, INDEX, remove_file, err) &&
           for_each_file(draft, draft->directory, STREAMS, remove_file, err);
}

bool draft_publish_streams(const struct draft *draft, struct error *err)
{
    return for_each_file(draft, draft->hidden, STREAMS, publish_file, err);
}

bool draft_publish_index(const struct draft *draft, struct error *err)
{
    return for_each_file(draft, draft->hidden, INDEX, publish_file, err);
}

void draft_discard(struct draft *draft)
{
    if (!draft->hidden)
        return;
    for_each_file(draft, draft->hidden, "*", remove_file, &(struct error){""});
    rmdir(draft->hidden);
    free(draft->hidden);
    draft->hidden = NULL;
}

void draft_close(struct draft *draft)
{
    draft_discard(draft);
    if (draft->made_directory)
        rmdir(draft->directory);
    free(draft->directory);
    free(draft->name);
    free(draft->stub);
    *draft = (struct draft){0};
}

static void note_signal(int number)
{
    interrupted = number;
}

void drafts_guard(void)
{
    catch_ending_signals(note_signal);
}

bool is_uninterrupted(struct error *err)
{
    return !interrupted || error_set(err, "stopped by a signal; nothing was written");
}

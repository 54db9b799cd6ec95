#include "viewer/log/source.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/log/open_log.h"

struct source *source_open(const char *path, struct conversion *how, struct error *err)
{
    struct source *source = must_allocate(1, sizeof *source);
    source->slog2_path = slog2_path_for(path, how, err);
    if (!source->slog2_path || !trace_open(&source->trace, source->slog2_path, err)) {
        free(source->slog2_path);
        free(source);
        return NULL;
    }
    source->has_changed = stat(source->slog2_path, &source->as_opened) != 0;
    source->path = must_copy_text(path);
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/'; end--)
        source->path[end - 1] = '\0';
    source->trace.origin = source->path;
    source->trace.name = basename(source->path);
    source->options = must_allocate(how->option_count, sizeof *source->options);
    for (; source->option_count < how->option_count; source->option_count++)
        source->options[source->option_count] = must_copy_text(how->options[source->option_count]);
    return source;
}

enum source_change source_look_for_change(struct source *source)
{
    const struct stat *old = &source->as_opened;
    struct stat now;
    if (source->has_changed || stat(source->slog2_path, &now) != 0)
        return SOURCE_AS_IT_WAS;
    bool is_replaced = now.st_dev != old->st_dev || now.st_ino != old->st_ino;
    source->has_changed = is_replaced || now.st_size != old->st_size ||
                          now.st_mtim.tv_sec != old->st_mtim.tv_sec ||
                          now.st_mtim.tv_nsec != old->st_mtim.tv_nsec;
    if (is_replaced || !source->has_changed)
        return is_replaced ? SOURCE_REPLACED : SOURCE_AS_IT_WAS;
    error_format(&source->trace.damage, "%s: the file %s while it was open; open it again",
                 source->slog2_path, now.st_size < old->st_size ? "shrank" : "changed");
    return SOURCE_OVERWRITTEN;
}

bool source_has_newer_log(const struct source *source)
{
    const char *suffix = strrchr(source->path, '.');
    if (!suffix || strcmp(suffix, ".slog2") != 0)
        return false;
    char *path = must_format("%.*s.clog2", (int)(suffix - source->path), source->path);
    struct stat log;
    bool is_newer = stat(path, &log) == 0 && log.st_mtime > source->as_opened.st_mtime + 1;
    free(path);
    return is_newer;
}

void source_close(struct source *source)
{
    trace_close(&source->trace);
    for (size_t i = 0; i < source->option_count; i++)
        free(source->options[i]);
    free(source->options);
    free(source->path);
    free(source->slog2_path);
    free(source);
}

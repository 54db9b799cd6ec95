#include "viewer/log/open_log.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/archive_files.h"
#include "common/file_kind.h"
#include "common/hash.h"
#include "common/memory.h"
#include "common/part_files.h"
#include "viewer/log/stamp.h"

struct log {
    const char *path;
    const char *place; /* the same, or the directory of its parts */
    struct conversion *how;
    struct log_identity identity;
    enum file_kind kind; /* by its first bytes */
};

enum outcome { KEPT, FAILED, TRY_ELSEWHERE };

static int directory_length(const char *path)
{
    return (int)(basename(path) - path);
}

static char *path_beside(const char *log)
{
    const char *name = basename(log);
    const char *dot = strrchr(name, '.');
    const char *end = dot && dot != name ? dot : name + strlen(name);
    return must_format("%.*s.slog2", (int)(end - log), log);
}

/* The name depends only on where the log is, so a rerun's result takes the last one's place.
 * NULL without a home. */
static char *path_in_cache(const char *log)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    bool has_cache = cache && cache[0] == '/';
    const char *base = has_cache ? cache : getenv("HOME");
    char *real = base && *base ? realpath(log, NULL) : NULL;
    if (!real)
        return NULL;
    char *path =
        must_format("%s%s/tviewer/%.100s-%016" PRIx64 ".slog2", base, has_cache ? "" : "/.cache",
                    basename(real), hash_bytes(real, strlen(real)));
    free(real);
    return path;
}

void make_directories_for(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static bool can_create(const char *path)
{
    char *directory = must_format("%.*s.", directory_length(path), path);
    bool can = eaccess(directory, W_OK | X_OK) == 0;
    free(directory);
    return can;
}

/* The converter writes under a hidden name, so that the result appears together with its stamp,
 * and so that a file that the user saves meanwhile is spared. */
static enum outcome convert(const struct log *log, const char *result, bool spares_others,
                            struct error *err)
{
    char host[32] = "";
    gethostname(host, sizeof host - 1);
    char *draft = must_format("%.*s.tviewer.%s.%ld.slog2", directory_length(result), result, host,
                              (long)getpid());
    struct held_signals signals = hold_signals();
    enum outcome outcome = run_converter(log->path, draft, log->how, &signals, err) ? KEPT : FAILED;
    if (outcome == KEPT && spares_others && standing_of(result, &log->identity) == RESULT_FOREIGN)
        outcome = TRY_ELSEWHERE;
    if (outcome == KEPT && (!stamp_result(draft, &log->identity) || rename(draft, result) != 0)) {
        error_format(err, "%s: cannot keep the converted log: %s", result, strerror(errno));
        outcome = FAILED;
    }
    if (outcome != KEPT)
        unlink(draft);
    free(draft);
    release_signals(&signals);
    return outcome;
}

static bool convert_into_cache(const struct log *log, char *cached, struct error *err)
{
    if (cached)
        make_directories_for(cached);
    if (!cached || !can_create(cached))
        return error_set(err,
                         "%s: its SLOG2 file can be kept neither beside it nor in the cache; "
                         "set XDG_CACHE_HOME to a directory that you can write to",
                         log->path);
    return convert(log, cached, false, err) == KEPT;
}

/* Returns `beside`, `cached` or NULL. */
static const char *find_or_convert(const struct log *log, const char *beside, char *cached,
                                   struct error *err)
{
    enum standing standing = standing_of(beside, &log->identity);
    if (standing == RESULT_CURRENT)
        return beside;
    if (cached && standing_of(cached, &log->identity) == RESULT_CURRENT)
        return cached;
    enum outcome outcome = standing != RESULT_FOREIGN && can_create(beside)
                               ? convert(log, beside, true, err)
                               : TRY_ELSEWHERE;
    if (outcome == TRY_ELSEWHERE)
        return convert_into_cache(log, cached, err) ? cached : NULL;
    if (outcome == KEPT && cached)
        unlink(cached);
    return outcome == KEPT ? beside : NULL;
}

/* False too if it cannot be read, which the reader of SLOG2 explains. Which other formats there
 * are, only the converter knows. */
static bool needs_converting(struct log *log)
{
    struct input_file file;
    struct error ignored;
    if (!input_file_open(&file, log->path, &ignored))
        return false;
    uint8_t start[16];
    size_t size = file.size < (int64_t)sizeof start ? (size_t)file.size : sizeof start;
    /* Of all logs, only an OTF anchor is shorter than that. */
    bool needs = input_file_read(&file, 0, start, size, &ignored) &&
                 (size < sizeof start ? is_otf_anchor(start, size)
                                      : file_kind_of(start, size) != FILE_KIND_SLOG2);
    if (needs) {
        log->identity = log_identity_of(&file, log->path);
        log->kind = file_kind_of(start, size);
    }
    input_file_close(&file);
    return needs;
}

/* The result is named after `name`. */
static char *path_for_log(struct log log, const char *name, struct error *err)
{
    const struct conversion *how = log.how;
    for (size_t i = 0; i < how->option_count; i++)
        log.identity.contents =
            hash_more(log.identity.contents, how->options[i], strlen(how->options[i]) + 1);
    char *beside = path_beside(name);
    char *cached = path_in_cache(log.place);
    const char *found = find_or_convert(&log, beside, cached, err);
    char *result = found ? must_copy_text(found) : NULL;
    free(beside);
    free(cached);
    return result;
}

/* The log that a program of this name has left, whole or in parts. NULL if there is none. */
static char *recording_of(const char *program)
{
    char *path = must_format("%s.clog2" CLOG2_PARTS_SUFFIX, program);
    bool has_parts = access(path, F_OK) == 0;
    path[strlen(path) - strlen(CLOG2_PARTS_SUFFIX)] = '\0';
    if (has_parts || access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

/* An empty error means that the converter has said why. */
static void suggest(const char *recording, struct error *err)
{
    struct error cause = *err;
    error_format(err, "%s%sdid you mean %s?", cause.text, cause.text[0] ? "; " : "", recording);
}

static char *path_for_file(const char *path, struct conversion *how, struct error *err)
{
    struct log log = {.path = path, .place = path, .how = how};
    if (!needs_converting(&log))
        return must_copy_text(path);
    bool is_program = log.kind == FILE_KIND_PROGRAM;
    char *recording = is_program || log.kind == FILE_KIND_UNKNOWN ? recording_of(path) : NULL;
    char *result = NULL;
    if (recording && is_program)
        error_format(err, "%s: is a program, not a trace or log", path);
    else
        result = path_for_log(log, path, err);
    if (recording && !result)
        suggest(recording, err);
    free(recording);
    return result;
}

/* Given the log's name, the converter finds it even if the job merges its parts just now. */
static char *path_for_parts(const struct part_files *parts, struct conversion *how,
                            struct error *err)
{
    char *usual = must_format("%s" CLOG2_PARTS_SUFFIX, parts->merged);
    const char *path = strcmp(usual, parts->directory) == 0 ? parts->merged : parts->directory;
    free(usual);
    struct log log = {path, parts->directory, how, .identity = parts_identity_of(parts->merged)};
    return path_for_log(log, parts->merged, err);
}

static char *path_for_archive_or_file(const char *path, struct conversion *how, struct error *err)
{
    char *anchor;
    if (!archive_find_anchor(path, &anchor, err))
        return NULL;
    char *result = path_for_file(anchor ? anchor : path, how, err);
    free(anchor);
    return result;
}

char *slog2_path_for(const char *path, struct conversion *how, struct error *err)
{
    struct part_files parts;
    char *result = part_files_find(&parts, path) ? path_for_parts(&parts, how, err)
                                                 : path_for_archive_or_file(path, how, err);
    part_files_free(&parts);
    return result;
}

#include "trace/record/job/places.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "common/output_file.h"
#include "trace/clog2/part.h"
#include "trace/record/job/team.h"

#define ENDING ".clog2"

enum { MOST_JOBS_OF_ONE_NAME = 4096, ROOM_FOR_ENDINGS = 64 };

static int stem_length(const char *name)
{
    size_t length = strlen(name);
    bool has_ending =
        length >= strlen(ENDING) && strcasecmp(name + length - strlen(ENDING), ENDING) == 0;
    return (int)(has_ending ? length - strlen(ENDING) : length);
}

bool log_name_make(struct log_name *name, const char *directory, const char *typed,
                   const char *mark, struct error *err)
{
    bool is_relative = typed[0] != '/' && directory[0] != '\0';
    name->typed_at = is_relative ? strlen(directory) + 1 : 0;
    int size =
        snprintf(name->path, sizeof name->path, "%s%s%.*s%s" ENDING, is_relative ? directory : "",
                 is_relative ? "/" : "", stem_length(typed), typed, mark);
    if (size >= 0 && size < PATH_MAX - ROOM_FOR_ENDINGS)
        return true;
    *name = (struct log_name){0};
    return error_set(err, "%.60s...: the log's name is too long; choose another", typed);
}

/* A path that does not fit becomes empty, and so fails where it is used. */
static void number_path(char path[PATH_MAX], const char *log, int number, const char *suffix)
{
    int size = number == 1 ? snprintf(path, PATH_MAX, "%s%s", log, suffix)
                           : snprintf(path, PATH_MAX, "%.*s.%d" ENDING "%s", stem_length(log), log,
                                      number, suffix);
    if (size < 0 || size >= PATH_MAX)
        path[0] = '\0';
}

static bool can_be_written(const char *path, struct error *err)
{
    struct output_file file;
    bool ok = output_file_open(&file, path, err);
    output_file_close(&file);
    return ok;
}

bool claim_log(struct claim *claim, struct log_name *name, const struct clog2_gid *job,
               struct error *err)
{
    const struct log_name wanted = *name;
    enum claim_result result = CLAIM_BUSY;
    for (int number = 1; result == CLAIM_BUSY && number <= MOST_JOBS_OF_ONE_NAME; number++) {
        number_path(name->path, wanted.path, number, "");
        number_path(claim->path, wanted.path, number, CLOG2_PARTS_SUFFIX);
        result = claim_take(claim, job);
    }
    if (result != CLAIM_OURS)
        return error_set(err, "%s: cannot create it: %s; name an output elsewhere",
                         log_name_as_typed(name), strerror(result == CLAIM_BUSY ? EBUSY : errno));
    if (can_be_written(name->path, err))
        return true;
    claim_release(claim);
    return error_prefix(err, "%s", log_name_as_typed(name));
}

/* The parts */

/* What one process tries, in this order. Each is the name that a log would have there. */
struct choices {
    struct log_name names[3];
    int count;
};

static void add_choice(struct choices *choices, const char *directory, const struct log_name *log)
{
    char absolute[PATH_MAX];
    if (!realpath(directory, absolute))
        snprintf(absolute, sizeof absolute, "%s", directory);
    if (log_name_make(&choices->names[choices->count], absolute, basename(log->path), "",
                      &(struct error){0}))
        choices->count++;
}

static const char *chosen_tmpdir(const struct record_settings *settings)
{
    const char *directory = settings->same_tmpdir ? settings->tmpdir : getenv("MPE_TMPDIR");
    return directory && directory[0] ? directory : NULL;
}

static void list_choices(struct choices *choices, const struct log_name *log,
                         const struct record_settings *settings, bool may_stray)
{
    choices->count = 0;
    const char *tmpdir = chosen_tmpdir(settings);
    if (tmpdir) {
        add_choice(choices, tmpdir, log);
        return;
    }
    choices->names[choices->count++] = *log;
    if (team_rank() > 0) /* on a node that cannot reach rank 0's directory */
        add_choice(choices, ".", log);
    const char *temporary = getenv("TMPDIR");
    if (may_stray)
        add_choice(choices, temporary ? temporary : P_tmpdir, log);
}

static enum claim_result take_first(struct claim *claim, const struct choices *choices, int number,
                                    const struct clog2_gid *job, struct error *err)
{
    error_format(err, "the name of the parts is too long; set MPE_TMPDIR to another directory");
    for (int i = 0; i < choices->count; i++) {
        number_path(claim->path, choices->names[i].path, number, CLOG2_PARTS_SUFFIX);
        enum claim_result result = claim_take(claim, job);
        if (result != CLAIM_FAILED)
            return result;
        if (i == 0)
            error_format(err, "%s: cannot create it: %s; set MPE_TMPDIR to a writable directory",
                         claim->path, strerror(errno));
    }
    return CLAIM_FAILED;
}

bool claim_parts(struct claim *claim, const struct log_name *name,
                 const struct record_settings *settings, bool may_stray,
                 const struct clog2_gid *job, struct error *err)
{
    struct choices choices;
    list_choices(&choices, name, settings, may_stray);
    for (int number = 1; number <= MOST_JOBS_OF_ONE_NAME; number++) {
        enum claim_result result = take_first(claim, &choices, number, job, err);
        bool has_waited = team_sum(result == CLAIM_BUSY) > 0;
        if (result == CLAIM_BUSY) /* by now a holder of this job has signed, or has given up */
            result = take_first(claim, &choices, number, job, err);
        if (!has_waited || team_sum(result == CLAIM_BUSY) == 0)
            return result == CLAIM_OURS;
        claim_release(claim);
    }
    return error_set(err, "%s: is in use; set MPE_TMPDIR to another directory", claim->path);
}

void kept_parts_path(char path[PATH_MAX], const struct claim *parts)
{
    int length = (int)(strlen(parts->path) - strlen(CLOG2_PARTS_SUFFIX));
    snprintf(path, PATH_MAX, "%.*s.kept", length, parts->path);
}

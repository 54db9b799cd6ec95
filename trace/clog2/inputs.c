#include "trace/clog2/inputs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "common/bounds.h"
#include "common/command.h"
#include "common/memory.h"
#include "common/system.h"

/* A running job gets this long to finish the calls that it is in, so that only those that hang
 * show as unfinished. */
static const struct timespec grace = {.tv_nsec = 200000000};

/* One job's parts are the last inputs, from `first` on. */
struct job {
    struct clog2_inputs *inputs;
    size_t first;
    struct part_files files;
    bool is_listed; /* the user named each part */
    int32_t world_size, present_ranks, first_missing;
};

/* Takes the path over. The result lives until the next is added. */
static struct clog2_snapshot *add_input(struct clog2_inputs *inputs, char *path)
{
    must_reserve(inputs->paths, inputs->path_room, inputs->count + 1);
    must_reserve(inputs->parts, inputs->part_room, inputs->count + 1);
    inputs->paths[inputs->count] = path;
    inputs->parts[inputs->count] = (struct clog2_snapshot){.descriptor = -1};
    return &inputs->parts[inputs->count++];
}

static void drop_inputs_from(struct clog2_inputs *inputs, size_t first)
{
    while (inputs->count > first) {
        clog2_snapshot_close(&inputs->parts[--inputs->count]);
        free(inputs->paths[inputs->count]);
    }
}

/* They come in the order of their ranks. */
static void count_in(struct job *job, const struct part_file *file, struct clog2_preamble *preamble)
{
    preamble->thread_count = max_int(preamble->thread_count, file->thread + 1);
    job->world_size = max_int(job->world_size, preamble->world_size);
    job->present_ranks += file->thread == 0;
    job->first_missing += file->thread == 0 && file->world_rank == job->first_missing;
}

static bool open_parts(struct job *job, struct error *err)
{
    struct clog2_inputs *inputs = job->inputs;
    /* An open part can still be read when its job removes it. */
    size_t descriptors = allow_many_files() / 2;
    for (size_t i = 0; i < job->files.count; i++) {
        char *path = must_copy_text(job->files.items[i].path);
        struct clog2_snapshot *part = add_input(inputs, path);
        if (!clog2_snapshot_open(part, path, inputs->count < descriptors, err))
            return error_prefix(err, "%s", path);
        if (part->is_begun)
            count_in(job, &job->files.items[i], &part->preamble);
        else
            drop_inputs_from(inputs, inputs->count - 1);
    }
    return true;
}

static bool is_before(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

static bool have_all_ended(const struct job *job)
{
    for (size_t i = job->first; i < job->inputs->count; i++)
        if (job->inputs->parts[i].preamble.table_offset == 0)
            return false;
    return true;
}

enum merged_log { MERGED_ABSENT, MERGED_OLDER, MERGED_LATER };

static enum merged_log look_for_merged(const struct job *job)
{
    struct stat merged;
    if (stat(job->files.merged, &merged) != 0)
        return MERGED_ABSENT;
    for (size_t i = job->first; i < job->inputs->count; i++)
        if (is_before(merged.st_mtim, job->inputs->parts[i].status.st_mtim))
            return MERGED_OLDER;
    return MERGED_LATER;
}

/* Finished parts need no snapshot: as while a job removes them after the merge, or if it was told
 * to leave them. Says whether it has taken plain logs for them. */
static bool take_plain_logs(const struct job *job)
{
    const struct part_files *files = &job->files;
    if (!have_all_ended(job) || (!job->is_listed && look_for_merged(job) != MERGED_LATER))
        return false;
    drop_inputs_from(job->inputs, job->first);
    for (size_t i = 0; job->is_listed && i < files->count; i++)
        add_input(job->inputs, must_copy_text(files->items[i].path));
    if (!job->is_listed)
        add_input(job->inputs, must_copy_text(files->merged));
    return true;
}

static bool freeze_parts(const struct job *job, struct error *err)
{
    const struct clog2_inputs *inputs = job->inputs;
    double instant = -INFINITY;
    for (size_t i = job->first; i < inputs->count; i++) {
        if (!clog2_snapshot_survey(&inputs->parts[i], err))
            return error_prefix(err, "%s", inputs->paths[i]);
        instant = max_double(instant, inputs->parts[i].latest);
    }
    nanosleep(&grace, NULL);
    for (size_t i = job->first; i < inputs->count; i++)
        if (!clog2_snapshot_freeze(&inputs->parts[i], instant, err))
            return error_prefix(err, "%s", inputs->paths[i]);
    return true;
}

static void warn_of_damage(const struct job *job)
{
    const struct clog2_snapshot *first = NULL;
    size_t count = 0;
    for (size_t i = job->first; i < job->inputs->count; i++)
        if (job->inputs->parts[i].is_damaged && count++ == 0)
            first = &job->inputs->parts[i];
    if (first)
        command_report("warning: %s: damaged after offset %" PRId64 "%s; took the records before",
                       first->path, first->size, count > 1 ? ", and so are other parts" : "");
}

static void announce(const struct job *job)
{
    const struct part_files *files = &job->files;
    enum merged_log merged = job->is_listed ? MERGED_ABSENT : look_for_merged(job);
    if (merged != MERGED_ABSENT)
        command_report("reading %s, of a job that died or still runs, and not %s%s",
                       files->directory, merged == MERGED_OLDER ? "the older " : "", files->merged);
    else
        command_report("reading %s, of a job that died or still runs", files->directory);
    int32_t missing = job->world_size - job->present_ranks;
    if (missing > 0)
        command_report("warning: %s: no parts of %d of the %d ranks, first of rank %d; if each "
                       "node has its own MPE_TMPDIR, copy its parts here",
                       files->directory, missing, job->world_size, job->first_missing);
    warn_of_damage(job);
}

static bool add_job(struct job *job, struct error *err)
{
    struct clog2_inputs *inputs = job->inputs;
    const struct part_files *files = &job->files;
    if (files->fault != 0)
        return error_set(err, "%s: %s", files->directory, strerror(files->fault));
    if (!open_parts(job, err))
        return false;
    if (take_plain_logs(job))
        return true;
    if (inputs->count == job->first)
        return error_set(err,
                         "%s: holds no parts; wait until its job has started, or copy them here "
                         "from each node's MPE_TMPDIR",
                         files->directory);
    if (!freeze_parts(job, err))
        return false;
    inputs->missing_ranks += max_int(job->world_size - job->present_ranks, 0);
    if (!inputs->is_quiet)
        announce(job);
    if (!inputs->merged)
        inputs->merged = must_copy_text(files->merged);
    return true;
}

/* Takes the first name, or as many as are parts of one job. Returns their number; 0 on failure. */
static size_t take_names(struct clog2_inputs *inputs, const char *const *names, size_t count,
                         struct error *err)
{
    struct job job = {.inputs = inputs, .first = inputs->count};
    size_t listed;
    job.is_listed = part_files_find_listed(&job.files, names, count, &listed);
    size_t taken = listed > 1 ? listed : 1;
    if (job.is_listed || (taken == 1 && part_files_find(&job.files, names[0])))
        taken = add_job(&job, err) ? taken : 0;
    else
        for (size_t i = 0; i < taken; i++)
            add_input(inputs, must_copy_text(names[i]));
    part_files_free(&job.files);
    return taken;
}

static bool find(struct clog2_inputs *inputs, const char *const *names, size_t count,
                 struct error *err)
{
    for (size_t i = 0, taken = 0; i < count; i += taken)
        if ((taken = take_names(inputs, names + i, count - i, err)) == 0)
            return false;
    return true;
}

bool clog2_inputs_find(struct clog2_inputs *inputs, const char *const *names, size_t count,
                       struct error *err)
{
    *inputs = (struct clog2_inputs){0};
    return find(inputs, names, count, err);
}

bool clog2_inputs_find_quietly(struct clog2_inputs *inputs, const char *const *names, size_t count,
                               struct error *err)
{
    *inputs = (struct clog2_inputs){.is_quiet = true};
    return find(inputs, names, count, err);
}

void clog2_inputs_free(struct clog2_inputs *inputs)
{
    drop_inputs_from(inputs, 0);
    free(inputs->paths);
    free(inputs->parts);
    free(inputs->merged);
    *inputs = (struct clog2_inputs){0};
}

/* Builds an MS-MPI job on every process from the surveys of all. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "sync/team/nodes.h"
#include "sync/team/team.h"

/* A process's surveys in the order of the nodes, each after its size. */
struct parcel {
    uint8_t *bytes;
    size_t size, room;
};

static void pack(struct parcel *parcel, const void *bytes, size_t size)
{
    must_reserve(parcel->bytes, parcel->room, parcel->size + size);
    memcpy(parcel->bytes + parcel->size, bytes, size);
    parcel->size += size;
}

#define DAMAGE_ADVICE "copy it again, or let traceTOslog2 --sync read what is left"

static bool check_whole(const char *path, const struct etl_losses *losses, struct error *err)
{
    if (losses->damaged_buffers > 0)
        return error_set(err, "%s: byte %" PRId64 ": a buffer is damaged; " DAMAGE_ADVICE, path,
                         losses->first_damage);
    return !(losses->is_cut || losses->missing_buffers > 0) ||
           error_set(err, "%s: the file is cut short; " DAMAGE_ADVICE, path);
}

static bool survey_mine(const struct nodes *nodes, int64_t record_limit, struct parcel *parcel,
                        struct progress *progress, struct error *err)
{
    for (size_t i = 0; i < nodes->count; i++) {
        const struct node *node = &nodes->items[i];
        if (!node->is_mine)
            continue;
        struct msmpi_survey survey;
        progress_step(progress, i, nodes->count);
        if (!msmpi_survey_file(node->path, record_limit, &survey, progress, err))
            return node_blame(node, err);
        pack(parcel, &survey.size, sizeof survey.size);
        pack(parcel, survey.bytes, survey.size);
        free(survey.bytes);
        if (!check_whole(node->path, &survey.losses, err))
            return node_blame(node, err);
    }
    return true;
}

static bool build(const struct nodes *nodes, const struct blob *parcels, struct msmpi_job *job,
                  struct error *err)
{
    struct msmpi_survey *surveys = must_allocate(nodes->count, sizeof *surveys);
    const char **names = must_allocate(nodes->count, sizeof *names);
    size_t *unpacked = must_allocate((size_t)team_size(), sizeof *unpacked);
    for (size_t i = 0; i < nodes->count; i++) {
        int owner = nodes->items[i].owner;
        uint8_t *at = (uint8_t *)parcels[owner].bytes + unpacked[owner];
        memcpy(&surveys[i].size, at, sizeof surveys[i].size);
        surveys[i].bytes = at + sizeof surveys[i].size;
        unpacked[owner] += sizeof surveys[i].size + surveys[i].size;
        names[i] = nodes->items[i].name;
    }
    bool ok = msmpi_job_build(job, surveys, names, nodes->count, err);
    free(unpacked);
    free(names);
    free(surveys);
    return ok;
}

bool nodes_build_job(const struct nodes *nodes, int64_t record_limit, struct msmpi_job *job,
                     struct error *err)
{
    *job = (struct msmpi_job){0};
    struct parcel mine = {0};
    struct progress progress = progress_start("Surveying");
    bool ok = team_agree(survey_mine(nodes, record_limit, &mine, &progress, err), err);
    progress_clear(&progress);
    if (ok) {
        struct blob *parcels = team_all_gather(mine.bytes, mine.size);
        ok = team_agree(build(nodes, parcels, job, err), err);
        team_free_gathered(parcels);
    }
    free(mine.bytes);
    return ok;
}

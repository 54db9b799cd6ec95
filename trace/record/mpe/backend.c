/* The backend of this copy of the recorder, and the choice between it and a preloaded one. */
#include "trace/record/mpe/backend.h"

#include <stdatomic.h>

#include "trace/record/first_rank.h"
#include "trace/record/job/job.h"
#include "trace/record/mpe/world.h"

static bool is_running(void)
{
    return job_phase() == JOB_RUNNING;
}

/* The log */

static int init_log(void)
{
    if (!world_start())
        return MPE_LOG_NOT_INITIALIZED;
    bool records = job_start(NULL, world_has_wrappers());
    world_prepare_comms();
    recorder_pause(false);
    return records ? MPE_LOG_OK : MPE_LOG_FILE_PROB;
}

static int sync_clocks(void)
{
    if (!is_running() || world_has_ended())
        return MPE_LOG_NOT_INITIALIZED;
    job_sync_clocks();
    return MPE_LOG_OK;
}

static int finish_log(const char *prefix)
{
    if (!is_running())
        return job_phase() == JOB_FINISHED ? MPE_LOG_OK : MPE_LOG_NOT_INITIALIZED;
    if (world_has_ended()) {
        if (is_first_rank())
            recorder_complain("MPE_Finish_log came after MPI_Finalize, too late to merge the log; "
                              "tviewer %s opens its parts",
                              job_log_name());
        return MPE_LOG_FILE_PROB;
    }
    if (prefix && *prefix == '\0')
        prefix = NULL;
    if (!world_has_wrappers())
        return job_finish(prefix) ? MPE_LOG_OK : MPE_LOG_FILE_PROB;
    if (prefix)
        job_finish(prefix); /* only names the log, which MPI_Finalize will write */
    return MPE_LOG_OK;
}

static int phase(void)
{
    return (int)job_phase();
}

static int pause_log(bool paused)
{
    if (!is_running())
        return MPE_LOG_NOT_INITIALIZED;
    recorder_pause(paused);
    return MPE_LOG_OK;
}

/* Records */

/* Old programs number their events from 1, where readers expect those of the MPI calls. */
static int32_t logged_id(int event)
{
    enum { MOVED_BY = 1000000 };
    return event < FIRST_USER_EVENT ? event + MOVED_BY : event;
}

static int describe_state(int start, int end, const char *name, const char *color,
                          const char *format)
{
    if (!is_running())
        return MPE_LOG_NOT_INITIALIZED;
    record_state_definition(logged_id(start), logged_id(end), name, color, format);
    return MPE_LOG_OK;
}

static int describe_event(int event, const char *name, const char *color, const char *format)
{
    if (!is_running())
        return MPE_LOG_NOT_INITIALIZED;
    record_event_definition(logged_id(event), name, color, format);
    return MPE_LOG_OK;
}

/* Leaves *found NULL if nothing is to be recorded. */
static int find_comm(const MPI_Comm *comm, const struct log_comm **found)
{
    *found = NULL;
    if (!is_running())
        return MPE_LOG_NOT_INITIALIZED;
    if (!recorder_is_on())
        return MPE_LOG_OK;
    *found = comm ? world_comm(*comm) : recorder_world();
    return *found ? MPE_LOG_OK : MPE_LOG_LOCKED_OUT;
}

static int log_event(const MPI_Comm *comm, int event, const uint8_t *cargo)
{
    const struct log_comm *found;
    int result = find_comm(comm, &found);
    if (found)
        record_event(found, recorder_now(), logged_id(event), cargo);
    return result;
}

static int log_message(const MPI_Comm *comm, int event, int peer, int tag, int size)
{
    const struct log_comm *found;
    int result = find_comm(comm, &found);
    if (found && !world_is_nobody(peer))
        record_message(found, recorder_now(), event, peer, tag, size);
    return result;
}

/* The choice */

static const struct mpe_backend own_backend = {
    .init = init_log,
    .sync_clocks = sync_clocks,
    .finish = finish_log,
    .phase = phase,
    .log_name = job_log_name,
    .pause = pause_log,
    .describe_state = describe_state,
    .describe_event = describe_event,
    .event = log_event,
    .message = log_message,
};

/* Programs outlive the libmpilog.so of their day, so the number changes with the table. */
extern const struct mpe_backend mpilog_mpe_backend_1
    __attribute__((alias("own_backend"), visibility("default")));

const struct mpe_backend *mpe_backend(void)
{
    static const struct mpe_backend *_Atomic chosen;
    const struct mpe_backend *backend = chosen;
    if (!backend) {
        backend = world_preloaded("mpilog_mpe_backend_1");
        chosen = backend = backend ? backend : &own_backend;
    }
    return backend;
}

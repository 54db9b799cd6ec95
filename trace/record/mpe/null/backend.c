/* The backend of libmpe_null, with which a program keeps its MPE calls and logs nothing. */
#include "trace/record/mpe/backend.h"

#include "trace/record/job/job.h"

static enum job_phase current_phase;

static int init_log(void)
{
    current_phase = JOB_RUNNING;
    return MPE_LOG_OK;
}

static int finish_log(const char *prefix)
{
    (void)prefix;
    current_phase = JOB_FINISHED;
    return MPE_LOG_OK;
}

static int phase(void)
{
    return (int)current_phase;
}

static const char *log_name(void)
{
    return "";
}

static int sync_clocks(void)
{
    return MPE_LOG_OK;
}

static int pause_log(bool paused)
{
    (void)paused;
    return MPE_LOG_OK;
}

static int describe_state(int start, int end, const char *name, const char *color,
                          const char *format)
{
    (void)start, (void)end, (void)name, (void)color, (void)format;
    return MPE_LOG_OK;
}

static int describe_event(int event, const char *name, const char *color, const char *format)
{
    (void)event, (void)name, (void)color, (void)format;
    return MPE_LOG_OK;
}

static int log_event(const MPI_Comm *comm, int event, const uint8_t *cargo)
{
    (void)comm, (void)event, (void)cargo;
    return MPE_LOG_OK;
}

static int log_message(const MPI_Comm *comm, int event, int peer, int tag, int size)
{
    (void)comm, (void)event, (void)peer, (void)tag, (void)size;
    return MPE_LOG_OK;
}

const struct mpe_backend *mpe_backend(void)
{
    static const struct mpe_backend backend = {
        .init = init_log,
        .sync_clocks = sync_clocks,
        .finish = finish_log,
        .phase = phase,
        .log_name = log_name,
        .pause = pause_log,
        .describe_state = describe_state,
        .describe_event = describe_event,
        .event = log_event,
        .message = log_message,
    };
    return &backend;
}

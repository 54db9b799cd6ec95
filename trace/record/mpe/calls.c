/* The calls of mpe_log.h, in terms of a backend. */
#include <stdatomic.h>
#include <stddef.h>

#include "trace/clog2/record.h"
#include "trace/record/mpe/backend.h"
#include "trace/record/mpe/cargo.h"

/* The log */

int MPE_Init_log(void)
{
    return mpe_backend()->init();
}

int MPE_Log_sync_clocks(void)
{
    return mpe_backend()->sync_clocks();
}

int MPE_Finish_log(const char *prefix)
{
    return mpe_backend()->finish(prefix);
}

int MPE_Initialized_logging(void)
{
    return mpe_backend()->phase();
}

const char *MPE_Log_merged_logfilename(void)
{
    return mpe_backend()->log_name();
}

int MPE_Stop_log(void)
{
    return mpe_backend()->pause(true);
}

int MPE_Start_log(void)
{
    return mpe_backend()->pause(false);
}

void MPE_Log_thread_sync(int threads)
{
    (void)threads;
}

/* Event IDs */

static atomic_int next_state_event = FIRST_USER_EVENT, next_solo_event = FIRST_USER_SOLO_EVENT;

/* The IDs of states would run into those of solo events, so there they leap past them. */
static int take_state_events(int count)
{
    enum { LEAP = 100000000 };
    int first = atomic_fetch_add(&next_state_event, count);
    return first + count <= FIRST_USER_SOLO_EVENT ? first : first + LEAP;
}

int MPE_Log_get_state_eventIDs(int *start, int *end)
{
    *start = take_state_events(2);
    *end = *start + 1;
    return MPE_LOG_OK;
}

int MPE_Log_get_solo_eventID(int *event)
{
    *event = atomic_fetch_add(&next_solo_event, 1);
    return MPE_LOG_OK;
}

int MPE_Log_get_event_number(void)
{
    return take_state_events(1);
}

/* Descriptions. They hold in every communicator. */

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

int MPE_Describe_state(int start, int end, const char *name, const char *color)
{
    return MPE_Describe_info_state(start, end, name, color, NULL);
}

int MPE_Describe_info_state(int start, int end, const char *name, const char *color,
                            const char *format)
{
    return mpe_backend()->describe_state(start, end, or_empty(name), or_empty(color),
                                         or_empty(format));
}

int MPE_Describe_comm_state(MPI_Comm comm, int start, int end, const char *name, const char *color,
                            const char *format)
{
    (void)comm;
    return MPE_Describe_info_state(start, end, name, color, format);
}

int MPE_Describe_event(int event, const char *name, const char *color)
{
    return MPE_Describe_info_event(event, name, color, NULL);
}

int MPE_Describe_info_event(int event, const char *name, const char *color, const char *format)
{
    return mpe_backend()->describe_event(event, or_empty(name), or_empty(color), or_empty(format));
}

int MPE_Describe_comm_event(MPI_Comm comm, int event, const char *name, const char *color,
                            const char *format)
{
    (void)comm;
    return MPE_Describe_info_event(event, name, color, format);
}

/* Events */

static int log_event(const MPI_Comm *comm, int event, const char *info)
{
    uint8_t cargo[CLOG2_CARGO_SIZE];
    if (info)
        read_cargo(cargo, info);
    return mpe_backend()->event(comm, event, info ? cargo : NULL);
}

int MPE_Log_event(int event, int ignored, const char *info)
{
    (void)ignored;
    return log_event(NULL, event, info);
}

int MPE_Log_bare_event(int event)
{
    return log_event(NULL, event, NULL);
}

int MPE_Log_info_event(int event, const char *info)
{
    return log_event(NULL, event, info);
}

int MPE_Log_comm_event(MPI_Comm comm, int event, const char *info)
{
    return log_event(&comm, event, info);
}

int MPE_Log_pack(MPE_LOG_BYTES info, int *position, char specifier, int count, const void *values)
{
    return pack_cargo((uint8_t *)info, position, specifier, count, values) ? MPE_LOG_OK
                                                                           : MPE_LOG_PACK_FAIL;
}

/* Messages */

int MPE_Log_send(int receiver, int tag, int size)
{
    return mpe_backend()->message(NULL, CLOG2_SEND, receiver, tag, size);
}

int MPE_Log_receive(int sender, int tag, int size)
{
    return mpe_backend()->message(NULL, CLOG2_RECEIVE, sender, tag, size);
}

int MPE_Log_comm_send(MPI_Comm comm, int receiver, int tag, int size)
{
    return mpe_backend()->message(&comm, CLOG2_SEND, receiver, tag, size);
}

int MPE_Log_comm_receive(MPI_Comm comm, int sender, int tag, int size)
{
    return mpe_backend()->message(&comm, CLOG2_RECEIVE, sender, tag, size);
}

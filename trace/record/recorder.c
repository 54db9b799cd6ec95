/* Starts and stops a session. */
#include "trace/record/recorder.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "trace/record/clock.h"
#include "trace/record/heartbeat.h"
#include "trace/record/records.h"
#include "trace/record/threads.h"

/* What MPE's local files claim, not knowing yet how many there will be. */
enum { USER_ID_COUNT = 100, KNOWN_SOLO_COUNT = 10 };

/* The child shares the mappings, and so must never write. */
static void stop_in_child(void)
{
    session.is_forked = true;
    session.is_recording = false;
}

static void prepare_process(void)
{
    clock_prepare();
    pthread_atfork(NULL, NULL, stop_in_child);
}

static struct clog2_preamble preamble_for(const struct recorder_job *job)
{
    struct clog2_preamble preamble = clog2_usual_preamble();
    preamble.is_finalized = false;
    /* Only a word that is aligned can be stored at one stroke. */
    preamble.block_size = job->settings.block_size / 8 * 8;
    preamble.buffered_blocks = job->settings.buffered_blocks;
    preamble.world_size = job->world_size;
    preamble.user_state_count = preamble.user_solo_count = USER_ID_COUNT;
    preamble.known_solo_count = job->has_wrappers ? KNOWN_SOLO_COUNT : 0;
    return preamble;
}

static bool start(const struct recorder_job *job)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_process);
    session.has_failed = false;
    session.keeps_all_polls = job->settings.all_polls;
    session.logs_overhead = job->settings.logs_overhead;
    session.world_rank = job->world_rank;
    session.epoch = job->epoch;
    session.preamble = preamble_for(job);
    comms_start(job->world);
    mapped_files_share((int64_t)job->settings.block_size * job->settings.buffered_blocks -
                       (job->has_heartbeat ? getpagesize() : 0));
    if (!realpath(job->parts, session.directory)) {
        session_fail(job->parts, errno);
        return false;
    }
    session.is_recording = true;
    const char *first_part = record_opening();
    if (first_part && job->has_heartbeat)
        heartbeat_start(first_part);
    return first_part != NULL;
}

bool recorder_start(const struct recorder_job *job)
{
    if (session.is_forked || session.is_recording)
        return session.is_recording;
    struct shield shield = shield_raise();
    bool records = start(job);
    shield_lower(shield);
    return records;
}

struct recorded recorder_stop(void)
{
    if (session.is_forked)
        return (struct recorded){0};
    struct shield shield = shield_raise();
    session.is_recording = false;
    session.is_paused = false;
    heartbeat_stop();
    struct recorded recorded = threads_finish();
    shield_lower(shield);
    return recorded;
}

void recorder_pause(bool paused)
{
    session.is_paused = paused;
}

bool recorder_is_on(void)
{
    return atomic_load_explicit(&session.is_recording, memory_order_relaxed) &&
           !atomic_load_explicit(&session.is_paused, memory_order_relaxed);
}

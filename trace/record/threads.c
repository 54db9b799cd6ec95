#include "trace/record/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST_WAIT_MS = 5000 };

FAST_THREAD_LOCAL struct thread_log *own_thread_log;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct thread_log *newest; /* those of earlier sessions follow this one's */
static int log_count;             /* of this session */
static pthread_key_t ending_key;
static bool has_ending_key;

/* Runs when a thread ends. A forked child must not wait for a lock that it was born with. */
static void give_back(void *taken)
{
    struct thread_log *log = taken;
    own_thread_log = NULL;
    if (session.is_forked)
        return;
    pthread_mutex_lock(&lock);
    log->is_taken = false;
    log->is_busy = false;
    pthread_mutex_unlock(&lock);
}

static struct thread_log *lowest_free_log(void)
{
    struct thread_log *found = NULL;
    for (struct thread_log *log = newest; log && !log->is_retired; log = log->older)
        if (!log->is_taken)
            found = log;
    if (found)
        folder_end(&found->folder, &found->part);
    return found;
}

static struct thread_log *new_log(void)
{
    struct thread_log *log = calloc(1, sizeof *log);
    if (!log)
        session_fail(session.directory, ENOMEM);
    if (!log || !part_open(&log->part, log_count)) {
        free(log);
        return NULL;
    }
    log_count++;
    log->older = newest;
    newest = log;
    return log;
}

static struct thread_log *take_log(void)
{
    struct thread_log *log = lowest_free_log();
    if (!log)
        log = new_log();
    if (!log)
        return NULL;
    log->is_taken = true;
    if (!has_ending_key)
        has_ending_key = pthread_key_create(&ending_key, give_back) == 0;
    if (has_ending_key)
        pthread_setspecific(ending_key, log);
    return log;
}

struct thread_log *thread_take_log(void)
{
    if (!session.is_recording)
        return NULL;
    struct shield shield = shield_raise();
    pthread_mutex_lock(&lock);
    own_thread_log = session.is_recording ? take_log() : NULL;
    pthread_mutex_unlock(&lock);
    shield_lower(shield);
    return own_thread_log;
}

/* Finishing */

/* A fence in thread_enter would cost every record. Instead this sleeps before its first look, by
 * when the mark of a thread that missed the stop has long left that thread's core. */
static bool await_idle(struct thread_log *log)
{
    if (!log->is_taken || log == own_thread_log)
        return !log->is_busy;
    for (int i = 0; i < LONGEST_WAIT_MS; i++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        if (!log->is_busy)
            return true;
    }
    return false;
}

/* A part that stays busy is left as a kill would leave it. */
static void finish_log(struct thread_log *log, const uint8_t *table, size_t table_size)
{
    if (await_idle(log)) {
        folder_end(&log->folder, &log->part);
        part_close(&log->part, table, table_size);
    }
    log->is_retired = true;
}

static char **finish_logs(void)
{
    size_t table_size;
    uint8_t *table = comms_encode_table(&table_size);
    char **paths = newest->all_paths = calloc((size_t)log_count, sizeof *paths);
    if (!paths)
        session_fail(session.directory, ENOMEM);
    for (struct thread_log *log = newest; log && !log->is_retired; log = log->older) {
        finish_log(log, table, table_size);
        if (paths)
            paths[log->part.thread] = log->part.file.path;
    }
    free(table);
    return paths;
}

struct recorded threads_finish(void)
{
    pthread_mutex_lock(&lock);
    char **paths = log_count > 0 ? finish_logs() : NULL;
    struct recorded recorded = {paths, paths ? log_count : 0, !session.has_failed};
    log_count = 0;
    pthread_mutex_unlock(&lock);
    return recorded;
}

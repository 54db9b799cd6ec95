#include "trace/clog2/print/folds.h"

#include <stdlib.h>

#include "common/key_table.h"
#include "common/memory.h"

struct fold {
    int64_t offset; /* of its first record */
    struct polls polls;
};

/* A poll whose start was the thread's last record. */
struct open_poll {
    bool is_open;
    int32_t comm, event, end_event;
    double start;
    int64_t offset;
};

struct polling_thread {
    struct open_poll poll;
    struct poll_run run;
    int64_t run_offset;
    struct fold *folds;
    size_t fold_count, fold_room;
    size_t next_fold; /* these two serve the second pass */
    int64_t records_to_cover;
};

static uint32_t process_of(struct folds *folds, const struct clog2_record *record)
{
    struct key key = {.a = key_pair(record->comm, record->rank)};
    uint32_t process = key_table_find(&folds->processes, key);
    if (process == KEY_ABSENT) {
        process = folds->process_count++;
        key_table_must_put(&folds->processes, key, process);
    }
    return process;
}

/* A process has a rank in each communicator that it makes. World ranks would not do to tell,
 * for they repeat in a joined log. */
static void note_new_rank(struct folds *folds, const struct clog2_record *record)
{
    struct key key = {.a = key_pair(record->created.comm, record->created.rank)};
    uint32_t process = process_of(folds, record);
    if (record->created.event != CLOG2_REMOTE_GROUP)
        key_table_find_or_put(&folds->processes, key, process);
}

static struct polling_thread *thread_of(struct folds *folds, const struct clog2_record *record)
{
    struct key key = {.a = process_of(folds, record), .c = (uint32_t)record->thread};
    uint32_t place = key_table_find(&folds->thread_places, key);
    if (place == KEY_ABSENT) {
        place = (uint32_t)folds->thread_count;
        must_append(folds->threads, folds->thread_count, folds->thread_room) =
            (struct polling_thread){0};
        key_table_must_put(&folds->thread_places, key, place);
    }
    return &folds->threads[place];
}

static void keep_fold(void *context, const struct polls *polls)
{
    struct polling_thread *thread = context;
    if (polls->calls > 1)
        must_append(thread->folds, thread->fold_count, thread->fold_room) =
            (struct fold){thread->run_offset, *polls};
}

static void follow(struct polling_thread *thread, const struct clog2_record *record,
                   struct clog2_meanings *meanings)
{
    struct poll_sink sink = {keep_fold, thread};
    struct open_poll poll = thread->poll;
    const struct clog2_meaning *meaning =
        clog2_is_event(record) ? clog2_meaning_of(meanings, record->event) : NULL;
    thread->poll.is_open = false;
    if (meaning && poll.is_open && record->event == poll.end_event && record->comm == poll.comm) {
        poll_run_add(&thread->run, poll.event, poll.comm, poll.start, record->time, &sink);
        if (thread->run.all.calls == 1)
            thread->run_offset = poll.offset;
        return;
    }
    if (meaning && meaning->starts_poll)
        thread->poll = (struct open_poll){
            .is_open = true,
            .comm = record->comm,
            .event = record->event,
            .end_event = meaning->definition.end_event,
            .start = record->time,
            .offset = record->offset,
        };
    if (poll.is_open || !thread->poll.is_open)
        poll_run_end(&thread->run, &sink);
}

void folds_find(struct folds *folds, struct clog2_stream *stream, struct clog2_meanings *meanings)
{
    struct error left_to_the_next_pass;
    for (struct clog2_record record; clog2_stream_next(stream, &record, &left_to_the_next_pass);) {
        if (record.type == CLOG2_COMM)
            note_new_rank(folds, &record);
        follow(thread_of(folds, &record), &record, meanings);
    }
    for (size_t i = 0; i < folds->thread_count; i++)
        poll_run_end(&folds->threads[i].run, &(struct poll_sink){keep_fold, &folds->threads[i]});
}

bool folds_cover(struct folds *folds, const struct clog2_record *record, const struct polls **begun)
{
    struct polling_thread *thread = thread_of(folds, record);
    *begun = NULL;
    if (thread->next_fold < thread->fold_count &&
        thread->folds[thread->next_fold].offset == record->offset) {
        *begun = &thread->folds[thread->next_fold++].polls;
        thread->records_to_cover = 2 * (*begun)->calls;
    }
    if (thread->records_to_cover == 0)
        return false;
    thread->records_to_cover--;
    return true;
}

void folds_free(struct folds *folds)
{
    for (size_t i = 0; i < folds->thread_count; i++)
        free(folds->threads[i].folds);
    free(folds->threads);
    key_table_free(&folds->processes);
    key_table_free(&folds->thread_places);
    *folds = (struct folds){0};
}

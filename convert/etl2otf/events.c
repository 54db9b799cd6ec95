#include "convert/etl2otf/events.h"

#include <inttypes.h>
#include <sys/resource.h>

#include "common/memory.h"
#include "convert/etl2otf/stream.h"
#include "convert/etl2otf/tokens.h"

enum { BATCH = 1024, MOST_OPEN_FILES = 256 };
enum {
    NODE_BUFFERS = 16 << 20,
    SMALLEST_STREAM_BUFFER = 4 << 10,
    LARGEST_STREAM_BUFFER = 64 << 10
};
#define LATEST_STAMP 9e18

struct call {
    uint32_t function;
    uint64_t collective; /* pairs the begin of its collective operation with the end; or 0 */
};

struct thread {
    uint32_t token;
    struct stream *stream;
    struct call *calls; /* that have not returned */
    size_t depth, room;
    uint64_t collectives;
};

struct writer {
    struct event_log *log;
    const struct msmpi_job *job;
    const struct msmpi_node *node;
    struct census *census;
    double origin;
    uint64_t now;
    struct stream *streams; /* as the node's ranks */
    struct thread *threads; /* by their lines' `stack` */
    size_t thread_count, thread_room;
    size_t known_lines;
    struct key_table operations; /* the functions that were seen as collectives */
    int64_t calls, messages, collectives;
};

static uint32_t function_of(const struct writer *writer, const struct event *event)
{
    return (uint32_t)writer->log->definitions.categories[event->category].index;
}

static bool write_enter(struct writer *writer, struct thread *thread, const struct event *event)
{
    struct call call = {.function = function_of(writer, event)};
    must_append(thread->calls, thread->depth, thread->room) = call;
    writer->calls++;
    return OTF_WStream_writeEnter(thread->stream->records, writer->now, call.function,
                                  thread->token, 0);
}

static bool leave_innermost(const struct writer *writer, struct thread *thread)
{
    struct call call = thread->calls[--thread->depth];
    OTF_WStream *records = thread->stream->records;
    return stream_make_room(thread->stream, (size_t)2 * LONGEST_EVENT_RECORD) &&
           (!call.collective || OTF_WStream_writeEndCollectiveOperation(
                                    records, writer->now, thread->token, call.collective)) &&
           OTF_WStream_writeLeave(records, writer->now, call.function, thread->token, 0);
}

/* OTF's tools count on calls that nest, which lost events can break. */
static bool write_leave(struct writer *writer, struct thread *thread, const struct event *event)
{
    uint32_t function = function_of(writer, event);
    size_t depth = thread->depth;
    while (depth > 0 && thread->calls[depth - 1].function != function)
        depth--;
    if (depth == 0) {
        remark(&writer->log->remarks, "Skipped ends without a start", 1);
        return true;
    }
    if (depth < thread->depth)
        remark(&writer->log->remarks, "Calls without an end, ended with their callers",
               (int64_t)(thread->depth - depth));
    bool ok = true;
    while (ok && thread->depth >= depth)
        ok = leave_innermost(writer, thread);
    return ok;
}

static bool write_message(struct writer *writer, struct thread *thread, const struct event *event)
{
    uint32_t peer = member_token(writer->job, event->peer);
    if (!peer) {
        remark(&writer->log->remarks, "Skipped sends and receives with an unknown peer", 1);
        return true;
    }
    uint32_t size = event->size < 0 ? 0 : (uint32_t)event->size;
    if (event->size > UINT32_MAX) {
        remark(&writer->log->remarks, "Sizes cut to OTF's limit of 4 GiB", 1);
        size = UINT32_MAX;
    }
    bool is_send = event->kind == EVENT_SEND;
    writer->messages += is_send;
    return (is_send ? OTF_WStream_writeSendMsg : OTF_WStream_writeRecvMsg)(
        thread->stream->records, writer->now, thread->token, peer,
        communicator_token((size_t)event->peer.communicator), (uint32_t)event->tag, size, 0);
}

static bool write_collective(struct writer *writer, struct thread *thread,
                             const struct event *event)
{
    if (thread->depth == 0 || thread->calls[thread->depth - 1].collective)
        return true;
    struct call *call = &thread->calls[thread->depth - 1];
    call->collective = ++thread->collectives;
    writer->collectives++;
    key_table_must_put(&writer->operations, (struct key){.a = call->function}, 0);
    int32_t communicator = writer->log->definitions.lines[event->line].endpoint.communicator;
    return OTF_WStream_writeBeginCollectiveOperation(
        thread->stream->records, writer->now, thread->token, call->function, call->collective,
        communicator_token((size_t)communicator),
        member_token(writer->job, (struct endpoint){communicator, event->root}),
        (uint64_t)event->bytes_sent, (uint64_t)event->bytes_received, 0);
}

static bool write_event(struct writer *writer, const struct event *event)
{
    struct thread *thread = &writer->threads[writer->log->definitions.lines[event->line].stack];
    if (!stream_make_room(thread->stream, LONGEST_EVENT_RECORD))
        return false;
    switch (event->kind) {
    case EVENT_ENTER:
        return write_enter(writer, thread, event);
    case EVENT_LEAVE:
        return write_leave(writer, thread, event);
    case EVENT_SEND:
    case EVENT_RECEIVE:
        return write_message(writer, thread, event);
    case EVENT_COLLECTIVE:
        return write_collective(writer, thread, event);
    default: /* packets are for clocks alone */
        return true;
    }
}

/* One stamp that falls would make the library refuse all later records of its stream. */
static bool advance_time(struct writer *writer, double time, struct error *err)
{
    double stamp = (time - writer->origin) * TICKS_PER_SECOND + 1.5;
    if (stamp > LATEST_STAMP)
        return error_set(err, "its events lie centuries after the job's start; check that the "
                              "file belongs to this job, and run mpicsync");
    if (stamp > (double)writer->now)
        writer->now = (uint64_t)stamp;
    return true;
}

static int compare_ranks(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static bool add_new_threads(struct writer *writer, struct error *err)
{
    const struct definitions *definitions = &writer->log->definitions;
    const struct msmpi_node *node = writer->node;
    for (; writer->known_lines < definitions->line_count; writer->known_lines++) {
        const struct line_definition *line = &definitions->lines[writer->known_lines];
        if (line->stack < writer->thread_count)
            continue;
        const int32_t *rank =
            bsearch(&line->world_rank, node->ranks, node->rank_count, sizeof *rank, compare_ranks);
        uint32_t token = thread_token(writer->job, line->world_rank, line->thread);
        if (!rank || !token)
            return error_set(err, "OTF has no number for thread %" PRId32 " of rank %" PRId32,
                             line->thread, line->world_rank);
        must_append(writer->threads, writer->thread_count, writer->thread_room) =
            (struct thread){.token = token, .stream = &writer->streams[rank - node->ranks]};
        if (line->thread > 0)
            census_add(writer->census, ENTRY_THREAD, token, "", 0);
    }
    return true;
}

static bool write_all(struct writer *writer, const char *directory, struct progress *progress,
                      struct error *err)
{
    struct event events[BATCH];
    for (size_t count = BATCH; count > 0;) {
        progress_show(progress, writer->log->progress);
        if (!is_uninterrupted(err) || !event_log_read(writer->log, events, BATCH, &count, err) ||
            !add_new_threads(writer, err))
            return false;
        for (size_t i = 0; i < count; i++) {
            if (!advance_time(writer, events[i].time, err))
                return false;
            if (!write_event(writer, &events[i]))
                return cannot_write(directory, err);
        }
    }
    return true;
}

static void take_census(const struct writer *writer)
{
    struct census *census = writer->census;
    const struct event_log *log = writer->log;
    for (size_t i = 0; i < log->definitions.category_count; i++) {
        const struct category_definition *category = &log->definitions.categories[i];
        uint32_t function = (uint32_t)category->index;
        census_add(census, ENTRY_FUNCTION, function, category->name, 0);
        if (key_table_find(&writer->operations, (struct key){.a = function}) != KEY_ABSENT)
            census_add(census, ENTRY_COLLECTIVE, function, category->name, 0);
    }
    census_add(census, ENTRY_TOTAL, 0, "Ranks", (int64_t)writer->node->rank_count);
    census_add(census, ENTRY_TOTAL, 1, "Calls", writer->calls);
    census_add(census, ENTRY_TOTAL, 2, "Collective calls", writer->collectives);
    census_add(census, ENTRY_TOTAL, 3, "Messages", writer->messages);
    for (size_t i = 0; i < log->remarks.count; i++)
        census_add(census, ENTRY_REMARK, 0, log->remarks.items[i].text,
                   log->remarks.items[i].count);
    for (size_t i = 0; i < writer->thread_count; i++)
        if (writer->threads[i].depth > 0)
            census_add(census, ENTRY_REMARK, 0, "Calls that never returned",
                       (int64_t)writer->threads[i].depth);
}

/* Beyond this many, the library closes and reopens files. MPI needs descriptors too. */
static uint32_t open_file_share(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur / 4 >= MOST_OPEN_FILES)
        return MOST_OPEN_FILES;
    return (uint32_t)limit.rlim_cur / 4 + 1;
}

static bool open_streams(struct writer *writer, const char *stub, OTF_FileManager *files)
{
    const struct msmpi_node *node = writer->node;
    size_t size = LARGEST_STREAM_BUFFER;
    while (size > SMALLEST_STREAM_BUFFER && size * node->rank_count > NODE_BUFFERS)
        size /= 2;
    for (size_t i = 0; i < node->rank_count; i++)
        if (!stream_open(&writer->streams[i], stub, rank_token(node->ranks[i]), size, files))
            return false;
    return true;
}

/* A stream without records would get no file, and then OTF's tools read none of the others. */
static bool finish_stream(struct stream *stream, int32_t rank)
{
    bool is_empty = stream->size == 0 && stream->buffer->pos == 0;
    return (!is_empty || OTF_WStream_writeBeginProcess(stream->records, 1, rank_token(rank))) &&
           stream_flush(stream) && stream_close(stream);
}

static bool finish_streams(struct writer *writer)
{
    for (size_t i = 0; i < writer->node->rank_count; i++)
        if (!finish_stream(&writer->streams[i], writer->node->ranks[i]))
            return false;
    return true;
}

static void free_writer(struct writer *writer)
{
    for (size_t i = 0; i < writer->node->rank_count; i++)
        stream_close(&writer->streams[i]);
    for (size_t i = 0; i < writer->thread_count; i++)
        free(writer->threads[i].calls);
    free(writer->streams);
    free(writer->threads);
    key_table_free(&writer->operations);
}

bool write_events(struct event_log *log, const struct msmpi_job *job, size_t node, double origin,
                  const struct draft *draft, struct census *census, struct progress *progress,
                  struct error *err)
{
    OTF_FileManager *files = OTF_FileManager_open(open_file_share());
    if (!files)
        out_of_memory();
    size_t rank_count = job->nodes[node].rank_count;
    struct writer writer = {
        .log = log,
        .job = job,
        .node = &job->nodes[node],
        .census = census,
        .origin = origin,
        .now = 1,
        .streams = must_allocate(rank_count, sizeof *writer.streams),
        .threads = must_allocate(rank_count, sizeof *writer.threads),
        .thread_room = rank_count,
    };
    bool ok = (open_streams(&writer, draft->stub, files) || cannot_write(draft->directory, err)) &&
              write_all(&writer, draft->directory, progress, err) &&
              (finish_streams(&writer) || cannot_write(draft->directory, err));
    if (ok)
        take_census(&writer);
    free_writer(&writer);
    OTF_FileManager_close(files);
    return ok;
}

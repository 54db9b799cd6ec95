/* The second pass over a node's file, which gives its events. */
#include <stdlib.h>

#include "trace/etl/msmpi/calls.h"
#include "trace/etl/msmpi/requests.h"
#include "trace/etl/msmpi/sends.h"
#include "trace/etl/msmpi/transfers.h"
#include "trace/etl/msmpi/wildcards.h"
#include "trace/etl/reader.h"

struct node_reader {
    char *path;
    struct etl_reader *file;
    const struct etl_header *header;
    int64_t record_limit;
    bool has_ended;
    struct stream stream;
    struct processes processes;
    struct rank *ranks; /* one for each surveyed process; unused if that has no rank */
};

/* NULL if the survey has found no rank for it. */
static struct rank *rank_of(struct node_reader *reader, const struct thread *thread, uint32_t pid)
{
    if (thread->process >= reader->stream.survey->process_count)
        return NULL;
    struct rank *rank = &reader->ranks[thread->process];
    const struct surveyed_process *process = rank->process;
    bool is_surveyed =
        process && (uint32_t)process->pid == pid && thread->number < process->thread_count;
    return is_surveyed ? rank : NULL;
}

static void take_record(struct node_reader *reader, const struct etl_record *record)
{
    struct stream *stream = &reader->stream;
    stream->records++;
    stream->log->record_bytes += (int64_t)record->size;
    struct meaning meaning;
    msmpi_decode(record, &meaning);
    if (meaning.kind == MEANS_DAMAGE)
        remark(&stream->log->remarks, "Skipped MS-MPI events that are too short", 1);
    if (!concerns_a_rank(&meaning))
        return;
    struct thread *thread = thread_of(&reader->processes, record);
    struct rank *rank = rank_of(reader, thread, record->pid);
    if (!rank) {
        remark(&stream->log->remarks, "Skipped events of processes without a rank", 1);
        return;
    }
    stream->time = etl_seconds(reader->header, record->stamp, stream->job->epoch);
    stream->thread = thread->number;
    if (meaning.kind == MEANS_PACKET)
        take_packet_step(rank, &meaning.packet,
                         stream->skips_inside_collectives && is_in_collective(thread));
    else if (meaning.kind == MEANS_MESSAGE)
        transfers_message(
            rank, thread,
            local_communicator(&reader->processes, thread, meaning.message.communicator),
            &meaning.message);
    else if (meaning.kind != MEANS_RANK)
        take_call_event(rank, &reader->processes, thread, &meaning);
}

static bool advance(struct node_reader *reader, struct error *err)
{
    const struct etl_record *record = NULL;
    if ((reader->record_limit <= 0 || reader->stream.records < reader->record_limit) &&
        !etl_next(reader->file, &record, err))
        return error_prefix(err, "%s", reader->path);
    if (record) {
        take_record(reader, record);
        return true;
    }
    reader->has_ended = true;
    for (size_t i = 0; i < reader->stream.survey->process_count; i++)
        if (reader->ranks[i].process)
            transfers_finish(&reader->ranks[i]);
    etl_losses_remark(etl_losses_of(reader->file), &reader->stream.log->remarks);
    return true;
}

static bool read_node(struct event_log *log, struct event *events, size_t room, size_t *count,
                      struct error *err)
{
    struct node_reader *reader = log->reader;
    for (*count = 0; *count < room;) {
        struct event *event = &events[*count];
        if (window_take(&reader->stream.window, reader->has_ended, event)) {
            if (event->kind == EVENT_PACKET_SEND)
                forget_queued_packet(&reader->stream, event);
            ++*count;
        } else if (reader->has_ended) {
            break;
        } else if (!advance(reader, err)) {
            return false;
        }
    }
    log->progress = etl_progress(reader->file);
    return true;
}

static void close_node(struct event_log *log)
{
    struct node_reader *reader = log->reader;
    for (size_t i = 0; i < reader->stream.survey->process_count; i++) {
        struct rank *rank = &reader->ranks[i];
        if (!rank->process)
            continue;
        free(rank->links);
        free(rank->posted);
        key_table_free(&rank->type_sizes);
        requests_free(rank->requests);
        wildcards_free(rank->wildcards);
    }
    etl_close(reader->file);
    window_free(&reader->stream.window);
    key_table_free(&reader->stream.lines);
    key_table_free(&reader->stream.queued_packets);
    processes_free(&reader->processes);
    free(reader->ranks);
    free(reader->path);
    free(reader);
}

bool msmpi_open_node(struct event_log *log, const struct msmpi_job *job, size_t node,
                     const char *path, struct msmpi_options options, struct error *err)
{
    static const struct log_format format = {"ETL", .read = read_node, .close = close_node};
    const struct node_survey *survey = job->nodes[node].survey;
    struct node_reader *reader = must_allocate(1, sizeof *reader);
    *log = (struct event_log){&format, .reader = reader};
    log->definitions.views = job->thread_count > 1 ? VIEWS_OF_THREADS : VIEWS_OF_PROCESSES;
    log->definitions.has_clocks = true;
    reader->path = must_copy(path, strlen(path) + 1, 1);
    reader->record_limit = options.record_limit;
    reader->stream = (struct stream){log, job, survey, (int32_t)node,
                                     .skips_inside_collectives = options.skips_inside_collectives};
    reader->ranks = must_allocate(survey->process_count, sizeof *reader->ranks);
    for (size_t i = 0; i < survey->process_count; i++)
        if (survey->processes[i].rank >= 0)
            reader->ranks[i] =
                (struct rank){&reader->stream, &survey->processes[i],
                              must_allocate((size_t)job->world_size, sizeof(struct link)),
                              .requests = requests_new(), .wildcards = wildcards_new()};
    reader->file = etl_open(path, err);
    if (!reader->file)
        return error_prefix(err, "%s", path);
    reader->header = etl_header_of(reader->file);
    return true;
}

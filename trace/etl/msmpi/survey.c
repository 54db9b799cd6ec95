/* The first pass over a node's file, which finds its ranks and their communicators. */
#include "trace/etl/msmpi/survey.h"

#include <inttypes.h>
#include <stdlib.h>

#include "trace/etl/msmpi/processes.h"
#include "trace/etl/reader.h"

struct surveyor {
    struct node_survey survey;
    struct processes processes;
    struct key_table peers, tag_uses;
    bool doubts_tags;
};

/* The first evidence stands. */
static void learn(int32_t *known, int32_t value)
{
    if (*known == UNKNOWN && value >= 0)
        *known = value;
}

static void learn_rank(struct surveyed_process *process, int32_t local, int32_t rank)
{
    if (local == LOCAL_WORLD)
        learn(&process->rank, rank);
    if (local >= LOCAL_FIRST_CREATED)
        learn(&process->creations[local - LOCAL_FIRST_CREATED].own_rank, rank);
    process->uses_self |= local == LOCAL_SELF;
}

static void take_call(struct processes *processes, struct thread *thread,
                      struct surveyed_process *process, const struct meaning *meaning)
{
    while (thread_abandon(thread, meaning))
        continue;
    if (meaning->kind == MEANS_ENTER) {
        process->uses_self |= thread_enter(processes, thread, meaning)->communicator == LOCAL_SELF;
        return;
    }
    bool creates;
    const struct call *call = thread_leave(processes, thread, meaning, &creates);
    if (!call || meaning->kind == MEANS_FAILURE)
        return;
    enum call_role role = call->function->role;
    if (creates)
        must_append(process->creations, process->creation_count, process->creation_room) =
            (struct creation){call->communicator,
                              (int32_t)role,
                              call->inputs.color,
                              call->inputs.key,
                              meaning->fields.handle != HANDLE_NO_COMMUNICATOR,
                              UNKNOWN};
    if (role == ROLE_COMM_RANK)
        learn_rank(process, call->communicator, meaning->fields.value);
    if (role == ROLE_COMM_SIZE && call->communicator == LOCAL_WORLD)
        learn(&process->world_size, meaning->fields.value);
}

static void take_message(struct surveyor *surveyor, const struct thread *thread,
                         struct surveyed_process *process, const struct message *message)
{
    int32_t local = local_communicator(&surveyor->processes, thread, message->communicator);
    surveyor->survey.has_messages = true;
    learn_rank(process, local, message->own_rank);
    if (message->tag < 0 || message->peer == RANK_NOBODY || surveyor->doubts_tags)
        return;
    struct tag_use use = {local, message->is_send ? message->peer : UNKNOWN, message->tag, 1};
    struct key key = {key_pair(use.communicator, use.peer), thread->process, (uint32_t)use.tag};
    uint32_t place = key_table_find(&surveyor->tag_uses, key);
    if (place != KEY_ABSENT) {
        surveyor->doubts_tags = ++process->tag_uses[place].count == INT32_MAX;
        return;
    }
    key_table_must_put(&surveyor->tag_uses, key, (uint32_t)process->tag_use_count);
    must_append(process->tag_uses, process->tag_use_count, process->tag_use_room) = use;
    surveyor->doubts_tags = process->tag_use_count == MOST_TAG_USES;
}

static void take_packet(struct surveyor *surveyor, struct surveyed_process *process,
                        const struct packet *packet)
{
    struct node_survey *survey = &surveyor->survey;
    survey->has_packets |= packet->step == PACKET_ARRIVED || packet->step <= PACKET_WRITTEN;
    learn(&process->rank, packet->own_rank);
    struct key key = {.a = (uint32_t)packet->peer};
    if (packet->peer < 0 || key_table_find(&surveyor->peers, key) != KEY_ABSENT)
        return;
    key_table_must_put(&surveyor->peers, key, 0);
    must_append(survey->peers, survey->peer_count, survey->peer_room) = packet->peer;
}

static void take_record(struct surveyor *surveyor, const struct etl_record *record)
{
    struct node_survey *survey = &surveyor->survey;
    struct meaning meaning;
    msmpi_decode(record, &meaning);
    survey->records++;
    survey->mpi_events += meaning.kind > MEANS_RANK;
    survey->has_gaps |= meaning.kind == MEANS_DAMAGE;
    if (!concerns_a_rank(&meaning))
        return;
    struct thread *thread = thread_of(&surveyor->processes, record);
    if (thread->process == survey->process_count)
        must_append(survey->processes, survey->process_count, survey->process_room) =
            (struct surveyed_process){(int32_t)record->pid, UNKNOWN, .world_size = UNKNOWN};
    struct surveyed_process *process = &survey->processes[thread->process];
    process->thread_count = surveyor->processes.items[thread->process].thread_count;
    if (meaning.kind == MEANS_RANK) {
        learn(&process->rank, meaning.rank);
    } else if (meaning.kind == MEANS_PACKET) {
        take_packet(surveyor, process, &meaning.packet);
    } else if (meaning.kind == MEANS_MESSAGE) {
        take_message(surveyor, thread, process, &meaning.message);
    } else {
        surveyor->doubts_tags |= meaning.function->role == ROLE_CANCEL;
        take_call(&surveyor->processes, thread, process, &meaning);
    }
}

/* `record` is the first that the limit left unread, if any. Always false. */
static bool explain_no_events(struct etl_reader *reader, const struct etl_record *record,
                              int64_t limit, struct error *err)
{
    while (record) {
        struct meaning meaning;
        msmpi_decode(record, &meaning);
        if (meaning.kind > MEANS_RANK)
            return error_set(
                err, "MS-MPI's events begin after the first %" PRId64 " records; read more of them",
                limit);
        if (!etl_next(reader, &record, err))
            return false;
    }
    return error_set(err,
                     "no MS-MPI events among %" PRId64
                     " records; trace the job with the provider Microsoft-HPC-MPI",
                     etl_record_count(reader));
}

static bool take_file(struct surveyor *surveyor, struct etl_reader *reader, int64_t limit,
                      struct progress *progress, struct error *err)
{
    struct node_survey *survey = &surveyor->survey;
    const struct etl_record *record;
    for (;;) {
        if (!etl_next(reader, &record, err))
            return false;
        if (!record || (limit > 0 && survey->records == limit))
            break;
        take_record(surveyor, record);
        if (survey->records % RECORDS_PER_PROGRESS == 0)
            progress_show(progress, etl_progress(reader));
    }
    if (survey->mpi_events == 0)
        return explain_no_events(reader, record, limit, err);
    const struct etl_losses *losses = etl_losses_of(reader);
    survey->start_filetime = etl_header_of(reader)->start_time;
    survey->frequency = etl_header_of(reader)->frequency;
    survey->events_lost = losses->events;
    survey->buffers_lost = losses->buffers;
    survey->has_all_tags = survey->has_messages && !surveyor->doubts_tags;
    survey->is_partial = record != NULL;
    survey->has_gaps |= losses->events || losses->buffers || losses->damaged_buffers ||
                        losses->missing_buffers || losses->is_cut || losses->has_wrapped;
    return true;
}

bool msmpi_survey_file(const char *path, int64_t record_limit, struct msmpi_survey *survey,
                       struct progress *progress, struct error *err)
{
    *survey = (struct msmpi_survey){0};
    struct etl_reader *reader = etl_open(path, err);
    if (!reader)
        return error_prefix(err, "%s", path);
    struct surveyor surveyor = {0};
    bool surveyed = take_file(&surveyor, reader, record_limit, progress, err);
    if (surveyed) {
        *survey = survey_pack(&surveyor.survey);
        survey->losses = *etl_losses_of(reader);
    }
    etl_close(reader);
    survey_free(&surveyor.survey);
    processes_free(&surveyor.processes);
    key_table_free(&surveyor.peers);
    key_table_free(&surveyor.tag_uses);
    return surveyed || error_prefix(err, "%s", path);
}

#include "trace/etl/msmpi/processes.h"

#include <stdlib.h>

void processes_free(struct processes *processes)
{
    for (size_t i = 0; i < processes->thread_count; i++)
        free(processes->threads[i].calls);
    free(processes->threads);
    free(processes->items);
    key_table_free(&processes->process_places);
    key_table_free(&processes->thread_places);
    key_table_free(&processes->handles);
}

static uint32_t process_of(struct processes *processes, uint32_t pid)
{
    uint32_t place = key_table_find(&processes->process_places, (struct key){.a = pid});
    if (place != KEY_ABSENT)
        return place;
    place = (uint32_t)processes->count;
    key_table_must_put(&processes->process_places, (struct key){.a = pid}, place);
    must_append(processes->items, processes->count, processes->room) = (struct process){.pid = pid};
    return place;
}

struct thread *thread_of(struct processes *processes, const struct etl_record *record)
{
    struct key key = {.a = record->pid, .b = record->tid};
    uint32_t place = key_table_find(&processes->thread_places, key);
    if (place == KEY_ABSENT) {
        place = (uint32_t)processes->thread_count;
        key_table_must_put(&processes->thread_places, key, place);
        uint32_t process = process_of(processes, record->pid);
        must_append(processes->threads, processes->thread_count, processes->thread_room) =
            (struct thread){process, .number = processes->items[process].thread_count++};
    }
    return &processes->threads[place];
}

static struct key handle_key(const struct thread *thread, int32_t handle)
{
    return (struct key){.a = thread->process, .c = (uint32_t)handle};
}

int32_t local_communicator(const struct processes *processes, const struct thread *thread,
                           int32_t handle)
{
    if (handle == HANDLE_WORLD || handle == HANDLE_SELF)
        return handle == HANDLE_WORLD ? LOCAL_WORLD : LOCAL_SELF;
    uint32_t local = key_table_find(&processes->handles, handle_key(thread, handle));
    return local == KEY_ABSENT ? LOCAL_UNKNOWN : (int32_t)local;
}

/* No function runs inside itself, so a second enter ends the first. That also bounds the depth. */
const struct call *thread_abandon(struct thread *thread, const struct meaning *meaning)
{
    size_t suspects = thread->depth;
    if (suspects > 0 && meaning->kind != MEANS_ENTER)
        suspects--;
    for (size_t i = 0; i < suspects; i++)
        if (thread->calls[i].function == meaning->function)
            return &thread->calls[--thread->depth];
    return NULL;
}

struct call *thread_enter(struct processes *processes, struct thread *thread,
                          const struct meaning *meaning)
{
    bool is_inside_collective = is_in_collective(thread);
    must_reserve(thread->calls, thread->room, thread->depth + 1);
    thread->calls[thread->depth] = (struct call){
        .function = meaning->function,
        .inputs = meaning->fields,
        .communicator = local_communicator(processes, thread, meaning->fields.communicator),
        .creations_before = processes->items[thread->process].creation_count,
        .is_inside_collective = is_inside_collective,
        .send_position = -1};
    return &thread->calls[thread->depth++];
}

static bool create(struct processes *processes, const struct thread *thread,
                   const struct call *call, int32_t handle)
{
    struct process *process = &processes->items[thread->process];
    if (process->creation_count > call->creations_before && handle == process->last_created)
        return false; /* it hands on what a call inside it has made */
    process->last_created = handle;
    int32_t local = LOCAL_FIRST_CREATED + process->creation_count++;
    if (handle != HANDLE_NO_COMMUNICATOR)
        key_table_must_put(&processes->handles, handle_key(thread, handle), (uint32_t)local);
    return true;
}

const struct call *thread_leave(struct processes *processes, struct thread *thread,
                                const struct meaning *meaning, bool *creates)
{
    *creates = false;
    const struct call *call = innermost_call(thread);
    if (!call || call->function != meaning->function)
        return NULL;
    thread->depth--;
    if (meaning->kind == MEANS_LEAVE && is_creation(call->function->role))
        *creates = create(processes, thread, call, meaning->fields.handle);
    if (meaning->kind == MEANS_LEAVE && call->function->role == ROLE_COMM_FREE)
        key_table_forget(&processes->handles, handle_key(thread, call->inputs.communicator));
    return call;
}

#include "viewer/analysis/waits/rules.h"

#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/poll_run.h"

static const struct {
    const char *name;
    enum manner manner;
} operations[] = {
    {"send", MANNER_SEND},
    {"ssend", MANNER_SEND},
    {"rsend", MANNER_SEND},
    {"recv", MANNER_RECEIVE},
    {"mrecv", MANNER_RECEIVE},
    {"probe", MANNER_PROBE},
    {"mprobe", MANNER_PROBE},
    {"sendrecv", MANNER_EXCHANGE},
    {"sendrecv_replace", MANNER_EXCHANGE},
    {"wait", MANNER_COMPLETE},
    {"waitall", MANNER_COMPLETE},
    {"waitany", MANNER_COMPLETE},
    {"waitsome", MANNER_COMPLETE},
    {"isend", MANNER_POST},
    {"issend", MANNER_POST},
    {"irsend", MANNER_POST},
    {"ibsend", MANNER_POST},
    {"bsend", MANNER_POST},
    {"start", MANNER_POST},
    {"startall", MANNER_POST},
    {"init", MANNER_INIT},
    {"init_thread", MANNER_INIT},
    {"finalize", MANNER_FINALIZE},
    {"barrier", MANNER_ALL},
    {"allreduce", MANNER_ALL},
    {"allgather", MANNER_ALL},
    {"allgatherv", MANNER_ALL},
    {"alltoall", MANNER_ALL},
    {"alltoallv", MANNER_ALL},
    {"alltoallw", MANNER_ALL},
    {"reduce_scatter", MANNER_ALL},
    {"reduce_scatter_block", MANNER_ALL},
    {"scan", MANNER_SCAN},
    {"exscan", MANNER_SCAN},
    {"bcast", MANNER_BROADCAST},
    {"scatter", MANNER_BROADCAST},
    {"scatterv", MANNER_BROADCAST},
    {"reduce", MANNER_REDUCE},
    {"gather", MANNER_REDUCE},
    {"gatherv", MANNER_REDUCE},
    {"abort", MANNER_POLL}, /* it never returns, and yet waits for nobody */
};

const char *wait_kind_name(enum wait_kind kind)
{
    static const char *const names[WAIT_KINDS] = {
        [WAIT_LATE_SENDER] = "late sender",          [WAIT_LATE_RECEIVER] = "late receiver",
        [WAIT_AT_COLLECTIVE] = "wait at collective", [WAIT_LATE_BROADCAST] = "late broadcast",
        [WAIT_EARLY_REDUCE] = "early reduce",        [WAIT_UNFINISHED] = "never returned"};
    return names[kind];
}

static struct call_type type_of(const struct category *category)
{
    /* MPE_Irecv_waited is only a mark inside the call that receives. */
    if (!class_is_mpi(category->class) || strncmp(category->own_name, "MPE_", 4) == 0)
        return (struct call_type){MANNER_NONE, NONE, false, false};

    const char *name = call_short_name(category->own_name);
    size_t length = strcspn(name, " (");
    struct call_type type = {category->class == CALL_POLL ? MANNER_POLL : MANNER_OTHER, NONE,
                             category->is_unfinished, strstr(name, FOLD_SUFFIX) != NULL};
    for (int i = 0; i < (int)COUNT_OF(operations); i++)
        if (strncasecmp(name, operations[i].name, length) == 0 &&
            operations[i].name[length] == '\0') {
            type.manner = operations[i].manner;
            type.operation = i;
        }
    return type;
}

struct call_type *call_types(const struct trace *trace)
{
    struct call_type *types = must_allocate((size_t)trace->category_count, sizeof *types);
    for (int i = 0; i < trace->category_count; i++)
        types[i] = type_of(&trace->categories[i]);
    return types;
}

const struct timelines *process_timelines(struct trace *trace, const struct timelines *shown)
{
    size_t count;
    const struct slog2_map *maps = slog2_maps(trace->file, &count);
    for (size_t i = 0; i < count; i++)
        if (strncmp(maps[i].title, "Process", strlen("Process")) == 0)
            return trace_timelines(trace, (int)i);
    return shown;
}

int line_of_rank(const struct timelines *ranks, int64_t number)
{
    int low = 0;
    for (int high = ranks->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (ranks->items[middle].rank < number)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < ranks->count && ranks->items[low].rank == number;
    return found ? ranks->lines[ranks->items[low].first_line] : NONE;
}

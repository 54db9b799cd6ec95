#include "viewer/analysis/waits/gates.h"

#include <stdlib.h>

#include "common/memory.h"

static struct gate gate_for(int seats)
{
    return (struct gate){.has_come = must_allocate((size_t)seats, sizeof(bool)),
                         .absent = seats,
                         .first_end = INFINITY};
}

struct gates gates_start(const struct trace *trace, const struct timelines *ranks,
                         const struct call_type *types)
{
    struct seating world = seating_of_world(trace, ranks);
    return (struct gates){types, world, gate_for(world.seat_count), gate_for(world.seat_count)};
}

void gates_free(struct gates *gates)
{
    seating_free(&gates->world);
    free(gates->init.has_come);
    free(gates->finalize.has_come);
}

static struct gate *gate_of(struct gates *gates, const struct occurrence *call)
{
    return gates->types[call->category].manner == MANNER_INIT ? &gates->init : &gates->finalize;
}

void gates_join(struct gates *gates, const struct occurrence *call)
{
    struct gate *gate = gate_of(gates, call);
    int seat = call->line == NONE ? NONE : gates->world.of_line[call->line];
    if (seat == NONE || gate->has_come[seat])
        return;
    gate->has_come[seat] = true;
    gate->absent--;
    gate->first_end = min_double(gate->first_end, call->span.end);
    gate->last_to_start = *call;
}

bool gates_judge(struct gates *gates, struct wait *wait)
{
    const struct gate *gate = gate_of(gates, &wait->call);
    double last_start = gate->last_to_start.span.start;
    if (gate->absent > 0 || gate->first_end < last_start || wait->call.span.start > last_start)
        return false;
    wait_extend(wait, WAIT_AT_COLLECTIVE, &gate->last_to_start);
    return true;
}

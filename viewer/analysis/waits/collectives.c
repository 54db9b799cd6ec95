#include "viewer/analysis/waits/collectives.h"

#include <stdlib.h>

#include "common/memory.h"

/* A seat that is this many instances behind is taken not to come, which bounds the memory. */
enum { MOST_AHEAD = 1 << 16 };

static int compare_counts(const void *left, const void *right)
{
    const int64_t *a = left;
    const int64_t *b = right;
    return (*a > *b) - (*a < *b);
}

struct collectives collectives_start(const struct call_type *types, struct seating *seating)
{
    struct collectives all = {
        .types = types,
        .seating = seating,
        .head_starts = must_allocate((size_t)seating->seat_count, sizeof *all.head_starts),
        .floors = must_allocate((size_t)seating->communicator_count, sizeof *all.floors)};
    for (int i = 0; i < seating->seat_count; i++)
        all.head_starts[i] = seating->seats[i].calls;
    for (int i = 0; i < seating->communicator_count; i++)
        qsort(&all.head_starts[seating->communicators[i].first],
              (size_t)seating->communicators[i].count, sizeof *all.head_starts, compare_counts);
    return all;
}

void collectives_free(struct collectives *all)
{
    for (size_t i = 0; i < all->instance_count; i++)
        free(all->instances[i].arrivals);
    free(all->instances);
    free(all->unused);
    free(all->head_starts);
    free(all->floors);
    key_table_free(&all->open);
}

static struct key key_of(int communicator, int64_t number)
{
    return (struct key){.a = (uint64_t)number, .c = (uint32_t)communicator};
}

static void note(struct oddity *oddity, double time)
{
    if (oddity->count++ == 0 || time < oddity->first_time)
        oddity->first_time = time;
}

static void drop_if_unused(struct collectives *all, int index)
{
    struct instance *instance = &all->instances[index];
    if (instance->absent > 0 || instance->users > 0)
        return;
    free(instance->arrivals);
    instance->arrivals = NULL;
    must_append(all->unused, all->unused_count, all->unused_room) = index;
}

static void stop_expecting(struct collectives *all, struct instance *instance)
{
    instance->absent = 0;
    key_table_remove(&all->open,
                     key_table_slot(&all->open, key_of(instance->communicator, instance->number)));
}

static void skip_incomplete(struct collectives *all, struct instance *instance)
{
    /* One that nobody has left is a hang, and its calls count as unfinished. */
    if (!instance->is_skipped && instance->has_returned)
        note(&all->incomplete, instance->start);
    instance->is_skipped = true;
}

static void give_up(struct collectives *all, int index)
{
    struct instance *instance = &all->instances[index];
    skip_incomplete(all, instance);
    stop_expecting(all, instance);
    if (all->floors[instance->communicator] <= instance->number)
        all->floors[instance->communicator] = instance->number + 1;
    drop_if_unused(all, index);
}

/* Those that had not yet left this instance when the pass began. */
static int seats_to_come(const struct collectives *all, int communicator, int64_t number)
{
    struct communicator_seats seats = all->seating->communicators[communicator];
    int low = 0;
    for (int high = seats.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (all->head_starts[seats.first + middle] <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int open_instance(struct collectives *all, int communicator, int64_t number,
                         const struct occurrence *call)
{
    uint32_t stale = key_table_find(&all->open, key_of(communicator, number - MOST_AHEAD));
    if (stale != KEY_ABSENT)
        give_up(all, (int)stale);

    int index =
        all->unused_count > 0 ? all->unused[--all->unused_count] : (int)all->instance_count++;
    must_reserve(all->instances, all->instance_room, all->instance_count);
    int absent = seats_to_come(all, communicator, number);
    bool is_whole = absent == all->seating->communicators[communicator].count;
    all->instances[index] = (struct instance){.communicator = communicator,
                                              .number = number,
                                              .type = all->types[call->category],
                                              .absent = absent,
                                              .start = call->span.start,
                                              .first_end = is_whole ? INFINITY : -INFINITY,
                                              .last_to_end = *call,
                                              .last_before_first_end = *call};
    key_table_must_put(&all->open, key_of(communicator, number), (uint32_t)index);
    return index;
}

static int compare_arrivals(const void *left, const void *right)
{
    const struct scan_arrival *a = left;
    const struct scan_arrival *b = right;
    return a->seat - b->seat;
}

static void complete(struct collectives *all, struct instance *instance)
{
    stop_expecting(all, instance);
    if (instance->type.manner == MANNER_ALL && !instance->is_skipped &&
        isfinite(instance->first_end) && instance->first_end < instance->last_to_start.span.start)
        note(&all->disjoint, instance->start);

    struct scan_arrival *arrivals = instance->arrivals;
    if (arrivals)
        qsort(arrivals, instance->arrival_count, sizeof *arrivals, compare_arrivals);
    for (size_t i = 1; arrivals && i < instance->arrival_count; i++)
        if (arrivals[i - 1].call.span.start > arrivals[i].call.span.start)
            arrivals[i].call = arrivals[i - 1].call;
}

static void arrive(struct collectives *all, struct instance *instance, int seat,
                   const struct occurrence *call)
{
    const struct call_type *type = &all->types[call->category];
    if (type->operation != instance->type.operation && !instance->is_skipped) {
        instance->is_skipped = true;
        note(&all->misnamed, instance->start);
    }
    instance->has_returned |= !type->is_unfinished;
    instance->last_to_start = *call;
    if (call->span.end > instance->last_to_end.span.end)
        instance->last_to_end = *call;
    if (call->span.start < instance->first_end)
        instance->last_before_first_end = *call;
    instance->first_end = min_double(instance->first_end, call->span.end);
    if (instance->type.manner == MANNER_SCAN)
        must_append(instance->arrivals, instance->arrival_count, instance->arrival_room) =
            (struct scan_arrival){seat, *call};
    if (--instance->absent == 0)
        complete(all, instance);
}

int collectives_join(struct collectives *all, const struct occurrence *call, bool may_open)
{
    int communicator = communicator_of(all->seating, call->line);
    if (communicator == NONE)
        return NONE;
    int seat = all->seating->of_line[call->line];
    int64_t number = all->seating->seats[seat].calls++;
    uint32_t found = key_table_find(&all->open, key_of(communicator, number));
    if (found == KEY_ABSENT && (!may_open || number < all->floors[communicator]))
        return NONE;
    int index = found != KEY_ABSENT ? (int)found : open_instance(all, communicator, number, call);
    all->instances[index].users++;
    arrive(all, &all->instances[index], seat, call);
    return index;
}

void collectives_leave(struct collectives *all, int instance)
{
    all->instances[instance].users--;
    drop_if_unused(all, instance);
}

/* Of an instance that lacks nobody. */
static void extend_to_last(const struct collectives *all, const struct instance *instance,
                           struct wait *wait)
{
    if (instance->type.manner == MANNER_ALL) {
        wait_extend(wait, WAIT_AT_COLLECTIVE, &instance->last_to_start);
    } else if (instance->type.manner == MANNER_SCAN) {
        struct scan_arrival own = {.seat = all->seating->of_line[wait->call.line]};
        const struct scan_arrival *found = bsearch(
            &own, instance->arrivals, instance->arrival_count, sizeof own, compare_arrivals);
        wait_extend(wait, WAIT_AT_COLLECTIVE, &found->call);
    } else if (wait->call.line == instance->last_to_end.line) {
        wait_extend(wait, WAIT_EARLY_REDUCE, &instance->last_to_start);
    }
}

bool collectives_judge(struct collectives *all, int index, struct wait *wait, bool forced)
{
    const struct instance *instance = &all->instances[index];
    if (instance->is_skipped)
        return true;
    if (instance->type.manner == MANNER_BROADCAST) {
        const struct occurrence *root = &instance->last_before_first_end;
        if (instance->absent > 0 && !forced && root->span.start > wait->call.span.start)
            return false;
        wait_extend(wait, WAIT_LATE_BROADCAST, root);
    } else if (instance->absent == 0) {
        extend_to_last(all, instance, wait);
    } else if (instance->type.manner != MANNER_REDUCE) { /* there, an absent seat ends later */
        if (!forced)
            return false;
        give_up(all, index);
    }
    return true;
}

void collectives_close(struct collectives *all)
{
    for (size_t i = 0; i < all->instance_count; i++)
        if (all->instances[i].absent > 0)
            skip_incomplete(all, &all->instances[i]);
}

int collectives_laggard(const struct collectives *all, int communicator)
{
    struct communicator_seats range = all->seating->communicators[communicator];
    const struct seat *seats = &all->seating->seats[range.first];
    const struct seat *least = seats;
    bool differ = false;
    for (int i = 1; i < range.count; i++) {
        differ |= seats[i].calls != seats[0].calls;
        if (seats[i].calls < least->calls)
            least = &seats[i];
    }
    return differ ? least->line : NONE;
}

#include "viewer/analysis/waits/seating.h"

#include <stdlib.h>

#include "common/memory.h"

struct ticket {
    int32_t communicator, rank;
    int line;
};

struct tickets {
    struct ticket *items;
    size_t count, room;
};

static bool read_tickets(const struct trace *trace, const struct slog2_map *map,
                         struct tickets *tickets)
{
    int communicator = map_column_named(map, "commID");
    int rank = map_column_named(map, "rank");
    if (communicator == NONE || rank == NONE)
        return false;
    for (size_t i = 0; i < map->line_count; i++) {
        const int32_t *path = &map->paths[i * map->column_count];
        int line = id_index_find(&trace->lines, map->lines[i]);
        if (trace->line_facts[line].calls_mpi)
            must_append(tickets->items, tickets->count, tickets->room) =
                (struct ticket){path[communicator], path[rank], line};
    }
    return true;
}

static void assume_tickets(const struct trace *trace, const struct timelines *ranks,
                           struct tickets *tickets)
{
    for (int line = 0; line < (int)trace->lines.count; line++)
        if (trace->line_facts[line].calls_mpi)
            must_append(tickets->items, tickets->count, tickets->room) =
                (struct ticket){0, ranks->items[ranks->of_line[line]].rank, line};
}

static int compare_tickets(const void *left, const void *right)
{
    const struct ticket *a = left;
    const struct ticket *b = right;
    if (a->communicator != b->communicator)
        return a->communicator < b->communicator ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return a->line - b->line;
}

static void give_seats(struct seating *seating, const struct tickets *tickets)
{
    seating->seats = must_allocate(tickets->count, sizeof *seating->seats);
    seating->communicators = must_allocate(tickets->count, sizeof *seating->communicators);
    for (size_t i = 0; i < tickets->count; i++) {
        const struct ticket *ticket = &tickets->items[i];
        bool is_first = i == 0 || ticket->communicator != ticket[-1].communicator;
        if (is_first)
            seating->communicators[seating->communicator_count++].first = seating->seat_count;
        if (is_first || ticket->rank != ticket[-1].rank) {
            int communicator = seating->communicator_count - 1;
            seating->seats[seating->seat_count++] = (struct seat){communicator, ticket->line, 0};
            seating->communicators[communicator].count++;
        }
        seating->of_line[ticket->line] = seating->seat_count - 1;
    }
}

/* Uses the tickets up. */
static struct seating seating_from(const struct trace *trace, struct tickets *tickets)
{
    struct seating seating = {.of_line = must_allocate(trace->lines.count, sizeof(int))};
    for (size_t line = 0; line < trace->lines.count; line++)
        seating.of_line[line] = NONE;
    if (tickets->count > 1)
        qsort(tickets->items, tickets->count, sizeof *tickets->items, compare_tickets);
    give_seats(&seating, tickets);
    free(tickets->items);
    return seating;
}

struct seating seating_of_world(const struct trace *trace, const struct timelines *ranks)
{
    struct tickets tickets = {0};
    assume_tickets(trace, ranks, &tickets);
    return seating_from(trace, &tickets);
}

struct seating seating_of(const struct trace *trace, const struct timelines *ranks)
{
    struct tickets tickets = {0};
    size_t map_count;
    const struct slog2_map *maps = slog2_maps(trace->file, &map_count);
    for (size_t i = 0; i < map_count; i++)
        if (read_tickets(trace, &maps[i], &tickets)) {
            struct seating seating = seating_from(trace, &tickets);
            seating.is_recorded = true;
            return seating;
        }
    return seating_of_world(trace, ranks);
}

void seating_free(struct seating *seating)
{
    free(seating->seats);
    free(seating->communicators);
    free(seating->of_line);
}

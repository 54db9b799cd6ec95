#include "trace/clog2/events_lines.h"

#include "common/key_table.h"

enum { WORLD_COMMUNICATOR = 0 };

static struct key line_key(struct endpoint endpoint, int32_t thread)
{
    return (struct key){.a = key_pair(endpoint.communicator, endpoint.rank), .c = (uint32_t)thread};
}

void clog2_lines_init(struct clog2_lines *lines, struct event_log *log, int32_t world_size,
                      int32_t thread_count)
{
    *lines = (struct clog2_lines){.log = log,
                                  .world_size = world_size,
                                  .thread_count = thread_count,
                                  .next_spare_id = INT32_MAX - 1};
    for (size_t i = 0; i < RECENT_LINE_COUNT; i++)
        lines->recent[i].place = KEY_ABSENT;
    log->definitions.views = thread_count > 1 ? VIEWS_OF_THREADS : VIEWS_OF_PROCESSES;
}

void clog2_lines_free(struct clog2_lines *lines)
{
    key_table_free(&lines->places);
    key_table_free(&lines->world_ranks);
    key_table_free(&lines->taken_ids);
}

void clog2_lines_introduce(struct clog2_lines *lines, struct endpoint endpoint, int32_t world_rank)
{
    struct key key = line_key(endpoint, 0);
    if (world_rank >= 0)
        key_table_find_or_put(&lines->world_ranks, key, (uint32_t)world_rank);
}

static int32_t world_rank_of(struct clog2_lines *lines, struct endpoint endpoint)
{
    uint32_t world_rank = key_table_find(&lines->world_ranks, line_key(endpoint, 0));
    if (world_rank != KEY_ABSENT)
        return (int32_t)world_rank;
    if (endpoint.communicator != WORLD_COMMUNICATOR)
        remark(&lines->log->remarks, "Guessed the process of lines without a communicator", 1);
    return endpoint.rank;
}

static bool take_id(struct clog2_lines *lines, int32_t id)
{
    struct key key = {.a = (uint32_t)id};
    if (key_table_find(&lines->taken_ids, key) != KEY_ABSENT)
        return false;
    key_table_must_put(&lines->taken_ids, key, 0);
    return true;
}

/* MPE's formula where it fits 32 bits and is unique, else a spare ID from the top. */
static int32_t line_id(struct clog2_lines *lines, struct endpoint endpoint, int32_t thread)
{
    int64_t process = (int64_t)endpoint.communicator * lines->world_size + endpoint.rank;
    int64_t id = process >= 0 && process < INT32_MAX ? process * lines->thread_count + thread : -1;
    if (id >= 0 && id < INT32_MAX && take_id(lines, (int32_t)id))
        return (int32_t)id;
    while (!take_id(lines, lines->next_spare_id))
        lines->next_spare_id--;
    return lines->next_spare_id;
}

static uint32_t add_line(struct clog2_lines *lines, struct endpoint endpoint, int32_t thread)
{
    struct definitions *definitions = &lines->log->definitions;
    struct line_definition line = {.id = line_id(lines, endpoint, thread),
                                   .world_rank = world_rank_of(lines, endpoint),
                                   .thread = thread,
                                   .endpoint = endpoint};
    if (thread != 0) /* a local file's preamble is written before its threads start */
        definitions->views = VIEWS_OF_THREADS;
    uint32_t place = define_line(definitions, line);
    key_table_must_put(&lines->places, line_key(endpoint, thread), place);
    return place;
}

uint32_t clog2_line_of_slowly(struct clog2_lines *lines, struct endpoint endpoint, int32_t thread)
{
    uint32_t place = key_table_find(&lines->places, line_key(endpoint, thread));
    return place != KEY_ABSENT ? place : add_line(lines, endpoint, thread);
}

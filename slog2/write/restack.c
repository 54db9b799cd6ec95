#include "slog2/write/restack.h"

#include <math.h>
#include <stdlib.h>

struct held {
    struct slog2_span span;
    bool is_state;
    bool is_bare_poll; /* a poll with no info, and so far nothing inside */
    uint32_t thread;   /* of a state, or of the later end of anything else */
    struct held *parent;
    double nested;
    uint8_t record[];
};

struct thread {
    struct held *top;
    struct poll_run *polls; /* once it has polled */
};

struct restack {
    struct slog2_writer *writer;
    bool *foldable; /* by place in the catalog; NULL unless polls are folded */
    struct poll_sink poll_sink;
    struct key_table threads_by_line;
    struct thread *threads;
    size_t thread_count, thread_room;
    struct heap ends;
    int64_t added;
    struct any_drawable decoded;
};

/* The thread that `key` stands for in `table`, which is new if it had none. */
static uint32_t thread_for(struct restack *restack, struct key_table *table, struct key key)
{
    uint32_t thread = key_table_find(table, key);
    if (thread != KEY_ABSENT)
        return thread;
    thread = (uint32_t)restack->thread_count;
    if (!array_reserve(restack->threads, restack->thread_room, thread + 1) ||
        !key_table_put(table, key, thread))
        return KEY_ABSENT;
    restack->threads[restack->thread_count++] = (struct thread){0};
    return thread;
}

static uint32_t thread_of(struct restack *restack, int32_t line)
{
    return thread_for(restack, &restack->threads_by_line, (struct key){.c = (uint32_t)line});
}

/* In MPE's first map, the lines of one thread share a path: they are its communicators. */
static bool join_lines(struct restack *restack)
{
    const struct catalog *catalog = &restack->writer->catalog;
    const struct slog2_map *map = catalog->maps;
    if (catalog->map_count == 0 || map->column_count < 1 || map->column_count > 2 ||
        strcmp(map->labels[0], "world_rank") != 0)
        return true;
    struct key_table by_path = {0};
    bool joined = true;
    for (size_t i = 0; joined && i < map->line_count; i++) {
        const int32_t *path = &map->paths[i * map->column_count];
        uint32_t thread = thread_for(
            restack, &by_path, (struct key){.a = key_pair(path[0], path[map->column_count - 1])});
        joined = thread != KEY_ABSENT &&
                 key_table_put(&restack->threads_by_line,
                               (struct key){.c = (uint32_t)map->lines[i]}, thread);
    }
    key_table_free(&by_path);
    return joined;
}

static bool find_foldable(struct restack *restack)
{
    const struct catalog *catalog = &restack->writer->catalog;
    restack->foldable = calloc(catalog->category_count + 1, sizeof *restack->foldable);
    for (size_t i = 0; restack->foldable && i < catalog->category_count; i++)
        restack->foldable[i] = is_foldable(catalog->categories[i].definition.name);
    return restack->foldable != NULL;
}

struct restack *restack_start(struct slog2_writer *writer, bool fold_polls)
{
    struct restack *restack = calloc(1, sizeof *restack);
    if (restack)
        *restack = (struct restack){.writer = writer, .poll_sink = writer_poll_sink(writer)};
    if (restack && join_lines(restack) && (!fold_polls || find_foldable(restack)))
        return restack;
    restack_free(restack);
    writer_out_of_memory(writer);
    return NULL;
}

void restack_free(struct restack *restack)
{
    if (!restack)
        return;
    for (size_t i = 0; i < restack->ends.count; i++)
        free(restack->ends.entries[i].item);
    for (size_t i = 0; i < restack->thread_count; i++)
        free(restack->threads[i].polls);
    free(restack->ends.entries);
    free(restack->threads);
    free(restack->foldable);
    key_table_free(&restack->threads_by_line);
    any_drawable_free(&restack->decoded);
    free(restack);
}

/* Something other than a poll happens on the thread. */
static void disturb(struct restack *restack, struct thread *thread)
{
    if (thread->top)
        thread->top->is_bare_poll = false;
    if (thread->polls)
        poll_run_end(thread->polls, &restack->poll_sink);
}

static bool add_to_run(struct restack *restack, struct thread *thread, const struct held *poll)
{
    const struct slog2_primitive *state = &restack->decoded.primitive;
    if (!thread->polls && !(thread->polls = calloc(1, sizeof *thread->polls)))
        return writer_out_of_memory(restack->writer);
    double gaps = poll_run_add(thread->polls, state->category, state->vertices[0].line,
                               poll->span.start, poll->span.end, &restack->poll_sink);
    if (thread->top)
        thread->top->nested += gaps;
    return !restack->writer->failed;
}

static bool write_held(struct restack *restack, struct held *held)
{
    struct any_drawable *drawable = &restack->decoded;
    if (!decode_record(drawable, held->record))
        return writer_out_of_memory(restack->writer);
    if (drawable->is_composite)
        return slog2_write_composite(restack->writer, &drawable->composite);
    struct thread *thread = &restack->threads[held->thread];
    if (thread->top == held)
        thread->top = held->parent;
    if (held->is_bare_poll)
        return add_to_run(restack, thread, held);
    disturb(restack, thread);
    drawable->primitive.has_self_time = true;
    drawable->primitive.self_time = held->span.end - held->span.start - held->nested;
    return slog2_write(restack->writer, &drawable->primitive);
}

static bool write_until(struct restack *restack, double time)
{
    bool written = !restack->writer->failed;
    while (written && restack->ends.count > 0 && restack->ends.entries[0].first <= time) {
        struct held *held = heap_pop(&restack->ends);
        written = write_held(restack, held);
        free(held);
    }
    return written;
}

static void push_state(struct restack *restack, struct thread *thread, struct held *state)
{
    /* A state that ends sooner only overlaps this one. */
    while (thread->top && thread->top->span.end < state->span.end)
        thread->top = thread->top->parent;
    state->parent = thread->top;
    if (state->parent) {
        state->parent->nested += state->span.end - state->span.start;
        state->parent->is_bare_poll = false;
    }
    if (!state->is_bare_poll)
        disturb(restack, thread);
    thread->top = state;
}

static bool follow_primitive(struct restack *restack, const struct slog2_primitive *primitive,
                             struct held *held)
{
    const struct catalog *catalog = &restack->writer->catalog;
    const struct catalog_entry *category = catalog_find(catalog, primitive->category);
    struct slog2_vertex first = primitive->vertices[0];
    struct slog2_vertex last = primitive->vertices[primitive->vertex_count - 1];
    uint32_t earlier = thread_of(restack, first.time <= last.time ? first.line : last.line);
    held->is_state = category && category->definition.topology == SLOG2_STATE;
    held->thread = held->is_state
                       ? earlier
                       : thread_of(restack, first.time <= last.time ? last.line : first.line);
    if (earlier == KEY_ABSENT || held->thread == KEY_ABSENT)
        return false;
    held->is_bare_poll =
        held->is_state && restack->foldable && restack->foldable[category - catalog->categories] &&
        primitive->info_size == 0 && primitive->vertex_count == 2 && first.line == last.line;
    if (held->is_state)
        push_state(restack, &restack->threads[earlier], held);
    else
        disturb(restack, &restack->threads[earlier]);
    return true;
}

bool restack_add(struct restack *restack, const struct any_drawable *drawable, double now)
{
    bool composite = drawable->is_composite;
    struct slog2_span span =
        composite ? composite_span(&drawable->composite) : primitive_span(&drawable->primitive);
    size_t size = composite ? composite_record_size(&drawable->composite)
                            : 1 + primitive_size(&drawable->primitive);
    if (!write_until(restack, now))
        return false;
    struct held *held = malloc(sizeof *held + size);
    if (!held)
        return writer_out_of_memory(restack->writer);
    *held = (struct held){.span = span};
    if (composite)
        store_composite_record(held->record, &drawable->composite);
    else
        store_primitive_record(held->record, &drawable->primitive);

    /* At one end time, a message arrives before the call around it ends; children end first. */
    if ((composite || follow_primitive(restack, &drawable->primitive, held)) &&
        heap_push(&restack->ends,
                  (struct heap_entry){span.end, held->is_state, -restack->added++, held}))
        return true;
    free(held);
    return writer_out_of_memory(restack->writer);
}

bool restack_finish(struct restack *restack)
{
    bool written = write_until(restack, INFINITY);
    for (size_t i = 0; written && i < restack->thread_count; i++)
        disturb(restack, &restack->threads[i]);
    return !restack->writer->failed;
}

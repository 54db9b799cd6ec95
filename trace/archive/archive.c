#include "trace/archive/archive.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/archive_files.h"
#include "common/memory.h"
#include "common/system.h"

enum { DEEPEST_SEARCH = 256 };

struct call {
    struct source *source;
    uint64_t serial; /* of its enter; in an MPI call, the next is kept for a collective */
    uint32_t category, line;
    bool is_transfer;
    bool is_placed; /* its line is final */
};

struct call_stack {
    struct call *calls;
    size_t depth, room;
};

bool archive_init(struct archive *archive, struct event_log *log, const char *const *paths,
                  size_t path_count, const char *suffix, struct error *err)
{
    *archive = (struct archive){log, paths[0], archive_stem(paths[0], suffix),
                                .places.definitions = &log->definitions,
                                .functions.definitions = &log->definitions};
    if (path_count > 1)
        return error_set(err, "%s: an %s archive is converted alone; name only its anchor file",
                         paths[0], log->format->name);
    if (!archive->stem)
        return error_set(err,
                         "%s: is the anchor of an %s archive, whose other files are found by its "
                         "name; rename it to NAME%s, with their NAME",
                         paths[0], log->format->name, suffix);
    allow_many_files();
    return true;
}

void archive_free(struct archive *archive)
{
    for (size_t i = 0; archive->stacks && i < archive->places.thread_count; i++)
        free(archive->stacks[i].calls);
    free(archive->stacks);
    free(archive->stem);
    places_free(&archive->places);
    functions_free(&archive->functions);
    merger_free(&archive->merger);
}

void archive_rank_threads(struct archive *archive)
{
    places_rank_threads(&archive->places);
    archive->stacks = must_allocate(archive->places.thread_count, sizeof *archive->stacks);
}

bool archive_lacks(const struct archive *archive, const char *path, struct error *err)
{
    if (errno == ENOENT)
        return error_set(err,
                         "%s: the archive's file %s is missing; gather all its files, from every "
                         "node that wrote some",
                         archive->anchor, path);
    return error_set(err, "%s: cannot open %s: %s%s", archive->anchor, path, strerror(errno),
                     errno == EMFILE ? "; raise the hard limit, ulimit -Hn" : "");
}

bool archive_cut(const struct archive *archive, uint64_t ticks, const double *shares,
                 struct log_cut *cuts, size_t count)
{
    double seconds = (double)ticks / (double)archive->merger.ticks_per_second;
    for (size_t i = 0; i < count; i++)
        cuts[i] = (struct log_cut){.time = shares[i] * seconds};
    return ticks > 0;
}

void archive_enter(struct archive *archive, struct moment at, const struct function *function)
{
    struct call_stack *stack = &archive->stacks[at.thread];
    uint32_t line = places_world_line(&archive->places, at.thread);
    struct event enter = {.kind = EVENT_ENTER, .line = line, .category = function->category};
    uint64_t serial = source_push(
        at.source,
        (struct queued_event){enter, at.ticks, function->is_mpi ? QUEUED_OPEN : QUEUED_READY});
    if (function->is_mpi)
        source_push(at.source, (struct queued_event){.ticks = at.ticks, .readiness = QUEUED_BLANK});
    must_append(stack->calls, stack->depth, stack->room) = (struct call){
        at.source, serial, function->category, line, function->is_transfer, !function->is_mpi};
}

/* Moves the call to a line for good. NULL if it is too late for that; else its enter. */
static struct queued_event *place_call(struct call *call, uint32_t line)
{
    struct queued_event *enter = call->is_placed ? NULL : source_find(call->source, call->serial);
    call->is_placed = true;
    if (enter) {
        enter->event.line = call->line = line;
        enter->readiness = QUEUED_READY;
    }
    return enter;
}

/* Tasks end out of turn. APEX nests its calls well, but misnames some of their ends. */
static struct call *call_that_ends(const struct archive *archive, const struct call_stack *stack,
                                   const struct function *function)
{
    if (stack->depth == 0)
        return NULL;
    for (size_t up = 1; up <= stack->depth && up <= DEEPEST_SEARCH; up++)
        if (!function || stack->calls[stack->depth - up].category == function->category)
            return &stack->calls[stack->depth - up];
    remark(&archive->log->remarks, "Ends that name no open function, taken for the innermost", 1);
    return &stack->calls[stack->depth - 1];
}

void archive_leave(struct archive *archive, struct moment at, const struct function *function)
{
    struct call_stack *stack = &archive->stacks[at.thread];
    struct call *call = call_that_ends(archive, stack, function);
    if (!call) {
        remark(&archive->log->remarks, "Skipped ends without a start", 1);
        return;
    }
    place_call(call, call->line);
    struct event leave = {.kind = EVENT_LEAVE, .line = call->line, .category = call->category};
    memmove(call, call + 1, (size_t)(&stack->calls[--stack->depth] - call) * sizeof *call);
    source_push(at.source, (struct queued_event){leave, at.ticks, QUEUED_READY});
}

static struct call *innermost_call(const struct archive *archive, uint32_t thread)
{
    const struct call_stack *stack = &archive->stacks[thread];
    return stack->depth > 0 ? &stack->calls[stack->depth - 1] : NULL;
}

static int64_t as_size(uint64_t bytes)
{
    return bytes < INT64_MAX ? (int64_t)bytes : INT64_MAX;
}

void archive_message(struct archive *archive, struct moment at, struct archive_message message)
{
    struct places *places = &archive->places;
    if (message.peer == KEY_ABSENT) {
        remark(&archive->log->remarks, "Skipped messages whose peer is not defined", 1);
        return;
    }
    struct event event = {
        .kind = message.kind, .tag = (int32_t)message.tag, .size = as_size(message.size)};
    struct endpoint own;
    /* If one end is no member, both fall back on the world, and so still meet. */
    while (!places_endpoint(places, message.communicator, at.thread, &own) ||
           !places_endpoint(places, message.communicator, message.peer, &event.peer))
        message.communicator = &places->world;
    event.line = places_line(places, message.communicator, at.thread, own);
    struct call *call = innermost_call(archive, at.thread);
    if (call && call->is_transfer)
        place_call(call, event.line);
    source_push(at.source, (struct queued_event){event, at.ticks, QUEUED_READY});
}

void archive_collective(struct archive *archive, struct moment at,
                        struct archive_collective collective)
{
    struct places *places = &archive->places;
    struct call *call = innermost_call(archive, at.thread);
    struct endpoint own;
    struct queued_event *enter =
        call && places_endpoint(places, collective.communicator, at.thread, &own)
            ? place_call(call, places_line(places, collective.communicator, at.thread, own))
            : NULL;
    if (!enter) {
        remark(&archive->log->remarks, "Skipped collectives without an MPI call of their own", 1);
        return;
    }
    struct endpoint root;
    bool has_root = collective.root != KEY_ABSENT &&
                    places_endpoint(places, collective.communicator, collective.root, &root);
    enter[1].readiness = QUEUED_READY;
    enter[1].event = (struct event){.kind = EVENT_COLLECTIVE,
                                    .line = call->line,
                                    .root = has_root ? root.rank : NO_ROOT,
                                    .bytes_sent = as_size(collective.bytes_sent),
                                    .bytes_received = as_size(collective.bytes_received)};
}

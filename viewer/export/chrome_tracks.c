#include "viewer/export/chrome_tracks.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/key_table.h"
#include "common/memory.h"

enum { TRACK_NAME_ROOM = 64 };

/* Perfetto reads the numbers as Linux has them: 0 is the idle task, a tid is unique among all
 * processes, and a process shares its number with its first thread. */
struct tracks tracks_for(const struct timelines *timelines, const bool *members)
{
    struct tracks tracks = {
        timelines, must_allocate((size_t)timelines->count, sizeof(struct track)), timelines->count};
    struct key_table pids = {0};
    for (int i = 0; i < timelines->count; i++) {
        if (members && !members[i])
            continue;
        struct key rank = {.c = (uint32_t)timelines->items[i].rank};
        uint32_t pid = key_table_find_or_put(&pids, rank, (uint32_t)i + 1);
        tracks.items[i].thread = (struct chrome_thread){(int)pid, i + 1};
    }
    key_table_free(&pids);
    return tracks;
}

void tracks_free(struct tracks *tracks)
{
    for (int i = 0; i < tracks->timelines->count; i++) {
        free(tracks->items[i].ends);
        free(tracks->items[i].spares.entries);
    }
    free(tracks->items);
}

static void name_thread(const struct tracks *tracks, int timeline, struct chrome_thread thread,
                        const char *remark, struct json *json)
{
    char name[TRACK_NAME_ROOM];
    snprintf(name, sizeof name, "%s %s%s", tracks->timelines->noun,
             tracks->timelines->items[timeline].label, remark);
    chrome_name_track(json, "thread", thread, name);
}

void tracks_write_names(const struct tracks *tracks, struct json *json)
{
    const struct timelines *timelines = tracks->timelines;
    for (int i = 0; i < timelines->count; i++) {
        struct chrome_thread thread = tracks->items[i].thread;
        if (thread.pid == 0)
            continue;
        char name[TRACK_NAME_ROOM];
        snprintf(name, sizeof name, "%s %" PRId32,
                 timelines->heading[0] != '\0' ? "rank" : timelines->noun,
                 timelines->items[i].rank);
        if (thread.pid == thread.tid)
            chrome_name_track(json, "process", thread, name);
        name_thread(tracks, i, thread, "", json);
    }
}

static struct chrome_thread place_aside(struct tracks *tracks, int timeline, struct interval state,
                                        struct json *json)
{
    struct track *track = &tracks->items[timeline];
    struct heap *spares = &track->spares;
    bool has_free = spares->count > 0 && spares->entries[0].first <= (double)state.start;
    struct chrome_thread thread = {track->thread.pid,
                                   has_free ? (int)spares->entries[0].third : ++tracks->last_tid};
    struct heap_entry entry = {.first = (double)state.end, .third = thread.tid};
    if (has_free)
        heap_replace_least(spares, entry);
    else if (heap_push(spares, entry))
        name_thread(tracks, timeline, thread, " (overlapping)", json);
    else
        out_of_memory();
    return thread;
}

static void close_before(struct track *track, int64_t time)
{
    while (track->depth > 0 && track->ends[track->depth - 1] < time)
        track->depth--;
}

struct chrome_thread tracks_place(struct tracks *tracks, int timeline, struct interval state,
                                  struct json *json)
{
    struct track *track = &tracks->items[timeline];
    if (state.end == state.start)
        return track->thread;
    close_before(track, state.start + 1);
    if (track->depth > 0 && track->ends[track->depth - 1] < state.end)
        return place_aside(tracks, timeline, state, json);
    must_append(track->ends, track->depth, track->room) = state.end;
    return track->thread;
}

int64_t tracks_time_inside(struct tracks *tracks, int timeline, int64_t time)
{
    struct track *track = &tracks->items[timeline];
    close_before(track, time);
    return track->depth > 0 && track->ends[track->depth - 1] == time ? time - 1 : time;
}

#include "slog2/write/nesting.h"

#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"
#include "common/memory.h"

enum { FIRST_ROOM = 2, REMEMBERED = 64, MERGED_AT_ONCE = 32 };

/* One state, or the oldest few together. */
struct group {
    double first_start, last_start, covered;
};

struct unclaimed {
    struct slog2_span latest;
    int count, room;
    struct group groups[];
};

/* Most of a million timelines hold few states, so the room doubles up to REMEMBERED. */
static struct unclaimed *with_room(struct unclaimed **place)
{
    struct unclaimed *line = *place;
    if (line && (line->count < line->room || line->room == REMEMBERED))
        return line;
    int room = line ? 2 * line->room : FIRST_ROOM;
    line = realloc(line, sizeof *line + (size_t)room * sizeof *line->groups);
    if (!line)
        return NULL;
    if (room == FIRST_ROOM)
        *line = (struct unclaimed){0};
    line->room = room;
    return *place = line;
}

static struct unclaimed *unclaimed_of(struct nesting *nesting, uint32_t track)
{
    if (track >= nesting->track_count) {
        if (track >= nesting->track_room && !array_grow(&nesting->tracks, &nesting->track_room,
                                                        track + 1, sizeof(struct unclaimed *)))
            return NULL;
        while (nesting->track_count <= track)
            nesting->tracks[nesting->track_count++] = NULL;
    }
    return with_room(&nesting->tracks[track]);
}

static void merge_oldest(struct unclaimed *line)
{
    for (int i = 1; i < MERGED_AT_ONCE; i++) {
        line->groups[0].last_start = line->groups[i].last_start;
        line->groups[0].covered += line->groups[i].covered;
    }
    line->count -= MERGED_AT_ONCE - 1;
    memmove(&line->groups[1], &line->groups[MERGED_AT_ONCE],
            (size_t)(line->count - 1) * sizeof *line->groups);
}

/* A state that comes after the one around it, or after any that ends later, was given too late. */
static bool comes_too_late(const struct unclaimed *line, struct slog2_span span)
{
    return line->count > 0 && span.end > span.start &&
           (span.end < line->latest.end ||
            (span.end == line->latest.end && span.start > line->latest.start));
}

bool nesting_self_time(struct nesting *nesting, uint32_t track, struct slog2_span span,
                       double *self)
{
    struct unclaimed *line = unclaimed_of(nesting, track);
    if (!line)
        return false;
    nesting->was_unsure |= comes_too_late(line, span);
    *self = span.end - span.start;
    if (*self == 0)
        return true;
    double covered = 0;
    while (line->count > 0 && line->groups[line->count - 1].first_start >= span.start)
        covered += line->groups[--line->count].covered;
    nesting->was_unsure |=
        line->count > 0 && line->groups[line->count - 1].last_start >= span.start;
    if (line->count == REMEMBERED)
        merge_oldest(line);
    line->groups[line->count++] = (struct group){span.start, span.start, *self};
    line->latest = span;
    *self = max_double(*self - covered, 0);
    return true;
}

void nesting_free(struct nesting *nesting)
{
    for (size_t i = 0; i < nesting->track_count; i++)
        free(nesting->tracks[i]);
    free(nesting->tracks);
}

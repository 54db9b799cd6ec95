/* Takes drawables of any kind. pairs.c has the short way for the usual ones. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/limits.h"
#include "slog2/write/encoding.h"
#include "slog2/write/writer.h"

static inline bool check_sizes(struct slog2_writer *writer, size_t parts, size_t info_size)
{
    return (parts > 0 && parts <= LONGEST_LIST && info_size <= LONGEST_LIST) ||
           error_set(&writer->error,
                     "a drawable has 1 to %d vertices or members and up to %d bytes of info, not "
                     "%zu and %zu",
                     LONGEST_LIST, LONGEST_LIST, parts, info_size);
}

/* Checks a primitive, and makes its tally but for the self time. */
static inline bool measure(struct slog2_writer *writer, const struct slog2_primitive *primitive,
                           struct tally *tally)
{
    if (!check_sizes(writer, primitive->vertex_count, primitive->info_size))
        return writer_refuse(writer);
    for (size_t i = 0; i < primitive->vertex_count; i++)
        if (!(fabs(primitive->vertices[i].time) <= TIME_LIMIT / 2)) {
            error_format(&writer->error, "%g is not a time", primitive->vertices[i].time);
            return writer_refuse(writer);
        }
    *tally = primitive_tally(primitive, tallies_slot(&writer->tallies, primitive, &writer->error));
    return tally->slot != KEY_ABSENT || writer_refuse(writer);
}

/* Where a record goes: into the tree at `depth`, or with the late ones or the strays. */
struct place {
    int depth;
    uint8_t *record;     /* NULL on failure */
    uint8_t *self_times; /* of a stray */
};

static inline struct place find_place(struct slog2_writer *writer, enum slog2_list list,
                                      struct slog2_span span, size_t size, size_t parts)
{
    writer->drawable_count++;
    struct place place = {.depth = tree_choose_depth(&writer->tree, span, size)};
    if (place.depth >= 0)
        place.record = tree_add(&writer->tree, place.depth, list, span, size);
    else if (place.depth == TREE_TOO_LATE)
        place.record = sorter_add(&writer->late, span, size, &writer->error);
    else if (place.depth == TREE_OUTSIDE)
        place.record = sorter_add(&writer->slab.strays, stray_key(span),
                                  size + parts * sizeof(double), &writer->error);
    if (place.record)
        place.self_times = place.record + size;
    else
        (place.depth >= 0 ? writer_out_of_memory : writer_fail)(writer);
    return place;
}

static inline bool count_part(struct slog2_writer *writer, const struct place *place, size_t part,
                              const struct tally *tally)
{
    if (place->depth == TREE_OUTSIDE)
        memcpy(place->self_times + part * sizeof tally->self, &tally->self, sizeof tally->self);
    return place->depth < 0 || tree_count(&writer->tree, place->depth, tally) ||
           writer_out_of_memory(writer);
}

bool writer_write_any(struct slog2_writer *writer, const struct slog2_primitive *primitive)
{
    struct tally tally;
    if (!writer_is_open(writer) || !measure(writer, primitive, &tally))
        return false;
    const struct slot *slot = &writer->tallies.slots[tally.slot];
    bool is_state = slot->topology == SLOG2_STATE;
    if (is_state && primitive->has_self_time)
        tally.self = clamp_double(primitive->self_time, 0, tally.inclusive);
    else if (is_state && !nesting_self_time(&writer->nesting, slot->track, tally.span, &tally.self))
        return writer_out_of_memory(writer);

    struct place place =
        find_place(writer, is_state ? SLOG2_STATES_AND_COMPOSITES : SLOG2_EVENTS_AND_ARROWS,
                   tally.span, 1 + primitive_size(primitive), 1);
    if (!place.record)
        return false;
    /* What is nested in a stray may have gone to other slabs. */
    writer->nesting.was_unsure |=
        place.depth == TREE_OUTSIDE && is_state && !primitive->has_self_time;
    store_primitive_record(place.record, primitive);
    return count_part(writer, &place, 0, &tally);
}

static int compare_members(const void *left, const void *right)
{
    struct slog2_span a = primitive_span(left);
    struct slog2_span b = primitive_span(right);
    if (a.start != b.start)
        return a.start < b.start ? -1 : 1;
    return (a.end < b.end) - (a.end > b.end);
}

static bool check_composite(struct slog2_writer *writer, const struct slog2_composite *composite)
{
    struct catalog_entry *category = catalog_find(&writer->catalog, composite->category);
    if (!category)
        error_format(&writer->error, "category %" PRId32 " is used before it is defined",
                     composite->category);
    if (!category || !check_sizes(writer, composite->member_count, composite->info_size))
        return writer_refuse(writer);
    category->used = true;
    struct tally tally;
    for (size_t i = 0; i < composite->member_count; i++)
        if (!measure(writer, &composite->members[i], &tally))
            return false;
    return true;
}

static bool count_member(struct slog2_writer *writer, const struct slog2_primitive *member,
                         const struct place *place, size_t part)
{
    struct tally tally;
    if (!measure(writer, member, &tally))
        return false;
    if (writer->tallies.slots[tally.slot].topology == SLOG2_STATE)
        tally.self = member->has_self_time ? clamp_double(member->self_time, 0, tally.inclusive)
                                           : tally.inclusive;
    return count_part(writer, place, part, &tally);
}

bool slog2_write_composite(struct slog2_writer *writer, const struct slog2_composite *composite)
{
    if (!writer_is_open(writer) || !check_composite(writer, composite))
        return false;
    struct slog2_composite sorted = *composite;
    if (!array_reserve(writer->members, writer->member_room, sorted.member_count))
        return writer_out_of_memory(writer);
    sorted.members =
        memcpy(writer->members, composite->members, sorted.member_count * sizeof *sorted.members);
    qsort(writer->members, sorted.member_count, sizeof *sorted.members, compare_members);

    struct place place = find_place(writer, SLOG2_STATES_AND_COMPOSITES, composite_span(&sorted),
                                    composite_record_size(&sorted), sorted.member_count);
    if (!place.record)
        return false;
    store_composite_record(place.record, &sorted);
    for (size_t i = 0; i < sorted.member_count; i++)
        if (!count_member(writer, &sorted.members[i], &place, i))
            return false;
    return true;
}

bool slog2_write_event(struct slog2_writer *writer, int32_t category, int32_t line, double time)
{
    struct slog2_vertex vertex = {time, line};
    return slog2_write(writer, &(struct slog2_primitive){category, &vertex, .vertex_count = 1});
}

bool slog2_write_arrow(struct slog2_writer *writer, int32_t category, struct slog2_vertex send,
                       struct slog2_vertex receive)
{
    struct slog2_vertex vertices[] = {send, receive};
    return slog2_write(writer, &(struct slog2_primitive){category, vertices, .vertex_count = 2});
}

bool slog2_write_state(struct slog2_writer *writer, int32_t category, int32_t line, double start,
                       double end)
{
    struct slog2_vertex vertices[] = {{start, line}, {end, line}};
    return slog2_write(writer, &(struct slog2_primitive){category, vertices, .vertex_count = 2});
}

static void write_polls(void *writer, const struct polls *polls)
{
    struct slog2_vertex vertices[] = {{polls->start, polls->line}, {polls->end, polls->line}};
    struct slog2_primitive state = {polls->category,          vertices, 2, NULL, 0, true,
                                    polls->end - polls->start};
    uint8_t info[FOLD_INFO_SIZE];
    if (polls->calls > 1) {
        fold_info(polls, info);
        state.info = info;
        state.info_size = sizeof info;
        writer_derive(writer, polls->category, FOLD_SUFFIX, FOLD_FORMAT, &state.category);
    }
    slog2_write(writer, &state);
}

struct poll_sink writer_poll_sink(struct slog2_writer *writer)
{
    return (struct poll_sink){write_polls, writer};
}

#include "slog2/write/tallies.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/limits.h"
#include "slog2/write/pairs.h"

void tallies_free(struct tallies *tallies)
{
    key_table_free(&tallies->slot_places);
    key_table_free(&tallies->track_places);
    key_table_free(&tallies->line_places);
    free(tallies->slots);
    free(tallies->tracks);
    free(tallies->track_lines);
    free(tallies->lines);
    free(tallies->touched);
    free(tallies->weights.items);
    pile_free(&tallies->previews[0]);
    pile_free(&tallies->previews[1]);
}

bool tally_set_add(struct tally_set *set, const struct tally *tally)
{
    if (!array_reserve(set->places, set->place_room, tally->slot + 1))
        return false;
    while (set->place_count <= tally->slot)
        set->places[set->place_count++] = 0;
    uint32_t *place = &set->places[tally->slot];
    if (*place < set->count && set->items[*place].slot == tally->slot) {
        tally_merge(&set->items[*place], tally);
        return true;
    }
    if (!array_reserve(set->items, set->room, set->count + 1))
        return false;
    *place = (uint32_t)set->count;
    set->items[set->count++] = *tally;
    return true;
}

void tally_set_free(struct tally_set *set)
{
    free(set->items);
    free(set->places);
}

static bool note_line(struct tallies *tallies, int32_t line)
{
    struct key key = {.c = (uint32_t)line};
    if (key_table_find(&tallies->line_places, key) != KEY_ABSENT)
        return true;
    if (!array_reserve(tallies->lines, tallies->line_room, tallies->line_count + 1))
        return false;
    tallies->lines[tallies->line_count] = line;
    return key_table_put(&tallies->line_places, key, (uint32_t)tallies->line_count++);
}

static uint32_t find_track(struct tallies *tallies, const struct slog2_primitive *primitive,
                           enum slog2_topology topology)
{
    struct key key = track_key(primitive, topology);
    uint32_t track = key_table_find(&tallies->track_places, key);
    if (track != KEY_ABSENT)
        return track;
    track = (uint32_t)tallies->track_count;
    size_t first_line = tallies->track_line_count;
    if (!array_reserve(tallies->tracks, tallies->track_room, track + 1) ||
        !array_reserve(tallies->touched, tallies->touched_room, track + 1) ||
        !array_reserve(tallies->track_lines, tallies->track_line_room,
                       first_line + primitive->vertex_count) ||
        !key_table_put(&tallies->track_places, key, track))
        return KEY_ABSENT;
    tallies->tracks[tallies->track_count++] =
        (struct track){first_line, (uint32_t)primitive->vertex_count, KEY_ABSENT};
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        tallies->track_lines[tallies->track_line_count++] = primitive->vertices[i].line;
        if (!note_line(tallies, primitive->vertices[i].line))
            return KEY_ABSENT;
    }
    return track;
}

uint32_t tallies_new_slot(struct tallies *tallies, const struct slog2_primitive *primitive,
                          struct error *err)
{
    struct catalog_entry *category = catalog_find(tallies->catalog, primitive->category);
    if (!category) {
        error_format(err, "category %" PRId32 " is used before it is defined", primitive->category);
        return KEY_ABSENT;
    }
    category->used = true;
    uint8_t *kind = &tallies->kinds[(uint32_t)primitive->category % HINTED_CATEGORIES];
    *kind = *kind != 0 ? *kind : ++tallies->kind_count;
    enum slog2_topology topology = category->definition.topology;
    uint32_t track = find_track(tallies, primitive, topology);
    if (tallies->line_count > MOST_TIMELINES) {
        error_format_past_limit(err, MOST_TIMELINES, "timelines");
        return KEY_ABSENT;
    }
    uint32_t slot = (uint32_t)tallies->slot_count;
    if (track == KEY_ABSENT || !array_reserve(tallies->slots, tallies->slot_room, slot + 1) ||
        !key_table_put(&tallies->slot_places, track_key(primitive, (uint32_t)primitive->category),
                       slot)) {
        error_format(err, "out of memory");
        return KEY_ABSENT;
    }
    tallies->slots[tallies->slot_count++] =
        (struct slot){.track = track,
                      .category = primitive->category,
                      .topology = topology,
                      .pair_info_size = topology == SLOG2_STATE ? 0 : PAIR_INFO_SIZE,
                      .pair = track_key(primitive, 0).a};
    return slot;
}

static size_t size_without_weights(const struct track *track)
{
    return DRAWABLE_BASE_SIZE + (size_t)VERTEX_SIZE * track->vertex_count + PREVIEW_TAIL_SIZE + 4;
}

void tallies_touch(struct tallies *tallies, uint32_t place)
{
    struct slot *slot = &tallies->slots[place];
    struct track *track = &tallies->tracks[slot->track];
    if (track->first_touched == KEY_ABSENT) {
        tallies->touched[tallies->touched_count++] = slot->track;
        tallies->preview_size += size_without_weights(track);
    }
    tallies->preview_size += weight_size(LATEST_REVISION);
    slot->sum = (struct tally){.slot = place, .span = {INFINITY, -INFINITY}};
    slot->next_touched = track->first_touched;
    track->first_touched = place;
}

static bool list_track(const struct tallies *tallies, const struct track *track,
                       struct tally_list *out)
{
    for (uint32_t at = track->first_touched; at != KEY_ABSENT;
         at = tallies->slots[at].next_touched) {
        if (!array_reserve(out->items, out->room, out->count + 1))
            return false;
        out->items[out->count++] = tallies->slots[at].sum;
    }
    return true;
}

static int compare_weights(const void *left, const void *right)
{
    const struct tally *a = left;
    const struct tally *b = right;
    if (a->inclusive != b->inclusive)
        return a->inclusive < b->inclusive ? -1 : 1;
    return a->slot < b->slot ? -1 : 1;
}

/* Most tracks have a handful, which qsort would spend far longer on. */
static void sort_weights(struct tally_list *weights)
{
    enum { HANDFUL = 16 };
    struct tally *items = weights->items;
    if (weights->count > HANDFUL)
        qsort(items, weights->count, sizeof *items, compare_weights);
    for (size_t i = 1; i < weights->count; i++) {
        struct tally weight = items[i];
        size_t at = i;
        for (; at > 0 && compare_weights(&weight, &items[at - 1]) < 0; at--)
            items[at] = items[at - 1];
        items[at] = weight;
    }
}

static uint8_t *store_outline(uint8_t *at, const struct tallies *tallies, const struct track *track,
                              const struct tally *all)
{
    double first = all->first_times / (double)all->count;
    double last = all->last_times / (double)all->count;
    at = store_drawable_base(at, preview_category(tallies->slots[all->slot].topology), NULL, 0,
                             track->vertex_count);
    for (uint32_t i = 0; i < track->vertex_count; i++) {
        double time = i == 0 ? first : first + (last - first) * i / (track->vertex_count - 1);
        at = store_f64(at, clamp_double(time, all->span.start, all->span.end));
        at = store_i32(at, tallies->track_lines[track->first_line + i]);
    }
    return store_i64(store_span(at, all->span), all->count);
}

static bool make_preview(struct tallies *tallies, const struct track *track)
{
    struct tally_list *weights = &tallies->weights;
    weights->count = 0;
    if (!list_track(tallies, track, weights) || weights->count == 0)
        return false;
    sort_weights(weights);
    struct tally all = weights->items[0];
    for (size_t i = 1; i < weights->count; i++)
        tally_merge(&all, &weights->items[i]);

    uint8_t *at =
        pile_add(&tallies->previews[tallies->slots[all.slot].topology == SLOG2_STATE], all.span,
                 size_without_weights(track) + weights->count * weight_size(LATEST_REVISION));
    if (!at)
        return false;
    at = store_i32(store_outline(at, tallies, track, &all), (int32_t)weights->count);
    double length = all.span.end - all.span.start;
    for (const struct tally *weight = weights->items; weight < weights->items + weights->count;
         weight++) {
        at = store_i32(at, tallies->slots[weight->slot].category);
        at = store_f32(at, length > 0 ? (float)(weight->inclusive / length) : 0);
        at = store_f32(at, length > 0 ? (float)(weight->self / length) : 0);
        at = store_i64(at, weight->count);
    }
    return true;
}

bool tallies_store_previews(struct tallies *tallies, struct bytes *out, struct sort_space *space)
{
    for (size_t i = 0; i < tallies->touched_count; i++)
        if (!make_preview(tallies, &tallies->tracks[tallies->touched[i]]))
            return false;
    for (struct pile *pile = tallies->previews; pile < tallies->previews + 2; pile++) {
        uint8_t *at = pile_sort(pile, space) ? bytes_extend(out, 4 + pile->bytes.size) : NULL;
        if (!at)
            return false;
        at = store_i32(at, (int32_t)pile->count);
        for (size_t i = 0; i < pile->count; i++)
            at = store_bytes(at, pile->bytes.data + pile->entries[i].offset, pile->entries[i].size);
        pile_empty(pile);
    }
    return true;
}

bool tallies_pass_on(const struct tallies *tallies, struct tally_set *out)
{
    for (size_t i = 0; i < tallies->touched_count; i++)
        for (uint32_t at = tallies->tracks[tallies->touched[i]].first_touched; at != KEY_ABSENT;
             at = tallies->slots[at].next_touched)
            if (!tally_set_add(out, &tallies->slots[at].sum))
                return false;
    return true;
}

void tallies_reset(struct tallies *tallies)
{
    for (size_t i = 0; i < tallies->touched_count; i++) {
        struct track *track = &tallies->tracks[tallies->touched[i]];
        for (uint32_t at = track->first_touched; at != KEY_ABSENT;
             at = tallies->slots[at].next_touched)
            tallies->slots[at].sum.count = 0;
        track->first_touched = KEY_ABSENT;
    }
    tallies->touched_count = tallies->preview_size = 0;
}

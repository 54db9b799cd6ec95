#include "slog2/write/encoding.h"

#include <stdlib.h>

#include "common/memory.h"
#include "slog2/node.h"

void any_drawable_free(struct any_drawable *drawable)
{
    free(drawable->vertices);
    free(drawable->members);
}

/* Decodes all but the vertices, and returns where they or the members begin. */
static const uint8_t *load_base(const uint8_t *at, struct slog2_primitive *base)
{
    size_t info_size = (size_t)load_i16(at + 4);
    *base =
        (struct slog2_primitive){.category = load_i32(at), .info = at + 6, .info_size = info_size};
    at += DRAWABLE_BASE_SIZE + info_size;
    base->vertex_count = (size_t)load_i16(at - 2);
    return at;
}

static bool load_primitives(struct any_drawable *drawable, const uint8_t *at,
                            struct slog2_primitive *primitives, size_t count)
{
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        at = load_base(at, &primitives[i]);
        size_t end = used + primitives[i].vertex_count;
        if (!array_reserve(drawable->vertices, drawable->vertex_room, end))
            return false;
        for (; used < end; at += VERTEX_SIZE)
            drawable->vertices[used++] = load_vertex(at);
    }
    /* Only now have the vertices stopped moving. */
    used = 0;
    for (size_t i = 0; i < count; used += primitives[i++].vertex_count)
        primitives[i].vertices = &drawable->vertices[used];
    return true;
}

static bool decode(struct any_drawable *drawable, const uint8_t *at, bool is_composite)
{
    drawable->is_composite = is_composite;
    if (!is_composite)
        return load_primitives(drawable, at, &drawable->primitive, 1);
    struct slog2_primitive base;
    at = load_base(at, &base);
    if (!array_reserve(drawable->members, drawable->member_room, base.vertex_count))
        return false;
    drawable->composite = (struct slog2_composite){base.category, drawable->members,
                                                   base.vertex_count, base.info, base.info_size};
    return load_primitives(drawable, at, drawable->members, base.vertex_count);
}

bool decode_record(struct any_drawable *drawable, const uint8_t *record)
{
    return decode(drawable, record + 1, record[0] == KIND_COMPOSITE);
}

bool decode_read_drawable(struct any_drawable *drawable, const struct slog2_drawable *source)
{
    return decode(drawable, source->info - 6, source->member_count > 0);
}

struct slog2_span composite_span(const struct slog2_composite *composite)
{
    struct slog2_span span = primitive_span(&composite->members[0]);
    for (size_t i = 1; i < composite->member_count; i++) {
        struct slog2_span member = primitive_span(&composite->members[i]);
        span = (struct slog2_span){min_double(span.start, member.start),
                                   max_double(span.end, member.end)};
    }
    return span;
}

size_t composite_record_size(const struct slog2_composite *composite)
{
    size_t size = 1 + DRAWABLE_BASE_SIZE + composite->info_size;
    for (size_t i = 0; i < composite->member_count; i++)
        size += primitive_size(&composite->members[i]);
    return size;
}

void store_composite_record(uint8_t *at, const struct slog2_composite *composite)
{
    *at = KIND_COMPOSITE;
    at = store_drawable_base(at + 1, composite->category, composite->info, composite->info_size,
                             composite->member_count);
    for (size_t i = 0; i < composite->member_count; i++)
        at = store_primitive(at, &composite->members[i]);
}

/* Drawables to bytes and back. A record is a drawable as a node stores it, with its kind byte. */
#ifndef SLOG2_WRITE_ENCODING_H
#define SLOG2_WRITE_ENCODING_H

#include "common/bounds.h"
#include "common/store.h"
#include "slog2/layout.h"
#include "slog2/slog2.h"

static inline struct slog2_span primitive_span(const struct slog2_primitive *primitive)
{
    struct slog2_span span = {primitive->vertices[0].time, primitive->vertices[0].time};
    for (size_t i = 1; i < primitive->vertex_count; i++) {
        span.start = min_double(span.start, primitive->vertices[i].time);
        span.end = max_double(span.end, primitive->vertices[i].time);
    }
    return span;
}

/* Without a kind byte. */
static inline size_t primitive_size(const struct slog2_primitive *primitive)
{
    return DRAWABLE_BASE_SIZE + primitive->info_size + VERTEX_SIZE * primitive->vertex_count;
}

static inline uint8_t *store_drawable_base(uint8_t *at, int32_t category, const void *info,
                                           size_t info_size, size_t parts)
{
    at = store_i16(store_i32(at, category), (int16_t)info_size);
    /* A message's tag and size, at a size that the compiler knows, need no call. */
    at = info_size == 8 ? store_bytes(at, info, 8) : store_bytes(at, info, info_size);
    return store_i16(at, (int16_t)parts);
}

static inline uint8_t *store_primitive(uint8_t *at, const struct slog2_primitive *primitive)
{
    at = store_drawable_base(at, primitive->category, primitive->info, primitive->info_size,
                             primitive->vertex_count);
    for (size_t i = 0; i < primitive->vertex_count; i++)
        at = store_i32(store_f64(at, primitive->vertices[i].time), primitive->vertices[i].line);
    return at;
}

static inline uint8_t *store_span(uint8_t *at, struct slog2_span span)
{
    return store_f64(store_f64(at, span.start), span.end);
}

static inline uint8_t *store_block(uint8_t *at, struct slog2_block block)
{
    return store_i32(store_i64(at, block.offset), block.size);
}

/* Either kind of drawable, with room of its own that is used again. Starts zeroed. */
struct any_drawable {
    bool is_composite;
    struct slog2_primitive primitive;
    struct slog2_composite composite;
    struct slog2_vertex *vertices; /* of the primitive, or of all members */
    struct slog2_primitive *members;
    size_t vertex_room, member_room;
};

void any_drawable_free(struct any_drawable *drawable);

/* Its info stays in the source. Both return false if memory runs out. */
bool decode_record(struct any_drawable *drawable, const uint8_t *record);
bool decode_read_drawable(struct any_drawable *drawable, const struct slog2_drawable *source);

struct slog2_span composite_span(const struct slog2_composite *composite);

/* These count and write the kind byte too. */
size_t composite_record_size(const struct slog2_composite *composite);
void store_composite_record(uint8_t *at, const struct slog2_composite *composite);

static inline void store_primitive_record(uint8_t *at, const struct slog2_primitive *primitive)
{
    *at = KIND_PRIMITIVE;
    store_primitive(at + 1, primitive);
}

#endif

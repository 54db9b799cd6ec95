/* Nearly every drawable has two vertices and little else. In this small form, and many at a time,
 * the writer takes them with no branch on their kind, which would be mispredicted. */
#ifndef SLOG2_WRITE_PAIRS_H
#define SLOG2_WRITE_PAIRS_H

#include <string.h>

#include "slog2/slog2.h"

enum { PAIR_INFO_SIZE = 8 };

/* A state with a self time and no info, or an arrow with info. */
struct pair {
    double times[2];
    int32_t lines[2];
    union {
        double self_time;
        uint8_t info[PAIR_INFO_SIZE];
    };
    int32_t category;
    uint32_t info_size; /* 0 or PAIR_INFO_SIZE */
};

/* False if it is none. */
static inline bool pair_of(const struct slog2_primitive *primitive, struct pair *pair)
{
    if (primitive->vertex_count != 2 ||
        primitive->info_size != (primitive->has_self_time ? 0 : PAIR_INFO_SIZE))
        return false;
    for (int i = 0; i < 2; i++) {
        pair->times[i] = primitive->vertices[i].time;
        pair->lines[i] = primitive->vertices[i].line;
    }
    if (primitive->has_self_time)
        pair->self_time = primitive->self_time;
    else
        memcpy(pair->info, primitive->info, PAIR_INFO_SIZE);
    pair->category = primitive->category;
    pair->info_size = (uint32_t)primitive->info_size;
    return true;
}

/* It points into both arguments. */
static inline struct slog2_primitive primitive_of(const struct pair *pair,
                                                  struct slog2_vertex vertices[2])
{
    for (int i = 0; i < 2; i++)
        vertices[i] = (struct slog2_vertex){pair->times[i], pair->lines[i]};
    bool is_state = pair->info_size == 0;
    return (struct slog2_primitive){pair->category,
                                    vertices,
                                    2,
                                    pair->info,
                                    pair->info_size,
                                    is_state,
                                    is_state ? pair->self_time : 0};
}

/* As slog2_write for each. */
bool write_pairs(struct slog2_writer *writer, const struct pair *pairs, size_t count);

#endif

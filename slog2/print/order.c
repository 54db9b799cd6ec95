#include "slog2/print/order.h"

/* A composite runs from the first vertex of its first member to the last of its last. */
static void take_lines_of_members(const struct slog2_file *file,
                                  const struct slog2_drawable *composite, struct sort_key *key)
{
    struct slog2_drawable member = {0};
    for (size_t i = 0; slog2_next_member(file, composite, &member); i++) {
        if (i == 0)
            key->first_line = member.first.line;
        key->last_line = member.last.line;
    }
}

struct sort_key sort_key_of(const struct slog2_file *file, const struct slog2_drawable *drawable,
                            struct order order)
{
    double sign = order.falling ? -1 : 1;
    struct sort_key key = {
        .time = sign * (order.by_end ? drawable->span.end : drawable->span.start),
        .other_time = -sign * (order.by_end ? drawable->span.start : drawable->span.end),
        .category = drawable->category->index,
        .first_line = drawable->first.line,
        .last_line = drawable->last.line,
    };
    if (drawable->member_count > 0)
        take_lines_of_members(file, drawable, &key);
    return key;
}

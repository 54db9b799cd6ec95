#include "viewer/analysis/traffic.h"

#include <stdlib.h>

#include "common/memory.h"

void traffic_start(struct traffic *traffic, const struct axis *axis, int member_count)
{
    traffic->density.changes = must_allocate((size_t)axis->columns + 2, sizeof(double));
    traffic->bin_size = 1;
    while (member_count > MATRIX_BINS * traffic->bin_size)
        traffic->bin_size = 1 << ++traffic->bin_bits;
    traffic->bin_count = (member_count + traffic->bin_size - 1) / traffic->bin_size;
}

void traffic_free(struct traffic *traffic)
{
    free(traffic->density.changes);
    free(traffic->arrows);
}

static void count_sent(struct traffic *traffic, double count, int from, int to)
{
    traffic->sent += count;
    if (from != NONE && to != NONE)
        traffic->matrix[from >> traffic->bin_bits][to >> traffic->bin_bits] += (float)count;
}

void traffic_add_message(struct traffic *traffic, const struct axis *axis,
                         const struct message *message, int from, int to, bool drawn)
{
    if (drawn && traffic->arrow_count < MOST_ARROWS)
        must_append(traffic->arrows, traffic->arrow_count, traffic->arrow_room) = *message;
    else
        traffic->unlisted += drawn;
    if (span_holds(axis->span, message->send.time)) {
        profile_add_point(&traffic->density, axis, message->send.time, 1);
        count_sent(traffic, 1, from, to);
    }
}

double preview_share_in(struct slog2_span preview, struct slog2_span range)
{
    double length = span_length(preview);
    return length > 0 ? max_double(span_length(span_clip(preview, range)), 0) / length : 1;
}

void traffic_add_preview(struct traffic *traffic, const struct axis *axis, struct slog2_span span,
                         double count, int from, int to)
{
    double inside = count * preview_share_in(span, axis->span);
    double columns = span_length(span) * axis->columns_per_second;
    if (columns > 0.01)
        profile_add_span(&traffic->density, axis, span, count / columns);
    else
        profile_add_point(&traffic->density, axis, span.start, inside);
    traffic->unlisted += inside;
    count_sent(traffic, inside, from, to);
}

#include "convert/clocks.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"

void clocks_free(struct clocks *clocks)
{
    inquest_free(&clocks->inquest);
    fit_free(&clocks->fit);
    key_table_free(&clocks->clocks_of_lines);
    free(clocks->vertices);
    free(clocks->primitives);
}

void clocks_fit(struct clocks *clocks)
{
    clocks->is_fitted = true;
    if (evidence_backward(&clocks->inquest.evidence) > 0)
        clocks->fit = fit_clocks(&clocks->inquest.evidence, clocks->inquest.reference, NULL, 0);
}

void clocks_remark(const struct clocks *clocks, struct remarks *remarks)
{
    remark(remarks, "Messages and collective calls that ran backwards before --sync",
           evidence_backward(&clocks->inquest.evidence));
    for (size_t i = 0; i < clocks->fit.count; i++)
        remark(remarks, "Clocks whose error is unbounded, for lack of messages both ways",
               !isfinite(clocks->fit.clocks[i].error.offset));
}

static double corrected(const struct clocks *clocks, uint32_t clock, double time)
{
    return clock < clocks->fit.count
               ? time + correction_at(&clocks->fit.clocks[clock].correction, time)
               : time;
}

void clocks_correct_events(const struct clocks *clocks, const struct definitions *definitions,
                           struct event *events, size_t count)
{
    for (size_t i = 0; i < count; i++)
        events[i].time =
            corrected(clocks, clock_of_line(definitions, events[i].line), events[i].time);
}

static uint32_t clock_for(struct clocks *clocks, int32_t line)
{
    struct key key = {.c = (uint32_t)line};
    uint32_t clock = key_table_find(&clocks->clocks_of_lines, key);
    if (clock != KEY_ABSENT)
        return clock;
    clock = (uint32_t)clocks->clocks_of_lines.count;
    key_table_must_put(&clocks->clocks_of_lines, key, clock);
    if (clock == 0 || line < clocks->lowest_line) {
        clocks->lowest_line = line;
        clocks->inquest.reference = clock;
    }
    return clock;
}

void clocks_hear_arrow(struct clocks *clocks, const struct slog2_primitive *arrow)
{
    struct slog2_vertex send = arrow->vertices[0];
    struct slog2_vertex receive = arrow->vertices[arrow->vertex_count - 1];
    if (send.line == receive.line || fabs(send.time) > MOST_SECONDS ||
        fabs(receive.time) > MOST_SECONDS)
        return;
    uint32_t from = clock_for(clocks, send.line);
    evidence_add(&clocks->inquest.evidence, from, clock_for(clocks, receive.line),
                 (struct passage){send.time, receive.time});
}

const struct slog2_primitive *clocks_correct_primitives(struct clocks *clocks,
                                                        const struct slog2_primitive *primitives,
                                                        size_t count)
{
    size_t vertex_count = 1;
    for (size_t i = 0; i < count; i++)
        vertex_count += primitives[i].vertex_count;
    must_reserve(clocks->vertices, clocks->vertex_room, vertex_count);
    must_reserve(clocks->primitives, clocks->primitive_room, count + 1);
    struct slog2_vertex *vertex = clocks->vertices;
    for (size_t i = 0; i < count; i++) {
        clocks->primitives[i] = primitives[i];
        clocks->primitives[i].vertices = vertex;
        for (size_t j = 0; j < primitives[i].vertex_count; j++, vertex++) {
            *vertex = primitives[i].vertices[j];
            uint32_t clock =
                key_table_find(&clocks->clocks_of_lines, (struct key){.c = (uint32_t)vertex->line});
            vertex->time = corrected(clocks, clock, vertex->time);
        }
    }
    return clocks->primitives;
}

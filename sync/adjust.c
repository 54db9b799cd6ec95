/* The joint adjustment, by relaxation: each message that still runs backwards pushes the knots of
 * its two clocks apart, round after round. Where some corrections satisfy all, this finds one. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "sync/fit.h"

/* Pushing further than needed lands inside the polygons, in far fewer rounds. */
#define OVERSHOOT 1.7
#define LEAST_MARGIN 1e-9
#define MOST_PIECE_SKEW (10 * MOST_SKEW)
#define MOST_JITTER 1e-5

enum { MOST_ROUNDS = 3000, PATIENCE = 300 };

struct relaxation {
    const struct evidence *evidence;
    uint32_t reference;
    double margin; /* what rounding the stamps may take from a message's time */
    struct correction *corrections;
};

static double weight_of(double along)
{
    return (1 - along) * (1 - along) + along * along;
}

static void push(struct correction *correction, int piece, double along, double amount)
{
    correction->shifts[piece] += amount * (1 - along);
    correction->shifts[piece + 1] += amount * along;
}

/* Returns by how much the message fell short of the margin. */
static double relax(const struct relaxation *r, struct route route, struct passage passage,
                    bool moves)
{
    struct correction *from = &r->corrections[route.from];
    struct correction *to = &r->corrections[route.to];
    double shortfall =
        r->margin - (passage.received - passage.sent + correction_at(to, passage.received) -
                     correction_at(from, passage.sent));
    if (shortfall <= 0 || !moves)
        return shortfall;
    double sent_along;
    double received_along;
    int sent_piece = correction_piece(from, passage.sent, &sent_along);
    int received_piece = correction_piece(to, passage.received, &received_along);
    bool moves_from = route.from != r->reference;
    bool moves_to = route.to != r->reference;
    double amount = (OVERSHOOT * shortfall + r->margin) /
                    (moves_from * weight_of(sent_along) + moves_to * weight_of(received_along));
    push(from, sent_piece, sent_along, -amount * moves_from);
    push(to, received_piece, received_along, amount * moves_to);
    return shortfall;
}

static double sweep(const struct relaxation *r, bool moves)
{
    double worst = 0;
    for (size_t i = 0; i < r->evidence->part_count; i++) {
        const struct route_part *part = &r->evidence->parts[i];
        for (size_t point = 0; point < part->hull.count; point++)
            worst = max_double(
                worst, relax(r, r->evidence->routes[part->route], part->hull.points[point], moves));
    }
    return worst;
}

/* Any messages at all can be satisfied by a clock that races, or runs backwards. */
static bool is_plausible(const struct relaxation *r)
{
    for (size_t clock = 0; clock < r->evidence->clock_count; clock++) {
        const struct correction *c = &r->corrections[clock];
        double most = min_double(MOST_PIECE_SKEW * c->step + MOST_JITTER, c->step / 2);
        for (int i = 0; i < c->pieces; i++)
            if (fabs(c->shifts[i + 1] - c->shifts[i]) > most)
                return false;
    }
    return true;
}

/* Leaves the best corrections that it met, and returns their worst shortfall. */
static double settle(struct relaxation *r)
{
    size_t size = r->evidence->clock_count * sizeof *r->corrections;
    struct correction *best = must_copy(r->corrections, size, 1);
    double least = sweep(r, false);
    for (int round = 0, improved = 0;
         least > 0 && round < MOST_ROUNDS && round < improved + PATIENCE; round++) {
        if (sweep(r, true) >= 4 * least)
            continue;
        double worst = sweep(r, false);
        if (worst < least && is_plausible(r)) {
            improved = worst < 0.99 * least ? round : improved;
            least = worst;
            memcpy(best, r->corrections, size);
        }
    }
    memcpy(r->corrections, best, size);
    free(best);
    return least;
}

/* The clock's line, with knots every `step` or, for 0, at the two ends. */
static struct correction knots_on_line(const struct clock_fit *fit, struct clock_span span,
                                       double step)
{
    struct correction correction = NO_CORRECTION;
    if (span.first < span.last) {
        correction.start = step > 0 ? floor(span.first / step) * step : span.first;
        correction.step = step > 0 ? step : span.last - span.first;
        double pieces = ceil((span.last - correction.start) / correction.step);
        correction.pieces = step > 0 ? (int)clamp_double(pieces, 1, MOST_SLABS + 1) : 1;
    } else if (span.first == span.last) {
        correction.start = span.first;
    }
    for (int i = 0; i <= correction.pieces; i++)
        correction.shifts[i] =
            fit->line.offset +
            fit->line.skew * (correction.start + i * correction.step - fit->origin);
    return correction;
}

/* Restates the line through the correction's ends. The truth is no nearer to it than to the old
 * one plus the way that it moved, so the errors grow by that. */
static void restate(struct clock_fit *fit, struct clock_span span)
{
    const struct correction *correction = &fit->correction;
    if (span.first >= span.last)
        span = (struct clock_span){correction->start, correction->start + correction->step};
    double first = correction_at(correction, span.first);
    struct corner line = {.skew = (correction_at(correction, span.last) - first) /
                                  (span.last - span.first)};
    line.offset = first - line.skew * (span.first - fit->origin);
    double bend = 0;
    for (int i = 1; i < correction->pieces; i++)
        bend = max_double(
            bend, fabs(correction->shifts[i] - first -
                       line.skew * (correction->start + i * correction->step - span.first)));
    fit->error.offset += fabs(line.offset - fit->line.offset) + bend;
    fit->error.skew += fabs(line.skew - fit->line.skew) + 2 * bend / (span.last - span.first);
    fit->line = line;
}

void adjust_jointly(struct fit *fit, const struct evidence *evidence, uint32_t reference,
                    double tick)
{
    struct relaxation r = {evidence, reference, tick + LEAST_MARGIN,
                           must_allocate(fit->count, sizeof *r.corrections)};
    double least = INFINITY;
    for (int slabs = MOST_SLABS; slabs >= 1 && least > 0; slabs /= 2) {
        double step = slabs == MOST_SLABS ? 0 : slabs * evidence->slab;
        for (size_t i = 0; i < fit->count; i++)
            r.corrections[i] = knots_on_line(&fit->clocks[i], evidence->clocks[i], step);
        double shortfall = settle(&r);
        /* More pieces must earn their place: they can also bend a clock around a wrong message. */
        if (shortfall >= least / 2)
            continue;
        least = shortfall;
        fit->is_in_pieces = step > 0;
        for (size_t i = 0; i < fit->count; i++)
            fit->clocks[i].correction = r.corrections[i];
    }
    for (size_t i = 0; i < fit->count; i++)
        restate(&fit->clocks[i], evidence->clocks[i]);
    fit->worst_reversal = max_double(least - r.margin, 0);
    free(r.corrections);
}

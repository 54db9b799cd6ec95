#include "viewer/analysis/lane_parts.h"

#include <math.h>

#include "common/memory.h"

enum { SPELLS_TOGETHER = 16 };

/* Previews do not record nesting: guess that a hidden part is inside the one that holds most. */
static const struct preview_part *heir_of(const struct lane *lane,
                                          const struct preview_part *hidden)
{
    const struct preview_part *heir = NULL;
    for (const struct preview_part *p = lane->parts; p < lane->parts + lane->part_count; p++)
        if (p->visible && p->nested > (heir ? heir->nested : hidden->share / 2))
            heir = p;
    return heir;
}

static void color_part(const struct lane *lane, const struct preview_part *part,
                       struct spell *spell)
{
    const struct preview_part *heir = part->visible ? part : heir_of(lane, part);
    const struct occurrence *around = heir ? NULL : shown_state(lane);
    spell->shown = heir ? heir->category : around ? around->category : NONE;
    spell->mean_duration = heir ? heir->mean_duration : around ? span_length(around->span) : 0;
}

static void spend_together(const struct lane *lane, const struct lane_rules *rules,
                           const struct spell *spells, size_t count)
{
    if (rules->spend_together && count > 0)
        rules->spend_together(rules->context, lane, spells, count);
    else
        for (size_t i = 0; i < count; i++)
            rules->spend(rules->context, lane, &spells[i]);
}

/* The lines of one timeline can claim more than all the time, as none knows what the others nest in
 * its states; calls are innermost, so they go first. */
void spend_parts(struct lane *lane, const struct lane_rules *rules)
{
    struct slog2_span span = {lane->parts_since, lane->now};
    lane->parts_since = lane->now;
    if (lane->part_count == 0 || span_length(span) <= 0)
        return;
    double in_calls = 0;
    for (size_t i = 0; i < lane->part_count; i++)
        in_calls += lane->parts[i].in_call ? lane->parts[i].share : 0;
    double outside = lane->parts_share - in_calls;
    double call_scale = in_calls > 1 ? 1 / in_calls : 1;
    double other_scale = outside > 0 ? clamp_double((1 - in_calls) / outside, 0, 1) : 0;

    struct spell spells[SPELLS_TOGETHER];
    size_t count = 0;
    for (const struct preview_part *p = lane->parts; p < lane->parts + lane->part_count; p++) {
        struct spell *spell = &spells[count];
        *spell = (struct spell){span,
                                p->share * (p->in_call ? call_scale : other_scale),
                                p->category,
                                NONE,
                                .preview_length = p->length,
                                .in_call = p->in_call};
        if (!lane->cut)
            color_part(lane, p, spell);
        count += spell->share > 0;
        if (count == SPELLS_TOGETHER || p + 1 == lane->parts + lane->part_count) {
            spend_together(lane, rules, spells, count);
            count = 0;
        }
    }
}

void drop_ended_parts(struct lane *lane)
{
    size_t kept = 0;
    lane->parts_until = INFINITY;
    lane->parts_share = 0;
    for (size_t i = 0; i < lane->part_count; i++)
        if (lane->parts[i].end > lane->now) {
            lane->parts_until = min_double(lane->parts_until, lane->parts[i].end);
            lane->parts_share += lane->parts[i].share;
            lane->parts[kept++] = lane->parts[i];
        }
    lane->part_count = kept;
}

static inline struct preview_part *add_part(struct lane *lane, const struct lane_rules *rules,
                                            struct slog2_span span, int category, double share)
{
    must_append(lane->parts, lane->part_count, lane->part_room) =
        (struct preview_part){span.end, span_length(span), .share = (float)share,
                              .category = category, .in_call = is_call(rules, category)};
    return &lane->parts[lane->part_count - 1];
}

void add_parts(struct lane *lane, const struct lane_rules *rules,
               const struct slog2_preview *preview, bool visible)
{
    const struct trace *trace = rules->trace;
    struct slog2_span span = preview->outline.span;
    double covered = 0;
    double polls = 0;
    for (size_t i = 0; i < preview->weight_count; i++) {
        struct slog2_weight weight = slog2_weight_at(trace->file, preview, i);
        int category = trace_category(trace, weight.category);
        double share = clamp_double(weight.exclusive, 0, 1);
        struct preview_part *part = add_part(lane, rules, span, category, share);
        part->nested = (float)clamp_double(weight.inclusive - share, 0, 1);
        part->visible = visible && !rules->hidden[category];
        part->mean_duration =
            (float)((share + part->nested) * part->length / weight_count(preview, weight));
        covered += share;
        polls += trace->categories[category].class == CALL_POLL ? (double)weight.count : 0;
    }
    /* The oldest versions say only that something is there. */
    if (preview->weight_count == 0) {
        struct preview_part *part =
            add_part(lane, rules, span, trace_category(trace, preview->outline.category), 1);
        part->visible = visible && !rules->hidden[part->category];
        part->mean_duration = (float)(part->length / (double)preview->count);
    }
    double gaps = clamp_double(1 - covered, 0, 1);
    if (polls >= POLLING_CALLS && polls >= 0.99 * (double)preview->count &&
        gaps * span_length(span) < polls * POLLING_GAP)
        add_part(lane, rules, span, NONE, gaps);
    drop_ended_parts(lane);
}

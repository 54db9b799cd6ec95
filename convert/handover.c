#include "convert/handover.h"

#include "convert/residue.h"

struct counts {
    int64_t dropped, backward_messages, reversed_states, record_bytes;
    double end, drawn_end;
    size_t remark_count;
};

static void put_definitions(struct bundle *bundle, const struct definitions *definitions)
{
    BUNDLE_PUT(bundle, *definitions);
    for (size_t i = 0; i < definitions->category_count; i++) {
        BUNDLE_PUT(bundle, definitions->categories[i]);
        bundle_put_text(bundle, definitions->categories[i].name);
        bundle_put_text(bundle, definitions->categories[i].format);
    }
    bundle_put(bundle, definitions->lines, definitions->line_count * sizeof *definitions->lines);
}

static void take_definitions(struct bundle *bundle, struct definitions *definitions)
{
    struct definitions head; /* its pointers are another process's */
    BUNDLE_TAKE(bundle, head);
    definitions_free(definitions);
    *definitions = (struct definitions){.views = head.views, .has_clocks = head.has_clocks};
    for (size_t i = 0; i < head.category_count; i++) {
        struct category_definition category;
        BUNDLE_TAKE(bundle, category);
        const char *name = bundle_take_text(bundle);
        define_category(definitions, category.index, category.is_mark, name, category.rgb,
                        bundle_take_text(bundle));
    }
    for (size_t i = 0; i < head.line_count; i++) {
        struct line_definition line;
        BUNDLE_TAKE(bundle, line);
        define_line(definitions, line);
    }
}

void handover_definitions(struct definitions *definitions)
{
    int last = team_size() - 1;
    struct bundle bundle = {0};
    if (team_rank() == last)
        put_definitions(&bundle, definitions);
    bundle_broadcast(&bundle, last);
    if (team_rank() != last)
        take_definitions(&bundle, definitions);
    bundle_free(&bundle);
}

static void send_results(struct pairing *pairing)
{
    const struct conversion *conversion = pairing->conversion;
    const struct remarks *remarks = &pairing->log.remarks;
    struct counts counts = {conversion->dropped,
                            conversion->backward_messages,
                            pairing->reversed_states,
                            conversion->input_bytes,
                            pairing->end,
                            pairing->drawn_end,
                            remarks->count};
    struct bundle bundle = {0};
    BUNDLE_PUT(&bundle, counts);
    for (size_t i = 0; i < remarks->count; i++) {
        BUNDLE_PUT(&bundle, remarks->items[i].count);
        bundle_put_text(&bundle, remarks->items[i].text);
    }
    bundle_send(&bundle, 0);
    residue_close(pairing);
    bundle_send(&pairing->residue->entries, 0);
}

static void receive_counts(struct pairing *pairing, int from)
{
    struct conversion *conversion = pairing->conversion;
    struct bundle bundle = bundle_receive(from);
    struct counts counts;
    BUNDLE_TAKE(&bundle, counts);
    conversion->dropped += counts.dropped;
    conversion->backward_messages += counts.backward_messages;
    conversion->input_bytes += counts.record_bytes;
    pairing->reversed_states += counts.reversed_states;
    pairing->end = max_double(pairing->end, counts.end);
    pairing->drawn_end = max_double(pairing->drawn_end, counts.drawn_end);
    for (size_t i = 0; i < counts.remark_count; i++) {
        int64_t count;
        BUNDLE_TAKE(&bundle, count);
        remark(&pairing->log.remarks, bundle_take_text(&bundle), count);
    }
    bundle_free(&bundle);
}

/* After a failure it still receives all, or the others would wait for ever. */
static bool receive_results(struct pairing *pairing)
{
    slab_take_only_strays(pairing->conversion->writer);
    bool ok = pairing_take(pairing, NULL, 0);
    for (int from = 1; from < team_size(); from++) {
        receive_counts(pairing, from);
        struct bundle residue = bundle_receive(from);
        ok = ok && residue_settle(pairing, &residue);
        bundle_free(&residue);
    }
    return ok;
}

static bool join_subtrees(struct conversion *conversion, struct blob own)
{
    bool ok = slab_join(conversion->writer, own.bytes, own.size);
    for (int from = 1; from < team_size(); from++) {
        struct blob blob = team_receive(from);
        ok = ok && slab_join(conversion->writer, blob.bytes, blob.size);
        free(blob.bytes);
    }
    return ok || conversion_writer_failed(conversion);
}

/* States that are still open will be drawn to the last event. */
static double end_of_trace(const struct pairing *pairing)
{
    for (size_t i = 0; i < pairing->states.stack_count; i++)
        if (pairing->states.stacks[i].depth > 0)
            return pairing->end;
    return pairing->drawn_end;
}

/* Collective. The cuts were guesses, and the last drawable may be one that crosses them. So the
 * slabs are made to end with it, neither sooner nor later. */
static void fit_slab_to_trace(const struct pairing *pairing)
{
    double end = end_of_trace(pairing);
    struct bundle first = {0};
    BUNDLE_PUT(&first, end);
    bundle_broadcast(&first, 0);
    BUNDLE_TAKE(&first, end);
    bundle_free(&first);
    slab_fit_to_end(pairing->conversion->writer, end);
}

static bool close_and_join(struct conversion *conversion)
{
    struct blob subtree = {0};
    bool ok = team_agree(slab_close(conversion->writer, &subtree.bytes, &subtree.size) ||
                             conversion_writer_failed(conversion),
                         &conversion->error);
    if (ok && team_rank() == 0)
        ok = join_subtrees(conversion, subtree);
    else if (ok)
        team_send(0, subtree.bytes, subtree.size);
    free(subtree.bytes);
    return ok;
}

bool handover_slabs(struct pairing *pairing)
{
    handover_definitions(&pairing->log.definitions);
    if (team_rank() > 0)
        send_results(pairing);
    if (!team_agree(team_rank() > 0 || receive_results(pairing), &pairing->conversion->error))
        return false;
    fit_slab_to_trace(pairing);
    return close_and_join(pairing->conversion);
}

#include "viewer/analysis/inspection.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/info_text.h"
#include "viewer/analysis/lane.h"
#include "viewer/analysis/waits/pastime.h"

enum { SELF_TIME_PARTS = 8, MESSAGE_SEARCH_BYTES = 32 << 20, QUICK_LOOK_BYTES = 12 << 20 };

struct inquiry {
    struct inspection *inspection;
    struct trace *trace;
    int timeline;
    int64_t bytes_to_subject; /* of the nodes from the root down to it */
};

static int timeline_at(const struct inquiry *inquiry, struct slog2_vertex vertex)
{
    return timeline_of(inquiry->inspection->timelines, trace_line(inquiry->trace, vertex));
}

static bool is_own(const struct inquiry *inquiry, const struct slog2_drawable *drawable,
                   enum slog2_topology topology)
{
    return drawable->category->topology == topology &&
           (timeline_at(inquiry, drawable->first) == inquiry->timeline ||
            (topology == SLOG2_ARROW && timeline_at(inquiry, drawable->last) == inquiry->timeline));
}

static bool previews_own_states(const struct slog2_preview *preview, void *context)
{
    return is_own(context, &preview->outline, SLOG2_STATE);
}

static bool previews_own_arrows(const struct slog2_preview *preview, void *context)
{
    return is_own(context, &preview->outline, SLOG2_ARROW);
}

static void spend(void *context, const struct lane *lane, const struct spell *spell)
{
    (void)lane;
    struct inspection *inspection = context;
    if (spell->state && same_occurrence(&spell->state->occurrence, &inspection->subject))
        inspection->self_time += span_length(spell->span) * spell->share;
    if (spell->preview_length > 0)
        inspection->self_time_is_exact = false;
}

static void keep_stack(struct inspection *inspection, const struct lane *lane)
{
    inspection->depth = lane->depth - 1;
    inspection->stack = must_allocate(inspection->depth, sizeof *inspection->stack);
    for (size_t i = 0; i < inspection->depth; i++)
        inspection->stack[i] = lane->stack[i].occurrence;
}

static void find_nesting(struct inquiry *inquiry)
{
    struct inspection *inspection = inquiry->inspection;
    const struct occurrence *subject = &inspection->subject;
    struct trace *trace = inquiry->trace;
    bool *hidden = must_allocate((size_t)trace->category_count, sizeof *hidden);
    struct lane_rules rules = {trace, hidden, subject->span, spend, inspection, NULL};
    struct lane lane = {0};
    lane_start(&lane, &rules);

    struct slog2_query *query =
        trace_query(trace, (struct slog2_query_options){.range = subject->span,
                                                        .resolution = span_length(subject->span) /
                                                                      SELF_TIME_PARTS,
                                                        .wants = previews_own_states,
                                                        .context = inquiry});
    for (const struct slog2_item *item; (item = trace_await(trace, query));) {
        if (item->kind == SLOG2_ITEM_NODE && span_holds(item->node.span, subject->span.start))
            inquiry->bytes_to_subject += item->node.block.size;
        if (item->kind == SLOG2_ITEM_PREVIEW && previews_own_states(&item->preview, inquiry))
            lane_add_preview(&lane, &rules, &item->preview);
        if (item->kind != SLOG2_ITEM_DRAWABLE || !is_own(inquiry, &item->drawable, SLOG2_STATE))
            continue;
        struct occurrence state = trace_occurrence(trace, &item->drawable);
        lane_enter(&lane, &rules, &state);
        if (!inspection->stack && same_occurrence(&state, subject))
            keep_stack(inspection, &lane);
    }
    /* An event is not in the lane, but the states around it are what is left there. */
    if (!inspection->stack) {
        lane_enter(&lane, &rules, subject);
        keep_stack(inspection, &lane);
    }
    lane_finish(&lane, &rules);
    slog2_query_close(query);
    lane_free(&lane);
    free(hidden);
}

static void describe_message(const struct slog2_drawable *arrow, char *text, size_t room)
{
    int64_t tag;
    int64_t size;
    if (info_number(arrow, "tag", &tag) && info_number(arrow, "size", &size))
        snprintf(text, room, "tag %" PRId64 "  %s", tag, bytes_text((double)size).text);
    else
        info_text(arrow, text, room);
}

static void add_message(struct inquiry *inquiry, const struct slog2_drawable *arrow)
{
    struct inspection *inspection = inquiry->inspection;
    struct own_message own = {{{arrow->first.time, timeline_at(inquiry, arrow->first)},
                               {arrow->last.time, timeline_at(inquiry, arrow->last)},
                               trace_category(inquiry->trace, arrow->category)},
                              false,
                              false,
                              ""};
    const struct message *message = &own.message;
    own.sent_here = message->send.timeline == inquiry->timeline &&
                    span_holds(inspection->subject.span, message->send.time);
    own.received_here = message->receive.timeline == inquiry->timeline &&
                        span_holds(inspection->subject.span, message->receive.time);
    if ((!own.sent_here && !own.received_here) || message->send.timeline == NONE ||
        message->receive.timeline == NONE)
        return;
    describe_message(arrow, own.info, sizeof own.info);
    must_append(inspection->messages, inspection->message_count, inspection->message_room) = own;
}

/* The message that was sent last is the one that the call waited for, so it comes first. */
static int compare_messages(const void *left, const void *right)
{
    const struct own_message *a = left;
    const struct own_message *b = right;
    if (a->received_here != b->received_here)
        return a->received_here ? -1 : 1;
    double gap = a->message.send.time - b->message.send.time;
    int order = gap != 0 ? (gap > 0) - (gap < 0)
                         : a->message.send.timeline - b->message.send.timeline +
                               a->message.receive.timeline - b->message.receive.timeline;
    return a->received_here ? -order : order;
}

static void find_messages(struct inquiry *inquiry)
{
    struct inspection *inspection = inquiry->inspection;
    struct slog2_query *query =
        trace_query(inquiry->trace, (struct slog2_query_options){.range = inspection->subject.span,
                                                                 .wants = previews_own_arrows,
                                                                 .context = inquiry});
    int64_t bytes = 0;
    for (const struct slog2_item *item;
         !inspection->has_more_messages && (item = trace_await(inquiry->trace, query));) {
        if (item->kind == SLOG2_ITEM_DRAWABLE && is_own(inquiry, &item->drawable, SLOG2_ARROW))
            add_message(inquiry, &item->drawable);
        /* The nodes around the two ends are few; only those in between grow with the state. */
        if (item->kind == SLOG2_ITEM_NODE && span_covers(inspection->subject.span, item->node.span))
            bytes += item->node.block.size;
        inspection->has_more_messages =
            inspection->message_count >= MOST_OWN_MESSAGES || bytes > MESSAGE_SEARCH_BYTES;
    }
    slog2_query_close(query);
    if (inspection->message_count > 1)
        qsort(inspection->messages, inspection->message_count, sizeof *inspection->messages,
              compare_messages);
}

static bool take_info(struct inquiry *inquiry, const struct slog2_drawable *primitive)
{
    struct inspection *inspection = inquiry->inspection;
    struct occurrence occurrence = trace_occurrence(inquiry->trace, primitive);
    if (!same_occurrence(&occurrence, &inspection->subject))
        return false;
    info_text(primitive, inspection->info, sizeof inspection->info);
    return true;
}

static bool take_composite(struct inquiry *inquiry, const struct slog2_drawable *drawable)
{
    const struct trace *trace = inquiry->trace;
    struct slog2_drawable member = {0};
    bool found = false;
    while (!found && slog2_next_member(trace->file, drawable, &member))
        found = take_info(inquiry, &member);
    if (!found)
        return false;
    struct composite *composite = &inquiry->inspection->composite;
    composite->whole = trace_occurrence(trace, drawable);
    info_text(drawable, composite->info, sizeof composite->info);
    for (member = (struct slog2_drawable){0}; slog2_next_member(trace->file, drawable, &member);)
        must_append(composite->members, composite->member_count, composite->member_room) =
            trace_occurrence(trace, &member);
    return true;
}

static void find_record(struct inquiry *inquiry)
{
    struct slog2_span span = inquiry->inspection->subject.span;
    /* No node that is much shorter than the subject can hold it. */
    struct slog2_query_options options = {
        .range = {span.start, span.start}, .resolution = span_length(span) / 2, .in_pages = true};
    struct slog2_query *query = slog2_query_open(inquiry->trace->file, &options);
    if (!query)
        out_of_memory();
    for (const struct slog2_item *item; (item = trace_await(inquiry->trace, query));)
        if (item->kind == SLOG2_ITEM_DRAWABLE &&
            (item->drawable.member_count > 0 ? take_composite(inquiry, &item->drawable)
                                             : take_info(inquiry, &item->drawable)))
            break;
    slog2_query_close(query);
}

void inspect(struct inspection *inspection, struct trace *trace, const struct timelines *timelines,
             const struct occurrence *subject)
{
    *inspection = (struct inspection){
        .subject = *subject, .timelines = timelines, .self_time_is_exact = true};
    struct inquiry inquiry = {inspection, trace, timeline_of(timelines, subject->line), 0};
    find_record(&inquiry);
    find_nesting(&inquiry);
    if (trace->has_messages && trace->categories[subject->category].topology == SLOG2_STATE)
        find_messages(&inquiry);
    inspection->is_partial = trace->patience.gave_up;
    if (inquiry.bytes_to_subject <= QUICK_LOOK_BYTES)
        inspect_wait(inspection, trace);
}

void inspect_wait(struct inspection *inspection, struct trace *trace)
{
    if (inspection->knows_wait)
        return;
    const struct timelines *timelines = inspection->timelines;
    inspection->waited =
        one_wait_of(trace, timelines, &inspection->subject, inspection->stack, inspection->depth);
    inspection->late_pastime = inspection->waited.verdict == VERDICT_WAITED
                                   ? late_rank_pastime(trace, timelines, &inspection->waited.wait)
                                   : NONE;
    inspection->knows_wait = !trace->patience.gave_up;
    if (!inspection->knows_wait)
        inspection->waited.verdict = VERDICT_NO_CALL;
}

void inspection_free(struct inspection *inspection)
{
    free(inspection->stack);
    free(inspection->messages);
    free(inspection->composite.members);
    *inspection = (struct inspection){0};
}

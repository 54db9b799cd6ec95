#include "viewer/analysis/messages/flows.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/info_text.h"
#include "viewer/analysis/messages/backward.h"
#include "viewer/analysis/stats/families.h"

static void note_backward(struct message_census *census, const struct message *message,
                          bool is_empty)
{
    census->backward++;
    census->backward_empty += is_empty;
    census->largest_error = max_double(census->largest_error, message->sent - message->received);
}

bool message_read(const struct question *question, const struct slog2_drawable *drawable,
                  struct message *message, struct message_census *census)
{
    if (drawable->category->topology != SLOG2_ARROW ||
        !starts_in_scope(question, drawable->span.start))
        return false;
    struct occurrence arrow = trace_occurrence(question->trace, drawable);
    int sender = timeline_of(question->timelines, arrow.line);
    int receiver = timeline_of(question->timelines, trace_line(question->trace, drawable->last));
    if (sender == NONE || receiver == NONE)
        return false;
    census->crossing += question->members[sender] != question->members[receiver];
    if (!question->members[sender] || !question->members[receiver])
        return false;

    int64_t size = 0;
    bool has_size = info_number(drawable, "size", &size) && size >= 0;
    *message = (struct message){arrow,
                                sender,
                                receiver,
                                drawable->first.time,
                                drawable->last.time,
                                has_size ? (double)size : 0};
    census->counted++;
    census->sizeless += !has_size;
    if (message->received < message->sent)
        note_backward(census, message, has_size && size == 0);
    return true;
}

void census_caveats(const struct message_census *census, const struct question *question,
                    struct answer *answer)
{
    if (census->backward_empty > 0)
        answer_caveat(answer, "Bytes may be too low: size 0 is stored for %.0f backward message%s.",
                      census->backward_empty, census->backward_empty == 1 ? "" : "s");
    if (census->sizeless > 0)
        answer_caveat(answer, "Bytes are %s: no size is stored for %.0f of %.0f messages.",
                      census->sizeless < census->counted ? "too low" : "not known",
                      census->sizeless, census->counted);
    backward_caveat(answer, census->backward, census->counted, census->largest_error);
    if (census->crossing > 0)
        answer_caveat(answer, "Messages to or from other %ss are left out: %.0f of them.",
                      question->timelines->noun, census->crossing);
}

const char *no_messages_reason(const struct message_census *census, const struct question *question)
{
    if (census->crossing > 0)
        return "No message has both of its ends in these rows.";
    return question->trace->has_messages ? "No message starts in this scope."
                                         : "The trace has no messages.";
}

struct flows flows_start(int node_count)
{
    return (struct flows){.from = must_allocate((size_t)node_count, sizeof(struct outflow)),
                          .node_count = node_count};
}

void flows_free(struct flows *flows)
{
    for (int node = 0; node < flows->node_count; node++) {
        peers_free(&flows->from[node].peers);
        free(flows->from[node].items);
    }
    free(flows->from);
    *flows = (struct flows){0};
}

struct flow *flows_between(struct flows *flows, int from, int to)
{
    struct outflow *out = &flows->from[from];
    size_t position = peers_meet(&out->peers, to);
    if (position == out->count) {
        must_append(out->items, out->count, out->room) = (struct flow){.to = to};
        flows->count++;
    }
    return &out->items[position];
}

void flows_add(struct flows *flows, int from, int to, const struct message *message)
{
    struct flow *flow = flows_between(flows, from, to);
    double transfer = max_double(message->received - message->sent, 0);
    if (flow->messages == 0 || transfer > span_length(flow->slowest.span))
        flow->slowest = message->arrow;
    flow->messages++;
    flow->bytes += message->bytes;
    flow->transfer += transfer;
}

static int compare_flows(const void *left, const void *right)
{
    return ((const struct flow *)left)->to - ((const struct flow *)right)->to;
}

bool flows_sort(struct flows *flows, double deadline)
{
    while (flows->sorted < flows->node_count) {
        struct outflow *out = &flows->from[flows->sorted++];
        peers_free(&out->peers);
        if (out->count > 1)
            qsort(out->items, out->count, sizeof *out->items, compare_flows);
        if (clock_seconds() > deadline)
            break;
    }
    return flows->sorted == flows->node_count;
}

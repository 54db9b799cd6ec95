#include "convert/pairing.h"

#include "common/limits.h"
#include "convert/line_maps.h"
#include "convert/plain_events.h"
#include "convert/residue.h"
#include "convert/unfinished.h"
#include "slog2/write/writer.h"

#define MESSAGE_NAME "message"

enum { MESSAGE_WIDTH = 3 };

static bool define(struct conversion *conversion, const struct category_definition *category)
{
    struct slog2_color color = {(uint8_t)(category->rgb >> 16), (uint8_t)(category->rgb >> 8),
                                (uint8_t)category->rgb, 255, true};
    return conversion_define(
        conversion, &(struct slog2_definition){category->index, category->name,
                                               category->is_mark ? SLOG2_EVENT : SLOG2_STATE, color,
                                               .format = category->format});
}

static bool define_messages(struct conversion *conversion)
{
    return conversion_define(conversion,
                             &(struct slog2_definition){MESSAGE_CATEGORY,
                                                        MESSAGE_NAME,
                                                        SLOG2_ARROW,
                                                        {255, 255, 255, 255, true},
                                                        MESSAGE_WIDTH,
                                                        .format = "msg_tag=%d, msg_size=%d"});
}

/* At once and not at its first fold, so that it has the same index in every slab. */
static bool define_fold(struct conversion *conversion, int32_t index)
{
    return writer_derive(conversion->writer, index, FOLD_SUFFIX, FOLD_FORMAT, &index) ||
           conversion_writer_failed(conversion);
}

static bool take_new_definitions(struct pairing *pairing)
{
    const struct definitions *definitions = &pairing->log.definitions;
    const struct write_options *options = &pairing->conversion->options->write;
    state_matcher_expect(&pairing->states, definitions->stacks.count, definitions->category_count);
    if (pairing->residue)
        residue_expect(pairing);
    while (options->fold_polls && pairing->run_count < definitions->stacks.count)
        must_append(pairing->poll_runs, pairing->run_count, pairing->run_room) =
            (struct poll_run){0};
    for (size_t i = pairing->category_count; i < definitions->category_count; i++) {
        const struct category_definition *category = i < pairing->foreseen.category_count
                                                         ? &pairing->foreseen.categories[i]
                                                         : &definitions->categories[i];
        must_append(pairing->treatments, pairing->category_count, pairing->category_room) =
            (struct treatment){write_options_drop(options, category->name),
                               options->fold_polls && is_foldable(category->name)};
        if (!define(pairing->conversion, category) ||
            (pairing->treatments[i].is_folded &&
             !define_fold(pairing->conversion, category->index)))
            return false;
    }
    return true;
}

/* Its state may be open in an earlier slab. */
static void take_stray_leave(struct pairing *pairing, uint32_t stack, const struct event *event)
{
    pairing_end_poll_run(pairing, stack);
    state_stack_advance(&pairing->states.stacks[stack], event->time);
    if (pairing->residue)
        residue_add_leave(pairing, stack, event);
    else
        pairing->stray_leaves++;
}

static inline bool take_leave(struct pairing *pairing, const struct line_definition *line,
                              const struct event *event)
{
    struct state_stack *stack = &pairing->states.stacks[line->stack];
    const struct open_state *state = state_leave(&pairing->states, stack, event);
    if (!state) {
        take_stray_leave(pairing, line->stack, event);
        return true;
    }
    pairing->reversed_states += event->time < state->start;
    int32_t index = pairing->log.definitions.categories[event->category].index;
    struct slog2_vertex vertices[] = {{state->start, line->id},
                                      {max_double(event->time, state->start), line->id}};
    struct slog2_primitive primitive = {index, vertices,        2, state->info, state->info_size,
                                        true,  state->self_time};
    pairing->drawn_end = max_double(pairing->drawn_end, vertices[1].time);
    if (event->info_size > 0) {
        primitive.info = event->info;
        primitive.info_size = event->info_size;
    } else if (names_its_peer(state)) {
        primitive.info_size = 0;
    }
    if (pairing->treatments[event->category].is_folded && !state->is_eventful &&
        primitive.info_size == 0) {
        double gaps = poll_run_add(&pairing->poll_runs[line->stack], index, line->id,
                                   vertices[0].time, vertices[1].time, &pairing->poll_sink);
        if (stack->depth > 0)
            stack->states[stack->depth - 1].self_time -= gaps;
        return true;
    }
    pairing_end_poll_run(pairing, line->stack);
    return conversion_write_admitted(pairing->conversion, &primitive);
}

static bool take_mark(struct pairing *pairing, const struct line_definition *line,
                      const struct event *event)
{
    struct slog2_vertex vertex = {event->time, line->id};
    pairing->drawn_end = max_double(pairing->drawn_end, event->time);
    return conversion_write_as_stamped(
        pairing->conversion,
        &(struct slog2_primitive){pairing->log.definitions.categories[event->category].index,
                                  &vertex, 1, event->info, .info_size = event->info_size});
}

static bool write_message(struct pairing *pairing, const struct matched_message *message)
{
    if (pairing->drops_messages) {
        pairing->conversion->dropped++;
        return true;
    }
    struct pair arrow = pairing_draw_message(pairing, message);
    struct slog2_vertex vertices[2];
    struct slog2_primitive primitive = primitive_of(&arrow, vertices);
    return conversion_write_admitted(pairing->conversion, &primitive);
}

static inline bool take_message_end(struct pairing *pairing, const struct line_definition *line,
                                    const struct event *event)
{
    struct matched_message message;
    if (!message_match(&pairing->messages, line->endpoint, event, &message))
        return true;
    if (message.send_line != EARLIER_LINE && message.receive_line != EARLIER_LINE)
        return write_message(pairing, &message);
    residue_add_event(pairing->residue, event);
    return true;
}

static inline bool take_event(struct pairing *pairing, const struct event *event)
{
    if (event->kind > EVENT_RECEIVE)
        return true;
    const struct line_definition *line = &pairing->log.definitions.lines[event->line];
    struct state_stack *stack = &pairing->states.stacks[line->stack];
    bool is_message = event->kind == EVENT_SEND || event->kind == EVENT_RECEIVE;
    pairing->end = max_double(pairing->end, event->time);
    /* A dropped state never goes on the stack, so its time is its parent's. */
    if (!is_message && pairing->treatments[event->category].is_dropped) {
        pairing->conversion->dropped += event->kind != EVENT_ENTER;
        return true;
    }
    if (residue_must_greet(stack) && residue_greet(pairing, line->stack, event))
        return true;
    if (event->kind == EVENT_LEAVE)
        return take_leave(pairing, line, event);
    if (event->kind == EVENT_ENTER) {
        if (stack->depth == MOST_OPEN_STATES)
            return error_past_limit(&pairing->conversion->error, MOST_OPEN_STATES,
                                    "open states on one thread");
        if (!pairing->treatments[event->category].is_folded)
            pairing_end_poll_run(pairing, line->stack);
        state_enter(&pairing->states, stack, event);
        return true;
    }
    pairing_end_poll_run(pairing, line->stack);
    state_note(stack, event);
    return is_message ? take_message_end(pairing, line, event) : take_mark(pairing, line, event);
}

bool pairing_take(struct pairing *pairing, const struct event *events, size_t count)
{
    struct conversion *conversion = pairing->conversion;
    bool taken = take_new_definitions(pairing);
    bool may_be_plain = plain_events_are_allowed(conversion);
    for (size_t i = 0; taken && i < count; i++) {
        if (may_be_plain) {
            i += take_plain_events(pairing, events + i, count - i);
            if (!relay_make_room(conversion->relay))
                return conversion_writer_failed(conversion);
        }
        taken = i == count || take_event(pairing, &events[i]);
    }
    if (taken && pairing->poll_runs && conversion->writer->failed)
        taken = conversion_writer_failed(conversion);
    return taken;
}

bool pairing_match(struct pairing *pairing, const struct event *end)
{
    return take_message_end(pairing, &pairing->log.definitions.lines[end->line], end);
}

static void add_remarks(const struct pairing *pairing)
{
    struct conversion *conversion = pairing->conversion;
    struct remarks *remarks = &conversion->remarks;
    const struct message_matcher *messages = &pairing->messages;
    conversion->unmatched_events += messages->waiting_sends + messages->waiting_receives;
    remark(remarks, "Skipped sends without a receive", messages->waiting_sends);
    remark(remarks, "Skipped receives without a send", messages->waiting_receives);
    remark(remarks, "Skipped ends without a start", pairing->stray_leaves);
    remark(remarks, "States that end before they start, kept with no length",
           pairing->reversed_states);
    for (size_t i = 0; i < pairing->log.remarks.count; i++)
        remark(remarks, pairing->log.remarks.items[i].text, pairing->log.remarks.items[i].count);
}

bool pairing_finish(struct pairing *pairing)
{
    struct conversion *conversion = pairing->conversion;
    const struct definitions *definitions = &pairing->log.definitions;
    for (uint32_t stack = 0; stack < pairing->run_count; stack++)
        pairing_end_poll_run(pairing, stack);
    for (size_t i = 0; i < definitions->category_count; i++)
        if (!define(conversion, &definitions->categories[i]))
            return false;
    bool finished = write_unfinished(conversion, definitions, &pairing->states, &pairing->messages,
                                     pairing->end) &&
                    add_line_maps(conversion, definitions);
    add_remarks(pairing);
    return finished;
}

bool pairing_start(struct pairing *pairing, struct conversion *conversion)
{
    *pairing = (struct pairing){.conversion = conversion,
                                .drops_messages =
                                    write_options_drop(&conversion->options->write, MESSAGE_NAME),
                                .poll_sink = writer_poll_sink(conversion->writer),
                                .end = -INFINITY,
                                .drawn_end = -INFINITY};
    /* Polls are folded on their way here, which spares the writer its second pass. */
    conversion->writer->folds_polls = false;
    return define_messages(conversion);
}

void pairing_free(struct pairing *pairing)
{
    definitions_free(&pairing->foreseen);
    state_matcher_free(&pairing->states);
    message_matcher_free(&pairing->messages);
    free(pairing->treatments);
    free(pairing->poll_runs);
}

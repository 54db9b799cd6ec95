/* Turns the event stream into drawables. Each is written at the event that completes it, which
 * gives the order of end time that the writer likes best. */
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/store.h"
#include "convert/line_maps.h"
#include "convert/unfinished.h"
#include "slog2/write/writer.h"
#include "trace/message_matcher.h"

enum { BATCH = 1024, MESSAGE_WIDTH = 3 };

struct treatment {
    bool is_dropped, is_folded;
};

struct pairing {
    struct conversion *conversion;
    struct event_log log;
    struct definitions foreseen;  /* from a first pass, where an option needs names */
    struct treatment *treatments; /* by category, for those defined so far */
    size_t category_count, category_room;
    struct state_matcher states;
    struct message_matcher messages;
    struct poll_run *poll_runs; /* by stack; none unless polls are folded */
    size_t run_count, run_room;
    struct poll_sink poll_sink;
    double end;
    int64_t stray_leaves, reversed_states;
};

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
                                                        "message",
                                                        SLOG2_ARROW,
                                                        {255, 255, 255, 255, true},
                                                        MESSAGE_WIDTH,
                                                        .format = "msg_tag=%d, msg_size=%d"});
}

static bool take_new_definitions(struct pairing *pairing)
{
    const struct definitions *definitions = &pairing->log.definitions;
    const struct write_options *options = &pairing->conversion->options->write;
    state_matcher_expect(&pairing->states, definitions->stacks.count, definitions->category_count);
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
        if (!define(pairing->conversion, category))
            return false;
    }
    return true;
}

static inline void end_poll_run(struct pairing *pairing, uint32_t stack)
{
    if (pairing->poll_runs)
        poll_run_end(&pairing->poll_runs[stack], &pairing->poll_sink);
}

static inline bool take_leave(struct pairing *pairing, const struct line_definition *line,
                              const struct event *event)
{
    struct state_stack *stack = &pairing->states.stacks[line->stack];
    const struct open_state *state = state_leave(&pairing->states, stack, event);
    pairing->stray_leaves += !state;
    if (!state)
        return true;
    pairing->reversed_states += event->time < state->start;
    int32_t index = pairing->log.definitions.categories[event->category].index;
    struct slog2_vertex vertices[] = {{state->start, line->id},
                                      {max_double(event->time, state->start), line->id}};
    struct slog2_primitive primitive = {index, vertices,        2, state->info, state->info_size,
                                        true,  state->self_time};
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
    end_poll_run(pairing, line->stack);
    return conversion_write_admitted(pairing->conversion, &primitive);
}

static bool take_mark(struct pairing *pairing, const struct line_definition *line,
                      const struct event *event)
{
    struct slog2_vertex vertex = {event->time, line->id};
    return conversion_write_as_stamped(
        pairing->conversion,
        &(struct slog2_primitive){pairing->log.definitions.categories[event->category].index,
                                  &vertex, 1, event->info, .info_size = event->info_size});
}

static inline bool take_message_end(struct pairing *pairing, const struct line_definition *line,
                                    const struct event *event)
{
    struct matched_message message;
    if (!message_match(&pairing->messages, line->endpoint, event, &message))
        return true;
    const struct line_definition *lines = pairing->log.definitions.lines;
    struct slog2_vertex vertices[] = {{message.send_time, lines[message.send_line].id},
                                      {message.receive_time, lines[message.receive_line].id}};
    uint8_t info[8];
    store_i32(store_i32(info, message.tag),
              message.size < INT32_MAX ? (int32_t)message.size : INT32_MAX);
    return conversion_write_as_stamped(
        pairing->conversion,
        &(struct slog2_primitive){MESSAGE_CATEGORY, vertices, 2, info, .info_size = sizeof info});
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
    if (event->kind == EVENT_LEAVE)
        return take_leave(pairing, line, event);
    if (event->kind == EVENT_ENTER) {
        if (!pairing->treatments[event->category].is_folded)
            end_poll_run(pairing, line->stack);
        state_enter(&pairing->states, stack, event);
        return true;
    }
    end_poll_run(pairing, line->stack);
    state_note(stack, event);
    return is_message ? take_message_end(pairing, line, event) : take_mark(pairing, line, event);
}

/* Returns false. */
static bool name_input(struct conversion *conversion)
{
    if (!conversion->output_failed)
        error_format_prefix(&conversion->error, "%s", conversion->options->inputs[0]);
    return false;
}

static bool take_batch(struct pairing *pairing, struct event *events, size_t count)
{
    struct conversion *conversion = pairing->conversion;
    if (conversion->clocks)
        clocks_correct_events(conversion->clocks, &pairing->log.definitions, events, count);
    bool taken = take_new_definitions(pairing);
    for (size_t i = 0; taken && i < count; i++)
        taken = take_event(pairing, &events[i]);
    if (taken && pairing->poll_runs && conversion->writer->failed)
        taken = conversion_writer_failed(conversion);
    return taken || name_input(conversion);
}

/* Reads the whole log; only for its definitions, unless `converts`. */
static bool read_log(struct pairing *pairing, const struct log_format *format, bool converts)
{
    struct conversion *conversion = pairing->conversion;
    const struct convert_options *options = conversion->options;
    if (!event_log_open(&pairing->log, format, options->inputs, options->input_count,
                        &conversion->error))
        return false;
    progress_clear(&conversion->progress);
    conversion->progress = progress_start(converts ? "Converting" : "Finding names");
    struct event events[BATCH];
    for (size_t count = 1; count > 0; progress_show(&conversion->progress, pairing->log.progress))
        if (!event_log_read(&pairing->log, events, BATCH, &count, &conversion->error) ||
            (converts && !take_batch(pairing, events, count)))
            return false;
    return true;
}

/* Folded polls go to the writer directly, and leave it too little work for a thread. */
static bool convert_log(struct pairing *pairing, const struct log_format *format)
{
    struct conversion *conversion = pairing->conversion;
    if (!conversion->options->write.fold_polls)
        conversion->relay = relay_start(conversion->writer);
    bool read = read_log(pairing, format, true);
    bool written = !conversion->relay || relay_finish(conversion->relay);
    conversion->relay = NULL;
    if (read && !written)
        return conversion_writer_failed(conversion) || name_input(conversion);
    return read;
}

/* A log may name its states last, as CLOG2 does. */
static bool foresee_names(struct pairing *pairing, const struct log_format *format)
{
    bool read = read_log(pairing, format, false);
    pairing->foreseen = pairing->log.definitions;
    pairing->log.definitions = (struct definitions){0};
    event_log_close(&pairing->log);
    return read;
}

static void add_remarks(const struct pairing *pairing)
{
    struct conversion *conversion = pairing->conversion;
    struct remarks *remarks = &conversion->remarks;
    const struct message_matcher *messages = &pairing->messages;
    conversion->input_bytes += pairing->log.record_bytes;
    conversion->unmatched_events += messages->waiting_sends + messages->waiting_receives;
    remark(remarks, "Skipped sends without a receive", messages->waiting_sends);
    remark(remarks, "Skipped receives without a send", messages->waiting_receives);
    remark(remarks, "Skipped ends without a start", pairing->stray_leaves);
    remark(remarks, "States that end before they start, kept with no length",
           pairing->reversed_states);
    for (size_t i = 0; i < pairing->log.remarks.count; i++)
        remark(remarks, pairing->log.remarks.items[i].text, pairing->log.remarks.items[i].count);
}

static bool finish(struct pairing *pairing)
{
    struct conversion *conversion = pairing->conversion;
    const struct definitions *definitions = &pairing->log.definitions;
    for (uint32_t stack = 0; stack < pairing->run_count; stack++)
        end_poll_run(pairing, stack);
    for (size_t i = 0; i < definitions->category_count; i++)
        if (!define(conversion, &definitions->categories[i]))
            return false;
    bool finished = write_unfinished(conversion, definitions, &pairing->states, &pairing->messages,
                                     pairing->end) &&
                    add_line_maps(conversion, definitions);
    add_remarks(pairing);
    return finished;
}

bool convert_event_log(struct conversion *conversion, const struct log_format *format)
{
    const struct write_options *options = &conversion->options->write;
    struct pairing pairing = {.conversion = conversion,
                              .poll_sink = writer_poll_sink(conversion->writer),
                              .end = -INFINITY};
    /* Polls are folded on their way here, which spares the writer its second pass. */
    conversion->writer->folds_polls = false;
    bool needs_names = options->fold_polls || options->dropped_count > 0;
    bool converted =
        define_messages(conversion) && (!needs_names || foresee_names(&pairing, format));
    if (converted) {
        converted = convert_log(&pairing, format) && finish(&pairing);
        event_log_close(&pairing.log);
    }
    definitions_free(&pairing.foreseen);
    state_matcher_free(&pairing.states);
    message_matcher_free(&pairing.messages);
    free(pairing.treatments);
    free(pairing.poll_runs);
    return converted;
}

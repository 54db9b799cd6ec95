/* Each end of a message is a slice without length inside its call, and the flow joins those two.
 * Perfetto points a flow from the slice that starts first, so one that joined the calls themselves
 * would be drawn backwards whenever the receiver waits. */
#include "viewer/export/chrome.h"

#include <stdlib.h>

#include "common/command.h"
#include "common/memory.h"
#include "viewer/analysis/pass.h"
#include "viewer/export/chrome_tracks.h"

/* In seconds. Times before 0 are dropped by Perfetto, and later ones lose their nanoseconds. */
#define LATEST_START 1e6
#define MOST_NANOSECONDS 0x1p53

/* Among ends at one time. A receive belongs to the call that ends then, not to the next. */
enum { BEFORE_STATES, AFTER_STATES, AFTER_ITS_SEND };

/* Waits until the states around it are known. */
struct held_end {
    int timeline, peer;
    bool sends;
    int64_t flow;     /* 0 if the other end is not exported */
    bool begins_flow; /* is the earlier end, which with bad clocks is the receive */
    int64_t earliest; /* where the flow begins */
    int category;
    size_t info_size;
    const uint8_t *info; /* a copy, in the same allocation */
};

struct chrome {
    struct trace *trace;
    struct slog2_span range;
    double origin;
    bool *hidden;
    struct pass pass;
    struct tracks tracks;
    struct heap waiting;
    int64_t flows;
    struct json json;
};

static int64_t nanoseconds(const struct chrome *chrome, double time)
{
    double inside = clamp_double(time, chrome->range.start, chrome->range.end);
    return llround(min_double((inside - chrome->origin) * 1e9, MOST_NANOSECONDS));
}

static int timeline_at(const struct chrome *chrome, struct slog2_vertex vertex)
{
    return timeline_of(chrome->tracks.timelines, trace_line(chrome->trace, vertex));
}

static bool is_exported(const struct chrome *chrome, int timeline)
{
    return timeline != NONE && chrome->tracks.items[timeline].thread.pid != 0;
}

static void end_with_info(struct json *json, const struct slog2_drawable *drawable)
{
    if (drawable->category->key_count > 0 || drawable->info_size > 0) {
        json_key(json, "args");
        json_begin_object(json);
        chrome_info(json, drawable);
        json_end_object(json);
    }
    json_end_object(json);
}

static void write_flow(struct chrome *chrome, const struct held_end *end, int64_t time)
{
    struct json *json = &chrome->json;
    chrome_begin_event(json, end->begins_flow ? "s" : "f",
                       chrome->trace->categories[end->category].name, "message",
                       chrome->tracks.items[end->timeline].thread, time);
    json_key(json, "id");
    json_integer(json, end->flow);
    if (!end->begins_flow) {
        json_key(json, "bp");
        json_text(json, "e");
    }
    json_end_object(json);
}

static void write_end(struct chrome *chrome, const struct held_end *end, int64_t time)
{
    const struct timelines *timelines = chrome->tracks.timelines;
    if (end->begins_flow || end->flow == 0 || time > end->earliest)
        time = tracks_time_inside(&chrome->tracks, end->timeline, time);
    char name[sizeof "receive from " + sizeof timelines->items->label];
    stpcpy(stpcpy(name, end->sends ? "send to " : "receive from "),
           timelines->items[end->peer].label);
    chrome_begin_event(&chrome->json, "X", name, "message",
                       chrome->tracks.items[end->timeline].thread, time);
    chrome_duration(&chrome->json, 0);
    end_with_info(&chrome->json, &(struct slog2_drawable){
                                     .category = &chrome->trace->stored_categories[end->category],
                                     .info = end->info,
                                     .info_size = end->info_size});
    if (end->flow != 0)
        write_flow(chrome, end, time);
}

static void write_ends_before(struct chrome *chrome, double time)
{
    while (chrome->waiting.count > 0) {
        struct heap_entry next = chrome->waiting.entries[0];
        if (next.first > time || (next.first == time && next.second != BEFORE_STATES))
            return;
        struct held_end *end = heap_pop(&chrome->waiting);
        write_end(chrome, end, (int64_t)next.first);
        free(end);
    }
}

static void hold_end(struct chrome *chrome, const struct slog2_drawable *arrow, struct held_end end,
                     int64_t time)
{
    end.category = trace_category(chrome->trace, arrow->category);
    end.info_size = arrow->info_size;
    struct held_end *held = must_allocate(1, sizeof end + end.info_size);
    *held = end;
    if (end.info_size > 0)
        held->info = memcpy(held + 1, arrow->info, end.info_size);
    int turn = end.sends                                  ? AFTER_STATES
               : time == end.earliest && !end.begins_flow ? AFTER_ITS_SEND
                                                          : BEFORE_STATES;
    if (!heap_push(&chrome->waiting, (struct heap_entry){(double)time, turn, end.flow, held}))
        out_of_memory();
}

static void add_arrow(struct chrome *chrome, const struct slog2_drawable *arrow)
{
    int from = timeline_at(chrome, arrow->first);
    int to = timeline_at(chrome, arrow->last);
    if (from == NONE || to == NONE)
        return;
    bool has_send = is_exported(chrome, from) && span_holds(chrome->range, arrow->first.time);
    bool has_receive = is_exported(chrome, to) && span_holds(chrome->range, arrow->last.time);
    int64_t sent = nanoseconds(chrome, arrow->first.time);
    int64_t received = nanoseconds(chrome, arrow->last.time);
    bool forwards = sent <= received;
    int64_t flow = has_send && has_receive ? ++chrome->flows : 0;
    int64_t earliest = forwards ? sent : received;
    if (has_send)
        hold_end(chrome, arrow,
                 (struct held_end){from, to, true, flow, forwards, .earliest = earliest}, sent);
    if (has_receive)
        hold_end(chrome, arrow,
                 (struct held_end){to, from, false, flow, !forwards, .earliest = earliest},
                 received);
}

static void write_state(struct chrome *chrome, const struct slog2_drawable *state, int timeline,
                        const struct category *category)
{
    if (span_length(state->span) > 0 && span_length(span_clip(state->span, chrome->range)) <= 0)
        return;
    struct interval time = {nanoseconds(chrome, state->span.start),
                            nanoseconds(chrome, state->span.end)};
    struct chrome_thread thread = tracks_place(&chrome->tracks, timeline, time, &chrome->json);
    const char *group = category->class == CALL_NONE      ? "user"
                        : category->class == CALL_LOGGING ? "logging"
                                                          : "mpi";
    chrome_begin_event(&chrome->json, "X", category->name, group, thread, time.start);
    chrome_duration(&chrome->json, time.end - time.start);
    end_with_info(&chrome->json, state);
}

static void write_event(struct chrome *chrome, const struct slog2_drawable *event, int timeline,
                        const struct category *category)
{
    chrome_begin_event(&chrome->json, "i", category->name, "event",
                       chrome->tracks.items[timeline].thread,
                       nanoseconds(chrome, event->span.start));
    json_key(&chrome->json, "s");
    json_text(&chrome->json, "t");
    end_with_info(&chrome->json, event);
}

static void add_drawable(struct chrome *chrome, const struct slog2_drawable *drawable)
{
    int index = trace_category(chrome->trace, drawable->category);
    const struct category *category = &chrome->trace->categories[index];
    int timeline = timeline_at(chrome, drawable->first);
    write_ends_before(chrome, (double)nanoseconds(chrome, drawable->span.start));
    if (chrome->hidden[index])
        return;
    if (category->topology == SLOG2_ARROW)
        add_arrow(chrome, drawable);
    else if (is_exported(chrome, timeline))
        (category->topology == SLOG2_STATE ? write_state : write_event)(chrome, drawable, timeline,
                                                                        category);
}

static void write_opening(struct chrome *chrome)
{
    struct json *json = &chrome->json;
    json_begin_object(json);
    json_key(json, "traceEvents");
    json_begin_array(json);
    tracks_write_names(&chrome->tracks, json);
}

static void write_closing(struct chrome *chrome)
{
    struct json *json = &chrome->json;
    write_ends_before(chrome, INFINITY);
    json_end_array(json);
    json_new_line(json);
    json_key(json, "displayTimeUnit");
    json_text(json, "ns");
    json_key(json, "otherData");
    json_begin_object(json);
    json_key(json, "version");
    json_text(json, "tviewer " TVIEWER_VERSION);
    json_key(json, "file");
    json_text(json, chrome->trace->name);
    json_key(json, "origin_s");
    json_double(json, chrome->origin);
    json_end_object(json);
    json_end_object(json);
    output_char(json->out, '\n');
}

static double write_chrome(void *state, struct output *out, double deadline, struct error *err)
{
    (void)err;
    struct chrome *chrome = state;
    if (!chrome->json.out) {
        chrome->json.out = out;
        write_opening(chrome);
    }
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&chrome->pass, deadline));)
        add_drawable(chrome, drawable);
    if (chrome->pass.done)
        write_closing(chrome);
    return pass_progress(&chrome->pass);
}

static void release_chrome(void *state)
{
    struct chrome *chrome = state;
    for (size_t i = 0; i < chrome->waiting.count; i++)
        free(chrome->waiting.entries[i].item);
    free(chrome->waiting.entries);
    tracks_free(&chrome->tracks);
    pass_free(&chrome->pass);
    free(chrome->hidden);
    free(chrome);
}

struct export_task chrome_task(const struct question *question, const bool *hidden)
{
    struct trace *trace = question->trace;
    size_t categories = (size_t)trace->category_count;
    struct chrome *chrome = must_allocate(1, sizeof *chrome);
    *chrome = (struct chrome){
        .trace = trace,
        .range = question->range,
        .origin = trace->span.start < 0 || trace->span.start > LATEST_START ? trace->span.start : 0,
        .hidden = must_copy(hidden, categories, sizeof *hidden),
        .pass = pass_over(trace, question->range),
        .tracks = tracks_for(question->timelines, question->members),
    };
    return (struct export_task){chrome, write_chrome, release_chrome, NULL};
}

/* Who sends how much to whom, how long it travels, and how long each waits for the other. */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/messages/flows.h"
#include "viewer/analysis/pass.h"
#include "viewer/analysis/waits/waits.h"

/* The rough shares of the work. */
#define WORK_OF_READING 0.3
#define WORK_OF_WAITS 0.69

/* More would keep a key waiting each time that a partial answer is renewed. */
enum { MOST_PARTIAL_PAIRS = 50000 };

enum { PAIR_SENDER, PAIR_RECEIVER, PAIR_MESSAGES, PAIR_BYTES, PAIR_TRANSFER, PAIR_WAITED };

static const struct column pair_columns[] = {
    {"sender", "from", UNIT_TIMELINE, 0},        {"receiver", "to", UNIT_TIMELINE, 0},
    {"messages", "messages", UNIT_COUNT, 1},     {"size_bytes", "bytes", UNIT_BYTES, 2},
    {"transfer_s", "transfer", UNIT_SECONDS, 4}, {"waited_s", "waited", UNIT_SECONDS, 3},
};

static const struct table_layout layouts[] = {TABLE_LAYOUT("pairs", pair_columns)};

static const struct page pages[] = {
    {"count", {{FORM_MATRIX, 0, PAIR_MESSAGES, false}, {FORM_LIST, 0, PAIR_MESSAGES, true}}},
    {"bytes", {{FORM_MATRIX, 0, PAIR_BYTES, false}, {FORM_LIST, 0, PAIR_BYTES, true}}},
    {"transfer time",
     {{FORM_MATRIX, 0, PAIR_TRANSFER, false}, {FORM_LIST, 0, PAIR_TRANSFER, true}}},
    {"time waited", {{FORM_MATRIX, 0, PAIR_WAITED, false}, {FORM_LIST, 0, PAIR_WAITED, true}}},
};

struct messages_work {
    const struct question *question;
    struct pass pass;
    struct wait_finder *waits; /* once the messages are read, if there can be any waits */
    bool has_all_waits;
    struct flows flows;
    struct intake intake;
};

static void *start(const struct question *question)
{
    struct messages_work *work = must_allocate(1, sizeof *work);
    work->question = question;
    work->pass = pass_over(question->trace, question->range);
    work->pass.done = !question->trace->has_messages;
    work->flows = flows_start(question->timelines->count);
    return work;
}

static void release(void *context)
{
    struct messages_work *work = context;
    pass_free(&work->pass);
    wait_finder_free(work->waits);
    flows_free(&work->flows);
    free(work);
}

static void take_wait(void *context, const struct wait *wait)
{
    struct messages_work *work = context;
    const bool *members = work->question->members;
    if ((wait->kind != WAIT_LATE_SENDER && wait->kind != WAIT_LATE_RECEIVER) ||
        wait->late_timeline == NONE || !members[wait->timeline] || !members[wait->late_timeline])
        return;
    struct flow *flow = wait->kind == WAIT_LATE_SENDER
                            ? flows_between(&work->flows, wait->late_timeline, wait->timeline)
                            : flows_between(&work->flows, wait->timeline, wait->late_timeline);
    /* A wait in the range can be for a message that starts outside it. */
    if (flow->messages == 0)
        flow->slowest = wait->call;
    flow->waited += span_length(wait->span);
}

static double find_waits(struct messages_work *work, double deadline)
{
    const struct trace *trace = work->question->trace;
    if (work->has_all_waits || !trace->has_mpi || !trace->has_messages)
        return 1;
    if (!work->waits)
        work->waits = wait_finder_start(work->question,
                                        (struct wait_sink){.take = take_wait, .context = work});
    double progress = wait_finder_run(work->waits, deadline);
    work->has_all_waits = progress >= 1;
    return progress;
}

static double run(void *context, double deadline)
{
    struct messages_work *work = context;
    struct counted_message message;
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&work->pass, deadline));)
        if (intake_read(work->question, drawable, &message, &work->intake))
            flows_add(&work->flows, message.sender, message.receiver, &message);
    if (!work->pass.done)
        return WORK_OF_READING * pass_progress(&work->pass);
    double waits = find_waits(work, deadline);
    if (waits >= 1 && flows_sort(&work->flows, deadline))
        return 1;
    return WORK_OF_READING + WORK_OF_WAITS * waits;
}

static bool has_sizes(const struct messages_work *work)
{
    return work->intake.sizeless < work->intake.counted.messages ||
           work->intake.counted.messages == 0;
}

static void add_pair(const struct messages_work *work, int sender, const struct flow *flow,
                     struct table *table)
{
    table_add(table, flow_place(flow, work->question->timelines),
              (double[]){sender, flow->to, flow->messages,
                         has_sizes(work) ? flow->bytes : (double)NAN, flow->transfer,
                         work->waits ? flow->waited : (double)NAN});
}

static void say_totals(const struct messages_work *work, struct answer *answer)
{
    const struct table *pairs = &answer->tables[0];
    const struct timelines *timelines = work->question->timelines;
    double bytes = 0;
    size_t worst = 0;
    for (size_t row = 0; row < pairs->row_count; row++) {
        bytes += table_value(pairs, row, PAIR_BYTES);
        if (table_value(pairs, row, PAIR_WAITED) > table_value(pairs, worst, PAIR_WAITED))
            worst = row;
    }
    char size[80] = "";
    char wait[160] = "";
    if (has_sizes(work))
        snprintf(size, sizeof size, ", %s", bytes_text(bytes).text);
    if (table_value(pairs, worst, PAIR_WAITED) > 0)
        snprintf(wait, sizeof wait, " Those from %s to %s are waited for most: %s.",
                 timelines->items[(size_t)table_value(pairs, worst, PAIR_SENDER)].label,
                 timelines->items[(size_t)table_value(pairs, worst, PAIR_RECEIVER)].label,
                 duration_text(table_value(pairs, worst, PAIR_WAITED)).text);
    answer_say(answer, "%s message%s%s, in %s pair%s.%s",
               count_text(work->intake.counted.messages).text,
               work->intake.counted.messages == 1 ? "" : "s", size,
               count_text((double)pairs->row_count).text, pairs->row_count == 1 ? "" : "s", wait);
}

static void tabulate(void *context, struct answer *answer)
{
    const struct messages_work *work = context;
    if (work->flows.count > MOST_PARTIAL_PAIRS && work->flows.sorted < work->flows.node_count)
        return;
    for (int sender = 0; sender < work->flows.node_count; sender++) {
        const struct outflow *out = &work->flows.from[sender];
        for (size_t i = 0; i < out->count; i++)
            add_pair(work, sender, &out->items[i], &answer->tables[0]);
    }
    if (work->flows.count > 0)
        say_totals(work, answer);
    else if (work->pass.done)
        answer_say(answer, "%s", intake_why_none(&work->intake, work->question));
    intake_caveats(&work->intake, work->question, answer);
    if (work->flows.count > 0 && !work->question->trace->has_mpi)
        answer_caveat(answer, "Time waited is not known: the trace names no MPI calls.");
}

const struct analysis messages_analysis = {
    .name = "messages",
    .layouts = layouts,
    .table_count = COUNT_OF(layouts),
    .pages = pages,
    .page_count = COUNT_OF(pages),
    .start = start,
    .run = run,
    .tabulate = tabulate,
    .release = release,
};

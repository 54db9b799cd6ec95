/* summary_analysis: a pass for busy time and stops, and then a study of the waits. */
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/pass.h"
#include "viewer/analysis/study.h"
#include "viewer/analysis/summary/findings.h"
#include "viewer/analysis/waits/waits.h"

enum { FINDINGS, STOPS, EFFICIENCIES, TABLES };

/* Of the progress, where waits follow. */
#define FIRST_PASS_SHARE 0.35

static const struct column efficiency_columns[] = {
    {"parallel", "parallel", UNIT_SHARE, 0},
    {"load_balance", "load balance", UNIT_SHARE, 0},
    {"communication", "communication", UNIT_SHARE, 0},
    {"mean_busy_s", "mean busy", UNIT_SECONDS, 1},
    {"max_busy_s", "max busy", UNIT_SECONDS, 1},
    {"rank", "busiest", UNIT_TIMELINE, 1},
    {"span_s", "span", UNIT_SECONDS, 2},
};

static const struct table_layout layouts[TABLES] = {
    [FINDINGS] = TABLE_LAYOUT("findings", finding_columns),
    [STOPS] = TABLE_LAYOUT("stops", stop_columns),
    [EFFICIENCIES] = TABLE_LAYOUT("efficiencies", efficiency_columns),
};

/* The headline gives the efficiencies, which leaves a small panel's lines to the rest. */
static const struct page pages[] = {
    {"findings", {{FORM_LIST, FINDINGS, NONE, false}, {FORM_LIST, STOPS, NONE, false}}},
};

struct work {
    const struct question *question;
    struct pass pass;
    struct ledger *ledger;
    struct activity activity;
    struct study *waits; /* from the end of the pass on, if the trace has MPI calls */
};

static void *start(const struct question *question)
{
    struct work *work = must_allocate(1, sizeof *work);
    work->question = question;
    work->pass = pass_over(question->trace, activity_range(question));
    work->ledger = ledger_start(question);
    activity_start(&work->activity, question, work->ledger->families);
    return work;
}

static void run_pass(struct work *work, double deadline)
{
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&work->pass, deadline));) {
        ledger_add(work->ledger, drawable);
        activity_add(&work->activity, drawable);
    }
    if (!work->pass.done)
        return;
    pass_free(&work->pass);
    ledger_finish(work->ledger);
    activity_finish(&work->activity);
    if (work->question->trace->has_mpi)
        work->waits = study_start(&waits_analysis, work->question);
}

static double run(void *context, double deadline)
{
    struct work *work = context;
    if (!work->pass.done)
        run_pass(work, deadline);
    if (!work->waits)
        return pass_progress(&work->pass) * (work->question->trace->has_mpi ? FIRST_PASS_SHARE : 1);
    if (!study_run(work->waits, deadline))
        return FIRST_PASS_SHARE + (1 - FIRST_PASS_SHARE) * work->waits->progress;
    study_tabulate(work->waits);
    return 1;
}

static void release(void *context)
{
    struct work *work = context;
    study_free(work->waits);
    pass_free(&work->pass);
    activity_free(&work->activity);
    ledger_free(work->ledger);
    free(work);
}

static void say_headline(const struct efficiency *load, const struct question *question,
                         struct answer *answer)
{
    const char *noun = question->timelines->noun;
    if (!question->trace->has_mpi)
        answer_say(answer, "No MPI calls by name, so work cannot be told from waiting");
    else if (load->compared == 0)
        answer_say(answer, "No %s here communicates, so work cannot be told from waiting", noun);
    else if (isnan(load->load_balance))
        answer_say(answer, "No %s is ever busy here", noun);
    else
        answer_say(answer, "Parallel efficiency %s = load balance %s × communication %s",
                   percent_text(load->parallel, load->parallel < 0.01).text,
                   percent_text(load->load_balance, 0).text,
                   percent_text(load->communication, load->communication < 0.01).text);
}

static void take_caveats(const struct answer *waits, bool clocks_are_a_finding,
                         struct answer *answer)
{
    for (size_t i = 0; i < waits->own_caveats; i++)
        if (!clocks_are_a_finding || i + 1 != waits->clock_caveat)
            answer_caveat(answer, "%s", waits->caveats[i].text);
    answer->failure = waits->failure;
}

static void tabulate(void *context, struct answer *answer)
{
    const struct work *work = context;
    /* Part of a pass would name the wrong stops, and count the rest of the range as busy. */
    if (!work->pass.done)
        return;
    struct efficiency load = efficiency_of(&work->activity);
    table_add(&answer->tables[EFFICIENCIES], place_of(load.busiest, NONE),
              (double[]){load.parallel, load.load_balance, load.communication, load.mean, load.most,
                         value_of(load.busiest), span_length(work->question->range)});
    say_headline(&load, work->question, answer);
    if (load.bystanders > 0 && load.compared > 0)
        answer_caveat(answer, "Threads that never communicate may be asleep: %d left out",
                      load.bystanders);

    bool has_waits = work->waits && study_is_done(work->waits);
    struct stops stops;
    stops_find(&stops, &work->activity, has_waits ? waits_collectives(work->waits) : NULL);
    stops_tabulate(&stops, &answer->tables[STOPS]);
    findings_tabulate(&(struct grounds){work->question, work->ledger, &work->activity, &load,
                                        &stops, has_waits ? &work->waits->answer : NULL,
                                        has_waits && waits_can_name_a_culprit(work->waits)},
                      &answer->tables[FINDINGS]);
    stops_free(&stops);
    if (work->activity.clocks.backward > 0)
        answer_caveat(answer,
                      "To mend the clocks, run mpicsync on the log, or traceTOslog2 --sync");
    if (has_waits)
        take_caveats(&work->waits->answer, work->activity.clocks.backward > 0, answer);
}

const struct analysis summary_analysis = {
    .name = "summary",
    .layouts = layouts,
    .table_count = TABLES,
    .pages = pages,
    .page_count = COUNT_OF(pages),
    .start = start,
    .run = run,
    .tabulate = tabulate,
    .release = release,
};

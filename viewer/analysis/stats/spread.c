#include "viewer/analysis/stats/spread.h"

#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/info_text.h"

static void begin_stage(struct spread *spread, enum spread_stage stage)
{
    const struct question *question = spread->question;
    pass_free(&spread->pass);
    spread->stage = stage;
    if (stage != SPREAD_DONE)
        spread->pass = pass_over(question->trace, question->range);
}

struct spread *spread_start(const struct question *question)
{
    const struct trace *trace = question->trace;
    struct spread *spread = must_allocate(1, sizeof *spread);
    spread->question = question;
    spread->families = families_find(trace);
    spread->size_places = must_allocate((size_t)trace->category_count, sizeof(int));
    for (int i = 0; i < trace->category_count; i++)
        spread->size_places[i] = info_place(&trace->stored_categories[i], "size");
    log_bins_for_times(&spread->durations);
    log_bins_for_times(&spread->transfers);
    log_bins_for_bytes(&spread->sizes);
    quantile_start(&spread->quantiles[MEDIAN], 50, span_length(trace->span));
    quantile_start(&spread->quantiles[PERCENTILE_99], 99, span_length(trace->span));

    bool is_given = question->category != NONE;
    spread->category = is_given ? spread->families[question->category].head : NONE;
    spread->ledger = is_given ? NULL : ledger_start(question);
    begin_stage(spread, is_given ? SPREAD_BINNING : SPREAD_CHOOSING);
    return spread;
}

void spread_free(struct spread *spread)
{
    pass_free(&spread->pass);
    ledger_free(spread->ledger);
    families_free(spread->families, spread->question->trace);
    for (int i = 0; i < QUANTILES; i++)
        quantile_free(&spread->quantiles[i]);
    for (int i = 0; i < MOST_BINS; i++)
        free(spread->by_timeline[i]);
    free(spread->size_places);
    free(spread);
}

/* The MPI call with the most time; else the state with the most self time; else any arrow. */
static int choose_category(const struct ledger *ledger)
{
    const struct trace *trace = ledger->question->trace;
    int best = NONE;
    int best_merit = 0;
    double best_time = 0;
    for (int i = 0; i < trace->category_count; i++) {
        const struct category *category = &trace->categories[i];
        struct totals totals = ledger_totals(ledger, i);
        if (totals.calls == 0 || category->topology == SLOG2_EVENT)
            continue;
        bool is_mpi = class_is_mpi(category->class);
        int merit = is_mpi ? 3 : category->topology == SLOG2_STATE ? 2 : 1;
        double time = is_mpi ? totals.inclusive : totals.self;
        if (merit > best_merit || (merit == best_merit && time > best_time)) {
            best = i;
            best_merit = merit;
            best_time = time;
        }
    }
    return best;
}

static void add_message(struct spread *spread, const struct slog2_drawable *arrow)
{
    const struct question *question = spread->question;
    if (!is_sent_in_scope(question, arrow) || member_of(question, arrow) == NONE)
        return;
    struct occurrence example = trace_occurrence(question->trace, arrow);
    log_bins_add(&spread->transfers, arrow->last.time - arrow->first.time, 1, &example);
    int64_t size;
    if (info_number_at(arrow, spread->size_places[example.category], &size))
        log_bins_add(&spread->sizes, (double)size, 1, &example);
}

static void add_duration(struct spread *spread, const struct slog2_drawable *drawable,
                         enum variant variant)
{
    const struct question *question = spread->question;
    struct calls calls = drawable->category->topology == SLOG2_STATE
                             ? calls_of_state(question, variant, drawable)
                             : calls_of_other(question, drawable);
    int timeline = member_of(question, drawable);
    if (calls.count == 0 || timeline == NONE)
        return;
    struct occurrence example = trace_occurrence(question->trace, drawable);
    for (int i = 0; i < QUANTILES; i++)
        quantile_add(&spread->quantiles[i], calls.duration, calls.count, &example);
    if (spread->stage != SPREAD_BINNING)
        return;
    spread->met_fold |= variant == VARIANT_FOLD;
    int bin = log_bins_add(&spread->durations, calls.duration, calls.count, &example);
    if (!spread->by_timeline[bin])
        spread->by_timeline[bin] =
            must_allocate((size_t)question->timelines->count, sizeof(struct bin));
    bin_add(&spread->by_timeline[bin][timeline], calls.duration, calls.count, &example);
}

static void add(struct spread *spread, const struct slog2_drawable *drawable)
{
    if (spread->stage == SPREAD_CHOOSING) {
        ledger_add(spread->ledger, drawable);
        return;
    }
    const struct kinship *kin =
        &spread->families[trace_category(spread->question->trace, drawable->category)];
    if (kin->head == spread->category)
        add_duration(spread, drawable, kin->variant);
    if (spread->stage == SPREAD_BINNING && drawable->category->topology == SLOG2_ARROW)
        add_message(spread, drawable);
}

/* Returns the next stage. */
static enum spread_stage end_stage(struct spread *spread)
{
    if (spread->stage == SPREAD_CHOOSING) {
        ledger_finish(spread->ledger);
        spread->category = choose_category(spread->ledger);
        ledger_free(spread->ledger);
        spread->ledger = NULL;
        return SPREAD_BINNING;
    }
    bool is_exact = true;
    for (int i = 0; i < QUANTILES; i++) {
        quantile_end_pass(&spread->quantiles[i]);
        is_exact &= spread->quantiles[i].is_exact;
    }
    return is_exact ? SPREAD_DONE : SPREAD_NARROWING;
}

/* Narrowing may have to be done again, so it never takes all that is left. */
static double progress_at(const struct spread *spread, double of_pass)
{
    static const double shares_of_rest[] = {
        [SPREAD_CHOOSING] = 0.33, [SPREAD_BINNING] = 0.5, [SPREAD_NARROWING] = 0.9};
    double rest = 1 - spread->progress_before;
    return spread->progress_before + rest * shares_of_rest[spread->stage] * of_pass;
}

double spread_run(struct spread *spread, double deadline)
{
    while (spread->stage != SPREAD_DONE) {
        for (const struct slog2_drawable *next; (next = pass_next(&spread->pass, deadline));)
            add(spread, next);
        if (!spread->pass.done)
            return progress_at(spread, pass_progress(&spread->pass));
        spread->progress_before = progress_at(spread, 1);
        begin_stage(spread, end_stage(spread));
    }
    return 1;
}

#include "viewer/export/report.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/stats/comparison.h"
#include "viewer/export/dot.h"
#include "viewer/export/report_style.h"

const struct analysis *const reported_analyses[] = {
    &summary_analysis,  &stats_analysis,   &histogram_analysis,
    &messages_analysis, &waits_analysis,   &path_analysis,
    &clusters_analysis, &matches_analysis, NULL,
};

/* A report that ends with fewer rows than a batch is written like any other, headline first. */
enum { BATCH_ROWS = 4096, ROWS_BETWEEN_LOOKS = 256 };

/* Of the progress; the rest is for writing. */
#define STUDY_SHARE 0.98

struct reporter {
    struct report report;
    const struct report_style *style;
    struct report_page page;
    struct study *study;
    struct study *old_study;     /* or NULL */
    struct answer changes;       /* since that one */
    const struct answer *answer; /* once it is known */
    struct table batch;          /* drained rows that are not yet written */
    bool has_begun, in_table;
    int table; /* the one that is being written, and its next row */
    size_t row;
    struct dot dot;
};

bool is_reported(const struct table_layout *layout)
{
    for (int i = 0; i < layout->column_count; i++)
        if (layout->columns[i].key)
            return true;
    return false;
}

static bool wants_table(const struct reporter *reporter, int table)
{
    const struct report *report = &reporter->report;
    if (reporter->old_study)
        return table < COMPARISON_TABLES;
    if (report->table != NONE)
        return table == report->table;
    return report->format == REPORT_CSV ? table == 0
                                        : is_reported(&report->analysis->layouts[table]);
}

static void begin(struct reporter *reporter, const struct answer *answer)
{
    if (!reporter->has_begun && reporter->style->begin)
        reporter->style->begin(&reporter->page, answer);
    reporter->has_begun = true;
}

/* Returns whether it came to the last row. */
static bool write_rows(struct reporter *reporter, const struct table *table, double deadline)
{
    struct report_page *page = &reporter->page;
    if (!reporter->in_table) {
        page->rows = 0;
        reporter->style->begin_table(page, table);
        reporter->in_table = true;
    }
    while (reporter->row < table->row_count) {
        reporter->style->row(page, table, reporter->row++);
        if (++page->rows % ROWS_BETWEEN_LOOKS == 0 && clock_seconds() > deadline)
            return false;
    }
    reporter->row = 0;
    return true;
}

/* Runs the study on, unless a full batch is still to be written. */
static void study_on(struct reporter *reporter, double deadline)
{
    struct study *study = reporter->study;
    if (reporter->batch.row_count >= BATCH_ROWS) {
        begin(reporter, NULL);
        if (!write_rows(reporter, &reporter->batch, deadline))
            return;
        table_free(&reporter->batch);
    }
    bool done = study_run(study, deadline);
    if (study->analysis->drain)
        study->analysis->drain(study->work, &reporter->batch);
    if (!wants_table(reporter, 0))
        table_free(&reporter->batch);
    if (!done)
        return;
    study_tabulate(study);
    reporter->answer = &study->answer;
}

static void compare_on(struct reporter *reporter, double deadline)
{
    if (!study_run(reporter->old_study, deadline) || !study_run(reporter->study, deadline))
        return;
    compare_runs(reporter->old_study, reporter->study, &reporter->changes);
    reporter->answer = &reporter->changes;
}

static double study_progress(const struct reporter *reporter)
{
    double own = reporter->study->progress;
    return reporter->old_study ? (own + reporter->old_study->progress) / 2 : own;
}

/* Returns whether it is done. */
static bool write_answer(struct reporter *reporter, double deadline)
{
    const struct analysis *analysis = reporter->report.analysis;
    const struct answer *answer = reporter->answer;
    begin(reporter, answer);
    for (; reporter->table < analysis->table_count; reporter->table++) {
        if (!wants_table(reporter, reporter->table))
            continue;
        bool drained = analysis->drain && reporter->table == 0;
        const struct table *table = drained ? &reporter->batch : &answer->tables[reporter->table];
        if (!write_rows(reporter, table, deadline))
            return false;
        if (reporter->style->end_table)
            reporter->style->end_table(&reporter->page, table->layout);
        reporter->in_table = false;
    }
    if (reporter->style->end)
        reporter->style->end(&reporter->page, answer);
    return true;
}

static double write_report(void *state, struct output *out, double deadline, struct error *err)
{
    struct reporter *reporter = state;
    const struct report *report = &reporter->report;
    reporter->page.out = out;
    if (!reporter->answer)
        (reporter->old_study ? compare_on : study_on)(reporter, deadline);
    if (!reporter->answer)
        return STUDY_SHARE * study_progress(reporter);
    if (reporter->answer->failure.text[0] != '\0') {
        *err = reporter->answer->failure;
        return TASK_FAILED;
    }
    bool done = report->format == REPORT_DOT
                    ? dot_write(&reporter->dot, out, reporter->study, report->table, deadline)
                    : write_answer(reporter, deadline);
    return done ? 1 : STUDY_SHARE;
}

static const struct answer *untold_answer(void *state)
{
    const struct reporter *reporter = state;
    enum report_format format = reporter->report.format;
    return format == REPORT_CSV || format == REPORT_DOT ? reporter->answer : NULL;
}

static void release_reporter(void *state)
{
    struct reporter *reporter = state;
    table_free(&reporter->batch);
    answer_free(&reporter->changes);
    study_free(reporter->old_study);
    study_free(reporter->study);
    free(reporter->page.widths);
    free(reporter);
}

struct export_task report_task(const struct report *report, const struct question *question,
                               const struct question *against)
{
    static const struct report_style *const styles[REPORT_FORMATS] = {
        [REPORT_TEXT] = &text_style, [REPORT_CSV] = &csv_style, [REPORT_JSON] = &json_style};
    struct reporter *reporter = must_allocate(1, sizeof *reporter);
    reporter->report = *report;
    reporter->style = styles[report->format];
    reporter->study = study_start(report->analysis, question);
    reporter->batch.layout = &report->analysis->layouts[0];
    reporter->page = (struct report_page){.name = report->analysis->name,
                                          .question = &reporter->study->question,
                                          .whole = report->whole};
    if (against) {
        reporter->old_study = study_start(report->analysis, against);
        reporter->page.against = &reporter->old_study->question;
    }
    return (struct export_task){reporter, write_report, release_reporter, untold_answer};
}

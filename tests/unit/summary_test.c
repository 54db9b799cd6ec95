/* Where the summary's findings lead, which no report shows. */
#include <string.h>

#include "tests/support/trace_builder.h"
#include "tests/support/unit.h"
#include "viewer/analysis/study.h"

/* Rank 0 works from 1 to 2 and from 6 to 9, and is in a call at the middle of the run. */
static void write_run(const char *path)
{
    struct builder builder = builder_new();
    int32_t call = builder_category(&builder, "MPI_File_write", BUILT_STATE, 0x808080, "");
    builder_add(&builder, built_state(call, 0, 0, 1));
    builder_add(&builder, built_state(call, 0, 2, 6));
    builder_add(&builder, built_state(call, 0, 9, 10));
    builder_add(&builder, built_state(call, 1, 0, 10));
    builder_write(&builder, path);
    builder_free(&builder);
}

static struct place place_of_imbalance(struct trace *trace, struct slog2_span range)
{
    struct question question = {trace, trace_timelines(trace, 0), range, .category = NONE};
    struct study *study = study_start(&summary_analysis, &question);
    while (!study_run(study, INFINITY))
        ;
    study_tabulate(study);
    const struct table *findings = &study->answer.tables[0];
    struct place place = place_of(NONE, NONE);
    for (size_t row = 0; row < findings->row_count; row++)
        if (strcmp(table_words(findings, row, 0, trace, question.timelines), "imbalance") == 0)
            place = findings->places[row];
    study_free(study);
    return place;
}

TEST(a_busy_rank_leads_to_its_longest_work_in_the_scope)
{
    struct trace trace;
    struct error err;
    write_run(scratch_path("run.slog2"));
    require(trace_open(&trace, scratch_path("run.slog2"), &err), "%s", err.text);
    struct place whole = place_of_imbalance(&trace, trace.span);
    assert_true(whole.timeline == 0 && same_span(whole.span, (struct slog2_span){6, 9}));
    struct place part = place_of_imbalance(&trace, (struct slog2_span){0, 6.5});
    assert_true(part.timeline == 0 && same_span(part.span, (struct slog2_span){1, 2}));
    trace_close(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_rank_leads_to_its_longest_work_in_the_scope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

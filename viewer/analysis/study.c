#include "viewer/analysis/study.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static void empty_answer(struct study *study)
{
    answer_free(&study->answer);
    for (int i = 0; i < study->analysis->table_count; i++)
        study->answer.tables[i].layout = &study->analysis->layouts[i];
}

struct study *study_start(const struct analysis *analysis, const struct question *question)
{
    struct study *study = must_allocate(1, sizeof *study);
    study->analysis = analysis;
    study->question = *question;
    study->members = must_allocate((size_t)question->timelines->count, sizeof *study->members);
    for (int i = 0; i < question->timelines->count; i++)
        study->members[i] = !question->members || question->members[i];
    study->question.members = study->members;
    study->work = analysis->start(&study->question);
    empty_answer(study);
    return study;
}

void study_free(struct study *study)
{
    if (!study)
        return;
    study->analysis->release(study->work);
    answer_free(&study->answer);
    free(study->members);
    free(study);
}

bool study_run(struct study *study, double deadline)
{
    if (!study_is_done(study))
        study->progress = study->analysis->run(study->work, deadline);
    return study_is_done(study);
}

void study_tabulate(struct study *study)
{
    const struct trace *trace = study->question.trace;
    empty_answer(study);
    study->analysis->tabulate(study->work, &study->answer);
    study->answer.own_caveats = study->answer.caveat_count;
    /* The Summary has a finding for that. */
    if (trace->is_cut_short && study->question.range.end >= trace->span.end &&
        study->analysis != &summary_analysis)
        answer_caveat(&study->answer, CUT_SHORT_TEXT ": this counts only what was logged.");
    if (trace->damage.text[0] != '\0')
        answer_caveat(&study->answer, "What a damaged part of the file held is left out: %s",
                      trace_without_path(trace, trace->damage.text));
}

bool study_answers(const struct study *study, const struct analysis *analysis,
                   const struct question *question)
{
    const struct question *own = &study->question;
    if (study->analysis != analysis || own->timelines != question->timelines ||
        !same_span(own->range, question->range) || own->category != question->category ||
        own->clusters != question->clusters || strcmp(own->find, question->find) != 0)
        return false;
    for (int i = 0; i < own->timelines->count; i++)
        if (own->members[i] != (!question->members || question->members[i]))
            return false;
    return true;
}

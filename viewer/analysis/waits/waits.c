/* The Waits analysis: time by kind and call, root causes, the longest waits, and each rank's. */
#include <ctype.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/podium.h"
#include "viewer/analysis/waits/blame.h"
#include "viewer/analysis/waits/finder.h"

enum { LISTED_WAITS = 100 };

/* The part of the progress that is the pass over the trace. */
#define READING_SHARE 0.95

static const struct column kind_columns[] = {
    [KINDS_KIND] = {"kind", "Kind", UNIT_TEXT, 0},
    [KINDS_CALL] = {"call", "in", UNIT_CATEGORY, 1},
    [KINDS_WAITS] = {"waits", "waits", UNIT_COUNT, 2},
    [KINDS_TIME] = {"time_s", "time", UNIT_SECONDS, 0},
    [KINDS_SHARE] = {"share", "of run", UNIT_SHARE, 1},
};

static const struct column cause_columns[] = {
    [CAUSES_RANK] = {"rank", "Root cause", UNIT_TIMELINE, 0},
    [CAUSES_COST] = {"cost_s", "cost", UNIT_SECONDS, 0},
    [CAUSES_SHARE] = {"share", "of waits", UNIT_SHARE, 1},
    [CAUSES_WAITED_ON] = {"waited_on_s", "waited on", UNIT_SECONDS, 1},
};

static const struct column longest_columns[] = {
    [LONGEST_CALL] = {"call", "Longest waits", UNIT_CATEGORY, 0},
    [LONGEST_KIND] = {"kind", NULL, UNIT_TEXT, 0},
    [LONGEST_RANK] = {"rank", "rank", UNIT_TIMELINE, 0},
    [LONGEST_FOR] = {"late_rank", "for", UNIT_TIMELINE, 1},
    [LONGEST_START] = {"start_s", "at", UNIT_TIME, 2},
    [LONGEST_LENGTH] = {"time_s", "length", UNIT_SECONDS, 0},
};

static const struct column rank_columns[] = {
    [WAITING_RANK] = {"rank", "Rank", UNIT_TIMELINE, 0},
    [WAITING_WAITS] = {"waits", "waits", UNIT_COUNT, 1},
    [WAITING_TIME] = {"time_s", "waiting", UNIT_SECONDS, 0},
    [WAITING_SHARE] = {"share", "of its time", UNIT_SHARE, 1},
};

static const struct table_layout layouts[WAITS_TABLES] = {
    [WAITS_KINDS] = TABLE_LAYOUT("kinds", kind_columns),
    [WAITS_CAUSES] = TABLE_LAYOUT("causes", cause_columns),
    [WAITS_LONGEST] = TABLE_LAYOUT("longest", longest_columns),
    [WAITS_RANKS] = TABLE_LAYOUT("ranks", rank_columns),
};

static const struct page pages[] = {
    {"kinds and causes",
     {{FORM_LIST, WAITS_KINDS, KINDS_TIME, true},
      {FORM_LIST, WAITS_CAUSES, CAUSES_COST, true},
      {FORM_LIST, WAITS_LONGEST, NONE, false}}},
    {"by rank", {{FORM_LIST, WAITS_RANKS, WAITING_TIME, true}}},
};

struct wait_total {
    double count, time;
    struct slog2_span longest;
    struct occurrence longest_call;
};

struct work {
    const struct question *question;
    struct journal journal;
    struct blame blame;
    bool is_blaming, is_done;
    double time;
    struct wait_total **of_calls; /* by category and then kind; NULL until the category waits */
    struct wait_total *own;       /* by timeline */
    struct wait_total *waited_on; /* by timeline, and then for no known one */
    struct podium longest;
};

static void add_wait(struct wait_total *total, const struct wait *wait)
{
    total->count += wait->span.start == wait->call.span.start;
    total->time += span_length(wait->span);
    if (span_length(wait->span) > span_length(total->longest)) {
        total->longest = wait->span;
        total->longest_call = wait->call;
    }
}

static void take(void *context, const struct wait *wait)
{
    struct work *work = context;
    const struct question *question = work->question;
    if (!question->members[wait->timeline])
        return;
    struct wait_total **kinds = &work->of_calls[wait->call.category];
    if (!*kinds)
        *kinds = must_allocate(WAIT_KINDS, sizeof **kinds);
    int late = wait->late_timeline == NONE ? question->timelines->count : wait->late_timeline;
    add_wait(&(*kinds)[wait->kind], wait);
    add_wait(&work->own[wait->timeline], wait);
    add_wait(&work->waited_on[late], wait);
    work->time += span_length(wait->span);
    struct wait *listed = podium_offer(&work->longest, span_length(wait->span));
    if (listed)
        *listed = *wait;
}

static void *start(const struct question *question)
{
    struct work *work = must_allocate(1, sizeof *work);
    size_t timelines = (size_t)question->timelines->count;
    *work = (struct work){
        .question = question,
        .of_calls = must_allocate((size_t)question->trace->category_count, sizeof(void *)),
        .own = must_allocate(timelines, sizeof *work->own),
        .waited_on = must_allocate(timelines + 1, sizeof *work->waited_on),
        .longest = {.most = LISTED_WAITS, .record_size = sizeof(struct wait)}};
    journal_start(&work->journal, question, (struct wait_sink){take, NULL, work});
    return work;
}

static void release(void *context)
{
    struct work *work = context;
    blame_free(&work->blame);
    journal_free(&work->journal);
    podium_free(&work->longest);
    for (int i = 0; i < work->question->trace->category_count; i++)
        free(work->of_calls[i]);
    free((void *)work->of_calls);
    free(work->own);
    free(work->waited_on);
    free(work);
}

static double run(void *context, double deadline)
{
    struct work *work = context;
    if (!work->is_blaming) {
        double progress = journal_run(&work->journal, deadline);
        if (progress < 1)
            return READING_SHARE * progress;
        work->blame = blame_start(&work->journal);
        work->is_blaming = true;
    }
    work->is_done = blame_run(&work->blame, deadline);
    return work->is_done ? 1 : READING_SHARE;
}

static double share_of(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

static double scope_length(const struct question *question)
{
    return max_double(span_length(span_clip(question->range, question->trace->span)), 0);
}

static double all_time(const struct question *question)
{
    return member_count(question) * scope_length(question);
}

static void list_kinds(const struct work *work, struct table *table)
{
    const struct question *question = work->question;
    double whole = all_time(question);
    for (int call = 0; call < question->trace->category_count; call++)
        for (enum wait_kind kind = 0; work->of_calls[call] && kind < WAIT_KINDS; kind++) {
            const struct wait_total *total = &work->of_calls[call][kind];
            if (total->time > 0)
                table_add(table, place_of_occurrence(question->timelines, total->longest_call),
                          (double[]){table_text(table, "%s", wait_kind_name(kind)), call,
                                     total->count, total->time, share_of(total->time, whole)});
        }
    table_sort(table, KINDS_TIME, true);
}

static void list_causes(const struct work *work, struct table *table)
{
    int count = work->question->timelines->count;
    for (int i = 0; i <= count; i++) {
        struct charge charge =
            work->is_done ? work->blame.charges[i] : (struct charge){.cost = NAN};
        const struct wait_total *direct = &work->waited_on[i];
        if (!(charge.cost > 0) && direct->time == 0)
            continue;
        struct place place = place_of(i < count ? i : NONE, NONE);
        place.span = charge.cost > 0 ? charge.worst : direct->longest;
        table_add(table, place,
                  (double[]){value_of(place.timeline), charge.cost,
                             share_of(charge.cost, work->time), direct->time});
    }
    table_sort(table, work->is_done ? CAUSES_COST : CAUSES_WAITED_ON, true);
}

static void list_longest(const struct work *work, struct table *table)
{
    for (size_t i = 0; i < podium_count(&work->longest); i++) {
        const struct wait *wait = podium_record(&work->longest, i);
        table_add(table, place_of_occurrence(work->question->timelines, wait->call),
                  (double[]){wait->call.category,
                             table_text(table, "%s", wait_kind_name(wait->kind)), wait->timeline,
                             value_of(wait->late_timeline), wait->span.start,
                             span_length(wait->span)});
    }
    table_sort(table, LONGEST_RANK, false);
    table_sort(table, LONGEST_START, false);
    table_sort(table, LONGEST_LENGTH, true);
}

static void list_ranks(const struct work *work, struct table *table)
{
    const struct question *question = work->question;
    for (int i = 0; i < question->timelines->count; i++) {
        const struct wait_total *total = &work->own[i];
        if (question->members[i])
            table_add(table,
                      total->time > 0
                          ? place_of_occurrence(question->timelines, total->longest_call)
                          : place_of(i, NONE),
                      (double[]){i, total->count, total->time,
                                 share_of(total->time, scope_length(question))});
    }
}

static bool is_mostly_polling(const struct work *work)
{
    return work->journal.finder->polling_time > work->time;
}

static bool is_mostly_deadlock(const struct work *work)
{
    return work->journal.finder->deadlock_time > work->time / 2;
}

bool waits_can_name_a_culprit(const struct study *study)
{
    return !is_mostly_polling(study->work) && !is_mostly_deadlock(study->work);
}

const struct collectives *waits_collectives(const struct study *study)
{
    const struct work *work = study->work;
    return &work->journal.finder->collectives;
}

/* The headline's second sentence, or nothing; for the caller to free. */
static char *blame_text(const struct work *work, const struct table *causes)
{
    const struct timelines *timelines = work->question->timelines;
    if (work->is_done && is_mostly_deadlock(work))
        return must_format(" %s of it is in a deadlock, which no one %s causes.",
                           percent_text(work->journal.finder->deadlock_time / work->time, 0).text,
                           timelines->noun);
    int top = work->is_done ? causes->places[0].timeline : NONE;
    if (top == NONE)
        return must_copy_text("");
    return must_format(" %c%s %s causes %s of it%s.", toupper(timelines->noun[0]),
                       timelines->noun + 1, timelines->items[top].label,
                       percent_text(table_value(causes, 0, CAUSES_SHARE), 0).text,
                       near_tie(causes, CAUSES_SHARE, timelines, "is due to", 0).text);
}

static void say_polling(const struct work *work, struct answer *answer)
{
    struct quantity polling = duration_text(work->journal.finder->polling_time);
    if (work->time > 0)
        answer_say(answer,
                   "Polling takes %s, more than all waits (%s). It is not counted as "
                   "waiting, so its cause is not known.",
                   polling.text, duration_text(work->time).text);
    else
        answer_say(answer,
                   "No call waits for another rank. Polling takes %s, but is not counted "
                   "as waiting.",
                   polling.text);
}

static void say_totals(const struct work *work, struct answer *answer)
{
    const struct timelines *timelines = work->question->timelines;
    double whole = all_time(work->question);
    double share = share_of(work->time, whole);
    char *blamed = blame_text(work, &answer->tables[WAITS_CAUSES]);
    struct sentence doubt = doubt_preface(&work->blame.doubt, work->journal.finder);
    answer->within_clock_error = doubt.text[0] != '\0';
    answer_say(answer, "%s%s of all %s time is waiting (%s of %s).%s", doubt.text,
               percent_text(share, share < 0.01 ? 2 : share < 0.1).text, timelines->noun,
               duration_text(work->time).text, duration_text(whole).text, blamed);
    free(blamed);
}

static void tabulate(void *context, struct answer *answer)
{
    const struct work *work = context;
    answer->failure = work->journal.entries.failure;
    list_kinds(work, &answer->tables[WAITS_KINDS]);
    list_causes(work, &answer->tables[WAITS_CAUSES]);
    list_longest(work, &answer->tables[WAITS_LONGEST]);
    list_ranks(work, &answer->tables[WAITS_RANKS]);
    wait_finder_caveats(work->journal.finder, answer);
    if (work->time > 0 && work->question->range.start > work->question->trace->span.start)
        answer_caveat(answer, "Blame stops at the scope's start: a cause before it is not seen.");
    if (!work->question->trace->has_mpi)
        answer_say(answer,
                   "The trace has no MPI calls, so its waits cannot be told from its work.");
    else if (work->is_done && is_mostly_polling(work))
        say_polling(work, answer);
    else if (work->time > 0)
        say_totals(work, answer);
    else
        answer_say(answer, work->is_done ? "No call waits for another rank." : "No wait so far.");
}

static bool next_stretch(void *context, struct slog2_span range, size_t *position,
                         struct stretch *stretch)
{
    struct work *work = context;
    const struct journal_entry *entry = spill_next(&work->journal.entries, range, position);
    if (entry)
        *stretch = (struct stretch){entry->span, work->question->timelines->of_line[entry->line]};
    return entry != NULL;
}

const struct analysis waits_analysis = {
    .name = "waits",
    .layouts = layouts,
    .table_count = WAITS_TABLES,
    .pages = pages,
    .page_count = COUNT_OF(pages),
    .start = start,
    .run = run,
    .tabulate = tabulate,
    .release = release,
    .next_stretch = next_stretch,
};

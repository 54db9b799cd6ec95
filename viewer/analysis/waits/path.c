/* The Path analysis: the critical path by rank and by category, and its hops. */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/waits/path_mix.h"

static const struct column rank_columns[] = {
    [PATH_RANK] = {"rank", "On rank", UNIT_TIMELINE, 0},
    [PATH_RANK_TIME] = {"time_s", "time", UNIT_SECONDS, 0},
    [PATH_RANK_SHARE] = {"share", "of path", UNIT_SHARE, 1},
    [PATH_RANK_HOPS] = {"hops", "hops", UNIT_COUNT, 2},
};

static const struct column category_columns[] = {
    [PATH_CATEGORY] = {"category", "In", UNIT_TEXT, 0},
    [PATH_CATEGORY_TIME] = {"time_s", "time", UNIT_SECONDS, 0},
    [PATH_CATEGORY_SHARE] = {"share", "of path", UNIT_SHARE, 2},
    [PATH_MEAN] = {"mean_s", "mean rank", UNIT_SECONDS, 3},
    [PATH_IMBALANCE] = {"imbalance_s", "imbalance", UNIT_SECONDS, 1},
};

static const struct column hop_columns[] = {
    [HOP_START] = {"start_s", "Hop at", UNIT_TIME, 0},
    [HOP_RANK] = {"rank", "rank", UNIT_TIMELINE, 0},
    [HOP_TIME] = {"time_s", "length", UNIT_SECONDS, 0},
    [HOP_NEXT_RANK] = {"next_rank", "frees", UNIT_TIMELINE, 1},
    [HOP_NEXT_CALL] = {"next_call", "from", UNIT_CATEGORY, 2},
    [HOP_WAITED] = {"waited_s", "after", UNIT_SECONDS, 3},
};

static const struct table_layout layouts[PATH_TABLES] = {
    [PATH_RANKS] = TABLE_LAYOUT("ranks", rank_columns),
    [PATH_CATEGORIES] = TABLE_LAYOUT("categories", category_columns),
    [PATH_HOPS] = TABLE_LAYOUT("hops", hop_columns),
};

static const struct page pages[] = {
    {"critical path",
     {{FORM_LIST, PATH_RANKS, PATH_RANK_TIME, true},
      {FORM_LIST, PATH_CATEGORIES, PATH_CATEGORY_TIME, true},
      {FORM_LIST, PATH_HOPS, NONE, false}}},
};

/* The part of the progress that is the first of the two passes. */
#define FINDING_SHARE 0.55

/* The headline names no imbalance below this part of the path. */
#define LEAST_IMBALANCE 0.01

struct work {
    const struct question *question;
    enum { FINDING, WALKING, MIXING, DONE } stage;
    struct journal journal;
    struct path_walk walk;
    struct path_mix mix;
};

static void *start(const struct question *question)
{
    struct work *work = must_allocate(1, sizeof *work);
    work->question = question;
    journal_start(&work->journal, question, (struct wait_sink){0});
    return work;
}

static void release(void *context)
{
    struct work *work = context;
    path_mix_free(&work->mix);
    if (work->stage > FINDING)
        path_walk_free(&work->walk);
    journal_free(&work->journal);
    free(work);
}

static double run(void *context, double deadline)
{
    struct work *work = context;
    if (work->stage == FINDING) {
        double progress = journal_run(&work->journal, deadline);
        if (progress < 1)
            return FINDING_SHARE * progress;
        work->walk = path_walk_start(&work->journal);
        work->stage = WALKING;
    }
    if (work->stage == WALKING) {
        if (!path_walk_run(&work->walk, deadline))
            return FINDING_SHARE;
        if (!spill_failed(&work->journal.entries))
            spill_free(&work->journal.entries);
        work->mix = path_mix_start(&work->walk);
        work->stage = MIXING;
    }
    double progress = path_mix_run(&work->mix, deadline);
    if (progress < 1)
        return FINDING_SHARE + (1 - FINDING_SHARE) * progress;
    work->stage = DONE;
    return 1;
}

static struct place place_on(int timeline, struct slog2_span span, int category)
{
    return (struct place){span, timeline, category, NONE};
}

static void list_ranks(const struct work *work, struct table *table)
{
    for (int i = 0; i < work->question->timelines->count; i++) {
        const struct path_total *total = &work->walk.totals[i];
        if (total->time > 0)
            table_add(table, place_on(i, total->longest, NONE),
                      (double[]){i, total->time, total->time / work->walk.length, total->hops});
    }
    table_sort(table, PATH_RANK_TIME, true);
}

static void list_late_start(const struct work *work, struct table *table)
{
    const struct stretch *late = &work->walk.late_start;
    double length = span_length(late->span);
    if (length == 0)
        return;
    double mean = path_mix_mean_absence(&work->mix, late->span);
    table_add(table, place_on(late->timeline, late->span, NONE),
              (double[]){table_text(table, "(not started)"), length, length / work->walk.length,
                         mean, max_double(length - mean, 0)});
}

static void list_categories(const struct work *work, struct table *table)
{
    const struct trace *trace = work->question->trace;
    int members = max_int(path_mix_member_count(&work->mix), 1);
    for (int i = 0; i <= trace->category_count; i++) {
        const struct path_share *share = &work->mix.shares[i];
        if (share->on_path == 0)
            continue;
        bool is_state = i < trace->category_count;
        double waited = is_state ? work->walk.waited[i] : 0;
        double mean = max_double(share->on_members - waited, 0) / members;
        table_add(
            table, place_on(share->longest.timeline, share->longest.span, is_state ? i : NONE),
            (double[]){table_text(table, "%s", is_state ? trace->categories[i].name : "(no state)"),
                       share->on_path, share->on_path / work->walk.length, mean,
                       max_double(share->on_path - mean, 0)});
    }
    list_late_start(work, table);
    table_sort(table, PATH_CATEGORY_TIME, true);
}

static void list_hops(const struct work *work, struct table *table)
{
    const struct timelines *timelines = work->question->timelines;
    for (size_t i = 0; i < podium_count(&work->walk.longest); i++) {
        const struct hop *hop = podium_record(&work->walk.longest, i);
        int timeline = timeline_of(timelines, hop->line);
        table_add(table, place_on(timeline, hop->span, NONE),
                  (double[]){hop->span.start, timeline, span_length(hop->span),
                             value_of(timeline_of(timelines, hop->next_line)),
                             value_of(hop->next_call), hop->waited});
    }
    table_sort(table, HOP_START, false);
}

/* Time in calls follows from the work around them, so only the program's own is named. */
static struct sentence largest_imbalance(const struct work *work, const struct table *categories)
{
    const struct trace *trace = work->question->trace;
    struct sentence gain = {""};
    double largest = LEAST_IMBALANCE * work->walk.length;
    const struct timelines *timelines = work->question->timelines;
    const struct stretch *late = &work->walk.late_start;
    if (span_length(late->span) > largest) {
        largest = span_length(late->span);
        snprintf(gain.text, sizeof gain.text, " Others wait %s for %s %s to start.",
                 duration_text(largest).text, timelines->noun,
                 timelines->items[late->timeline].label);
    }
    for (size_t i = 0; i < categories->row_count; i++) {
        int category = categories->places[i].category;
        double imbalance = table_value(categories, i, PATH_IMBALANCE);
        if (imbalance <= largest ||
            (category != NONE && trace->categories[category].class != CALL_NONE))
            continue;
        largest = imbalance;
        snprintf(gain.text, sizeof gain.text, " Balancing %s could save up to %s.",
                 category == NONE ? "the work outside states" : trace->categories[category].name,
                 duration_text(imbalance).text);
    }
    return gain;
}

static void say_totals(const struct work *work, struct answer *answer)
{
    const struct timelines *timelines = work->question->timelines;
    const struct table *ranks = &answer->tables[PATH_RANKS];
    struct sentence gain = largest_imbalance(work, &answer->tables[PATH_CATEGORIES]);
    struct sentence doubt = doubt_preface(&work->walk.doubt, work->journal.finder);
    struct sentence tie = near_tie(ranks, PATH_RANK_SHARE, timelines, "on", 1);
    answer_say(answer, "%s%s critical path is %s long%s %s of it is on %s %s%s.%s", doubt.text,
               doubt.text[0] == '\0' ? "The" : "the", duration_text(work->walk.length).text,
               tie.text[0] == '\0' ? ", and" : ";",
               percent_text(table_value(ranks, 0, PATH_RANK_SHARE), 1).text, timelines->noun,
               timelines->items[ranks->places[0].timeline].label, tie.text, gain.text);
}

static void tabulate(void *context, struct answer *answer)
{
    const struct work *work = context;
    answer->failure = spill_failed(&work->journal.entries) ? work->journal.entries.failure
                                                           : work->walk.hops.failure;
    wait_finder_caveats(work->journal.finder, answer);
    if (!work->question->trace->has_mpi) {
        answer_say(answer,
                   "The trace has no MPI calls, so nothing shows which rank holds up another.");
    } else if (work->stage != DONE) {
        answer_say(answer, "The critical path is known once the end of the scope is read.");
    } else if (work->walk.length == 0) {
        answer_say(answer, "No rank is at work in this scope.");
    } else {
        list_ranks(work, &answer->tables[PATH_RANKS]);
        list_categories(work, &answer->tables[PATH_CATEGORIES]);
        list_hops(work, &answer->tables[PATH_HOPS]);
        say_totals(work, answer);
        if (work->question->range.start > work->question->trace->span.start)
            answer_caveat(answer,
                          "The path stops at the scope's start: a cause before it is not seen.");
        if (work->walk.hops.count > work->walk.longest.most)
            answer_caveat(answer, "Of the path's %zu hops, the %zu longest are listed.",
                          work->walk.hops.count, work->walk.longest.most);
    }
}

/* The hops are kept latest first. Returns how many end at or after the time. */
static size_t hops_from(struct spill *hops, double time)
{
    size_t low = 0;
    for (size_t high = hops->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const struct hop *hop = spill_get(hops, middle);
        if (hop && hop->span.end >= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* In order of time. The position is one more than the number of hops that are left. */
static bool next_stretch(void *context, struct slog2_span range, size_t *position,
                         struct stretch *stretch)
{
    struct work *work = context;
    size_t left = *position > 0 ? *position - 1 : hops_from(&work->walk.hops, range.start);
    const struct hop *hop = left > 0 ? spill_get(&work->walk.hops, left - 1) : NULL;
    if (!hop || hop->span.start > range.end)
        return false;
    *position = left;
    *stretch = (struct stretch){hop->span, work->question->timelines->of_line[hop->line]};
    return true;
}

const struct analysis path_analysis = {
    .name = "path",
    .layouts = layouts,
    .table_count = PATH_TABLES,
    .pages = pages,
    .page_count = COUNT_OF(pages),
    .start = start,
    .run = run,
    .tabulate = tabulate,
    .release = release,
    .next_stretch = next_stretch,
};

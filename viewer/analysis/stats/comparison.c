#include "viewer/analysis/stats/comparison.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/stats/stats.h"

static const struct column columns[] = {
    {"category", "category", UNIT_TEXT, 0},
    {"kind", NULL, UNIT_TEXT, 0},
    {"only_in", "only in", UNIT_TEXT, 1},
    {"old_calls", "old calls", UNIT_COUNT, 2},
    {"new_calls", "new calls", UNIT_COUNT, 2},
    {"old_inclusive_s", "old inclusive", UNIT_SECONDS, 3},
    {"new_inclusive_s", "new inclusive", UNIT_SECONDS, 3},
    {"inclusive_change_s", NULL, UNIT_SECONDS, 0},
    {"inclusive_ratio", NULL, UNIT_RATIO, 0},
    {"old_self_s", "old self", UNIT_SECONDS, 0},
    {"new_self_s", "new self", UNIT_SECONDS, 0},
    {"self_change_s", "change", UNIT_SECONDS, 0},
    {"self_ratio", "ratio", UNIT_RATIO, 1},
};

static const struct table_layout layout = TABLE_LAYOUT("changes", columns);

enum { OLD, NEW, RUNS };

/* Sums of millions of times differ by this much through rounding alone. */
#define NOISE 1e-12

struct change {
    const char *name;
    enum slog2_topology topology;
    int category; /* in the new run, or NONE */
    struct totals totals[RUNS];
};

struct changes {
    struct change *items;
    size_t count, room;
};

static bool occurs(const struct totals *totals)
{
    return totals->calls > 0 || totals->inclusive > 0;
}

static void gather(struct changes *changes, const struct study *study, int run)
{
    const struct ledger *ledger = stats_ledger(study);
    const struct trace *trace = study->question.trace;
    for (int i = 0; i < trace->category_count; i++) {
        const char *bare_name = ledger->families[i].bare_name;
        struct change change = {bare_name ? bare_name : trace->categories[i].own_name,
                                trace->categories[i].topology, .category = run == NEW ? i : NONE};
        change.totals[run] = ledger_totals(ledger, i);
        if (occurs(&change.totals[run]))
            must_append(changes->items, changes->count, changes->room) = change;
    }
}

static int compare_names(const void *left, const void *right)
{
    const struct change *a = left;
    const struct change *b = right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (int)a->topology - (int)b->topology;
}

static void absorb(struct change *change, const struct change *more)
{
    change->category = max_int(change->category, more->category);
    for (int run = 0; run < RUNS; run++) {
        change->totals[run].calls += more->totals[run].calls;
        change->totals[run].inclusive += more->totals[run].inclusive;
        change->totals[run].self += more->totals[run].self;
    }
}

static void merge_namesakes(struct changes *changes)
{
    qsort(changes->items, changes->count, sizeof *changes->items, compare_names);
    size_t kept = 1;
    for (size_t i = 1; i < changes->count; i++)
        if (compare_names(&changes->items[kept - 1], &changes->items[i]) == 0)
            absorb(&changes->items[kept - 1], &changes->items[i]);
        else
            changes->items[kept++] = changes->items[i];
    changes->count = kept;
}

static double self_change(const struct change *change)
{
    return change->totals[NEW].self - change->totals[OLD].self;
}

static int compare_sizes(const void *left, const void *right)
{
    const struct change *a = left;
    const struct change *b = right;
    double excess = fabs(self_change(b)) - fabs(self_change(a));
    if (excess == 0)
        excess = fabs(b->totals[NEW].calls - b->totals[OLD].calls) -
                 fabs(a->totals[NEW].calls - a->totals[OLD].calls);
    return excess != 0 ? (excess > 0) - (excess < 0) : compare_names(a, b);
}

static double ratio(double after, double before)
{
    return before > 0 ? after / before : (double)NAN;
}

static void add_change(struct table *table, const struct change *change)
{
    struct totals before = change->totals[OLD];
    struct totals after = change->totals[NEW];
    double only_in = NAN;
    if (occurs(&before) != occurs(&after))
        only_in = table_text(table, "%s", occurs(&before) ? "old" : "new");
    if (change->topology != SLOG2_STATE)
        before.inclusive = before.self = after.inclusive = after.self = NAN;
    double name = table_text(table, "%s", change->name);
    table_add(table, place_of(NONE, change->category),
              (double[]){name, table_text(table, "%s", topology_word(change->topology)), only_in,
                         before.calls, after.calls, before.inclusive, after.inclusive,
                         after.inclusive - before.inclusive,
                         ratio(after.inclusive, before.inclusive), before.self, after.self,
                         after.self - before.self, ratio(after.self, before.self)});
}

static void say_headline(struct answer *answer, double before, double after,
                         const struct change *largest)
{
    char *run_time =
        fabs(after - before) < NOISE || before <= 0
            ? must_format("The run takes %s, as before", duration_text(after).text)
            : must_format("The run takes %s, %s %s than the %s before", duration_text(after).text,
                          percent_text(fabs(after - before) / before, 1).text,
                          after > before ? "more" : "less", duration_text(before).text);
    if (largest && fabs(self_change(largest)) >= NOISE)
        answer_say(answer, "%s; %.100s changed most, %s by %s", run_time, largest->name,
                   self_change(largest) > 0 ? "up" : "down",
                   duration_text(fabs(self_change(largest))).text);
    else
        answer_say(answer, "%s", run_time);
    free(run_time);
}

static void add_caveats(struct answer *answer, const struct study *old_run,
                        const struct study *new_run)
{
    int before = member_count(&old_run->question);
    int after = member_count(&new_run->question);
    if (before != after)
        answer_caveat(answer, "The old run has %d %s%s and the new one %d; times are sums over all",
                      before, old_run->question.timelines->noun, before == 1 ? "" : "s", after);
    const struct trace *traces[RUNS] = {old_run->question.trace, new_run->question.trace};
    for (int run = 0; run < RUNS; run++) {
        if (traces[run]->is_cut_short)
            answer_caveat(
                answer, "The %s run was cut short, or still runs: this counts only what was logged",
                run == OLD ? "old" : "new");
        if (traces[run]->damage.text[0] != '\0')
            answer_caveat(answer, "What a damaged part of the %s run held is left out: %s",
                          run == OLD ? "old" : "new",
                          trace_without_path(traces[run], traces[run]->damage.text));
    }
}

void compare_runs(const struct study *old_run, const struct study *new_run, struct answer *answer)
{
    *answer = (struct answer){.tables[0].layout = &layout};
    struct changes changes = {0};
    gather(&changes, old_run, OLD);
    gather(&changes, new_run, NEW);
    if (changes.count > 0) {
        merge_namesakes(&changes);
        qsort(changes.items, changes.count, sizeof *changes.items, compare_sizes);
    }
    for (size_t i = 0; i < changes.count; i++)
        add_change(&answer->tables[0], &changes.items[i]);
    say_headline(answer, span_length(old_run->question.range), span_length(new_run->question.range),
                 changes.items);
    add_caveats(answer, old_run, new_run);
    free(changes.items);
}

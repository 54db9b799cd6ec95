#include "viewer/analysis/waits/blame.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

enum { ENTRIES_BETWEEN_LOOKS = 4096 };

/* Cost is passed to a run of waits as a rate for each second of them, which takes two changes of
 * rate however long the run is. */
struct debtor {
    uint32_t waits; /* that are yet to be taken */
    double rate;
    struct heap changes; /* first: minus the number of waits below which it holds; second: by */
};

struct blame blame_start(struct journal *journal)
{
    const struct wait_finder *finder = journal->finder;
    struct blame blame = {
        .journal = journal,
        .left = journal->entries.count,
        .debtors = must_allocate((size_t)finder->ranks->count, sizeof *blame.debtors),
        .charges =
            must_allocate((size_t)finder->question->timelines->count + 1, sizeof *blame.charges)};
    for (int i = 0; i < finder->ranks->count; i++)
        blame.debtors[i].waits = journal_wait_count(journal, i);
    return blame;
}

void blame_free(struct blame *blame)
{
    for (int i = 0; blame->debtors && i < blame->journal->finder->ranks->count; i++)
        free(blame->debtors[i].changes.entries);
    free(blame->debtors);
    free(blame->charges);
}

static void change_rate(struct debtor *debtor, uint32_t below, double by)
{
    if (below >= debtor->waits)
        debtor->rate += by;
    else if (!heap_push(&debtor->changes, (struct heap_entry){-(double)below, by, 0, NULL}))
        out_of_memory();
}

static double rate_of_next_wait(struct debtor *debtor)
{
    struct heap *changes = &debtor->changes;
    for (; changes->count > 0 && -changes->entries[0].first >= debtor->waits; heap_pop(changes))
        debtor->rate += changes->entries[0].second;
    if (changes->count == 0)
        debtor->rate = 0; /* and no rounding error is left */
    debtor->waits--;
    return max_double(debtor->rate, 0);
}

static void take(struct blame *blame, const struct journal_entry *entry)
{
    const struct question *question = blame->journal->finder->question;
    const int *rank_of = blame->journal->finder->ranks->of_line;
    double rate = rate_of_next_wait(&blame->debtors[rank_of[entry->line]]);
    double cost = span_length(entry->span) * (rate + is_member_line(question, entry->line));
    if (is_member_line(question, entry->line))
        doubt_add(&blame->doubt, blame->journal->finder, entry->span);
    if (entry->late_waiting > 0 && cost > 0) {
        struct debtor *late = &blame->debtors[rank_of[entry->late_line]];
        double passed_rate = cost / (entry->extra_work + entry->late_waiting);
        change_rate(late, entry->stop, passed_rate);
        change_rate(late, entry->first, -passed_rate);
        cost = passed_rate * entry->extra_work;
    }
    int timeline = timeline_of(question->timelines, entry->late_line);
    struct charge *charge =
        &blame->charges[timeline == NONE ? question->timelines->count : timeline];
    charge->cost += cost;
    if (cost > charge->worst_cost) {
        charge->worst_cost = cost;
        charge->worst = entry->span;
    }
}

bool blame_run(struct blame *blame, double deadline)
{
    while (blame->left > 0) {
        const struct journal_entry *entry = spill_get(&blame->journal->entries, --blame->left);
        if (!entry)
            return true;
        take(blame, entry);
        if (blame->left % ENTRIES_BETWEEN_LOOKS == 0 && clock_seconds() > deadline)
            break;
    }
    return blame->left == 0;
}

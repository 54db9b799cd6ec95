#include "viewer/analysis/waits/path_walk.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

enum { ENTRIES_BETWEEN_LOOKS = 4096, LISTED_HOPS = 1000 };

/* Where the scope cuts the run short, a rank in no state has not ended but is at work. */
static struct hop last_hop(const struct wait_finder *finder)
{
    const struct question *question = finder->question;
    const struct timelines *timelines = question->timelines;
    struct hop hop = {{NAN, finder->last_state.span.end}, finder->last_state.line, NONE, NONE, NAN};
    if (question->range.end >= question->trace->span.end || !question->trace->has_mpi)
        return hop;
    hop.span.end = question->range.end;
    for (int i = 0; i < timelines->count && hop.line == NONE; i++)
        if (question->members[i] && timelines->items[i].facts.start < hop.span.end)
            hop.line = timelines->lines[timelines->items[i].first_line];
    return hop;
}

struct path_walk path_walk_start(struct journal *journal)
{
    const struct question *question = journal->finder->question;
    const struct timelines *ranks = journal->finder->ranks;
    double *needed_from = must_allocate((size_t)ranks->count, sizeof *needed_from);
    for (int i = 0; i < ranks->count; i++)
        needed_from[i] = ranks->items[i].facts.start;
    return (struct path_walk){
        .journal = journal,
        .left = journal->entries.count,
        .hop = last_hop(journal->finder),
        .hops = spill_of(sizeof(struct hop)),
        .waited = must_allocate((size_t)question->trace->category_count, sizeof(double)),
        .needed_from = needed_from,
        .totals = must_allocate((size_t)question->timelines->count, sizeof(struct path_total)),
        .longest = {.most = LISTED_HOPS, .record_size = sizeof(struct hop)}};
}

void path_walk_free(struct path_walk *walk)
{
    spill_free(&walk->hops);
    podium_free(&walk->longest);
    free(walk->waited);
    free(walk->needed_from);
    free(walk->totals);
}

static void end_hop(struct path_walk *walk, double start)
{
    struct hop *hop = &walk->hop;
    hop->span.start = start;
    double length = span_length(hop->span);
    if (!(length > 0))
        return;
    struct path_total *total =
        &walk->totals[walk->journal->finder->question->timelines->of_line[hop->line]];
    total->time += length;
    total->hops++;
    if (length > span_length(total->longest))
        total->longest = hop->span;
    walk->length += length;
    struct hop *listed = podium_offer(&walk->longest, length);
    if (listed)
        *listed = *hop;
    spill_add(&walk->hops, hop);
}

static bool is_on_path(const struct path_walk *walk, const struct journal_entry *entry)
{
    const struct wait_finder *finder = walk->journal->finder;
    const struct hop *hop = &walk->hop;
    if (hop->line == NONE || entry->late_line == NONE || entry->span.start >= hop->span.end)
        return false;
    /* Of ranks that all reach the end of the scope, one that waits there leads to the cause. */
    if (hop->next_line == NONE && entry->span.end >= hop->span.end &&
        is_member_line(finder->question, entry->line))
        return true;
    return finder->ranks->of_line[entry->line] == finder->ranks->of_line[hop->line];
}

static void take(struct path_walk *walk, const struct journal_entry *entry)
{
    const struct wait_finder *finder = walk->journal->finder;
    if (is_member_line(finder->question, entry->line)) {
        walk->waited[entry->category] += span_length(entry->span);
        doubt_add(&walk->doubt, finder, entry->span);
    }
    int late = timeline_of(finder->ranks, entry->late_line);
    if (late != NONE)
        walk->needed_from[late] = min_double(walk->needed_from[late], entry->span.start);
    if (!is_on_path(walk, entry))
        return;
    double crossing = min_double(entry->span.end, walk->hop.span.end);
    end_hop(walk, crossing);
    walk->hop = (struct hop){
        {NAN, crossing}, entry->late_line, entry->line, entry->category, span_length(entry->span)};
}

/* A rank that others wait for holds up the run even before its first record. */
static void end_earliest_hop(struct path_walk *walk)
{
    const struct wait_finder *finder = walk->journal->finder;
    int rank = finder->ranks->of_line[walk->hop.line];
    double start = max_double(finder->question->range.start, walk->needed_from[rank]);
    double begun = min_double(finder->ranks->items[rank].facts.start, walk->hop.span.end);
    if (start < begun)
        walk->late_start =
            (struct stretch){{start, begun}, finder->question->timelines->of_line[walk->hop.line]};
    end_hop(walk, start);
}

bool path_walk_run(struct path_walk *walk, double deadline)
{
    while (walk->left > 0) {
        const struct journal_entry *entry = spill_get(&walk->journal->entries, --walk->left);
        if (!entry)
            return true;
        take(walk, entry);
        if (walk->left % ENTRIES_BETWEEN_LOOKS == 0 && clock_seconds() > deadline)
            return false;
    }
    if (walk->hop.line != NONE)
        end_earliest_hop(walk);
    return true;
}

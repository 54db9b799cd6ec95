#include "viewer/analysis/waits/journal.h"

#include <stdlib.h>

#include "common/memory.h"

/* A rank may go on to wait again before the call that it made late has ended; this many such
 * waits are told apart. Collectives are remembered for this many communicators. */
enum { RECENT_WAITS = 16, RECENT_COMMUNICATORS = 4 };

/* A point in one rank's waiting. */
struct mark {
    uint32_t waits;
    double waited;
};

struct meeting {
    int64_t instance; /* from 1 */
    struct mark mark;
};

struct meetings {
    int communicator;
    struct meeting last, before;
};

struct history {
    struct mark total;
    struct meetings meetings[RECENT_COMMUNICATORS]; /* the latest first */
    struct {
        double end, waited_before;
    } recent[RECENT_WAITS];
};

/* At the last wait between two ranks; the lower rank's first. */
struct pair_marks {
    struct mark marks[2];
};

static struct mark later_mark(struct mark a, struct mark b)
{
    return a.waits >= b.waits ? a : b;
}

static struct mark mark_at(const struct history *history, double time)
{
    struct mark mark = history->total;
    for (int back = 0; back < RECENT_WAITS && mark.waits > 0; back++) {
        uint32_t slot = (mark.waits - 1) % RECENT_WAITS;
        if (history->recent[slot].end <= time)
            break;
        mark = (struct mark){mark.waits - 1, history->recent[slot].waited_before};
    }
    return mark;
}

static void meet(void *context, int line, int communicator, int64_t instance)
{
    struct journal *journal = context;
    struct history *history = &journal->histories[journal->finder->ranks->of_line[line]];
    int at = 0;
    while (at < RECENT_COMMUNICATORS - 1 && history->meetings[at].communicator != communicator)
        at++;
    struct meetings latest = {communicator, {instance + 1, history->total}, {0}};
    if (history->meetings[at].communicator == communicator)
        latest.before = history->meetings[at].last;
    for (; at > 0; at--)
        history->meetings[at] = history->meetings[at - 1];
    history->meetings[0] = latest;
}

/* Moves the marks on to the last collective of both. The late rank may have left one more. */
static void since_last_meeting(const struct history *waiting, const struct history *late,
                               struct mark *waiting_mark, struct mark *late_mark)
{
    for (int i = 0; i < RECENT_COMMUNICATORS && waiting->meetings[i].last.instance > 0; i++)
        for (int j = 0; j < RECENT_COMMUNICATORS && late->meetings[j].last.instance > 0; j++) {
            const struct meetings *own = &waiting->meetings[i];
            const struct meetings *other = &late->meetings[j];
            const struct meeting *same =
                other->last.instance == own->last.instance ? &other->last : &other->before;
            if (own->communicator == other->communicator && same->instance == own->last.instance) {
                *waiting_mark = later_mark(*waiting_mark, own->last.mark);
                *late_mark = later_mark(*late_mark, same->mark);
            }
        }
}

/* NULL if there are none yet and none are wanted. */
static struct pair_marks *marks_of_pair(struct journal *journal, int a, int b, bool wanted)
{
    struct key key = {.a = key_pair(min_int(a, b), max_int(a, b))};
    uint32_t index = key_table_find(&journal->pair_index, key);
    if (index != KEY_ABSENT)
        return &journal->pairs[index];
    if (!wanted)
        return NULL;
    key_table_must_put(&journal->pair_index, key, (uint32_t)journal->pair_count);
    must_append(journal->pairs, journal->pair_count, journal->pair_room) = (struct pair_marks){0};
    return &journal->pairs[journal->pair_count - 1];
}

static void compare_ranks(struct journal *journal, const struct wait *wait, int rank, int late,
                          struct journal_entry *entry)
{
    const struct history *own = &journal->histories[rank];
    const struct history *other = &journal->histories[late];
    enum manner manner = journal->finder->types[wait->call.category].manner;
    bool is_meeting = manner == MANNER_ALL || is_gate(manner);
    struct pair_marks *pair = marks_of_pair(journal, rank, late, !is_meeting);
    struct mark own_since = pair ? pair->marks[rank > late] : (struct mark){0};
    struct mark other_since = pair ? pair->marks[late > rank] : (struct mark){0};
    since_last_meeting(own, other, &own_since, &other_since);
    struct mark other_until = later_mark(other_since, mark_at(other, wait->cause.span.start));

    double length = span_length(wait->span);
    entry->first = other_since.waits;
    entry->stop = other_until.waits;
    entry->late_waiting = other_until.waited - other_since.waited;
    entry->extra_work =
        max_double(length + (own->total.waited - own_since.waited) - entry->late_waiting, 0);
    if (pair) {
        pair->marks[rank > late] = (struct mark){own->total.waits + 1, own->total.waited + length};
        pair->marks[late > rank] = other_until;
    }
}

static void take(void *context, const struct wait *wait)
{
    struct journal *journal = context;
    const struct timelines *ranks = journal->finder->ranks;
    int rank = ranks->of_line[wait->call.line];
    int late = timeline_of(ranks, wait->cause.line);
    struct journal_entry entry = {.span = wait->span,
                                  .line = wait->call.line,
                                  .late_line = wait->cause.line,
                                  .category = wait->call.category};
    if (late != NONE && late != rank)
        compare_ranks(journal, wait, rank, late, &entry);
    spill_add(&journal->entries, &entry);

    struct history *history = &journal->histories[rank];
    uint32_t slot = history->total.waits++ % RECENT_WAITS;
    history->recent[slot].end = wait->span.end;
    history->recent[slot].waited_before = history->total.waited;
    history->total.waited += span_length(wait->span);
    if (journal->observer.take)
        journal->observer.take(journal->observer.context, wait);
}

void journal_start(struct journal *journal, const struct question *question,
                   struct wait_sink observer)
{
    *journal = (struct journal){
        .finder = wait_finder_start(question, (struct wait_sink){take, meet, journal}),
        .observer = observer,
        .entries = spill_of(sizeof(struct journal_entry))};
    journal->histories =
        must_allocate((size_t)journal->finder->ranks->count, sizeof(struct history));
}

void journal_free(struct journal *journal)
{
    wait_finder_free(journal->finder);
    spill_free(&journal->entries);
    key_table_free(&journal->pair_index);
    free(journal->pairs);
    free(journal->histories);
}

double journal_run(struct journal *journal, double deadline)
{
    return spill_failed(&journal->entries) ? 1 : wait_finder_run(journal->finder, deadline);
}

uint32_t journal_wait_count(const struct journal *journal, int rank)
{
    return journal->histories[rank].total.waits;
}

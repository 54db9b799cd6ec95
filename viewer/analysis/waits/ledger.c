#include "viewer/analysis/waits/ledger.h"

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

struct account {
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

static struct mark mark_at(const struct account *account, double time)
{
    struct mark mark = account->total;
    for (int back = 0; back < RECENT_WAITS && mark.waits > 0; back++) {
        uint32_t slot = (mark.waits - 1) % RECENT_WAITS;
        if (account->recent[slot].end <= time)
            break;
        mark = (struct mark){mark.waits - 1, account->recent[slot].waited_before};
    }
    return mark;
}

static void meet(void *context, int line, int communicator, int64_t instance)
{
    struct ledger *ledger = context;
    struct account *account = &ledger->accounts[ledger->finder->ranks->of_line[line]];
    int at = 0;
    while (at < RECENT_COMMUNICATORS - 1 && account->meetings[at].communicator != communicator)
        at++;
    struct meetings latest = {communicator, {instance + 1, account->total}, {0}};
    if (account->meetings[at].communicator == communicator)
        latest.before = account->meetings[at].last;
    for (; at > 0; at--)
        account->meetings[at] = account->meetings[at - 1];
    account->meetings[0] = latest;
}

/* Moves the marks on to the last collective of both. The late rank may have left one more. */
static void since_last_meeting(const struct account *waiting, const struct account *late,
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
static struct pair_marks *marks_of_pair(struct ledger *ledger, int a, int b, bool wanted)
{
    struct key key = {.a = key_pair(min_int(a, b), max_int(a, b))};
    uint32_t index = key_table_find(&ledger->pair_index, key);
    if (index != KEY_ABSENT)
        return &ledger->pairs[index];
    if (!wanted)
        return NULL;
    if (!key_table_put(&ledger->pair_index, key, (uint32_t)ledger->pair_count))
        out_of_memory();
    must_append(ledger->pairs, ledger->pair_count, ledger->pair_room) = (struct pair_marks){0};
    return &ledger->pairs[ledger->pair_count - 1];
}

static void compare_ranks(struct ledger *ledger, const struct wait *wait, int rank, int late,
                          struct ledger_entry *entry)
{
    const struct account *own = &ledger->accounts[rank];
    const struct account *other = &ledger->accounts[late];
    bool is_meeting = ledger->finder->types[wait->call.category].manner == MANNER_ALL;
    struct pair_marks *pair = marks_of_pair(ledger, rank, late, !is_meeting);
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
    struct ledger *ledger = context;
    const struct timelines *ranks = ledger->finder->ranks;
    int rank = ranks->of_line[wait->call.line];
    int late = timeline_of(ranks, wait->cause.line);
    struct ledger_entry entry = {.span = wait->span,
                                 .line = wait->call.line,
                                 .late_line = wait->cause.line,
                                 .category = wait->call.category,
                                 .kind = wait->kind};
    if (late != NONE && late != rank)
        compare_ranks(ledger, wait, rank, late, &entry);
    spill_add(&ledger->entries, &entry);

    struct account *account = &ledger->accounts[rank];
    uint32_t slot = account->total.waits++ % RECENT_WAITS;
    account->recent[slot].end = wait->span.end;
    account->recent[slot].waited_before = account->total.waited;
    account->total.waited += span_length(wait->span);
    if (ledger->observer.take)
        ledger->observer.take(ledger->observer.context, wait);
}

void ledger_start(struct ledger *ledger, const struct question *question, struct wait_sink observer)
{
    *ledger = (struct ledger){
        .finder = wait_finder_start(question, (struct wait_sink){take, meet, ledger}),
        .observer = observer,
        .entries = spill_of(sizeof(struct ledger_entry))};
    ledger->accounts = must_allocate((size_t)ledger->finder->ranks->count, sizeof(struct account));
}

void ledger_free(struct ledger *ledger)
{
    wait_finder_free(ledger->finder);
    spill_free(&ledger->entries);
    key_table_free(&ledger->pair_index);
    free(ledger->pairs);
    free(ledger->accounts);
}

double ledger_run(struct ledger *ledger, double deadline)
{
    return spill_failed(&ledger->entries) ? 1 : wait_finder_run(ledger->finder, deadline);
}

uint32_t ledger_wait_count(const struct ledger *ledger, int rank)
{
    return ledger->accounts[rank].total.waits;
}

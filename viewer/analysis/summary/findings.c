#include "viewer/analysis/summary/findings.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/balance.h"
#include "viewer/analysis/waits/waits.h"

const struct column finding_columns[FINDING_COLUMNS] = {
    {"kind", NULL, UNIT_TEXT, 0},         {"rank", NULL, UNIT_TIMELINE, 0},
    {"cost_s", "cost", UNIT_SECONDS, 2},  {"share", "of run", UNIT_SHARE, 1},
    {"finding", "finding", UNIT_TEXT, 0},
};

/* What costs a smaller share of all the time is not worth a line. */
#define LEAST_SHARE 0.01

/* A smaller share of the waiting makes no rank the culprit. */
#define CULPRIT_SHARE 0.25

/* Outside these a ratio says less than the two times do. */
#define CLEAR_RATIO 1.1
#define LARGEST_RATIO 20

enum { MOST_WAIT_FINDINGS = 3, MOST_STATE_FINDINGS = 3 };

struct diagnoses {
    const struct grounds *grounds;
    double all_time; /* of the members that are compared, or of all if none is */
    struct diagnosis *items;
    size_t count, room;
};

static void PRINTF_LIKE(5) find(struct diagnoses *diagnoses, const char *kind, double cost,
                                struct place place, const char *format, ...)
{
    if (cost <= 0 || cost < LEAST_SHARE * diagnoses->all_time)
        return;
    struct diagnosis diagnosis = {kind, cost, place, {""}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diagnosis.sentence.text, sizeof diagnosis.sentence.text, format, arguments);
    va_end(arguments);
    must_append(diagnoses->items, diagnoses->count, diagnoses->room) = diagnosis;
}

/* For the start of a sentence. */
static struct quantity capital(const char *words)
{
    struct quantity text;
    snprintf(text.text, sizeof text.text, "%s", words);
    text.text[0] = (char)toupper((unsigned char)text.text[0]);
    return text;
}

static const char *name_of(const struct grounds *grounds, int category)
{
    return family_name(grounds->ledger->families, grounds->question->trace, category);
}

/* Like the hint line, it names one far above the median, or else the one furthest from it. */
static void find_imbalance(struct diagnoses *diagnoses)
{
    const struct efficiency *load = diagnoses->grounds->efficiency;
    const struct timelines *timelines = diagnoses->grounds->question->timelines;
    if (load->compared < 2)
        return;
    bool is_idle = load->compared > 2 && load->most <= (1 + OUTLIER_MARGIN) * load->median &&
                   load->median - load->least > load->most - load->median;
    bool is_slow = !is_idle && load->most >= CLEAR_RATIO * load->median;
    struct place place = place_of(is_idle ? load->idlest : load->busiest, NONE);
    if (!is_idle)
        place.span = diagnoses->grounds->activity->timelines[place.timeline].longest_work;
    const char *label = timelines->items[place.timeline].label;
    const char *noun = timelines->noun;
    double cost = (load->most - load->mean) * load->compared;
    if (is_slow && load->most <= LARGEST_RATIO * load->median)
        find(diagnoses, "imbalance", cost, place, "%s %s is busy %.1f× as long as the median %s",
             capital(noun).text, label, load->most / load->median, noun);
    else
        find(diagnoses, "imbalance", cost, place, "%s %s is busy for %s%s, the median %s for %s",
             capital(noun).text, label, is_idle ? "only " : "",
             duration_text(is_idle ? load->least : load->most).text, noun,
             duration_text(load->median).text);
}

/* The time before a rank's first record is neither busy nor in a call, so nothing else shows it. */
static void find_late_start(struct diagnoses *diagnoses)
{
    const struct question *question = diagnoses->grounds->question;
    const struct timelines *timelines = question->timelines;
    struct place latest = {{question->range.start, question->range.start}, NONE, NONE, NONE};
    double cost = 0;
    for (int i = 0; i < timelines->count; i++) {
        struct line_facts facts = timelines->items[i].facts;
        if (!question->members[i] || !timelines->items[i].works_between_calls)
            continue;
        double start = clamp_double(facts.start, question->range.start, question->range.end);
        cost += start - question->range.start;
        if (start > latest.span.end) {
            latest.span.end = start;
            latest.timeline = i;
        }
    }
    if (latest.timeline != NONE)
        find(diagnoses, "late start", cost, latest, "%ss start late, %s %s by %s",
             capital(timelines->noun).text, timelines->noun,
             timelines->items[latest.timeline].label, duration_text(span_length(latest.span)).text);
}

static const char *kind_of_wait(const struct grounds *grounds, size_t row)
{
    return table_words(&grounds->waits->tables[WAITS_KINDS], row, KINDS_KIND,
                       grounds->question->trace, grounds->question->timelines);
}

static void find_waits(struct diagnoses *diagnoses)
{
    const struct grounds *grounds = diagnoses->grounds;
    const struct table *kinds = &grounds->waits->tables[WAITS_KINDS];
    for (size_t row = 0; row < kinds->row_count && row < MOST_WAIT_FINDINGS; row++) {
        const char *kind = kind_of_wait(grounds, row);
        double waits = table_value(kinds, row, KINDS_WAITS);
        if (strcmp(kind, wait_kind_name(WAIT_UNFINISHED)) == 0)
            continue;
        char how_often[SENTENCE_ROOM] = "was already waiting";
        if (waits > 0)
            snprintf(how_often, sizeof how_often, "waits %s time%s", count_text(waits).text,
                     waits == 1 ? "" : "s");
        find(diagnoses, "wait", table_value(kinds, row, KINDS_TIME), kinds->places[row],
             "%s%s: %.60s %s", capital(kind).text,
             grounds->waits->within_clock_error ? ", within the clock error" : "",
             name_of(grounds, (int)table_value(kinds, row, KINDS_CALL)), how_often);
    }
}

static void find_root_cause(struct diagnoses *diagnoses)
{
    const struct timelines *timelines = diagnoses->grounds->question->timelines;
    const struct table *causes = &diagnoses->grounds->waits->tables[WAITS_CAUSES];
    /* An unfinished call without a peer has no rank for its cause. */
    if (causes->row_count == 0 || !(table_value(causes, 0, CAUSES_SHARE) >= CULPRIT_SHARE) ||
        isnan(table_value(causes, 0, CAUSES_RANK)))
        return;
    double cost = table_value(causes, 0, CAUSES_COST);
    const char *label = timelines->items[(int)table_value(causes, 0, CAUSES_RANK)].label;
    struct quantity share = percent_text(table_value(causes, 0, CAUSES_SHARE), 0);
    if (diagnoses->grounds->waits->within_clock_error)
        find(diagnoses, "root cause", cost, causes->places[0],
             "Within the clock error: %s %s seems to cause %s of the waiting", timelines->noun,
             label, share.text);
    else
        find(diagnoses, "root cause", cost, causes->places[0],
             "%s %s is the root cause of %s of the waiting", capital(timelines->noun).text, label,
             share.text);
}

static void find_polling(struct diagnoses *diagnoses)
{
    const struct grounds *grounds = diagnoses->grounds;
    const struct timelines *timelines = grounds->question->timelines;
    struct place longest = grounds->activity->longest_polling;
    double cost = 0;
    for (int i = 0; i < timelines->count; i++)
        cost += grounds->question->members[i] ? grounds->activity->timelines[i].polling : 0;
    if (longest.timeline != NONE)
        find(diagnoses, "polling", cost, longest,
             "Polling: %s %s spins on %.60s for %s at a stretch", timelines->noun,
             timelines->items[longest.timeline].label, name_of(grounds, longest.category),
             duration_text(span_length(longest.span)).text);
}

static struct place longest_of(const struct grounds *grounds, int category)
{
    return ledger_totals(grounds->ledger, category).calls > 0
               ? place_of_occurrence(grounds->question->timelines,
                                     grounds->ledger->books[category]->longest_call)
               : place_of(NONE, category);
}

static void find_flushes(struct diagnoses *diagnoses)
{
    const struct grounds *grounds = diagnoses->grounds;
    const struct trace *trace = grounds->question->trace;
    for (int i = 0; i < trace->category_count; i++)
        if (trace->categories[i].class == CALL_LOGGING)
            find(diagnoses, "log flush", ledger_totals(grounds->ledger, i).inclusive,
                 longest_of(grounds, i), "The logger itself holds the run up, in %.60s",
                 name_of(grounds, i));
}

static double waiting_in(const struct grounds *grounds, int family)
{
    const struct table *kinds = &grounds->waits->tables[WAITS_KINDS];
    double seconds = 0;
    for (size_t row = 0; row < kinds->row_count; row++)
        if (grounds->ledger->families[(int)table_value(kinds, row, KINDS_CALL)].head == family)
            seconds += table_value(kinds, row, KINDS_TIME);
    return seconds;
}

/* Start-up, I/O and transfers are slow without any other rank being late. */
static void find_slow_call(struct diagnoses *diagnoses)
{
    const struct grounds *grounds = diagnoses->grounds;
    const struct trace *trace = grounds->question->trace;
    int slowest = NONE;
    double cost = 0;
    for (int i = 0; i < trace->category_count; i++) {
        enum call_class class = trace->categories[i].class;
        if (!class_is_mpi(class) || class == CALL_POLL)
            continue;
        double own = ledger_totals(grounds->ledger, i).self - waiting_in(grounds, i);
        if (own > cost) {
            slowest = i;
            cost = own;
        }
    }
    if (slowest != NONE)
        find(diagnoses, "call", cost, longest_of(grounds, slowest),
             "%.60s takes %s more than late %ss explain", name_of(grounds, slowest),
             duration_text(cost).text, grounds->question->timelines->noun);
}

static void find_clock_errors(struct diagnoses *diagnoses)
{
    const struct activity *activity = diagnoses->grounds->activity;
    if (activity->clocks.backward > 0)
        find(diagnoses, "clocks", NAN,
             place_of_occurrence(activity->question->timelines, activity->worst_arrow), "%s",
             backward_sentence(&activity->clocks).text);
}

/* With nothing to complain of, it says where the time goes. */
static void find_largest_state(struct diagnoses *diagnoses)
{
    const struct grounds *grounds = diagnoses->grounds;
    int largest = NONE;
    double most = 0;
    for (int i = 0; i < grounds->question->trace->category_count; i++) {
        double self = ledger_totals(grounds->ledger, i).self;
        largest = self > most ? i : largest;
        most = max_double(most, self);
    }
    if (largest != NONE)
        find(diagnoses, "none", NAN, longest_of(grounds, largest),
             "Nothing stands out; the largest state is %.60s, with %s", name_of(grounds, largest),
             duration_text(most).text);
}

static int compare_costs(const void *left, const void *right)
{
    const struct diagnosis *a = left;
    const struct diagnosis *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return strcmp(a->sentence.text, b->sentence.text);
}

static void sort_diagnoses(struct diagnoses *diagnoses)
{
    if (diagnoses->count > 0)
        qsort(diagnoses->items, diagnoses->count, sizeof *diagnoses->items, compare_costs);
}

/* Where work cannot be told from waiting, nobody is blamed. There must be no diagnoses yet. */
static void find_costly_states(struct diagnoses *diagnoses)
{
    const struct grounds *grounds = diagnoses->grounds;
    const struct trace *trace = grounds->question->trace;
    for (int i = 0; i < trace->category_count; i++) {
        double self = ledger_totals(grounds->ledger, i).self;
        if (trace->categories[i].class == CALL_NONE)
            find(diagnoses, "state", self, place_of(NONE, i), "%.60s takes %s of the time",
                 name_of(grounds, i), percent_text(self / diagnoses->all_time, 0).text);
    }
    sort_diagnoses(diagnoses);
    if (diagnoses->count > MOST_STATE_FINDINGS)
        diagnoses->count = MOST_STATE_FINDINGS;
}

static void add_row(const struct diagnoses *diagnoses, const struct diagnosis *diagnosis,
                    struct table *table)
{
    double kind = table_text(table, "%s", diagnosis->kind);
    table_add(table, diagnosis->place,
              (double[]){kind, value_of(diagnosis->place.timeline), diagnosis->cost,
                         diagnosis->cost / diagnoses->all_time,
                         table_text(table, "%s", diagnosis->sentence.text)});
}

void findings_tabulate(const struct grounds *grounds, struct table *table)
{
    int compared = grounds->efficiency->compared;
    int sharers = compared > 0 ? compared : member_count(grounds->question);
    struct diagnoses diagnoses = {grounds,
                                  .all_time = sharers * span_length(grounds->question->range)};
    if (compared == 0)
        find_costly_states(&diagnoses);
    find_imbalance(&diagnoses);
    find_late_start(&diagnoses);
    find_polling(&diagnoses);
    find_flushes(&diagnoses);
    if (grounds->waits) {
        find_waits(&diagnoses);
        if (grounds->can_name_a_culprit)
            find_root_cause(&diagnoses);
        find_slow_call(&diagnoses);
    }
    sort_diagnoses(&diagnoses);
    find_clock_errors(&diagnoses);

    struct diagnosis hang;
    if (find_hang(grounds->stops, &hang))
        add_row(&diagnoses, &hang, table);
    else if (diagnoses.count == 0)
        find_largest_state(&diagnoses);
    for (size_t i = 0; i < diagnoses.count; i++)
        add_row(&diagnoses, &diagnoses.items[i], table);
    free(diagnoses.items);
}

/* The list of what the find terms match. */
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/info_text.h"
#include "viewer/analysis/pass.h"
#include "viewer/analysis/podium.h"
#include "viewer/analysis/scope.h"

/* A screen's list has the first matches and, of the rest, the longest. */
enum { FIRST_KEPT = 1000, LONGEST_KEPT = 1000 };

static const struct column columns[] = {
    {"name", "name", UNIT_CATEGORY, 0},
    {"rank", "rank", UNIT_TIMELINE, 0},
    {"start_s", "start", UNIT_TIME, 0},
    {"end_s", "end", UNIT_TIME, 5},
    {"duration_s", "duration", UNIT_SECONDS, 0},
    {"peer", "peer", UNIT_TIMELINE, 1},
    {"tag", "tag", UNIT_NUMBER, 3},
    {"size_bytes", "size", UNIT_BYTES, 2},
    {"info", "info", UNIT_TEXT, 4},
};

static const struct table_layout layouts[] = {TABLE_LAYOUT("matches", columns)};
static const struct page pages[] = {{"matches", {{FORM_LIST, 0, NONE, false}}}};

struct match {
    struct occurrence what;
    int64_t serial;
    int peer;
    double tag, bytes;
    char *info; /* or NULL */
};

struct matches {
    const struct question *question;
    struct finder *finder;
    struct error obstacle; /* why nothing can match; else empty */
    struct pass pass;
    int64_t count;
    double time;
    struct match *first;
    size_t first_count, first_room;
    struct podium longest;
};

static void *start(const struct question *question)
{
    struct matches *work = must_allocate(1, sizeof *work);
    struct find find;
    work->question = question;
    work->longest = (struct podium){.most = LONGEST_KEPT, .record_size = sizeof(struct match)};
    if (!find_parse(&find, question->find, &work->obstacle))
        return work;
    work->finder = finder_new(&find, question->trace, question->timelines, question->members);
    if (finder_can_match(work->finder, &work->obstacle))
        work->pass =
            pass_start(question->trace, (struct slog2_query_options){.range = question->range,
                                                                     .wants = finder_wants,
                                                                     .context = work->finder});
    return work;
}

static double number_in(const struct slog2_drawable *drawable, const char *word)
{
    int64_t number;
    return info_number(drawable, word, &number) ? (double)number : (double)NAN;
}

static struct match match_of(const struct matches *work, const struct slog2_drawable *drawable)
{
    const struct question *question = work->question;
    char info[FIND_INFO_ROOM];
    info_text(drawable, info, sizeof info);
    bool is_arrow = drawable->category->topology == SLOG2_ARROW;
    return (struct match){
        .what = trace_occurrence(question->trace, drawable),
        .serial = work->count,
        .peer = timeline_of(question->timelines,
                            is_arrow ? trace_line(question->trace, drawable->last) : NONE),
        .tag = number_in(drawable, "tag"),
        .bytes = number_in(drawable, "size"),
        .info = info[0] != '\0' ? must_copy_text(info) : NULL};
}

static const struct match *long_match(const struct matches *work, size_t index)
{
    return podium_record(&work->longest, index);
}

static void keep_if_long(struct matches *work, const struct slog2_drawable *drawable)
{
    struct match *slot = podium_offer(&work->longest, span_length(drawable->span));
    if (!slot)
        return;
    free(slot->info);
    *slot = match_of(work, drawable);
}

static void take(struct matches *work, const struct slog2_drawable *drawable)
{
    work->count++;
    work->time += span_length(drawable->span);
    if (work->first_count < FIRST_KEPT)
        must_append(work->first, work->first_count, work->first_room) = match_of(work, drawable);
    else
        keep_if_long(work, drawable);
}

/* It pauses whenever the first list fills up. A report then drains it, and so gets every match. */
static double run(void *context, double deadline)
{
    struct matches *work = context;
    if (!work->pass.query)
        return 1;
    bool had_room = work->first_count < FIRST_KEPT;
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&work->pass, deadline));) {
        if (starts_in_scope(work->question, drawable->span.start) &&
            finder_takes(work->finder, drawable))
            take(work, drawable);
        if (had_room && work->first_count == FIRST_KEPT)
            break;
    }
    return pass_progress(&work->pass);
}

static void add_row(const struct matches *work, const struct match *match, struct table *table)
{
    struct place place = place_of_occurrence(work->question->timelines, match->what);
    table_add(table, place,
              (const double[]){place.category, value_of(place.timeline), place.span.start,
                               place.span.end, span_length(place.span), value_of(match->peer),
                               match->tag, match->bytes,
                               match->info ? table_text(table, "%s", match->info) : (double)NAN});
}

static void drain(void *context, struct table *table)
{
    struct matches *work = context;
    for (size_t i = 0; i < work->first_count; i++) {
        add_row(work, &work->first[i], table);
        free(work->first[i].info);
    }
    work->first_count = 0;
}

static int compare_serials(const void *left, const void *right)
{
    const struct match *a = left;
    const struct match *b = right;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void say_count(const struct matches *work, struct answer *answer)
{
    const char *so_far = work->pass.done ? "" : " so far";
    if (work->obstacle.text[0] != '\0')
        answer_say(answer, "%s", work->obstacle.text);
    else if (work->count == 0)
        answer_say(answer, "No match%s.", so_far);
    else
        answer_say(answer, "%lld match%s%s, %s in all.", (long long)work->count,
                   work->count == 1 ? "" : "es", so_far, duration_text(work->time).text);
    if (work->count > FIRST_KEPT + LONGEST_KEPT && podium_count(&work->longest) > 0)
        answer_caveat(answer,
                      "The list has the first %d and the %d longest of the rest; "
                      "--report matches has all.",
                      FIRST_KEPT, LONGEST_KEPT);
}

static void tabulate(void *context, struct answer *answer)
{
    const struct matches *work = context;
    size_t count = podium_count(&work->longest);
    struct match *later = must_allocate(count, sizeof *later);
    for (size_t i = 0; i < count; i++)
        later[i] = *long_match(work, i);
    qsort(later, count, sizeof *later, compare_serials);
    for (size_t i = 0; i < work->first_count; i++)
        add_row(work, &work->first[i], &answer->tables[0]);
    for (size_t i = 0; i < count; i++)
        add_row(work, &later[i], &answer->tables[0]);
    free(later);
    say_count(work, answer);
}

static void release(void *context)
{
    struct matches *work = context;
    for (size_t i = 0; i < work->first_count; i++)
        free(work->first[i].info);
    for (size_t i = 0; i < podium_count(&work->longest); i++)
        free(long_match(work, i)->info);
    pass_free(&work->pass);
    finder_free(work->finder);
    podium_free(&work->longest);
    free(work->first);
    free(work);
}

const struct analysis matches_analysis = {
    .name = "matches",
    .layouts = layouts,
    .table_count = COUNT_OF(layouts),
    .pages = pages,
    .page_count = COUNT_OF(pages),
    .start = start,
    .run = run,
    .tabulate = tabulate,
    .release = release,
    .drain = drain,
};

/* Tests drawables and previews against terms. Names and ranks are settled once, beforehand. */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/info_text.h"

enum { MAY_HOLD = 1, MAY_SEND = 2, MAY_RECEIVE = 4, IS_MEMBER = 8 };

/* Weights are floats, which the reference writer rounds again at every sum. */
#define WEIGHT_ERROR 0.01

static bool has_field(const struct find *find, enum find_field field)
{
    for (int i = 0; i < find->term_count; i++)
        if (find->terms[i].field == field)
            return true;
    return false;
}

static bool number_fits(const struct find *find, const struct find_term *term, double number)
{
    const struct find_choice *choices = &find->choices[term->first_choice];
    for (int i = 0; i < term->choice_count; i++)
        if (choices[i].low <= number && number <= choices[i].high)
            return !term->negated;
    return term->negated;
}

/* Whether strcasestr does all that fnmatch would; it knows the case of ASCII alone. */
static bool is_plain(const char *pattern)
{
    for (; *pattern != '\0'; pattern++)
        if ((unsigned char)*pattern > '~' || strchr("*?[\\", *pattern))
            return false;
    return true;
}

static bool holds_part(const char *text, const char *pattern)
{
    if (strcasestr(text, pattern))
        return true;
    if (is_plain(pattern))
        return false;
    char glob[FIND_TEXT_ROOM + 2];
    snprintf(glob, sizeof glob, "*%s*", pattern);
    return fnmatch(glob, text, FNM_CASEFOLD) == 0;
}

/* As in the shell, a glob is about all of a name. */
static bool pattern_fits(const struct find_term *term, const char *pattern, const char *text)
{
    if (term->field == FIND_NAME && term->whole)
        return name_matches(text, pattern);
    if (term->field == FIND_NAME && strpbrk(pattern, "*?"))
        return name_matches(text, pattern) || strcasestr(text, pattern);
    return holds_part(text, pattern);
}

static bool any_pattern_fits(const struct find *find, const struct find_term *term,
                             const char *text)
{
    const struct find_choice *choices = &find->choices[term->first_choice];
    for (int i = 0; i < term->choice_count; i++)
        if (pattern_fits(term, &find->patterns[choices[i].pattern], text))
            return true;
    return false;
}

/* A renamed category answers to both of its names. */
static bool name_fits(const struct find *find, const struct find_term *term,
                      const struct category *category)
{
    return term->negated !=
           (any_pattern_fits(find, term, category->own_name) ||
            (category->name != category->own_name && any_pattern_fits(find, term, category->name)));
}

static bool is_named(const struct find *find, const struct category *category)
{
    for (int i = 0; i < find->term_count; i++)
        if (find->terms[i].field == FIND_NAME && !name_fits(find, &find->terms[i], category))
            return false;
    return !category->is_preview;
}

static bool records(const struct slog2_category *stored, const char *word)
{
    for (size_t i = 0; i < stored->key_count; i++)
        if (info_key_names(stored->keys[i], word))
            return true;
    return false;
}

/* A state or event may have a tag or size of its own, but is meant only if it is named. */
static bool has_what_terms_ask(const struct find *find, const struct slog2_category *stored)
{
    bool tag = has_field(find, FIND_TAG);
    bool size = has_field(find, FIND_SIZE);
    bool arrows_only = has_field(find, FIND_FROM) || has_field(find, FIND_TO) ||
                       ((tag || size) && !has_field(find, FIND_NAME));
    return (!arrows_only || stored->topology == SLOG2_ARROW) && (!tag || records(stored, "tag")) &&
           (!size || records(stored, "size"));
}

static uint8_t roles_of(const struct find *find, int32_t rank)
{
    unsigned roles = MAY_HOLD | MAY_SEND | MAY_RECEIVE;
    for (int i = 0; i < find->term_count; i++) {
        const struct find_term *term = &find->terms[i];
        unsigned role = term->field == FIND_RANK   ? MAY_HOLD
                        : term->field == FIND_FROM ? MAY_SEND
                        : term->field == FIND_TO   ? MAY_RECEIVE
                                                   : 0;
        if (role != 0 && !number_fits(find, term, rank))
            roles &= ~role;
    }
    return (uint8_t)roles;
}

static double lowest_bound(const struct find *find, const struct find_term *term)
{
    double lowest = INFINITY;
    for (int i = 0; i < term->choice_count; i++)
        lowest = min_double(lowest, find->choices[term->first_choice + i].low);
    return term->negated ? -HUGE_VAL : lowest;
}

static bool is_settled_beforehand(enum find_field field)
{
    return field == FIND_NAME || field == FIND_RANK || field == FIND_FROM || field == FIND_TO;
}

struct finder *finder_new(const struct find *find, const struct trace *trace,
                          const struct timelines *timelines, const bool *members)
{
    struct finder *finder = must_allocate(1, sizeof *finder);
    *finder = (struct finder){.find = *find, .trace = trace, .timelines = timelines};
    finder->categories = must_allocate((size_t)trace->category_count, sizeof *finder->categories);
    for (int i = 0; i < trace->category_count; i++)
        finder->categories[i] = is_named(find, &trace->categories[i]) &&
                                has_what_terms_ask(find, &trace->stored_categories[i]);
    finder->roles = must_allocate((size_t)timelines->count, sizeof *finder->roles);
    for (int i = 0; i < timelines->count; i++)
        finder->roles[i] =
            roles_of(find, timelines->items[i].rank) | (!members || members[i] ? IS_MEMBER : 0);
    for (const struct find_term *term = find->terms; term < find->terms + find->term_count;
         term++) {
        finder->by_drawable |= !is_settled_beforehand(term->field);
        if (term->field == FIND_DURATION)
            finder->shortest = max_double(finder->shortest, lowest_bound(find, term));
    }
    return finder;
}

void finder_free(struct finder *finder)
{
    if (!finder)
        return;
    free(finder->categories);
    free(finder->roles);
    free(finder);
}

static unsigned roles_at(const struct finder *finder, struct slog2_vertex vertex)
{
    int timeline = timeline_of(finder->timelines, trace_line(finder->trace, vertex));
    return timeline == NONE ? 0 : finder->roles[timeline];
}

static bool lines_fit(const struct finder *finder, const struct slog2_drawable *drawable)
{
    unsigned first = roles_at(finder, drawable->first);
    unsigned last =
        drawable->category->topology == SLOG2_ARROW ? roles_at(finder, drawable->last) : first;
    return (first & MAY_SEND) && (last & MAY_RECEIVE) && ((first | last) & MAY_HOLD) &&
           ((first | last) & IS_MEMBER);
}

static bool info_fits(const struct find *find, const struct find_term *term,
                      const struct slog2_drawable *drawable)
{
    char text[FIND_INFO_ROOM];
    info_text(drawable, text, sizeof text);
    return any_pattern_fits(find, term, text) != term->negated;
}

static bool term_holds(const struct find *find, const struct find_term *term,
                       const struct slog2_drawable *drawable)
{
    int64_t number;
    switch (term->field) {
    case FIND_DURATION:
        return number_fits(find, term, span_length(drawable->span));
    case FIND_START:
        return number_fits(find, term, drawable->span.start);
    case FIND_END:
        return number_fits(find, term, drawable->span.end);
    case FIND_TAG:
    case FIND_SIZE:
        return info_number(drawable, term->field == FIND_TAG ? "tag" : "size", &number) &&
               number_fits(find, term, (double)number);
    case FIND_TEXT:
        return info_fits(find, term, drawable);
    default:
        return true;
    }
}

bool finder_looks_at(const struct finder *finder, int timeline)
{
    return (finder->roles[timeline] & MAY_HOLD) && (finder->roles[timeline] & IS_MEMBER);
}

bool finder_takes(const struct finder *finder, const struct slog2_drawable *drawable)
{
    if (!finder->categories[trace_category(finder->trace, drawable->category)] ||
        span_length(drawable->span) < finder->shortest || !lines_fit(finder, drawable))
        return false;
    for (int i = 0; finder->by_drawable && i < finder->find.term_count; i++)
        if (!term_holds(&finder->find, &finder->find.terms[i], drawable))
            return false;
    return true;
}

/* Whether a start or end within the span could meet the term. */
static bool may_lie_in(const struct find *find, const struct find_term *term,
                       struct slog2_span span)
{
    const struct find_choice *choices = &find->choices[term->first_choice];
    for (int i = 0; i < term->choice_count; i++)
        if (choices[i].low <= span.end && span.start <= choices[i].high)
            return true;
    return term->negated;
}

static bool times_may_fit(const struct finder *finder, struct slog2_span span)
{
    const struct find *find = &finder->find;
    for (const struct find_term *term = find->terms; term < find->terms + find->term_count; term++)
        if ((term->field == FIND_START || term->field == FIND_END) && !may_lie_in(find, term, span))
            return false;
    return span_length(span) >= finder->shortest;
}

/* No state is longer than all of its kind together. Before 2.0.6, weights are not to be trusted. */
static bool adds_up_too_short(const struct finder *finder, const struct slog2_preview *preview,
                              struct slog2_weight weight)
{
    double total = (double)weight.inclusive * span_length(preview->outline.span);
    return weight.count > 0 && weight.category->topology == SLOG2_STATE &&
           total * (1 + WEIGHT_ERROR) < finder->shortest;
}

bool finder_wants(const struct slog2_preview *preview, void *finder)
{
    const struct finder *own = finder;
    if (!times_may_fit(own, preview->outline.span) || !lines_fit(own, &preview->outline))
        return false;
    for (size_t i = 0; i < preview->weight_count; i++) {
        struct slog2_weight weight = slog2_weight_at(own->trace->file, preview, i);
        if (own->categories[trace_category(own->trace, weight.category)] &&
            !adds_up_too_short(own, preview, weight))
            return true;
    }
    return preview->weight_count == 0;
}

static bool explain_categories(const struct finder *finder, struct error *why)
{
    const struct trace *trace = finder->trace;
    const struct find *find = &finder->find;
    int named = NONE;
    for (int i = trace->category_count - 1; i >= 0; i--) {
        if (finder->categories[i])
            return true;
        if (is_named(find, &trace->categories[i]))
            named = i;
    }
    if (named == NONE)
        return error_set(why, "No category has such a name.");
    if (!trace->has_messages)
        return error_set(why, "This trace has no messages.");
    if (has_field(find, FIND_NAME) && trace->categories[named].topology != SLOG2_ARROW)
        return error_set(why, "From, to, tag and size find messages, not %s: leave the name out.",
                         trace->categories[named].name);
    return error_set(why, "This trace's messages record no %s.",
                     has_field(find, FIND_TAG) ? "tag" : "size");
}

bool finder_can_match(const struct finder *finder, struct error *why)
{
    const struct timelines *timelines = finder->timelines;
    unsigned needed = MAY_HOLD | MAY_SEND | MAY_RECEIVE;
    for (int i = 0; i < timelines->count; i++)
        needed &= ~(unsigned)finder->roles[i];
    if (needed != 0)
        return error_set(why, "There is no such %s: they run from %s to %s.", timelines->noun,
                         timelines->items[0].label, timelines->items[timelines->count - 1].label);
    return explain_categories(finder, why);
}

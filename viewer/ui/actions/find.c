/* The keys that search: for terms, for the longest call, and along a row. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/seek.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/errand.h"

static struct finder *finder_in_rows(const struct session *session, const struct find *find)
{
    const struct view *view = &session->view;
    bool *members = view_rows_to_search(view);
    struct finder *finder = finder_new(find, session->trace, view->timelines, members);
    free(members);
    return finder;
}

static const char *rows_searched(const struct view *view)
{
    return view_tagged_count(view) > 0                  ? " in the tagged rows"
           : view->order_count < view->timelines->count ? " in these rows"
                                                        : "";
}

/* Unless nothing else could match: the user then means those, and a hit shows them again. */
static void pass_over_hidden(const struct view *view, struct finder *finder)
{
    bool any_visible = false;
    for (int i = 0; i < view->trace->category_count; i++)
        any_visible |= finder->categories[i] && !view->hidden[i];
    for (int i = 0; any_visible && i < view->trace->category_count; i++)
        finder->categories[i] &= !view->hidden[i];
}

static void go_to_message(struct session *session, const struct finder *finder,
                          const struct hit *hit)
{
    struct view *view = &session->view;
    struct slog2_span span = hit->what.span;
    struct message message = {
        {hit->runs_backwards ? span.end : span.start, timeline_of(view->timelines, hit->what.line)},
        {hit->runs_backwards ? span.start : span.end, timeline_of(view->timelines, hit->peer)},
        hit->what.category};
    go_to_place(session, (struct place){span, NONE, message.category, NONE});
    go_to_message_end(session, message, finder_looks_at(finder, message.send.timeline));
}

static void arrive_at_match(struct session *session, const struct errand_plan *plan,
                            const struct hit *hit)
{
    if (!hit)
        session_notice(session, "No match for %s%s.", session->search.terms,
                       rows_searched(&session->view));
    else if (hit->peer != NONE)
        go_to_message(session, plan->finder, hit);
    else
        go_to_place(session, place_of_occurrence(session->view.timelines, hit->what));
}

/* A selection of a kind that is sought is stepped from; any other only lies around the cursor. */
static struct hit origin_of(const struct session *session, const struct finder *finder,
                            int direction)
{
    const struct view *view = &session->view;
    const struct landing *landing = landing_at_cursor(session, ERRAND_MATCH);
    if (landing)
        return landing->hit;
    if (view->has_selection && finder->categories[view->selection.category])
        return (struct hit){view->selection, NONE, false};
    if (view->cursor.shown)
        return hit_before(view->cursor.time);
    return hit_before(direction > 0 ? view->time.start : nextafter(view->time.end, INFINITY));
}

static enum hunt_order order_of(int direction)
{
    return direction > 0 ? HUNT_LATER : HUNT_EARLIER;
}

void find_next(struct session *session, int direction)
{
    struct find find;
    struct error why;
    if (errand_repeats(session, find_next, direction))
        return;
    if (session->search.terms[0] == '\0' || !find_parse(&find, session->search.terms, &why)) {
        session_notice(session, "Nothing to find yet. Press / and type a name or terms.");
        return;
    }
    struct finder *finder = finder_in_rows(session, &find);
    if (!finder_can_match(finder, &why)) {
        session_notice(session, "%s", why.text);
        finder_free(finder);
        return;
    }
    pass_over_hidden(&session->view, finder);
    errand_start(session, (struct errand_plan){.kind = ERRAND_MATCH,
                                               .order = order_of(direction),
                                               .finder = finder,
                                               .from = origin_of(session, finder, direction),
                                               .arrive = arrive_at_match,
                                               .key = find_next,
                                               .argument = direction});
}

bool find_terms(struct session *session, const char *words, struct error *err)
{
    struct search *search = &session->search;
    struct find find;
    if (!find_parse(&find, words, err))
        return false;
    errand_drop(search);
    search_forget_census(search);
    snprintf(search->terms, sizeof search->terms, "%s", find.term_count > 0 ? words : "");
    if (find.term_count > 0 && !search->only_lists)
        find_next(session, 1);
    return true;
}

/* As in less, an empty line finds the same again. */
static bool take_terms(struct session *session, const char *words, struct error *err)
{
    if (words[0] != '\0')
        return find_terms(session, words, err);
    find_next(session, 1);
    return true;
}

void ask_find(struct session *session, int unused)
{
    (void)unused;
    prompt_open(session, '/', NULL, take_terms);
}

void find_category(struct session *session, int unused)
{
    (void)unused;
    int selected = session->view.has_selection ? session->view.selection.category : NONE;
    const struct picture *picture = &session->view.picture;
    bool any_tagged = picture_tagged_count(picture) > 0;
    bool *chosen = must_allocate((size_t)session->trace->category_count, sizeof *chosen);
    for (int i = 0; i < session->trace->category_count; i++)
        chosen[i] = any_tagged ? picture_is_tagged(picture, i) : i == selected;
    char terms[FIND_TEXT_ROOM];
    struct error err;
    if (!any_tagged && selected == NONE)
        session_notice(session, "Select a state first, or tag categories in the legend (2).");
    else if (!find_text_for(session->trace, chosen, terms))
        session_notice(session, "Too long for a find. Press / and type a part of the name.");
    else if (!find_terms(session, terms, &err))
        session_notice(session, "%s", err.text);
    free(chosen);
}

static bool is_mpi_call(const struct category *category)
{
    return category->class != CALL_NONE && category->class != CALL_LOGGING;
}

static const char *ordinal_ending(int number)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    return endings[number / 10 % 10 != 1 && number % 10 <= 3 ? number % 10 : 0];
}

static void arrive_at_longest(struct session *session, const struct errand_plan *plan,
                              const struct hit *hit)
{
    const struct trace *trace = session->trace;
    const struct timelines *timelines = session->view.timelines;
    bool any = plan->category == NONE;
    const char *kind = !any             ? trace->categories[plan->category].name
                       : trace->has_mpi ? "MPI call"
                                        : "state";
    const char *rows = rows_searched(&session->view);
    if (!hit) {
        session_notice(session, "There is no %s%s%s.", plan->ordinal > 1 ? "shorter " : "", kind,
                       rows);
        return;
    }
    go_to_place(session, place_of_occurrence(timelines, hit->what));
    char which[32] = "Longest";
    if (plan->ordinal > 1)
        snprintf(which, sizeof which, "%d%s longest", plan->ordinal, ordinal_ending(plan->ordinal));
    session_notice(session, "%s %s%s: %s%s%s on %s %s. L for the next.", which, kind, rows,
                   any ? trace->categories[hit->what.category].name : "", any ? ", " : "",
                   duration_text(span_length(hit->what.span)).text, timelines->noun,
                   timelines->items[timeline_of(timelines, hit->what.line)].label);
}

static struct finder *finder_of_calls(const struct session *session, int category)
{
    const struct trace *trace = session->trace;
    struct finder *finder = finder_in_rows(session, &(struct find){0});
    for (int i = 0; i < trace->category_count; i++)
        finder->categories[i] &= category != NONE ? i == category
                                 : trace->has_mpi ? is_mpi_call(&trace->categories[i])
                                                  : trace->categories[i].topology == SLOG2_STATE;
    pass_over_hidden(&session->view, finder);
    return finder;
}

void find_longest(struct session *session, int unused)
{
    const struct view *view = &session->view;
    if (errand_repeats(session, find_longest, unused))
        return;
    const struct landing *last = landing_at_cursor(session, ERRAND_LONGEST);
    bool on_state = view->has_selection &&
                    session->trace->categories[view->selection.category].topology == SLOG2_STATE;
    int category = last ? last->category : on_state ? view->selection.category : NONE;
    errand_start(session, (struct errand_plan){.kind = ERRAND_LONGEST,
                                               .order = HUNT_SHORTER,
                                               .finder = finder_of_calls(session, category),
                                               .from = last ? last->hit : hit_before(0),
                                               .category = category,
                                               .ordinal = last ? last->ordinal + 1 : 1,
                                               .arrive = arrive_at_longest,
                                               .key = find_longest,
                                               .argument = unused});
}

static void arrive_at_step(struct session *session, const struct errand_plan *plan,
                           const struct hit *hit)
{
    if (hit)
        select_occurrence(session, &hit->what);
    else
        session_notice(
            session, "There is no %s %s on this row.", plan->argument < 0 ? "earlier" : "later",
            plan->category == NONE ? "state" : session->trace->categories[plan->category].name);
}

void search_step(struct session *session, int direction, int category)
{
    const struct view *view = &session->view;
    void (*key)(struct session *, int) = category == NONE ? step_state : step_alike;
    if (errand_repeats(session, key, direction))
        return;
    struct seek seek = {
        session->trace, view->timelines, view->hidden, NULL, view_cursor_timeline(view), category};
    struct hit from = view->has_selection ? (struct hit){view->selection, NONE, false}
                                          : hit_before(view->cursor.time);
    errand_start(session, (struct errand_plan){.kind = ERRAND_STEP,
                                               .order = order_of(direction),
                                               .finder = seek_finder(&seek),
                                               .from = from,
                                               .category = category,
                                               .arrive = arrive_at_step,
                                               .key = key,
                                               .argument = direction});
}

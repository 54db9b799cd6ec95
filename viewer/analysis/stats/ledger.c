#include "viewer/analysis/stats/ledger.h"

#include <stdlib.h>

#include "common/memory.h"

struct level {
    double end;
    double call_start; /* NAN unless it is a call */
    double density;
    struct account *account;
    struct book *book;
    struct tree_node *node; /* its own, or else the nearest around it */
    int parent_of_inner;    /* its own node, or NONE if the tree had no room */
};

/* One timeline's open states. Self time is given out up to `now`. */
struct stack {
    double now;
    struct level *levels;
    size_t depth, room;
    int slice; /* of the mix; not beyond the one that holds `now` */
};

struct ledger *ledger_start(const struct question *question)
{
    struct ledger *ledger = must_allocate(1, sizeof *ledger);
    struct slog2_span range = question->range;
    ledger->question = question;
    ledger->families = families_find(question->trace);
    ledger->books = must_allocate((size_t)question->trace->category_count, sizeof(struct book *));
    ledger->stacks = must_allocate((size_t)question->timelines->count, sizeof *ledger->stacks);
    for (int i = 0; i < question->timelines->count; i++)
        ledger->stacks[i].now = range.start;
    for (int i = 0; i < MIX_SLICES; i++)
        ledger->slice_ends[i] = range.start + span_length(range) * (i + 1) / MIX_SLICES;
    ledger->slice_ends[MIX_SLICES - 1] = INFINITY;
    ledger->page_count = (question->timelines->count + PAGE_TIMELINES - 1) / PAGE_TIMELINES;
    call_tree_start(&ledger->tree);
    return ledger;
}

void ledger_free(struct ledger *ledger)
{
    if (!ledger)
        return;
    for (int i = 0; i < ledger->question->trace->category_count; i++) {
        for (int page = 0; ledger->books[i] && page < ledger->page_count; page++)
            free(ledger->books[i]->pages[page]);
        free(ledger->books[i]);
    }
    for (int i = 0; i < ledger->question->timelines->count; i++)
        free(ledger->stacks[i].levels);
    families_free(ledger->families, ledger->question->trace);
    call_tree_free(&ledger->tree);
    free(ledger->books);
    free(ledger->stacks);
    free(ledger);
}

static struct book *open_book(struct ledger *ledger, int category)
{
    struct book *book =
        must_allocate(1, sizeof *book + (size_t)ledger->page_count * sizeof(struct account *));
    book->shortest = INFINITY;
    book->longest = -INFINITY;
    book->last_parent = book->last_node = NONE;
    return ledger->books[category] = book;
}

static struct account *open_page(const struct ledger *ledger)
{
    struct account *page = must_allocate(PAGE_TIMELINES, sizeof *page);
    for (int i = 0; i < PAGE_TIMELINES; i++)
        page[i].covered_until = ledger->question->range.start;
    return page;
}

static inline struct account *account_of(const struct ledger *ledger, struct book *book,
                                         int timeline)
{
    struct account **page = &book->pages[(unsigned)timeline / PAGE_TIMELINES];
    if (!*page)
        *page = open_page(ledger);
    return &(*page)[(unsigned)timeline % PAGE_TIMELINES];
}

static inline void credit(const struct level *level, int slice, double seconds)
{
    level->account->self += seconds;
    level->book->mix[slice] += seconds;
    level->node->self += seconds;
}

/* The gaps in a fold are the self time of the state around it, as they are between plain polls. */
static inline void credit_top(const struct stack *stack, double seconds)
{
    const struct level *top = &stack->levels[stack->depth - 1];
    credit(top, stack->slice, seconds * top->density);
    if (top->density < 1 && stack->depth > 1)
        credit(top - 1, stack->slice, seconds * (1 - top->density));
}

static inline void spend_until(const struct ledger *ledger, struct stack *stack, double time)
{
    for (double end; (end = ledger->slice_ends[stack->slice]) < time; stack->slice++)
        if (end > stack->now) {
            credit_top(stack, end - stack->now);
            stack->now = end;
        }
    credit_top(stack, time - stack->now);
    stack->now = time;
}

/* Gives each instant up to the time to the innermost state, and closes those that end by then. */
static inline void advance(const struct ledger *ledger, struct stack *stack, double time)
{
    double until = min_double(time, ledger->question->range.end);
    for (; stack->depth > 0; stack->depth--) {
        double end = stack->levels[stack->depth - 1].end;
        if (min_double(end, until) > stack->now)
            spend_until(ledger, stack, min_double(end, until));
        if (end > time)
            break;
    }
    stack->now = max_double(stack->now, until);
}

static inline int find_node(struct ledger *ledger, struct book *book, int parent, int category)
{
    if (parent != book->last_parent) {
        book->last_parent = parent;
        book->last_node = parent == NONE ? NONE : call_tree_child(&ledger->tree, parent, category);
    }
    return book->last_node;
}

/* The open state around a new one, or NULL. One of no length comes after a call that starts with
 * it, but on a coarse clock that is its neighbour. */
static inline const struct level *parent_of(const struct stack *stack, size_t depth,
                                            struct slog2_span span)
{
    while (depth > 0 && stack->levels[depth - 1].call_start == span.end)
        depth--;
    return depth > 0 ? &stack->levels[depth - 1] : NULL;
}

static inline struct level *push(struct ledger *ledger, struct stack *stack, struct book *book,
                                 int category, struct slog2_span span)
{
    advance(ledger, stack, span.start);
    /* One that ends sooner is no parent, and has no instant left that the new state won't take. */
    while (stack->depth > 0 && stack->levels[stack->depth - 1].end < span.end)
        stack->depth--;
    struct level *level = &must_append(stack->levels, stack->depth, stack->room);
    const struct level *parent = parent_of(stack, stack->depth - 1, span);
    int node = find_node(ledger, book, parent ? parent->parent_of_inner : TREE_ROOT, category);
    bool is_call = ledger->question->trace->categories[category].class != CALL_NONE;
    level->end = span.end;
    level->call_start = is_call ? span.start : (double)NAN;
    level->book = book;
    level->parent_of_inner = node;
    if (node != NONE)
        level->node = &ledger->tree.nodes[node];
    else
        level->node = parent ? parent->node : &ledger->tree.nodes[TREE_ROOT];
    return level;
}

static inline void count(const struct ledger *ledger, struct book *book, struct account *account,
                         struct calls calls, const struct slog2_drawable *drawable)
{
    if (calls.count == 0)
        return;
    account->calls += calls.count;
    book->durations += calls.count * calls.duration;
    book->shortest = min_double(book->shortest, calls.duration);
    if (calls.duration > book->longest) {
        book->longest = calls.duration;
        book->longest_call = trace_occurrence(ledger->question->trace, drawable);
    }
}

static inline void add_state(struct ledger *ledger, struct book *book, int timeline,
                             const struct kinship *kin, const struct slog2_drawable *state)
{
    const struct question *question = ledger->question;
    struct calls calls = calls_of_state(question, kin->variant, state);
    struct account *account = account_of(ledger, book, timeline);
    count(ledger, book, account, calls, state);
    if (kin->variant == VARIANT_FOLD) {
        ledger->met_fold = true;
        ledger->cut_fold |= !span_covers(question->range, state->span);
    }

    double end = min_double(state->span.end, question->range.end);
    if (end > account->covered_until) {
        double start = max_double(state->span.start, account->covered_until);
        account->inclusive += (end - start) * calls.density;
        account->covered_until = end;
    }

    struct level *level = push(ledger, &ledger->stacks[timeline], book, kin->head, state->span);
    level->account = account;
    level->density = calls.density;
    if (level->parent_of_inner == NONE)
        return;
    level->node->calls += calls.count;
    if (span_length(state->span) > span_length(level->node->longest.span))
        level->node->longest = trace_occurrence(question->trace, state);
}

void ledger_add(struct ledger *ledger, const struct slog2_drawable *drawable)
{
    const struct question *question = ledger->question;
    int timeline = member_of(question, drawable);
    if (timeline == NONE || span_length(span_clip(drawable->span, question->range)) < 0)
        return;
    const struct kinship *kin =
        &ledger->families[trace_category(question->trace, drawable->category)];
    struct book *book = ledger->books[kin->head];
    if (!book)
        book = open_book(ledger, kin->head);
    if (drawable->category->topology == SLOG2_STATE)
        add_state(ledger, book, timeline, kin, drawable);
    else
        count(ledger, book, account_of(ledger, book, timeline), calls_of_other(question, drawable),
              drawable);
}

void ledger_finish(struct ledger *ledger)
{
    for (int i = 0; i < ledger->question->timelines->count; i++)
        advance(ledger, &ledger->stacks[i], INFINITY);
}

struct totals ledger_totals(const struct ledger *ledger, int category)
{
    struct totals totals = {0};
    const struct book *book = ledger->books[category];
    for (int page = 0; book && page < ledger->page_count; page++)
        for (int i = 0; book->pages[page] && i < PAGE_TIMELINES; i++) {
            const struct account *account = &book->pages[page][i];
            totals.calls += account->calls;
            totals.inclusive += account->inclusive;
            totals.self += account->self;
            totals.most_inclusive = max_double(totals.most_inclusive, account->inclusive);
        }
    return totals;
}

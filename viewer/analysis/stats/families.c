#include "viewer/analysis/stats/families.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/poll_run.h"

static const char *const suffixes[] = {
    [VARIANT_PLAIN] = "", [VARIANT_FOLD] = FOLD_SUFFIX, [VARIANT_UNFINISHED] = UNFINISHED_SUFFIX};

struct relative {
    const char *name;
    size_t length; /* without the suffix */
    enum variant variant;
    int category;
};

static size_t length_without(const char *name, size_t length, const char *suffix)
{
    size_t tail = strlen(suffix);
    return length > tail && memcmp(name + length - tail, suffix, tail) == 0 ? length - tail
                                                                            : length;
}

static struct relative relative_of(const struct slog2_category *stored, int category)
{
    size_t whole = strlen(stored->name);
    for (enum variant variant = VARIANT_FOLD; variant <= VARIANT_UNFINISHED; variant++) {
        size_t length = length_without(stored->name, whole, suffixes[variant]);
        if (length < whole)
            return (struct relative){stored->name, length, variant, category};
    }
    return (struct relative){stored->name, whole, VARIANT_PLAIN, category};
}

static int compare_names(const struct relative *a, const struct relative *b)
{
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(a->name, b->name, a->length);
}

static int compare_relatives(const void *left, const void *right)
{
    const struct relative *a = left;
    const struct relative *b = right;
    int order = compare_names(a, b);
    if (order != 0)
        return order;
    return a->variant != b->variant ? (int)a->variant - (int)b->variant : a->category - b->category;
}

static char *bare_name(const char *name, enum variant variant)
{
    size_t length = length_without(name, strlen(name), suffixes[variant]);
    while (length > 1 && name[length - 1] == ' ')
        length--;
    return must_format("%.*s", (int)length_without(name, length, "()"), name);
}

struct kinship *families_find(const struct trace *trace)
{
    struct kinship *families = must_allocate((size_t)trace->category_count, sizeof *families);
    struct relative *states = must_allocate((size_t)trace->category_count, sizeof *states);
    size_t count = 0;
    for (int i = 0; i < trace->category_count; i++) {
        families[i].head = i;
        if (trace->categories[i].topology == SLOG2_STATE)
            states[count++] = relative_of(&trace->stored_categories[i], i);
    }
    qsort(states, count, sizeof *states, compare_relatives);

    const struct relative *head = states;
    for (const struct relative *state = states; state < states + count; state++) {
        if (compare_names(head, state) != 0)
            head = state;
        if (state->variant == VARIANT_PLAIN)
            continue;
        const char *name = trace->categories[state->category].own_name;
        families[state->category] = (struct kinship){
            head->category, state->variant, state == head ? bare_name(name, state->variant) : NULL};
    }
    free(states);
    return families;
}

void families_free(struct kinship *families, const struct trace *trace)
{
    for (int i = 0; i < trace->category_count; i++)
        free(families[i].bare_name);
    free(families);
}

const char *family_name(const struct kinship *families, const struct trace *trace, int category)
{
    int head = families[category].head;
    const struct category *named = &trace->categories[head];
    return families[head].bare_name && named->name == named->own_name ? families[head].bare_name
                                                                      : named->name;
}

/* One whose info is not a fold's is taken as a single call. */
static struct polls read_fold(const struct slog2_drawable *fold)
{
    double length = span_length(fold->span);
    struct slog2_value calls;
    struct slog2_value inside;
    size_t position = 0;
    if (strcmp(fold->category->specifiers, "lE") != 0 ||
        !slog2_next_value(fold, 'l', &position, &calls) ||
        !slog2_next_value(fold, 'E', &position, &inside) || calls.integer < 1)
        return (struct polls){.calls = 1, .inside = length};
    return (struct polls){.calls = calls.integer, .inside = clamp_double(inside.real, 0, length)};
}

double fold_size(const struct slog2_drawable *fold)
{
    return (double)read_fold(fold).calls;
}

static double calls_before(struct slog2_span span, double calls, double time)
{
    return ceil(calls * clamp_double((time - span.start) / span_length(span), 0, 1));
}

struct calls calls_of_fold(const struct question *question, const struct slog2_drawable *fold)
{
    struct polls polls = read_fold(fold);
    double calls = (double)polls.calls;
    double length = span_length(fold->span);
    if (length == 0)
        return (struct calls){starts_in_scope(question, fold->span.start) ? calls : 0, 0, 1};
    return (struct calls){calls_before(fold->span, calls, question->range.end) -
                              calls_before(fold->span, calls, question->range.start),
                          polls.inside / calls, polls.inside / length};
}

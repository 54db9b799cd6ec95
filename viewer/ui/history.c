#include "viewer/ui/history.h"

#include <string.h>

static void push(struct view_stack *stack, struct view view)
{
    if (stack->count == HISTORY_DEPTH) {
        view_free(&stack->views[0]);
        memmove(stack->views, stack->views + 1, (size_t)--stack->count * sizeof *stack->views);
    }
    stack->views[stack->count++] = view;
}

static void empty(struct view_stack *stack)
{
    while (stack->count > 0)
        view_free(&stack->views[--stack->count]);
}

void history_record(struct history *history, struct view before, const struct view *now)
{
    if (views_equal(&before, now)) {
        view_free(&before);
        return;
    }
    push(&history->past, before);
    empty(&history->future);
}

bool history_travel(struct history *history, struct view *view, bool backwards)
{
    struct view_stack *from = backwards ? &history->past : &history->future;
    if (from->count == 0)
        return false;
    push(backwards ? &history->future : &history->past, *view);
    *view = from->views[--from->count];
    return true;
}

void history_clear(struct history *history)
{
    empty(&history->past);
    empty(&history->future);
}

#include "trace/record/job/guard.h"

#include <time.h>

#include "common/memory.h"
#include "trace/record/own_calls.h"

static const int write_signals[] = {SIGXFSZ, SIGPIPE};

struct guard guard_raise(void)
{
    struct guard guard = {.shield = shield_raise()};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        sigaddset(&signals, write_signals[i]);
    pthread_sigmask(SIG_BLOCK, &signals, &guard.usual_mask);
    sigpending(&guard.was_pending);
    own_call_depth++;
    return guard;
}

void guard_lower(const struct guard *guard)
{
    own_call_depth--;
    sigset_t ours;
    sigemptyset(&ours);
    for (size_t i = 0; i < COUNT_OF(write_signals); i++)
        if (!sigismember(&guard->was_pending, write_signals[i]))
            sigaddset(&ours, write_signals[i]);
    while (sigtimedwait(&ours, NULL, &(struct timespec){0}) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, &guard->usual_mask, NULL);
    shield_lower(guard->shield);
}

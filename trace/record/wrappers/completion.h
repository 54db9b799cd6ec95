/* The Wait and Test calls, before and after the real one. */
#ifndef TRACE_RECORD_WRAPPERS_COMPLETION_H
#define TRACE_RECORD_WRAPPERS_COMPLETION_H

#include "trace/record/wrappers/book.h"

enum { FEW_REQUESTS = 64 };

/* MPI overwrites the handles of what it completes, so they are copied first. That is all that a
 * failed poll does with them: it takes no lock and opens no book. */
struct completion {
    int count;
    const MPI_Request *handles; /* the program's */
    MPI_Request *before;
    MPI_Status *results; /* to give to MPI: the program's, unless it ignores them */
    uint64_t moment;
    void *memory;
    MPI_Request few_handles[FEW_REQUESTS];
    MPI_Status few_statuses[FEW_REQUESTS];
};

/* What MPI says it has completed. The i-th status belongs to the request at places[i], or at i if
 * there are no places. */
struct outcome {
    int count;
    const int *places;
};

bool completion_allocate(struct completion *completion);

/* False if the call is to be left to MPI alone. */
static inline bool completion_prepare(struct completion *completion, int count,
                                      const MPI_Request *handles, MPI_Status *statuses,
                                      bool ignores_statuses)
{
    if (count < 0 || (count > 0 && !handles))
        return false;
    completion->count = count;
    completion->handles = handles;
    completion->before = completion->few_handles;
    completion->results = completion->few_statuses;
    completion->moment = book_moment();
    completion->memory = NULL;
    if (count > FEW_REQUESTS && !completion_allocate(completion))
        return false;
    if (!ignores_statuses)
        completion->results = statuses;
    for (int i = 0; i < count; i++)
        completion->before[i] = handles[i];
    return true;
}

/* Whether MPI has filled in its answers, though perhaps with an error. */
bool has_answered(int result);

void wait_enter(struct call *call, const struct completion *completion);
void wait_leave(struct call *call, struct completion *completion, struct outcome outcome,
                int result);

/* A test that completes nothing has failed, even if it says yes because nothing was active. */
void test_settle(struct call *call, struct completion *completion, struct outcome outcome,
                 int result);

/* The same, with a short cut for the plain no that a polling loop gets. */
static inline void test_leave(struct call *call, struct completion *completion,
                              struct outcome outcome, int result)
{
    if (result == MPI_SUCCESS && outcome.count <= 0 && !completion->memory)
        poll_fail(call);
    else
        test_settle(call, completion, outcome, result);
}

#endif

/* The receives that are posted and not yet in the log.
 *
 * Readers pair the n-th receive of a channel (communicator, source and tag) with its n-th send. MPI
 * pairs in the order of posting, but a program may complete its receives in any order. So when one
 * is completed, those of its channel that its thread posted before it are written first: MPI has
 * matched them by then, though the program has not asked yet.
 *
 * All of this needs the books' lock. */
#ifndef TRACE_RECORD_WRAPPERS_RECEIVES_H
#define TRACE_RECORD_WRAPPERS_RECEIVES_H

#include <pthread.h>
#include <sys/queue.h>

#include "trace/record/wrappers/envelope.h"

TAILQ_HEAD(receive_queue, receive);

struct receive {
    struct envelope envelope;
    MPI_Request request; /* for asking what it has matched; else MPI_REQUEST_NULL */
    bool may_be_cancelled;
    bool is_abandoned;
    uint64_t moment;
    pthread_t poster;            /* which of two threads reached MPI first is not known */
    struct receive_queue *queue; /* NULL unless it is waiting */
    TAILQ_ENTRY(receive) neighbors;
};

void receive_post(struct receive *receive, struct envelope envelope, MPI_Request request);

/* Writes it, unless that has happened. Its envelope must be the message's. */
void receive_complete(struct receive *receive);

/* It has taken no message. */
void receive_withdraw(struct receive *receive);

/* The program is about to free its request, and so will never complete it. A copy takes its place,
 * and is written before the next receive of its channel, or by receives_finish. */
void receive_abandon(struct receive *receive);

void receives_finish(void);

#endif

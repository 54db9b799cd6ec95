/* What is known about MPI's objects, by their handles.
 *
 * MPI may hand a handle out again, to a callback or another thread, before the call that freed it
 * has returned. So a handle can have several entries, and each has its place in one sequence. A
 * call notes book_moment() before it starts, and afterwards finds what the handle meant then. */
#ifndef TRACE_RECORD_WRAPPERS_BOOK_H
#define TRACE_RECORD_WRAPPERS_BOOK_H

#include <pthread.h>

#include "trace/record/wrappers/call.h"

/* A handle is a number in MPICH and a pointer in Open MPI. */
#define HANDLE_KEY(handle) ((uintptr_t)(handle))

#define BOOK_NOW UINT64_MAX

/* The first member of what a book holds. */
struct entry {
    struct entry *next;
    uintptr_t handle;
    uint64_t moment;
};

/* Starts zeroed. */
struct book {
    struct entry **chains;
    size_t count, chain_count;
};

extern _Atomic uint64_t latest_moment;
extern pthread_mutex_t books_mutex;

static inline uint64_t book_moment(void)
{
    return atomic_load_explicit(&latest_moment, memory_order_relaxed);
}

/* One lock guards all books and their entries. Never call MPI under it where there are threads:
 * MPI may hold a lock of its own around a callback. */
static inline void lock_books(void)
{
    if (wrapping.has_threads)
        pthread_mutex_lock(&books_mutex);
}

static inline void unlock_books(void)
{
    if (wrapping.has_threads)
        pthread_mutex_unlock(&books_mutex);
}

/* Like calloc, but complains when it fails. Needs no lock, unlike all below. */
void *book_allocate(size_t count, size_t size);

uint64_t book_next_moment(void);

/* False if memory ran out. */
bool book_add(struct book *book, struct entry *entry, uintptr_t handle);

/* The handle's latest entry that is no later than the moment, or NULL. */
void *book_find(const struct book *book, uintptr_t handle, uint64_t moment);

void book_remove(struct book *book, struct entry *entry);

#endif

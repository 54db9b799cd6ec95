/* Standing in for MPI's functions. A wrapper has both of a call's names, because `use mpi_f08` goes
 * straight to some PMPI_ ones, and so it must find the real call in the next library. */
#ifndef TRACE_RECORD_WRAPPERS_INTERPOSE_H
#define TRACE_RECORD_WRAPPERS_INTERPOSE_H

#include <mpi.h>
#include <stdatomic.h>

/* Weak, so that a program with wrappers of its own still links. */
#define STAND_IN(wrapper) __attribute__((weak, alias(#wrapper), visibility("default")))

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EXPORT_WRAPPER(name)                                                                       \
    extern __typeof__(PMPI_##name) MPI_##name STAND_IN(wrap_##name),                               \
        PMPI_##name STAND_IN(wrap_##name)

/* Declares `next`, the real call. */
#define FIND_NEXT(name)                                                                            \
    static any_function *_Atomic found;                                                            \
    __typeof__(&PMPI_##name) next = (__typeof__(&PMPI_##name))next_function(&found, "PMPI_" #name)
// NOLINTEND(bugprone-macro-parentheses)

typedef void any_function(void);

/* If MPI lacks the call, the result is a function that returns an error. */
any_function *look_up_next(const char *name);

static inline any_function *next_function(any_function *_Atomic *found, const char *name)
{
    any_function *function = atomic_load_explicit(found, memory_order_relaxed);
    if (!function)
        *found = function = look_up_next(name);
    return function;
}

#endif

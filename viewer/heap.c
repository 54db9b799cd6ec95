#include "viewer/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>

#if defined(M_TOP_PAD) && defined(MADV_HUGEPAGE)

enum { HUGE_PAGE = 2 << 20, FRAME_BYTES = 2 * HUGE_PAGE };

/* Takes up the heap below its first huge page, and is never touched. */
static void *volatile filler;

void heap_prepare(void)
{
    /* Nodes come and go by the hundred, and the heap would else shrink and grow with them. */
    mallopt(M_TOP_PAD, HUGE_PAGE + FRAME_BYTES);
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
    mallopt(M_ARENA_MAX, 1);
    char *start = malloc(1);
    if (!start)
        return;
    size_t gap = HUGE_PAGE - (uintptr_t)start % HUGE_PAGE;
    madvise(start + gap, FRAME_BYTES, MADV_HUGEPAGE);
    char *grown = realloc(start, gap);
    filler = grown ? grown : start;
}

#else

void heap_prepare(void)
{
}

#endif

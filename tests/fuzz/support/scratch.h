/* The directory in which an input is tried, which is also its HOME and TMPDIR. */
#ifndef TESTS_FUZZ_SUPPORT_SCRATCH_H
#define TESTS_FUZZ_SUPPORT_SCRATCH_H

#include <stdbool.h>

void scratch_enter(void);

/* Empties it, and goes back to where libFuzzer's own paths start. */
void scratch_leave(void);

bool scratch_holds(const char *path);

#endif

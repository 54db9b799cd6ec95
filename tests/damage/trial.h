/* One run of one command under the caps, and the verdict on it. */
#ifndef TESTS_DAMAGE_TRIAL_H
#define TESTS_DAMAGE_TRIAL_H

#include <stdbool.h>

enum { MOST_WORDS = 16, SAID_ROOM = 4096 };

struct command {
    char *words[MOST_WORDS + 1];
    bool rewrites; /* its input, when it succeeds */
};

struct trial {
    const char *fault; /* NULL if it passed */
    bool is_refusal;
    double seconds; /* of the processor */
    long peak_kib;
    char said[SAID_ROOM]; /* on standard error */
};

/* A refusal must hold `name`. */
void trial_run(struct trial *trial, const struct command *command, const char *name);

#endif

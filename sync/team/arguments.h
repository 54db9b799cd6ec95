/* Flags as Windows spells them, such as /w:100 and /?, for commands that use getopt_long. */
#ifndef SYNC_TEAM_ARGUMENTS_H
#define SYNC_TEAM_ARGUMENTS_H

#include <stddef.h>

#include "common/error.h"

struct slash_flag {
    const char *name;      /* "w" for /w:N; it matches in any letter case */
    const char *long_name; /* "events" for --events=N */
};

struct arguments {
    int count;
    char **words; /* ends in NULL, like argv */
};

/* Copies argv, with the known slash flags in their long forms. A word with a second slash, one
 * that names an existing file and all after "--" stay paths. Fails at what can only be a
 * mistyped flag. It must be freed, even after a failure. */
bool arguments_translate(struct arguments *arguments, int argc, char *const *argv,
                         const struct slash_flag *flags, size_t flag_count, struct error *err);
void arguments_free(struct arguments *arguments);

/* Words the error after getopt_long, with options that begin with ":", returned ':' or '?'.
 * Always false. */
bool arguments_refuse(const struct arguments *arguments, int option, struct error *err);

#endif

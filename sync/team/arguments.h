/* Flags as Windows spells them, such as /w:100 and /?, turned into long options. */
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
    char **words; /* ends in NULL, like argv, and may be rearranged like it */
    char **texts; /* the same, to be freed */
};

/* Copies argv, with the known slash flags in their long forms. A word with a second slash, one
 * that names an existing file and all after "--" stay paths. Fails at what can only be a
 * mistyped flag. It must be freed, even after a failure. */
bool arguments_translate(struct arguments *arguments, int argc, char *const *argv,
                         const struct slash_flag *flags, size_t flag_count, struct error *err);
void arguments_free(struct arguments *arguments);

#endif

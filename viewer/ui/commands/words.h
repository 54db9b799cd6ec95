/* The words of a command, as people type them. */
#ifndef VIEWER_UI_COMMANDS_WORDS_H
#define VIEWER_UI_COMMANDS_WORDS_H

#include <stddef.h>

#include "common/error.h"
#include "common/spelling.h"

#define SPACES " \t\r\n"

struct words {
    char **items;
    size_t count, room;
};

/* At spaces that are not in single or double quotes. They must be freed even if it fails. */
bool split_words(struct words *words, const char *text, struct error *err);
void words_free(struct words *words);

/* Each of these gives a copy for the caller to free. */
char *trimmed(const char *text);
/* Without quotes around it, and with the home directory in place of "~/". */
char *typed_path(const char *text);

/* Changes a name to how the tables spell it: "Colour_Mode" becomes "color-mode". */
void respell(char *name);

/* The place of the one choice that the word is or starts, in any letter case; else -1. The choices
 * end in NULL. */
int choice_named(const char *const *choices, const char *word, size_t length);

/* Finds the name that a typed one is, starts or was meant to be. Offer it each name in turn. */
struct guess {
    const char *typed;
    const char *exact;
    const char *started; /* the first that it is the start of */
    int started_count;
    char started_list[96];
    struct nearest nearest;
};

void guess_offer(struct guess *guess, const char *name);

/* The name, or NULL and an error about the `noun` that ends in `advice` if nothing is near. */
const char *guess_result(const struct guess *guess, const char *noun, const char *advice,
                         struct error *err);

#endif

/* What the word before the cursor could become. */
#ifndef VIEWER_UI_COMMANDS_COMPLETION_H
#define VIEWER_UI_COMMANDS_COMPLETION_H

#include <stdbool.h>
#include <stddef.h>

struct session;

enum completion {
    COMPLETE_NOTHING,
    COMPLETE_COMMAND, /* its name, then its words */
    COMPLETE_COMMAND_NAME,
    COMPLETE_ORDER,
    COMPLETE_CELLS,
    COMPLETE_COLORING,
    COMPLETE_CONVERTER,
    COMPLETE_CATEGORY,
    COMPLETE_TERMS,
    COMPLETE_MAP,
    COMPLETE_SETTING,
    COMPLETE_FILE,
};

/* None when zeroed. */
struct candidates {
    char **items; /* sorted */
    size_t count, room;
    size_t start;  /* where in the line the word that they replace starts */
    size_t chosen; /* counted from 1, once Tab steps through them */
};

/* For `text`, the line up to the cursor. */
struct candidates complete(const struct session *session, enum completion kind, const char *text);
void candidates_free(struct candidates *candidates);

/* The bytes that all of them start with, whatever their case. */
size_t candidates_shared_length(const struct candidates *candidates);

#endif

/* Reads and runs a line of the command language, from the prompt, from -c or from the config. */
#ifndef VIEWER_UI_COMMANDS_RUN_H
#define VIEWER_UI_COMMANDS_RUN_H

#include "viewer/ui/bindings.h"
#include "viewer/ui/prompt.h"

/* What a line asks for: a command, a key's action or, if it is blank, nothing. */
struct request {
    const struct command *command;
    enum action action;
    const char *words; /* the rest of the line */
};

/* Finds what the first word names, which may be both a command and an action. A colon may lead. */
bool name_request(const char *line, struct request *request, struct error *err);

/* Also settles which of the two it is, and that it has words if it needs some. Needs no trace. */
bool parse_request(const char *line, struct request *request, struct error *err);

bool run_request(struct session *session, const struct request *request, struct error *err);
bool run_command(struct session *session, const char *line, struct error *err);

/* Calls `take`, so that one undo takes back what it does. */
bool run_undoably(struct session *session, prompt_callback *take, const char *words,
                  struct error *err);

/* Whether the action only opens a prompt. */
bool asks_for_words(enum action action);

void ask_command(struct session *session, int unused);
bool quit(struct session *session, const char *words, struct error *err);

#endif

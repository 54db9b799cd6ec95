/* A line of input at the foot of the screen, with completion and history. */
#ifndef VIEWER_UI_PROMPT_H
#define VIEWER_UI_PROMPT_H

#include "common/error.h"
#include "viewer/ui/commands/completion.h"
#include "viewer/ui/commands/line_editor.h"
#include "viewer/ui/input.h"

struct session;

/* Takes the words that were entered, without spaces around them; they may be empty. What it changes
 * in the view is undone as one step. Its error takes the hint line. */
typedef bool prompt_callback(struct session *session, const char *words, struct error *err);

/* Searching the help shows as '/', and has a history of its own. */
enum { HELP_SIGN = '?' };

struct past_line {
    char sign;
    char *text;
};

/* Closed when zeroed. */
struct prompt {
    char sign; /* 0 while closed */
    prompt_callback *take;
    struct line_editor line;
    struct candidates candidates; /* of the last Tab */
    struct past_line *past;       /* oldest first */
    size_t past_count, past_room;
    size_t recalled;          /* the past line that is shown, or past_count */
    struct line_editor draft; /* what was typed before Up */
};

/* The sign is the key that opens it: ':', '/', '&' or 'e'. Each has its own history and completion.
 * The line starts as `proposal`, which may be NULL. */
void prompt_open(struct session *session, char sign, const char *proposal, prompt_callback *take);
void prompt_free(struct prompt *prompt);

/* The last line that was entered after that sign; empty if none was. */
const char *prompt_last(const struct prompt *prompt, char sign);
void prompt_remember(struct prompt *prompt, char sign, const char *text);

/* False if the input is not for the prompt. */
bool prompt_handle(struct session *session, const struct input *input);

#endif

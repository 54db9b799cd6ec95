#include "viewer/ui/prompt.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/ui/commands/run.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/session.h"

void prompt_open(struct session *session, char sign, const char *proposal, prompt_callback *take)
{
    struct prompt *prompt = &session->prompt;
    prompt->sign = sign;
    prompt->take = take;
    prompt->recalled = prompt->past_count;
    line_set(&prompt->line, proposal ? proposal : "");
}

static void close_prompt(struct prompt *prompt)
{
    prompt->sign = '\0';
    candidates_free(&prompt->candidates);
}

void prompt_free(struct prompt *prompt)
{
    close_prompt(prompt);
    for (size_t i = 0; i < prompt->past_count; i++)
        free(prompt->past[i].text);
    free(prompt->past);
}

const char *prompt_last(const struct prompt *prompt, char sign)
{
    for (size_t i = prompt->past_count; i-- > 0;)
        if (prompt->past[i].sign == sign)
            return prompt->past[i].text;
    return "";
}

void prompt_remember(struct prompt *prompt, char sign, const char *text)
{
    if (*text != '\0' && strcmp(text, prompt_last(prompt, sign)) != 0)
        must_append(prompt->past, prompt->past_count, prompt->past_room) =
            (struct past_line){sign, must_copy_text(text)};
}

static void recall(struct prompt *prompt, bool older)
{
    if (prompt->recalled == prompt->past_count)
        prompt->draft = prompt->line;
    size_t at = prompt->recalled;
    while (older ? at-- > 0 : ++at < prompt->past_count)
        if (prompt->past[at].sign == prompt->sign) {
            prompt->recalled = at;
            line_set(&prompt->line, prompt->past[at].text);
            return;
        }
    if (!older) {
        prompt->recalled = prompt->past_count;
        prompt->line = prompt->draft;
    }
}

static enum completion completion_after(char sign)
{
    return sign == ':'         ? COMPLETE_COMMAND
           : sign == 'e'       ? COMPLETE_FILE
           : sign == HELP_SIGN ? COMPLETE_COMMAND_NAME
                               : COMPLETE_TERMS;
}

/* Takes the word as far as it is certain. */
static void start_completing(struct session *session)
{
    struct prompt *prompt = &session->prompt;
    struct candidates *candidates = &prompt->candidates;
    char *typed = must_format("%.*s", (int)prompt->line.cursor, prompt->line.text);
    *candidates = complete(session, completion_after(prompt->sign), typed);
    if (candidates->count == 1) {
        const char *word = candidates->items[0];
        line_replace(&prompt->line, candidates->start, word);
        if (!strchr("/=<>", word[strlen(word) - 1]))
            line_edit(&prompt->line, ' ');
        candidates_free(candidates);
    } else if (candidates->count > 1) {
        char *shared =
            must_format("%.*s", (int)candidates_shared_length(candidates), candidates->items[0]);
        if (strcasestr(shared, typed + candidates->start))
            line_replace(&prompt->line, candidates->start, shared);
        free(shared);
    }
    free(typed);
}

static void step_through_candidates(struct prompt *prompt, bool backwards)
{
    struct candidates *candidates = &prompt->candidates;
    if (backwards)
        candidates->chosen = candidates->chosen > 1 ? candidates->chosen - 1 : candidates->count;
    else
        candidates->chosen = candidates->chosen % candidates->count + 1;
    line_replace(&prompt->line, candidates->start, candidates->items[candidates->chosen - 1]);
}

static void submit(struct session *session)
{
    struct prompt *prompt = &session->prompt;
    char *words = trimmed(prompt->line.text);
    prompt_remember(prompt, prompt->sign, words);
    close_prompt(prompt);
    struct error err = {""};
    /* Commands see to their own undoing: one of them is :undo. */
    if (!(prompt->take == run_command ? run_command(session, words, &err)
                                      : run_undoably(session, prompt->take, words, &err)))
        session_notice(session, "%.250s", err.text);
    free(words);
}

static void take_key(struct session *session, int key)
{
    struct prompt *prompt = &session->prompt;
    bool is_tab = key == TAB_KEY || key == BACK_TAB_KEY;
    if (!is_tab)
        candidates_free(&prompt->candidates);
    if (is_tab && prompt->candidates.count > 0)
        step_through_candidates(prompt, key == BACK_TAB_KEY);
    else if (is_tab)
        start_completing(session);
    else if (key == ENTER_KEY)
        submit(session);
    else if (key == ESCAPE_KEY || key == CONTROL('C') || key == CONTROL('G') ||
             (key == BACKSPACE_KEY && prompt->line.text[0] == '\0'))
        close_prompt(prompt);
    else if (key == UP_KEY || key == DOWN_KEY || key == CONTROL('P') || key == CONTROL('N'))
        recall(prompt, key == UP_KEY || key == CONTROL('P'));
    else
        line_edit(&prompt->line, key);
}

/* Pasted text is only ever text: it runs nothing, and its letters are not keys. */
static bool take_pasted(struct session *session, int key)
{
    struct prompt *prompt = &session->prompt;
    if (prompt->sign == '\0') {
        session_notice(session, "Press : or / first to paste text.");
        return true;
    }
    candidates_free(&prompt->candidates);
    if (key == ENTER_KEY || key == TAB_KEY)
        line_edit(&prompt->line, ' ');
    else if (key >= ' ' && key != BACKSPACE_KEY && key < LEFT_KEY)
        line_edit(&prompt->line, key);
    return true;
}

bool prompt_handle(struct session *session, const struct input *input)
{
    if (input->kind == INPUT_KEY && input->pasted)
        return take_pasted(session, input->key);
    if (session->prompt.sign == '\0')
        return false;
    if (input->kind == INPUT_PRESS)
        close_prompt(&session->prompt);
    enum action action = action_of_key(input->key);
    if (input->kind != INPUT_KEY || action == ACTION_REPAINT || action == ACTION_SUSPEND)
        return false;
    take_key(session, input->key);
    return true;
}

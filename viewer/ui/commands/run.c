#include "viewer/ui/commands/run.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/ui/commands/words.h"
#include "viewer/ui/session.h"

enum { NAME_ROOM = 64 };

static const struct command *command_named(const char *name)
{
    const struct command *command;
    for (size_t i = 0; (command = command_at(i)) && strcmp(command->name, name) != 0;)
        i++;
    return command;
}

static enum action action_named(const char *name)
{
    for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        if (strcmp(binding_of((enum action)action)->name, name) == 0)
            return (enum action)action;
    return ACTION_NONE;
}

/* With words after it, a prefix need only be unique among the commands that take some. */
static const char *full_name(const char *typed, bool has_words, struct error *err)
{
    struct guess guess = {.typed = typed};
    for (size_t i = 0; command_at(i); i++)
        guess_offer(&guess, command_at(i)->name);
    bool is_found = has_words && guess.started_count > 0 && action_named(typed) == ACTION_NONE;
    for (int action = ACTION_NONE + 1; !is_found && action < ACTION_COUNT; action++) {
        const char *name = binding_of((enum action)action)->name;
        if (!command_named(name))
            guess_offer(&guess, name);
    }
    return guess_result(&guess, "command", "the help lists them, and so does --keys", err);
}

bool name_request(const char *line, struct request *request, struct error *err)
{
    line += strspn(line, ":" SPACES);
    *request = (struct request){.words = line};
    if (*line == '\0')
        return true;
    if (strchr("0123456789.-", *line)) {
        request->command = command_named("time");
        return true;
    }
    size_t length = strcspn(line, SPACES);
    request->words = line + length + strspn(line + length, SPACES);
    char typed[NAME_ROOM];
    snprintf(typed, sizeof typed, "%.*s", (int)length, line);
    respell(typed);
    const char *name = full_name(strcmp(typed, "q!") == 0 ? "quit" : typed, *request->words, err);
    if (!name)
        return false;
    request->command = command_named(name);
    request->action = action_named(name);
    return true;
}

static bool needs_words(const struct command *command)
{
    size_t length = strlen(command->words);
    return length > 0 && !(command->words[0] == '[' && command->words[length - 1] == ']');
}

bool parse_request(const char *line, struct request *request, struct error *err)
{
    if (!name_request(line, request, err))
        return false;
    const struct command *command = request->command;
    bool has_words = *request->words != '\0';
    if (has_words && !(command && *command->words))
        return error_set(err, ":%s takes no words",
                         command ? command->name : binding_of(request->action)->name);
    if (command && (has_words || !needs_words(command)))
        request->action = ACTION_NONE;
    else if (request->action != ACTION_NONE)
        request->command = NULL;
    else if (command)
        return error_set(err, "write %s  (%s)", usage_of(command).text, command->help);
    return true;
}

bool run_undoably(struct session *session, prompt_callback *take, const char *words,
                  struct error *err)
{
    struct view before = view_copy(&session->view);
    bool done = take(session, words, err);
    history_record(&session->history, before, &session->view);
    session_refresh(session);
    return done;
}

bool run_request(struct session *session, const struct request *request, struct error *err)
{
    const struct command *command = request->command;
    if (request->action != ACTION_NONE)
        session_act(session, request->action);
    if (!command)
        return true;
    char *words = trimmed(request->words);
    bool done = command->acts_outside ? command->run(session, words, err)
                                      : run_undoably(session, command->run, words, err);
    free(words);
    return done;
}

bool run_command(struct session *session, const char *line, struct error *err)
{
    struct request request;
    return parse_request(line, &request, err) && run_request(session, &request, err);
}

bool asks_for_words(enum action action)
{
    return action == ACTION_COMMAND || action == ACTION_EXPORT || action == ACTION_FIND ||
           action == ACTION_FILTER;
}

void ask_command(struct session *session, int unused)
{
    (void)unused;
    prompt_open(session, ':', NULL, run_command);
}

bool quit(struct session *session, const char *words, struct error *err)
{
    (void)words;
    (void)err;
    quit_after_export(session);
    return true;
}

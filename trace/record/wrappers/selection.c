/* Which calls the words of --only and --skip stand for. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "trace/record/job/guard.h"
#include "trace/record/wrappers/states.h"

enum { P2P = 1, POLL = 2, COLLECTIVE = 4, RMA = 8, IO = 16, OTHER = 32 };

static unsigned class_named(const char *word)
{
    static const char *const words[] = {"p2p", "poll", "collective", "rma", "io", "other"};
    for (unsigned i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(word, words[i]) == 0)
            return 1U << i;
    return 0;
}

/* A poll that succeeds does the work of its class, and one that fails is only a poll. */
static unsigned class_of_success(const char *name)
{
    static const unsigned classes[] = {[CALL_POINT_TO_POINT] = P2P,
                                       [CALL_POLL] = P2P,
                                       [CALL_COLLECTIVE] = COLLECTIVE,
                                       [CALL_IO] = IO,
                                       [CALL_OTHER] = OTHER};
    return is_one_sided(name) ? RMA : classes[call_class_of(name)];
}

/* Returns whether the word stands for any call. */
static bool apply_word(struct selection *selection, const char *word, bool is_wanted)
{
    unsigned class = class_named(word);
    bool has_matched = class != 0;
    for (enum call_id id = 0; id < CALL_ID_COUNT; id++) {
        const char *name = call_name(id);
        bool is_named = !class && name_matches(name, word);
        bool as_poll = class == POLL && call_class_of(name) == CALL_POLL;
        if (is_named || class == class_of_success(name) || (as_poll && is_wanted))
            selection->calls[id] = is_wanted;
        if (is_named || as_poll)
            selection->failed_polls[id] = is_wanted;
        has_matched |= is_named;
    }
    return has_matched;
}

/* Adds the words that stand for nothing to `strays`. */
static void apply_list(struct selection *selection, const char *list, bool is_wanted,
                       char strays[SETTING_TEXT_SIZE])
{
    char words[SETTING_TEXT_SIZE];
    char *rest;
    snprintf(words, sizeof words, "%s", list);
    for (char *word = strtok_r(words, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        size_t used = strlen(strays);
        if (!apply_word(selection, word, is_wanted))
            snprintf(strays + used, SETTING_TEXT_SIZE - used, "%s'%s'", used ? ", " : "", word);
    }
}

void select_calls(struct selection *selection, const char *only, const char *skip)
{
    bool wants_all = only[strspn(only, ", ")] == '\0';
    for (enum call_id id = 0; id < CALL_ID_COUNT; id++)
        selection->calls[id] = selection->failed_polls[id] = wants_all;

    char strays[SETTING_TEXT_SIZE] = "";
    apply_list(selection, only, true, strays);
    apply_list(selection, skip, false, strays);
    if (*strays)
        announce("no recorded call matches %s; --only and --skip take names such as "
                 "MPI_Send or 'Test*', and p2p, poll, collective, rma, io and other",
                 strays);

    selection->messages = false;
    for (enum call_id id = 0; id < CALL_ID_COUNT; id++)
        if (selection->calls[id] && call_class_of(call_name(id)) == CALL_POINT_TO_POINT)
            selection->messages = true;
}

/* Which calls the words of --only and --skip stand for. */
#include "trace/record/wrappers/selection.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "trace/record/wrappers/states.h"

enum { P2P = 1, POLL = 2, COLLECTIVE = 4, RMA = 8, IO = 16, OTHER = 32 };
enum { STRAYS_SIZE = 200 };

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

/* Returns whether any word stands for a call, and adds those that do not to `strays`. */
static bool apply_list(struct selection *selection, const char *list, bool is_wanted,
                       char strays[STRAYS_SIZE])
{
    char words[SETTING_TEXT_SIZE];
    char *rest;
    bool has_matched = false;
    snprintf(words, sizeof words, "%s", list);
    for (char *word = strtok_r(words, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        size_t used = strlen(strays);
        if (apply_word(selection, word, is_wanted))
            has_matched = true;
        else
            snprintf(strays + used, STRAYS_SIZE - used, "%s'%s'", used ? ", " : "", word);
    }
    return has_matched;
}

bool check_call_lists(const char *only, const char *skip, struct error *err)
{
    struct selection unused;
    char strays[STRAYS_SIZE] = "";
    apply_list(&unused, only, true, strays);
    apply_list(&unused, skip, false, strays);
    return !*strays || error_set(err,
                                 "no recorded call matches %s; use names such as MPI_Send or "
                                 "'Test*', or p2p, poll, collective, rma, io and other",
                                 strays);
}

void select_calls(struct selection *selection, const char *only, const char *skip)
{
    char strays[STRAYS_SIZE] = "";
    *selection = (struct selection){0};
    if (!apply_list(selection, only, true, strays))
        apply_word(selection, "*", true);
    apply_list(selection, skip, false, strays);

    /* The analyses take each rank's start and end from these. */
    selection->calls[ID_Init] = selection->calls[ID_Init_thread] = true;
    selection->calls[ID_Finalize] = true;

    for (enum call_id id = 0; id < CALL_ID_COUNT; id++)
        if (selection->calls[id] && call_class_of(call_name(id)) == CALL_POINT_TO_POINT)
            selection->messages = true;
}

#include "trace/clog2/tool_meanings.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/key_table.h"
#include "common/memory.h"
#include "common/poll_run.h"
#include "trace/mpe_states.h"

static struct clog2_meaning *entry_for(struct clog2_meanings *meanings, int32_t event, bool *is_new)
{
    struct key key = {.c = (uint32_t)event};
    uint32_t place = key_table_find(&meanings->by_event, key);
    *is_new = place == KEY_ABSENT;
    if (*is_new) {
        place = (uint32_t)meanings->count;
        must_append(meanings->items, meanings->count, meanings->room) =
            (struct clog2_meaning){.event = event};
        key_table_must_put(&meanings->by_event, key, place);
    }
    return &meanings->items[place];
}

static void define(struct clog2_meaning *meaning, enum clog2_role role,
                   const struct clog2_definition *definition)
{
    meaning->role = role;
    meaning->definition = *definition;
    meaning->starts_poll = role == CLOG2_STARTS_STATE && is_foldable(definition->name);
}

static void learn(struct clog2_meanings *meanings, int32_t event, enum clog2_role role,
                  const struct clog2_definition *definition)
{
    struct clog2_meaning *meaning = entry_for(meanings, event, &(bool){false});
    define(meaning, role, definition);
    meaning->is_from_log = true;
}

void clog2_meanings_learn(struct clog2_meanings *meanings, const struct clog2_record *record)
{
    const struct clog2_definition *definition = &record->definition;
    if (record->type == CLOG2_EVENT_DEFINITION) {
        learn(meanings, definition->event, CLOG2_SOLO, definition);
    } else {
        learn(meanings, definition->event, CLOG2_STARTS_STATE, definition);
        learn(meanings, definition->end_event, CLOG2_ENDS_STATE, definition);
    }
}

/* A log that lays out its event IDs in another way is not from MPE's wrappers. */
static bool may_be_standard(const struct clog2_preamble *preamble, int32_t event)
{
    if (event < MPE_FIRST_STATE_EVENT)
        return preamble->known_solo_start == MPE_FIRST_SOLO_EVENT;
    return preamble->known_event_start == MPE_FIRST_STATE_EVENT &&
           event < preamble->user_event_start;
}

static void define_as_standard(struct clog2_meaning *meaning)
{
    struct mpe_definition standard;
    if (!mpe_definition_of(meaning->event, &standard))
        return;
    struct clog2_definition definition = {.event = meaning->event};
    snprintf(definition.color, CLOG2_COLOR_SIZE, "%s", standard.color);
    snprintf(definition.name, CLOG2_NAME_SIZE, "%s", standard.name);
    snprintf(definition.format, CLOG2_FORMAT_SIZE, "%s", standard.format);
    if (standard.is_solo) {
        define(meaning, CLOG2_SOLO, &definition);
        return;
    }
    definition.state = meaning->event / 2;
    definition.event = 2 * definition.state;
    definition.end_event = definition.event + 1;
    define(meaning, meaning->event == definition.event ? CLOG2_STARTS_STATE : CLOG2_ENDS_STATE,
           &definition);
}

const struct clog2_meaning *clog2_meaning_of(struct clog2_meanings *meanings, int32_t event)
{
    bool is_new;
    struct clog2_meaning *meaning = entry_for(meanings, event, &is_new);
    if (is_new && may_be_standard(meanings->preamble, event))
        define_as_standard(meaning);
    return meaning;
}

void clog2_meanings_free(struct clog2_meanings *meanings)
{
    free(meanings->items);
    key_table_free(&meanings->by_event);
    *meanings = (struct clog2_meanings){0};
}

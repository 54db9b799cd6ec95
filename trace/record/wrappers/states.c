#include "trace/record/wrappers/states.h"

#include <stdio.h>
#include <string.h>

#include "trace/mpe_states.h"

_Atomic int32_t state_events[CALL_ID_COUNT];
FAST_THREAD_LOCAL bool has_state[CALL_ID_COUNT], has_fold[CALL_ID_COUNT];

static const char *class_color(const char *name)
{
    static const char *const colors[] = {[CALL_POINT_TO_POINT] = "CadetBlue",
                                         [CALL_POLL] = "goldenrod",
                                         [CALL_COLLECTIVE] = "MediumOrchid",
                                         [CALL_IO] = "sienna",
                                         [CALL_OTHER] = "SlateGray"};
    return is_one_sided(name) ? "salmon" : colors[call_class_of(name)];
}

struct look {
    int32_t event;
    const char *color;
};

/* White is the arrows' colour, and MPE's for every call that it gave no thought. */
static struct look look_of(enum call_id id)
{
    struct mpe_definition known;
    const char *name = call_name(id);
    int32_t event = mpe_state_named(name, &known);
    if (event == MPE_NO_STATE)
        return (struct look){CLOG2_FIRST_OWN_EVENT + 2 * (int32_t)id, class_color(name)};
    return (struct look){event,
                         strcmp(known.color, "white") == 0 ? class_color(name) : known.color};
}

void define_state(enum call_id id)
{
    struct look look = look_of(id);
    record_state_definition(look.event, look.event + 1, call_name(id), look.color, "");
    state_events[id] = look.event;
    has_state[id] = true;
}

void define_fold(enum call_id id)
{
    int32_t event = CLOG2_FIRST_FOLD_EVENT + 2 * (int32_t)id;
    char name[2 * CLOG2_NAME_SIZE];
    /* Its full name would push the suffix out of a definition. */
    const char *base = id == ID_Request_get_status ? "MPI_Request_status" : call_name(id);
    snprintf(name, sizeof name, "%s" FOLD_SUFFIX, base);
    record_state_definition(event, event + 1, name, look_of(id).color, FOLD_FORMAT);
    has_fold[id] = true;
}

/* What the event IDs of a CLOG or CLOG2 log mean: the start or the end of a state, or a mark.
 * Categories get the indices, names and colours that MPE's converters give them. */
#ifndef TRACE_MPE_CATEGORIES_H
#define TRACE_MPE_CATEGORIES_H

#include "trace/event_log.h"

struct id_range {
    int32_t first, count; /* a state counts once and takes two IDs */
};

/* The ranges whose categories are numbered before any record is read, in that order. */
enum { KNOWN_STATES, USER_STATES, KNOWN_SOLOS, USER_SOLOS, ID_RANGE_COUNT };

struct mpe_numbering {
    struct id_range ranges[ID_RANGE_COUNT];
    bool is_standard;  /* the known ranges are those of mpe_states.h */
    bool has_wrappers; /* else a program may use the IDs of MPI calls for itself */
};

/* An empty name or an unknown colour is made up. */
struct mpe_description {
    const char *name, *color, *format;
};

struct event_meaning {
    uint32_t category;
    uint8_t kind;     /* an event_kind */
    bool is_assigned; /* the rest is valid */
    bool is_settled;  /* its category waits for no default colour */
};

/* IDs from -NEAR_ID_BIAS on have their place in `meanings` without a search. */
enum { NEAR_ID_BIAS = 16, NEAR_ID_COUNT = 8192 };

struct mpe_categories {
    struct event_log *log;
    struct mpe_numbering numbering;
    struct event_meaning *meanings;
    size_t meaning_count, meaning_room;
    struct key_table far_ids; /* to their places in `meanings` */
    int32_t next_index;
    uint32_t next_color, guess_count;
    bool (*look_ahead)(struct event_log *log); /* NULL once it has seen all */
    struct key_table foreseen;
};

/* `look_ahead` is called when an event has no definition yet. It makes a pass of its own over the
 * log, a record for each call, for the mpe_foresee functions, and returns false at the end. */
void mpe_categories_init(struct mpe_categories *categories, struct event_log *log,
                         struct mpe_numbering numbering, bool (*look_ahead)(struct event_log *log));
void mpe_categories_free(struct mpe_categories *categories);

/* At the end of the log: remarks on the categories that it never named. */
void mpe_categories_finish(struct mpe_categories *categories);

void mpe_describe_state(struct mpe_categories *categories, int32_t start, int32_t end,
                        struct mpe_description description);
void mpe_describe_solo(struct mpe_categories *categories, int32_t id,
                       struct mpe_description description);

void mpe_foresee_state(struct mpe_categories *categories, int32_t start, int32_t end);
void mpe_foresee_solo(struct mpe_categories *categories, int32_t id);
void mpe_foresee_use(struct mpe_categories *categories, int32_t id);

bool mpe_interpret_slowly(struct mpe_categories *categories, int32_t id, struct event *event);

/* mpe_interpret for a common ID whose meaning is settled; false for any other. */
static inline bool mpe_recall(const struct mpe_categories *categories, int32_t id,
                              struct event *event)
{
    uint32_t place = (uint32_t)id + NEAR_ID_BIAS;
    if (place >= NEAR_ID_COUNT || !categories->meanings[place].is_settled)
        return false;
    event->kind = categories->meanings[place].kind;
    event->category = categories->meanings[place].category;
    return true;
}

/* Sets the event's kind and category. False, with a remark, if it is to be skipped. */
static inline bool mpe_interpret(struct mpe_categories *categories, int32_t id, struct event *event)
{
    return mpe_recall(categories, id, event) || mpe_interpret_slowly(categories, id, event);
}

#endif

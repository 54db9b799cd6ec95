#include "trace/mpe_categories.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/color_names.h"
#include "common/key_table.h"
#include "common/memory.h"
#include "trace/mpe_states.h"

enum {
    NULL_EVENT = -1,
    NO_INDEX = 0,
    MAX_RANGE_COUNT = 1 << 24, /* keeps indices within 32 bits, whatever a preamble claims */
    MAX_GUESSES = 4096,        /* more undefined IDs than this are damage */
    TEXT_ROOM = 64,
};

/* The IDs of one category. A mark's are equal. */
struct id_pair {
    int32_t start, end;
};

/* IDs and their meanings */

static bool is_mark(struct id_pair ids)
{
    return ids.start == ids.end;
}

static uint32_t place_of(const struct mpe_categories *categories, int32_t id)
{
    uint32_t place = (uint32_t)id + NEAR_ID_BIAS;
    return place < NEAR_ID_COUNT ? place
                                 : key_table_find(&categories->far_ids, (struct key){.a = place});
}

static struct event_meaning meaning_of(const struct mpe_categories *categories, int32_t id)
{
    uint32_t place = place_of(categories, id);
    return place == KEY_ABSENT ? (struct event_meaning){0} : categories->meanings[place];
}

static void set_meaning(struct mpe_categories *categories, int32_t id, struct event_meaning meaning)
{
    uint32_t place = place_of(categories, id);
    if (place != KEY_ABSENT) {
        categories->meanings[place] = meaning;
        return;
    }
    struct key key = {.a = (uint32_t)id + NEAR_ID_BIAS};
    key_table_must_put(&categories->far_ids, key, (uint32_t)categories->meaning_count);
    must_append(categories->meanings, categories->meaning_count, categories->meaning_room) =
        meaning;
}

static bool are_free(const struct mpe_categories *categories, struct id_pair ids)
{
    return !meaning_of(categories, ids.start).is_assigned &&
           !meaning_of(categories, ids.end).is_assigned;
}

/* Whether the IDs belong to one category already, each in this role. */
static bool are_one_category(const struct mpe_categories *categories, struct id_pair ids)
{
    struct event_meaning start = meaning_of(categories, ids.start);
    struct event_meaning end = meaning_of(categories, ids.end);
    if (!start.is_assigned || !end.is_assigned || start.category != end.category)
        return false;
    return is_mark(ids) ? end.kind == EVENT_MARK
                        : start.kind == EVENT_ENTER && end.kind == EVENT_LEAVE;
}

/* The index that a range holds for the ID, with all the IDs of that category, or NO_INDEX. */
static int32_t reserved_index(const struct mpe_numbering *numbering, int32_t id,
                              struct id_pair *ids)
{
    int32_t index = NO_INDEX;
    int32_t first_index = MESSAGE_CATEGORY + 1;
    for (int i = 0; i < ID_RANGE_COUNT; i++) { /* where ranges overlap, the last wins */
        struct id_range range = numbering->ranges[i];
        int64_t width = i == KNOWN_STATES || i == USER_STATES ? 2 : 1;
        int64_t offset = (int64_t)id - range.first;
        int64_t start = id - offset % width;
        if (offset >= 0 && offset / width < range.count && start + width - 1 <= INT32_MAX) {
            index = first_index + (int32_t)(offset / width);
            *ids = (struct id_pair){(int32_t)start, (int32_t)(start + width - 1)};
        }
        first_index += range.count;
    }
    return index;
}

/* Categories */

static int32_t take_index(struct mpe_categories *categories, struct id_pair ids)
{
    struct id_pair reserved = {0};
    int32_t index = reserved_index(&categories->numbering, ids.start, &reserved);
    bool fits = index != NO_INDEX && reserved.start == ids.start && reserved.end == ids.end;
    return fits && are_free(categories, ids) ? index : categories->next_index++;
}

static void make_up_name(char name[TEXT_ROOM], int32_t index)
{
    snprintf(name, TEXT_ROOM, "UnknownType-%" PRId32, index);
}

static bool has_made_up_name(const struct category_definition *category)
{
    char made_up[TEXT_ROOM];
    make_up_name(made_up, category->index);
    return strcmp(category->name, made_up) == 0;
}

/* Its colour is only lent: MPE's converters take a default with a category's first drawable. */
static uint32_t add_category(struct mpe_categories *categories, struct id_pair ids, int32_t index)
{
    char name[TEXT_ROOM];
    make_up_name(name, index);
    uint32_t place = define_category(&categories->log->definitions, index, is_mark(ids), name,
                                     default_color((uint32_t)index), "");
    set_meaning(categories, ids.start, (struct event_meaning){place, EVENT_ENTER, true, true});
    set_meaning(
        categories, ids.end,
        (struct event_meaning){place, is_mark(ids) ? EVENT_MARK : EVENT_LEAVE, true, false});
    return place;
}

static void settle(struct mpe_categories *categories, int32_t id)
{
    categories->meanings[place_of(categories, id)].is_settled = true;
}

static const char *trim(char out[TEXT_ROOM], const char *text)
{
    while (*text && (unsigned char)*text <= ' ')
        text++;
    size_t length = strnlen(text, TEXT_ROOM - 1);
    while (length > 0 && (unsigned char)text[length - 1] <= ' ')
        length--;
    memcpy(out, text, length);
    out[length] = '\0';
    return out;
}

static void rename_category(struct mpe_categories *categories, uint32_t place,
                            struct mpe_description description)
{
    struct definitions *definitions = &categories->log->definitions;
    char name[TEXT_ROOM];
    char format[TEXT_ROOM];
    uint32_t rgb;
    if (!*trim(name, description.name))
        make_up_name(name, definitions->categories[place].index);
    if (!color_named(description.color, &rgb))
        rgb = default_color(categories->next_color++);
    redefine_category(definitions, place, name, rgb, trim(format, description.format));
}

static void describe(struct mpe_categories *categories, struct id_pair ids,
                     struct mpe_description description)
{
    if (!are_one_category(categories, ids))
        add_category(categories, ids, take_index(categories, ids));
    rename_category(categories, meaning_of(categories, ids.end).category, description);
    settle(categories, ids.end);
}

void mpe_describe_state(struct mpe_categories *categories, int32_t start, int32_t end,
                        struct mpe_description description)
{
    describe(categories, (struct id_pair){start, end}, description);
}

void mpe_describe_solo(struct mpe_categories *categories, int32_t id,
                       struct mpe_description description)
{
    describe(categories, (struct id_pair){id, id}, description);
}

/* Looking ahead */

enum foresight { FORESEEN_USE, FORESEEN_START, FORESEEN_END };

static struct key foresight_key(int32_t id, enum foresight what)
{
    return (struct key){.a = (uint32_t)id, .c = what};
}

static uint32_t foreseen(const struct mpe_categories *categories, int32_t id, enum foresight what)
{
    return key_table_find(&categories->foreseen, foresight_key(id, what));
}

static void foresee(struct mpe_categories *categories, int32_t id, enum foresight what,
                    int32_t other_id)
{
    if (other_id != NULL_EVENT && foreseen(categories, id, what) == KEY_ABSENT)
        key_table_must_put(&categories->foreseen, foresight_key(id, what), (uint32_t)other_id);
}

void mpe_foresee_state(struct mpe_categories *categories, int32_t start, int32_t end)
{
    foresee(categories, start, FORESEEN_START, end);
    foresee(categories, end, FORESEEN_END, start);
}

void mpe_foresee_solo(struct mpe_categories *categories, int32_t id)
{
    mpe_foresee_state(categories, id, id);
}

void mpe_foresee_use(struct mpe_categories *categories, int32_t id)
{
    foresee(categories, id, FORESEEN_USE, id);
}

/* Events that come before their definition, or without one */

static bool adopt_standard(struct mpe_categories *categories, int32_t id)
{
    const struct mpe_numbering *numbering = &categories->numbering;
    struct mpe_definition standard;
    struct id_pair ids = {0};
    int32_t index = reserved_index(numbering, id, &ids);
    if (!numbering->is_standard || index == NO_INDEX || !mpe_definition_of(id, &standard) ||
        standard.is_solo != is_mark(ids) || !are_free(categories, ids) ||
        !(numbering->has_wrappers || ids.start == MPE_SPILL_EVENT))
        return false;
    rename_category(categories, add_category(categories, ids, index),
                    (struct mpe_description){standard.name, standard.color, standard.format});
    return true;
}

/* Most late definitions only name a reserved pair. Seeing its end spares a pass over the log. */
static void look_ahead_for(struct mpe_categories *categories, int32_t id)
{
    struct id_pair ids = {0};
    bool is_likely = reserved_index(&categories->numbering, id, &ids) != NO_INDEX &&
                     id != ids.end && categories->guess_count < MAX_GUESSES;
    while (categories->look_ahead) {
        if (is_likely && foreseen(categories, ids.end, FORESEEN_USE) != KEY_ABSENT)
            return;
        if (!categories->look_ahead(categories->log))
            categories->look_ahead = NULL;
    }
}

static bool adopt_foreseen(struct mpe_categories *categories, int32_t id)
{
    look_ahead_for(categories, id);
    uint32_t end = foreseen(categories, id, FORESEEN_START);
    uint32_t start = foreseen(categories, id, FORESEEN_END);
    struct id_pair ids = end != KEY_ABSENT ? (struct id_pair){id, (int32_t)end}
                                           : (struct id_pair){(int32_t)start, id};
    if ((start == KEY_ABSENT && end == KEY_ABSENT) || !are_free(categories, ids))
        return false;
    add_category(categories, ids, take_index(categories, ids));
    return true;
}

static bool is_never_defined(const struct mpe_categories *categories, int32_t id)
{
    return !meaning_of(categories, id).is_assigned &&
           foreseen(categories, id, FORESEEN_START) == KEY_ABSENT &&
           foreseen(categories, id, FORESEEN_END) == KEY_ABSENT;
}

/* MPE hands out the IDs of user states in pairs, up to the first ID of user solo events. */
static struct id_pair likely_ids(const struct mpe_numbering *numbering, int32_t id)
{
    struct id_range solos = numbering->ranges[USER_SOLOS];
    int64_t offset = (int64_t)id - numbering->ranges[USER_STATES].first;
    if (offset < 0 || id >= solos.first)
        return (struct id_pair){id, id};
    int32_t start = id - (int32_t)(offset % 2);
    return (struct id_pair){start, start + 1};
}

/* An ID whose partner never occurs is no state's. As a mark, each of its events is still seen. */
static bool adopt_by_guess(struct mpe_categories *categories, int32_t id)
{
    if (categories->guess_count == MAX_GUESSES)
        return false;
    categories->guess_count++;
    struct id_pair ids = likely_ids(&categories->numbering, id);
    int32_t index = reserved_index(&categories->numbering, id, &ids);
    int32_t partner = id == ids.start ? ids.end : ids.start;
    bool is_free = is_never_defined(categories, partner);
    if (index == NO_INDEX || !is_free)
        index = categories->next_index++;
    if (is_free && foreseen(categories, partner, FORESEEN_USE) != KEY_ABSENT) {
        add_category(categories, ids, index);
    } else {
        add_category(categories, (struct id_pair){id, id}, index);
        settle(categories, id); /* MPE's converters draw nothing here, and so take no colour */
    }
    return true;
}

static void take_default_color(struct mpe_categories *categories, int32_t id, uint32_t place)
{
    struct category_definition *category = &categories->log->definitions.categories[place];
    uint32_t rgb = default_color(categories->next_color++);
    if (has_made_up_name(category)) /* a standard state only uses up its turn */
        category->rgb = rgb;
    settle(categories, id);
}

bool mpe_interpret_slowly(struct mpe_categories *categories, int32_t id, struct event *event)
{
    struct event_meaning meaning = meaning_of(categories, id);
    if (!meaning.is_assigned) {
        if (id == NULL_EVENT ||
            !(adopt_standard(categories, id) || adopt_foreseen(categories, id) ||
              adopt_by_guess(categories, id))) {
            remark(&categories->log->remarks, "Skipped events without a usable ID", 1);
            return false;
        }
        meaning = meaning_of(categories, id);
    }
    if (!meaning.is_settled)
        take_default_color(categories, id, meaning.category);
    event->kind = meaning.kind;
    event->category = meaning.category;
    return true;
}

void mpe_categories_init(struct mpe_categories *categories, struct event_log *log,
                         struct mpe_numbering numbering, bool (*look_ahead)(struct event_log *log))
{
    *categories = (struct mpe_categories){
        .log = log,
        .numbering = numbering,
        .meanings = must_allocate(NEAR_ID_COUNT, sizeof *categories->meanings),
        .meaning_count = NEAR_ID_COUNT,
        .meaning_room = NEAR_ID_COUNT,
        .next_index = MESSAGE_CATEGORY + 1,
        .look_ahead = look_ahead,
    };
    for (int i = 0; i < ID_RANGE_COUNT; i++) {
        int32_t *count = &categories->numbering.ranges[i].count;
        if (*count < 0 || *count > MAX_RANGE_COUNT)
            *count = 0;
        categories->next_index += *count;
    }
}

void mpe_categories_finish(struct mpe_categories *categories)
{
    struct event_log *log = categories->log;
    for (size_t i = 0; i < log->definitions.category_count; i++)
        remark(&log->remarks, "Made up names for undefined categories",
               has_made_up_name(&log->definitions.categories[i]));
}

void mpe_categories_free(struct mpe_categories *categories)
{
    free(categories->meanings);
    key_table_free(&categories->far_ids);
    key_table_free(&categories->foreseen);
}

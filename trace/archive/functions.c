#include "trace/archive/functions.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/color_names.h"
#include "common/hash.h"
#include "common/key_table.h"
#include "common/memory.h"
#include "trace/mpe_states.h"

enum { LONGEST_NAME = 4000 }; /* C++ templates can outgrow a string of SLOG2 */

void functions_free(struct functions *functions)
{
    for (size_t i = 0; i < functions->count; i++)
        free(functions->items[i].name);
    free(functions->items);
    key_table_free(&functions->by_id);
    key_table_free(&functions->categories_by_name);
}

static char *copy_name(const char *name)
{
    size_t length = strnlen(name, LONGEST_NAME);
    while (length > 0 && (name[length] & 0xc0) == 0x80)
        length--;
    return memcpy(must_allocate(length + 1, 1), name, length);
}

void functions_add(struct functions *functions, uint32_t scope, uint32_t id, const char *name)
{
    char numbered[32];
    if (!name || !*name) {
        snprintf(numbered, sizeof numbered, "Function %" PRIu32, id);
        name = numbered;
    }
    key_table_must_put(&functions->by_id, (struct key){id, scope, 0}, (uint32_t)functions->count);
    /* Some writers leave the definitions for all streams in one of them. */
    key_table_find_or_put(&functions->by_id, (struct key){.a = id}, (uint32_t)functions->count);
    bool is_mpi = strncasecmp(name, "MPI_", 4) == 0;
    must_append(functions->items, functions->count, functions->room) =
        (struct function){copy_name(name), KEY_ABSENT, is_mpi,
                          is_mpi && (strcasestr(name, "send") || strcasestr(name, "recv"))};
}

static struct key key_of_name(const char *name)
{
    return (struct key){.a = hash_bytes(name, strlen(name))};
}

/* Pure red, green, blue and their mixtures are those of MPE's commonest calls. */
static uint32_t next_color(struct functions *functions)
{
    uint32_t rgb;
    do
        rgb = default_color(functions->colors_used++);
    while (rgb == (rgb >> 7 & 0x010101) * 0xff);
    return rgb;
}

static uint32_t category_for(struct functions *functions, const struct function *function)
{
    struct definitions *definitions = functions->definitions;
    struct mpe_definition known;
    bool is_known = function->is_mpi && mpe_state_named(function->name, &known) != MPE_NO_STATE;
    const char *name = is_known ? known.name : function->name;
    uint32_t place = key_table_find(&functions->categories_by_name, key_of_name(name));
    if (place != KEY_ABSENT && strcmp(definitions->categories[place].name, name) == 0)
        return place;
    uint32_t rgb;
    if (!is_known || !color_named(known.color, &rgb))
        rgb = next_color(functions);
    place = define_category(definitions, (int32_t)definitions->category_count + 1, false, name, rgb,
                            "");
    key_table_must_put(&functions->categories_by_name, key_of_name(name), place);
    return place;
}

const struct function *functions_call(struct functions *functions, uint32_t scope, uint32_t id)
{
    uint32_t place = key_table_find(&functions->by_id, (struct key){id, scope, 0});
    if (place == KEY_ABSENT)
        place = key_table_find(&functions->by_id, (struct key){.a = id});
    if (place == KEY_ABSENT) {
        place = (uint32_t)functions->count;
        functions_add(functions, 0, id, NULL);
    }
    struct function *function = &functions->items[place];
    if (function->category == KEY_ABSENT)
        function->category = category_for(functions, function);
    return function;
}

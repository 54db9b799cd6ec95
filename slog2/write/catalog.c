#include "slog2/write/catalog.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/id_index.h"
#include "common/limits.h"

/* Far above what any reader of logs hands out. */
enum { FIRST_DERIVED_INDEX = 1000000 };

static void *copy_of(const void *items, size_t count, size_t item_size)
{
    void *copy = calloc(count + 1, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

static char *copy_text(const char *text)
{
    return strndup(text ? text : "", LONGEST_LIST);
}

static void free_definition(struct slog2_definition *definition)
{
    free((char *)definition->name);
    free((char *)definition->format);
    free((int32_t *)definition->methods);
}

static void free_map(struct slog2_map *map)
{
    for (size_t i = 0; map->labels && i < map->column_count; i++)
        free((char *)map->labels[i]);
    free((char *)map->title);
    free((char **)map->labels);
    free((int32_t *)map->lines);
    free((int32_t *)map->paths);
    free((int32_t *)map->methods);
}

void catalog_free(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->category_count; i++)
        free_definition(&catalog->categories[i].definition);
    for (size_t i = 0; i < catalog->map_count; i++)
        free_map(&catalog->maps[i]);
    free(catalog->categories);
    free(catalog->maps);
    key_table_free(&catalog->places);
    key_table_free(&catalog->searched);
}

static bool check_definition(const struct catalog_entry *older,
                             const struct slog2_definition *definition, struct error *err)
{
    int32_t index = definition->index;
    if (index >= preview_category(SLOG2_STATE) && index < 0)
        return error_set(err, "category %" PRId32 ": -1, -2 and -3 belong to previews", index);
    if ((unsigned)definition->topology > SLOG2_ARROW)
        return error_set(err, "category %" PRId32 " is no event, state or arrow", index);
    if (older && older->used && older->definition.topology != definition->topology)
        return error_set(err, "category %" PRId32 " is in use, and cannot change its topology",
                         index);
    if (definition->method_count > LONGEST_LIST)
        return error_set(err, "category %" PRId32 " has more than %d methods", index, LONGEST_LIST);
    return true;
}

static struct catalog_entry *add_entry(struct catalog *catalog, int32_t index)
{
    size_t place = catalog->category_count;
    if (!array_reserve(catalog->categories, catalog->category_room, place + 1) ||
        !key_table_put(&catalog->places, (struct key){.c = (uint32_t)index}, (uint32_t)place))
        return NULL;
    catalog->categories[catalog->category_count++] = (struct catalog_entry){0};
    return &catalog->categories[place];
}

bool catalog_define(struct catalog *catalog, const struct slog2_definition *definition,
                    struct error *err)
{
    struct catalog_entry *entry = catalog_find(catalog, definition->index);
    if (!check_definition(entry, definition, err))
        return false;
    if (!entry && catalog->category_count == MOST_CATEGORIES)
        return error_past_limit(err, MOST_CATEGORIES, "categories");
    struct slog2_definition copy = *definition;
    copy.name = copy_text(definition->name);
    copy.format = copy_text(definition->format);
    copy.methods = copy_of(definition->methods, definition->method_count, sizeof *copy.methods);
    copy.width = copy.width != 0 ? copy.width : 1;
    if (!copy.name || !copy.format || !copy.methods ||
        (!entry && !(entry = add_entry(catalog, copy.index)))) {
        free_definition(&copy);
        return error_no_memory(err);
    }
    free_definition(&entry->definition);
    entry->definition = copy;
    return true;
}

static bool check_map(const struct slog2_map *map, struct error *err)
{
    if (map->method_count > LONGEST_LIST)
        return error_set(err, "a map has more than %d methods", LONGEST_LIST);
    if (map->line_count > MOST_TIMELINES)
        return error_past_limit(err, MOST_TIMELINES, "timelines");
    struct id_index lines;
    if (!id_index_build(&lines, map->lines, map->line_count))
        return error_no_memory(err);
    bool repeats = lines.count < map->line_count;
    id_index_free(&lines);
    return !repeats || error_set(err, "the map \"%s\" lists a line twice; give each one row",
                                 map->title ? map->title : "");
}

bool catalog_add_map(struct catalog *catalog, const struct slog2_map *map, struct error *err)
{
    if (!check_map(map, err))
        return false;
    struct slog2_map copy = *map;
    char **labels = calloc(map->column_count + 1, sizeof *labels);
    copy.labels = (const char *const *)labels;
    copy.title = copy_text(map->title);
    copy.lines = copy_of(map->lines, map->line_count, sizeof *map->lines);
    copy.paths = copy_of(map->paths, map->line_count * map->column_count, sizeof *map->paths);
    copy.methods = copy_of(map->methods, map->method_count, sizeof *map->methods);
    bool copied = labels && copy.title && copy.lines && copy.paths && copy.methods;
    for (size_t i = 0; copied && i < map->column_count; i++)
        copied = (labels[i] = copy_text(map->labels[i])) != NULL;
    if (!copied || !array_reserve(catalog->maps, catalog->map_room, catalog->map_count + 1)) {
        free_map(&copy);
        return error_no_memory(err);
    }
    catalog->maps[catalog->map_count++] = copy;
    return true;
}

static uint64_t hash_text(const char *text)
{
    uint64_t hash = 0;
    for (; *text != '\0'; text++)
        hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15U + (unsigned char)*text;
    return hash;
}

static struct key key_of(const struct slog2_definition *definition)
{
    return (struct key){.a = hash_text(definition->name), .b = hash_text(definition->format)};
}

static bool is_free_for(const struct catalog *catalog, int32_t index,
                        const struct slog2_definition *derived)
{
    const struct catalog_entry *entry = catalog_find(catalog, index);
    return !entry || (strcmp(entry->definition.name, derived->name) == 0 &&
                      strcmp(entry->definition.format, derived->format) == 0);
}

/* Takes the first index that will do, and passes each of the others only once. */
static bool number_in_turn(struct catalog *catalog, struct slog2_definition *derived)
{
    uint32_t known = key_table_find(&catalog->searched, key_of(derived));
    derived->index = (int32_t)known;
    if (known != KEY_ABSENT && is_free_for(catalog, derived->index, derived))
        return true;
    for (;; catalog->searched_count++) {
        derived->index = FIRST_DERIVED_INDEX + catalog->searched_count;
        if (is_free_for(catalog, derived->index, derived))
            return true;
        struct key key = key_of(&catalog_find(catalog, derived->index)->definition);
        if (key_table_find(&catalog->searched, key) == KEY_ABSENT &&
            !key_table_put(&catalog->searched, key, (uint32_t)derived->index))
            return false;
    }
}

bool catalog_derive(struct catalog *catalog, int32_t original, const char *suffix,
                    const char *format, int32_t *index, struct error *err)
{
    struct slog2_definition derived = catalog_find(catalog, original)->definition;
    /* TAU's names end in spaces. */
    int length = (int)strlen(derived.name);
    while (length > 0 && derived.name[length - 1] == ' ')
        length--;
    char *name;
    if (asprintf(&name, "%.*s%s", length, derived.name, suffix) < 0)
        return error_no_memory(err);
    derived.name = name;
    derived.format = format;
    bool defined = number_in_turn(catalog, &derived) ? catalog_define(catalog, &derived, err)
                                                     : error_no_memory(err);
    *index = derived.index;
    free(name);
    return defined;
}

/* The categories and maps of a file being written. */
#ifndef SLOG2_WRITE_CATALOG_H
#define SLOG2_WRITE_CATALOG_H

#include "common/key_table.h"
#include "slog2/slog2.h"
#include "slog2/write/spool.h"

struct catalog_entry {
    struct slog2_definition definition; /* with texts of its own, none NULL */
    bool used;
    int64_t count;
    double inclusive, self; /* seconds */
};

/* Starts zeroed. */
struct catalog {
    struct catalog_entry *categories;
    size_t category_count, category_room;
    struct key_table places; /* in `categories`, by index */
    struct slog2_map *maps;
    size_t map_count, map_room;
    struct key_table searched; /* by name and format, the first indices of derived categories */
    int32_t searched_count;
};

/* The categories of previews, by topology. */
static inline int32_t preview_category(enum slog2_topology topology)
{
    return topology == SLOG2_EVENT ? -1 : topology == SLOG2_ARROW ? -2 : -3;
}

void catalog_free(struct catalog *catalog);

bool catalog_define(struct catalog *catalog, const struct slog2_definition *definition,
                    struct error *err);
bool catalog_add_map(struct catalog *catalog, const struct slog2_map *map, struct error *err);

/* NULL if it is not defined. Valid until the next definition. */
static inline struct catalog_entry *catalog_find(const struct catalog *catalog, int32_t index)
{
    uint32_t place = key_table_find(&catalog->places, (struct key){.c = (uint32_t)index});
    return place == KEY_ABSENT ? NULL : &catalog->categories[place];
}

/* Finds or defines the state that is named as another with a suffix, and looks like it. Writers
 * that derive the same in the same order give them the same indices. */
bool catalog_derive(struct catalog *catalog, int32_t original, const char *suffix,
                    const char *format, int32_t *index, struct error *err);

/* tables.c. `duration` is the root's; `lines` are those in use, in any order. */
bool write_categories(const struct catalog *catalog, double duration, struct spool *out,
                      struct error *err);
bool write_maps(const struct catalog *catalog, const int32_t *lines, size_t line_count,
                struct spool *out, struct error *err);

#endif

/* Writes the categories and the line ID maps. */
#include <stdlib.h>

#include "common/store.h"
#include "slog2/write/catalog.h"

#define SPECIFIERS "shdlxXeE"
#define IDENTITY_MAP "Identity Map"

enum { PREVIEW_WIDTH = 5 };

/* Failure is sticky. */
struct table {
    struct spool *out;
    struct error *err;
    bool failed;
};

static void put_bytes(struct table *table, const void *bytes, size_t size)
{
    table->failed = table->failed || !spool_append(table->out, bytes, size, table->err);
}

static void put_i16(struct table *table, size_t count)
{
    uint8_t bytes[2];
    store_i16(bytes, (int16_t)count);
    put_bytes(table, bytes, sizeof bytes);
}

static void put_i32(struct table *table, int32_t value)
{
    uint8_t bytes[4];
    store_i32(bytes, value);
    put_bytes(table, bytes, sizeof bytes);
}

static void put_string(struct table *table, const char *text, size_t size)
{
    put_i16(table, size);
    put_bytes(table, text, size);
}

static void put_methods(struct table *table, const int32_t *methods, size_t count)
{
    put_i16(table, count);
    for (size_t i = 0; i < count; i++)
        put_i32(table, methods[i]);
}

/* A % before anything but a specifier stays text: it would stop the reference's readers. */
static const char *next_specifier(const char *format)
{
    for (format = strchr(format, '%'); format; format = strchr(format + 1, '%'))
        if (format[1] != '\0' && strchr(SPECIFIERS, format[1]))
            break;
    return format;
}

static void put_format(struct table *table, const char *format)
{
    size_t values = 0;
    for (const char *at = next_specifier(format); at; at = next_specifier(at + 2))
        values++;
    put_i16(table, *format != '\0' ? values + 1 : 0);
    const char *key = format;
    for (const char *at = next_specifier(key); at; key = at + 2, at = next_specifier(key))
        put_string(table, key, (size_t)(at - key));
    if (*format != '\0')
        put_string(table, key, strlen(key));
    put_i16(table, values);
    for (const char *at = next_specifier(format); at; at = next_specifier(at + 2))
        put_bytes(table, at + 1, 1);
}

static void put_category(struct table *table, const struct catalog_entry *entry, double duration)
{
    const struct slog2_definition *category = &entry->definition;
    struct slog2_color color = category->color;
    put_i32(table, category->index);
    put_string(table, category->name, strlen(category->name));
    put_i32(table, (int32_t)category->topology);
    uint8_t look[] = {color.alpha, color.red,        color.green,
                      color.blue,  color.modifiable, (uint8_t)category->width};
    put_bytes(table, look, sizeof look);
    put_format(table, category->format);
    put_methods(table, category->methods, category->method_count);
    uint8_t totals[16];
    uint8_t *at = store_f32(totals, (float)(entry->inclusive / duration));
    store_i64(store_f32(at, (float)(entry->self / duration)), entry->count);
    put_bytes(table, totals, sizeof totals);
}

bool write_categories(const struct catalog *catalog, double duration, struct spool *out,
                      struct error *err)
{
    static const struct slog2_definition previews[] = {
        {-1, "Preview_Event", SLOG2_EVENT, {255, 255, 255, 191, true}, PREVIEW_WIDTH, "", NULL, 0},
        {-3, "Preview_State", SLOG2_STATE, {255, 255, 255, 191, true}, PREVIEW_WIDTH, "", NULL, 0},
        {-2, "Preview_Arrow", SLOG2_ARROW, {255, 255, 0, 255, true}, PREVIEW_WIDTH, "", NULL, 0},
    };
    bool has_topology[COUNT_OF(previews)] = {false};
    int32_t count = 0;
    for (size_t i = 0; i < catalog->category_count; i++) {
        const struct catalog_entry *entry = &catalog->categories[i];
        count += entry->used;
        has_topology[entry->definition.topology] |= entry->count > 0;
    }
    struct table table = {out, err, false};
    put_i32(&table, count + has_topology[0] + has_topology[1] + has_topology[2]);
    for (size_t i = 0; i < COUNT_OF(previews); i++)
        if (has_topology[previews[i].topology])
            put_category(&table, &(struct catalog_entry){.definition = previews[i]}, duration);
    for (size_t i = 0; i < catalog->category_count; i++)
        if (catalog->categories[i].used)
            put_category(&table, &catalog->categories[i], duration);
    return !table.failed;
}

static int compare_rows(const void *left, const void *right, void *lines)
{
    int32_t a = ((const int32_t *)lines)[*(const size_t *)left];
    int32_t b = ((const int32_t *)lines)[*(const size_t *)right];
    return (a > b) - (a < b);
}

static void put_map(struct table *table, const struct slog2_map *map)
{
    size_t *rows = calloc(map->line_count + 1, sizeof *rows);
    if (!rows) {
        table->failed = !error_no_memory(table->err);
        return;
    }
    for (size_t i = 0; i < map->line_count; i++)
        rows[i] = i;
    qsort_r(rows, map->line_count, sizeof *rows, compare_rows, (int32_t *)map->lines);

    put_string(table, map->title, strlen(map->title));
    put_i32(table, (int32_t)map->column_count);
    for (size_t i = 0; i < map->column_count; i++)
        put_string(table, map->labels[i], strlen(map->labels[i]));
    put_i32(table, (int32_t)map->line_count);
    for (size_t i = 0; i < map->line_count && !table->failed; i++) {
        put_i32(table, map->lines[rows[i]]);
        for (size_t column = 0; column < map->column_count; column++)
            put_i32(table, map->paths[rows[i] * map->column_count + column]);
    }
    put_methods(table, map->methods, map->method_count);
    free(rows);
}

bool write_maps(const struct catalog *catalog, const int32_t *lines, size_t line_count,
                struct spool *out, struct error *err)
{
    bool has_identity = false;
    for (size_t i = 0; i < catalog->map_count; i++)
        has_identity |= strcmp(catalog->maps[i].title, IDENTITY_MAP) == 0;
    struct table table = {out, err, false};
    put_i32(&table, (int32_t)catalog->map_count + !has_identity);
    for (size_t i = 0; i < catalog->map_count; i++)
        put_map(&table, &catalog->maps[i]);
    static const char *const labels[] = {"LineID"};
    if (!has_identity)
        put_map(&table,
                &(struct slog2_map){IDENTITY_MAP, labels, 1, lines, line_count, lines, NULL, 0});
    return !table.failed;
}

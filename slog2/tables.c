/* Reads the categories and the line ID maps. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/limits.h"
#include "common/memory.h"
#include "slog2/file.h"
#include "slog2/layout.h"

enum { SMALLEST_CATEGORY = 22, SMALLEST_MAP = 12, SMALLEST_STRING = 2, PREVIEW_CATEGORIES = 3 };

/* Zeroed memory that lives as long as the file, with one spare item to end a string. */
static void *keep(struct slog2_file *file, size_t count, size_t item_size)
{
    void *memory = NULL;
    if (array_reserve(file->table_memory, file->table_memory_room, file->table_memory_count + 1))
        memory = calloc(count + 1, item_size);
    if (memory)
        file->table_memory[file->table_memory_count++] = memory;
    else
        error_format(&file->error, "out of memory");
    return memory;
}

static bool read_count(struct slog2_file *file, struct cursor *c, int width, size_t item_size,
                       const char *items, size_t *count)
{
    int32_t stored = width == 2 ? cursor_i16(c) : cursor_i32(c);
    if (!file_check_count(file, c, stored, width, item_size, items))
        return false;
    *count = (size_t)stored;
    return true;
}

static bool read_string(struct slog2_file *file, struct cursor *c, const char **string)
{
    size_t size;
    if (!read_count(file, c, 2, 1, "bytes of text", &size))
        return false;
    char *copy = keep(file, size, 1);
    if (!copy)
        return false;
    *string = memcpy(copy, c->at, size);
    cursor_take(c, size);
    return true;
}

static bool read_strings(struct slog2_file *file, struct cursor *c, int width, const char *items,
                         const char *const **strings, size_t *count)
{
    if (!read_count(file, c, width, SMALLEST_STRING, items, count))
        return false;
    const char **list = keep(file, *count, sizeof *list);
    *strings = list;
    for (size_t i = 0; list && i < *count; i++)
        if (!read_string(file, c, &list[i]))
            return false;
    return list != NULL;
}

static bool read_methods(struct slog2_file *file, struct cursor *c, const int32_t **methods,
                         size_t *count)
{
    if (!read_count(file, c, 2, sizeof **methods, "methods", count))
        return false;
    int32_t *list = keep(file, *count, sizeof *list);
    *methods = list;
    for (size_t i = 0; list && i < *count; i++)
        list[i] = cursor_i32(c);
    return list != NULL;
}

static bool read_category(struct slog2_file *file, struct cursor *c,
                          struct slog2_category *category)
{
    category->index = cursor_i32(c);
    if (!read_string(file, c, &category->name))
        return false;
    int32_t topology = cursor_i32(c);
    if (topology < SLOG2_EVENT || topology > SLOG2_ARROW)
        return error_at(&file->error, cursor_offset(c) - 4,
                        "category %" PRId32 " has the unknown topology %" PRId32, category->index,
                        topology);
    category->topology = (enum slog2_topology)topology;
    category->color.alpha = cursor_u8(c);
    category->color.red = cursor_u8(c);
    category->color.green = cursor_u8(c);
    category->color.blue = cursor_u8(c);
    category->color.modifiable = cursor_u8(c) != 0;
    category->width = (cursor_u8(c) ^ 0x80) - 0x80; /* a signed byte */
    if (!read_strings(file, c, 2, "info keys", &category->keys, &category->key_count) ||
        !read_string(file, c, &category->specifiers) ||
        !read_methods(file, c, &category->methods, &category->method_count))
        return false;
    if (file->header.revision >= REVISION_WITH_COUNTS) {
        category->inclusive = cursor_f32(c);
        category->exclusive = cursor_f32(c);
        category->count = cursor_i64(c);
    }
    return !c->overrun || error_at(&file->error, cursor_offset(c), "the block ends in a category");
}

static bool index_categories(struct slog2_file *file)
{
    size_t count = file->category_count;
    int32_t *indices = keep(file, count, sizeof *indices);
    file->categories_by_index = keep(file, count, sizeof(const struct slog2_category *));
    if (!indices || !file->categories_by_index)
        return false;
    for (size_t i = 0; i < count; i++)
        indices[i] = file->categories[i].index;
    if (!id_index_build(&file->category_indices, indices, count))
        return error_set(&file->error, "out of memory");
    for (size_t i = 0; i < count; i++) {
        int32_t position = id_index_find(&file->category_indices, indices[i]);
        if (file->categories_by_index[position])
            return error_at(&file->error, file->header.categories.offset,
                            "category %" PRId32 " is defined twice", indices[i]);
        file->categories_by_index[position] = &file->categories[i];
    }
    return true;
}

static bool read_categories(struct slog2_file *file, struct cursor *c)
{
    if (!read_count(file, c, 4, SMALLEST_CATEGORY, "categories", &file->category_count))
        return false;
    if (file->category_count > MOST_CATEGORIES + PREVIEW_CATEGORIES)
        return error_past_limit(&file->error, MOST_CATEGORIES, "categories");
    file->categories = keep(file, file->category_count, sizeof *file->categories);
    for (size_t i = 0; file->categories && i < file->category_count; i++)
        if (!read_category(file, c, &file->categories[i]))
            return false;
    return file->categories && index_categories(file);
}

static bool read_map(struct slog2_file *file, struct cursor *c, struct slog2_map *map)
{
    if (!read_string(file, c, &map->title) ||
        !read_strings(file, c, 4, "map columns", &map->labels, &map->column_count) ||
        !read_count(file, c, 4, 4 * (1 + map->column_count), "lines", &map->line_count))
        return false;
    if (map->line_count > MOST_TIMELINES)
        return error_past_limit(&file->error, MOST_TIMELINES, "timelines");
    int32_t *lines = keep(file, map->line_count, sizeof *lines);
    int32_t *paths = keep(file, map->line_count * map->column_count, sizeof *paths);
    if (!lines || !paths)
        return false;
    map->lines = lines;
    map->paths = paths;
    for (size_t i = 0; i < map->line_count; i++) {
        lines[i] = cursor_i32(c);
        for (size_t column = 0; column < map->column_count; column++)
            *paths++ = cursor_i32(c);
    }
    return read_methods(file, c, &map->methods, &map->method_count);
}

static bool read_maps(struct slog2_file *file, struct cursor *c)
{
    if (!read_count(file, c, 4, SMALLEST_MAP, "line ID maps", &file->map_count))
        return false;
    file->maps = keep(file, file->map_count, sizeof *file->maps);
    for (size_t i = 0; file->maps && i < file->map_count; i++)
        if (!read_map(file, c, &file->maps[i]))
            return false;
    return file->maps != NULL;
}

static bool read_table(struct slog2_file *file, const char *name, struct slog2_block block,
                       bool (*decode)(struct slog2_file *, struct cursor *))
{
    uint8_t *bytes = file_read_block(file, block);
    bool decoded = false;
    if (bytes) {
        struct cursor c = cursor_over(bytes, (size_t)block.size, block.offset);
        decoded = decode(file, &c);
    }
    free(bytes);
    return decoded || error_prefix(&file->error, "%s", name);
}

bool file_read_tables(struct slog2_file *file)
{
    return read_table(file, "Categories", file->header.categories, read_categories) &&
           read_table(file, "LineIDMaps", file->header.maps, read_maps);
}

void file_free_tables(struct slog2_file *file)
{
    for (size_t i = 0; i < file->table_memory_count; i++)
        free(file->table_memory[i]);
    free(file->table_memory);
    id_index_free(&file->category_indices);
}

const struct slog2_category *slog2_categories(const struct slog2_file *file, size_t *count)
{
    *count = file->category_count;
    return file->categories;
}

const struct slog2_map *slog2_maps(const struct slog2_file *file, size_t *count)
{
    *count = file->map_count;
    return file->maps;
}

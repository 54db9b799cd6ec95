/* The drawables or one table as CSV or JSON. The columns are a promise: see slog2print(1). */
#include <stdlib.h>

#include "common/rows.h"
#include "slog2/layout.h"
#include "slog2/print/hash_order.h"
#include "slog2/print/info_text.h"
#include "slog2/print/listings.h"
#include "slog2/print/merge.h"

#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { SCHEMA = 1 };

static const char *const topologies[] = {"event", "state", "arrow"};

static void export_span(struct rows *rows, struct slog2_span span)
{
    rows_double(rows, span.start);
    rows_double(rows, span.end);
}

static void export_block(struct rows *rows, struct slog2_block block)
{
    rows_integer(rows, block.offset);
    rows_integer(rows, block.size);
}

static void export_methods(struct rows *rows, const int32_t *methods, size_t count)
{
    struct json *list = rows_begin_list(rows);
    for (size_t i = 0; i < count; i++)
        json_integer(list, methods[i]);
    rows_end_list(rows);
}

static const struct rows_layout header_layout = {
    "header", SCHEMA,
    COLUMNS("version", "start", "end", "children_per_node", "leaf_size", "max_depth",
            "max_block_size", "categories_offset", "categories_size", "method_defs_offset",
            "method_defs_size", "maps_offset", "maps_size", "root_offset", "root_size",
            "directory_offset", "directory_size", "annotations_offset", "annotations_size",
            "postamble_offset", "postamble_size")};

static void export_header(struct printer *printer, struct rows *rows)
{
    const struct slog2_header *header = slog2_header(printer->file);
    rows_text(rows, (char[]){'2', '.', '0', '.', (char)('0' + header->revision), '\0'});
    export_span(rows, slog2_node_head(slog2_root(printer->file))->span);
    rows_integer(rows, header->children_per_node);
    rows_integer(rows, header->leaf_size);
    rows_integer(rows, header->max_depth);
    rows_integer(rows, header->max_block_size);
    export_block(rows, header->categories);
    export_block(rows, header->method_defs);
    export_block(rows, header->maps);
    export_block(rows, header->root);
    export_block(rows, header->directory);
    export_block(rows, header->annotations);
    export_block(rows, header->postamble);
}

static const struct rows_layout category_layout = {
    "categories", SCHEMA,
    COLUMNS("category", "name", "kind", "red", "green", "blue", "alpha", "modifiable", "width",
            "inclusive_ratio", "exclusive_ratio", "count", "info_format", "methods")};

static void export_totals(struct printer *printer, struct rows *rows,
                          const struct slog2_category *category)
{
    if (slog2_header(printer->file)->revision < REVISION_WITH_COUNTS) {
        for (int i = 0; i < 3; i++)
            rows_none(rows);
        return;
    }
    rows_float(rows, category->inclusive);
    rows_float(rows, category->exclusive);
    rows_integer(rows, category->count);
}

static void export_category(struct printer *printer, struct rows *rows,
                            const struct slog2_category *category)
{
    rows_integer(rows, category->index);
    rows_text(rows, category->name);
    rows_text(rows, topologies[category->topology]);
    rows_integer(rows, category->color.red);
    rows_integer(rows, category->color.green);
    rows_integer(rows, category->color.blue);
    rows_integer(rows, category->color.alpha);
    rows_boolean(rows, category->color.modifiable);
    rows_integer(rows, category->width);
    export_totals(printer, rows, category);
    printer->info.size = 0;
    print_info_format(&printer->info, category);
    rows_bytes(rows, printer->info.text, printer->info.size);
    export_methods(rows, category->methods, category->method_count);
}

static void export_categories(struct printer *printer, struct rows *rows)
{
    size_t count;
    const struct slog2_category *categories = slog2_categories(printer->file, &count);
    size_t *positions = hash_order(categories, count);
    for (size_t i = 0; i < count; i++)
        export_category(printer, rows, &categories[positions[i]]);
    free(positions);
}

static const struct rows_layout directory_layout = {
    "directory", SCHEMA, COLUMNS("depth", "position", "start", "end", "offset", "size")};

static void export_directory_entry(void *rows, const struct slog2_node_head *head)
{
    rows_integer(rows, head->depth);
    rows_integer(rows, head->position);
    export_span(rows, head->span);
    export_block(rows, head->block);
}

static void export_directory(struct printer *printer, struct rows *rows)
{
    printer_visit_directory(printer, export_directory_entry, rows);
}

static const struct rows_layout map_layout = {
    "maps", SCHEMA, COLUMNS("map", "title", "line", "level", "label", "value", "methods")};

static void export_maps(struct printer *printer, struct rows *rows)
{
    size_t count;
    const struct slog2_map *maps = slog2_maps(printer->file, &count);
    for (const struct slog2_map *map = maps; map < maps + count; map++)
        for (size_t i = 0; i < map->line_count * map->column_count; i++) {
            size_t column = i % map->column_count;
            rows_integer(rows, map - maps + 1);
            rows_text(rows, map->title);
            rows_integer(rows, map->lines[i / map->column_count]);
            rows_integer(rows, (int64_t)column + 1);
            rows_text(rows, map->labels[column]);
            rows_integer(rows, map->paths[i]);
            export_methods(rows, map->methods, map->method_count);
        }
}

static const struct rows_layout drawable_layout = {
    "drawables", SCHEMA,
    COLUMNS("number", "member", "kind", "category", "start", "end", "from_line", "from_time",
            "to_line", "to_time", "name", "info", "values")};

/* Hexadecimal values are bit patterns, which a reader that takes numbers as doubles would spoil. */
static void export_value(struct json *list, const struct slog2_value *value)
{
    char hex[2 + NUMBER_TEXT_ROOM] = "0x";
    if (value->specifier == 's')
        json_bytes(list, value->text, value->text_size);
    else if (value->specifier == 'x' || value->specifier == 'X')
        json_bytes(list, hex, 2 + hex_text(hex + 2, (uint64_t)value->integer));
    else if (value->specifier == 'e')
        json_float(list, (float)value->real);
    else if (value->specifier == 'E')
        json_double(list, value->real);
    else
        json_integer(list, value->integer);
}

static void export_values(struct rows *rows, const struct slog2_drawable *drawable)
{
    struct json *list = rows_begin_list(rows);
    size_t position = 0;
    bool decoded = true;
    for (const char *specifier = drawable->category->specifiers; *specifier; specifier++) {
        struct slog2_value value;
        decoded = decoded && slog2_next_value(drawable, *specifier, &position, &value);
        if (decoded)
            export_value(list, &value);
        else
            json_null(list);
    }
    rows_end_list(rows);
}

static void export_vertices(struct rows *rows, const struct slog2_drawable *drawable)
{
    if (drawable->member_count > 0) {
        for (int i = 0; i < 4; i++)
            rows_none(rows);
        return;
    }
    rows_integer(rows, drawable->first.line);
    rows_double(rows, drawable->first.time);
    rows_integer(rows, drawable->last.line);
    rows_double(rows, drawable->last.time);
}

static void export_drawable(struct printer *printer, struct rows *rows, int64_t number,
                            int64_t member, const struct slog2_drawable *drawable)
{
    const struct slog2_category *category = drawable->category;
    rows_integer(rows, number);
    rows_integer(rows, member);
    rows_text(rows, drawable->member_count > 0 ? "composite" : topologies[category->topology]);
    rows_integer(rows, category->index);
    export_span(rows, drawable->span);
    export_vertices(rows, drawable);
    rows_text(rows, category->name);
    printer->info.size = 0;
    print_info(&printer->info, drawable);
    rows_bytes(rows, printer->info.text, printer->info.size);
    export_values(rows, drawable);
}

static void export_drawables(struct printer *printer, struct rows *rows)
{
    struct merge *merge = merge_open_chosen(printer);
    struct slog2_drawable drawable;
    for (int64_t number = 1; merge_next(merge, &drawable); number++) {
        export_drawable(printer, rows, number, 0, &drawable);
        struct slog2_drawable member = {0};
        for (int64_t i = 1; slog2_next_member(printer->file, &drawable, &member); i++)
            export_drawable(printer, rows, number, i, &member);
    }
    merge_close(merge);
}

void export_rows(struct printer *printer)
{
    static const struct {
        const struct rows_layout *layout;
        void (*fill)(struct printer *printer, struct rows *rows);
    } exports[] = {
        [TABLE_ALL] = {&drawable_layout, export_drawables},
        [TABLE_HEADER] = {&header_layout, export_header},
        [TABLE_CATEGORIES] = {&category_layout, export_categories},
        [TABLE_DIRECTORY] = {&directory_layout, export_directory},
        [TABLE_MAPS] = {&map_layout, export_maps},
    };
    const struct options *options = &printer->options;
    enum table table = options->listing == LISTING_NONE ? options->table : TABLE_ALL;
    struct rows rows;
    rows_begin(&rows, &printer->out, options->format == FORMAT_CSV ? ROWS_CSV : ROWS_JSON,
               exports[table].layout);
    exports[table].fill(printer, &rows);
    rows_end(&rows);
}

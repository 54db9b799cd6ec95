/* The header, the three tables and the drawables, laid out as MPE's slog2print does. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "slog2/explain.h"
#include "slog2/header_text.h"
#include "slog2/print/hash_order.h"
#include "slog2/print/listings.h"
#include "slog2/print/merge.h"
#include "slog2/print/notes.h"
#include "slog2/print/record_text.h"

static void print_categories(struct printer *printer)
{
    struct output *out = &printer->out;
    output_text(out, "\t CategoryMap: \n");
    note_fields(printer, "index", "name", "topo", "color", "isUsed", "width", "info_fmt", "methods",
                "vis", "search", "ratios", "count");
    size_t count;
    const struct slog2_category *categories = slog2_categories(printer->file, &count);
    size_t *positions = hash_order(categories, count);
    for (size_t i = 0; i < count; i++) {
        output_format(out, "%zu: ", i + 1);
        print_category(out, &categories[positions[i]], false);
        output_char(out, '\n');
    }
    free(positions);
    output_char(out, '\n');
}

static void print_directory_entry(void *out, const struct slog2_node_head *head)
{
    print_node_id(out, head);
    output_text(out, " -> DirVal[ ");
    print_span(out, head->span);
    output_text(out, ", ");
    slog2_print_block(out, head->block);
    output_text(out, " ]\n");
}

static void print_directory(struct printer *printer)
{
    output_text(&printer->out, "\t SLOG-2 Tree Directory\n");
    note_fields(printer, "ID", "TimeBBox", "FBinfo");
    printer_visit_directory(printer, print_directory_entry, &printer->out);
    output_char(&printer->out, '\n');
}

static void print_map(struct output *out, const struct slog2_map *map)
{
    output_text(out, "Title: ");
    output_safe_text(out, map->title);
    output_text(out, "\nColumn Labels: LineID -> ");
    for (size_t column = 0; column < map->column_count; column++) {
        output_safe_text(out, map->labels[column]);
        output_char(out, ' ');
    }
    output_char(out, '\n');
    for (size_t i = 0; i < map->line_count; i++) {
        output_format(out, "%zu, %" PRId32 ":  ", i + 1, map->lines[i]);
        for (size_t column = 0; column < map->column_count; column++)
            output_format(out, "%" PRId32 " ", map->paths[i * map->column_count + column]);
        output_char(out, '\n');
    }
    if (map->method_count > 0) {
        output_text(out, "methods=< ");
        for (size_t i = 0; i < map->method_count; i++)
            output_format(out, "%s ", method_name(map->methods[i]));
        output_text(out, ">\n");
    }
}

static void print_maps(struct printer *printer)
{
    struct output *out = &printer->out;
    output_text(out, "\t LineIDMapList: \n");
    note_fields(printer, "Title", "Column Labels", "LineID", "methods");
    size_t count;
    const struct slog2_map *maps = slog2_maps(printer->file, &count);
    for (size_t i = 0; i < count; i++) {
        output_format(out, "LineIDMap %zu: \n", i + 1);
        print_map(out, &maps[i]);
        output_char(out, '\n');
    }
    output_char(out, '\n');
}

void print_tables(struct printer *printer)
{
    enum table table = printer->options.table;
    slog2_print_header(&printer->out, slog2_header(printer->file), printer->options.explain);
    note_fields(printer, "FBinfo");
    note_paragraph(printer, slog2_tree_explanation);
    output_char(&printer->out, '\n');
    if (table == TABLE_ALL || table == TABLE_CATEGORIES)
        print_categories(printer);
    if (table == TABLE_ALL || table == TABLE_DIRECTORY)
        print_directory(printer);
    if (table == TABLE_ALL || table == TABLE_MAPS)
        print_maps(printer);
    output_char(&printer->out, '\n');
}

void print_drawables(struct printer *printer)
{
    note_paragraph(printer, "Each drawable has its span, its category, its info text after the "
                            "colon, and its vertices as (time, LineID); an arrow's are the send "
                            "and then the receive. A Composite groups the Primitives within it.");
    note_fields(printer, "TimeBBox", "bsize");
    struct merge *merge = merge_open_chosen(printer);
    double last_time = -INFINITY;
    struct slog2_drawable drawable;
    for (int64_t number = 1; merge_next(merge, &drawable); number++) {
        /* Only a drawable that lies outside its node can come too late. */
        double time = sort_key_of(printer->file, &drawable, printer->options.order).time;
        if (time < last_time)
            output_text(&printer->out, "  *****  ");
        last_time = time;
        output_integer(&printer->out, number);
        output_text(&printer->out, ": ");
        print_drawable(printer, &drawable);
        output_char(&printer->out, '\n');
    }
    merge_close(merge);
}

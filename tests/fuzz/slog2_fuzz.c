/* SLOG2 files, through the library and through every command that reads them. */
#include <math.h>
#include <stdlib.h>

#include "slog2/slog2.h"
#include "tests/fuzz/support/fuzz.h"

#define TRACE "in.slog2"

static const struct reading {
    command_main *command; /* NULL for the library alone */
    const char *line;
} readings[] = {
    {NULL, NULL},
    {slog2print_main, "slog2print"},
    {slog2print_main, "slog2print -de --format json"},
    {slog2print_main, "slog2print -d --explain"},
    {slog2print_main, "slog2printrecur -n"},
    {slog2print_main, "slog2printrecur -t -ts 0.1 -tf 0.6 -d 1"},
    {slog2filter_main, "slog2filter --fold-polls -ls 300"},
    {tviewer_main, "tviewer --size 60x16 --color=256"},
    {tviewer_main, "tviewer --size 60x16 -c expand-all -c next-state -c cause -c detail"},
    {tviewer_main, "tviewer --size 60x16 -c longest -c cause -c cause -c cause -c detail"},
    {tviewer_main, "tviewer --size 60x16 -c longest -c to-send -c to-receive -c parent -c child"},
    {tviewer_main, "tviewer --size 60x16 -c last-row -c previous-state -c next-alike -c cause"},
    {tviewer_main, "tviewer --size 60x16 -c map -c zoom-in -c show-path -c file"},
    {tviewer_main, "tviewer --report summary"},
    {tviewer_main, "tviewer --report stats --format json"},
    {tviewer_main, "tviewer --report histogram"},
    {tviewer_main, "tviewer --report messages --format csv"},
    {tviewer_main, "tviewer --report waits"},
    {tviewer_main, "tviewer --report path"},
    {tviewer_main, "tviewer --report clusters"},
    {tviewer_main, "tviewer --report matches --find text!=x"},
    {tviewer_main, "tviewer --svg - --size 60x16"},
    {tviewer_main, "tviewer --chrome -"},
};

static void read_drawable(const struct slog2_drawable *drawable)
{
    expect(drawable->span.start <= drawable->span.end, "a drawable ends before it starts");
    for (size_t i = 0; i < drawable->vertex_count; i++)
        slog2_vertex_at(drawable, i);
    size_t position = 0;
    struct slog2_value value;
    for (const char *specifier = drawable->category->specifiers;
         *specifier && slog2_next_value(drawable, *specifier, &position, &value); specifier++)
        expect(position <= drawable->info_size, "a value lies beyond its info");
}

static void read_items(struct slog2_file *file, struct slog2_query_options options)
{
    struct slog2_query *query = slog2_query_open(file, &options);
    for (const struct slog2_item *item; (item = slog2_query_next(query));) {
        if (item->kind == SLOG2_ITEM_PREVIEW)
            for (size_t i = 0; i < item->preview.weight_count; i++)
                expect(slog2_weight_at(file, &item->preview, i).category, "a weight of nothing");
        if (item->kind != SLOG2_ITEM_DRAWABLE)
            continue;
        read_drawable(&item->drawable);
        for (struct slog2_drawable member = {0}; slog2_next_member(file, &item->drawable, &member);)
            read_drawable(&member);
    }
    slog2_query_close(query);
}

static void query_in_all_ways(struct slog2_file *file)
{
    struct slog2_span all = {-INFINITY, INFINITY};
    struct slog2_span whole = slog2_trace_span(file);
    double length = whole.end - whole.start;
    read_items(file, (struct slog2_query_options){.range = all});
    read_items(file, (struct slog2_query_options){.range = all, .resolution = length / 2});
    read_items(file, (struct slog2_query_options){.range = {whole.start + length / 3, whole.end},
                                                  .backwards = true,
                                                  .split_composites = true,
                                                  .in_pages = true});
}

void fuzz(struct bytes input, unsigned use)
{
    put_file(TRACE, input);
    char error[SLOG2_ERROR_SIZE];
    struct slog2_file *file = slog2_open(TRACE, error);
    if (!file)
        return;
    const struct reading *reading = &readings[use % COUNT_OF(readings)];
    if (!reading->command) {
        query_in_all_ways(file);
    } else if (reading->command == slog2filter_main) {
        run_writer(reading->command, "%s " TRACE, reading->line);
    } else {
        char *line = must_format("%s " TRACE, reading->line);
        run_line(reading->command, line);
        free(line);
    }
    slog2_close(file);
}

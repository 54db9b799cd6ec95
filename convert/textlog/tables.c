/* The items that fill the file's tables: Category and YCoordMap. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "convert/textlog/items.h"

struct numbers {
    int32_t *items;
    size_t count, room;
};

static void scan_into(struct scanner *s, struct numbers *numbers)
{
    int32_t number = scan_int32(s);
    must_append(numbers->items, numbers->count, numbers->room) = number;
}

static struct numbers scan_methods(struct scanner *s)
{
    struct numbers methods = {0};
    if (scan_if(s, "{"))
        while (!s->failed && !scan_if(s, "}"))
            scan_into(s, &methods);
    return methods;
}

static enum slog2_topology scan_topology(struct scanner *s)
{
    if (scan_if(s, "Event"))
        return SLOG2_EVENT;
    if (scan_if(s, "Arrow"))
        return SLOG2_ARROW;
    if (!scan_if(s, "State"))
        scan_refuse(s, "Event, State or Arrow");
    return SLOG2_STATE;
}

/* MPE's converter reads no further than the four numbers, and a sample of its own says "trye". */
static struct slog2_color scan_color(struct scanner *s)
{
    uint8_t parts[4];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        scan_expect(s, i == 0 ? "color = (" : ",");
        parts[i] = (uint8_t)scan_integer(s, 0, UINT8_MAX);
    }
    if (scan_if(s, ","))
        scan_through(s, ')');
    else
        scan_expect(s, ")");
    return (struct slog2_color){parts[0], parts[1], parts[2], parts[3], true};
}

bool read_category_item(struct assembler *assembler, struct scanner *s)
{
    struct slog2_definition category = {0};
    scan_expect(s, "index =");
    category.index = scan_int32(s);
    scan_expect(s, "name =");
    category.name = scan_name_before(s, "topo");
    category.topology = scan_topology(s);
    category.color = scan_color(s);
    scan_expect(s, "width =");
    category.width = (int)scan_integer(s, 0, INT8_MAX);
    category.format = scan_if(s, "<") ? scan_through(s, '>') : NULL;
    struct numbers methods = scan_methods(s);
    category.methods = methods.items;
    category.method_count = methods.count;
    bool done = item_ends(s) && assembler_define(assembler, &category);
    free(methods.items);
    return done;
}

/* The caller frees the array. */
static const char **scan_labels(struct scanner *s, size_t *count)
{
    const char **labels = NULL;
    size_t room = 0;
    scan_expect(s, "<");
    char *rest = scan_through(s, '>');
    for (char *label; (label = strsep(&rest, " \t"));)
        if (*label != '\0')
            must_append(labels, *count, room) = label;
    return labels;
}

static void scan_rows(struct scanner *s, size_t columns, struct numbers *lines,
                      struct numbers *paths)
{
    while (scan_if(s, "(")) {
        scan_into(s, lines);
        for (size_t i = 0; i < columns && !s->failed; i++)
            scan_into(s, paths);
        scan_expect(s, ")");
    }
}

static size_t scan_count(struct scanner *s, const char *key, int least)
{
    scan_expect(s, key);
    return (size_t)scan_integer(s, least, INT32_MAX);
}

static bool agrees(struct scanner *s, const char *key, size_t claimed, size_t found)
{
    return claimed == found || error_set(s->err, "the map says %s=%zu, but it has %zu; mend either",
                                         key, claimed, found);
}

bool read_map_item(struct assembler *assembler, struct scanner *s)
{
    size_t row_count = scan_count(s, "Nrows =", 0);
    size_t column_count = scan_count(s, "Ncolumns =", 2);
    size_t method_count = scan_count(s, "Nmethods =", 0);
    scan_expect(s, "title =");
    struct slog2_map map = {.title = scan_name_before(s, "colnames")};
    const char **labels = scan_labels(s, &map.column_count);
    if (!s->failed && map.column_count != column_count - 1) {
        error_format(s->err, "Ncolumns=%zu takes %zu colnames, since the line has none, not %zu",
                     column_count, column_count - 1, map.column_count);
        s->failed = true;
    }
    struct numbers lines = {0};
    struct numbers paths = {0};
    scan_rows(s, map.column_count, &lines, &paths);
    struct numbers methods = scan_methods(s);
    map = (struct slog2_map){map.title,   labels,      map.column_count, lines.items,
                             lines.count, paths.items, methods.items,    methods.count};
    bool done = item_ends(s) && agrees(s, "Nrows", row_count, lines.count) &&
                agrees(s, "Nmethods", method_count, methods.count) &&
                conversion_add_map(assembler->conversion, &map);
    free(labels);
    free(lines.items);
    free(paths.items);
    free(methods.items);
    return done;
}

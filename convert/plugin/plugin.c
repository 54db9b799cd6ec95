/* A user's own TRACE-API library as the input; see trace_API(3).
 *
 *     traceTOslog2 --plugin libmine.so -o run.slog2 FILESPEC...
 *
 * The words of the filespec reach TRACE_Open joined by spaces; put -- before any that start with a
 * dash. A bare name is looked for in the working directory, then on the dynamic linker's path.
 * A libTraceInput.so built for MPE works as it is. Unlike in MPE, the vertices count and not the
 * start and end that are announced, any order of time will do, and every count is checked. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"
#include "common/limits.h"
#include "common/memory.h"
#include "convert/assembler.h"
#include "convert/plugin/library.h"
#include "convert/plugin/parcel.h"

struct plugin {
    struct library library;
    TRACE_file file;
    struct assembler assembler;
    struct error *err;
    struct parcel name, format, methods, labels, cells, times, lines, info;
};

static bool called(struct plugin *p, const char *function, int code)
{
    return library_succeeded(&p->library, function, code, p->err);
}

static bool prepare_text(struct plugin *p, struct parcel *text, const char *contents, int size)
{
    return parcel_prepare(text, contents, size, LONGEST_LIST, 1, p->err);
}

static bool prepare_ints(struct plugin *p, struct parcel *ints, const char *contents, int count)
{
    return parcel_prepare(ints, contents, count, LONGEST_LIST, sizeof(int), p->err);
}

static const char *text_of(const struct parcel *parcel)
{
    char *text = parcel->base;
    text[parcel->count] = '\0';
    return text;
}

static uint8_t color_part(int value)
{
    return (uint8_t)clamp_int(value, 0, UINT8_MAX);
}

static bool read_category(struct plugin *p)
{
    int name_size = 0;
    int format_size = 0;
    int method_count = 0;
    TRACE_Category_head_t head = {0};
    if (!called(p, "TRACE_Peek_next_category",
                p->library.peek_category(p->file, &name_size, &format_size, &method_count)) ||
        !prepare_text(p, &p->name, "bytes of name", name_size) ||
        !prepare_text(p, &p->format, "bytes of format", format_size) ||
        !prepare_ints(p, &p->methods, "methods", method_count) ||
        !called(p, "TRACE_Get_next_category",
                p->library.get_category(p->file, &head, PARCEL(&p->name), PARCEL(&p->format),
                                        PARCEL(&p->methods))) ||
        !parcel_check(&p->name, p->err) || !parcel_check(&p->format, p->err) ||
        !parcel_check(&p->methods, p->err))
        return false;
    if (head.shape < TRACE_SHAPE_EVENT || head.shape > TRACE_SHAPE_ARROW)
        return error_set(p->err, "category %d has the shape %d, which is no TRACE_SHAPE_*",
                         head.index, head.shape);
    struct slog2_definition category = {
        .index = head.index,
        .name = text_of(&p->name),
        .topology = (enum slog2_topology)head.shape,
        .color = {color_part(head.red), color_part(head.green), color_part(head.blue),
                  color_part(head.alpha), true},
        .width = clamp_int(head.width, 1, INT8_MAX),
        .format = p->format.count > 0 ? text_of(&p->format) : NULL,
        .methods = p->methods.base,
        .method_count = (size_t)p->methods.count,
    };
    return assembler_define(&p->assembler, &category);
}

/* The library's rows start with their line; SLOG2 keeps lines and paths apart. */
static bool add_map(struct plugin *p, char **labels, size_t row_count, size_t label_count)
{
    if ((size_t)p->cells.count != row_count * (label_count + 1))
        return error_set(p->err, "the library announced %d cells, but gives %d", p->cells.most,
                         p->cells.count);
    int32_t *lines = must_allocate(row_count, sizeof *lines);
    int32_t *cells = p->cells.base;
    for (size_t i = 0; i < row_count; i++) {
        const int32_t *row = cells + i * (label_count + 1);
        lines[i] = row[0];
        memmove(cells + i * label_count, row + 1, label_count * sizeof *row);
    }
    struct slog2_map map = {
        text_of(&p->name), (const char *const *)labels, label_count, lines, row_count, cells,
        p->methods.base,   (size_t)p->methods.count};
    bool done = conversion_add_map(p->assembler.conversion, &map);
    free(lines);
    return done;
}

static bool read_map(struct plugin *p)
{
    if (!p->library.peek_map || !p->library.get_map)
        return error_set(p->err, "a map is announced, but the library lacks "
                                 "TRACE_Peek_next_ycoordmap or TRACE_Get_next_ycoordmap");
    int rows = 0;
    int columns = 0;
    int label_size = 0;
    int title_size = 0;
    int method_count = 0;
    if (!called(
            p, "TRACE_Peek_next_ycoordmap",
            p->library.peek_map(p->file, &rows, &columns, &label_size, &title_size, &method_count)))
        return false;
    if (columns < 2 || columns > MOST_MAP_COLUMNS)
        return error_set(p->err, "the library announces %d columns; there can be 2 to %d", columns,
                         MOST_MAP_COLUMNS);
    size_t label_count = (size_t)columns - 1;
    /* A label has a byte to spare, for a library that leaves the NUL out of its size. */
    if (!parcel_prepare(&p->labels, "bytes of column name", label_size, LONGEST_LIST,
                        2 * label_count, p->err) ||
        !prepare_text(p, &p->name, "bytes of title", title_size) ||
        !parcel_prepare(&p->cells, "cells", (int64_t)rows * columns, MOST_MAP_CELLS, sizeof(int),
                        p->err) ||
        !prepare_ints(p, &p->methods, "methods", method_count))
        return false;
    char *labels[MOST_MAP_COLUMNS];
    for (size_t i = 0; i < label_count; i++)
        labels[i] = (char *)p->labels.base + 2 * i * (size_t)label_size;
    return called(p, "TRACE_Get_next_ycoordmap",
                  p->library.get_map(p->file, p->name.base, labels, PARCEL(&p->cells),
                                     PARCEL(&p->methods))) &&
           parcel_check(&p->cells, p->err) && parcel_check(&p->methods, p->err) &&
           add_map(p, labels, (size_t)rows, label_count);
}

/* With fewer lines than times, each line serves two vertices. */
static bool add_vertices(struct plugin *p)
{
    const double *times = p->times.base;
    const int *lines = p->lines.base;
    int share = p->lines.count < p->times.count ? 2 : 1;
    if (p->lines.count * share < p->times.count)
        return error_set(p->err, "a primitive has %d times and %d lines; give each time a line",
                         p->times.count, p->lines.count);
    for (int i = 0; i < p->times.count; i++)
        assembler_add_vertex(&p->assembler, (struct slog2_vertex){times[i], lines[i / share]});
    return true;
}

static bool add_info(struct plugin *p)
{
    if (!parcel_check(&p->info, p->err))
        return false;
    assembler_add_info(&p->assembler, p->info.base, (size_t)p->info.count);
    return true;
}

static bool read_primitive(struct plugin *p)
{
    struct slog2_span box = {0};
    int time_count = 0;
    int line_count = 0;
    int info_size = 0;
    int category = 0;
    return called(p, "TRACE_Peek_next_primitive",
                  p->library.peek_primitive(p->file, &box.start, &box.end, &time_count, &line_count,
                                            &info_size)) &&
           parcel_prepare(&p->times, "times", time_count, LONGEST_LIST, sizeof(double), p->err) &&
           prepare_ints(p, &p->lines, "lines", line_count) &&
           prepare_text(p, &p->info, "bytes of info", info_size) &&
           called(p, "TRACE_Get_next_primitive",
                  p->library.get_primitive(p->file, &category, PARCEL(&p->times), PARCEL(&p->lines),
                                           PARCEL(&p->info))) &&
           parcel_check(&p->times, p->err) && parcel_check(&p->lines, p->err) && add_vertices(p) &&
           add_info(p) && assembler_take_primitive(&p->assembler, category, box);
}

static bool read_composite(struct plugin *p)
{
    if (!p->library.peek_composite || !p->library.get_composite)
        return error_set(p->err, "a composite is announced, but the library lacks "
                                 "TRACE_Peek_next_composite or TRACE_Get_next_composite");
    struct slog2_span box = {0};
    int member_count = 0;
    int info_size = 0;
    int category = 0;
    bool sound = called(p, "TRACE_Peek_next_composite",
                        p->library.peek_composite(p->file, &box.start, &box.end, &member_count,
                                                  &info_size)) &&
                 prepare_text(p, &p->info, "bytes of info", info_size) &&
                 called(p, "TRACE_Get_next_composite",
                        p->library.get_composite(p->file, &category, PARCEL(&p->info))) &&
                 add_info(p) &&
                 assembler_open_composite(&p->assembler, category, box, member_count);
    while (sound && p->assembler.members_missing > 0)
        sound = read_primitive(p);
    return sound;
}

static bool read_items(struct plugin *p)
{
    static bool (*const readers[])(struct plugin *) = {
        [TRACE_PRIMITIVE_DRAWABLE] = read_primitive,
        [TRACE_COMPOSITE_DRAWABLE] = read_composite,
        [TRACE_CATEGORY] = read_category,
        [TRACE_YCOORDMAP] = read_map,
    };
    for (p->assembler.place = 1;; p->assembler.place++) {
        TRACE_Rec_Kind_t kind = TRACE_EOF;
        if (!called(p, "TRACE_Peek_next_kind", p->library.peek_kind(p->file, &kind)))
            return false;
        if (kind == TRACE_EOF)
            return true;
        if ((size_t)kind >= COUNT_OF(readers))
            return error_set(p->err,
                             "the library announces the kind %d, which is no TRACE_Rec_Kind_t",
                             (int)kind);
        if (!readers[kind](p))
            return false;
    }
}

static bool read_and_close(struct plugin *p)
{
    p->assembler.conversion->assembler = &p->assembler;
    bool done = read_items(p) || assembler_failed(&p->assembler);
    int code = p->library.close(&p->file);
    void *arrays[] = {p->name.base,  p->format.base, p->methods.base, p->labels.base,
                      p->cells.base, p->times.base,  p->lines.base,   p->info.base};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    assembler_free(&p->assembler);
    return done &&
           (called(p, "TRACE_Close", code) || error_prefix(p->err, "%s", p->assembler.source));
}

bool convert_by_plugin(struct conversion *conversion, const char *library, const char *filespec,
                       bool *only_printed_help)
{
    struct plugin p = {.assembler = {.conversion = conversion, .source = library, .unit = "item"},
                       .err = &conversion->error};
    *only_printed_help = false;
    if (!library_load(&p.library, library, p.err))
        return error_prefix(p.err, "%s", library);
    if (!called(&p, "TRACE_Open", p.library.open(filespec, &p.file)))
        return error_prefix(p.err, "%s: \"%s\"", library, filespec);
    if (p.file)
        return read_and_close(&p);
    const char *help = p.library.get_err_string(0);
    if (help)
        puts(help);
    *only_printed_help = true;
    return true;
}

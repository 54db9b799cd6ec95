#include "convert/assembler.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"
#include "common/command.h"
#include "common/memory.h"

struct known_format {
    char *specifiers;
    bool is_used;
};

void assembler_free(struct assembler *assembler)
{
    assembler->conversion->assembler = NULL;
    for (size_t i = 0; i < assembler->format_count; i++)
        free(assembler->formats[i].specifiers);
    free(assembler->formats);
    key_table_free(&assembler->format_places);
    free(assembler->members);
    free(assembler->vertices);
    free(assembler->info);
}

void assembler_prefix_place(const struct assembler *assembler, struct error *err)
{
    error_format_prefix(err, "%s: %s %" PRId64, assembler->source, assembler->unit,
                        assembler->place);
}

bool assembler_failed(struct assembler *assembler)
{
    if (!assembler->conversion->output_failed)
        assembler_prefix_place(assembler, &assembler->conversion->error);
    return false;
}

static struct known_format *format_of(const struct assembler *assembler, int32_t category)
{
    uint32_t place =
        key_table_find(&assembler->format_places, (struct key){.c = (uint32_t)category});
    return place == KEY_ABSENT ? NULL : &assembler->formats[place];
}

const char *assembler_specifiers(const struct assembler *assembler, int32_t category)
{
    const struct known_format *format = format_of(assembler, category);
    return format ? format->specifiers : NULL;
}

/* The caller frees them. NULL if one is unknown. */
static char *specifiers_in(const char *format, struct error *err)
{
    char *specifiers = must_allocate(strlen(format) + 1, 1);
    char *next = specifiers;
    for (const char *at = format; (at = strchr(at, '%')); at += 2) {
        if (at[1] == '\0' || !strchr("shdlxXeE", at[1])) {
            error_format(err, "the format has \"%.2s\"; use %%s %%h %%d %%l %%x %%X %%e or %%E",
                         at);
            free(specifiers);
            return NULL;
        }
        *next++ = at[1];
    }
    return specifiers;
}

bool assembler_define(struct assembler *assembler, const struct slog2_definition *category)
{
    struct error *err = &assembler->conversion->error;
    char *specifiers = specifiers_in(category->format ? category->format : "", err);
    if (!specifiers)
        return false;
    struct known_format *format = format_of(assembler, category->index);
    if (!format) {
        struct key key = {.c = (uint32_t)category->index};
        key_table_must_put(&assembler->format_places, key, (uint32_t)assembler->format_count);
        must_append(assembler->formats, assembler->format_count, assembler->format_room) =
            (struct known_format){specifiers, false};
        return conversion_define(assembler->conversion, category);
    }
    bool misreads = format->is_used && strcmp(specifiers, format->specifiers) != 0;
    free(format->specifiers);
    format->specifiers = specifiers;
    if (misreads)
        return error_set(err,
                         "category %" PRId32 " is defined again with other kinds of values than "
                         "its drawables have; give it an index of its own",
                         category->index);
    return conversion_define(assembler->conversion, category);
}

void assembler_add_vertex(struct assembler *assembler, struct slog2_vertex vertex)
{
    must_append(assembler->vertices, assembler->vertex_count, assembler->vertex_room) = vertex;
}

void assembler_add_info(struct assembler *assembler, const void *bytes, size_t size)
{
    must_reserve(assembler->info, assembler->info_room, assembler->info_size + size + 1);
    memcpy(assembler->info + assembler->info_size, bytes, size);
    assembler->info_size += size;
}

static bool define_if_unknown(struct assembler *assembler, int32_t category,
                              enum slog2_topology topology)
{
    if (format_of(assembler, category) || conversion_is_defined(assembler->conversion, category))
        return true;
    char name[32];
    snprintf(name, sizeof name, "UnknownType-%" PRId32, category);
    remark(&assembler->conversion->remarks, "Categories used before their definition", 1);
    struct slog2_definition unknown = {
        .index = category, .name = name, .topology = topology, .color = {153, 153, 153, 255, true}};
    return conversion_define(assembler->conversion, &unknown);
}

/* Jumpshot stops at info that has some of its values and not all. */
static bool take_info(struct assembler *assembler, int32_t category, size_t *size)
{
    *size = assembler->info_size - assembler->info_taken;
    assembler->info_taken = assembler->info_size;
    struct known_format *format = *size > 0 ? format_of(assembler, category) : NULL;
    if (!format)
        return true;
    format->is_used = true;
    struct slog2_drawable drawable = {.info = assembler->info + assembler->info_size - *size,
                                      .info_size = *size};
    struct slog2_value value;
    size_t position = 0;
    for (const char *specifier = format->specifiers; *specifier; specifier++)
        if (!slog2_next_value(&drawable, *specifier, &position, &value))
            return error_set(&assembler->conversion->error,
                             "the info holds only %td of the %zu values of category %" PRId32
                             "; give all or none",
                             specifier - format->specifiers, strlen(format->specifiers), category);
    return true;
}

static struct slog2_span span_of(const struct slog2_vertex *vertices, size_t count)
{
    struct slog2_span span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        span = (struct slog2_span){min_double(span.start, vertices[i].time),
                                   max_double(span.end, vertices[i].time)};
    return span;
}

/* As in MPE, -tc lets a box pass that is merely too wide. */
static bool check_box(struct assembler *assembler, struct slog2_span box, struct slog2_span span)
{
    struct conversion *conversion = assembler->conversion;
    if (box.start == span.start && box.end == span.end)
        return true;
    remark(&conversion->remarks, "Ignored time boxes that disagree with their vertices", 1);
    enum time_check check = conversion->options->write.time_check;
    if (check == CHECK_NOTHING || (box.start <= span.start && span.end <= box.end))
        return true;
    struct error fault;
    error_format(&fault,
                 "the time box from %.15g to %.15g does not hold its vertices, from %.15g to %.15g",
                 box.start, box.end, span.start, span.end);
    if (check == CHECK_AND_STOP)
        return error_set(&conversion->error, "%s; without -tc the vertices count", fault.text);
    assembler_prefix_place(assembler, &fault);
    progress_clear(&conversion->progress);
    command_report("warning: %s", fault.text);
    return true;
}

static void start_afresh(struct assembler *assembler)
{
    assembler->member_count = assembler->vertex_count = assembler->vertices_taken = 0;
    assembler->info_size = assembler->info_taken = 0;
}

static bool write_composite(struct assembler *assembler)
{
    size_t vertices = 0;
    size_t info = assembler->composite_info_size;
    for (size_t i = 0; i < assembler->member_count; i++) {
        struct slog2_primitive *member = &assembler->members[i];
        member->vertices = assembler->vertices + vertices;
        member->info = member->info_size > 0 ? assembler->info + info : NULL;
        vertices += member->vertex_count;
        info += member->info_size;
    }
    struct slog2_composite composite = {assembler->composite.category, assembler->members,
                                        assembler->member_count, assembler->info,
                                        assembler->composite_info_size};
    start_afresh(assembler);
    int64_t last_place = assembler->place;
    assembler->place = assembler->composite.place;
    if (!check_box(assembler, assembler->composite.box, span_of(assembler->vertices, vertices)) ||
        !conversion_write_composite(assembler->conversion, &composite))
        return false;
    assembler->place = last_place;
    return true;
}

static enum slog2_topology likely_topology(const struct slog2_vertex *vertices, size_t count)
{
    if (count == 1)
        return SLOG2_EVENT;
    return vertices[0].line == vertices[count - 1].line ? SLOG2_STATE : SLOG2_ARROW;
}

bool assembler_take_primitive(struct assembler *assembler, int32_t category, struct slog2_span box)
{
    struct error *err = &assembler->conversion->error;
    size_t count = assembler->vertex_count - assembler->vertices_taken;
    if (count == 0)
        return error_set(err, "a primitive has no vertex; give it a time and a line");
    const struct slog2_vertex *vertices = assembler->vertices + assembler->vertices_taken;
    assembler->vertices_taken = assembler->vertex_count;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(vertices[i].time))
            return error_set(err, "a vertex has the time %g; give seconds", vertices[i].time);

    struct slog2_primitive primitive = {
        .category = category, .vertices = vertices, .vertex_count = count, .info = assembler->info};
    if (!define_if_unknown(assembler, category, likely_topology(vertices, count)) ||
        !take_info(assembler, category, &primitive.info_size) ||
        !check_box(assembler, box, span_of(vertices, count)))
        return false;
    if (assembler->members_missing == 0) {
        start_afresh(assembler);
        return conversion_write(assembler->conversion, &primitive);
    }
    must_append(assembler->members, assembler->member_count, assembler->member_room) = primitive;
    return --assembler->members_missing > 0 || write_composite(assembler);
}

bool assembler_open_composite(struct assembler *assembler, int32_t category, struct slog2_span box,
                              int member_count)
{
    if (member_count < 1 || member_count > LONGEST_LIST)
        return error_set(&assembler->conversion->error,
                         "a composite claims %d members; it can have 1 to %d", member_count,
                         LONGEST_LIST);
    assembler->composite = (struct composite_head){category, box, assembler->place};
    assembler->members_missing = (size_t)member_count;
    return define_if_unknown(assembler, category, SLOG2_STATE) &&
           take_info(assembler, category, &assembler->composite_info_size);
}

#include "convert/draft.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"
#include "common/command.h"
#include "common/memory.h"

struct draft_format {
    char *specifiers;
    bool is_used;
};

void draft_free(struct draft *draft)
{
    draft->conversion->draft = NULL;
    for (size_t i = 0; i < draft->format_count; i++)
        free(draft->formats[i].specifiers);
    free(draft->formats);
    key_table_free(&draft->format_places);
    free(draft->members);
    free(draft->vertices);
    free(draft->info);
}

void draft_prefix_place(const struct draft *draft, struct error *err)
{
    error_format_prefix(err, "%s: %s %" PRId64, draft->source, draft->unit, draft->place);
}

bool draft_failed(struct draft *draft)
{
    if (!draft->conversion->output_failed)
        draft_prefix_place(draft, &draft->conversion->error);
    return false;
}

static struct draft_format *format_of(const struct draft *draft, int32_t category)
{
    uint32_t place = key_table_find(&draft->format_places, (struct key){.c = (uint32_t)category});
    return place == KEY_ABSENT ? NULL : &draft->formats[place];
}

const char *draft_specifiers(const struct draft *draft, int32_t category)
{
    const struct draft_format *format = format_of(draft, category);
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

bool draft_define(struct draft *draft, const struct slog2_definition *category)
{
    struct error *err = &draft->conversion->error;
    char *specifiers = specifiers_in(category->format ? category->format : "", err);
    if (!specifiers)
        return false;
    struct draft_format *format = format_of(draft, category->index);
    if (!format) {
        struct key key = {.c = (uint32_t)category->index};
        key_table_must_put(&draft->format_places, key, (uint32_t)draft->format_count);
        must_append(draft->formats, draft->format_count, draft->format_room) =
            (struct draft_format){specifiers, false};
        return conversion_define(draft->conversion, category);
    }
    bool misreads = format->is_used && strcmp(specifiers, format->specifiers) != 0;
    free(format->specifiers);
    format->specifiers = specifiers;
    if (misreads)
        return error_set(err,
                         "category %" PRId32 " is defined again with other kinds of values than "
                         "its drawables have; give it an index of its own",
                         category->index);
    return conversion_define(draft->conversion, category);
}

void draft_add_vertex(struct draft *draft, struct slog2_vertex vertex)
{
    must_append(draft->vertices, draft->vertex_count, draft->vertex_room) = vertex;
}

void draft_add_info(struct draft *draft, const void *bytes, size_t size)
{
    must_reserve(draft->info, draft->info_room, draft->info_size + size + 1);
    memcpy(draft->info + draft->info_size, bytes, size);
    draft->info_size += size;
}

static bool define_if_unknown(struct draft *draft, int32_t category, enum slog2_topology topology)
{
    if (format_of(draft, category) || conversion_is_defined(draft->conversion, category))
        return true;
    char name[32];
    snprintf(name, sizeof name, "UnknownType-%" PRId32, category);
    remark(&draft->conversion->remarks, "Categories used before their definition", 1);
    struct slog2_definition unknown = {
        .index = category, .name = name, .topology = topology, .color = {153, 153, 153, 255, true}};
    return conversion_define(draft->conversion, &unknown);
}

/* Jumpshot stops at info that has some of its values and not all. */
static bool take_info(struct draft *draft, int32_t category, size_t *size)
{
    *size = draft->info_size - draft->info_taken;
    draft->info_taken = draft->info_size;
    struct draft_format *format = *size > 0 ? format_of(draft, category) : NULL;
    if (!format)
        return true;
    format->is_used = true;
    struct slog2_drawable drawable = {.info = draft->info + draft->info_size - *size,
                                      .info_size = *size};
    struct slog2_value value;
    size_t position = 0;
    for (const char *specifier = format->specifiers; *specifier; specifier++)
        if (!slog2_next_value(&drawable, *specifier, &position, &value))
            return error_set(&draft->conversion->error,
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
static bool check_box(struct draft *draft, struct slog2_span box, struct slog2_span span)
{
    struct conversion *conversion = draft->conversion;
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
    draft_prefix_place(draft, &fault);
    progress_clear(&conversion->progress);
    command_report("warning: %s", fault.text);
    return true;
}

static void start_afresh(struct draft *draft)
{
    draft->member_count = draft->vertex_count = draft->vertices_taken = 0;
    draft->info_size = draft->info_taken = 0;
}

static bool write_composite(struct draft *draft)
{
    size_t vertices = 0;
    size_t info = draft->composite_info_size;
    for (size_t i = 0; i < draft->member_count; i++) {
        struct slog2_primitive *member = &draft->members[i];
        member->vertices = draft->vertices + vertices;
        member->info = member->info_size > 0 ? draft->info + info : NULL;
        vertices += member->vertex_count;
        info += member->info_size;
    }
    struct slog2_composite composite = {draft->composite.category, draft->members,
                                        draft->member_count, draft->info,
                                        draft->composite_info_size};
    start_afresh(draft);
    int64_t last_place = draft->place;
    draft->place = draft->composite.place;
    if (!check_box(draft, draft->composite.box, span_of(draft->vertices, vertices)) ||
        !conversion_write_composite(draft->conversion, &composite))
        return false;
    draft->place = last_place;
    return true;
}

static enum slog2_topology likely_topology(const struct slog2_vertex *vertices, size_t count)
{
    if (count == 1)
        return SLOG2_EVENT;
    return vertices[0].line == vertices[count - 1].line ? SLOG2_STATE : SLOG2_ARROW;
}

bool draft_take_primitive(struct draft *draft, int32_t category, struct slog2_span box)
{
    struct error *err = &draft->conversion->error;
    size_t count = draft->vertex_count - draft->vertices_taken;
    if (count == 0)
        return error_set(err, "a primitive has no vertex; give it a time and a line");
    const struct slog2_vertex *vertices = draft->vertices + draft->vertices_taken;
    draft->vertices_taken = draft->vertex_count;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(vertices[i].time))
            return error_set(err, "a vertex has the time %g; give seconds", vertices[i].time);

    struct slog2_primitive primitive = {
        .category = category, .vertices = vertices, .vertex_count = count, .info = draft->info};
    if (!define_if_unknown(draft, category, likely_topology(vertices, count)) ||
        !take_info(draft, category, &primitive.info_size) ||
        !check_box(draft, box, span_of(vertices, count)))
        return false;
    if (draft->members_missing == 0) {
        start_afresh(draft);
        return conversion_write(draft->conversion, &primitive);
    }
    must_append(draft->members, draft->member_count, draft->member_room) = primitive;
    return --draft->members_missing > 0 || write_composite(draft);
}

bool draft_open_composite(struct draft *draft, int32_t category, struct slog2_span box,
                          int member_count)
{
    if (member_count < 1 || member_count > LONGEST_LIST)
        return error_set(&draft->conversion->error,
                         "a composite claims %d members; it can have 1 to %d", member_count,
                         LONGEST_LIST);
    draft->composite = (struct draft_head){category, box, draft->place};
    draft->members_missing = (size_t)member_count;
    return define_if_unknown(draft, category, SLOG2_STATE) &&
           take_info(draft, category, &draft->composite_info_size);
}

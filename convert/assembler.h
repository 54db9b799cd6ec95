/* Puts drawables together for the inputs that already hold them: text logs and TRACE-API libraries.
 * Both state a box of time beside the vertices. It is checked, and only the vertices count. */
#ifndef CONVERT_ASSEMBLER_H
#define CONVERT_ASSEMBLER_H

#include "common/limits.h"
#include "convert/conversion.h"

struct composite_head {
    int32_t category;
    struct slog2_span box;
    int64_t place;
};

/* Zero what is not named here. */
struct assembler {
    struct conversion *conversion;
    const char *source, *unit; /* for messages, as in "run.txt: line 7" */
    int64_t place;

    size_t members_missing; /* of the open composite */
    struct composite_head composite;
    size_t composite_info_size;
    struct slog2_primitive *members; /* their pointers are set when all have come */
    size_t member_count, member_room;
    struct slog2_vertex *vertices;
    size_t vertex_count, vertex_room, vertices_taken;
    uint8_t *info;
    size_t info_size, info_room, info_taken;

    struct key_table format_places; /* by category */
    struct known_format *formats;
    size_t format_count, format_room;
};

void assembler_free(struct assembler *assembler);

void assembler_prefix_place(const struct assembler *assembler, struct error *err);

/* Puts the place before the conversion's error, unless that is about the output. Is false. */
bool assembler_failed(struct assembler *assembler);

bool assembler_define(struct assembler *assembler, const struct slog2_definition *category);

/* One of "shdlxXeE" for each value of the category; NULL if it has no definition. */
const char *assembler_specifiers(const struct assembler *assembler, int32_t category);

/* Add a drawable's vertices and info first; then one of the two functions below takes them. */
void assembler_add_vertex(struct assembler *assembler, struct slog2_vertex vertex);
void assembler_add_info(struct assembler *assembler, const void *bytes, size_t size);

/* Writes it, or adds it to the open composite and writes that if it is now whole. */
bool assembler_take_primitive(struct assembler *assembler, int32_t category, struct slog2_span box);
bool assembler_open_composite(struct assembler *assembler, int32_t category, struct slog2_span box,
                              int member_count);

#endif

/* File: the header, the tables and the tree, each field under its slog2print name and explained. */
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "slog2/explain.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/panels/panel.h"

enum { TARGET_SECTION = 1, TARGET_MAP, TARGET_NODE };
enum section { HEADER, CATEGORIES, MAPS, TREE };
enum {
    INDENT = 2,
    FIELD_WIDTH = 22,
    VALUE_WIDTH = 27,
    TERM_WIDTH = 15,
    DEEPEST_INDENT = 16,
    ROOM_FOR_MEANING = 48
};

static bool write_section(const struct session *session, struct sheet *sheet, enum section section,
                          const char *title)
{
    bool open = (session->panels.file.flipped_sections >> section & 1) != (section == HEADER);
    struct pen pen = sheet_item(sheet, (struct target){TARGET_SECTION, (int)section});
    pen_format(&pen, sheet_style(sheet, ROLE_STRONG_ACCENT), "%s %s", open ? "▾" : "▸", title);
    return open;
}

static struct pen indented(struct sheet *sheet, struct target target, int levels)
{
    struct pen pen = sheet_item(sheet, target);
    pen.x += INDENT * levels;
    return pen;
}

static void PRINTF_LIKE(3)
    write_field(struct sheet *sheet, const char *name, const char *format, ...)
{
    char value[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    struct pen pen = indented(sheet, (struct target){0}, 1);
    pen_left(&pen, sheet_style(sheet, ROLE_STRONG), FIELD_WIDTH, name);
    pen_left(&pen, sheet_style(sheet, ROLE_PLAIN), max_int(VALUE_WIDTH, text_width(value) + 1),
             value);

    const char *meaning = slog2_field_meaning(name);
    if (pen.right - pen.x < ROOM_FOR_MEANING)
        pen = indented(sheet, (struct target){0}, 2);
    sheet_wrap(sheet, pen, ROLE_FAINT, meaning);
}

static void write_block(struct sheet *sheet, const char *name, struct slog2_block block)
{
    write_field(sheet, name, "FBinfo(%" PRId32 " @ %" PRId64 ")", block.size, block.offset);
}

static void write_terms(struct sheet *sheet, const char *const *terms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct pen pen = indented(sheet, (struct target){0}, 1);
        pen_left(&pen, sheet_style(sheet, ROLE_STRONG), TERM_WIDTH, terms[i]);
        sheet_wrap(sheet, pen, ROLE_FAINT, slog2_field_meaning(terms[i]));
    }
}

static void write_header(struct sheet *sheet, const struct slog2_header *header)
{
    static const char *const terms[] = {"FBinfo"};
    write_field(sheet, "version", "SLOG 2.0.%d", header->revision);
    write_field(sheet, "NumOfChildrenPerNode", "%d", header->children_per_node);
    write_field(sheet, "TreeLeafByteSize", "%" PRId32, header->leaf_size);
    write_field(sheet, "MaxTreeDepth", "%d", header->max_depth);
    write_field(sheet, "MaxBufferByteSize", "%" PRId32, header->max_block_size);
    write_block(sheet, "Categories", header->categories);
    write_block(sheet, "MethodDefs", header->method_defs);
    write_block(sheet, "LineIDMaps", header->maps);
    write_block(sheet, "TreeRoot", header->root);
    write_block(sheet, "TreeDir", header->directory);
    write_block(sheet, "Annotations", header->annotations);
    write_block(sheet, "Postamble", header->postamble);
    write_terms(sheet, terms, COUNT_OF(terms));
}

static void write_category(struct sheet *sheet, const struct slog2_category *category)
{
    static const char *const topologies[] = {"Event", "State", "Arrow"};
    struct pen pen = indented(sheet, (struct target){0}, 1);
    pen_format(&pen, sheet_style(sheet, ROLE_STRONG), "index=%" PRId32 " name=%s", category->index,
               category->name);
    char format[256];
    slog2_info_format(category, format, sizeof format);
    char fields[512];
    struct slog2_color color = category->color;
    snprintf(fields, sizeof fields,
             "topo=%s color=(%d,%d,%d,%d) width=%d ratios=%.4g,%.4g count=%" PRId64 "%s%s",
             topologies[category->topology], color.red, color.green, color.blue, color.alpha,
             category->width, category->inclusive, category->exclusive, category->count,
             format[0] != '\0' ? " info_fmt=" : "", format);
    sheet_wrap(sheet, indented(sheet, (struct target){0}, 2), ROLE_PLAIN, fields);
}

static void write_categories(struct sheet *sheet, const struct trace *trace)
{
    static const char *const terms[] = {"index", "name",   "topo",  "color",
                                        "width", "ratios", "count", "info_fmt"};
    for (int i = 0; i < trace->category_count; i++)
        write_category(sheet, &trace->stored_categories[i]);
    write_terms(sheet, terms, COUNT_OF(terms));
}

static void write_map(struct sheet *sheet, const struct slog2_map *map, int index, bool open)
{
    struct style plain = sheet_style(sheet, ROLE_PLAIN);
    struct pen pen = indented(sheet, (struct target){TARGET_MAP, index}, 1);
    pen_format(&pen, sheet_style(sheet, ROLE_STRONG), "%s %s", open ? "▾" : "▸", map->title);
    pen_format(&pen, plain, "  %zu lines; LineID →", map->line_count);
    for (size_t column = 0; column < map->column_count; column++)
        pen_format(&pen, plain, " %s", map->labels[column]);
    for (size_t i = 0; open && i < map->line_count; i++) {
        pen = indented(sheet, (struct target){0}, 3);
        if (pen.y >= 0)
            pen_format(&pen, plain, "%" PRId32 " →", map->lines[i]);
        for (size_t column = 0; pen.y >= 0 && column < map->column_count; column++)
            pen_format(&pen, plain, " %" PRId32, map->paths[i * map->column_count + column]);
    }
}

static void write_maps(const struct session *session, struct sheet *sheet)
{
    static const char *const terms[] = {"Title", "Column Labels", "LineID"};
    size_t count;
    const struct slog2_map *maps = slog2_maps(session->trace->file, &count);
    for (int i = 0; i < (int)count; i++)
        write_map(sheet, &maps[i], i + 1, session->panels.file.open_map == i + 1);
    write_terms(sheet, terms, COUNT_OF(terms));
}

static void write_node(struct sheet *sheet, const struct tree_line *line, int index, int level)
{
    const struct slog2_node_head *head = &line->head;
    const struct survey *survey = sheet->frame->survey;
    bool in_use = level == 0 || (span_length(span_clip(head->span, survey->plan.axis.span)) >= 0 &&
                                 span_length(head->span) >= survey->resolution);
    struct pen pen = indented(sheet, (struct target){TARGET_NODE, index}, 1);
    pen_text(&pen, sheet_style(sheet, ROLE_ACCENT), in_use ? "•" : " ");
    pen.x += 1 + min_int(level, DEEPEST_INDENT);
    pen_format(
        &pen, sheet_style(sheet, ROLE_PLAIN),
        "%s ID(%d,%" PRId32 ")  %s  FBinfo(%" PRId32 " @ %" PRId64 ")", line->open ? "▾" : "▸",
        head->depth, head->position,
        time_range_text(head->span.start, head->span.end, span_length(head->span) / 100).text,
        head->block.size, head->block.offset);
    if (line->open)
        pen_format(&pen, sheet_style(sheet, ROLE_FAINT), "  %zu drawables", line->drawables);
}

static void write_tree(struct session *session, struct sheet *sheet)
{
    static const char *const terms[] = {"ID", "TimeBBox"};
    struct panel_state *panels = &session->panels;
    const struct slog2_node_head *root = slog2_node_head(slog2_root(session->trace->file));
    if (panels->file.tree_count == 0)
        must_append(panels->file.tree, panels->file.tree_count, panels->file.tree_room) =
            (struct tree_line){.head = *root};
    for (size_t i = 0; i < panels->file.tree_count; i++)
        write_node(sheet, &panels->file.tree[i], (int)i,
                   root->depth - panels->file.tree[i].head.depth);
    sheet_wrap(sheet, indented(sheet, (struct target){0}, 1), ROLE_FAINT,
               "A dot marks the nodes that the picture was read from.");
    write_terms(sheet, terms, COUNT_OF(terms));
    sheet_wrap(sheet, indented(sheet, (struct target){0}, 1), ROLE_FAINT, slog2_tree_explanation);
}

static void fill(struct session *session, struct sheet *sheet)
{
    if (session->trace->damage.text[0] != '\0')
        sheet_wrap(sheet, sheet_line(sheet), ROLE_ALERT, session->trace->damage.text);
    if (write_section(session, sheet, TREE, "Tree"))
        write_tree(session, sheet);
    if (write_section(session, sheet, CATEGORIES, "Categories"))
        write_categories(sheet, session->trace);
    if (write_section(session, sheet, MAPS, "Line ID maps"))
        write_maps(session, sheet);
    if (write_section(session, sheet, HEADER, "Header"))
        write_header(sheet, slog2_header(session->trace->file));
}

/* Replaces the lines beneath a node with `count` new ones, and returns the first. */
static struct tree_line *splice_tree(struct panel_state *panels, size_t index, size_t count)
{
    size_t end = index + 1;
    while (end < panels->file.tree_count &&
           panels->file.tree[end].head.depth < panels->file.tree[index].head.depth)
        end++;
    size_t rest = panels->file.tree_count - end;
    panels->file.tree_count = index + 1 + count + rest;
    must_reserve(panels->file.tree, panels->file.tree_room, panels->file.tree_count);
    struct tree_line *first = &panels->file.tree[index + 1];
    memmove(first + count, &panels->file.tree[end], rest * sizeof *first);
    return first;
}

static void toggle_node(struct session *session, size_t index)
{
    struct tree_line *line = &session->panels.file.tree[index];
    if (line->open) {
        line->open = false;
        splice_tree(&session->panels, index, 0);
        return;
    }
    struct slog2_node *node = slog2_node_read(session->trace->file, &line->head);
    if (!node) {
        session_notice(session, "%s",
                       trace_without_path(session->trace, slog2_error(session->trace->file)));
        return;
    }
    line->open = true;
    line->drawables = slog2_node_drawable_count(node, SLOG2_EVENTS_AND_ARROWS) +
                      slog2_node_drawable_count(node, SLOG2_STATES_AND_COMPOSITES);
    struct tree_line *children = splice_tree(&session->panels, index, slog2_node_child_count(node));
    for (size_t i = 0; i < slog2_node_child_count(node); i++)
        children[i] = (struct tree_line){.head = *slog2_node_child(node, i)};
    slog2_node_free(node);
}

static bool act(struct session *session, enum action action, struct target target)
{
    struct panel_state *panels = &session->panels;
    if (action == ACTION_FIT && target.kind == TARGET_NODE) {
        view_show_time(&session->view, panels->file.tree[target.index].head.span);
        return true;
    }
    if (action != ACTION_ENTER)
        return false;
    if (target.kind == TARGET_SECTION)
        panels->file.flipped_sections ^= 1U << target.index;
    else if (target.kind == TARGET_MAP)
        panels->file.open_map = panels->file.open_map == target.index ? 0 : target.index;
    else if (target.kind == TARGET_NODE)
        toggle_node(session, (size_t)target.index);
    return true;
}

static void note(struct session *session, char *text, size_t room)
{
    const struct survey *survey = scene_survey(&session->scene, SCOPE_VIEW);
    snprintf(text, room, "picture: %ld node%s, %s", survey->cost.nodes,
             survey->cost.nodes == 1 ? "" : "s", bytes_text((double)survey->cost.bytes).text);
}

static const struct key_hint hints[] = {
    {{ACTION_DOWN, ACTION_UP}, "move"},
    {{ACTION_ENTER}, "open"},
    {{ACTION_FIT}, "show node"},
    {{ACTION_EXPAND}, "enlarge"},
    {{ACTION_CANCEL}, "close"},
    {{ACTION_FOCUS}, "timeline"},
    {{0}, NULL},
};

const struct panel file_panel = {
    .title = "File",
    .opener = ACTION_FILE,
    .size = PANEL_NORMAL,
    .has_cursor = true,
    .hints = hints,
    .fill = fill,
    .act = act,
    .note = note,
};

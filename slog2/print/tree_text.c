/* The tree itself, previews included, laid out as MPE's slog2printrecur does. */
#include <inttypes.h>

#include "slog2/header_text.h"
#include "slog2/layout.h"
#include "slog2/print/level_walk.h"
#include "slog2/print/listings.h"
#include "slog2/print/merge.h"
#include "slog2/print/notes.h"
#include "slog2/print/record_text.h"

enum { KIND_BYTE = 1 }; /* its size in the file */

static const enum slog2_list states_first[] = {SLOG2_STATES_AND_COMPOSITES,
                                               SLOG2_EVENTS_AND_ARROWS};

/* A pair of lists: a node's own drawables, or its previews of one child. */
struct buffer {
    const struct slog2_node *node;
    bool of_previews;
    size_t child;
};

static size_t record_count(struct buffer buffer, enum slog2_list list)
{
    return buffer.of_previews ? slog2_node_preview_count(buffer.node, buffer.child, list)
                              : slog2_node_drawable_count(buffer.node, list);
}

/* A drawable comes as the outline of a preview that is otherwise empty. */
static struct slog2_preview record_at(struct buffer buffer, enum slog2_list list, size_t index)
{
    struct slog2_preview record = {0};
    if (buffer.of_previews)
        slog2_node_preview(buffer.node, buffer.child, list, index, &record);
    else
        slog2_node_drawable(buffer.node, list, index, &record.outline);
    return record;
}

struct totals {
    size_t records, bytes;
    int64_t previewed;
};

static struct totals totals_of(struct buffer buffer)
{
    struct totals totals = {.bytes = EMPTY_CHILD_SIZE};
    for (size_t list = 0; list < 2; list++)
        for (size_t i = 0; i < record_count(buffer, states_first[list]); i++) {
            struct slog2_preview record = record_at(buffer, states_first[list], i);
            totals.records++;
            totals.bytes += record.outline.size + (buffer.of_previews ? 0 : KIND_BYTE);
            totals.previewed += record.count;
        }
    return totals;
}

static void print_head(struct output *out, struct buffer buffer)
{
    const struct slog2_node_head *head = buffer.of_previews
                                             ? slog2_node_child(buffer.node, buffer.child)
                                             : slog2_node_head(buffer.node);
    output_text(out, "{ ");
    print_node_id(out, head);
    output_char(out, ' ');
    print_span(out, head->span);
    output_char(out, ' ');
    slog2_print_block(out, head->block);
}

static bool state_is_next(const struct printer *printer, struct buffer buffer, const size_t next[2])
{
    struct sort_key keys[2];
    for (size_t i = 0; i < 2; i++) {
        enum slog2_list list = states_first[i];
        if (next[list] == record_count(buffer, list))
            return list != SLOG2_STATES_AND_COMPOSITES;
        struct slog2_preview record = record_at(buffer, list, next[list]);
        keys[list] = sort_key_of(printer->file, &record.outline, (struct order){0});
    }
    return !sort_key_precedes(&keys[SLOG2_EVENTS_AND_ARROWS], &keys[SLOG2_STATES_AND_COMPOSITES]);
}

static void print_records(struct printer *printer, struct buffer buffer)
{
    size_t count = record_count(buffer, states_first[0]) + record_count(buffer, states_first[1]);
    size_t next[2] = {0, 0};
    for (size_t number = 1; number <= count; number++) {
        enum slog2_list list = states_first[state_is_next(printer, buffer, next) ? 0 : 1];
        struct slog2_preview record = record_at(buffer, list, next[list]++);
        output_integer(&printer->out, (int64_t)number);
        output_text(&printer->out, ": ");
        if (buffer.of_previews)
            print_preview(printer, &record);
        else
            print_drawable(printer, &record.outline);
        output_char(&printer->out, '\n');
    }
}

static void print_node(struct printer *printer, const struct slog2_node *node)
{
    struct output *out = &printer->out;
    output_text(out, "\t*** Start of TreeNode ***\n    BufForDrawables");
    print_head(out, (struct buffer){.node = node});
    output_text(out, " }\n");
    print_records(printer, (struct buffer){.node = node});
    output_char(out, '\n');
    for (size_t child = 0; child < slog2_node_child_count(node); child++) {
        struct buffer previews = {node, true, child};
        output_format(out, "\t BufForShadows No. %zu\n    BufForShadows", child);
        print_head(out, previews);
        output_format(out, " Nrobjs=%" PRId64 " }\n", totals_of(previews).previewed);
        print_records(printer, previews);
    }
    output_text(out, "\t*** End of TreeNode ***\n\n");
}

/* A node's one-line summary describes its entry in its parent, if it has one. */
static void print_summaries(struct printer *printer, int depth)
{
    struct level_walk walk = level_walk_begin(printer, depth, false);
    for (const struct slog2_node *node; (node = level_walk_next(&walk));) {
        size_t child = 0;
        const struct slog2_node *parent = level_walk_parent(&walk, &child);
        struct buffer buffer = {parent ? parent : node, parent != NULL, child};
        struct totals totals = totals_of(buffer);
        print_head(&printer->out, buffer);
        output_format(&printer->out, " Nobjs=%zu bsize=%zu }\n", totals.records, totals.bytes);
    }
    level_walk_end(&walk);
}

static void print_level(struct printer *printer, int depth)
{
    struct level_walk walk = level_walk_begin(printer, depth, true);
    for (const struct slog2_node *node; (node = level_walk_next(&walk));)
        print_node(printer, node);
    level_walk_end(&walk);
}

static int lowest_depth(const struct printer *printer)
{
    int top = root_depth(printer->file);
    return printer->options.lowest_depth < top ? printer->options.lowest_depth : top;
}

static void introduce(struct printer *printer)
{
    output_flush(&printer->out);
    if (printer_stopped(printer))
        return;
    struct output aside = {.stream = stderr};
    output_text(&aside, "Time Window is ");
    print_span(&aside, printer_nominal_window(printer));
    output_char(&aside, '\n');
    output_close(&aside);
    note_paragraph(printer, "A Shadow is a preview. Each (type=...) line after one gives a "
                            "category's share of its span, with and without nested states.");
    note_fields(printer, "Nobjs", "Nrobjs", "bsize");
}

void print_nodes(struct printer *printer)
{
    introduce(printer);
    for (int depth = root_depth(printer->file); depth >= 0; depth--) {
        bool shown = depth >= lowest_depth(printer);
        output_char(&printer->out, '\n');
        if (shown)
            print_summaries(printer, depth);
        output_char(&printer->out, '\n');
        if (shown)
            print_level(printer, depth);
        output_char(&printer->out, '\n');
    }
    output_char(&printer->out, '\n');
}

static void print_number(struct output *out, int64_t *number)
{
    output_integer(out, ++*number);
    output_text(out, ", ");
}

static void print_window_drawables(struct printer *printer, enum slog2_list list, int64_t *number)
{
    struct selection selection = {
        .omits = {true, true},
        .lowest_depth = lowest_depth(printer),
        .touching = true,
        .quiet = list != states_first[0],
    };
    selection.omits[list] = false;
    struct merge *merge = merge_open(printer, &selection);
    for (struct slog2_drawable drawable; merge_next(merge, &drawable);) {
        print_number(&printer->out, number);
        print_drawable(printer, &drawable);
        output_char(&printer->out, '\n');
    }
    merge_close(merge);
}

static void print_window_previews(struct printer *printer, enum slog2_list list, int64_t *number)
{
    struct level_walk walk = level_walk_begin(printer, lowest_depth(printer), false);
    for (const struct slog2_node *node; (node = level_walk_next(&walk));)
        for (size_t child = 0; child < slog2_node_child_count(node); child++)
            for (size_t i = 0; i < slog2_node_preview_count(node, child, list); i++) {
                struct slog2_preview preview;
                slog2_node_preview(node, child, list, i, &preview);
                if (!spans_touch(preview.outline.span, walk.window))
                    continue;
                print_number(&printer->out, number);
                print_preview(printer, &preview);
                output_char(&printer->out, '\n');
            }
    level_walk_end(&walk);
}

void print_window(struct printer *printer)
{
    introduce(printer);
    int64_t drawables = 0;
    int64_t previews = 0;
    for (size_t i = 0; i < 2; i++)
        print_window_drawables(printer, states_first[i], &drawables);
    for (size_t i = 0; i < 2 && lowest_depth(printer) > 0; i++)
        print_window_previews(printer, states_first[i], &previews);
    output_char(&printer->out, '\n');
}

#include "slog2/print/printer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/command.h"
#include "common/memory.h"

struct slog2_span printer_nominal_window(const struct printer *printer)
{
    struct slog2_span root = slog2_node_head(slog2_root(printer->file))->span;
    double from_start = printer->options.fractions.start * (root.end - root.start);
    double to_end = printer->options.fractions.end * (root.end - root.start);
    return (struct slog2_span){root.start + from_start, root.start + to_end};
}

struct slog2_span printer_window(const struct printer *printer)
{
    struct slog2_span window = printer_nominal_window(printer);
    if (printer->options.fractions.start == 0)
        window.start = -INFINITY;
    if (printer->options.fractions.end == 1)
        window.end = INFINITY;
    return window;
}

/* Flushes first, so that on a terminal the warning stands where the gap is. */
static void warn(struct printer *printer, const char *message)
{
    output_flush(&printer->out);
    if (printer_stopped(printer))
        return;
    progress_clear(&printer->progress);
    command_report("warning: %s", message);
    printer->damaged = true;
}

void printer_visit_directory(struct printer *printer,
                             void (*visit)(void *context, const struct slog2_node_head *head),
                             void *context)
{
    struct slog2_node_head heads[256];
    size_t total = 0;
    bool readable = slog2_directory_size(printer->file, &total);
    for (size_t done = 0; readable && done < total && !printer_stopped(printer);) {
        size_t count = total - done < COUNT_OF(heads) ? total - done : COUNT_OF(heads);
        readable = slog2_directory_read(printer->file, done, count, heads);
        for (size_t i = 0; readable && i < count; i++)
            visit(context, &heads[i]);
        done += count;
    }
    if (!readable)
        warn(printer, slog2_error(printer->file));
}

struct descent descent_begin(struct printer *printer, bool backwards, int quiet_above)
{
    size_t depths = (size_t)root_depth(printer->file);
    int64_t *last_positions = must_allocate(depths, sizeof *last_positions);
    for (size_t depth = 0; depth < depths; depth++)
        last_positions[depth] = INT64_MIN;
    return (struct descent){printer, backwards, quiet_above, last_positions};
}

void descent_end(struct descent *descent)
{
    free(descent->last_positions);
}

static struct slog2_node *read_once(struct descent *descent, const struct slog2_node_head *child,
                                    struct error *err)
{
    const struct printer *printer = descent->printer;
    int64_t position = descent->backwards ? -(int64_t)child->position : child->position;
    if (position <= descent->last_positions[child->depth]) {
        error_format(err,
                     "%s: node ID(%d,%" PRId32 "): the tree loops: it leads back to this part of "
                     "the trace; copy or convert the trace again",
                     printer->options.path, child->depth, child->position);
        return NULL;
    }
    struct slog2_node *node = slog2_node_read(printer->file, child);
    if (node)
        descent->last_positions[child->depth] = position;
    else
        error_format(err, "%s", slog2_error(printer->file));
    return node;
}

static void show_progress(const struct descent *descent, const struct slog2_node_head *leaf)
{
    struct slog2_span window = printer_nominal_window(descent->printer);
    double past =
        descent->backwards ? window.end - leaf->span.end : leaf->span.start - window.start;
    if (window.end > window.start)
        progress_show(&descent->printer->progress, past / (window.end - window.start));
}

struct slog2_node *descent_read(struct descent *descent, const struct slog2_node_head *child)
{
    if (child->depth == 0)
        show_progress(descent, child);
    struct error err;
    struct slog2_node *node = read_once(descent, child, &err);
    if (!node && child->depth <= descent->quiet_above)
        warn(descent->printer, err.text);
    return node;
}

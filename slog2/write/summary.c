#include "slog2/write/summary.h"

#include <inttypes.h>

#include "common/clock.h"
#include "common/quantity.h"
#include "slog2/header_text.h"
#include "slog2/write/writer.h"

/* Fewer polls than this cost too little to be worth a word. */
enum { MANY_POLLS = 1000 };

void summary_begin(struct output *out, const struct slog2_writer *writer)
{
    slog2_print_header(out, &writer->header, false);
    output_format(out, "\n\n\nNumber of Drawables = %" PRId64 "\n", writer->drawable_count);
}

void summary_times(struct output *out, struct write_times times)
{
    output_format(out, "timeElapsed between 1 & 2 = %.0f msec\n",
                  1e3 * (times.opened - times.started));
    output_format(out, "timeElapsed between 2 & 3 = %.0f msec\n",
                  1e3 * (clock_seconds() - times.opened));
}

void summary_count(struct output *out, const char *what, int64_t count)
{
    if (count > 0)
        output_format(out, "%s: %" PRId64 "\n", what, count);
}

static void advise_on_polls(struct output *out, const struct slog2_writer *writer)
{
    const struct catalog_entry *commonest = NULL;
    int64_t polls = 0;
    for (size_t i = 0; i < writer->catalog.category_count; i++) {
        const struct catalog_entry *category = &writer->catalog.categories[i];
        if (category->count == 0 || !is_foldable(category->definition.name))
            continue;
        polls += category->count;
        commonest = !commonest || category->count > commonest->count ? category : commonest;
    }
    if (!commonest || polls < MANY_POLLS || 2 * polls <= writer->drawable_count)
        return;
    output_format(
        out, "Polls are %s of the drawables. For a smaller file, use --fold-polls, or --drop '",
        percent_text((double)polls / (double)writer->drawable_count, 0).text);
    output_safe_text(out, commonest->definition.name);
    output_text(out, "'.\n");
}

void summary_end(struct output *out, const struct slog2_writer *writer,
                 const struct write_options *options)
{
    if (!options->fold_polls)
        advise_on_polls(out, writer);
    struct slog2_block last = writer->header.directory;
    output_text(out, "Wrote ");
    output_safe_text(out, writer->path);
    output_format(out, ", %s\n", bytes_text((double)last.offset + last.size).text);
}

/* The tables of histogram_analysis. */
#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/messages/backward.h"
#include "viewer/analysis/stats/spread.h"

enum { DURATIONS, PERCENTILES, RANKS, SIZES, TRANSFERS, TABLES };

static const struct column duration_columns[] = {
    {"from_s", "from", UNIT_SECONDS, 0},   {"to_s", "to", UNIT_SECONDS, 0},
    {"calls", "calls", UNIT_COUNT, 0},     {"share", "of calls", UNIT_SHARE, 1},
    {"total_s", "total", UNIT_SECONDS, 2},
};

static const struct column percentile_columns[] = {
    {"category", NULL, UNIT_TEXT, 0},
    {"percentile", "percentile", UNIT_NUMBER, 0},
    {"duration_s", "duration", UNIT_SECONDS, 0},
};

static const struct column rank_columns[] = {
    {"rank", "rank", UNIT_TIMELINE, 0},    {"from_s", "duration", UNIT_SECONDS, 0},
    {"to_s", "to", UNIT_SECONDS, 1},       {"calls", "calls", UNIT_COUNT, 0},
    {"total_s", "total", UNIT_SECONDS, 1},
};

static const struct column size_columns[] = {
    {"from_bytes", "from", UNIT_BYTES, 0},   {"to_bytes", "to", UNIT_BYTES, 0},
    {"messages", "messages", UNIT_COUNT, 0}, {"share", "of msgs", UNIT_SHARE, 1},
    {"total_bytes", "total", UNIT_BYTES, 2},
};

static const struct column transfer_columns[] = {
    {"from_s", "from", UNIT_SECONDS, 0},     {"to_s", "to", UNIT_SECONDS, 0},
    {"messages", "messages", UNIT_COUNT, 0}, {"share", "of msgs", UNIT_SHARE, 1},
    {"total_s", "total", UNIT_SECONDS, 2},
};

enum { BAND_COUNT = 2, RANK_CALLS = 3 };

static const struct table_layout layouts[TABLES] = {
    [DURATIONS] = TABLE_LAYOUT("durations", duration_columns),
    [PERCENTILES] = TABLE_LAYOUT("percentiles", percentile_columns),
    [RANKS] = TABLE_LAYOUT("ranks", rank_columns),
    [SIZES] = TABLE_LAYOUT("sizes", size_columns),
    [TRANSFERS] = TABLE_LAYOUT("transfers", transfer_columns),
};

static const struct page pages[] = {
    {"durations",
     {{FORM_LIST, DURATIONS, BAND_COUNT, false}, {FORM_LIST, PERCENTILES, NONE, false}}},
    {"rank by duration", {{FORM_HEAT, RANKS, RANK_CALLS, false}}},
    {"message size", {{FORM_LIST, SIZES, BAND_COUNT, false}}},
    {"transfer time", {{FORM_LIST, TRANSFERS, BAND_COUNT, false}}},
};

static void *start(const struct question *question)
{
    return spread_start(question);
}

static double run(void *work, double deadline)
{
    return spread_run(work, deadline);
}

static void release(void *work)
{
    spread_free(work);
}

static struct bin sum_of(const struct bin *bins, int count)
{
    struct bin all = {0};
    for (int i = 0; i < count; i++)
        bin_merge(&all, &bins[i]);
    return all;
}

static struct place place_of_bin(const struct spread *spread, const struct bin *bin)
{
    return bin->count > 0 ? place_of_occurrence(spread->question->timelines, bin->example)
                          : place_of(NONE, NONE);
}

static void fill_bands(const struct spread *spread, const struct log_bins *bins,
                       struct table *table)
{
    struct band bands[MOST_BINS];
    int count = log_bins_bands(bins, bands);
    double all = sum_of(bins->bins, bins->count).count;
    for (const struct band *band = bands; band < bands + count; band++)
        table_add(table, place_of_bin(spread, &band->all),
                  (double[]){band->from, band->to, band->all.count, band->all.count / all,
                             band->all.sum});
}

static void fill_ranks(const struct spread *spread, struct table *table)
{
    struct band bands[MOST_BINS];
    int count = log_bins_bands(&spread->durations, bands);
    for (int timeline = 0; timeline < spread->question->timelines->count; timeline++)
        for (const struct band *band = bands; band < bands + count; band++) {
            struct bin own = {0};
            for (int i = band->first; i < band->end; i++)
                if (spread->by_timeline[i])
                    bin_merge(&own, &spread->by_timeline[i][timeline]);
            if (own.count > 0)
                table_add(table, place_of_bin(spread, &own),
                          (double[]){timeline, band->from, band->to, own.count, own.sum});
        }
}

static const char *category_name(const struct spread *spread)
{
    return family_name(spread->families, spread->question->trace, spread->category);
}

static void add_percentile(const struct spread *spread, struct table *table, int percent,
                           double value, struct occurrence example)
{
    if (!isnan(value))
        table_add(table, place_of_occurrence(spread->question->timelines, example),
                  (double[]){table_text(table, "%s", category_name(spread)), percent, value});
}

static void fill_percentiles(const struct spread *spread, const struct bin *all,
                             struct table *table)
{
    add_percentile(spread, table, 0, spread->durations.least, spread->durations.least_example);
    for (const struct quantile *q = spread->quantiles; q < spread->quantiles + QUANTILES; q++)
        add_percentile(spread, table, q->percent, q->value, q->example);
    add_percentile(spread, table, 100, all->largest, all->example);
}

static void say_headline(const struct spread *spread, const struct bin *all, struct answer *answer)
{
    if (spread->category == NONE) {
        answer_say(answer, "No state or message starts here");
        return;
    }
    const char *name = category_name(spread);
    enum slog2_topology topology = spread->question->trace->categories[spread->category].topology;
    if (all->count == 0)
        answer_say(answer, "No %.100s starts here", name);
    else if (topology == SLOG2_EVENT)
        answer_say(answer, "%.100s is an event, which takes no time", name);
    else if (spread->stage == SPREAD_DONE)
        answer_say(answer, "%.100s: %s %s%s, median %s, 99th percentile %s, max %s", name,
                   count_text(all->count).text, topology == SLOG2_ARROW ? "message" : "call",
                   all->count == 1 ? "" : "s", duration_text(spread->quantiles[MEDIAN].value).text,
                   duration_text(spread->quantiles[PERCENTILE_99].value).text,
                   duration_text(all->largest).text);
}

static void add_caveats(const struct spread *spread, struct answer *answer)
{
    if (spread->met_fold)
        answer_caveat(answer, "Each folded poll counts as the mean of its run");
    const struct log_bins *transfers = &spread->transfers;
    backward_caveat(answer, &(struct clock_check){sum_of(transfers->bins, transfers->count).count,
                                                  transfers->bins[0].count, -transfers->least});
    if (answer->tables[TRANSFERS].row_count > 0 && answer->tables[SIZES].row_count == 0)
        answer_caveat(answer, "The trace does not record the sizes of its messages");
}

static void tabulate(void *work, struct answer *answer)
{
    const struct spread *spread = work;
    struct bin all = sum_of(spread->durations.bins, spread->durations.count);
    fill_bands(spread, &spread->durations, &answer->tables[DURATIONS]);
    if (all.count > 0)
        fill_percentiles(spread, &all, &answer->tables[PERCENTILES]);
    fill_ranks(spread, &answer->tables[RANKS]);
    fill_bands(spread, &spread->sizes, &answer->tables[SIZES]);
    fill_bands(spread, &spread->transfers, &answer->tables[TRANSFERS]);
    say_headline(spread, &all, answer);
    add_caveats(spread, answer);
}

const struct analysis histogram_analysis = {
    .name = "histogram",
    .layouts = layouts,
    .table_count = TABLES,
    .pages = pages,
    .page_count = COUNT_OF(pages),
    .start = start,
    .run = run,
    .tabulate = tabulate,
    .release = release,
};

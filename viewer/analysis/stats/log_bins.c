#include "viewer/analysis/stats/log_bins.h"

#include <math.h>

#include "common/memory.h"
#include "viewer/analysis/stats/quantile.h"

enum { DECADES = 17, POWERS_OF_TWO = 63, MOST_FINE_BANDS = 12 };

static void add_edge(struct log_bins *bins, double edge, bool is_major)
{
    bins->edges[bins->count] = edge;
    bins->is_major[bins->count++] = is_major;
    bins->edges[bins->count] = INFINITY;
    bins->is_major[bins->count] = true;
}

static void start_edges(struct log_bins *bins, double slack)
{
    *bins = (struct log_bins){.slack = slack, .least = INFINITY};
    add_edge(bins, -INFINITY, true);
    add_edge(bins, 0, true);
}

void log_bins_for_times(struct log_bins *bins)
{
    static const int tenths[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80};
    start_edges(bins, SAME_TIME);
    /* One division of whole numbers gives each edge as it is written. */
    double nanoseconds = 1;
    for (int decade = 0; decade < DECADES; decade++) {
        for (size_t i = 0; i < COUNT_OF(tenths); i++)
            add_edge(bins, tenths[i] * nanoseconds / 1e10, 100 % tenths[i] == 0 && tenths[i] != 25);
        nanoseconds *= 10;
    }
}

void log_bins_for_bytes(struct log_bins *bins)
{
    start_edges(bins, 0);
    for (int power = 0; power < POWERS_OF_TWO; power++)
        add_edge(bins, ldexp(1, power), true);
}

void bin_merge(struct bin *bin, const struct bin *more)
{
    if (more->count > 0 && (bin->count == 0 || more->largest > bin->largest)) {
        bin->largest = more->largest;
        bin->example = more->example;
    }
    bin->count += more->count;
    bin->sum += more->sum;
}

void bin_add(struct bin *bin, double value, double weight, const struct occurrence *example)
{
    bin_merge(bin, &(struct bin){weight, weight * value, value, *example});
}

int log_bins_add(struct log_bins *bins, double value, double weight,
                 const struct occurrence *example)
{
    int at = 0;
    for (int left = bins->count; left > 1; left -= left / 2)
        at += bins->edges[at + left / 2] <= value + bins->slack ? left / 2 : 0;
    bin_add(&bins->bins[at], value, weight, example);
    if (value < bins->least) {
        bins->least = value;
        bins->least_example = *example;
    }
    return at;
}

static struct band band_from(const struct log_bins *bins, int first, bool merges)
{
    struct band band = {.first = first, .end = first};
    do
        bin_merge(&band.all, &bins->bins[band.end++]);
    while (merges && !bins->is_major[band.end]);
    band.from = first == 0 ? bins->least : bins->edges[first];
    band.to = band.end == bins->count ? band.all.largest : bins->edges[band.end];
    return band;
}

int log_bins_bands(const struct log_bins *bins, struct band bands[MOST_BINS])
{
    /* Negative values and zeros get their bins, but not the many empty ones up to the rest. */
    enum { FIRST_POSITIVE = 2 };
    int count = 0;
    for (int i = 0; i < FIRST_POSITIVE; i++)
        if (bins->bins[i].count > 0)
            bands[count++] = band_from(bins, i, false);

    int first = FIRST_POSITIVE;
    int end = bins->count;
    while (first < end && bins->bins[first].count == 0)
        first++;
    while (first < end && bins->bins[end - 1].count == 0)
        end--;
    bool merges = end - first > MOST_FINE_BANDS;
    while (merges && !bins->is_major[first])
        first--;
    for (; first < end; first = bands[count++].end)
        bands[count] = band_from(bins, first, merges);
    return count;
}

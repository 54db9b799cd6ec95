#include "viewer/analysis/stats/quantile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { BUCKETS = 1 << 16 };

struct bucket {
    double weight, least, most;
    struct occurrence example; /* of the least */
};

/* Keys are in the order of their values, and about even in the logarithm. */
static uint64_t key_of(double value)
{
    uint64_t bits;
    value += 0.0; /* makes -0 the same as 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static void spread_buckets(struct quantile *quantile, double from, double to)
{
    quantile->first_key = key_of(from);
    quantile->shift = 0;
    while ((key_of(to) - quantile->first_key) >> quantile->shift >= BUCKETS)
        quantile->shift++;
    free(quantile->buckets);
    quantile->buckets = must_allocate(BUCKETS, sizeof *quantile->buckets);
}

void quantile_start(struct quantile *quantile, int percent, double largest)
{
    *quantile = (struct quantile){percent, NAN, .low = -INFINITY, .high = INFINITY};
    spread_buckets(quantile, SAME_TIME, max_double(largest, SAME_TIME));
}

void quantile_free(struct quantile *quantile)
{
    free(quantile->buckets);
    quantile->buckets = NULL;
}

void quantile_add(struct quantile *quantile, double value, double weight,
                  const struct occurrence *example)
{
    if (quantile->is_exact || value < quantile->low || value > quantile->high)
        return;
    uint64_t key = key_of(value);
    uint64_t at = key < quantile->first_key ? 0 : (key - quantile->first_key) >> quantile->shift;
    struct bucket *bucket = &quantile->buckets[at < BUCKETS ? at : BUCKETS - 1];
    bucket->most = bucket->weight > 0 ? max_double(bucket->most, value) : value;
    if (bucket->weight == 0 || value < bucket->least) {
        bucket->least = value;
        bucket->example = *example;
    }
    bucket->weight += weight;
}

static double total_weight(const struct quantile *quantile)
{
    double total = 0;
    for (size_t i = 0; i < BUCKETS; i++)
        total += quantile->buckets[i].weight;
    return total;
}

/* NULL if there were no values. */
static const struct bucket *find_bucket(struct quantile *quantile)
{
    if (quantile->place == 0)
        quantile->place = max_double(1, ceil(total_weight(quantile) * quantile->percent / 100));
    for (const struct bucket *b = quantile->buckets; b < quantile->buckets + BUCKETS; b++) {
        if (quantile->below + b->weight >= quantile->place)
            return b;
        quantile->below += b->weight;
    }
    return NULL;
}

void quantile_end_pass(struct quantile *quantile)
{
    if (quantile->is_exact)
        return;
    const struct bucket *bucket = find_bucket(quantile);
    if (bucket) {
        quantile->value = quantile->low = bucket->least;
        quantile->high = bucket->most;
        quantile->example = bucket->example;
    }
    quantile->is_exact = !bucket || quantile->high - quantile->low <= SAME_TIME;
    if (quantile->is_exact)
        quantile_free(quantile);
    else
        spread_buckets(quantile, quantile->low, quantile->high);
}

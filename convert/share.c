#include "convert/share.h"

#include <math.h>
#include <unistd.h>

#include "common/bounds.h"
#include "convert/bundle.h"

/* What counting a stretch costs, and what reading past it does, beside converting it. */
#define COUNTING_COST 0.2
#define SKIPPING_COST 0.5

/* How much of the log lies before a slab, if all are to finish together. Where the log can seek,
 * each but the first counts one slab. Elsewhere each reads past all that is before it. */
static double share_before(int slab, int count, bool can_seek)
{
    if (!can_seek)
        return (1 - pow(1 - SKIPPING_COST, slab)) / (1 - pow(1 - SKIPPING_COST, count));
    return slab == 0 ? 0
                     : (COUNTING_COST + slab * (1 - COUNTING_COST)) /
                           (COUNTING_COST + count * (1 - COUNTING_COST));
}

/* Puts the extent and all cuts, with the log's two ends; or nothing, if it cannot be cut. */
static void put_cuts(struct bundle *bundle, struct event_log *log)
{
    const struct log_splitter *splitter = log->format->splitter;
    size_t count = (size_t)team_size();
    struct log_extent extent = splitter->measure(log, count);
    double *shares = must_allocate(count, sizeof *shares);
    struct log_cut *cuts = must_allocate(count + 1, sizeof *cuts);
    for (size_t i = 0; i < count; i++)
        shares[i] = share_before((int)i, (int)count, extent.can_seek);
    if (splitter->cut(log, shares + 1, cuts + 1, count - 1)) {
        for (size_t i = 2; i < count; i++)
            cuts[i].time = max_double(cuts[i].time, cuts[i - 1].time);
        cuts[0].time = cuts[1].time;
        cuts[count].time = cuts[count - 1].time;
        BUNDLE_PUT(bundle, extent);
        bundle_put(bundle, cuts, (count + 1) * sizeof *cuts);
    }
    free(cuts);
    free(shares);
}

/* A log that cannot be opened is left whole, and its conversion says why. */
static void divide(struct bundle *bundle, const struct convert_options *options,
                   const struct log_format *format)
{
    /* -tc and -tcc compare each drawable with the one before it, which takes them all in turn. */
    if (!format || !format->splitter || options->write.time_check != CHECK_NOTHING)
        return;
    struct event_log log;
    if (event_log_open(&log, format, options->inputs, options->input_count, &(struct error){""}))
        put_cuts(bundle, &log);
    event_log_close(&log);
}

static int64_t claim(int64_t size, void *context)
{
    (void)context;
    return team_count(size);
}

/* Collective. Containers on one host count as apart, since they cannot see each other's processes.
 */
static bool spans_hosts(void)
{
    char place[2][256] = {""};
    gethostname(place[0], sizeof place[0] - 1);
    bool knows_space = readlink("/proc/self/ns/pid", place[1], sizeof place[1]) > 0;
    struct bundle bundle = {0};
    BUNDLE_PUT(&bundle, place);
    return !team_agree(bundle_is_shared(&bundle) && knows_space, &(struct error){""});
}

static void take_share(struct share *share, struct bundle *bundle)
{
    int number = team_rank();
    int count = team_size();
    BUNDLE_TAKE(bundle, share->extent);
    for (int i = 0; i <= number + 1; i++) {
        share->previous = share->from;
        share->from = share->to;
        BUNDLE_TAKE(bundle, share->to);
    }
    bool can_seek = share->extent.can_seek;
    share->reach = share_before(number + 1, count, can_seek);
    /* A cut by time may leave nearly all on one side. */
    double largest = can_seek ? share_before(1, count, true) : 1;
    share->plan =
        (struct slab_plan){.number = number,
                           .count = count,
                           .bounds = {share->from.time, share->to.time},
                           .most_bytes = (int64_t)(largest * (double)share->extent.drawable_bytes),
                           .timelines = share->extent.timelines,
                           .spans_hosts = spans_hosts(),
                           .claim = claim};
}

bool share_find(struct share *share, const struct convert_options *options,
                const struct log_format *format)
{
    *share = (struct share){.plan.count = 1, .reach = 1};
    struct bundle cuts = {0};
    if (team_size() > 1 && team_rank() == 0)
        divide(&cuts, options, format);
    bundle_broadcast(&cuts, 0);
    bool is_divided = bundle_has_more(&cuts);
    if (is_divided)
        take_share(share, &cuts);
    bundle_free(&cuts);
    return is_divided || team_disband();
}

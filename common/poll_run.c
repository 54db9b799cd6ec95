#include "common/poll_run.h"

#include <string.h>

#include "common/store.h"

bool is_foldable(const char *name)
{
    return call_class_of(name) == CALL_POLL && !strstr(name, " (");
}

void poll_run_end(struct poll_run *run, const struct poll_sink *sink)
{
    struct polls all = run->all;
    run->all.calls = 0;
    if (all.calls >= POLLING_CALLS) {
        sink->take(sink->context, &all);
        return;
    }
    for (int i = 0; i < all.calls; i++) {
        double start = run->held[i][0];
        double end = run->held[i][1];
        sink->take(sink->context,
                   &(struct polls){all.category, all.line, start, end, 1, end - start});
    }
}

double poll_run_add(struct poll_run *run, int32_t category, int32_t line, double start, double end,
                    const struct poll_sink *sink)
{
    struct polls *all = &run->all;
    double gap = start - all->end;
    if (category != all->category || line != all->line || gap < 0 || gap >= POLLING_GAP)
        poll_run_end(run, sink);
    if (all->calls == 0)
        *all = (struct polls){.category = category, .line = line, .start = start};
    if (all->calls < POLLING_CALLS - 1) {
        run->held[all->calls][0] = start;
        run->held[all->calls][1] = end;
    }
    all->end = end;
    all->inside += end - start;
    all->calls++;
    if (all->calls == POLLING_CALLS)
        return all->end - all->start - all->inside;
    return all->calls > POLLING_CALLS ? gap : 0;
}

void fold_info(const struct polls *fold, uint8_t info[FOLD_INFO_SIZE])
{
    store_f64(store_i64(info, fold->calls), fold->inside);
}

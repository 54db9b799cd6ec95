#include "convert/prefix.h"

#include "convert/bundle.h"

struct prefix {
    bool is_sound;
    struct error *error;
    struct balances *balances;
    struct novelties novelties;
};

static void pass_on(const struct prefix *prefix)
{
    struct bundle bundle = {0};
    BUNDLE_PUT(&bundle, prefix->is_sound);
    if (!prefix->is_sound)
        bundle_put_text(&bundle, prefix->error->text);
    BUNDLE_PUT(&bundle, prefix->novelties.size);
    bundle_put(&bundle, prefix->novelties.bytes, prefix->novelties.size);
    bundle_put(&bundle, prefix->balances->items, prefix->balances->count * sizeof(struct balance));
    bundle_send(&bundle, team_rank() + 1);
}

static void put_novelties_before(struct novelties *own, struct bundle *earlier)
{
    size_t size;
    BUNDLE_TAKE(earlier, size);
    must_reserve(own->bytes, own->room, size + own->size + 1);
    memmove(own->bytes + size, own->bytes, own->size);
    bundle_take(earlier, own->bytes, size);
    own->size += size;
}

static void add_earlier(struct prefix *prefix)
{
    struct bundle earlier = bundle_receive(team_rank() - 1);
    bool was_sound;
    BUNDLE_TAKE(&earlier, was_sound);
    if (!was_sound)
        prefix->is_sound = error_set(prefix->error, "%s", bundle_take_text(&earlier));
    put_novelties_before(&prefix->novelties, &earlier);
    for (struct balance balance; bundle_has_more(&earlier); balances_add(prefix->balances, balance))
        BUNDLE_TAKE(&earlier, balance);
    bundle_free(&earlier);
}

bool prefix_scan(struct event_log *log, struct log_cut from, struct log_cut to, int first_rank,
                 struct balances *balances, struct error *err)
{
    const struct log_splitter *splitter = log->format->splitter;
    struct prefix prefix = {.error = err, .balances = balances};
    prefix.is_sound =
        splitter->survey(log, from.offset, to.offset, balances, &prefix.novelties, err);
    if (team_rank() > first_rank)
        add_earlier(&prefix);
    balances_sweep(balances);
    splitter->learn(log, &prefix.novelties);
    if (team_rank() + 1 < team_size())
        pass_on(&prefix);
    free(prefix.novelties.bytes);
    return prefix.is_sound;
}

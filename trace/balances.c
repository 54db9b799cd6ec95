#include "trace/balances.h"

#include <stdlib.h>

#include "common/key_table.h"
#include "common/memory.h"

/* An even channel is likely to be used again, so this many may stay. */
enum { SPARE_CHANNELS = 1 << 14 };

void balances_free(struct balances *balances)
{
    free(balances->items);
    key_table_free(&balances->places);
    *balances = (struct balances){0};
}

static void append(struct balances *balances, struct balance balance)
{
    key_table_must_put(&balances->places, balance.channel, (uint32_t)balances->count);
    must_append(balances->items, balances->count, balances->room) = balance;
}

void balances_sweep(struct balances *balances)
{
    struct balances uneven = {0};
    for (size_t i = 0; i < balances->count; i++)
        if (balances->items[i].sends != 0)
            append(&uneven, balances->items[i]);
    uneven.count_to_sweep_at = 2 * uneven.count + SPARE_CHANNELS;
    balances_free(balances);
    *balances = uneven;
}

void balances_open(struct balances *balances, struct balance balance)
{
    if (balances->count >= balances->count_to_sweep_at)
        balances_sweep(balances);
    append(balances, balance);
}

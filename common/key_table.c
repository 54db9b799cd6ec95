#include "common/key_table.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { FIRST_SIZE = 64, SMALL_SIZE = 8191 };

static struct key key_in(const struct key_slot *slot)
{
    return (struct key){slot->a, slot->b, slot->c};
}

static bool grow(struct key_table *table)
{
    size_t old_size = table->slots ? table->mask + 1 : 0;
    size_t size = old_size > 0 ? 2 * old_size : FIRST_SIZE;
    struct key_table larger = {reallocarray(NULL, size, sizeof *larger.slots), table->count,
                               size - 1};
    if (!larger.slots)
        return false;
    memset(larger.slots, 0xff, size * sizeof *larger.slots);
    for (size_t i = 0; i < old_size; i++)
        if (table->slots[i].value != KEY_ABSENT)
            *key_table_slot(&larger, key_in(&table->slots[i])) = table->slots[i];
    free(table->slots);
    *table = larger;
    return true;
}

bool key_table_put(struct key_table *table, struct key key, uint32_t value)
{
    /* A collision costs a mispredicted branch, so a table that fits the cache is kept emptier. */
    size_t slots_per_key = table->mask < SMALL_SIZE ? 6 : 2;
    if (slots_per_key * table->count >= table->mask && !grow(table))
        return false;
    struct key_slot *slot = key_table_slot(table, key);
    table->count += slot->value == KEY_ABSENT;
    *slot = (struct key_slot){key.a, key.b, key.c, value};
    return true;
}

void key_table_must_put(struct key_table *table, struct key key, uint32_t value)
{
    if (!key_table_put(table, key, value))
        out_of_memory();
}

/* Later keys of the same run move up into the gap, so no slot needs marking as deleted. */
void key_table_remove(struct key_table *table, struct key_slot *slot)
{
    size_t gap = (size_t)(slot - table->slots);
    for (size_t at = (gap + 1) & table->mask; table->slots[at].value != KEY_ABSENT;
         at = (at + 1) & table->mask) {
        size_t from_home = (at - key_hash(key_in(&table->slots[at]))) & table->mask;
        if (from_home >= ((at - gap) & table->mask)) {
            table->slots[gap] = table->slots[at];
            gap = at;
        }
    }
    table->slots[gap].value = KEY_ABSENT;
    table->count--;
}

void key_table_free(struct key_table *table)
{
    free(table->slots);
    *table = (struct key_table){0};
}

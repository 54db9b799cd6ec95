/* A hash table from small fixed keys to numbers, for look-ups that happen once per record.
 * Keys lie in the table itself, which makes it several times as fast as a chained one. */
#ifndef COMMON_KEY_TABLE_H
#define COMMON_KEY_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KEY_ABSENT UINT32_MAX

struct key {
    uint64_t a, b;
    uint32_t c;
};

struct key_slot {
    uint64_t a, b;
    uint32_t c;
    uint32_t value; /* KEY_ABSENT in a free slot */
};

/* Starts zeroed. */
struct key_table {
    struct key_slot *slots;
    size_t count, mask;
};

static inline uint64_t key_pair(int32_t high, int32_t low)
{
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

static inline size_t key_hash(struct key key)
{
    uint64_t mixed =
        key.a * 0x9e3779b97f4a7c15U ^ (key.b + key.c * 0x165667b19e3779f9U) * 0xc2b2ae3d27d4eb4fU;
    return (size_t)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32);
}

/* The slot that holds the key, or the free one where it would go. The table must have slots. */
static inline struct key_slot *key_table_slot(const struct key_table *table, struct key key)
{
    for (size_t at = key_hash(key);; at++) {
        struct key_slot *slot = &table->slots[at & table->mask];
        if (slot->value == KEY_ABSENT || (slot->a == key.a && slot->b == key.b && slot->c == key.c))
            return slot;
    }
}

static inline uint32_t key_table_find(const struct key_table *table, struct key key)
{
    return table->slots ? key_table_slot(table, key)->value : KEY_ABSENT;
}

/* Adds the key or changes its value. False if memory runs out. */
bool key_table_put(struct key_table *table, struct key key, uint32_t value);

/* For commands, which end if memory runs out. */
void key_table_must_put(struct key_table *table, struct key key, uint32_t value);

/* The key's value; a key that is new gets `value`. Ends the process if memory runs out. */
static inline uint32_t key_table_find_or_put(struct key_table *table, struct key key,
                                             uint32_t value)
{
    uint32_t found = key_table_find(table, key);
    if (found != KEY_ABSENT)
        return found;
    key_table_must_put(table, key, value);
    return value;
}

/* Frees a slot that is in use. Other slots may move. */
void key_table_remove(struct key_table *table, struct key_slot *slot);

/* Removes the key, if it is there. */
static inline void key_table_forget(struct key_table *table, struct key key)
{
    if (key_table_find(table, key) != KEY_ABSENT)
        key_table_remove(table, key_table_slot(table, key));
}

void key_table_free(struct key_table *table);

#endif

/* Key tables in the readers, where running out of memory ends the process. */
#ifndef TRACE_KEYS_H
#define TRACE_KEYS_H

#include "common/key_table.h"
#include "common/memory.h"

static inline void must_put(struct key_table *table, struct key key, uint32_t value)
{
    if (!key_table_put(table, key, value))
        out_of_memory();
}

static inline void forget_key(struct key_table *table, struct key key)
{
    if (key_table_find(table, key) != KEY_ABSENT)
        key_table_remove(table, key_table_slot(table, key));
}

#endif

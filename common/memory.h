/* Allocation. Libraries use array_reserve and report failure; commands may use the must_ forms. */
#ifndef COMMON_MEMORY_H
#define COMMON_MEMORY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "common/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

bool array_grow(void *items_pointer, size_t *room, size_t wanted, size_t item_size);

/* Makes room for `wanted` items in a growing array. On failure the array is as it was. */
#define array_reserve(items, room, wanted)                                                         \
    ((wanted) <= (room) || array_grow(&(items), &(room), (wanted), sizeof *(items)))

/* Ends the process with a message. */
_Noreturn void out_of_memory(void);

/* Zeroed memory; never NULL, even for no items. */
void *must_allocate(size_t count, size_t item_size);
void *must_copy(const void *items, size_t count, size_t item_size);
char *must_copy_text(const char *text);
char *must_format(const char *format, ...) PRINTF_LIKE(1);
char *must_format_list(const char *format, va_list arguments) PRINTF_LIST_LIKE(1);

#define must_reserve(items, room, wanted)                                                          \
    (array_reserve(items, room, wanted) ? (void)0 : out_of_memory())

/* The new last item of a growing array, to assign to. */
#define must_append(items, count, room)                                                            \
    (*(must_reserve(items, room, (count) + 1), &(items)[(count)++]))

/* Runs before out_of_memory prints, so that a full-screen program can restore the terminal. */
void before_out_of_memory(void (*handler)(void));

#endif

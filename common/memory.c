#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/command.h"

static void (*last_handler)(void);

bool array_grow(void *items_pointer, size_t *room, size_t wanted, size_t item_size)
{
    size_t new_room = wanted > 2 * *room ? wanted : 2 * *room;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = reallocarray(items, new_room, item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *room = new_room;
    return true;
}

void before_out_of_memory(void (*handler)(void))
{
    last_handler = handler;
}

void out_of_memory(void)
{
    if (last_handler)
        last_handler();
    command_report("out of memory; check the limit that ulimit -v shows");
    exit(EXIT_FAILED);
}

void *must_allocate(size_t count, size_t item_size)
{
    void *items = calloc(count > 0 ? count : 1, item_size);
    if (!items)
        out_of_memory();
    return items;
}

void *must_copy(const void *items, size_t count, size_t item_size)
{
    void *copy = must_allocate(count, item_size);
    return count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *must_copy_text(const char *text)
{
    return must_copy(text, strlen(text) + 1, 1);
}

char *must_format_list(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        out_of_memory();
    return text;
}

char *must_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = must_format_list(format, arguments);
    va_end(arguments);
    return text;
}

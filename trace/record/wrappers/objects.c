#include "trace/record/wrappers/objects.h"

#include <stdlib.h>

struct object {
    struct entry entry;
    const struct log_comm *line;
};

static struct book books[OBJECT_KINDS];

void add_object(enum object_kind kind, uintptr_t handle, const struct log_comm *line)
{
    struct object *object = book_allocate(1, sizeof *object);
    if (!object)
        return;
    object->line = line;
    lock_books();
    if (!book_add(&books[kind], &object->entry, handle))
        free(object);
    unlock_books();
}

const struct log_comm *object_line(enum object_kind kind, uintptr_t handle)
{
    lock_books();
    const struct object *object = book_find(&books[kind], handle, BOOK_NOW);
    const struct log_comm *line = object ? object->line : NULL;
    unlock_books();
    return line;
}

void remove_object(enum object_kind kind, uintptr_t handle, uint64_t moment)
{
    lock_books();
    struct object *object = book_find(&books[kind], handle, moment);
    if (object)
        book_remove(&books[kind], &object->entry);
    unlock_books();
    free(object);
}

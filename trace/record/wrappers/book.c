#include "trace/record/wrappers/book.h"

#include <errno.h>
#include <stdlib.h>

enum { FIRST_CHAIN_COUNT = 64 };

_Atomic uint64_t latest_moment;
pthread_mutex_t books_mutex = PTHREAD_MUTEX_INITIALIZER;

void *book_allocate(size_t count, size_t size)
{
    int error = errno;
    void *memory = calloc(count, size);
    if (!memory)
        recorder_complain("out of memory, so the log will lack some messages");
    errno = error;
    return memory;
}

uint64_t book_next_moment(void)
{
    uint64_t moment = book_moment() + 1;
    atomic_store_explicit(&latest_moment, moment, memory_order_relaxed);
    return moment;
}

static struct entry **chain_of(const struct book *book, uintptr_t handle)
{
    return &book->chains[((uint64_t)handle * 0x9e3779b97f4a7c15U >> 32) & (book->chain_count - 1)];
}

static void chain(struct book *book, struct entry *entry)
{
    struct entry **first = chain_of(book, entry->handle);
    entry->next = *first;
    *first = entry;
}

/* Without memory the chains only get longer. */
static void grow(struct book *book)
{
    struct book grown = *book;
    grown.chain_count = book->chains ? 2 * book->chain_count : FIRST_CHAIN_COUNT;
    grown.chains = book_allocate(grown.chain_count, sizeof(struct entry *));
    if (!grown.chains)
        return;
    for (size_t i = 0; book->chains && i < book->chain_count; i++)
        for (struct entry *entry = book->chains[i], *next; entry; entry = next) {
            next = entry->next;
            chain(&grown, entry);
        }
    free(book->chains);
    *book = grown;
}

bool book_add(struct book *book, struct entry *entry, uintptr_t handle)
{
    if (book->count == book->chain_count)
        grow(book);
    if (!book->chains)
        return false;
    entry->handle = handle;
    entry->moment = book_next_moment();
    chain(book, entry);
    book->count++;
    return true;
}

void *book_find(const struct book *book, uintptr_t handle, uint64_t moment)
{
    struct entry *latest = NULL;
    for (struct entry *entry = book->chains ? *chain_of(book, handle) : NULL; entry;
         entry = entry->next)
        if (entry->handle == handle && entry->moment <= moment &&
            (!latest || entry->moment > latest->moment))
            latest = entry;
    return latest;
}

void book_remove(struct book *book, struct entry *entry)
{
    struct entry **link = chain_of(book, entry->handle);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    book->count--;
}

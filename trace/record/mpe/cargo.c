#include "trace/record/mpe/cargo.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/uio.h>
#include <unistd.h>

#include "common/store.h"

enum { SMALLEST_PAGE = 4096 };

/* Whether packed cargo has begun like a string, as the double 100.0 does: "@Y", and then NULs. */
static atomic_bool has_packed_lookalike;

static bool is_text(uint8_t byte)
{
    return byte >= ' ' || byte == '\t' || byte == '\n';
}

/* Packing */

/* 0 for an unknown specifier. */
static size_t width_of(char specifier)
{
    switch (specifier) {
    case 's':
        return 1;
    case 'h':
        return 2;
    case 'd':
    case 'x':
    case 'e':
        return 4;
    case 'l':
    case 'X':
    case 'E':
        return 8;
    default:
        return 0;
    }
}

static void store_big_endian(uint8_t *at, const uint8_t *value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        at[i] = value[BYTE_ORDER == BIG_ENDIAN ? i : width - 1 - i];
}

bool pack_cargo(uint8_t cargo[CLOG2_CARGO_SIZE], int *position, char specifier, int count,
                const void *values)
{
    size_t width = width_of(specifier);
    if (width == 0 || count < 0 || count > CLOG2_CARGO_SIZE || *position < 0)
        return false;
    size_t size = (size_t)count * width;
    size_t end = (size_t)*position + (specifier == 's' ? sizeof(int16_t) : 0) + size;
    if (end > CLOG2_CARGO_SIZE)
        return false;
    uint8_t *at = cargo + *position;
    if (specifier == 's')
        at = store_i16(at, (int16_t)count);
    for (size_t done = 0; done < size; done += width)
        store_big_endian(at + done, (const uint8_t *)values + done, width);
    if (*position == 0 && end > 0 && is_text(cargo[0]) && !has_packed_lookalike)
        has_packed_lookalike = true;
    *position = (int)end;
    return true;
}

/* Reading */

/* Where the kernel will not say, it is taken on trust. */
static bool is_readable(const char *address)
{
    int error = errno;
    char byte;
    struct iovec to = {&byte, 1};
    struct iovec from = {(char *)address, 1};
    bool faults = process_vm_readv(getpid(), &to, 1, &from, 1, 0) < 0 && errno == EFAULT;
    errno = error;
    return !faults;
}

static size_t readable_size(const char *info)
{
    size_t left_in_page = SMALLEST_PAGE - (uintptr_t)info % SMALLEST_PAGE;
    bool is_whole = left_in_page >= CLOG2_CARGO_SIZE || is_readable(info + left_in_page);
    return is_whole ? CLOG2_CARGO_SIZE : left_in_page;
}

/* This may pass the end of an object, so it must not become a memcpy, which sanitizers watch. */
__attribute__((no_sanitize("address"))) static void copy_unwatched(uint8_t *to, const char *from,
                                                                   size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = ((const volatile uint8_t *)from)[i];
}

void read_cargo(uint8_t cargo[CLOG2_CARGO_SIZE], const char *info)
{
    memset(cargo, 0, CLOG2_CARGO_SIZE);
    cargo[0] = (uint8_t)info[0];
    if (is_text(cargo[0]) && !has_packed_lookalike) {
        size_t length = 1;
        for (; length < CLOG2_CARGO_SIZE && is_text((uint8_t)info[length]); length++)
            cargo[length] = (uint8_t)info[length];
        if (length == CLOG2_CARGO_SIZE || info[length] == '\0')
            return;
    }
    copy_unwatched(cargo, info, readable_size(info));
}

/* Beside libFuzzer's own mutations, one that it seldom hits upon: a number becomes an extreme one,
 * in all its places at once, so that a drawable still agrees with its box and its node. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/store.h"
#include "tests/fuzz/support/fuzz.h"

/* The two names are libFuzzer's. */
size_t mutate_bytes(uint8_t *data, size_t size, size_t room) __asm__("LLVMFuzzerMutate");
size_t mutate(uint8_t *data, size_t size, size_t room,
              unsigned seed) __asm__("LLVMFuzzerCustomMutator");

static const double extreme_times[] = {0,     -0.0,   5e-324, 1e-300,   1e-18, 1 + 0x1p-52, -1,
                                       1e9,   1e16,   1e19,   1e30,     -1e30, 4e99,        -4e99,
                                       1e100, -1e100, 1e308,  INFINITY, NAN};

static const char *const extreme_texts[] = {"0",
                                            "-1",
                                            "32768",
                                            "2147483647",
                                            "-2147483648",
                                            "4294967296",
                                            "1e-18",
                                            "5e-324",
                                            "1e19",
                                            "4e99",
                                            "-4e99",
                                            "1e308",
                                            "inf",
                                            "nan",
                                            "1000000000",
                                            "1e-300",
                                            "9223372036854775807",
                                            "-9223372036854775808"};

static size_t pick(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

/* Returns the new size. */
static size_t replace(uint8_t *data, size_t size, size_t room, struct bytes old, struct bytes new,
                      bool everywhere)
{
    uint8_t *wanted = must_copy(old.at, old.size, 1);
    uint8_t *at = everywhere ? memmem(data, size, wanted, old.size) : data + (old.at - data);
    while (at && size - old.size + new.size <= room) {
        size_t after = size - (size_t)(at - data) - old.size;
        memmove(at + new.size, at + old.size, after);
        memcpy(at, new.at, new.size);
        size = size - old.size + new.size;
        at = everywhere ? memmem(at + new.size, after, wanted, old.size) : NULL;
    }
    free(wanted);
    return size;
}

/* The logs' times are big-endian doubles, and those near 1 start with one of two bytes. */
static size_t change_time(uint8_t *data, size_t size, size_t room, unsigned *seed)
{
    uint8_t time[sizeof(double)];
    store_f64(time, extreme_times[pick(seed, COUNT_OF(extreme_times))]);
    for (size_t at = pick(seed, size); at + sizeof time < size; at++)
        if (data[at] == 0x3f || data[at] == 0x40)
            return replace(data, size, room, (struct bytes){data + at, sizeof time},
                           (struct bytes){time, sizeof time}, pick(seed, 2));
    return mutate_bytes(data, size, room);
}

static bool is_in_number(uint8_t byte)
{
    return isdigit(byte) || byte == '.';
}

static size_t change_text(uint8_t *data, size_t size, size_t room, unsigned *seed)
{
    size_t start = pick(seed, size);
    while (start < size && !isdigit(data[start]))
        start++;
    if (start == size)
        return mutate_bytes(data, size, room);
    size_t end = start;
    while (start > 0 && is_in_number(data[start - 1]))
        start--;
    while (end < size && is_in_number(data[end]))
        end++;
    const char *text = extreme_texts[pick(seed, COUNT_OF(extreme_texts))];
    return replace(data, size, room, (struct bytes){data + start, end - start},
                   (struct bytes){(const uint8_t *)text, strlen(text)},
                   end - start > 1 && pick(seed, 4) > 0);
}

size_t mutate(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (size == 0 || pick(&seed, 4) > 0)
        return mutate_bytes(data, size, room);
    return (memchr(data, '\0', size - 1) ? change_time : change_text)(data, size, room, &seed);
}

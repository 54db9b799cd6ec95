/* cmocka, and what unit tests need beside it. They run from the top of the checkout. */
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define DEMO_TRACE "tests/data/halo16.slog2"
#define CORPUS "../shared/corpus"

/* Begins a test that has no use for cmocka's state. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

/* Unlike cmocka's own, these are known to the compiler and to static analysis not to return. */
_Noreturn void skip_because(const char *reason);
_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fails the test with a message in the manner of printf unless the condition holds. */
#define require(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))

void assert_contains_at(const char *file, int line, const char *text, const char *part);
#define assert_contains(text, part) assert_contains_at(__FILE__, __LINE__, text, part)

/* A seeded generator that gives the same numbers everywhere. Any value of `*seed` will do. */
uint32_t random_below(uint64_t *seed, uint32_t limit);

/* A path in a directory that is removed at exit. The same name gives the same path. */
const char *scratch_path(const char *name);

/* The caller frees the bytes, which are followed by a NUL. */
uint8_t *read_whole_file(const char *path, size_t *size);
void write_whole_file(const char *path, const void *bytes, size_t size);

/* Overwrites `width` bytes of a file with a big-endian integer. */
void patch_file(const char *path, int64_t offset, int width, int64_t value);

#endif

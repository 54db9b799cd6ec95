/* An error as one line of text. The lowest layer states the fact; callers prefix what they know. */
#ifndef COMMON_ERROR_H
#define COMMON_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))
#define PRINTF_LIST_LIKE(format_at) __attribute__((format(printf, (format_at), 0)))

enum { ERROR_SIZE = 1024 };

struct error {
    char text[ERROR_SIZE];
};

void error_format(struct error *err, const char *format, ...) PRINTF_LIKE(2);
void error_format_at(struct error *err, int64_t offset, const char *format, ...) PRINTF_LIKE(3);
void error_format_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_failed(void)
{
    return false;
}

/* Each is false, for `return error_set(...)`. As macros, they let static analysis see that. */
#define error_set(...) (error_format(__VA_ARGS__), error_failed())
#define error_at(...) (error_format_at(__VA_ARGS__), error_failed())
#define error_prefix(...) (error_format_prefix(__VA_ARGS__), error_failed())

#endif

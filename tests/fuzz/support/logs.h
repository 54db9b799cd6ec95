/* What the harnesses of the converter's inputs share. */
#ifndef TESTS_FUZZ_SUPPORT_LOGS_H
#define TESTS_FUZZ_SUPPORT_LOGS_H

#include "tests/fuzz/support/fuzz.h"
#include "trace/event_log.h"

/* Writes the input's files as PREFIX0SUFFIX, PREFIX1SUFFIX and so on, and returns their names as
 * words for the caller to free. NULL if one would go to the reader of another format than this,
 * which is NULL for a text log. */
char *put_logs(struct bytes input, const struct log_format *format, const char *prefix,
               const char *suffix);

enum { CONVERSIONS = 4 };

/* Converts in one of so many ways. */
void convert_logs(const char *names, unsigned way);

#endif

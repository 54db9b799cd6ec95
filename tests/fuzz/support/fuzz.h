/* What the harnesses share. They run the commands' own main functions, without a new process, in a
 * scratch directory that is emptied after each input and that the commands cannot leave. */
#ifndef TESTS_FUZZ_SUPPORT_FUZZ_H
#define TESTS_FUZZ_SUPPORT_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/error.h"
#include "common/memory.h"

struct bytes {
    const uint8_t *at;
    size_t size;
};

/* Each harness defines this. `use` is the input's last byte, which says what to do with the rest.
 * At the end, it leaves a file's offsets as they are. */
void fuzz(struct bytes input, unsigned use);

/* Makes a finding of a broken promise. */
_Noreturn void broken(const char *format, ...) PRINTF_LIKE(1);
#define expect(condition, ...) ((condition) ? (void)0 : broken(__VA_ARGS__))

/* Makes the directories that lead to it, too. */
void put_file(const char *path, struct bytes content);

/* As a string, for the caller to free. */
char *text_of(struct bytes input);

/* Removes from `rest`, and returns, what comes before the first `separator`. */
struct bytes take_until(struct bytes *rest, const char *separator);

/* Stands between the files of an input that has several. */
#define NEXT_FILE "<next file>"

/* mk/fuzz.mk gives the commands' main functions these names. */
typedef int command_main(int argc, char **argv);
command_main tviewer_main, slog2print_main, slog2filter_main, converter_main, clog2_print_main,
    clog2_join_main, clog2_repair_main;

/* The line's words, of which the first is the command's name, are split at `separators`.
 * Returns whether it succeeded. */
bool run_words(command_main *command, const char *line, const char *separators);

static inline bool run_line(command_main *command, const char *line)
{
    return run_words(command, line, " ");
}

/* Runs a command that writes out.slog2. If it succeeds, all of that must be readable; else there
 * must be no such file. */
void run_writer(command_main *command, const char *format, ...) PRINTF_LIKE(2);

/* Writes SAMPLE_TRACE: four ranks that compute, exchange messages and meet. */
#define SAMPLE_TRACE "sample.slog2"
void put_sample_trace(void);

#endif

#include "tests/fuzz/support/fuzz.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/command.h"
#include "slog2/slog2.h"
#include "tests/fuzz/support/fence.h"
#include "tests/fuzz/support/scratch.h"

#define OUTPUT "out.slog2"

enum { MOST_WORDS = 64 };

/* The entry point and its name are libFuzzer's. */
int try_input(const uint8_t *data, size_t size) __asm__("LLVMFuzzerTestOneInput");

int try_input(const uint8_t *data, size_t size)
{
    /* On a terminal, the viewer would wait for keys. */
    if (isatty(STDOUT_FILENO))
        expect(freopen("/dev/null", "w", stdout), "cannot open /dev/null");
    if (size == 0)
        return 0;
    steady_reset();
    scratch_enter();
    fuzz((struct bytes){data, size - 1}, data[size - 1]);
    scratch_leave();
    return 0;
}

void broken(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "Broken promise: %s\n", must_format_list(format, arguments));
    va_end(arguments);
    abort();
}

char *text_of(struct bytes input)
{
    return must_format("%.*s", (int)strnlen((const char *)input.at, input.size),
                       input.size > 0 ? (const char *)input.at : "");
}

struct bytes take_until(struct bytes *rest, const char *separator)
{
    const uint8_t *end = memmem(rest->at, rest->size, separator, strlen(separator));
    struct bytes taken = {rest->at, end ? (size_t)(end - rest->at) : rest->size};
    size_t used = taken.size + (end ? strlen(separator) : 0);
    *rest = (struct bytes){rest->at + used, rest->size - used};
    return taken;
}

/* Leaves it as in a new process: it forgets all, and stands at the first argument. */
static void reset_getopt(char **words)
{
    optind = 0;
    expect(getopt(1, words, "-") == -1, "getopt finds an option in no arguments");
}

bool run_words(command_main *command, const char *line, const char *separators)
{
    char *copy = must_copy_text(line);
    char *words[MOST_WORDS + 1] = {NULL};
    int count = 0;
    for (char *rest = copy; rest && count < MOST_WORDS;)
        words[count++] = strsep(&rest, separators);
    char *own_name = program_invocation_short_name;
    program_invocation_short_name = words[0];
    reset_getopt(words);
    int status = command(count, words);
    program_invocation_short_name = own_name;
    expect(status >= EXIT_OK && status <= EXIT_USAGE, "%s ends with %d", line, status);
    free(copy);
    return status == EXIT_OK;
}

static void expect_readable(const char *path)
{
    char error[SLOG2_ERROR_SIZE];
    struct slog2_file *file = slog2_open(path, error);
    expect(file, "the output is refused: %s", error);
    struct slog2_query *query =
        slog2_query_open(file, &(struct slog2_query_options){.range = {-INFINITY, INFINITY}});
    for (const struct slog2_item *item; (item = slog2_query_next(query));)
        expect(item->kind != SLOG2_ITEM_DAMAGE, "the output is damaged: %s", slog2_error(file));
    slog2_query_close(query);
    slog2_close(file);
}

void run_writer(command_main *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *words = must_format_list(format, arguments);
    va_end(arguments);
    char *line = must_format("%s -o " OUTPUT, words);
    if (run_line(command, line))
        expect_readable(OUTPUT);
    else
        expect(access(OUTPUT, F_OK) != 0, "%s fails, and leaves its output", line);
    free(line);
    free(words);
}

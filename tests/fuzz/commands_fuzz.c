/* The viewer's commands and settings, by each way that they come: from the config file, from the
 * command line, and as keys typed at the prompts. */
#include <locale.h>
#include <stdlib.h>

#include "common/clock.h"
#include "tests/fuzz/support/fuzz.h"
#include "viewer/log/source.h"
#include "viewer/setup.h"
#include "viewer/ui/screen.h"

#define SLICE 0.005

enum { USE_CONFIG, USE_ARGUMENTS, USE_KEYS, USES };
enum { MOST_KEYS_TYPED = 200, SPECIAL_KEYS = BACK_TAB_KEY - LEFT_KEY + 1 };

/* :save reads the file a second time, in its own way. */
static void run_as_config(struct bytes input)
{
    put_file(".config/tviewer/config", input);
    run_line(tviewer_main, "tviewer --size 60x16 -c save " SAMPLE_TRACE);
}

/* A line is an argument. */
static void run_as_arguments(struct bytes input)
{
    char *text = text_of(input);
    char *line = must_format("tviewer\n" SAMPLE_TRACE "%s%s", *text ? "\n" : "", text);
    bool succeeds = run_words(tviewer_main, line, "\n");
    expect(succeeds || *text, "the harness cannot even show its trace");
    free(line);
    free(text);
}

/* Bytes past ASCII are the arrows and their like, then wide characters, then Latin ones. */
static int key_of(uint8_t byte)
{
    if (byte < 0x80)
        return byte == '\n' ? ENTER_KEY : byte;
    if (byte < 0x80 + SPECIAL_KEYS)
        return LEFT_KEY + byte - 0x80;
    return byte < 0xA0 ? 0x4E00 + byte : byte;
}

/* Typing at a prompt changes little, so only a Tab there is worth a frame. */
static void type_keys(struct session *session, struct bytes keys)
{
    struct grid grid = {0};
    for (size_t i = 0; i < keys.size && i < MOST_KEYS_TYPED; i++) {
        session_handle(session, &(struct input){.kind = INPUT_KEY, .key = key_of(keys.at[i])});
        if (session->prompt.sign != '\0' && keys.at[i] != TAB_KEY && i + 1 < keys.size)
            continue;
        session_work(session, clock_seconds() + SLICE);
        draw_screen(session, &grid);
    }
    grid_free(&grid);
}

static void run_as_keys(struct bytes input)
{
    setlocale(LC_CTYPE, "");
    struct error err;
    struct source *source = source_open(SAMPLE_TRACE, &(struct conversion){0}, &err);
    expect(source, "%s", err.text);
    struct options options = {.path = SAMPLE_TRACE, .width = 60, .height = 16};
    struct session session;
    expect(set_up(&session, &source->trace, &options, NULL, &err), "%s", err.text);
    type_keys(&session, input);
    source = source_of(session.trace);
    session_free(&session);
    source_close(source);
}

void fuzz(struct bytes input, unsigned use)
{
    static void (*const uses[USES])(struct bytes) = {
        [USE_CONFIG] = run_as_config, [USE_ARGUMENTS] = run_as_arguments, [USE_KEYS] = run_as_keys};
    put_sample_trace();
    uses[use % USES](input);
}

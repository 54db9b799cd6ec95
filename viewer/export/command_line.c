#include "viewer/export/command_line.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/number_list.h"
#include "common/output.h"
#include "common/safe_text.h"
#include "viewer/export/rank_list.h"

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:"

static bool is_printable(const char *word)
{
    struct output safe = {0};
    output_safe_text(&safe, word);
    bool unchanged = safe.size == strlen(word);
    output_close(&safe);
    return unchanged;
}

/* Octal, because some shells read on past two hexadecimal digits. */
static void put_escaped(struct output *out, const char *word)
{
    output_text(out, "$'");
    for (const unsigned char *at = (const unsigned char *)word; *at != '\0'; at++)
        if (*at < ' ' || *at > '~' || strchr("\\'!", *at))
            output_format(out, "\\%03o", *at);
        else
            output_char(out, (char)*at);
    output_char(out, '\'');
}

static void put_quoted(struct output *out, const char *word)
{
    output_char(out, '\'');
    for (; *word != '\0'; word++)
        output_bytes(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    output_char(out, '\'');
}

static void put_word(struct output *out, const char *word)
{
    output_char(out, ' ');
    if (word[0] != '\0' && word[strspn(word, PLAIN_CHARACTERS)] == '\0')
        output_text(out, word);
    else
        (is_printable(word) ? put_quoted : put_escaped)(out, word);
}

static void PRINTF_LIKE(3)
    put_option(struct output *out, const char *option, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *value = must_format_list(format, arguments);
    va_end(arguments);
    put_word(out, option);
    put_word(out, value);
    free(value);
}

static void put_time(struct output *out, struct slog2_span time)
{
    output_text(out, " --time ");
    output_double(out, time.start, NOTATION_PLAIN);
    output_text(out, "..");
    output_double(out, time.end, NOTATION_PLAIN);
    output_char(out, 's');
}

static char *ranks_in_window(const struct view *view)
{
    bool *shown = must_allocate((size_t)view->timelines->count, sizeof *shown);
    for (int i = 0; i < view->count; i++)
        shown[view->order[view->first + i]] = true;
    char *ranks = rank_list(view->timelines, shown);
    free(shown);
    return ranks;
}

static void put_rows(struct output *out, const struct view *view)
{
    static const char *const orders[ROW_MEASURES] = {"rank", "busy", "waiting", "cluster"};
    if (view->map > 0)
        put_option(out, "--map", "%d", view->map);
    if (view->count < view->timelines->count) {
        char *ranks = ranks_in_window(view);
        if (number_list_is_valid(ranks))
            put_option(out, "--ranks", "%s", ranks);
        free(ranks);
    }
    if (view->ordered.by != ORDER_RANK || view->ordered.reversed)
        put_option(out, "-c", "order %s%s", orders[view->ordered.by],
                   view->ordered.reversed ? " reverse" : "");
}

static void put_picture(struct output *out, const struct view *view)
{
    static const char *const modes[MESSAGE_MODES] = {"auto", "selected", "all", "none"};
    char *commands = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&commands, &size);
    if (!stream)
        out_of_memory();
    picture_write_commands(&view->picture, view->trace, view->hidden, stream);
    if (fclose(stream) != 0)
        out_of_memory();
    char *rest = commands;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (line[0] != '\0')
            put_option(out, "-c", "%s", line);
    free(commands);
    if (view->message_mode != MESSAGES_AUTO)
        put_option(out, "-c", "set messages %s", modes[view->message_mode]);
}

char *command_line_of(const struct view *view)
{
    struct output line = {0};
    char *path = must_format("%s%s", view->trace->path[0] == '-' ? "./" : "", view->trace->path);
    output_text(&line, "tviewer");
    put_word(&line, path);
    free(path);
    if (!same_span(view->time, view->trace->span))
        put_time(&line, view->time);
    put_rows(&line, view);
    put_picture(&line, view);
    output_char(&line, '\0');
    return line.text;
}

/* A rank's threads come all or none. */
static bool shows_whole_ranks(const struct view *view)
{
    if (view->timelines->heading[0] == '\0')
        return true;
    char *ranks = ranks_in_window(view);
    int count = 0;
    for (int i = 0; i < view->timelines->count; i++)
        count += number_list_contains(ranks, view->timelines->items[i].rank);
    free(ranks);
    return count == view->count;
}

bool command_line_has_rows(const struct view *view)
{
    const int *window = &view->order[view->first];
    for (int i = 0; i < view->count; i++) {
        bool moved = i > 0 && view->ordered.by == ORDER_RANK &&
                     (window[i] < window[i - 1]) != view->ordered.reversed;
        if (moved || view->expansion[window[i]] != EXPAND_NOT)
            return false;
    }
    return view->pinned == 0 && !view->cluster && shows_whole_ranks(view);
}

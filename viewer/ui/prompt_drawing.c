/* The prompt's two lines: what is being typed, and below it the candidates or a line of help. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/ui/commands/run.h"
#include "viewer/ui/screen.h"

enum { GAP = 2, ROOM_FOR_REST = 8 };

static char *part_of(const struct line_editor *line, size_t start, size_t end)
{
    return must_format("%.*s", (int)(end - start), line->text + start);
}

/* Where to start so that the cursor is in view. */
static size_t first_shown(const struct line_editor *line, int width)
{
    size_t first = line->cursor;
    while (first > 0) {
        size_t before = line_step(line, first, -1);
        char *character = part_of(line, before, first);
        width -= text_width(character);
        free(character);
        if (width < 0)
            break;
        first = before;
    }
    return first;
}

static void draw_line(const struct prompt *prompt, const struct frame *frame, struct pen pen)
{
    const struct line_editor *line = &prompt->line;
    struct style plain = frame_style(frame, ROLE_PLAIN);
    struct style accent = frame_style(frame, ROLE_STRONG_ACCENT);
    if (prompt->sign == 'e')
        pen_text(&pen, accent, "Export to: ");
    else
        pen_glyph(&pen, accent, prompt->sign == HELP_SIGN ? '/' : (uint32_t)prompt->sign);
    size_t first = first_shown(line, pen.right - pen.x - 4);
    if (first > 0)
        pen_glyph(&pen, accent, U'…');
    size_t after = line_step(line, line->cursor, 1);
    char *before = part_of(line, first, line->cursor);
    char *under = part_of(line, line->cursor, after);
    pen_text(&pen, plain, before);
    pen_text(&pen, (struct style){plain.ink, plain.paper, REVERSE}, *under ? under : " ");
    pen_text(&pen, plain, line->text + after);
    free(before);
    free(under);
}

/* The first of the lineful that holds the chosen one. */
static size_t first_candidate(const struct candidates *candidates, int width)
{
    size_t first = 0;
    int used = 0;
    for (size_t i = 0; i < candidates->chosen; i++) {
        int wanted = text_width(candidates->items[i]) + GAP;
        if (used + wanted > width) {
            first = i;
            used = 0;
        }
        used += wanted;
    }
    return first;
}

static void draw_candidates(const struct candidates *candidates, const struct frame *frame,
                            struct pen pen)
{
    int end = pen.right - ROOM_FOR_REST;
    size_t first = first_candidate(candidates, end - pen.x);
    for (size_t i = first; i < candidates->count; i++) {
        if (i > first && pen.x + text_width(candidates->items[i]) + GAP > end) {
            pen_format(&pen, frame_style(frame, ROLE_BAR_KEY), "+%zu", candidates->count - i);
            return;
        }
        struct style style = frame_style(frame, ROLE_BAR);
        style.attributes ^= i + 1 == candidates->chosen ? REVERSE : 0;
        pen_text(&pen, style, candidates->items[i]);
        pen.x += GAP;
    }
}

static void draw_usage(const struct frame *frame, struct pen pen, const char *usage,
                       const char *help)
{
    pen_format(&pen, frame_style(frame, ROLE_BAR_KEY), "%s  ", usage);
    pen_text(&pen, frame_style(frame, ROLE_BAR), help);
}

static void draw_command_help(const char *line, const struct frame *frame, struct pen pen)
{
    struct request request;
    struct error ignored;
    name_request(line, &request, &ignored);
    const struct setting *setting = request.command && request.command->run == change_setting
                                        ? read_setting_name(&request.words, &ignored)
                                        : NULL;
    if (setting)
        draw_usage(frame, pen, setting_range_text(setting).text, setting->help);
    else if (request.command)
        draw_usage(frame, pen, usage_of(request.command).text, request.command->help);
    else if (request.action != ACTION_NONE)
        draw_usage(frame, pen, action_keys(request.action, MOST_KEYS).text,
                   binding_of(request.action)->help);
    else
        draw_usage(frame, pen, "Tab", "completes a command; or give a time, as in 20ms..40ms");
}

static void draw_help(const struct prompt *prompt, const struct frame *frame, struct pen pen)
{
    if (prompt->sign == ':')
        draw_command_help(prompt->line.text, frame, pen);
    else if (prompt->sign == 'e')
        draw_usage(frame, pen, "Enter", "writes it; the ending chooses the format");
    else if (prompt->sign == HELP_SIGN)
        draw_usage(frame, pen, "Enter", "looks for these words in the help");
    else
        draw_usage(frame, pen, "Tab", "NAME dur>1ms rank=0-7 from=3 to=4 tag=7 size>64k text=WORD");
}

void draw_prompt(const struct session *session, const struct frame *frame)
{
    const struct prompt *prompt = &session->prompt;
    /* Not the layout's hint line, which a slim panel takes away. */
    struct rect keys = frame->layout->keys;
    struct rect line = {keys.x, keys.y - 1, keys.width, 1};
    grid_fill(frame->grid, line, ' ', frame_style(frame, ROLE_PLAIN));
    grid_fill(frame->grid, keys, ' ', frame_style(frame, ROLE_BAR));
    draw_line(prompt, frame, pen_in(frame->grid, line, 0));
    struct pen below = pen_in(frame->grid, keys, 0);
    below.x++;
    if (prompt->candidates.count > 0)
        draw_candidates(&prompt->candidates, frame, below);
    else
        draw_help(prompt, frame, below);
}

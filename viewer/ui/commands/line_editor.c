#include "viewer/ui/commands/line_editor.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "common/safe_text.h"
#include "viewer/ui/input.h"

void line_set(struct line_editor *line, const char *text)
{
    snprintf(line->text, sizeof line->text, "%s", text);
    line->cursor = strlen(line->text);
}

static void replace_between(struct line_editor *line, size_t start, size_t end, const char *text)
{
    size_t size = strlen(text);
    size_t rest = strlen(line->text + end) + 1;
    if (start + size + rest > sizeof line->text)
        return;
    memmove(line->text + start + size, line->text + end, rest);
    for (line->cursor = start; *text != '\0'; text++)
        line->text[line->cursor++] = *text;
}

void line_replace(struct line_editor *line, size_t start, const char *text)
{
    replace_between(line, start, line->cursor, text);
}

static bool starts_character(const char *text)
{
    uint32_t code;
    if (((unsigned char)*text & 0xc0) == 0x80)
        return false;
    return utf8_decode(text, strnlen(text, 4), &code) < 2 || wcwidth((wchar_t)code) != 0;
}

size_t line_step(const struct line_editor *line, size_t from, int direction)
{
    size_t at = from;
    while (direction < 0 ? at > 0 : line->text[at] != '\0') {
        at = direction < 0 ? at - 1 : at + 1;
        if (starts_character(line->text + at))
            break;
    }
    return at;
}

/* A slash ends a word too, so that a path goes a directory at a time. */
static size_t word_start(const struct line_editor *line)
{
    size_t at = line->cursor;
    while (at > 0 && strchr(" /", line->text[at - 1]))
        at--;
    while (at > 0 && !strchr(" /", line->text[at - 1]))
        at--;
    return at;
}

static void type_character(struct line_editor *line, int key)
{
    if (key < ' ' || (key >= BACKSPACE_KEY && key < 0xa0) || key >= LEFT_KEY)
        return;
    char text[5] = "";
    utf8_encode(text, key == 0xa0 ? ' ' : (uint32_t)key); /* web pages paste no-break spaces */
    line_replace(line, line->cursor, text);
}

void line_edit(struct line_editor *line, int key)
{
    switch (key) {
    case LEFT_KEY:
    case RIGHT_KEY:
        line->cursor = line_step(line, line->cursor, key == LEFT_KEY ? -1 : 1);
        break;
    case HOME_KEY:
    case CONTROL('A'):
        line->cursor = 0;
        break;
    case END_KEY:
    case CONTROL('E'):
        line->cursor = strlen(line->text);
        break;
    case BACKSPACE_KEY:
        line_replace(line, line_step(line, line->cursor, -1), "");
        break;
    case DELETE_KEY:
    case CONTROL('D'):
        replace_between(line, line->cursor, line_step(line, line->cursor, 1), "");
        break;
    case CONTROL('W'):
        line_replace(line, word_start(line), "");
        break;
    case CONTROL('U'):
        line_replace(line, 0, "");
        break;
    case CONTROL('K'):
        line->text[line->cursor] = '\0';
        break;
    default:
        type_character(line, key);
    }
}

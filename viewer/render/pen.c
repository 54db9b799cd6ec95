#include "viewer/render/pen.h"

#include <stdarg.h>
#include <string.h>
#include <wchar.h>

#include "common/bounds.h"
#include "common/safe_text.h"

enum { FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36f, LONGEST_FORMATTED = 2048 };

struct character {
    uint32_t code;
    int width;
    size_t size;
};

/* Whatever is not a visible character, an accent aside, reads as a question mark. */
static struct character read_character(const char *text)
{
    uint32_t code;
    size_t size = utf8_decode(text, strnlen(text, 4), &code);
    if (size == 0 || code < ' ' || (code >= 0x7f && code < 0xa0))
        return (struct character){'?', 1, size > 0 ? size : 1};
    if (code >= FIRST_ACCENT && code <= LAST_ACCENT)
        return (struct character){code, 0, size};
    /* Outside a UTF-8 locale wcwidth knows nothing, and the grid takes only ASCII. */
    int width = code < 0x80 || wcwidth(L'█') < 0 ? 1 : wcwidth((wchar_t)code);
    return width > 0 ? (struct character){code, width, size} : (struct character){'?', 1, size};
}

int text_width(const char *text)
{
    int width = 0;
    for (struct character c; *text != '\0'; text += c.size) {
        c = read_character(text);
        width += c.width;
    }
    return width;
}

void pen_glyph(struct pen *pen, struct style style, uint32_t code)
{
    if (pen->x < pen->right)
        grid_put(pen->grid, pen->x++, pen->y, code, style);
}

static void write_character(struct pen *pen, struct style style, struct character c)
{
    struct glyph *before = grid_at(pen->grid, pen->x - 1, pen->y);
    if (c.width == 0 && before && before->code != 0 && !pen->grid->ascii)
        before->accent = c.code;
    if (c.width > 0)
        pen_glyph(pen, style, c.code);
    if (c.width > 1)
        pen_glyph(pen, style, pen->grid->ascii ? '?' : 0);
}

/* Writes up to `end`, or to the edge. Returns where it stopped. */
static const char *write_until(struct pen *pen, struct style style, const char *text,
                               const char *end)
{
    for (struct character c; text < end; text += c.size) {
        c = read_character(text);
        if (pen->x + c.width > pen->right)
            break;
        write_character(pen, style, c);
    }
    return text;
}

void pen_text(struct pen *pen, struct style style, const char *text)
{
    int start = pen->x;
    const char *rest = write_until(pen, style, text, text + strlen(text));
    if (rest[strspn(rest, " ")] != '\0' && start < pen->right) {
        grid_put(pen->grid, pen->right - 1, pen->y, U'…', style);
        pen->x = pen->right;
    }
}

void pen_format(struct pen *pen, struct style style, const char *format, ...)
{
    char text[LONGEST_FORMATTED];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen_text(pen, style, text);
}

void pen_left(struct pen *pen, struct style style, int width, const char *text)
{
    struct pen field = {pen->grid, pen->x, pen->y, min_int(pen->x + width, pen->right)};
    pen_text(&field, style, text);
    pen->x = field.right;
}

void pen_right(struct pen *pen, struct style style, int width, const char *text)
{
    int padding = max_int(width - text_width(text), 0);
    pen->x = min_int(pen->x + padding, pen->right);
    pen_left(pen, style, width - padding, text);
}

const char *pen_words(struct pen *pen, struct style style, const char *text)
{
    const char *end = text;
    const char *last_gap = NULL;
    for (int x = pen->x; *end != '\0';) {
        struct character c = read_character(end);
        last_gap = *end == ' ' ? end : last_gap;
        x += c.width;
        if (x > pen->right && end > text)
            break;
        end += c.size;
    }
    if (*end != '\0' && last_gap)
        end = last_gap;
    write_until(pen, style, text, end);
    return end + strspn(end, " ");
}

#include "viewer/render/grid.h"

#include <stdlib.h>
#include <uchar.h>

#include "common/memory.h"
#include "common/safe_text.h"

static const struct style plain = {COLOR_DEFAULT, COLOR_DEFAULT, 0};

void grid_reset(struct grid *grid, int width, int height, bool ascii)
{
    size_t count = (size_t)width * (size_t)height;
    struct glyph *glyphs = must_allocate(count, sizeof *glyphs);
    for (size_t i = 0; i < count; i++)
        glyphs[i] = (struct glyph){' ', 0, plain};
    free(grid->glyphs);
    *grid = (struct grid){width, height, ascii, glyphs};
}

void grid_free(struct grid *grid)
{
    free(grid->glyphs);
    *grid = (struct grid){0};
}

struct glyph *grid_at(const struct grid *grid, int x, int y)
{
    if (!rect_holds((struct rect){0, 0, grid->width, grid->height}, x, y))
        return NULL;
    return &grid->glyphs[(size_t)y * (size_t)grid->width + (size_t)x];
}

static uint32_t nearest_ascii(uint32_t code)
{
    static const char32_t ours[] = U"µ×•▲▼▶◀◆◈…│┃─╱╲└┐┘┌▏▁▂▃▄▅▆▇█↑↓→▸▾";
    static const char ascii[] = "uxo^v><**~||-/\\`.'.|..::==##^v>+-";
    _Static_assert(COUNT_OF(ours) == COUNT_OF(ascii), "one stand-in for each");
    for (size_t i = 0; ours[i] != 0; i++)
        if (ours[i] == code)
            return (uint32_t)ascii[i];
    return '?';
}

void grid_put(struct grid *grid, int x, int y, uint32_t code, struct style style)
{
    struct glyph *glyph = grid_at(grid, x, y);
    if (!glyph)
        return;
    /* Half of a wide character cannot be shown. */
    if (glyph->code == 0 && code != 0)
        glyph[-1].code = ' ';
    if (x + 1 < grid->width && glyph[1].code == 0)
        glyph[1].code = ' ';
    *glyph = (struct glyph){grid->ascii && code > '~' ? nearest_ascii(code) : code, 0, style};
}

void grid_fill(struct grid *grid, struct rect area, uint32_t code, struct style style)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            grid_put(grid, x, y, code, style);
}

uint32_t lower_block(int eighths)
{
    return eighths <= 0 ? ' ' : eighths >= 8 ? U'█' : U'▁' + (uint32_t)eighths - 1;
}

uint32_t left_block(int eighths)
{
    return eighths <= 0 ? ' ' : eighths >= 8 ? U'█' : U'▏' - (uint32_t)eighths + 1;
}

/* `base` is 30 for ink and 40 for paper. */
static void print_color(int32_t color, int base, FILE *out)
{
    if (color >= COLOR_DIRECT)
        fprintf(out, ";%d;2;%d;%d;%d", base + 8, color >> 16 & 0xff, color >> 8 & 0xff,
                color & 0xff);
    else if (color >= 16)
        fprintf(out, ";%d;5;%d", base + 8, color);
    else if (color != COLOR_DEFAULT)
        fprintf(out, ";%d", color >= 8 ? base + 60 + color - 8 : base + color);
}

static void print_style(struct style style, FILE *out)
{
    fprintf(out, "\033[0%s%s%s%s", style.attributes & BOLD ? ";1" : "",
            style.attributes & DIM ? ";2" : "", style.attributes & UNDERLINE ? ";4" : "",
            style.attributes & REVERSE ? ";7" : "");
    print_color(style.ink, 30, out);
    print_color(style.paper, 40, out);
    putc('m', out);
}

static void print_code(uint32_t code, FILE *out)
{
    char bytes[4];
    if (code != 0)
        fwrite(bytes, 1, utf8_encode(bytes, code), out);
}

static void print_line(const struct glyph *line, int length, bool styled, FILE *out)
{
    while (length > 0 && line[length - 1].code == ' ' &&
           (!styled || same_style(line[length - 1].style, plain)))
        length--;
    struct style current = plain;
    for (const struct glyph *glyph = line; glyph < line + length; glyph++) {
        if (styled && !same_style(glyph->style, current)) {
            current = glyph->style;
            print_style(current, out);
        }
        print_code(glyph->code, out);
        print_code(glyph->accent, out);
    }
    if (!same_style(current, plain))
        print_style(plain, out);
    putc('\n', out);
}

void grid_print(const struct grid *grid, bool styled, FILE *out)
{
    for (int y = 0; y < grid->height; y++)
        print_line(grid_at(grid, 0, y), grid->width, styled, out);
}

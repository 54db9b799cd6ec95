#include "viewer/ui/panels/sheet.h"

#include <math.h>

/* Where less is left beside the pen, text starts on a line of its own. */
enum { NARROWEST_COLUMN = 24, INDENT = 4 };

struct pen sheet_heading(struct sheet *sheet)
{
    struct pen pen = pen_in(sheet->frame->grid, sheet->area, 0);
    if (sheet->area.height > 1) {
        sheet->area.y++;
        sheet->area.height--;
    } else {
        pen.y = -1;
    }
    return pen;
}

struct pen sheet_item(struct sheet *sheet, struct target target)
{
    int line = sheet->line_count++;
    if (line == sheet->place.line)
        sheet->target = target;
    line -= sheet->place.scroll;
    struct pen pen = pen_in(sheet->frame->grid, sheet->area, line);
    if (line < 0 || line >= sheet->area.height)
        pen.y = -1;
    return pen;
}

struct pen sheet_line(struct sheet *sheet)
{
    return sheet_item(sheet, (struct target){0});
}

void sheet_wrap(struct sheet *sheet, struct pen pen, enum role role, const char *text)
{
    int column = pen.x;
    if (pen.right - pen.x < min_int(NARROWEST_COLUMN, text_width(text)))
        column = sheet->area.x + INDENT;
    else
        text = pen_words(&pen, sheet_style(sheet, role), text);
    while (*text != '\0') {
        pen = sheet_line(sheet);
        pen.x = column;
        text = pen_words(&pen, sheet_style(sheet, role), text);
    }
}

void light_lines(const struct frame *frame, struct rect area)
{
    struct style lit = frame_style(frame, ROLE_CURRENT_LINE);
    for (int i = 0; i < area.width * area.height; i++) {
        struct glyph *glyph =
            grid_at(frame->grid, area.x + i % area.width, area.y + i / area.width);
        if (glyph && glyph->style.paper == COLOR_DEFAULT) {
            glyph->style.paper = lit.paper;
            glyph->style.ink = glyph->style.ink == COLOR_DEFAULT ? lit.ink : glyph->style.ink;
            glyph->style.attributes |= lit.attributes;
        }
    }
}

void draw_scroll_bar(const struct frame *frame, struct rect track, int first, int shown, int all)
{
    if (all <= shown || track.height < 1)
        return;
    int length = max_int(track.height * shown / all, 1);
    track.y += (int)((double)first / (all - shown) * (track.height - length));
    track.height = length;
    grid_fill(frame->grid, track, U'┃', frame_style(frame, ROLE_FAINT));
}

void pen_bar(struct pen *pen, struct style style, double cells)
{
    for (int eighths = (int)lround(8 * clamp_double(cells, 0, pen->right - pen->x)); eighths > 0;
         eighths -= 8)
        pen_glyph(pen, style, pen->grid->ascii ? '#' : left_block(eighths));
}

#include "viewer/ui/sheet.h"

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

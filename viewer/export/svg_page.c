#include "viewer/export/svg_page.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/safe_text.h"
#include "viewer/render/pen.h"

static void put_number(struct output *out, double value)
{
    int64_t tenths = llround(10 * value);
    if (tenths < 0)
        output_char(out, '-');
    output_integer(out, llabs(tenths) / 10);
    if (tenths % 10 != 0) {
        output_char(out, '.');
        output_integer(out, llabs(tenths) % 10);
    }
}

void svg_step(struct output *out, char command, double a)
{
    output_char(out, command);
    put_number(out, a);
}

void svg_point(struct output *out, char command, double x, double y)
{
    svg_step(out, command, x);
    svg_step(out, ' ', y);
}

/* With its corners given outright, rounding leaves no gap between neighbours. */
void svg_box(struct output *out, double x, double y, double width, double height)
{
    svg_point(out, 'M', x, y);
    svg_step(out, 'H', x + width);
    svg_step(out, 'V', y + height);
    svg_step(out, 'H', x);
    output_char(out, 'z');
}

void svg_path(struct output *out, struct output *data, const char *format, ...)
{
    if (data->size > 0) {
        va_list arguments;
        va_start(arguments, format);
        char *attributes = must_format_list(format, arguments);
        va_end(arguments);
        output_format(out, "<path %s d=\"", attributes);
        output_bytes(out, data->text, data->size);
        output_text(out, "\"/>\n");
        free(attributes);
    }
    output_close(data);
}

void svg_escaped(struct output *out, const char *text)
{
    struct output safe = {0};
    output_safe_text(&safe, text);
    for (size_t i = 0; i < safe.size;) {
        uint32_t code;
        size_t size = utf8_decode(safe.text + i, safe.size - i, &code);
        if (code == '<' || code == '>' || code == '&')
            output_text(out, code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&amp;");
        else if (code == 0xfffe || code == 0xffff) /* XML has no way to write these */
            output_text(out, "&#xfffd;");
        else
            output_bytes(out, safe.text + i, size);
        i += size;
    }
    output_close(&safe);
}

void svg_text(struct output *out, double x, double y, const char *attributes, const char *text)
{
    enum { MIDDLE_TO_BASELINE = 4 }; /* few programs honour dominant-baseline */
    output_text(out, "<text x=");
    svg_step(out, '"', x);
    output_text(out, "\" y=");
    svg_step(out, '"', y + MIDDLE_TO_BASELINE - 0.4);
    output_format(out, "\"%s%s>", attributes[0] != '\0' ? " " : "", attributes);
    svg_escaped(out, text);
    output_text(out, "</text>\n");
}

double svg_text_width(const char *text, double font_size)
{
    struct output safe = {0};
    output_safe_text(&safe, text);
    output_char(&safe, '\0');
    double ems = 0.58 * text_width(safe.text);
    for (const char *at = safe.text; *at != '\0'; at++)
        if (strchr(" .,:;!'()[]ijlftrI", *at))
            ems -= 0.24;
        else if (strchr("mwMW%@", *at))
            ems += 0.34;
        else if (*at >= 'A' && *at <= 'Z')
            ems += 0.14;
    output_close(&safe);
    return ems * font_size;
}

#include "slog2/print/notes.h"

#include "slog2/explain.h"

enum { LINE_WIDTH = 100, FIELD_WIDTH = 15 };

/* Breaks at spaces. Every line has `indent` columns after the "# ", and the first has the label. */
static void print_wrapped(struct output *out, const char *label, int indent, const char *text)
{
    size_t width = (size_t)(LINE_WIDTH - 2 - indent);
    for (; *text; label = "") {
        size_t length = strlen(text);
        const char *space = length > width ? memrchr(text, ' ', width + 1) : NULL;
        if (space)
            length = (size_t)(space - text);
        output_format(out, "# %-*s%.*s\n", indent, label, (int)length, text);
        text += length + (space != NULL);
    }
}

void note_field_list(struct printer *printer, const char *const *fields)
{
    for (; printer->options.explain && *fields; fields++)
        print_wrapped(&printer->out, *fields, FIELD_WIDTH, slog2_field_meaning(*fields));
}

void note_paragraph(struct printer *printer, const char *text)
{
    if (printer->options.explain)
        print_wrapped(&printer->out, "", 0, text);
}

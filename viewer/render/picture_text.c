/* A picture as the commands that make it. */
#include <string.h>

#include "viewer/render/picture.h"

/* In quotes, as a pattern that fits this name alone. A line cannot hold a control character. */
static void write_name(const char *name, FILE *out)
{
    fputc('"', out);
    for (const char *at = name; *at != '\0'; at++) {
        if (strchr("\\\"*?[", *at))
            fputc('\\', out);
        fputc((unsigned char)*at < ' ' || *at == 0x7f ? '?' : *at, out);
    }
    fputc('"', out);
}

static void write_edit(const struct category_edit *edit, const char *own_name, FILE *out)
{
    if (edit->rgb != NONE) {
        fputs("color ", out);
        write_name(own_name, out);
        fprintf(out, " #%06x\n", (unsigned)edit->rgb);
    }
    if (edit->name[0] != '\0') {
        fputs("rename ", out);
        write_name(own_name, out);
        fputc(' ', out);
        write_name(edit->name, out);
        fputc('\n', out);
    }
}

void picture_write_commands(const struct picture *picture, const struct trace *trace,
                            const bool *hidden, FILE *out)
{
    if (picture->depth > 0)
        fprintf(out, "depth %d\n", picture->depth);
    if (picture->cells != (picture->depth > 0 ? CELLS_OUTER : CELLS_MIX))
        fprintf(out, "cells %s\n", cell_mode_names[picture->cells]);
    if (picture->coloring != COLORING_CATEGORY)
        fprintf(out, "coloring %s\n", coloring_names[picture->coloring]);
    for (int i = 0; hidden && i < trace->category_count; i++)
        if (hidden[i]) {
            fputs("hide ", out);
            write_name(trace->categories[i].own_name, out);
            fputc('\n', out);
        }
    for (int i = 0; i < picture->edit_count; i++)
        write_edit(&picture->edits[i], trace->categories[picture->edits[i].category].own_name, out);
    if (picture->filter[0] != '\0')
        fprintf(out, "only %s\n", picture->filter);
    if (picture->shows_path)
        fputs("show-path\n", out);
}

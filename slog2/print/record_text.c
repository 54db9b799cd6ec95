#include "slog2/print/record_text.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/memory.h"
#include "slog2/print/info_text.h"

const char *method_name(int32_t method)
{
    return method == SLOG2_CONNECT_COMPOSITE_STATE ? "CONNECT_COMPOSITE_STATE" : "Unknown Method";
}

void print_span(struct output *out, struct slog2_span span)
{
    output_text(out, "TimeBBox(");
    output_double(out, span.start, NOTATION_JAVA);
    output_char(out, ',');
    output_double(out, span.end, NOTATION_JAVA);
    output_char(out, ')');
}

void print_node_id(struct output *out, const struct slog2_node_head *head)
{
    output_format(out, "ID(%d,%" PRId32 ")", head->depth, head->position);
}

static void print_totals(struct output *out, float inclusive, float exclusive, int64_t count)
{
    output_text(out, "ratios=");
    output_float(out, inclusive, NOTATION_JAVA);
    output_char(out, ',');
    output_float(out, exclusive, NOTATION_JAVA);
    output_text(out, ", count=");
    output_integer(out, count);
}

static void print_format_and_methods(struct output *out, const struct slog2_category *category)
{
    if (has_info_format(category)) {
        struct output format = {0};
        print_info_format(&format, category);
        output_text(out, ", info_fmt=< ");
        output_safe_bytes(out, format.text, format.size);
        output_text(out, " >");
        output_close(&format);
    }
    if (category->method_count > 0) {
        output_text(out, ", methods=< ");
        for (size_t i = 0; i < category->method_count; i++)
            output_format(out, "%s ", method_name(category->methods[i]));
        output_char(out, '>');
    }
}

void print_category(struct output *out, const struct slog2_category *category, bool used)
{
    static const char *const topologies[] = {"Event", "State", "Arrow"};
    const struct slog2_color *color = &category->color;
    output_format(out, "Category[ index=%" PRId32 ", name=", category->index);
    output_safe_text(out, category->name);
    output_format(out, ", topo=%s, color=(%d,%d,%d,%d,%s), isUsed=%s, width=%d",
                  topologies[category->topology], color->red, color->green, color->blue,
                  color->alpha, color->modifiable ? "true" : "false", used ? "true" : "false",
                  category->width);
    print_format_and_methods(out, category);
    output_text(out, ", vis=true, search=true, ");
    print_totals(out, category->inclusive, category->exclusive, category->count);
    output_text(out, " ]");
}

static const struct output *text_of(struct printer *printer, const struct slog2_category *category)
{
    size_t count;
    const struct slog2_category *categories = slog2_categories(printer->file, &count);
    if (!printer->category_texts)
        printer->category_texts = must_allocate(count, sizeof *printer->category_texts);
    struct output *text = &printer->category_texts[category - categories];
    if (text->size == 0)
        print_category(text, category, true);
    return text;
}

void forget_category_texts(struct printer *printer)
{
    size_t count;
    slog2_categories(printer->file, &count);
    for (size_t i = 0; printer->category_texts && i < count; i++)
        output_close(&printer->category_texts[i]);
    free(printer->category_texts);
    printer->category_texts = NULL;
}

static void print_info_and_problem(struct printer *printer, const struct slog2_drawable *drawable)
{
    struct output *out = &printer->out;
    printer->info.size = 0;
    bool decoded = print_info(&printer->info, drawable);
    output_safe_bytes(out, printer->info.text, printer->info.size);

    if (!decoded && drawable->info_size == 0)
        output_text(out, " **** Missing user byte[] but Non-empty format chars! **** ");
    else if (!decoded)
        output_text(out, " **** The info bytes do not match the format! **** ");
    else if (drawable->info_size > 0 && drawable->category->specifiers[0] == '\0')
        output_text(out, " **** Can't decode user byte[] with Missing format chars! **** ");
}

static void print_infobox(struct printer *printer, const struct slog2_drawable *drawable)
{
    struct output *out = &printer->out;
    const struct output *category = text_of(printer, drawable->category);
    output_text(out, "infobox[ ");
    print_span(out, drawable->span);
    output_text(out, " Category=");
    output_bytes(out, category->text, category->size);
    output_text(out, ": ");
    if (drawable->info_size > 0 || has_info_format(drawable->category))
        print_info_and_problem(printer, drawable);
    output_char(out, ']');
}

static void print_primitive(struct printer *printer, const struct slog2_drawable *primitive)
{
    struct output *out = &printer->out;
    output_text(out, "Primitive[ ");
    print_infobox(printer, primitive);
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        struct slog2_vertex vertex = slog2_vertex_at(primitive, i);
        output_text(out, " (");
        output_float(out, (float)vertex.time, NOTATION_JAVA);
        output_text(out, ", ");
        output_integer(out, vertex.line);
        output_char(out, ')');
    }
    output_text(out, " ] bsize=");
    output_integer(out, (int64_t)primitive->size);
}

void print_drawable(struct printer *printer, const struct slog2_drawable *drawable)
{
    if (drawable->member_count == 0) {
        print_primitive(printer, drawable);
        return;
    }
    output_text(&printer->out, "Composite[ ");
    print_infobox(printer, drawable);
    for (struct slog2_drawable member = {0}; slog2_next_member(printer->file, drawable, &member);) {
        output_char(&printer->out, ' ');
        print_primitive(printer, &member);
    }
    output_text(&printer->out, " ]");
}

void print_preview(struct printer *printer, const struct slog2_preview *preview)
{
    struct output *out = &printer->out;
    print_primitive(printer, &preview->outline);
    output_text(out, " Nrobjs=");
    output_integer(out, preview->count);
    for (size_t i = 0; i < preview->weight_count; i++) {
        struct slog2_weight weight = slog2_weight_at(printer->file, preview, i);
        output_text(out, "\n(type=");
        output_integer(out, weight.category->index);
        output_char(out, ':');
        output_safe_text(out, weight.category->name);
        print_totals(out, weight.inclusive, weight.exclusive, weight.count);
        output_char(out, ')');
    }
}

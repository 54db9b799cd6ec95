/* Single records in the words of MPE's slog2print. None of these ends its line. */
#ifndef SLOG2_PRINT_RECORD_TEXT_H
#define SLOG2_PRINT_RECORD_TEXT_H

#include "slog2/print/printer.h"

const char *method_name(int32_t method);

void print_span(struct output *out, struct slog2_span span);
void print_node_id(struct output *out, const struct slog2_node_head *head);
void print_category(struct output *out, const struct slog2_category *category, bool used);

/* A category's text is most of every drawable's line, so these two keep it in the printer. */
void print_drawable(struct printer *printer, const struct slog2_drawable *drawable);
void print_preview(struct printer *printer, const struct slog2_preview *preview);
void forget_category_texts(struct printer *printer);

#endif

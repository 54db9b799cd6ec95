/* What --explain adds to the text: lines that start with "#". Without it these print nothing. */
#ifndef SLOG2_PRINT_NOTES_H
#define SLOG2_PRINT_NOTES_H

#include "slog2/print/printer.h"

/* The names of the fields follow the printer. */
#define note_fields(printer, ...) note_field_list(printer, (const char *[]){__VA_ARGS__, NULL})
void note_field_list(struct printer *printer, const char *const *fields);

void note_paragraph(struct printer *printer, const char *text);

#endif

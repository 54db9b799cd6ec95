/* Writes CSV as it goes: quoted as in RFC 4180, with a line feed after each row. */
#ifndef COMMON_CSV_H
#define COMMON_CSV_H

#include "common/output.h"

/* Start from {.out = ...}. */
struct csv {
    struct output *out;
    bool in_row;
};

void csv_end_row(struct csv *csv);

void csv_empty(struct csv *csv);
void csv_integer(struct csv *csv, int64_t value);

/* NaN and the infinities leave the field empty. */
void csv_double(struct csv *csv, double value);
void csv_float(struct csv *csv, float value);

/* Text passes through safe_text. An apostrophe goes before any that a spreadsheet would take for
 * a formula. */
void csv_bytes(struct csv *csv, const char *bytes, size_t size);
void csv_text(struct csv *csv, const char *text);

#endif

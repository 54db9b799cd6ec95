/* Records in the words of MPE's C printer. No function here ends the line. */
#ifndef TRACE_CLOG2_PRINT_RECORD_TEXT_H
#define TRACE_CLOG2_PRINT_RECORD_TEXT_H

#include "common/output.h"
#include "trace/clog2/record.h"

void print_record(struct output *out, const struct clog2_record *record);

/* The part that all types share, up to and with "type=". */
void print_record_header(struct output *out, const struct clog2_record *record);

#endif

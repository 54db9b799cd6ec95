/* The 32 bytes of info that an event may carry. */
#ifndef TRACE_RECORD_MPE_CARGO_H
#define TRACE_RECORD_MPE_CARGO_H

#include <stdbool.h>

#include "trace/clog2/record.h"

/* As MPE_Log_pack. False, with nothing changed, if they do not fit or the specifier is unknown. */
bool pack_cargo(uint8_t cargo[CLOG2_CARGO_SIZE], int *position, char specifier, int count,
                const void *values);

/* Programs pass packed buffers and short strings alike, and nothing says which. This stops at the
 * end of what is plainly a string, and never faults on anything else. */
void read_cargo(uint8_t cargo[CLOG2_CARGO_SIZE], const char *info);

#endif

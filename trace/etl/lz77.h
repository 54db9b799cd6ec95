/* The "plain LZ77" of Microsoft's [MS-XCA], in which Windows compresses the buffers of a trace. */
#ifndef TRACE_ETL_LZ77_H
#define TRACE_ETL_LZ77_H

#include <stddef.h>
#include <stdint.h>

/* Expands until `room` bytes are made or the input ends or is impossible. Returns those made. */
size_t lz77_expand(const uint8_t *packed, size_t packed_size, uint8_t *plain, size_t room);

#endif

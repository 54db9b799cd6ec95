/* An ETL file is a run of buffers. Each is a head, records at multiples of 8, and filler. */
#ifndef TRACE_ETL_LAYOUT_H
#define TRACE_ETL_LAYOUT_H

enum {
    BUFFER_SIZE_AT = 0x00,  /* u32: the bytes that it takes in the file */
    BUFFER_STAMP_AT = 0x10, /* i64: when it was flushed, or 0 */
    BUFFER_CPU_AT = 0x28,   /* u16 with BUFFER_HAS_WIDE_CPU, else u8 */
    BUFFER_STATE_AT = 0x2C, /* u16: in the first buffer, the method of compression */
    BUFFER_USED_AT = 0x30,  /* u32: where the records end, once expanded */
    BUFFER_FLAGS_AT = 0x34, /* u16 */
    BUFFER_HEAD_SIZE = 0x48,
};

enum { BUFFER_HAS_WIDE_CPU = 0x20, BUFFER_IS_COMPRESSED = 0x40 };

enum { BUFFER_FILLER = 0xFF, RECORD_ALIGNMENT = 8 };

/* Ends the message about a damaged file. */
#define COPY_AGAIN "; copy the trace from its node again"

#endif

/* One record of an ETL file, of any of the kinds that Windows writes. */
#ifndef TRACE_ETL_RECORD_H
#define TRACE_ETL_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum etl_record_kind {
    ETL_SYSTEM,
    ETL_COMPACT,
    ETL_PERF_INFO,
    ETL_FULL,
    ETL_INSTANCE,
    ETL_EVENT,   /* described by a manifest, as MS-MPI's are, or by TraceLogging */
    ETL_MESSAGE, /* WPP */
};

enum { ETL_GUID_SIZE = 16 };

/* What a kind does not have is 0 or NULL. The pointers lead into the record's buffer. */
struct etl_record {
    enum etl_record_kind kind;
    uint32_t pid, tid;
    uint16_t id;             /* the event's id, the message's number, or the kernel's hook */
    uint8_t version;         /* of Event records */
    uint8_t pointer_size;    /* 4 or 8; the two mix in one file. A message may not tell. */
    int64_t stamp;           /* raw; a message without one gets that of the record before it */
    const uint8_t *provider; /* a GUID, as its bytes are on disk */
    const uint8_t *payload;  /* after any extended items; not aligned */
    size_t payload_size;
    size_t size;     /* of the whole record, without its padding */
    size_t stamp_at; /* where in the record its stamp is; 0 if it has none */
    int64_t offset;  /* in the file; in a compressed buffer, that of the buffer */
};

/* Decodes the record that begins the `left` bytes at `at`, except for `offset`, and for
 * `stamp` if it has none. False if its type is unknown or its sizes are impossible. */
bool etl_record_decode(struct etl_record *record, const uint8_t *at, size_t left);

/* The stamp alone, for which the record need not be whole. False if there is none. */
bool etl_record_peek_stamp(const uint8_t *at, size_t left, int64_t *stamp);

/* Whether the payload begins with the stamp of another record, to which this call stack belongs. */
bool etl_record_is_stack(const struct etl_record *record);

#endif

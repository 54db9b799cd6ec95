/* The records of an ETL file, which Event Tracing for Windows writes, in the order of time.
 * To recognise one from its first bytes, see FILE_KIND_ETL in common/file_kind.h. */
#ifndef TRACE_ETL_READER_H
#define TRACE_ETL_READER_H

#include "trace/etl/bytes.h"
#include "trace/etl/header.h"
#include "trace/etl/losses.h"
#include "trace/etl/record.h"

struct etl_reader;

/* NULL on failure. Errors leave the path for the caller to prefix. */
struct etl_reader *etl_open(const char *path, struct error *err);
void etl_close(struct etl_reader *reader);

const struct etl_header *etl_header_of(const struct etl_reader *reader);

/* Sets *record to the next one, or to NULL after the last. It lasts until the next call.
 * Equal stamps keep the order of the file. Damage inside a buffer is counted, not an error. */
bool etl_next(struct etl_reader *reader, const struct etl_record **record, struct error *err);

/* The records handed out so far, the log file header among them. */
int64_t etl_record_count(const struct etl_reader *reader);

/* From 0 to 1. */
double etl_progress(const struct etl_reader *reader);

/* Complete once the last record has been read. */
const struct etl_losses *etl_losses_of(const struct etl_reader *reader);

#endif

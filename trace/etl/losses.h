/* What is missing from an ETL file. */
#ifndef TRACE_ETL_LOSSES_H
#define TRACE_ETL_LOSSES_H

#include "trace/etl/buffer.h"
#include "trace/remarks.h"

struct etl_losses {
    int64_t events, buffers; /* that Windows says it dropped */
    int64_t damaged_buffers; /* skipped, wholly or from some record on */
    int64_t first_damage;    /* the offset in the file, if there is any */
    int64_t missing_buffers; /* that the header counts and the file lacks */
    int64_t late_records;    /* handed out after one with a later stamp */
    bool is_cut;             /* the file ends inside a buffer, whose whole records are read */
    bool has_wrapped;        /* a circular file has overwritten its oldest buffers */
};

/* For a stretch from which no more records can be read. */
void etl_losses_add(struct etl_losses *losses, const struct etl_buffer *buffer);

void etl_losses_remark(const struct etl_losses *losses, struct remarks *remarks);

#endif

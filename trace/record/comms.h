/* The communicators of this process, under the IDs that they have in all its parts. */
#ifndef TRACE_RECORD_COMMS_H
#define TRACE_RECORD_COMMS_H

#include "trace/record/recorder.h"

/* An intercommunicator's groups take the two IDs after its own. */
struct log_comm {
    int32_t id;
    struct log_comm_facts facts;
    struct log_comm *next;
};

enum { MOST_COMM_RECORDS = 3 };

void comms_start(struct clog2_gid world);

/* NULL if memory runs out. */
const struct log_comm *comms_add(const struct log_comm_facts *facts);

/* Fills in the bodies of the records that introduce it, and returns their number. */
int comm_records(const struct log_comm *comm, struct clog2_record records[MOST_COMM_RECORDS]);

/* The table that ends a part, to be freed; NULL if memory runs out. */
uint8_t *comms_encode_table(size_t *size);

#endif

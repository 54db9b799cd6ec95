/* The communicator table, which a record's `comm` indexes. */
#ifndef TRACE_CLOG2_COMMS_H
#define TRACE_CLOG2_COMMS_H

#include "common/error.h"
#include "common/input_file.h"
#include "common/key_table.h"
#include "trace/clog2/preamble.h"
#include "trace/clog2/record.h"

enum { CLOG2_COMM_ENTRY_SIZE = 40 };

/* An intercommunicator is followed by its local and its remote group. */
enum clog2_comm_kind {
    CLOG2_KIND_UNKNOWN = -1,
    CLOG2_KIND_INTER,
    CLOG2_KIND_INTRA,
    CLOG2_KIND_LOCAL,
    CLOG2_KIND_REMOTE,
};

struct clog2_comm {
    struct clog2_gid gid;
    int32_t id, kind;
};

/* Starts zeroed. */
struct clog2_comms {
    struct clog2_comm *items;
    size_t count, room;
    struct key_table by_gid; /* of the entries that clog2_comms_unify added */
};

void clog2_comms_free(struct clog2_comms *comms);

/* Writes CLOG2_COMM_ENTRY_SIZE bytes, and returns the place after them. */
uint8_t *clog2_encode_comm(uint8_t *at, const struct clog2_comm *comm);

/* A table that is absent, cut short or not where the preamble says is not `found`, and no error. */
bool clog2_comms_read(struct clog2_comms *comms, const struct input_file *file,
                      const struct clog2_preamble *preamble, bool *found, struct error *err);

/* Enters what a CLOG2_COMM record made, and sets `added` if that is news.
 * False if memory runs out. */
bool clog2_comms_learn(struct clog2_comms *comms, const struct clog2_record *record, bool *added);

/* Gives the ID that another file's entry has in this table, adding it if its gid is new.
 * One without a gid keeps its ID. False if memory runs out. */
bool clog2_comms_unify(struct clog2_comms *comms, const struct clog2_comm *other, int32_t *id);

#endif

/* What the event streams mention and how much they hold: all that the definitions and the summary
 * need to know of them. */
#ifndef CONVERT_ETL2OTF_CENSUS_H
#define CONVERT_ETL2OTF_CENSUS_H

#include <stddef.h>
#include <stdint.h>

enum entry_kind {
    ENTRY_FUNCTION,   /* a token and a name */
    ENTRY_COLLECTIVE, /* the same, of a function that is also a collective operation */
    ENTRY_THREAD,     /* a token, of any but a rank's first */
    ENTRY_TOTAL,      /* a label and a count; the token orders them */
    ENTRY_REMARK,     /* a text and a count */
};

struct entry {
    enum entry_kind kind;
    uint32_t token;
    int64_t count;
    char text[112];
};

/* Starts zeroed. */
struct census {
    struct entry *entries;
    size_t count, room;
};

void census_add(struct census *census, enum entry_kind kind, uint32_t token, const char *text,
                int64_t count);

/* Collective. Leaves all with the entries of all, in order, and equal ones added up. */
void census_share(struct census *census);

void census_free(struct census *census);

#endif

/* The end of the slabs: each process hands the first its subtree, its counts and its residue. */
#ifndef CONVERT_HANDOVER_H
#define CONVERT_HANDOVER_H

#include "convert/pairing.h"

/* Collective. Gives each process the definitions of the last, which has met the whole log's. */
void handover_definitions(struct definitions *definitions);

/* Collective, once all have read their slabs. Leaves the first process as if it had read the log
 * alone. A failure of any reaches the first. */
bool handover_slabs(struct pairing *pairing);

#endif

/* A log's preamble and communicators in the words of MPE's C tools. */
#ifndef TRACE_CLOG2_TOOL_TEXT_H
#define TRACE_CLOG2_TOOL_TEXT_H

#include "common/output.h"
#include "trace/clog2/comms.h"

void clog2_print_preamble(struct output *out, const struct clog2_preamble *preamble);
void clog2_print_comms(struct output *out, const struct clog2_comms *comms);
void clog2_print_gid(struct output *out, const struct clog2_gid *gid);

#endif

/* CLOG2 as an event stream: one merged log, or the logs of single ranks, of a killed run too. */
#ifndef TRACE_CLOG2_EVENTS_H
#define TRACE_CLOG2_EVENTS_H

#include "trace/clog2/inputs.h"
#include "trace/event_log.h"

extern const struct log_format clog2_format;

/* A format that reads these inputs, whatever paths it is given, so that all passes over a running
 * job see the same. */
struct clog2_inputs_format {
    struct log_format format;
    const struct clog2_inputs *inputs;
};

struct clog2_inputs_format clog2_format_for(const struct clog2_inputs *inputs);

#endif

/* CLOG2 as an event stream: one merged log, or the logs of single ranks, of a killed run too. */
#ifndef TRACE_CLOG2_EVENTS_H
#define TRACE_CLOG2_EVENTS_H

#include "trace/event_log.h"

extern const struct log_format clog2_format;

#endif

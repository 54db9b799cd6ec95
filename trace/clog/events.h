/* CLOG version 1, the log of the MPE in MPICH 1, as an event stream. */
#ifndef TRACE_CLOG_EVENTS_H
#define TRACE_CLOG_EVENTS_H

#include "trace/event_log.h"

extern const struct log_format clog_format;

#endif

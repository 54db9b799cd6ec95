/* An OTF2 archive as the event stream. The path is that of its anchor file. */
#ifndef TRACE_OTF2_EVENTS_H
#define TRACE_OTF2_EVENTS_H

#include "trace/event_log.h"

extern const struct log_format otf2_format;

#endif

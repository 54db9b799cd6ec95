/* A thread that keeps the time in a part's preamble, so that a call that hangs is drawn for as long
 * as it hung. The log is of use without it, so a failure to start goes unsaid. */
#ifndef TRACE_RECORD_HEARTBEAT_H
#define TRACE_RECORD_HEARTBEAT_H

void heartbeat_start(const char *part_path);
void heartbeat_stop(void);

#endif

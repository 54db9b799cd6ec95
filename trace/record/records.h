/* The calls of recorder.h that write to the calling thread's part, and one for the core. */
#ifndef TRACE_RECORD_RECORDS_H
#define TRACE_RECORD_RECORDS_H

/* What a process's log starts with. It makes the caller thread 0, and returns its part's path, or
 * NULL after a fault. */
const char *record_opening(void);

#endif

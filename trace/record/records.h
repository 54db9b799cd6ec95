/* Writing to the calling thread's part. recorder.h declares the rest. */
#ifndef TRACE_RECORD_RECORDS_H
#define TRACE_RECORD_RECORDS_H

/* What a process's log starts with. It makes the caller thread 0, and returns its part's path, or
 * NULL after a fault. */
const char *record_opening(void);

#endif

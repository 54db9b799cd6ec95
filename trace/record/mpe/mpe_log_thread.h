/* Threaded programs for MPE often include this. Every call of mpe_log.h is safe in threads. */
#ifndef MPE_LOG_THREAD_H
#define MPE_LOG_THREAD_H

#include "mpe_log.h"

/* MPE's threaded example declares a pointer to this without using it, and so do its copies. */
typedef struct clog_comm_set CLOG_CommSet_t;

#endif

/* Threaded programs for MPE often include this. Every call of mpe_log.h is safe in threads. */
#ifndef MPE_LOG_THREAD_H
#define MPE_LOG_THREAD_H

#include "mpe_log.h"

#endif

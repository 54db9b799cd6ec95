/* Making the loader put the recorder into a program. */
#ifndef TRACE_RECORD_LAUNCHER_PRELOADING_H
#define TRACE_RECORD_LAUNCHER_PRELOADING_H

#include "common/error.h"

/* Adds the library that was installed with this command to LD_PRELOAD. Fails if it is missing, or
 * if the program cannot take it. */
bool preload_recorder(const char *program, struct error *err);

#endif

/* What the MPE calls need of a recorder. A program that is linked with libmpe and run under mpilog
 * holds two recorders, and through this table its calls reach the one that sees the MPI calls. */
#ifndef TRACE_RECORD_MPE_BACKEND_H
#define TRACE_RECORD_MPE_BACKEND_H

#include <stdbool.h>
#include <stdint.h>

#include "trace/record/mpe/mpe_log.h"

/* The results are those of mpe_log.h. A NULL `comm` is the world. */
struct mpe_backend {
    int (*init)(void);
    int (*sync_clocks)(void);
    int (*finish)(const char *prefix);
    int (*phase)(void);
    const char *(*log_name)(void);
    int (*pause)(bool paused);
    int (*describe_state)(int start, int end, const char *name, const char *color,
                          const char *format);
    int (*describe_event)(int event, const char *name, const char *color, const char *format);
    int (*event)(const MPI_Comm *comm, int event, const uint8_t *cargo);
    int (*message)(const MPI_Comm *comm, int event, int peer, int tag, int size);
};

enum { FIRST_USER_EVENT = 600, FIRST_USER_SOLO_EVENT = 5000 };

const struct mpe_backend *mpe_backend(void);

#endif

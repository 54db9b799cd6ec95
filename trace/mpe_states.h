/* The states and single events that MPE's wrappers log under fixed event IDs. A log defines them
 * only when it ends, so that of a killed run has the IDs alone. */
#ifndef TRACE_MPE_STATES_H
#define TRACE_MPE_STATES_H

#include <stdbool.h>
#include <stdint.h>

/* State s starts with event 2s and ends with event 2s + 1. */
enum { MPE_FIRST_STATE_EVENT = 0, MPE_STATE_COUNT = 300, MPE_FIRST_SOLO_EVENT = -10 };

/* Starts the one state that the recorder logs even without the wrappers. */
enum { MPE_SPILL_EVENT = 560 };

struct mpe_definition {
    const char *name;
    const char *color;  /* an X11 name */
    const char *format; /* of its info; "" if it has none */
    bool is_solo;
};

/* The state that the event starts or ends, or the single event. False if MPE has none for it. */
bool mpe_definition_of(int32_t event, struct mpe_definition *definition);

enum { MPE_NO_STATE = -1 };

/* The start event of a call's state, or MPE_NO_STATE. Other recorders also write "MPI_Send()" and,
 * for Fortran, "mpi_send_". */
int32_t mpe_state_named(const char *name, struct mpe_definition *definition);

#endif

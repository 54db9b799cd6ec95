/* What kind of work a state's name stands for. */
#ifndef COMMON_CALL_CLASS_H
#define COMMON_CALL_CLASS_H

#include <stdbool.h>

enum call_class {
    CALL_NONE, /* the program's own work */
    CALL_POINT_TO_POINT,
    CALL_POLL, /* the MPI_Test and MPI_Iprobe families, and others that only ask */
    CALL_COLLECTIVE,
    CALL_IO,
    CALL_OTHER,
    CALL_LOGGING, /* the recorder's own states */
};

/* Polling is this many polls in a row, or more, with gaps below POLLING_GAP seconds. */
enum { POLLING_CALLS = 16 };
#define POLLING_GAP 10e-6

/* Knows "MPI_Send" in any case, TAU's "MPI_Send()  " and early MPE's "SEND". */
enum call_class call_class_of(const char *name);

/* Of a call's bare name. One-sided calls have no class of their own. */
bool is_one_sided(const char *name);

/* The name without its "MPI_", if it has one. */
const char *call_short_name(const char *name);

/* Whether a shell pattern from the user fits the name: in any case, with or without "MPI_". */
bool name_matches(const char *name, const char *pattern);

#endif

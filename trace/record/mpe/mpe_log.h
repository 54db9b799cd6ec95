/* MPE's logging calls: a program's own states, events and messages in a CLOG2 log. See mpe_log(3).
 *
 * Link -lmpe, or -llmpe -lmpe to log the MPI calls too. A program without MPI defines CLOG_NOMPI
 * before it includes this, and links -lmpe_nompi. This file is C89 and C++. */
#ifndef MPE_LOG_H
#define MPE_LOG_H

/* NOLINTBEGIN(readability-identifier-naming,*-reserved-identifier,cert-dcl*): MPE's names */

#ifndef CLOG_NOMPI
#include <mpi.h>
#elif !defined(_MPI_NULL_MPI_COMM)
#define _MPI_NULL_MPI_COMM
typedef int MPI_Comm; /* any value means the one process */
#endif

/* Results */

#define MPE_LOG_OK 0
#define MPE_LOG_LOCKED_OUT 1      /* nothing can be logged in that communicator */
#define MPE_LOG_NO_MEMORY 2       /* never returned */
#define MPE_LOG_FILE_PROB 3       /* the log cannot be written */
#define MPE_LOG_NOT_INITIALIZED 4 /* before the log's start, or after its end */
#define MPE_LOG_PACK_FAIL 5

#define MPE_Log_OK MPE_LOG_OK
#define MPE_Log_LOCKED_OUT MPE_LOG_LOCKED_OUT
#define MPE_Log_NO_MEMORY MPE_LOG_NO_MEMORY
#define MPE_Log_FILE_PROB MPE_LOG_FILE_PROB
#define MPE_Log_NOT_INITIALIZED MPE_LOG_NOT_INITIALIZED
#define MPE_Log_PACK_FAIL MPE_LOG_PACK_FAIL

/* The info that one event can carry. */
#define MPE_LOG_BYTESIZE (4 * sizeof(double))
typedef char MPE_LOG_BYTES[MPE_LOG_BYTESIZE];

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* The log. The first three are collective over MPI_COMM_WORLD. */

int MPE_Init_log(void);
int MPE_Log_sync_clocks(void);
int MPE_Finish_log(const char *prefix); /* writes PREFIX.clog2 */

int MPE_Initialized_logging(void); /* 0 before the log's start, 1 during it, 2 after its end */
const char *MPE_Log_merged_logfilename(void);

int MPE_Stop_log(void);
int MPE_Start_log(void);

/* Does nothing: threads are counted as they appear. */
void MPE_Log_thread_sync(int threads);

/* Event IDs. Processes that ask in the same order get the same ones. */

int MPE_Log_get_state_eventIDs(int *start, int *end);
int MPE_Log_get_solo_eventID(int *event);
int MPE_Log_get_event_number(void); /* returns one half of a state's pair */

/* Descriptions. One process may give them for all. A colour is an X11 name, and a format has the
 * specifiers of MPE_Log_pack, as in "step %d of %s". */

int MPE_Describe_state(int start, int end, const char *name, const char *color);
int MPE_Describe_info_state(int start, int end, const char *name, const char *color,
                            const char *format);
int MPE_Describe_comm_state(MPI_Comm comm, int start, int end, const char *name, const char *color,
                            const char *format);

int MPE_Describe_event(int event, const char *name, const char *color);
int MPE_Describe_info_event(int event, const char *name, const char *color, const char *format);
int MPE_Describe_comm_event(MPI_Comm comm, int event, const char *name, const char *color,
                            const char *format);

/* Events. `info` is NULL, a string, or what MPE_Log_pack filled in. */

int MPE_Log_event(int event, int ignored, const char *info);
int MPE_Log_bare_event(int event);
int MPE_Log_info_event(int event, const char *info);
int MPE_Log_comm_event(MPI_Comm comm, int event, const char *info);

/* Appends `count` values at *position, which starts at 0, and advances it. The specifiers are
 * h, d, l (integers of 2, 4, 8 bytes), x, X (4, 8 bytes, shown in hexadecimal), e, E (float,
 * double), and s (one string of `count` bytes). */
int MPE_Log_pack(MPE_LOG_BYTES info, int *position, char specifier, int count, const void *values);

/* The two ends of an arrow. */

int MPE_Log_send(int receiver, int tag, int size);
int MPE_Log_receive(int sender, int tag, int size);
int MPE_Log_comm_send(MPI_Comm comm, int receiver, int tag, int size);
int MPE_Log_comm_receive(MPI_Comm comm, int sender, int tag, int size);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

/* NOLINTEND(readability-identifier-naming,*-reserved-identifier,cert-dcl*) */

#endif

/* The calls of mpe_logf.h. Fortran passes everything by address, and the lengths of its strings
 * after the other arguments. */
#include <limits.h>
#include <string.h>

#include "trace/clog2/record.h"
#include "trace/record/mpe/mpe_log.h"

#define EXPORTED __attribute__((visibility("default")))

/* Begins a function under gfortran's name, with those of g77, XL and Cray as aliases. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and a parameter list */
#define FORTRAN_CALL(lower, UPPER, parameters)                                                     \
    EXPORTED int lower##_ parameters;                                                              \
    EXPORTED int lower##__ parameters __attribute__((alias(#lower "_")));                          \
    EXPORTED int lower parameters __attribute__((alias(#lower "_")));                              \
    EXPORTED int UPPER parameters __attribute__((alias(#lower "_")));                              \
    int lower##_ parameters
/* NOLINTEND(bugprone-macro-parentheses) */

/* Older compilers pass an int for a length, and leave the upper half of the word undefined. */
static size_t trimmed_length(const char *text, size_t hidden_length)
{
    int length = (int)hidden_length;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return length > 0 ? (size_t)length : 0;
}

static const char *to_c_string(char *string, size_t room, const char *text, size_t hidden_length)
{
    size_t length = trimmed_length(text, hidden_length);
    if (length >= room)
        length = room - 1;
    memcpy(string, text, length);
    string[length] = '\0';
    return string;
}

/* A copy without the padding, which lasts to the end of the block. */
#define C_STRING(room, text, length) to_c_string((char[room]){0}, room, text, length)
#define LABEL(text, length) C_STRING(CLOG2_FORMAT_SIZE + 1, text, length)

/* The log */

FORTRAN_CALL(mpe_init_log, MPE_INIT_LOG, (void))
{
    return MPE_Init_log();
}

FORTRAN_CALL(mpe_log_sync_clocks, MPE_LOG_SYNC_CLOCKS, (void))
{
    return MPE_Log_sync_clocks();
}

FORTRAN_CALL(mpe_finish_log, MPE_FINISH_LOG, (const char *prefix, size_t length))
{
    return MPE_Finish_log(C_STRING(PATH_MAX, prefix, length));
}

FORTRAN_CALL(mpe_initialized_logging, MPE_INITIALIZED_LOGGING, (void))
{
    return MPE_Initialized_logging();
}

FORTRAN_CALL(mpe_stop_log, MPE_STOP_LOG, (void))
{
    return MPE_Stop_log();
}

FORTRAN_CALL(mpe_start_log, MPE_START_LOG, (void))
{
    return MPE_Start_log();
}

/* Event IDs */

FORTRAN_CALL(mpe_log_get_state_eventids, MPE_LOG_GET_STATE_EVENTIDS, (int *start, int *end))
{
    return MPE_Log_get_state_eventIDs(start, end);
}

FORTRAN_CALL(mpe_log_get_solo_eventid, MPE_LOG_GET_SOLO_EVENTID, (int *event))
{
    return MPE_Log_get_solo_eventID(event);
}

FORTRAN_CALL(mpe_log_get_event_number, MPE_LOG_GET_EVENT_NUMBER, (void))
{
    return MPE_Log_get_event_number();
}

/* Descriptions */

FORTRAN_CALL(mpe_describe_state, MPE_DESCRIBE_STATE,
             (const int *start, const int *end, const char *name, const char *color,
              size_t name_length, size_t color_length))
{
    return MPE_Describe_state(*start, *end, LABEL(name, name_length), LABEL(color, color_length));
}

FORTRAN_CALL(mpe_describe_info_state, MPE_DESCRIBE_INFO_STATE,
             (const int *start, const int *end, const char *name, const char *color,
              const char *format, size_t name_length, size_t color_length, size_t format_length))
{
    return MPE_Describe_info_state(*start, *end, LABEL(name, name_length),
                                   LABEL(color, color_length), LABEL(format, format_length));
}

FORTRAN_CALL(mpe_describe_event, MPE_DESCRIBE_EVENT,
             (const int *event, const char *name, const char *color, size_t name_length,
              size_t color_length))
{
    return MPE_Describe_event(*event, LABEL(name, name_length), LABEL(color, color_length));
}

FORTRAN_CALL(mpe_describe_info_event, MPE_DESCRIBE_INFO_EVENT,
             (const int *event, const char *name, const char *color, const char *format,
              size_t name_length, size_t color_length, size_t format_length))
{
    return MPE_Describe_info_event(*event, LABEL(name, name_length), LABEL(color, color_length),
                                   LABEL(format, format_length));
}

/* Events and messages */

/* A length of 1 may be that of an element of a packed CHARACTER array, so it limits nothing. */
FORTRAN_CALL(mpe_log_event, MPE_LOG_EVENT,
             (const int *event, const int *ignored, const char *info, size_t hidden_length))
{
    (void)ignored;
    int length = (int)hidden_length;
    if (trimmed_length(info, length < CLOG2_CARGO_SIZE ? hidden_length : CLOG2_CARGO_SIZE) == 0)
        return MPE_Log_bare_event(*event);
    if (length == 1 || length >= CLOG2_CARGO_SIZE)
        return MPE_Log_info_event(*event, info);
    MPE_LOG_BYTES padded = {0};
    memcpy(padded, info, (size_t)length);
    return MPE_Log_info_event(*event, padded);
}

FORTRAN_CALL(mpe_log_bare_event, MPE_LOG_BARE_EVENT, (const int *event))
{
    return MPE_Log_bare_event(*event);
}

/* The buffer may be an array of any type, which comes without a length. */
FORTRAN_CALL(mpe_log_info_event, MPE_LOG_INFO_EVENT, (const int *event, const char *info))
{
    return MPE_Log_info_event(*event, info);
}

FORTRAN_CALL(mpe_log_pack, MPE_LOG_PACK,
             (char *info, int *position, const char *specifier, const int *count,
              const void *values))
{
    return MPE_Log_pack(info, position, *specifier, *count, values);
}

FORTRAN_CALL(mpe_log_send, MPE_LOG_SEND, (const int *receiver, const int *tag, const int *size))
{
    return MPE_Log_send(*receiver, *tag, *size);
}

FORTRAN_CALL(mpe_log_receive, MPE_LOG_RECEIVE, (const int *sender, const int *tag, const int *size))
{
    return MPE_Log_receive(*sender, *tag, *size);
}

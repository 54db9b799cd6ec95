/* What the environment asks of the recorder: MPE's variables, and ours. It is plain data, so one
 * rank can read it and send it to the others. */
#ifndef TRACE_RECORD_SETTINGS_H
#define TRACE_RECORD_SETTINGS_H

#include "common/error.h"

enum { SETTING_TEXT_SIZE = 4096, SMALLEST_BLOCK_SIZE = 512 };

enum choice { CHOICE_UNSET, CHOICE_NO, CHOICE_YES };

/* A text that is not set is empty. */
struct record_settings {
    char output[SETTING_TEXT_SIZE]; /* MPILOG_OUTPUT, else MPE_LOGFILE_PREFIX; as typed */
    char tmpdir[SETTING_TEXT_SIZE]; /* MPE_TMPDIR */
    char only[SETTING_TEXT_SIZE];   /* MPILOG_ONLY: names and classes, with commas between */
    char skip[SETTING_TEXT_SIZE];   /* MPILOG_SKIP */
    int32_t block_size;             /* CLOG_BLOCK_SIZE */
    int32_t buffered_blocks;        /* CLOG_BUFFERED_BLOCKS */
    int32_t sync_frequency;         /* MPE_SYNC_FREQUENCY; 0 if it is not set */
    enum choice clocks_sync;        /* MPE_CLOCKS_SYNC */
    bool all_polls;                 /* MPILOG_ALL_POLLS */
    bool same_tmpdir;               /* MPE_SAME_TMPDIR */
    bool deletes_parts;             /* MPE_DELETE_LOCALFILE */
    bool logs_overhead;             /* MPE_LOG_OVERHEAD */
    bool lists_hosts;               /* MPE_LOG_RANK2PROCNAME */
};

/* Always fills in the settings: a bad value gives way to the default. False if there was one, and
 * then `err` is one line about all of them. It prints nothing. */
bool record_settings_read(struct record_settings *settings, struct error *err);

#endif

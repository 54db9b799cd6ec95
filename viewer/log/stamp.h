/* Tells whether an SLOG2 file is one that the viewer made from a log, and is still true to it.
 *
 * The proof is a line of text after the file's last block, where no reader looks. It holds one
 * fingerprint of the log and one of the file itself, so a copy or an edit is the user's own. */
#ifndef VIEWER_LOG_STAMP_H
#define VIEWER_LOG_STAMP_H

#include <sys/types.h>

#include "common/input_file.h"

struct log_identity {
    uint64_t name;     /* run.clog and run.clog2 would share run.slog2 */
    uint64_t contents; /* changes with the log, and with the version of tviewer */
    uid_t owner;
    bool may_change_unseen; /* so no result is ever current */
};

enum standing {
    RESULT_ABSENT,
    RESULT_CURRENT,
    RESULT_OUTDATED, /* and may be replaced */
    RESULT_FOREIGN,
};

/* That of an archive's anchor follows the other files too. */
struct log_identity log_identity_of(const struct input_file *log, const char *path);

/* Of the parts that stand in for a log. A write through a mapping changes neither the size of a
 * file nor, for certain, its times. */
struct log_identity parts_identity_of(const char *merged);

enum standing standing_of(const char *result, const struct log_identity *log);

/* The stamp outlives a rename. Sets errno on failure. */
bool stamp_result(const char *result, const struct log_identity *log);

#endif

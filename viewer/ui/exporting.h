/* Taking something out of the viewer: to a file, or to the clipboard. */
#ifndef VIEWER_UI_EXPORTING_H
#define VIEWER_UI_EXPORTING_H

#include "common/error.h"

struct session;

/* Idle when zeroed. */
struct exporting {
    struct export_job *job; /* the one that is being written, or NULL */
    int percent;            /* as last shown */
    bool then_quits;
    struct error failure; /* of the last job; else empty */
    char *copied;         /* the last command line */
};

/* Call once the screen is gone: it prints the command line that was last copied, since many
 * terminals have no clipboard, and the hint line holds only its start. */
void exporting_free(struct exporting *exporting);
bool exporting_work(struct session *session, double deadline);
bool exporting_is_done(const struct session *session);
bool exporting_stop(struct session *session);

/* An export that is being written is finished first. */
void quit_after_export(struct session *session);

/* Proposes a file name for what has the focus. */
void ask_to_export(struct session *session, int argument);

/* Goes by the ending of the file's name. A "!" after that lets it replace a file. */
bool export_to(struct session *session, const char *words, struct error *err);

void copy_command_line(struct session *session, int argument);

#endif

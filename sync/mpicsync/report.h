/* What mpicsync prints about one job. */
#ifndef SYNC_MPICSYNC_REPORT_H
#define SYNC_MPICSYNC_REPORT_H

#include "common/output.h"
#include "sync/fit.h"
#include "sync/inquest.h"
#include "sync/mpicsync/options.h"

struct report {
    const char *job;
    const char *noun; /* what has a clock: "node" or "rank" */
    const struct inquest *inquest;
    const struct fit *fit;
    const char *const *names; /* of each clock's file and ranks; NULL if the number says it */
    const char *headers;      /* of all files, for DETAIL_HEADERS */
};

/* Whether files may be rewritten by this fit. If not, `*worst` is the clock to blame. */
bool is_credible(const struct fit *fit, size_t *worst, struct error *err);

void print_report(const struct report *report, enum detail detail);

/* The last line, on what became of the files. */
void print_outcome(const struct report *report, const struct sync_options *options);

#endif

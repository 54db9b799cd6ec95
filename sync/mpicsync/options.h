/* mpicsync's command line. */
#ifndef SYNC_MPICSYNC_OPTIONS_H
#define SYNC_MPICSYNC_OPTIONS_H

#include "sync/team/arguments.h"

/* Each level prints what those before it do, and more. */
enum detail { DETAIL_NONE, DETAIL_CLOCKS, DETAIL_SUMMARY, DETAIL_HEADERS, DETAIL_POLYGONS };

struct sync_options {
    int64_t event_limit; /* 0 for all */
    enum detail detail;
    bool writes;
    void (*answer)(void); /* as in struct invocation */
    char *const *jobs;
    int job_count;
    struct arguments arguments;
};

/* The arguments must be freed, even after a failure. */
bool sync_options_parse(struct sync_options *options, int argc, char **argv, struct error *err);

#endif

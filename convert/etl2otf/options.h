#ifndef CONVERT_ETL2OTF_OPTIONS_H
#define CONVERT_ETL2OTF_OPTIONS_H

#include "sync/team/arguments.h"

struct options {
    const char *input;     /* a name or a pattern */
    const char *directory; /* NULL for beside each input */
    bool skips_inside_collectives;
    bool quiet;
    void (*answer)(void);       /* as in struct invocation */
    struct arguments arguments; /* owns the texts */
};

/* They must be freed, even after a failure. */
bool options_parse(struct options *options, int argc, char **argv, struct error *err);
void options_free(struct options *options);

#endif

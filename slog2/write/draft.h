/* The draft of an output that several processes write. */
#ifndef SLOG2_WRITE_DRAFT_H
#define SLOG2_WRITE_DRAFT_H

#include "common/output_file.h"

/* A name for draft_attach, which the caller frees; NULL on failure. On one host a nameless draft
 * stays nameless, so that not even SIGKILL leaves it behind. */
char *draft_share(struct output_file *file, bool spans_hosts, struct error *err);

/* Opens another process's draft. Close it as any output_file: that does not remove it. */
bool draft_attach(struct output_file *file, const char *name, struct error *err);

#endif

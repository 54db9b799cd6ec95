/* Feeds a writer from drawables in order of start, as a query gives them. It holds each until its
 * end, and so learns every state's true self time. Only what is open at one moment is in memory. */
#ifndef SLOG2_WRITE_RESTACK_H
#define SLOG2_WRITE_RESTACK_H

#include "slog2/write/encoding.h"
#include "slog2/write/writer.h"

struct restack;

/* The writer must have its categories and maps. All failures are the writer's; this one is NULL. */
struct restack *restack_start(struct slog2_writer *writer, bool fold_polls);

/* `now` is its start, or an earlier time that nothing after it starts before. */
bool restack_add(struct restack *restack, const struct any_drawable *drawable, double now);

/* Writes what is still held. */
bool restack_finish(struct restack *restack);
void restack_free(struct restack *restack);

#endif

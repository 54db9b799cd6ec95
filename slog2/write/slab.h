/* One file from several writers, each with a slab of time, in any processes that share the output's
 * folder. Nothing here communicates: the caller carries a name, a counter and one blob a slab.
 *
 *     slab 0:    slab_create, and tell the others slab_draft_name
 *     the rest:  slab_create with that name
 *     all:       slog2_define, slog2_write ... in order of end time, slab_close
 *     slab 0:    slab_join each blob; slog2_define, slog2_add_map, slog2_write ...; slog2_finish
 *     all:       slog2_writer_close
 *
 * Any writer may be given any drawable. Those that cross an edge are kept for the upper nodes: give
 * them to the slab in which they end, or to slab 0 after slab_close, in any order and with their
 * self times. What then fits nowhere, such as a state without a self time, makes slog2_finish sort
 * the whole file again, which is slow but right.
 *
 * A category's index must mean the same in all slabs. Slab 0's definitions and maps are the file's,
 * and it learns from the blobs the categories that it lacks.
 *
 * With one slab this is the plain writer: nothing is claimed, and the blob is empty. */
#ifndef SLOG2_WRITE_SLAB_H
#define SLOG2_WRITE_SLAB_H

#include "slog2/slog2.h"

struct slab_plan {
    int number, count;
    /* Ends included; each slab starts exactly where the one before it ends. The first one's start
     * is ignored. The last one's end grows with what that slab is given: make it the latest end
     * that any other is given, or else its start. */
    struct slog2_span bounds;

    /* These two set the depth of the slabs, so they are the same in all, as the options are. */
    int64_t most_bytes; /* of the largest slab's drawables: 33 a state, 41 a message, 21 an event.
                         * Each doubling too high costs a node a slab; far too low, the sort. */
    int64_t timelines;  /* about how many the trace has; 0 if unknown */

    const char *draft_name; /* from slab 0; NULL there */
    bool spans_hosts;       /* some process is on another host than slab 0's */

    /* Adds `size` to a counter that all slabs share and that starts at 0, and returns what it was
     * before; or -1 on failure. Called once for some megabytes, and never after slab_close. */
    int64_t (*claim)(int64_t size, void *context);
    void *context;
};

/* As slog2_create. */
struct slog2_writer *slab_create(const char *path, const struct slog2_writer_options *options,
                                 const struct slab_plan *plan, char error[SLOG2_ERROR_SIZE]);

/* Of slab 0 of several: text for the others' plans. The draft is nameless where it can be, and else
 * a hidden file, which goes when slab 0's writer is closed or a signal of output_files_guard ends
 * its process. */
const char *slab_draft_name(const struct slog2_writer *writer);

/* From now on, keeps all that it is given for the upper nodes. */
void slab_take_only_strays(struct slog2_writer *writer);

/* Tells every slab, before slab_close, where the whole trace ends. None then reaches beyond that,
 * and the last reaches to it. */
void slab_fit_to_end(struct slog2_writer *writer, double end);

/* Writes the rest of the slab. The blob is plain bytes for machines of one kind, and the caller
 * frees it. Failures here and below are the writer's: see slog2_writer_error. */
bool slab_close(struct slog2_writer *writer, void **blob, size_t *size);

/* Gives slab 0, once closed, the blob of each slab in order, its own first. It keeps no pointer.
 * From then on slog2_writer_has_line and drawable_count cover that slab too. */
bool slab_join(struct slog2_writer *writer, const void *blob, size_t size);

#endif

/* The inside of a writer, and what the project's own commands may do beyond slog2.h. */
#ifndef SLOG2_WRITE_WRITER_H
#define SLOG2_WRITE_WRITER_H

#include "common/poll_run.h"
#include "slog2/write/nesting.h"
#include "slog2/write/slab.h"
#include "slog2/write/sorter.h"
#include "slog2/write/tree.h"

/* What only a writer of one slab among several has. */
struct slab {
    int number, count, joined;
    double end; /* its own, and then that of the last one joined */
    bool is_closed;
    char *draft_name;
    /* What lies outside the bounds, by stray_key: a record, then each primitive's self time. */
    struct sorter strays;
    struct spool roots; /* of those joined: a blob_head, then its tallies */
    struct any_drawable decoded;
};

/* Sorts by rising end. Applied again, it gives the span back. */
static inline struct slog2_span stray_key(struct slog2_span span)
{
    return (struct slog2_span){span.end, span.start};
}

struct slog2_writer {
    char *path;
    struct slog2_writer_options options;
    struct error error;
    bool failed, finished;
    bool was_refused; /* the failure is the fault of what it was given, not of the output */
    bool folds_polls; /* set it to have slog2_finish fold them, in a second pass */
    int64_t drawable_count;

    struct spool out;
    struct catalog catalog;
    struct tallies tallies;
    struct tree tree;
    struct nesting nesting;
    struct sorter late; /* what came too late for the tree */
    struct slab slab;
    struct slog2_primitive *members;
    size_t member_room;
    struct slog2_header header;
};

/* Each makes the error sticky and returns false. The first two put the output's path before it. */
bool writer_fail(struct slog2_writer *writer);
bool writer_out_of_memory(struct slog2_writer *writer);

static inline bool writer_refuse(struct slog2_writer *writer)
{
    writer->failed = writer->was_refused = true;
    return false;
}

/* Refuses if it is finished. */
bool writer_is_open(struct slog2_writer *writer);

/* slog2_write without its short way. */
bool writer_write_any(struct slog2_writer *writer, const struct slog2_primitive *primitive);

/* See catalog_derive. */
bool writer_derive(struct slog2_writer *writer, int32_t original, const char *suffix,
                   const char *format, int32_t *index);

/* Writes polls and folds whose categories and lines are the file's own. */
struct poll_sink writer_poll_sink(struct slog2_writer *writer);

/* slab.c: makes a new writer one of several, and opens the draft. */
bool slab_start(struct slog2_writer *writer, const struct slab_plan *plan);

/* upper.c: as tree_close, for the first of several. */
bool writer_close_upper(struct slog2_writer *writer, struct slog2_node_head *root);

/* resort.c: reads the finished draft back, with the late drawables, into the real file. */
bool writer_resort(struct slog2_writer *writer);

#endif

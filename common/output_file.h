/* A file that appears whole or not at all. Until it is committed, any older one stays as it was. */
#ifndef COMMON_OUTPUT_FILE_H
#define COMMON_OUTPUT_FILE_H

#include <stddef.h>

#include "common/error.h"

struct output_file {
    int descriptor;
    char *path;       /* where it is to appear, with links followed */
    char *draft_path; /* by which it can be opened meanwhile */
    bool is_named;    /* the file system has no nameless files, so the draft is a hidden one */
    bool is_in_place;
};

/* Refuses what was not meant as a file's name, as the value of -o. */
bool output_name_check(const char *path, struct error *err);

/* Errors leave the path for the caller to prefix. After a failure there is nothing to close. */
bool output_file_open(struct output_file *file, const char *path, struct error *err);

/* The same for a command that rewrites its input, whose errors cannot advise another output. */
bool output_file_open_in_place(struct output_file *file, const char *path, struct error *err);

bool output_file_write(const struct output_file *file, int64_t offset, const void *bytes,
                       size_t size, struct error *err);

/* Waits until the disk has it, as before it replaces a file that cannot be made again. */
bool output_file_sync(const struct output_file *file, struct error *err);

/* Gives a nameless draft a hidden name, by which other hosts can open it. */
bool output_file_name_draft(struct output_file *file, struct error *err);

/* Closes the descriptor, so that other hosts see what was written. */
bool output_file_end_writing(struct output_file *file, struct error *err);

/* Puts it in place, without waiting for the disk. It must still be closed. */
bool output_file_commit(struct output_file *file, struct error *err);

/* Drops it, unless it was committed. */
void output_file_close(struct output_file *file);

/* For commands: has the first SIGINT, SIGTERM, SIGHUP or SIGQUIT call the handler, and makes
 * passing the file size limit an error like a full disk. */
void catch_ending_signals(void (*handler)(int number));

/* The same, with a handler that removes the hidden drafts and then lets the signal end it. */
void output_files_guard(void);

/* Whether both paths name one existing file. */
bool same_file(const char *a, const char *b);

#endif

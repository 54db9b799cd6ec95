/* A file that grows, and is written through a shared mapping of its end. No call raises SIGBUS or
 * SIGXFSZ, now or later: each that can fail returns an errno, or 0. */
#ifndef TRACE_RECORD_MAPPED_FILE_H
#define TRACE_RECORD_MAPPED_FILE_H

#include <stdint.h>
#include <sys/types.h>

struct mapped_file {
    char *path;
    int descriptor;
    dev_t device;
    ino_t inode;
    int64_t size;
    uint8_t *window; /* NULL if nothing is mapped */
    int64_t window_start;
    size_t window_size;
};

/* What all windows together may map. Each still gets the page or two that a record lies in. */
void mapped_files_share(int64_t bytes);

/* Replaces any file of that name. Keeps the path. */
int mapped_file_create(struct mapped_file *file, char *path);
int mapped_file_write(struct mapped_file *file, int64_t offset, const void *bytes, size_t size);

/* Gives the file zeros, with room on the disk, for a window over at least `size` bytes. */
int mapped_file_reserve(struct mapped_file *file, int64_t offset, size_t size);

/* Moves the window there, once that is reserved. After a failure there is no window. */
int mapped_file_map(struct mapped_file *file, int64_t offset, size_t size);
void mapped_file_unmap(struct mapped_file *file);

/* Cuts the file to that size, if it is longer. */
void mapped_file_close(struct mapped_file *file, int64_t size);

#endif

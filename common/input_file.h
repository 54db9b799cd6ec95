/* A regular file read at given offsets. It is not mapped, so one that shrinks gives an error. */
#ifndef COMMON_INPUT_FILE_H
#define COMMON_INPUT_FILE_H

#include <stddef.h>

#include "common/error.h"

struct input_file {
    int descriptor;
    int64_t size; /* when it was opened */
};

/* Refuses directories, pipes and empty files. Errors leave the path for the caller to prefix. */
bool input_file_open(struct input_file *file, const char *path, struct error *err);
void input_file_close(struct input_file *file);

/* Reads exactly `size` bytes. */
bool input_file_read(const struct input_file *file, int64_t offset, void *bytes, size_t size,
                     struct error *err);

#endif

/* What commands ask of the system beyond the files that they are given. */
#ifndef COMMON_SYSTEM_H
#define COMMON_SYSTEM_H

#include <stddef.h>

/* A job has more files than the usual soft limit lets be open. Returns the new limit, or 0. */
size_t allow_many_files(void);

const char *temporary_directory(void);

/* A file there that has no name. Below 0, with errno set, on failure. */
int open_temporary_file(void);

#endif

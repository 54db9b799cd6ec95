/* Finds the files of an OTF or OTF2 archive, which takes neither library. */
#ifndef COMMON_ARCHIVE_FILES_H
#define COMMON_ARCHIVE_FILES_H

#include <stddef.h>
#include <sys/stat.h>

#include "common/error.h"

/* Each is given a file's first bytes. */
bool is_otf_anchor(const uint8_t *start, size_t size);
bool is_otf2_anchor(const uint8_t *start, size_t size);

/* If `path` is an archive's directory, `*anchor` is its anchor file, for the caller to free; else
 * it is NULL. Fails if the directory holds several. */
bool archive_find_anchor(const char *path, char **anchor, struct error *err);

/* The anchor's path without its suffix, from which the other files are named. The caller frees
 * it. NULL if the suffix is another. */
char *archive_stem(const char *anchor, const char *suffix);

/* Visits the files that belong to an anchor, in no fixed order; none if its name is no anchor's. */
void archive_visit_files(const char *anchor, void (*visit)(const struct stat *file, void *context),
                         void *context);

bool archive_has_file(const char *anchor, const char *path);

/* The anchor that a file such as NAME.def belongs to, for the caller to free; or NULL. */
char *archive_anchor_of_part(const char *path);

#endif

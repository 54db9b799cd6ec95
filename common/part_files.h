/* Finds the parts that a recorded job keeps in NAME.clog2.parts/ until it has merged them. */
#ifndef COMMON_PART_FILES_H
#define COMMON_PART_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CLOG2_PARTS_SUFFIX ".parts" /* of the directory, after the merged log's name */

/* The mark with which the log of a process ends if that has not finished. */
#define LAST_SEEN_NAME "last seen alive"

struct part_file {
    char *path;
    int32_t world_rank, thread;
};

struct part_files {
    char *directory;         /* without a slash at its end */
    char *merged;            /* the log that they were to become, which may not exist */
    struct part_file *items; /* by rank and thread */
    size_t count, room;
    int fault; /* errno, if the directory cannot be listed */
};

/* Whether `path` names a log that has such a directory, or the directory itself. There may be no
 * parts in it. The files must be freed in any case. */
bool part_files_find(struct part_files *files, const char *path);

/* The same if the first paths are all the parts in one directory, and several, as a shell lists
 * them.
 * `*listed` is how many of the first paths have the names of parts there, all or not. */
bool part_files_find_listed(struct part_files *files, const char *const *paths, size_t count,
                            size_t *listed);

/* Whether the name is RANK.THREAD.clog2. Sets those two. */
bool part_name_parse(const char *name, struct part_file *part);

void part_files_free(struct part_files *files);

#endif

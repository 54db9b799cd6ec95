/* The files of an archive that one process writes for one directory. They lie in a hidden
 * directory inside it until all processes have succeeded. */
#ifndef CONVERT_ETL2OTF_DRAFT_H
#define CONVERT_ETL2OTF_DRAFT_H

#include "common/error.h"

struct draft {
    char *directory;
    char *name;   /* of the archive, without ".otf" */
    char *hidden; /* the directory */
    char *stub;   /* the archive's path in there, as the OTF library takes it */
    bool made_directory;
};

/* It must be closed, even after a failure. */
bool draft_open(struct draft *draft, const char *directory, const char *name, struct error *err);

/* Removes every file of an archive of that name from the directory, whoever wrote it. */
bool draft_clear_way(const struct draft *draft, struct error *err);

bool draft_publish_streams(const struct draft *draft, struct error *err);
bool draft_publish_index(const struct draft *draft, struct error *err);

/* Removes what was not published. */
void draft_discard(struct draft *draft);

/* Also removes the directory, if it was made for the draft and is empty. */
void draft_close(struct draft *draft);

/* Makes a signal that would end it an error that `is_uninterrupted` reports, so that the drafts are
 * removed. A second one ends it at once. */
void drafts_guard(void);
bool is_uninterrupted(struct error *err);

#endif

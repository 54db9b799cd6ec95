/* The current directory, in which the commands run: the files that it held at first, and what has
 * become of them. Any failure of the system ends the process. */
#ifndef TESTS_DAMAGE_FOLDER_H
#define TESTS_DAMAGE_FOLDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct member {
    char *path;
    uint8_t *bytes; /* as it was at first; NULL for a directory */
    size_t size;
    const uint8_t *given; /* what the commands are to find there */
    size_t given_size;
};

struct folder_state {
    size_t new_count;    /* of files and directories */
    size_t hidden_count; /* of those, the ones that look like drafts */
    bool is_as_given;
};

void folder_load(void);
void folder_free(void);
struct member *folder_member(const char *path);

/* The bytes must last until it is given others. */
void member_give(struct member *member, const uint8_t *bytes, size_t size);

struct folder_state folder_look(void);

/* Removes what is new, and writes again what was changed. */
void folder_reset(void);

#endif

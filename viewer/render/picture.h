/* How the user wants states drawn: who wins a cell, in what colour, and under what name. */
#ifndef VIEWER_RENDER_PICTURE_H
#define VIEWER_RENDER_PICTURE_H

#include <stdio.h>

#include "common/limits.h"
#include "viewer/analysis/analysis.h"
#include "viewer/analysis/drawing.h"

/* As the user types them. Each list ends with NULL. */
extern const char *const cell_mode_names[CELL_MODES + 1];
extern const char *const coloring_names[COLORINGS + 1];

enum { NEW_NAME_ROOM = LONGEST_NEW_NAME + 1 };

/* What the user has done to one category. */
struct category_edit {
    int category;
    bool tagged;
    int32_t rgb;              /* NONE keeps the file's colour */
    char name[NEW_NAME_ROOM]; /* empty keeps the file's name */
};

/* Zeroed, it is the default. */
struct picture {
    enum cell_mode cells;
    int depth; /* where CELLS_OUTER cuts the stack; 0 for just below what holds the whole run */
    enum coloring coloring;
    bool shows_path;
    char filter[FIND_TEXT_ROOM]; /* find terms that a drawable must match; empty for none */
    struct category_edit *edits; /* by rising category; each changes something */
    int edit_count;
};

struct picture picture_copy(const struct picture *picture);
void picture_free(struct picture *picture);
bool pictures_equal(const struct picture *a, const struct picture *b);

/* The category's edit, or one that changes nothing. */
struct category_edit picture_edit_of(const struct picture *picture, int category);
void picture_set_edit(struct picture *picture, const struct category_edit *edit);

/* Drops the filter and the limit on depth. Returns whether there was either. */
bool picture_show_all(struct picture *picture);

bool picture_is_tagged(const struct picture *picture, int category);
int picture_tagged_count(const struct picture *picture);
void picture_clear_tags(struct picture *picture);

/* Writes the commands that make this picture from the default: one a line, without the colon.
 * `hidden` is by category; with NULL, no `hide` is written. */
void picture_write_commands(const struct picture *picture, const struct trace *trace,
                            const bool *hidden, FILE *out);

#endif

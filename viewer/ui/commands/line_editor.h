/* One line of UTF-8 text and a cursor in it, edited with the keys that shells have. */
#ifndef VIEWER_UI_COMMANDS_LINE_EDITOR_H
#define VIEWER_UI_COMMANDS_LINE_EDITOR_H

#include <stdbool.h>
#include <stddef.h>

enum { LINE_ROOM = 4096 };

/* Empty when zeroed. */
struct line_editor {
    char text[LINE_ROOM];
    size_t cursor; /* in bytes */
};

void line_set(struct line_editor *line, const char *text);

/* Puts `text` in place of what lies between `start` and the cursor, if there is room for it. */
void line_replace(struct line_editor *line, size_t start, const char *text);

/* Ignores a key that neither types nor edits. */
void line_edit(struct line_editor *line, int key);

/* Where the character after, or before, that place starts. Accents go with their letter. */
size_t line_step(const struct line_editor *line, size_t from, int direction);

#endif

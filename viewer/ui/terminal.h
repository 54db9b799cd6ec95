/* The terminal, through ncurses: the only part of the viewer that knows one. */
#ifndef VIEWER_UI_TERMINAL_H
#define VIEWER_UI_TERMINAL_H

#include "viewer/render/grid.h"
#include "viewer/ui/input.h"

struct terminal_facts {
    int width, height;
    enum color_depth colors;
};

/* Of the terminal on standard output, without taking it over. False if there is none. */
bool terminal_probe(struct terminal_facts *facts);

bool terminal_open(struct error *err);

/* Leaves the terminal as it was found. If a signal asked to stop, it is then obeyed. */
void terminal_close(void);

bool terminal_is_open(void);
struct terminal_facts terminal_facts(void);

/* Sends what changed since the last grid. */
void terminal_show(const struct grid *grid);
void terminal_repaint(void);
void terminal_suspend(void);

/* Asks for the text to be put on the clipboard. A terminal may ignore that. */
void terminal_copy(const char *text);

/* False if nothing has come and `wait` is not set. */
bool terminal_read(struct input *input, bool wait);

#endif

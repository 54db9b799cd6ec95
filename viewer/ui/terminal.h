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

/* Leaves the terminal as it was found. If a signal asked to stop, it is then obeyed. Fails if the
 * terminal went away without one. */
bool terminal_close(struct error *err);

bool terminal_is_open(void);
struct terminal_facts terminal_facts(void);

/* Sends what changed since the last grid. */
void terminal_show(const struct grid *grid);
void terminal_repaint(void);
void terminal_suspend(void);

/* Asks for the text to be put on the clipboard. A terminal may ignore that. */
void terminal_copy(const char *text);

/* Whether a frame would set out at once, and not queue behind earlier ones on a slow link. */
bool terminal_has_room(void);

/* The seconds that a whole new picture takes to cross the link, as far as that is known. */
double terminal_picture_time(void);

enum waiting { WAIT_NOT, WAIT_FOR_INPUT, WAIT_FOR_ROOM };

/* False if the wait is over and nothing has come. */
bool terminal_read(struct input *input, enum waiting waiting);

#endif

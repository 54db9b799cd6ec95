/* Turns what ncurses reads into keys, pasted text and mouse reports. Part of the terminal. */
#ifndef VIEWER_UI_KEYBOARD_H
#define VIEWER_UI_KEYBOARD_H

#include "viewer/ui/input.h"

void keyboard_start(void);

/* Whether a result of getch is the terminal's answer to a status request. */
bool keyboard_is_answer(int code);

/* Takes a result of getch, and reads the rest of what it starts. False if that means nothing. */
bool keyboard_decode(int code, struct input *input);

#endif

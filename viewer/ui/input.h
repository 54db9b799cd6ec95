/* What the user does, in terms that need no terminal library. */
#ifndef VIEWER_UI_INPUT_H
#define VIEWER_UI_INPUT_H

#include <stdbool.h>

#define CONTROL(letter) ((letter)&0x1f)

/* A key is its Unicode character, or one of these. */
enum {
    TAB_KEY = '\t',
    ENTER_KEY = '\r',
    ESCAPE_KEY = 0x1b,
    BACKSPACE_KEY = 0x7f,
    LEFT_KEY = 0x110000,
    RIGHT_KEY,
    UP_KEY,
    DOWN_KEY,
    HOME_KEY,
    END_KEY,
    PAGE_UP_KEY,
    PAGE_DOWN_KEY,
    DELETE_KEY,
    BACK_TAB_KEY,
};

enum mouse_button { LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON };

struct input {
    enum {
        INPUT_KEY,
        INPUT_PRESS,
        INPUT_DRAG,
        INPUT_RELEASE,
        INPUT_WHEEL_UP,
        INPUT_WHEEL_DOWN,
        INPUT_RESIZE,
        INPUT_END, /* a hang-up, or a signal to stop */
    } kind;
    int key;
    enum mouse_button button;
    int x, y;
    bool pasted; /* the key is part of a text that came from the clipboard */
};

#endif

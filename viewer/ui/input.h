/* What the user does, in terms that need no terminal library. */
#ifndef VIEWER_UI_INPUT_H
#define VIEWER_UI_INPUT_H

#define CONTROL(letter) ((letter)&0x1f)

/* A key is its character, or one of these. */
enum {
    TAB_KEY = '\t',
    ENTER_KEY = '\r',
    ESCAPE_KEY = 0x1b,
    LEFT_KEY = 0x100,
    RIGHT_KEY,
    UP_KEY,
    DOWN_KEY,
    HOME_KEY,
    END_KEY,
    PAGE_UP_KEY,
    PAGE_DOWN_KEY,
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
};

#endif

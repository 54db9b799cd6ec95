#include "viewer/ui/keyboard.h"

#include <curses.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/safe_text.h"

enum { ESCAPE_DELAY_MS = 25, REST_DELAY_MS = 500 };
enum { SGR_REPORT = KEY_MAX + 1, OLD_REPORT, PASTE_START, PASTE_END, ANSWER };

/* A paste whose end mark was lost is over after so long a pause. */
#define PASTE_PAUSE 1.0

static double pasting_until;

void keyboard_start(void)
{
    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    /* Under tmux, screen and PuTTY, TERM often names a terminal whose Home and End differ. */
    define_key("\033[1~", KEY_HOME);
    define_key("\033[H", KEY_HOME);
    define_key("\033[4~", KEY_END);
    define_key("\033[F", KEY_END);
    define_key("\033[200~", PASTE_START);
    define_key("\033[201~", PASTE_END);
    define_key("\033[0n", ANSWER);
    /* ncurses decodes only the kind of mouse report that terminfo names. For tmux and screen that
     * is the old one, which ends at column 223 and has no drags; so both kinds are read here. */
    define_key(NULL, KEY_MOUSE);
    define_key("\033[<", SGR_REPORT);
    define_key("\033[M", OLD_REPORT);
}

bool keyboard_is_answer(int code)
{
    return code == ANSWER;
}

static bool decode_mouse(int code, int x, int y, bool released, struct input *input)
{
    enum { BUTTON_BITS = 3, MOTION = 32, WHEEL = 64 };
    *input =
        (struct input){.button = (enum mouse_button)(code & BUTTON_BITS), .x = x - 1, .y = y - 1};
    if (code & WHEEL) {
        input->kind = code & 1 ? INPUT_WHEEL_DOWN : INPUT_WHEEL_UP;
        return (code & BUTTON_BITS) < 2;
    }
    released |= (code & BUTTON_BITS) == BUTTON_BITS;
    input->kind = code & MOTION ? INPUT_DRAG : released ? INPUT_RELEASE : INPUT_PRESS;
    return true;
}

/* What follows the prefix is "CODE;X;Y" and then M, or m for a release. */
static bool read_sgr_report(struct input *input)
{
    int numbers[3] = {0};
    size_t at = 0;
    int byte = getch();
    for (; (byte >= '0' && byte <= '9') || (byte == ';' && at < 2); byte = getch()) {
        if (byte == ';')
            at++;
        else if (numbers[at] < 100000)
            numbers[at] = 10 * numbers[at] + byte - '0';
    }
    return (byte == 'M' || byte == 'm') &&
           decode_mouse(numbers[0], numbers[1], numbers[2], byte == 'm', input);
}

static bool read_old_report(struct input *input)
{
    int code = getch();
    int x = getch();
    int y = getch();
    return y != ERR && decode_mouse(code - ' ', x - ' ', y - ' ', false, input);
}

/* The bytes of a key that terminfo lacks, such as Ctrl-Left, must not act as keys themselves. */
static bool skip_unknown_sequence(void)
{
    int byte = getch();
    if (byte != '[' && byte != ERR)
        ungetch(byte);
    if (byte != '[')
        return false;
    do
        byte = getch();
    while (byte >= ' ' && byte < '@');
    return true;
}

/* Returns 0 if the bytes are no UTF-8. */
static int read_character(int first)
{
    char bytes[4] = {(char)first};
    size_t size = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
    timeout(REST_DELAY_MS);
    for (size_t i = 1; i < size; i++) {
        int byte = getch();
        if (byte < 0x80 || byte >= 0xc0) {
            if (byte != ERR)
                ungetch(byte);
            return 0;
        }
        bytes[i] = (char)byte;
    }
    uint32_t code;
    return utf8_decode(bytes, size, &code) == size ? (int)code : 0;
}

static int key_of(int code)
{
    static const int named[][2] = {
        {KEY_LEFT, LEFT_KEY},     {KEY_RIGHT, RIGHT_KEY},         {KEY_UP, UP_KEY},
        {KEY_DOWN, DOWN_KEY},     {KEY_HOME, HOME_KEY},           {KEY_END, END_KEY},
        {KEY_PPAGE, PAGE_UP_KEY}, {KEY_NPAGE, PAGE_DOWN_KEY},     {KEY_ENTER, ENTER_KEY},
        {'\n', ENTER_KEY},        {KEY_BACKSPACE, BACKSPACE_KEY}, {CONTROL('H'), BACKSPACE_KEY},
        {KEY_DC, DELETE_KEY},     {KEY_BTAB, BACK_TAB_KEY},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i][0] == code)
            return named[i][1];
    return code < KEY_CODE_YES ? read_character(code) : 0;
}

bool keyboard_decode(int code, struct input *input)
{
    if (code == ESCAPE_KEY && skip_unknown_sequence())
        return false;
    if (code == SGR_REPORT || code == OLD_REPORT) {
        timeout(REST_DELAY_MS);
        return code == SGR_REPORT ? read_sgr_report(input) : read_old_report(input);
    }
    double now = clock_seconds();
    bool pasted = code == PASTE_START || (code != PASTE_END && now < pasting_until);
    pasting_until = pasted ? now + PASTE_PAUSE : 0;
    *input = (struct input){.kind = code == KEY_RESIZE ? INPUT_RESIZE : INPUT_KEY,
                            .key = key_of(code),
                            .pasted = pasted};
    return code != PASTE_START && code != PASTE_END;
}

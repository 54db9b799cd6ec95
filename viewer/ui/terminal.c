#include "viewer/ui/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

#include "common/memory.h"
#include "viewer/ui/keyboard.h"

/* Marks around pasted text; and buttons, and motion while one is down, in SGR reports. */
#define REPORTS_ON "\033[?2004h\033[?1002h\033[?1006h"
#define REPORTS_OFF "\033[?1006l\033[?1002l\033[?2004l"

static const int handled_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

static struct {
    SCREEN *screen;
    FILE *keyboard;
    bool has_mouse, direct_color;
    sigset_t waiting_mask; /* signals come in only while waiting, so none is missed */
} terminal;

static volatile sig_atomic_t stop_signal, suspend_asked;

static void note_signal(int number)
{
    if (number == SIGTSTP)
        suspend_asked = 1;
    else
        stop_signal = number;
}

static void take_signals(void)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGWINCH);
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) {
        sigaction(handled_signals[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        sigaddset(&held, handled_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &terminal.waiting_mask);
}

static void release_signals(void)
{
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++)
        sigaction(handled_signals[i], &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigprocmask(SIG_SETMASK, &terminal.waiting_mask, NULL);
}

static enum color_depth described_colors(void)
{
    int colors = tigetnum("colors");
    if (colors >= COLORS_DIRECT && tigetflag("RGB") > 0)
        return COLORS_DIRECT;
    return colors >= 256  ? COLORS_256
           : colors >= 16 ? COLORS_16
           : colors >= 8  ? COLORS_8
                          : COLORS_NONE;
}

bool terminal_probe(struct terminal_facts *facts)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return false;
    int status;
    bool known = setupterm(NULL, STDOUT_FILENO, &status) == OK;
    *facts =
        (struct terminal_facts){size.ws_col, size.ws_row, known ? described_colors() : COLORS_NONE};
    if (known)
        del_curterm(cur_term);
    return true;
}

static void switch_reports(const char *sequence)
{
    if (terminal.has_mouse) {
        fputs(sequence, stdout);
        fflush(stdout);
    }
}

static void leave_screen(void)
{
    switch_reports(REPORTS_OFF);
    endwin();
}

static bool start_screen(struct error *err)
{
    const char *type = getenv("TERM");
    int status;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return error_set(err,
                         "this machine does not know the terminal type \"%s\"; try "
                         "TERM=xterm-256color, or --frame",
                         type ? type : "");
    if (!tigetstr("cup"))
        return error_set(err, "the terminal type \"%s\" cannot move its cursor; use --frame",
                         type ? type : "");
    del_curterm(cur_term);
    terminal.screen = newterm(NULL, stdout, terminal.keyboard);
    return terminal.screen || error_set(err, "cannot take the terminal over; use --frame");
}

bool terminal_open(struct error *err)
{
    terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!terminal.keyboard)
        return error_set(err, "cannot read keys from /dev/tty: %s; use --frame", strerror(errno));
    /* If these are exported, ncurses keeps their size through every resize. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    take_signals();
    if (!start_screen(err)) {
        release_signals();
        return false;
    }
    before_out_of_memory(leave_screen);
    keyboard_start();
    curs_set(0);
    typeahead(-1);
    if (has_colors() && start_color() == OK)
        use_default_colors();
    terminal.direct_color = described_colors() == COLORS_DIRECT;
    const char *mouse_prefix = tigetstr("kmous");
    terminal.has_mouse = mouse_prefix && (intptr_t)mouse_prefix != -1;
    switch_reports(REPORTS_ON);
    return true;
}

void terminal_close(void)
{
    before_out_of_memory(NULL);
    leave_screen();
    delscreen(terminal.screen);
    terminal.screen = NULL;
    if (terminal.keyboard != stdin)
        fclose(terminal.keyboard);
    release_signals();
    if (stop_signal)
        raise(stop_signal);
}

bool terminal_is_open(void)
{
    return terminal.screen != NULL;
}

struct terminal_facts terminal_facts(void)
{
    return (struct terminal_facts){COLS, LINES, described_colors()};
}

static int curses_color(int32_t color)
{
    if (color == COLOR_DEFAULT || !terminal.direct_color)
        return color;
    /* Such terminals still take the lowest values as the eight basic colours. */
    int32_t rgb = color_rgb(color);
    return color < 8 ? color : rgb < 8 ? 0x010101 : rgb;
}

static void use_style(struct style style)
{
    attr_t attributes = (style.attributes & BOLD ? A_BOLD : 0) |
                        (style.attributes & DIM ? A_DIM : 0) |
                        (style.attributes & REVERSE ? A_REVERSE : 0) |
                        (style.attributes & UNDERLINE ? A_UNDERLINE : 0);
    bool plain = style.ink == COLOR_DEFAULT && style.paper == COLOR_DEFAULT;
    int pair = plain ? 0 : alloc_pair(curses_color(style.ink), curses_color(style.paper));
    pair = pair < 0 ? 0 : pair;
    attr_set(attributes, 0, &pair);
}

void terminal_show(const struct grid *grid)
{
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            const struct glyph *glyph = grid_at(grid, x, y);
            if (x == 0 || !same_style(glyph->style, glyph[-1].style))
                use_style(glyph->style);
            wchar_t text[] = {(wchar_t)glyph->code, (wchar_t)glyph->accent, 0};
            if (glyph->code != 0)
                mvaddwstr(y, x, text);
        }
    refresh();
}

/* OSC 52, with the text in base64. */
void terminal_copy(const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = strlen(text);
    fputs("\033]52;c;", stdout);
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < length ? (unsigned char)text[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            putchar(at + i <= length ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    putchar('\a');
    fflush(stdout);
}

void terminal_repaint(void)
{
    clearok(curscr, TRUE);
}

void terminal_suspend(void)
{
    leave_screen();
    release_signals();
    kill(0, SIGTSTP);
    take_signals();
    refresh();
    curs_set(0);
    switch_reports(REPORTS_ON);
}

bool terminal_read(struct input *input, bool wait)
{
    for (bool polled = false, readable = false;; polled = true) {
        if (suspend_asked) {
            suspend_asked = 0;
            *input = (struct input){.kind = INPUT_KEY, .key = CONTROL('Z')};
            return true;
        }
        timeout(0);
        int code = stop_signal ? ERR : getch();
        if (code != ERR && keyboard_decode(code, input))
            return true;
        /* Readable, yet with nothing to read: the other end is gone. */
        if (stop_signal || (code == ERR && readable)) {
            *input = (struct input){.kind = INPUT_END};
            return true;
        }
        if (code == ERR && polled && !wait)
            return false;
        struct pollfd keyboard = {fileno(terminal.keyboard), POLLIN, 0};
        readable = ppoll(&keyboard, 1, wait && code == ERR ? NULL : &(struct timespec){0},
                         &terminal.waiting_mask) > 0;
    }
}

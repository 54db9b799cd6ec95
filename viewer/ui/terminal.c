#include "viewer/ui/terminal.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/ui/keyboard.h"
#include "viewer/ui/pace.h"
#include "viewer/ui/painter.h"

/* Marks around pasted text; and buttons, and motion while one is down, in SGR reports. */
#define REPORTS_ON "\033[?2004h\033[?1002h\033[?1006h"
#define REPORTS_OFF "\033[?1006l\033[?1002l\033[?2004l"
#define STATUS_REQUEST "\033[5n"

#define HUNG_UP "the terminal hung up; run it in tmux or screen to outlast a lost link"

enum { PICTURE_BYTES = 16000, OUTPUT_BUFFER = 1 << 16 };

static const int handled_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

static struct {
    SCREEN *screen;
    FILE *keyboard;
    bool has_mouse, takes_requests, is_gone;
    struct pace pace;
    sigset_t waiting_mask; /* signals come in only while waiting, so none is missed */
    struct sigaction earlier_actions[COUNT_OF(handled_signals)];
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
        sigaction(handled_signals[i], NULL, &terminal.earlier_actions[i]);
        /* Under nohup, a hang-up must stay ignored. */
        if (handled_signals[i] != SIGHUP || terminal.earlier_actions[i].sa_handler != SIG_IGN)
            sigaction(handled_signals[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        sigaddset(&held, handled_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &terminal.waiting_mask);
}

/* The earlier handlers are those that remove the draft of an export. */
static void release_signals(void)
{
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++)
        sigaction(handled_signals[i], &terminal.earlier_actions[i], NULL);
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

/* Ends what was written, which is `bytes` long, with a request whose answer says it has arrived. */
static void send_off(size_t bytes)
{
    if (terminal.takes_requests && pace_request(&terminal.pace, bytes, clock_seconds()))
        fputs(STATUS_REQUEST, stdout);
    fflush(stdout);
}

/* Whether there is something to read, or the other end is gone. */
static bool await_keyboard(double seconds, const sigset_t *mask)
{
    struct pollfd keyboard = {fileno(terminal.keyboard), POLLIN, 0};
    if (isinf(seconds))
        return ppoll(&keyboard, 1, NULL, mask) > 0;
    struct timespec limit = {(time_t)seconds, (long)(1e9 * fmod(seconds, 1))};
    return ppoll(&keyboard, 1, &limit, mask) > 0;
}

/* The next result of getch that is not an answer, without waiting. */
static int next_code(bool *answered)
{
    timeout(0);
    int code = getch();
    for (; keyboard_is_answer(code); code = getch()) {
        pace_answer(&terminal.pace, clock_seconds());
        *answered = true;
    }
    return code;
}

/* An answer that came after we left would be typed into the shell. */
static void collect_answers(void)
{
    timeout(0);
    for (double left; (left = pace_patience(&terminal.pace) - clock_seconds()) > 0;) {
        int code = getch();
        if (code == ERR && (!await_keyboard(left, NULL) || (code = getch()) == ERR))
            break;
        if (keyboard_is_answer(code))
            pace_answer(&terminal.pace, clock_seconds());
    }
    terminal.pace = (struct pace){0};
}

/* ncurses clears the screen at its first refresh, and at the first after a pause or a resize. */
static void let_curses_clear(void)
{
    refresh();
    painter_forget();
}

static void enter_screen(void)
{
    let_curses_clear();
    curs_set(0);
    switch_reports(REPORTS_ON);
    send_off(0);
}

static void leave_screen(void)
{
    switch_reports(REPORTS_OFF);
    collect_answers();
    painter_forget();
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
    /* It was there before the log was converted. */
    if (!isatty(STDOUT_FILENO))
        return error_set(err, HUNG_UP);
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
    typeahead(-1);
    static char buffer[OUTPUT_BUFFER];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    painter_start(described_colors() == COLORS_DIRECT);
    const char *mouse_prefix = tigetstr("kmous");
    terminal.has_mouse = mouse_prefix && (intptr_t)mouse_prefix != -1;
    /* One that does not speak ECMA-48 would print the request. */
    terminal.takes_requests = strncmp(cursor_address, "\033[", 2) == 0;
    enter_screen();
    return true;
}

bool terminal_close(struct error *err)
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
    if (!terminal.is_gone)
        return true;
    /* What could not be written is no second fault. */
    __fpurge(stdout);
    clearerr(stdout);
    return error_set(err, HUNG_UP);
}

bool terminal_is_open(void)
{
    return terminal.screen != NULL;
}

struct terminal_facts terminal_facts(void)
{
    return (struct terminal_facts){COLS, LINES, described_colors()};
}

void terminal_show(const struct grid *grid)
{
    size_t bytes = painter_show(grid);
    if (bytes > 0)
        send_off(bytes);
}

bool terminal_has_room(void)
{
    return pace_wait(&terminal.pace, clock_seconds()) == 0;
}

double terminal_picture_time(void)
{
    return pace_crossing_time(&terminal.pace, PICTURE_BYTES);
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
    painter_forget();
}

void terminal_suspend(void)
{
    leave_screen();
    release_signals();
    kill(0, SIGTSTP);
    take_signals();
    enter_screen();
}

static double time_to_wait(enum waiting waiting)
{
    return waiting == WAIT_FOR_INPUT  ? INFINITY
           : waiting == WAIT_FOR_ROOM ? pace_wait(&terminal.pace, clock_seconds())
                                      : 0;
}

bool terminal_read(struct input *input, enum waiting waiting)
{
    for (bool polled = false, readable = false;; polled = true) {
        if (suspend_asked) {
            suspend_asked = 0;
            *input = (struct input){.kind = INPUT_KEY, .key = CONTROL('Z')};
            return true;
        }
        bool answered = false;
        int code = stop_signal ? ERR : next_code(&answered);
        if (code == KEY_RESIZE)
            let_curses_clear();
        if (code != ERR && keyboard_decode(code, input))
            return true;
        /* Readable, yet with nothing to read: the other end is gone. */
        terminal.is_gone |= code == ERR && readable && !answered;
        if (stop_signal || terminal.is_gone) {
            *input = (struct input){.kind = INPUT_END};
            return true;
        }
        double seconds = code == ERR ? time_to_wait(waiting) : 0;
        if (code == ERR && polled && seconds == 0)
            return false;
        readable = await_keyboard(seconds, &terminal.waiting_mask);
    }
}

#include "viewer/ui/painter.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include <curses.h>
#include <term.h>

#include "common/memory.h"
#include "common/safe_text.h"
#include "viewer/render/strokes.h"

#define CSI "\033["

enum { UNKNOWN = -1, FAR = 1000 };

static const struct style plain = {COLOR_DEFAULT, COLOR_DEFAULT, 0};

static struct {
    struct grid shown; /* without glyphs if the screen may hold anything */
    struct style pen;
    int x, y; /* of the cursor; x may be UNKNOWN */
    size_t sent;
    bool direct_color;
} painter;

static int send_byte(int byte)
{
    painter.sent++;
    return putchar_unlocked(byte);
}

static void send(const char *capability)
{
    if (capability)
        tputs(capability, 1, send_byte);
}

static int size_of(const char *capability)
{
    return capability ? (int)strlen(capability) : FAR;
}

/* A move in one direction: single steps, or a jump if that is shorter. */
struct move {
    const char *step, *jump;
    int distance, size;
};

static struct move plan_move(const char *step, const char *jump, int distance)
{
    int stepping = distance * size_of(step);
    int jumping = jump && stepping > 3 ? size_of(tiparm(jump, distance)) : FAR;
    return jumping < stepping ? (struct move){NULL, jump, distance, jumping}
                              : (struct move){step, NULL, distance, stepping};
}

static void send_move(struct move move)
{
    if (move.jump)
        send(tiparm(move.jump, move.distance));
    for (int i = 0; move.step && i < move.distance; i++)
        send(move.step);
}

static struct move plan_across(int x)
{
    struct move move = x < painter.x ? plan_move(cursor_left, parm_left_cursor, painter.x - x)
                                     : plan_move(cursor_right, parm_right_cursor, x - painter.x);
    if (x == 0 && size_of(carriage_return) < move.size)
        return plan_move(carriage_return, NULL, 1);
    int size = column_address && move.size > 4 ? size_of(tiparm(column_address, x)) : FAR;
    return size < move.size ? (struct move){NULL, column_address, x, size} : move;
}

static void move_to(int x, int y)
{
    if (x == painter.x && y == painter.y)
        return;
    struct move across = plan_across(x);
    struct move along = y < painter.y ? plan_move(cursor_up, parm_up_cursor, painter.y - y)
                                      : plan_move(cursor_down, parm_down_cursor, y - painter.y);
    const char *address = tiparm(cursor_address, y, x);
    if (painter.x == UNKNOWN || size_of(address) <= across.size + along.size) {
        send(address);
    } else {
        send_move(across);
        send_move(along);
    }
    painter.x = x;
    painter.y = y;
}

static bool is_sgr(const char *sequence)
{
    if (!sequence || strncmp(sequence, CSI, strlen(CSI)) != 0)
        return false;
    const char *parameters = sequence + strlen(CSI);
    return strcmp(parameters + strspn(parameters, "0123456789;:"), "m") == 0;
}

/* The sequences of one change of style. */
struct restyling {
    char text[256];
};

/* Two SGR sequences in a row are joined into one. */
static void add_sequence(struct restyling *restyling, const char *sequence)
{
    if (!sequence)
        return;
    char *text = restyling->text;
    size_t used = strlen(text);
    const char *last = strrchr(text, '\033');
    bool joins = is_sgr(last) && is_sgr(sequence);
    used -= joins;
    snprintf(text + used, sizeof restyling->text - used, "%s%s", joins ? ";" : "",
             sequence + (joins ? strlen(CSI) : 0));
}

/* Terminfo's also leaves the line-drawing characters, which are never used here. */
static const char *reset_sequence(void)
{
    const char *own = exit_attribute_mode;
    return own && (strstr(own, CSI "m") || strstr(own, CSI "0m")) ? CSI "0m" : own;
}

static void add_color(struct restyling *restyling, const char *capability, int32_t color)
{
    /* Terminals with direct colour still take the lowest values as the eight basic colours. */
    if (painter.direct_color && color >= 8)
        color = color_rgb(color) < 8 ? 0x010101 : color_rgb(color);
    if (capability && color < max_colors)
        add_sequence(restyling, tiparm(capability, color));
}

static void use_style(struct style style)
{
    const struct {
        unsigned attribute;
        const char *capability;
        int clash; /* its bit among those that the terminal cannot show in colour */
    } modes[] = {{UNDERLINE, enter_underline_mode, 2},
                 {REVERSE, enter_reverse_mode, 4},
                 {DIM, enter_dim_mode, 16},
                 {BOLD, enter_bold_mode, 32}};
    struct restyling restyling = {""};
    struct style pen = painter.pen;
    if (needs_reset(pen, style)) {
        add_sequence(&restyling, reset_sequence());
        pen = plain;
    }
    bool colored = style.ink != COLOR_DEFAULT || style.paper != COLOR_DEFAULT;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (colored && no_color_video > 0 && (no_color_video & modes[i].clash))
            style.attributes &= ~modes[i].attribute | pen.attributes;
        if (style.attributes & ~pen.attributes & modes[i].attribute)
            add_sequence(&restyling, modes[i].capability);
    }
    if (style.ink != pen.ink)
        add_color(&restyling, set_a_foreground, style.ink);
    if (style.paper != pen.paper)
        add_color(&restyling, set_a_background, style.paper);
    send(strcmp(restyling.text, CSI "0m") == 0 ? CSI "m" : restyling.text);
    painter.pen = style;
}

static void send_code(uint32_t code)
{
    char bytes[4];
    size_t size = code != 0 ? utf8_encode(bytes, code) : 0;
    for (size_t i = 0; i < size; i++)
        send_byte((unsigned char)bytes[i]);
}

static void take_stroke(void *context, const struct stroke *stroke)
{
    const struct grid *grid = context;
    bool at_margin = stroke->x == grid->width - 1;
    bool would_scroll =
        at_margin && stroke->y == grid->height - 1 && auto_right_margin && !eat_newline_glitch;
    if (would_scroll)
        return;
    move_to(stroke->x, stroke->y);
    if (!look_alike(stroke->glyph,
                    (struct glyph){stroke->glyph.code, stroke->glyph.accent, painter.pen}))
        use_style(stroke->glyph.style);
    if (stroke->erased > 0) {
        send(tiparm(erase_chars, stroke->erased));
        return;
    }
    send_code(stroke->glyph.code);
    send_code(stroke->glyph.accent);
    /* Terminals differ on where these leave the cursor. */
    bool is_odd = stroke->glyph.accent != 0 || wcwidth((wchar_t)stroke->glyph.code) != 1;
    painter.x = at_margin || is_odd ? UNKNOWN : painter.x + 1;
}

void painter_start(bool direct_color)
{
    painter.direct_color = direct_color;
    painter.pen = plain;
}

void painter_forget(void)
{
    grid_free(&painter.shown);
}

size_t painter_show(const struct grid *grid)
{
    struct grid *shown = &painter.shown;
    painter.sent = 0;
    painter.x = UNKNOWN;
    if (!shown->glyphs || shown->width != grid->width || shown->height != grid->height) {
        grid_reset(shown, grid->width, grid->height, grid->ascii);
        send(clear_screen);
    }
    enum erasing erasing = !erase_chars       ? ERASES_NOTHING
                           : back_color_erase ? ERASES_TO_ANY
                                              : ERASES_TO_DEFAULT;
    plan_strokes(shown, grid, erasing, take_stroke, shown);
    use_style(plain);
    memcpy(shown->glyphs, grid->glyphs,
           (size_t)grid->width * (size_t)grid->height * sizeof *grid->glyphs);
    return painter.sent;
}

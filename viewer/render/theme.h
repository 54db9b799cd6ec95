/* What the terminal can show, and the styles of everything that is not a category. */
#ifndef VIEWER_RENDER_THEME_H
#define VIEWER_RENDER_THEME_H

#include "viewer/render/grid.h"

struct look {
    enum color_depth colors;
    bool ascii;
    bool light;     /* the terminal's background */
    bool box_lines; /* for a font without braille */
};

enum role {
    ROLE_PLAIN,
    ROLE_STRONG,
    ROLE_FAINT,
    ROLE_RULE,
    ROLE_ACCENT,
    ROLE_STRONG_ACCENT,
    ROLE_ALERT,
    ROLE_BAR, /* the title and the line of keys */
    ROLE_BAR_STRONG,
    ROLE_BAR_KEY,
    ROLE_BAR_GOOD,
    ROLE_BAR_ALERT,
    ROLE_CHOSEN, /* the open tab, a marked range */
    ROLE_CURRENT_LINE,
    ROLE_MINIMAP,
    ROLE_MINIMAP_LIT,
    ROLE_DENSITY,
    ROLE_MESSAGE,
    ROLE_OWN_MESSAGE,
    ROLE_CURRENT_MESSAGE,
    ROLE_PATH,
    ROLE_COUNT,
};

struct style theme_style(const struct look *look, enum role role);

#endif

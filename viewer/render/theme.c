#include "viewer/render/theme.h"

enum { OWN = COLOR_DEFAULT };
enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN };

static const struct {
    struct style dark, light, basic; /* the last for 8 or 16 colours */
    unsigned colorless;
} roles[ROLE_COUNT] = {
    [ROLE_PLAIN] = {{OWN, OWN, 0}, {OWN, OWN, 0}, {OWN, OWN, 0}, 0},
    [ROLE_STRONG] = {{OWN, OWN, BOLD}, {OWN, OWN, BOLD}, {OWN, OWN, BOLD}, BOLD},
    [ROLE_FAINT] = {{245, OWN, 0}, {242, OWN, 0}, {OWN, OWN, 0}, 0},
    [ROLE_RULE] = {{240, OWN, 0}, {248, OWN, 0}, {OWN, OWN, DIM}, 0},
    [ROLE_ACCENT] = {{221, OWN, 0}, {130, OWN, 0}, {YELLOW, OWN, 0}, 0},
    [ROLE_STRONG_ACCENT] = {{221, OWN, BOLD}, {130, OWN, BOLD}, {YELLOW, OWN, BOLD}, BOLD},
    [ROLE_ALERT] = {{203, OWN, 0}, {160, OWN, 0}, {RED, OWN, BOLD}, BOLD},
    [ROLE_BAR] = {{251, 236, 0}, {236, 253, 0}, {OWN, OWN, REVERSE}, REVERSE},
    [ROLE_BAR_STRONG] = {{231, 236, BOLD},
                         {16, 253, BOLD},
                         {OWN, OWN, REVERSE | BOLD},
                         REVERSE | BOLD},
    [ROLE_BAR_KEY] = {{221, 236, BOLD},
                      {130, 253, BOLD},
                      {OWN, OWN, REVERSE | BOLD},
                      REVERSE | BOLD},
    [ROLE_BAR_GOOD] = {{114, 236, 0}, {28, 253, 0}, {OWN, OWN, REVERSE}, REVERSE},
    [ROLE_BAR_ALERT] = {{203, 236, BOLD}, {160, 253, BOLD}, {RED, OWN, REVERSE}, REVERSE | BOLD},
    [ROLE_CHOSEN] = {{16, 221, BOLD}, {231, 130, BOLD}, {BLACK, YELLOW, 0}, REVERSE},
    [ROLE_CURRENT_LINE] = {{231, 238, 0}, {16, 252, 0}, {OWN, OWN, REVERSE}, REVERSE},
    [ROLE_MINIMAP] = {{67, OWN, 0}, {110, OWN, 0}, {BLUE, OWN, 0}, 0},
    [ROLE_MINIMAP_LIT] = {{221, 239, 0}, {130, 251, 0}, {YELLOW, BLUE, 0}, REVERSE},
    [ROLE_DENSITY] = {{244, OWN, 0}, {246, OWN, 0}, {OWN, OWN, DIM}, 0},
    [ROLE_MESSAGE] = {{250, OWN, 0}, {240, OWN, 0}, {OWN, OWN, 0}, 0},
    [ROLE_OWN_MESSAGE] = {{179, OWN, 0}, {136, OWN, 0}, {CYAN, OWN, 0}, 0},
    [ROLE_CURRENT_MESSAGE] = {{226, OWN, BOLD}, {166, OWN, BOLD}, {YELLOW, OWN, BOLD}, BOLD},
    [ROLE_PATH] = {{226, OWN, 0}, {160, OWN, 0}, {YELLOW, OWN, BOLD}, BOLD},
};

struct style theme_style(const struct look *look, enum role role)
{
    if (look->colors == COLORS_NONE)
        return (struct style){OWN, OWN, roles[role].colorless};
    if (look->colors >= COLORS_256)
        return look->light ? roles[role].light : roles[role].dark;
    struct style style = roles[role].basic;
    if (look->light && style.ink == YELLOW && style.paper == OWN)
        style.ink = MAGENTA;
    return style;
}

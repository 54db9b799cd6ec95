/* The Help panel. It is searched as it is drawn, so that what is found is what can be read. */
#include <string.h>
#include <wctype.h>

#include "common/safe_text.h"
#include "viewer/ui/panels/help.h"

/* The lines that stay above a match. */
enum { CONTEXT_LINES = 2 };

/* How many columns the words take if they stand at that place, or else 0. */
static int match_at(const struct grid *grid, int x, int y, const char *words)
{
    int start = x;
    for (size_t size; *words != '\0'; words += size, x++) {
        uint32_t code;
        size = utf8_decode(words, strlen(words), &code);
        const struct glyph *glyph = grid_at(grid, x, y);
        if (size == 0 || !glyph || towlower(glyph->code) != towlower(code))
            return 0;
    }
    return x - start;
}

static bool line_matches(const struct grid *grid, int y, const char *words)
{
    for (int x = 0; x < grid->width; x++)
        if (match_at(grid, x, y, words) > 0)
            return true;
    return false;
}

/* The whole text, at the panel's width. */
static struct grid render_all(struct session *session)
{
    struct grid grid = {0};
    struct frame frame = session_frame(session, &grid);
    struct sheet sheet = {.frame = &frame, .area = panel_inside(frame.layout)};
    write_help(session, &sheet);
    grid_reset(&grid, session->width, sheet.line_count, false);
    sheet =
        (struct sheet){.frame = &frame, .area = {sheet.area.x, 0, sheet.area.width, grid.height}};
    write_help(session, &sheet);
    return grid;
}

/* The panel has no cursor, so its place's line is free to be that of the last match, from 1. */
static bool go_to_match(struct session *session, int direction, struct error *err)
{
    const char *words = prompt_last(&session->prompt, HELP_SIGN);
    if (*words == '\0')
        return error_set(err, "Press / and give the words to look for.");
    struct sheet_place *place = &session->panels.places[PANEL_HELP];
    struct grid grid = render_all(session);
    int height = panel_inside(&session->scene.layout).height;
    bool is_in_view = place->line > place->scroll && place->line <= place->scroll + height;
    int from = is_in_view ? place->line - 1 : place->scroll - (direction > 0);
    int found = NONE;
    for (int step = 1; step <= grid.height && found == NONE; step++) {
        int line = (from + direction * step + 2 * grid.height) % grid.height;
        found = line_matches(&grid, line, words) ? line : NONE;
    }
    grid_free(&grid);
    if (found == NONE)
        return error_set(err, "\"%s\" is not in the help.", words);
    *place = (struct sheet_place){found + 1, max_int(found - CONTEXT_LINES, 0)};
    return true;
}

bool search_help(struct session *session, const char *words, struct error *err)
{
    if (session->panels.open != PANEL_HELP) {
        toggle_panel(session, PANEL_HELP);
        session_refresh(session);
    }
    prompt_remember(&session->prompt, HELP_SIGN, words);
    return go_to_match(session, 1, err);
}

static void light_matches(const struct sheet *sheet, const char *words)
{
    struct rect area = sheet->area;
    struct grid *grid = sheet->frame->grid;
    for (int y = area.y; y < area.y + area.height; y++) {
        bool is_current = sheet->place.scroll + y - area.y == sheet->place.line - 1;
        for (int x = area.x; x < area.x + area.width; x++)
            for (int width = match_at(grid, x, y, words); width > 0; width--)
                grid_at(grid, x + width - 1, y)->style.attributes |=
                    is_current ? REVERSE : UNDERLINE;
    }
}

static void fill(struct session *session, struct sheet *sheet)
{
    write_help(session, sheet);
    if (sheet->place.line > 0)
        light_matches(sheet, prompt_last(&session->prompt, HELP_SIGN));
}

static bool act(struct session *session, enum action action, struct target target)
{
    (void)target;
    struct error err;
    bool steps = action == ACTION_FIND_NEXT || action == ACTION_FIND_PREVIOUS;
    if (action == ACTION_FIND)
        prompt_open(session, HELP_SIGN, NULL, search_help);
    else if (action == ACTION_TAG)
        panel_scroll(session, panel_inside(&session->scene.layout).height - 1); /* as in pagers */
    else if (steps && !go_to_match(session, binding_of(action)->argument, &err))
        session_notice(session, "%.250s", err.text);
    return steps || action == ACTION_FIND || action == ACTION_TAG;
}

static const struct key_hint hints[] = {
    {{ACTION_DOWN, ACTION_UP}, "scroll"},
    {{ACTION_PAGE_DOWN, ACTION_PAGE_UP}, "page"},
    {{ACTION_FIND}, "search"},
    {{ACTION_FIND_NEXT, ACTION_FIND_PREVIOUS}, "next/previous"},
    {{ACTION_FIRST_ROW, ACTION_LAST_ROW}, "top/end"},
    {{ACTION_CANCEL}, "close"},
    {{0}, NULL},
};

const struct panel help_panel = {
    .title = "Help",
    .opener = ACTION_HELP,
    .size = PANEL_FULL,
    .hints = hints,
    .fill = fill,
    .act = act,
};

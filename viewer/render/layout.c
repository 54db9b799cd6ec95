#include "viewer/render/layout.h"

enum {
    SIDEBAR_WIDTH = 35,
    BUSY_WIDTH = 6,
    BUSY_FROM_WIDTH = 50,
    SLIM_PANEL_HEIGHT = 5,
    TALL_SCREEN = 40,
    FIXED_LINES = 4, /* the title, the ruler and the foot */
    /* What must be left for rows before a line is spent on each of these. */
    ROOM_FOR_LEGEND = 5,
    ROOM_FOR_MINIMAP = 7,
    ROOM_FOR_DENSITY = 10,
    WIDEST_PITCH = 6,
};

/* Wide enough for folds whether or not there are any, so that columns stay put as rows zoom. */
static int label_width(const struct view *view, int width)
{
    int longest = view->timelines->label_length;
    int wanted = view->timelines->count > 10 ? 2 * longest + 1 : longest;
    if (view->cluster)
        wanted = 2 * longest + 2;
    return clamp_int(wanted + 2, 7, width / 4);
}

static int panel_height(enum panel_size size, int height)
{
    int normal = height >= TALL_SCREEN ? max_int(height / 4 + 1, 13) : height / 2 - 1;
    if (size == PANEL_CLOSED)
        return 0;
    return size == PANEL_SLIM ? min_int(normal, max_int(SLIM_PANEL_HEIGHT, height / 6)) : normal;
}

struct spare_lines {
    int legend, minimap, density, rows;
};

static struct spare_lines share_lines(const struct view *view, int room, bool wants_legend,
                                      bool wants_density)
{
    struct spare_lines lines = {0};
    lines.legend = wants_legend && room >= ROOM_FOR_LEGEND;
    lines.minimap = room - lines.legend >= ROOM_FOR_MINIMAP;
    room -= lines.legend + lines.minimap;
    lines.density = wants_density && view->trace->has_messages && room >= ROOM_FOR_DENSITY;
    lines.rows = room - lines.density;
    return lines;
}

/* The lines that are left below rows which are too many to be drawn any taller. */
static int unused_lines(const struct view *view, int room)
{
    for (int place = view->first; place < view->first + view->count; place++)
        if (view->expansion[view->order[place]] != EXPAND_NOT)
            return 0;
    int rows = share_lines(view, room, false, true).rows;
    return view->count >= ROOM_FOR_DENSITY && 2 * view->count - 1 > rows
               ? max_int(rows - view->count, 0)
               : 0;
}

struct layout layout_screen(const struct layout_request *request, const struct view *view)
{
    int width = max_int(request->width, LEAST_WIDTH);
    int height = max_int(request->height, LEAST_HEIGHT);
    struct layout layout = {.too_small = width != request->width || height != request->height};
    layout.title = (struct rect){0, 0, width, 1};
    layout.hint = (struct rect){1, height - 2, width - 2, 1};
    layout.keys = (struct rect){0, height - 1, width, 1};
    int panel = panel_height(request->panel, height);
    if (request->panel == PANEL_NORMAL)
        panel += unused_lines(view, height - FIXED_LINES - panel);
    layout.panel = (struct rect){0, layout.hint.y - panel, width, panel};

    bool has_sidebar =
        (width >= SIDEBAR_FROM_WIDTH) != request->sidebar_flipped && width >= SIDEBAR_LEAST_WIDTH;
    int right = has_sidebar ? width - SIDEBAR_WIDTH : width;
    if (has_sidebar)
        layout.sidebar = (struct rect){right, 1, SIDEBAR_WIDTH, layout.panel.y - 1};

    int room = height - FIXED_LINES;
    bool slim = request->panel == PANEL_SLIM;
    struct spare_lines lines = share_lines(view, room - panel, !has_sidebar && panel == 0, !slim);
    int left = label_width(view, width);
    int busy = width >= BUSY_FROM_WIDTH ? BUSY_WIDTH : 0;
    int columns = right - busy - 1 - left;
    layout.minimap = (struct rect){left, 1, columns, lines.minimap};
    layout.ruler = (struct rect){left, 1 + lines.minimap, columns, 1};
    layout.cells = (struct rect){left, layout.ruler.y + 1, columns, lines.rows};
    layout.labels = (struct rect){0, layout.cells.y, left - 1, lines.rows};
    layout.busy = (struct rect){left + columns, layout.cells.y, busy, busy > 0 ? lines.rows : 0};
    layout.has_density = lines.density;
    layout.legend = (struct rect){1, layout.hint.y - 1, width - 2, lines.legend};
    layout.fold_height = share_lines(view, room, !has_sidebar, true).rows;
    layout.thin_bars = request->colorless;
    /* Detail says what the hint would, so it has that line too, but for notices. */
    layout.panel.height += slim;
    if (request->panel == PANEL_FULL)
        layout.panel = (struct rect){0, 1, width, layout.hint.y - 1};
    return layout;
}

static int bar_for(const struct layout *layout, const struct view *view, int pitch)
{
    if (layout->thin_bars)
        return 1;
    bool draws_lines = view->trace->has_messages && view->message_mode != MESSAGES_NONE;
    return max_int(draws_lines ? pitch / 2 : pitch - 1, 1);
}

struct row_spacing layout_rows(const struct layout *layout, const struct view *view, int rows)
{
    int height = layout->cells.height;
    int pitch = view->count < view->order_count ? 2 * WIDEST_PITCH : WIDEST_PITCH;
    pitch = layout->thin_bars ? pitch * 2 / 3 : pitch;
    while (pitch > 1 && (rows - 1) * pitch + bar_for(layout, view, pitch) > height)
        pitch--;
    return (struct row_spacing){layout->cells.y, pitch, bar_for(layout, view, pitch)};
}

/* Help: the keys, the mouse, how to read the picture, and what its words mean. */
#include "common/memory.h"
#include "viewer/ui/panel.h"

enum { INDENT = 2, TERM_WIDTH = 14 };

struct entry {
    const char *term, *meaning;
};

static const struct entry mouse[] = {
    {"click", "Select. Tabs, headings and key hints take clicks too"},
    {"double click", "Fit the state to the screen"},
    {"drag", "Zoom to that time; on the ruler or the minimap, pan"},
    {"right click", "Show details"},
    {"right drag", "Mark a range"},
    {"wheel", "Zoom at the pointer; over labels and panels, scroll"},
    {"Shift", "Leave the mouse to the terminal, to copy text"},
};

static const struct entry block_cells[] = {
    {"█▌ upright", "Real states. An edge is true to an eighth of a cell"},
    {"▂▄▆ bands", "A mix of states: the height is the share of MPI, in the colour of the largest "
                  "call, under the largest other state. Dimmed until it is refined"},
};

static const struct entry ascii_cells[] = {
    {"colour", "The state that takes most of the cell"},
    {". : = #", "How much of the cell the second state takes, in its colour"},
};

static const struct entry letter_cells[] = {
    {"W w", "The state that takes most of the cell, as in the legend; a capital from three "
            "quarters on"},
    {".", "The main compute state"},
    {"_", "Brief states in time that is mostly empty"},
    {"|", "A state follows another of its kind"},
};

static const struct entry marks[] = {
    {"blank", "No state. In most MPE traces that is the computation"},
    {"◆ ◈", "An event; several. Where every cell has some, every fourth is marked"},
    {"• ▲ ▼", "A message's send, and its receive. Red if it was received before it was sent"},
    {"! 8", "A rank that stands out from the fold above it"},
    {"MPI", "The minimap: the share of MPI over the whole run, with the view lit"},
    {"msgs", "How many messages were sent when, and their number"},
};

static const struct entry words[] = {
    {"busy", "The share of the view that a rank spends outside MPI calls, polling and the "
             "logger's own states. A row that never calls MPI shows its share in any state"},
    {"active", "In a trace without MPI names, the share of time in any state"},
    {"polling", "16 or more MPI_Test or MPI_Iprobe calls in a row, under 10 µs apart"},
    {"inclusive", "A state's length; counted once where it is nested in its own kind"},
    {"self", "That length less the states inside it. Cells are coloured by self time"},
    {"exact", "Every state in view was read"},
    {"preview", "Part of the picture is from the file's summaries. Zoom in for the states"},
    {"refining", "A finer picture is being read. Keys work meanwhile"},
    {"~", "A figure that rests on those summaries. Panels go on counting until it is exact"},
};

static void write_title(struct sheet *sheet, const char *title)
{
    if (sheet->line_count > 0)
        sheet_line(sheet);
    struct pen pen = sheet_line(sheet);
    pen_text(&pen, sheet_style(sheet, ROLE_STRONG), title);
}

static void write_entries(struct sheet *sheet, const struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct pen pen = sheet_line(sheet);
        pen.x += INDENT;
        pen_left(&pen, sheet_style(sheet, ROLE_STRONG_ACCENT), TERM_WIDTH, entries[i].term);
        sheet_wrap(sheet, pen, ROLE_PLAIN, entries[i].meaning);
    }
}

static void write_panel_keys(struct sheet *sheet, const struct panel *panel)
{
    char title[48];
    snprintf(title, sizeof title, "In the %s panel", panel->title);
    write_title(sheet, title);
    for (const struct key_hint *hint = panel->hints; hint->label; hint++) {
        char keys[80];
        snprintf(keys, sizeof keys, "%s %s", action_keys(hint->actions[0], 1).text,
                 action_keys(hint->actions[1], 1).text);
        write_entries(sheet, &(struct entry){keys, hint->label}, 1);
    }
}

static void write_keys(struct sheet *sheet, enum key_group group)
{
    write_title(sheet, key_group_title(group));
    for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const struct binding *binding = binding_of((enum action)action);
        struct key_names keys = action_keys((enum action)action, MOST_KEYS);
        if (binding->group == group)
            write_entries(sheet, &(struct entry){keys.text, binding->help}, 1);
    }
}

static void fill(struct session *session, struct sheet *sheet)
{
    const struct panel *before = panel_by_id(session->panels.before_help);
    if (before && before != &detail_panel)
        write_panel_keys(sheet, before);
    for (int group = 0; group < KEY_GROUP_COUNT; group++)
        write_keys(sheet, (enum key_group)group);
    write_title(sheet, "Mouse");
    write_entries(sheet, mouse, COUNT_OF(mouse));
    write_title(sheet, "Reading the picture");
    if (session->scene.look.colors == COLORS_NONE)
        write_entries(sheet, letter_cells, COUNT_OF(letter_cells));
    else if (session->scene.look.ascii)
        write_entries(sheet, ascii_cells, COUNT_OF(ascii_cells));
    else
        write_entries(sheet, block_cells, COUNT_OF(block_cells));
    write_entries(sheet, marks, COUNT_OF(marks));
    write_title(sheet, "Words");
    write_entries(sheet, words, COUNT_OF(words));
}

static const struct key_hint hints[] = {
    {{ACTION_DOWN, ACTION_UP}, "scroll"},
    {{ACTION_PAGE_DOWN, ACTION_PAGE_UP}, "page"},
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
};

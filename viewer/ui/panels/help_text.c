/* What the Help panel says. */
#include "viewer/ui/panels/help.h"

#include "common/memory.h"

enum { INDENT = 2, TERM_WIDTH = 14, USAGE_WIDTH = 21, NAME_WIDTH = 18, NAMES_FROM_WIDTH = 100 };

struct entry {
    const char *term, *meaning;
};

static const struct entry questions[] = {
    {"Why slow?", "1 lists what costs most. Enter on any line of a table goes there."},
    {"Whose fault?", "6 shows who waits, and for whom. On a waiting call, b goes to the rank that "
                     "was late. P draws the critical path."},
    {"Where hung?", "1 groups the ranks by their last state: look for the odd one out. $ goes to "
                    "the end of the run."},
    {"Which call?", "3 has the time in each. L goes to the longest; / finds any."},
    {"Lost?", "u undoes anything, F shows the whole run, Esc closes or stops."},
};

static const struct entry prompt_keys[] = {
    {"Tab", "Complete the word; again, step through the choices. The start of a command is enough"},
    {"Up Down", "Earlier lines"},
    {"Ctrl-W Ctrl-U", "Erase a word, or all before the cursor"},
    {"Esc", "Leave it"},
};

static const struct entry find_words[] = {
    {"wait", "A name: any part, in any case; * and ? stand for anything. Quote one with spaces"},
    {"name!=Test*", "Any but these"},
    {"dur>1ms", "The duration, in s, ms, us or ns; also with <, >=, <= and ="},
    {"start>2s", "When it starts; end< likewise"},
    {"rank=0-7,12", "On these ranks"},
    {"text=foo", "Words in the info text"},
    {"from=3 to=4", "A message's sender and receiver"},
    {"tag=7", "A message's tag"},
    {"size>64k", "A message's bytes. These last four find messages, not the calls around them"},
};

static const struct entry analyses[] = {
    {"scope", "Panels cover the marked range, or else the view; i switches to the whole run. Times "
              "are clipped to it; a call or message counts where it starts"},
    {"call", "An outermost MPI state"},
    {"efficiency", "Load balance is mean busy over most busy; communication is most busy over the "
                   "span; parallel is their product"},
    {"late sender", "The time from the start of a receiving call to the start of the send. With "
                    "several messages, the longest"},
    {"late receiver", "The time that a blocking send waits for a blocking receive to start. A "
                      "lower bound: requests are not recorded"},
    {"collective", "The wait there runs until the last member arrives. For a broadcast or a reduce "
                   "it is an estimate, since the root is not recorded"},
    {"root cause", "Each wait is charged to the late rank's extra work. What that rank spent "
                   "waiting itself passes on to whoever made it wait"},
    {"critical path", "From the rank that ends last, back in time, crossing at each wait to the "
                      "rank waited for. Only time on it makes the run longer"},
    {"imbalance", "A category's time on that path, less its mean time per rank outside waits"},
    {"behaviour", "Ranks whose shares of self time differ by under 5% form a cluster"},
    {"dependency", "Ranks, or user states, that talk mostly among themselves form a cluster"},
    {"clock error", "A message that arrives before it is sent. Waits are only as true as the "
                    "clocks; mpicsync corrects them"},
};

static const struct entry mouse[] = {
    {"click", "Select. Tabs, headings and key hints take clicks too"},
    {"double click", "Fit the state to the screen"},
    {"drag", "Zoom to that time; on the ruler or the minimap, pan; on a label, move the row"},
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
    {"◆ on top", "On the minimap and the ruler, a bookmark. The minimap is red at matches"},
    {"! 8", "A rank that stands out from the fold above it"},
    {"MPI", "The minimap: the share of MPI over the whole run, with the view lit"},
    {"msgs", "How many messages were sent when, and their number"},
};

static const struct entry words[] = {
    {"busy", "The share of the view that a rank spends outside MPI calls, polling and the "
             "logger's own states, from its first record to its exit. A row that never calls MPI "
             "shows its share in any state"},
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

static struct pen write_term(struct sheet *sheet, int width, const char *term)
{
    struct pen pen = sheet_line(sheet);
    pen.x += INDENT;
    pen_left(&pen, sheet_style(sheet, ROLE_STRONG_ACCENT), width, term);
    return pen;
}

static void write_entries(struct sheet *sheet, const struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sheet_wrap(sheet, write_term(sheet, TERM_WIDTH, entries[i].term), ROLE_PLAIN,
                   entries[i].meaning);
}

static void write_section(struct sheet *sheet, const char *title, const struct entry *entries,
                          size_t count)
{
    write_title(sheet, title);
    write_entries(sheet, entries, count);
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

static void write_key(struct sheet *sheet, enum action action)
{
    const struct binding *binding = binding_of(action);
    struct pen pen = write_term(sheet, TERM_WIDTH, action_keys(action, MOST_KEYS).text);
    if (sheet->area.width >= NAMES_FROM_WIDTH) {
        pen_glyph(&pen, sheet_style(sheet, ROLE_FAINT), ':');
        pen_left(&pen, sheet_style(sheet, ROLE_FAINT), NAME_WIDTH, binding->name);
    }
    sheet_wrap(sheet, pen, ROLE_PLAIN, binding->help);
}

static void write_keys(struct sheet *sheet)
{
    for (int group = 0; group < KEY_GROUP_COUNT; group++) {
        write_title(sheet, key_group_title((enum key_group)group));
        for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
            if ((int)binding_of((enum action)action)->group == group)
                write_key(sheet, (enum action)action);
    }
}

/* For a panel too narrow to have them beside the keys. */
static void write_key_commands(struct sheet *sheet)
{
    enum { KEY_WIDTH = 7 };
    write_title(sheet, "Keys as commands");
    struct pen pen = {0};
    for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        if (pen.x + KEY_WIDTH + NAME_WIDTH > pen.right)
            pen = write_term(sheet, 0, "");
        pen_left(&pen, sheet_style(sheet, ROLE_STRONG_ACCENT), KEY_WIDTH,
                 action_keys((enum action)action, 1).text);
        pen_glyph(&pen, sheet_style(sheet, ROLE_PLAIN), ':');
        pen_left(&pen, sheet_style(sheet, ROLE_PLAIN), NAME_WIDTH - 1,
                 binding_of((enum action)action)->name);
    }
}

static void write_commands(const struct session *session, struct sheet *sheet)
{
    write_title(sheet, "Commands");
    for (size_t i = 0; command_at(i); i++)
        sheet_wrap(sheet, write_term(sheet, USAGE_WIDTH, usage_of(command_at(i)).text), ROLE_PLAIN,
                   command_at(i)->help);
    if (sheet->area.width < NAMES_FROM_WIDTH)
        write_key_commands(sheet);
    write_section(sheet, "While typing", prompt_keys, COUNT_OF(prompt_keys));
    write_title(sheet, "Settings, for :set and :save");
    for (const struct setting *each = all_settings; each < all_settings + SETTING_COUNT; each++) {
        char text[256];
        snprintf(text, sizeof text, "%s: %s. Now %s", each->help, setting_range_text(each).text,
                 setting_value_text(each, each->get(session)).text);
        write_entries(sheet, &(struct entry){each->name, text}, 1);
    }
}

static void write_glyphs(struct sheet *sheet, const struct look *look)
{
    write_title(sheet, "Reading the picture");
    if (look->colors == COLORS_NONE)
        write_entries(sheet, letter_cells, COUNT_OF(letter_cells));
    else if (look->ascii)
        write_entries(sheet, ascii_cells, COUNT_OF(ascii_cells));
    else
        write_entries(sheet, block_cells, COUNT_OF(block_cells));
    write_entries(sheet, marks, COUNT_OF(marks));
}

void write_help(const struct session *session, struct sheet *sheet)
{
    const struct panel *before = panel_by_id(session->panels.before_help);
    if (before && before != &detail_panel)
        write_panel_keys(sheet, before);
    write_section(sheet, "Where to start", questions, COUNT_OF(questions));
    write_keys(sheet);
    write_commands(session, sheet);
    write_section(sheet, "Mouse", mouse, COUNT_OF(mouse));
    write_glyphs(sheet, &session->scene.look);
    write_section(sheet, "Find terms, for / and &: all must hold", find_words,
                  COUNT_OF(find_words));
    write_section(sheet, "Words", words, COUNT_OF(words));
    write_section(sheet, "The analyses", analyses, COUNT_OF(analyses));
}

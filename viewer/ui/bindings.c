#include "viewer/ui/bindings.h"

#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/arrange.h"
#include "viewer/ui/commands/config.h"
#include "viewer/ui/commands/opening.h"
#include "viewer/ui/commands/run.h"
#include "viewer/ui/exporting.h"
#include "viewer/ui/panels/help.h"
#include "viewer/ui/panels/panel.h"

/* clang-format off */
static const struct binding bindings[ACTION_COUNT] = {
    [ACTION_ZOOM_IN]        = {{'w', '+', '='},       "zoom-in",         KEYS_TIME,    zoom_time,         1,  "Zoom in at the cursor"},
    [ACTION_ZOOM_OUT]       = {{'s', '-'},            "zoom-out",        KEYS_TIME,    zoom_time,         -1, "Zoom out"},
    [ACTION_PAN_LEFT]       = {{'a'},                 "pan-left",        KEYS_TIME,    pan_quarters,      -1, "Pan a quarter of a screen earlier"},
    [ACTION_PAN_RIGHT]      = {{'d'},                 "pan-right",       KEYS_TIME,    pan_quarters,      1,  "Pan a quarter of a screen later"},
    [ACTION_PAGE_LEFT]      = {{'A'},                 "page-left",       KEYS_TIME,    pan_quarters,      -4, "Pan a whole screen earlier"},
    [ACTION_PAGE_RIGHT]     = {{'D'},                 "page-right",      KEYS_TIME,    pan_quarters,      4,  "Pan a whole screen later"},
    [ACTION_RUN_START]      = {{'^', HOME_KEY},       "start",           KEYS_TIME,    go_to_run_end,     -1, "Go to the start of the run"},
    [ACTION_RUN_END]        = {{'$', END_KEY},        "end",             KEYS_TIME,    go_to_run_end,     1,  "Go to the end of the run"},
    [ACTION_FIT]            = {{'f'},                 "fit",             KEYS_TIME,    fit_subject,       0,  "Fit the range, the selection or the cell to the screen"},
    [ACTION_FIT_ALL]        = {{'F'},                 "fit-all",         KEYS_TIME,    fit_everything,    0,  "Zoom out fully, in time and in rows"},
    [ACTION_UNDO]           = {{'u'},                 "undo",            KEYS_TIME,    travel_history,    -1, "Undo the last change of view"},
    [ACTION_REDO]           = {{'U', CONTROL('R')},   "redo",            KEYS_TIME,    travel_history,    1,  "Redo it"},

    [ACTION_LEFT]           = {{'h', LEFT_KEY},       "left",            KEYS_CURSOR,  move_column,       -1, "Move left, and select what is there"},
    [ACTION_RIGHT]          = {{'l', RIGHT_KEY},      "right",           KEYS_CURSOR,  move_column,       1,  "Move right"},
    [ACTION_DOWN]           = {{'j', DOWN_KEY},       "down",            KEYS_CURSOR,  move_row,          1,  "Move down"},
    [ACTION_UP]             = {{'k', UP_KEY},         "up",              KEYS_CURSOR,  move_row,          -1, "Move up"},
    [ACTION_PREVIOUS_STATE] = {{','},                 "previous-state",  KEYS_CURSOR,  step_state,        -1, "Select the previous state or event in the row"},
    [ACTION_NEXT_STATE]     = {{'.'},                 "next-state",      KEYS_CURSOR,  step_state,        1,  "Select the next one"},
    [ACTION_PREVIOUS_ALIKE] = {{'<'},                 "previous-alike",  KEYS_CURSOR,  step_alike,        -1, "Select the previous one of this category in the row"},
    [ACTION_NEXT_ALIKE]     = {{'>'},                 "next-alike",      KEYS_CURSOR,  step_alike,        1,  "Select the next one of this category"},
    [ACTION_PARENT]         = {{'{'},                 "parent",          KEYS_CURSOR,  select_parent,     0,  "Select the state around this one"},
    [ACTION_CHILD]          = {{'}'},                 "child",           KEYS_CURSOR,  select_child,      0,  "Select the first state inside this one"},
    [ACTION_TO_SEND]        = {{'['},                 "to-send",         KEYS_CURSOR,  follow_message,    -1, "Go to the message's send, or else to the state's start"},
    [ACTION_TO_RECEIVE]     = {{']'},                 "to-receive",      KEYS_CURSOR,  follow_message,    1,  "Go to the message's receive, or else to the state's end"},
    [ACTION_NEXT_MESSAGE]   = {{';'},                 "next-message",    KEYS_CURSOR,  next_message,      0,  "Choose the call's next message"},
    [ACTION_MARK_RANGE]     = {{'v'},                 "mark-range",      KEYS_CURSOR,  mark_range,        0,  "Start or end a range of time at the cursor"},
    [ACTION_MARK_SELECTION] = {{'V'},                 "mark-selection",  KEYS_CURSOR,  mark_selection,    0,  "Mark the selection's time as the range"},
    [ACTION_CAUSE]          = {{'b'},                 "cause",           KEYS_CURSOR,  go_to_cause,       0,  "Go to the cause of this wait: the rank that was late"},
    [ACTION_BOOKMARK]       = {{'m'},                 "bookmark",        KEYS_CURSOR,  toggle_bookmark,   0,  "Set or clear a bookmark at the cursor"},
    [ACTION_NEXT_BOOKMARK]  = {{'\''},                "next-bookmark",   KEYS_CURSOR,  next_bookmark,     0,  "Go to the next bookmark"},

    [ACTION_FIND]           = {{'/'},                 "find",            KEYS_FIND,    ask_find,          0,  "Find by name and terms, as in: wait dur>1ms rank=0-7"},
    [ACTION_FIND_NEXT]      = {{'n'},                 "next-match",      KEYS_FIND,    find_next,         1,  "Go to the next match"},
    [ACTION_FIND_PREVIOUS]  = {{'N'},                 "previous-match",  KEYS_FIND,    find_next,         -1, "Go to the previous match"},
    [ACTION_FIND_CATEGORY]  = {{'*'},                 "find-category",   KEYS_FIND,    find_category,     0,  "Find this category, or those tagged in the legend"},
    [ACTION_LONGEST]        = {{'L'},                 "longest",         KEYS_FIND,    find_longest,      0,  "Go to this category's longest call, then the next longest"},
    [ACTION_FILTER]         = {{'&'},                 "only",            KEYS_FIND,    ask_filter,        0,  "Show only what matches some terms"},

    [ACTION_ROWS_IN]        = {{'W'},                 "zoom-rows-in",    KEYS_ROWS,    zoom_rows,         1,  "Show half as many rows: unfold them, then make them taller"},
    [ACTION_ROWS_OUT]       = {{'S'},                 "zoom-rows-out",   KEYS_ROWS,    zoom_rows,         -1, "Show twice as many rows"},
    [ACTION_FIRST_ROW]      = {{'g'},                 "first-row",       KEYS_ROWS,    go_to_outer_row,   -1, "Go to the first row"},
    [ACTION_LAST_ROW]       = {{'G'},                 "last-row",        KEYS_ROWS,    go_to_outer_row,   1,  "Go to the last row"},
    [ACTION_PAGE_DOWN]      = {{PAGE_DOWN_KEY},       "page-down",       KEYS_ROWS,    move_half_pages,   2,  "Move a page down"},
    [ACTION_PAGE_UP]        = {{PAGE_UP_KEY},         "page-up",         KEYS_ROWS,    move_half_pages,   -2, "Move a page up"},
    [ACTION_HALF_PAGE_DOWN] = {{CONTROL('D')},        "half-page-down",  KEYS_ROWS,    move_half_pages,   1,  "Move half a page down"},
    [ACTION_HALF_PAGE_UP]   = {{CONTROL('U')},        "half-page-up",    KEYS_ROWS,    move_half_pages,   -1, "Move half a page up"},
    [ACTION_EXPAND]         = {{'z'},                 "expand",          KEYS_ROWS,    expand_rows,       0,  "Open the row by communicator, then by depth; enlarge a panel"},
    [ACTION_EXPAND_ALL]     = {{'Z'},                 "expand-all",      KEYS_ROWS,    expand_rows,       1,  "Open or close all rows"},
    [ACTION_TAG]            = {{' '},                 "tag",             KEYS_ROWS,    tag_row,           0,  "Tag the row, or a legend line, for the next action"},
    [ACTION_REMOVE_ROWS]    = {{'r'},                 "remove-rows",     KEYS_ROWS,    remove_rows,       0,  "Leave out this row, or the tagged ones"},
    [ACTION_RESTORE_ROWS]   = {{'R'},                 "restore-rows",    KEYS_ROWS,    restore_rows,      0,  "Bring back the rows that were left out"},
    [ACTION_MOVE_DOWN]      = {{'J'},                 "move-down",       KEYS_ROWS,    shift_rows,        1,  "Move this row, or the tagged ones, down"},
    [ACTION_MOVE_UP]        = {{'K'},                 "move-up",         KEYS_ROWS,    shift_rows,        -1, "Move them up"},
    [ACTION_PIN]            = {{'p'},                 "pin",             KEYS_ROWS,    pin_rows,          0,  "Pin them on top, or let them go"},
    [ACTION_NEXT_MAP]       = {{'T'},                 "map",             KEYS_ROWS,    next_map,          0,  "Arrange the rows by the file's next view map"},

    [ACTION_HIDE]           = {{'x'},                 "hide",            KEYS_PICTURE, hide_subject,      0,  "Hide this category; in the legend, also show it again"},
    [ACTION_SHOW_ONLY]      = {{'!'},                 "solo",            KEYS_PICTURE, hide_subject,      1,  "Show only this category"},
    [ACTION_SHOW_ALL]       = {{'X'},                 "show-all",        KEYS_PICTURE, show_all,          0,  "Show all categories"},
    [ACTION_CELL_MODE]      = {{'c'},                 "cells",           KEYS_PICTURE, next_cell_mode,    0,  "Fill cells by mix, or the dominant, outer or rarest state"},
    [ACTION_COLORING]       = {{'C'},                 "coloring",        KEYS_PICTURE, next_coloring,     0,  "Colour by category, class, waiting or duration"},
    [ACTION_MESSAGE_MODE]   = {{'M'},                 "message-mode",    KEYS_PICTURE, next_message_mode, 0,  "Draw messages as they fit, of the selection only, all, or none"},
    [ACTION_SHOW_PATH]      = {{'P'},                 "show-path",       KEYS_PICTURE, toggle_path,       0,  "Draw the critical path, or stop drawing it"},
    [ACTION_SIDEBAR]        = {{'\\'},                "sidebar",         KEYS_PICTURE, flip_sidebar,      0,  "Turn the sidebar on or off"},

    [ACTION_ENTER]          = {{ENTER_KEY},           "detail",          KEYS_PANELS,  enter_subject,     0,  "Show details; open a fold; follow a panel's line"},
    [ACTION_SUMMARY]        = {{'1'},                 "summary",         KEYS_PANELS,  toggle_panel,      PANEL_SUMMARY, "Summary: efficiencies, findings, where each rank stopped"},
    [ACTION_LEGEND]         = {{'2'},                 "legend",          KEYS_PANELS,  toggle_panel,      PANEL_LEGEND, "Legend: every category with its calls and time"},
    [ACTION_STATS]          = {{'3'},                 "stats",           KEYS_PANELS,  toggle_panel,      PANEL_STATS, "Stats: time by category and by rank; the call tree"},
    [ACTION_HISTOGRAM]      = {{'4'},                 "histogram",       KEYS_PANELS,  toggle_panel,      PANEL_HISTOGRAM, "Histogram: durations of a category; message sizes"},
    [ACTION_MESSAGES]       = {{'5'},                 "messages",        KEYS_PANELS,  toggle_panel,      PANEL_MESSAGES, "Messages: who sends how much to whom"},
    [ACTION_WAITS]          = {{'6'},                 "waits",           KEYS_PANELS,  toggle_panel,      PANEL_WAITS, "Waits: who waits where, and who is at fault"},
    [ACTION_PATH]           = {{'7'},                 "path",            KEYS_PANELS,  toggle_panel,      PANEL_PATH, "Path: the critical path, by rank and category"},
    [ACTION_CLUSTERS]       = {{'8'},                 "clusters",        KEYS_PANELS,  toggle_panel,      PANEL_CLUSTERS, "Clusters: ranks that behave alike or depend on each other"},
    [ACTION_FILE]           = {{'9'},                 "file",            KEYS_PANELS,  toggle_panel,      PANEL_FILE, "File: header, tables and tree, explained"},
    [ACTION_MATCHES]        = {{'0'},                 "matches",         KEYS_PANELS,  toggle_panel,      PANEL_MATCHES, "Matches: the hits of the last find, and the bookmarks"},
    [ACTION_HELP]           = {{'?'},                 "help",            KEYS_PANELS,  toggle_panel,      PANEL_HELP, "Help"},
    [ACTION_FOCUS]          = {{TAB_KEY},             "focus",           KEYS_PANELS,  move_focus,        0,  "Move the focus between timeline and panel"},
    [ACTION_SORT]           = {{'o'},                 "sort",            KEYS_PANELS,  order_rows,        0,  "Sort a table by its next column, or the rows by another measure"},
    [ACTION_REVERSE_SORT]   = {{'O'},                 "reverse-sort",    KEYS_PANELS,  order_rows,        1,  "Reverse its order"},
    [ACTION_SCOPE]          = {{'i'},                 "scope",           KEYS_PANELS,  next_scope,        0,  "Make the panels cover the whole run, or the view again"},
    [ACTION_NEXT_PAGE]      = {{'t'},                 "next-measure",    KEYS_PANELS,  next_page,         0,  "Show the panel's next measure"},
    [ACTION_EXPORT]         = {{'e'},                 "export",          KEYS_PANELS,  ask_to_export,     0,  "Export the picture, or the panel that has the focus"},
    [ACTION_COPY]           = {{'y'},                 "copy",            KEYS_PANELS,  copy_command_line, 0,  "Copy the command line that shows this view"},
    [ACTION_COMMAND]        = {{':'},                 "command",         KEYS_PANELS,  ask_command,       0,  "Enter a command"},
    [ACTION_CANCEL]         = {{ESCAPE_KEY},          "cancel",          KEYS_PANELS,  cancel,            0,  "Stop work; else drop the panel, the range or the selection"},
    [ACTION_CLOSE]          = {{'q'},                 "close",           KEYS_PANELS,  close_or_quit,     0,  "Close the panel, else quit"},
    [ACTION_QUIT]           = {{CONTROL('C')},        "stop",            KEYS_PANELS,  stop_or_quit,      0,  "Stop work, else quit"},
    [ACTION_REPAINT]        = {{CONTROL('L')},        "repaint",         KEYS_PANELS,  ask_terminal,      REQUEST_REPAINT, "Repaint the screen"},
    [ACTION_SUSPEND]        = {{CONTROL('Z')},        "suspend",         KEYS_PANELS,  ask_terminal,      REQUEST_SUSPEND, "Suspend"},
};

/* Given no words where it needs some, a command does what the key of its name does. */
static const struct command commands[] = {
    {"time",     "TIME|FROM..TO",  COMPLETE_NOTHING,      go_to_time,      false, "Go there; :12.5ms and :20ms..40ms do the same"},
    {"rank",     "N",              COMPLETE_NOTHING,      go_to_rank,      false, "Go to that rank's row"},
    {"ranks",    "LIST",           COMPLETE_NOTHING,      keep_ranks,      false, "Show only these ranks, such as 0-15,32, or all"},
    {"rows",     "N",              COMPLETE_NOTHING,      set_row_count,   false, "Fill the screen with so many rows"},
    {"order",    "BY [reverse]",   COMPLETE_ORDER,        set_order,       false, "Order the rows by rank, busy, waiting or cluster"},
    {"map",      "MAP",            COMPLETE_MAP,          choose_map,      false, "Use a view map, by number or a part of its title"},
    {"find",     "[TERMS]",        COMPLETE_TERMS,        find_terms,      false, "Go to the next match; alone, forget the terms"},
    {"only",     "[TERMS]",        COMPLETE_TERMS,        set_filter,      false, "Show only what matches; alone, all again"},
    {"hide",     "PATTERN",        COMPLETE_CATEGORY,     hide_matching,   false, "Hide categories, such as MPI_Test*"},
    {"show",     "PATTERN",        COMPLETE_CATEGORY,     show_matching,   false, "Show them again"},
    {"color",    "[NAME] COLOR",   COMPLETE_CATEGORY,     color_category,  false, "Recolour a category, as in: color recv #ff8000"},
    {"rename",   "[NAME] NEW",     COMPLETE_CATEGORY,     rename_category, false, "Rename a category; quote names that have spaces"},
    {"depth",    "N",              COMPLETE_NOTHING,      set_depth,       false, "Fill cells by the states at that depth, 1 outermost"},
    {"cells",    "MODE",           COMPLETE_CELLS,        set_cell_mode,   false, "Fill cells by mix, dominant, outer or rare"},
    {"coloring", "MODE",           COMPLETE_COLORING,     set_coloring,    false, "Colour by category, class, waiting or duration"},
    {"clusters", "K",              COMPLETE_NOTHING,      set_clusters,    false, "Merge the dependency clusters down to so many"},
    {"export",   "FILE[!]",        COMPLETE_FILE,         export_to,       true,  "Write .svg, .txt, .json, .csv or .dot; ! replaces"},
    {"set",      "[NAME [VALUE]]", COMPLETE_SETTING,      change_setting,  false, "Change a setting, or show it"},
    {"save",     "",               COMPLETE_NOTHING,      save_config,     true,  "Keep the settings for next time"},
    {"open",     "FILE",           COMPLETE_FILE,         open_trace,      true,  "Show another trace; a log is converted first"},
    {"reload",   "",               COMPLETE_NOTHING,      reload_trace,    true,  "Read this file again, to follow a running job"},
    {"convert",  "[OPTIONS]",      COMPLETE_CONVERTER,    convert_again,   true,  "Convert this log again, with traceTOslog2's options"},
    {"help",     "WORDS",          COMPLETE_COMMAND_NAME, search_help,     false, "Look for words in the help"},
    {"quit",     "",               COMPLETE_NOTHING,      quit,            true,  "Leave tviewer"},
};
/* clang-format on */

const struct command *command_at(size_t index)
{
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}

struct command_usage usage_of(const struct command *command)
{
    struct command_usage usage;
    snprintf(usage.text, sizeof usage.text, ":%s%s%s", command->name, *command->words ? " " : "",
             command->words);
    return usage;
}

const struct binding *binding_of(enum action action)
{
    return &bindings[action];
}

enum action action_of_key(int key)
{
    for (int action = ACTION_NONE + 1; key != 0 && action < ACTION_COUNT; action++)
        for (int i = 0; i < MOST_KEYS; i++)
            if (bindings[action].keys[i] == key)
                return (enum action)action;
    return ACTION_NONE;
}

const char *key_group_title(enum key_group group)
{
    static const char *const titles[KEY_GROUP_COUNT] = {
        "Time", "Cursor and selection", "Finding", "Rows", "What is drawn", "Panels and leaving"};
    return titles[group];
}

static void write_key(int key, char *text, size_t room)
{
    static const struct {
        int key;
        const char *name;
    } named[] = {
        {TAB_KEY, "Tab"},     {ENTER_KEY, "Enter"},  {ESCAPE_KEY, "Esc"},     {LEFT_KEY, "Left"},
        {RIGHT_KEY, "Right"}, {UP_KEY, "Up"},        {DOWN_KEY, "Down"},      {HOME_KEY, "Home"},
        {END_KEY, "End"},     {PAGE_UP_KEY, "PgUp"}, {PAGE_DOWN_KEY, "PgDn"}, {' ', "Space"},
    };
    snprintf(text, room, key < ' ' ? "Ctrl-%c" : "%c", key < ' ' ? key + '@' : key);
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].key == key)
            snprintf(text, room, "%s", named[i].name);
}

struct key_names action_keys(enum action action, int most)
{
    struct key_names names = {""};
    for (int i = 0; i < most && i < MOST_KEYS && bindings[action].keys[i] != 0; i++) {
        size_t used = strlen(names.text);
        if (i > 0)
            names.text[used++] = ' ';
        write_key(bindings[action].keys[i], names.text + used, sizeof names.text - used);
    }
    return names;
}

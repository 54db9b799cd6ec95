#include "viewer/ui/bindings.h"

#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/ui/actions.h"
#include "viewer/ui/input.h"
#include "viewer/ui/panel.h"

/* clang-format off */
static const struct binding bindings[ACTION_COUNT] = {
    [ACTION_ZOOM_IN]        = {{'w', '+', '='},            KEYS_TIME,    zoom_time,        1,  "Zoom in at the cursor"},
    [ACTION_ZOOM_OUT]       = {{'s', '-'},                 KEYS_TIME,    zoom_time,        -1, "Zoom out"},
    [ACTION_PAN_LEFT]       = {{'a'},                      KEYS_TIME,    pan_quarters,     -1, "Pan a quarter of a screen earlier"},
    [ACTION_PAN_RIGHT]      = {{'d'},                      KEYS_TIME,    pan_quarters,     1,  "Pan a quarter of a screen later"},
    [ACTION_PAGE_LEFT]      = {{'A'},                      KEYS_TIME,    pan_quarters,     -4, "Pan a whole screen earlier"},
    [ACTION_PAGE_RIGHT]     = {{'D'},                      KEYS_TIME,    pan_quarters,     4,  "Pan a whole screen later"},
    [ACTION_RUN_START]      = {{'^', HOME_KEY},            KEYS_TIME,    go_to_run_end,    -1, "Go to the start of the run"},
    [ACTION_RUN_END]        = {{'$', END_KEY},             KEYS_TIME,    go_to_run_end,    1,  "Go to the end of the run"},
    [ACTION_FIT]            = {{'f'},                      KEYS_TIME,    fit_subject,      0,  "Fit the range, the selection or the cell to the screen"},
    [ACTION_FIT_ALL]        = {{'F'},                      KEYS_TIME,    fit_everything,   0,  "Zoom out fully, in time and in rows"},
    [ACTION_UNDO]           = {{'u'},                      KEYS_TIME,    travel_history,   -1, "Undo the last change of view"},
    [ACTION_REDO]           = {{'U', CONTROL('R')},        KEYS_TIME,    travel_history,   1,  "Redo it"},

    [ACTION_LEFT]           = {{'h', LEFT_KEY},            KEYS_CURSOR,  move_column,      -1, "Move left, and select what is there"},
    [ACTION_RIGHT]          = {{'l', RIGHT_KEY},           KEYS_CURSOR,  move_column,      1,  "Move right"},
    [ACTION_DOWN]           = {{'j', DOWN_KEY},            KEYS_CURSOR,  move_row,         1,  "Move down"},
    [ACTION_UP]             = {{'k', UP_KEY},              KEYS_CURSOR,  move_row,         -1, "Move up"},
    [ACTION_PREVIOUS_STATE] = {{','},                      KEYS_CURSOR,  step_state,       -1, "Select the previous state or event in the row"},
    [ACTION_NEXT_STATE]     = {{'.'},                      KEYS_CURSOR,  step_state,       1,  "Select the next one"},
    [ACTION_PREVIOUS_ALIKE] = {{'<'},                      KEYS_CURSOR,  step_alike,       -1, "Select the previous one of this category in the row"},
    [ACTION_NEXT_ALIKE]     = {{'>'},                      KEYS_CURSOR,  step_alike,       1,  "Select the next one of this category"},
    [ACTION_PARENT]         = {{'{'},                      KEYS_CURSOR,  select_parent,    0,  "Select the state around this one"},
    [ACTION_CHILD]          = {{'}'},                      KEYS_CURSOR,  select_child,     0,  "Select the first state inside this one"},
    [ACTION_TO_SEND]        = {{'['},                      KEYS_CURSOR,  follow_message,   -1, "Go to the message's send, or else to the state's start"},
    [ACTION_TO_RECEIVE]     = {{']'},                      KEYS_CURSOR,  follow_message,   1,  "Go to the message's receive, or else to the state's end"},
    [ACTION_NEXT_MESSAGE]   = {{';'},                      KEYS_CURSOR,  next_message,     0,  "Choose the call's next message"},
    [ACTION_MARK_RANGE]     = {{'v'},                      KEYS_CURSOR,  mark_range,       0,  "Start or end a range of time at the cursor"},
    [ACTION_MARK_SELECTION] = {{'V'},                      KEYS_CURSOR,  mark_selection,   0,  "Mark the selection's time as the range"},

    [ACTION_ROWS_IN]        = {{'W'},                      KEYS_ROWS,    zoom_rows,        1,  "Show half as many rows: unfold them, then make them taller"},
    [ACTION_ROWS_OUT]       = {{'S'},                      KEYS_ROWS,    zoom_rows,        -1, "Show twice as many rows"},
    [ACTION_FIRST_ROW]      = {{'g'},                      KEYS_ROWS,    go_to_outer_row,  -1, "Go to the first row"},
    [ACTION_LAST_ROW]       = {{'G'},                      KEYS_ROWS,    go_to_outer_row,  1,  "Go to the last row"},
    [ACTION_PAGE_DOWN]      = {{PAGE_DOWN_KEY},            KEYS_ROWS,    move_half_pages,  2,  "Move a page down"},
    [ACTION_PAGE_UP]        = {{PAGE_UP_KEY},              KEYS_ROWS,    move_half_pages,  -2, "Move a page up"},
    [ACTION_HALF_PAGE_DOWN] = {{CONTROL('D')},             KEYS_ROWS,    move_half_pages,  1,  "Move half a page down"},
    [ACTION_HALF_PAGE_UP]   = {{CONTROL('U')},             KEYS_ROWS,    move_half_pages,  -1, "Move half a page up"},
    [ACTION_EXPAND]         = {{'z'},                      KEYS_ROWS,    expand_rows,      0,  "Open the row by communicator, then by depth; enlarge a panel"},
    [ACTION_EXPAND_ALL]     = {{'Z'},                      KEYS_ROWS,    expand_rows,      1,  "Open or close all rows"},
    [ACTION_RESTORE_ROWS]   = {{'R'},                      KEYS_ROWS,    restore_rows,     0,  "Bring back the rows that were left out"},
    [ACTION_NEXT_MAP]       = {{'T'},                      KEYS_ROWS,    next_map,         0,  "Arrange the rows by the file's next view map"},

    [ACTION_HIDE]           = {{'x'},                      KEYS_PICTURE, hide_subject,     0,  "Hide this category; in the legend, also show it again"},
    [ACTION_SHOW_ONLY]      = {{'!'},                      KEYS_PICTURE, hide_subject,     1,  "Show only this category"},
    [ACTION_SHOW_ALL]       = {{'X'},                      KEYS_PICTURE, show_all,         0,  "Show all categories"},
    [ACTION_MESSAGE_MODE]   = {{'M'},                      KEYS_PICTURE, next_message_mode, 0, "Draw messages as they fit, of the selection only, all, or none"},
    [ACTION_SIDEBAR]        = {{'\\'},                     KEYS_PICTURE, flip_sidebar,     0,  "Turn the sidebar on or off"},

    [ACTION_ENTER]          = {{ENTER_KEY},                KEYS_PANELS,  enter_subject,    0,  "Show details; open a fold; follow a panel's line"},
    [ACTION_LEGEND]         = {{'2'},                      KEYS_PANELS,  toggle_panel,     PANEL_LEGEND, "Legend: every category with its calls and time"},
    [ACTION_FILE]           = {{'9'},                      KEYS_PANELS,  toggle_panel,     PANEL_FILE,   "File: header, tables and tree, explained"},
    [ACTION_HELP]           = {{'?'},                      KEYS_PANELS,  toggle_panel,     PANEL_HELP,   "Help"},
    [ACTION_FOCUS]          = {{TAB_KEY},                  KEYS_PANELS,  move_focus,       0,  "Move the focus between timeline and panel"},
    [ACTION_SORT]           = {{'o'},                      KEYS_PANELS,  legend_sort,      0,  "Sort the legend by the next column"},
    [ACTION_REVERSE_SORT]   = {{'O'},                      KEYS_PANELS,  legend_sort,      1,  "Reverse its order"},
    [ACTION_SCOPE]          = {{'i'},                      KEYS_PANELS,  legend_scope,     0,  "Count the legend over the whole run, or the view again"},
    [ACTION_CANCEL]         = {{ESCAPE_KEY},               KEYS_PANELS,  cancel,           0,  "Cancel a half-marked range, the panel, a range, the selection"},
    [ACTION_CLOSE]          = {{'q'},                      KEYS_PANELS,  close_or_quit,    0,  "Close the panel, else quit"},
    [ACTION_QUIT]           = {{CONTROL('C')},             KEYS_PANELS,  ask_terminal,     REQUEST_QUIT,    "Quit"},
    [ACTION_REPAINT]        = {{CONTROL('L')},             KEYS_PANELS,  ask_terminal,     REQUEST_REPAINT, "Repaint the screen"},
    [ACTION_SUSPEND]        = {{CONTROL('Z')},             KEYS_PANELS,  ask_terminal,     REQUEST_SUSPEND, "Suspend"},
};
/* clang-format on */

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
    static const char *const titles[KEY_GROUP_COUNT] = {"Time", "Cursor and selection", "Rows",
                                                        "What is drawn", "Panels and leaving"};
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
        {END_KEY, "End"},     {PAGE_UP_KEY, "PgUp"}, {PAGE_DOWN_KEY, "PgDn"},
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

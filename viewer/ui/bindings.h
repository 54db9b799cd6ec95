/* The one table of keys and commands. Dispatch, completion, the hints, the Help panel and --keys
 * all read it, and a test holds the man page to it. */
#ifndef VIEWER_UI_BINDINGS_H
#define VIEWER_UI_BINDINGS_H

#include "common/error.h"
#include "viewer/ui/commands/completion.h"

enum action {
    ACTION_NONE,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_PAN_LEFT,
    ACTION_PAN_RIGHT,
    ACTION_PAGE_LEFT,
    ACTION_PAGE_RIGHT,
    ACTION_RUN_START,
    ACTION_RUN_END,
    ACTION_FIT,
    ACTION_FIT_ALL,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_DOWN,
    ACTION_UP,
    ACTION_PREVIOUS_STATE,
    ACTION_NEXT_STATE,
    ACTION_PREVIOUS_ALIKE,
    ACTION_NEXT_ALIKE,
    ACTION_PARENT,
    ACTION_CHILD,
    ACTION_TO_SEND,
    ACTION_TO_RECEIVE,
    ACTION_NEXT_MESSAGE,
    ACTION_MARK_RANGE,
    ACTION_MARK_SELECTION,
    ACTION_CAUSE,
    ACTION_BOOKMARK,
    ACTION_NEXT_BOOKMARK,
    ACTION_FIND,
    ACTION_FIND_NEXT,
    ACTION_FIND_PREVIOUS,
    ACTION_FIND_CATEGORY,
    ACTION_LONGEST,
    ACTION_FILTER,
    ACTION_ROWS_IN,
    ACTION_ROWS_OUT,
    ACTION_FIRST_ROW,
    ACTION_LAST_ROW,
    ACTION_PAGE_DOWN,
    ACTION_PAGE_UP,
    ACTION_HALF_PAGE_DOWN,
    ACTION_HALF_PAGE_UP,
    ACTION_EXPAND,
    ACTION_EXPAND_ALL,
    ACTION_TAG,
    ACTION_REMOVE_ROWS,
    ACTION_RESTORE_ROWS,
    ACTION_MOVE_DOWN,
    ACTION_MOVE_UP,
    ACTION_PIN,
    ACTION_NEXT_MAP,
    ACTION_HIDE,
    ACTION_SHOW_ONLY,
    ACTION_SHOW_ALL,
    ACTION_CELL_MODE,
    ACTION_COLORING,
    ACTION_MESSAGE_MODE,
    ACTION_SHOW_PATH,
    ACTION_SIDEBAR,
    ACTION_ENTER,
    ACTION_SUMMARY,
    ACTION_LEGEND,
    ACTION_STATS,
    ACTION_HISTOGRAM,
    ACTION_MESSAGES,
    ACTION_WAITS,
    ACTION_PATH,
    ACTION_CLUSTERS,
    ACTION_FILE,
    ACTION_MATCHES,
    ACTION_HELP,
    ACTION_FOCUS,
    ACTION_SORT,
    ACTION_REVERSE_SORT,
    ACTION_SCOPE,
    ACTION_NEXT_PAGE,
    ACTION_EXPORT,
    ACTION_COPY,
    ACTION_COMMAND,
    ACTION_CANCEL,
    ACTION_CLOSE,
    ACTION_QUIT,
    ACTION_REPAINT,
    ACTION_SUSPEND,
    ACTION_COUNT,
};

enum key_group {
    KEYS_TIME,
    KEYS_CURSOR,
    KEYS_FIND,
    KEYS_ROWS,
    KEYS_PICTURE,
    KEYS_PANELS,
    KEY_GROUP_COUNT
};

enum { MOST_KEYS = 3 };

struct session;

struct binding {
    int keys[MOST_KEYS];
    const char *name; /* as a command */
    enum key_group group;
    void (*run)(struct session *session, int argument);
    int argument;
    const char *help;
};

/* A command that takes words. */
struct command {
    const char *name;
    const char *words; /* as its usage shows them */
    enum completion completion;
    bool (*run)(struct session *session, const char *words, struct error *err);
    bool acts_outside; /* of the view: it cannot be undone, and has no place in the config file */
    const char *help;
};

/* NULL past the last. */
const struct command *command_at(size_t index);

struct command_usage {
    char text[32];
};

/* ":rank N" */
struct command_usage usage_of(const struct command *command);

const struct binding *binding_of(enum action action);

enum action action_of_key(int key);
const char *key_group_title(enum key_group group);

struct key_names {
    char text[32];
};

/* Its first `most` keys: "w + =". */
struct key_names action_keys(enum action action, int most);

#endif

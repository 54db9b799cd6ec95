/* Which panel is open, and where the user is in each. */
#ifndef VIEWER_UI_PANELS_STATE_H
#define VIEWER_UI_PANELS_STATE_H

#include "viewer/analysis/ranking.h"
#include "viewer/ui/panels/scope.h"

enum panel_id {
    PANEL_NONE,
    PANEL_DETAIL,
    PANEL_SUMMARY,
    PANEL_LEGEND,
    PANEL_STATS,
    PANEL_HISTOGRAM,
    PANEL_MESSAGES,
    PANEL_WAITS,
    PANEL_PATH,
    PANEL_CLUSTERS,
    PANEL_FILE,
    PANEL_MATCHES,
    PANEL_HELP,
    PANEL_COUNT,
};

struct tree_line {
    struct slog2_node_head head;
    bool open;
    size_t drawables; /* known once it is open */
};

/* Where the user is in one table of an analysis. */
struct exhibit_place {
    int row, column, scroll;
    bool was_moved; /* until then, the cursor of a heat map is on the hottest cell */
    bool sort_chosen, reversed;
    int sort;
};

struct board_place {
    int page, focus;
    struct exhibit_place parts[MOST_PARTS];
};

/* A table's first rows in the order that was last shown. */
struct listing {
    const struct table *table;
    unsigned long edition;
    int column;
    bool falling;
    size_t *rows;
};

struct panel_state {
    enum panel_id open;
    enum panel_id before_help; /* whose keys Help lists first */
    bool focused, enlarged;
    struct sheet_place {
        int line, scroll;
    } places[PANEL_COUNT];
    struct panel_scope scope;

    struct kept_study *study; /* that the open panel shows, or NULL */
    struct board_place boards[PANEL_COUNT];
    struct listing listings[MOST_PARTS];
    int category; /* of the histogram, counted from 1; 0 lets it choose */
    int clusters;

    struct {
        enum measure measure;
        bool reversed;
    } legend;

    struct {
        unsigned flipped_sections; /* a bit for each that the user opened or closed */
        int open_map;              /* counted from 1; 0 for none */
        struct tree_line *tree;    /* the nodes that are listed, in order */
        size_t tree_count, tree_room;
    } file;
};

#endif

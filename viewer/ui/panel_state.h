/* Which panel is open, and where the user is in each. */
#ifndef VIEWER_UI_PANEL_STATE_H
#define VIEWER_UI_PANEL_STATE_H

#include "viewer/analysis/ranking.h"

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

struct panel_state {
    enum panel_id open;
    enum panel_id before_help; /* whose keys Help lists first */
    bool focused, enlarged;
    struct sheet_place {
        int line, scroll;
    } places[PANEL_COUNT];

    struct {
        enum measure measure;
        bool reversed, whole_run;
    } legend;

    struct {
        unsigned flipped_sections; /* a bit for each that the user opened or closed */
        int open_map;              /* counted from 1; 0 for none */
        struct tree_line *tree;    /* the nodes that are listed, in order */
        size_t tree_count, tree_room;
    } file;
};

#endif

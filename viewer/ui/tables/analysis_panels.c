/* The panels that show an analysis. */
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/panels/panel.h"
#include "viewer/ui/tables/board.h"

enum { MOST_CLUSTERS = 1000000 };

static void count(struct session *session)
{
    struct panel_state *panels = &session->panels;
    struct question question = session_question(session);
    if (session->view.has_selection && !panels->focused)
        panels->category = session->view.selection.category + 1;
    if (panels->open == PANEL_HISTOGRAM)
        question.category = panels->category - 1;
    if (panels->open == PANEL_CLUSTERS)
        question.clusters = panels->clusters;
    bool *searched = NULL;
    if (panels->open == PANEL_MATCHES) {
        if (session->search.terms[0] == '\0')
            return;
        memcpy(question.find, session->search.terms, sizeof question.find);
        question.range = session->trace->span;
        question.members = searched = view_rows_to_search(&session->view);
    }
    panels->study = studies_want(&session->studies, panel_by_id(panels->open)->analysis, &question);
    free(searched);
}

static void draw(struct session *session, const struct frame *frame)
{
    struct board board;
    board_open(&board, session, frame);
    board_draw(&board, frame, NONE, NONE);
    board_close(&board);
}

/* A board that is laid out but not shown, for its extents and the cursor's target. */
struct rehearsal {
    struct grid nowhere;
    struct frame frame;
    struct board board;
};

static struct exhibit *rehearse(struct rehearsal *rehearsal, struct session *session, int click_x,
                                int click_y)
{
    rehearsal->nowhere = (struct grid){0};
    rehearsal->frame = session_frame(session, &rehearsal->nowhere);
    board_open(&rehearsal->board, session, &rehearsal->frame);
    board_draw(&rehearsal->board, &rehearsal->frame, click_x, click_y);
    return board_focus(&rehearsal->board);
}

static void click(struct session *session, int x, int y)
{
    struct rehearsal rehearsal;
    rehearse(&rehearsal, session, x, y);
    board_close(&rehearsal.board);
}

/* Past its edge, the cursor goes to the next table: sideways always, and downwards if it is there.
 */
static void move(struct board *board, const struct exhibit *exhibit, int right, int down)
{
    struct exhibit_place *place = exhibit->place;
    int row = clamp_int(place->row + down, 0, exhibit->rows - 1);
    int column = clamp_int(place->column + right, 0, exhibit->columns - 1);
    int next = board->place->focus + (right + down > 0 ? 1 : -1);
    bool at_edge = row == place->row && column == place->column;
    if (at_edge && right != 0)
        board->place->focus = (next + board->count) % board->count;
    else if (at_edge && next >= 0 && next < board->count &&
             board->exhibits[next].area.y != exhibit->area.y)
        board->place->focus = next;
    place->was_moved = true;
    place->row = row;
    place->column = column;
}

static void follow(struct session *session, const struct exhibit *exhibit)
{
    struct panel_state *panels = &session->panels;
    if (!exhibit->leads_somewhere) {
        session_notice(session, "There is nothing here to go to.");
        return;
    }
    hold_scope(session);
    panels->enlarged = false;
    if (panels->open == PANEL_CLUSTERS && exhibit->target.category == NONE) {
        fold_by_clusters(session, panels->study->study);
        return;
    }
    session_refresh(session);
    go_to_place(session, exhibit->target);
}

static bool act_on(struct session *session, struct board *board, const struct exhibit *exhibit,
                   enum action action)
{
    int category = exhibit->leads_somewhere ? exhibit->target.category : NONE;
    int lines = lines_moved_by(action, exhibit->rows, exhibit->page_rows);
    if (lines != 0)
        move(board, exhibit, 0, lines);
    else if (action == ACTION_LEFT || action == ACTION_RIGHT)
        move(board, exhibit, action == ACTION_LEFT ? -1 : 1, 0);
    else if (action == ACTION_SORT || action == ACTION_REVERSE_SORT)
        list_sort(exhibit, action == ACTION_REVERSE_SORT);
    else if (action == ACTION_ENTER)
        follow(session, exhibit);
    else if ((action == ACTION_HIDE || action == ACTION_SHOW_ONLY) && category != NONE)
        hide_category(session, category, action == ACTION_SHOW_ONLY);
    else if (action == ACTION_TAG && exhibit->leads_somewhere && exhibit->target.timeline != NONE) {
        hold_scope(session);
        session->view.tagged[exhibit->target.timeline] ^= true;
    } else {
        if (action == ACTION_HISTOGRAM && category != NONE &&
            session->panels.open != PANEL_HISTOGRAM)
            session->panels.category = category + 1;
        return false;
    }
    return true;
}

static bool act(struct session *session, enum action action, struct target unused)
{
    (void)unused;
    bool moves = action >= ACTION_LEFT && action <= ACTION_UP;
    /* A key that is typed ahead is meant for the table, which a small trace has at once. */
    if ((moves || action == ACTION_ENTER) && session->panels.study &&
        session->panels.study->edition == 0)
        studies_work(&session->studies, clock_seconds() + FRAME_BUDGET);
    struct rehearsal rehearsal;
    const struct exhibit *exhibit = rehearse(&rehearsal, session, NONE, NONE);
    bool taken = exhibit ? act_on(session, &rehearsal.board, exhibit, action) : moves;
    board_close(&rehearsal.board);
    return taken;
}

static void note(struct session *session, char *text, size_t room)
{
    if (session->panels.open != PANEL_MATCHES)
        snprintf(text, room, "scope: %s", scope_name(session));
}

void next_page(struct session *session, int unused)
{
    (void)unused;
    const struct panel *panel = panel_by_id(session->panels.open);
    if (!panel || !panel->analysis || panel->analysis->page_count == 1) {
        session_notice(session,
                       "t turns the pages of Stats (3) and other panels that have several.");
        return;
    }
    struct board_place *place = &session->panels.boards[session->panels.open];
    *place = (struct board_place){.page = (place->page + 1) % panel->analysis->page_count};
}

bool set_clusters(struct session *session, const char *words, struct error *err)
{
    char *end;
    long count = strtol(words, &end, 10);
    if (*end != '\0' || count < 0 || count > MOST_CLUSTERS)
        return error_set(err, "give a number of clusters, or 0 to let the traffic decide");
    session->panels.clusters = (int)count;
    if (session->panels.open != PANEL_CLUSTERS)
        toggle_panel(session, PANEL_CLUSTERS);
    return true;
}

const struct study *panel_study(struct session *session, int *table)
{
    if (!session->panels.study)
        return NULL;
    const struct study *study = session->panels.study->study;
    struct rehearsal rehearsal;
    const struct exhibit *exhibit = rehearse(&rehearsal, session, NONE, NONE);
    int page = session->panels.boards[session->panels.open].page;
    *table = exhibit ? exhibit->part.table : study->analysis->pages[page].parts[0].table;
    board_close(&rehearsal.board);
    return study;
}

#define COMMON_HINTS                                                                               \
    {{ACTION_CANCEL}, "close"}, {{ACTION_EXPAND}, "enlarge"}, {{ACTION_SORT}, "sort"},             \
        {{ACTION_SCOPE}, "scope"}, {{ACTION_EXPORT}, "export"}, {{ACTION_FOCUS}, "timeline"},

static const struct key_hint page_hints[] = {{{ACTION_DOWN, ACTION_UP}, "move"},
                                             {{ACTION_ENTER}, "show"},
                                             {{ACTION_NEXT_PAGE}, "next page"},
                                             COMMON_HINTS{{0}, NULL}};
static const struct key_hint table_hints[] = {{{ACTION_DOWN, ACTION_UP}, "move"},
                                              {{ACTION_LEFT, ACTION_RIGHT}, "table"},
                                              {{ACTION_ENTER}, "show"},
                                              COMMON_HINTS{{0}, NULL}};
static const struct key_hint paged_table_hints[] = {{{ACTION_DOWN, ACTION_UP}, "move"},
                                                    {{ACTION_LEFT, ACTION_RIGHT}, "table"},
                                                    {{ACTION_ENTER}, "show"},
                                                    {{ACTION_NEXT_PAGE}, "next page"},
                                                    COMMON_HINTS{{0}, NULL}};
static const struct key_hint cluster_hints[] = {{{ACTION_DOWN, ACTION_UP}, "move"},
                                                {{ACTION_ENTER}, "fold by these"},
                                                {{ACTION_NEXT_PAGE}, "next page"},
                                                COMMON_HINTS{{0}, NULL}};

#define ANALYSIS_PANEL(name, key, its_analysis, its_hints)                                         \
    {                                                                                              \
        .title = (name), .opener = (key), .size = PANEL_NORMAL, .hints = (its_hints),              \
        .analysis = &(its_analysis), .draw = draw, .click = click, .act = act, .count = count,     \
        .note = note                                                                               \
    }

const struct panel summary_panel =
    ANALYSIS_PANEL("Summary", ACTION_SUMMARY, summary_analysis, table_hints);
const struct panel stats_panel = ANALYSIS_PANEL("Stats", ACTION_STATS, stats_analysis, page_hints);
const struct panel histogram_panel =
    ANALYSIS_PANEL("Histogram", ACTION_HISTOGRAM, histogram_analysis, page_hints);
const struct panel messages_panel =
    ANALYSIS_PANEL("Messages", ACTION_MESSAGES, messages_analysis, paged_table_hints);
const struct panel waits_panel =
    ANALYSIS_PANEL("Waits", ACTION_WAITS, waits_analysis, paged_table_hints);
const struct panel path_panel = ANALYSIS_PANEL("Path", ACTION_PATH, path_analysis, table_hints);
const struct panel clusters_panel =
    ANALYSIS_PANEL("Clusters", ACTION_CLUSTERS, clusters_analysis, cluster_hints);
const struct panel matches_panel =
    ANALYSIS_PANEL("Matches", ACTION_MATCHES, matches_analysis, table_hints);

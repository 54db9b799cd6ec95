/* Sorting rows by a figure, which may take a study to find, and folding them by cluster. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/analysis/clusters/clusters.h"
#include "viewer/analysis/waits/waits.h"
#include "viewer/ui/arrange.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/panels/panel.h"

static int compare_by_key(const void *left, const void *right, void *context)
{
    const double *keys = context;
    int a = *(const int *)left;
    int b = *(const int *)right;
    return keys[a] != keys[b] ? (keys[a] < keys[b] ? -1 : 1) : a - b;
}

/* Sorts the rows below the pinned ones by rising key, and shows the first of them. */
static void sort_rows(struct view *view, double *keys, struct row_order order)
{
    int *listing = view_listing(view);
    for (int timeline = 0; order.reversed && timeline < view->timelines->count; timeline++)
        keys[timeline] = -keys[timeline];
    qsort_r(listing + view->pinned, (size_t)(view->order_count - view->pinned), sizeof *listing,
            compare_by_key, keys);
    view_use_listing(view, listing, view->order_count, view->pinned);
    view_show_rows(view, 0, view->count);
    view->ordered = (struct row_order){order.by, order.reversed, false};
    free(view->cluster);
    view->cluster = NULL;
    free(listing);
}

static void read_waiting(const struct study *study, double *keys)
{
    const struct table *ranks = &study->answer.tables[WAITS_RANKS];
    for (size_t row = 0; row < ranks->row_count; row++)
        keys[(size_t)table_value(ranks, row, WAITING_RANK)] =
            -table_value(ranks, row, WAITING_TIME);
}

/* By behaviour, and within that by dependency. */
static void read_clusters(const struct study *study, double *keys)
{
    const struct cluster_graph *alike = clusters_graph(study, CLUSTERS_BY_BEHAVIOUR);
    const struct cluster_graph *linked = clusters_graph(study, CLUSTERS_BY_DEPENDENCY);
    for (int i = 0; i < alike->node_count; i++)
        keys[alike->nodes[i].subject] =
            (double)alike->nodes[i].cluster * linked->cluster_count + linked->nodes[i].cluster;
}

static double *read_keys(struct session *session, enum row_measure by)
{
    int count = session->view.timelines->count;
    double *keys = must_allocate((size_t)count, sizeof *keys);
    if (by == ORDER_WAITING)
        read_waiting(session->arranging.study, keys);
    else if (by == ORDER_CLUSTER)
        read_clusters(session->arranging.study, keys);
    const double *busy =
        by == ORDER_BUSY ? scene_survey(&session->scene, SCOPE_VIEW)->balance.busy : NULL;
    for (int timeline = 0; timeline < count && (busy || by == ORDER_RANK); timeline++)
        keys[timeline] = busy ? -busy[timeline] : timeline;
    return keys;
}

static void apply_order(struct session *session)
{
    static const char *const ends[ROW_MEASURES][2] = {
        [ORDER_RANK] = {"", ", highest first"},
        [ORDER_BUSY] = {", most first", ", least first"},
        [ORDER_WAITING] = {", longest first", ", shortest first"},
        [ORDER_CLUSTER] = {" of behaviour, then of dependency", ", last first"},
    };
    struct row_order order = session->view.ordered;
    double *keys = read_keys(session, order.by);
    sort_rows(&session->view, keys, order);
    free(keys);
    session_notice(session, "Rows are ordered by %s%s.", row_order_names[order.by],
                   ends[order.by][order.reversed]);
}

static void ask_for_order(struct session *session, enum row_measure by, bool reversed)
{
    session->view.ordered = (struct row_order){by, reversed, true};
    if (by == ORDER_RANK)
        apply_order(session);
    else
        session_notice(session, "Ordering rows by %s… Esc stops.", row_order_names[by]);
}

void order_rows(struct session *session, int reverse)
{
    struct row_order now = session->view.ordered;
    if (reverse)
        ask_for_order(session, now.by, !now.reversed);
    else
        ask_for_order(session, (now.by + 1) % ROW_MEASURES, false);
}

bool set_order(struct session *session, const char *words, struct error *err)
{
    size_t length = strcspn(words, " \t");
    const char *rest = words + length + strspn(words + length, " \t");
    bool reversed = strcasecmp(rest, "reverse") == 0;
    int by = choice_named(row_order_names, words, length);
    if (by == NONE || !(reversed || *rest == '\0'))
        return error_set(err, "give rank, busy, waiting or cluster, and perhaps reverse");
    ask_for_order(session, (enum row_measure)by, reversed);
    return true;
}

void arranging_refresh(struct session *session)
{
    struct row_order order = session->view.ordered;
    session->arranging.study = NULL;
    if (!order.pending || (order.by != ORDER_WAITING && order.by != ORDER_CLUSTER))
        return;
    struct question question = session_question(session);
    question.members = NULL; /* rows outside the window are sorted too */
    question.clusters = order.by == ORDER_CLUSTER ? session->panels.clusters : 0;
    const struct analysis *analysis =
        order.by == ORDER_WAITING ? &waits_analysis : &clusters_analysis;
    struct kept_study *kept = studies_want(&session->studies, analysis, &question);
    kept->stopped = false;
    session->arranging.study = kept->study;
}

static bool has_figures(const struct session *session)
{
    if (session->view.ordered.by == ORDER_BUSY)
        return scene_rows_are_final(&session->scene);
    return session->arranging.study && study_is_done(session->arranging.study);
}

bool arranging_work(struct session *session, double deadline)
{
    (void)deadline;
    if (!session->view.ordered.pending || !has_figures(session))
        return false;
    apply_order(session);
    session_refresh(session);
    return true;
}

bool arranging_is_done(const struct session *session)
{
    return !session->view.ordered.pending;
}

bool arranging_stop(struct session *session)
{
    if (!session->view.ordered.pending)
        return false;
    session->view.ordered.pending = false;
    session_notice(session, "The rows stay as they are.");
    return true;
}

/* Timelines outside the study go last, in cluster 0. */
static void make_folds(struct view *view, const struct cluster_graph *ranks)
{
    size_t count = (size_t)view->timelines->count;
    int *cluster = must_allocate(count, sizeof *cluster);
    double *keys = must_allocate(count, sizeof *keys);
    for (int i = 0; i < ranks->node_count; i++)
        cluster[ranks->nodes[i].subject] = ranks->nodes[i].cluster;
    for (size_t timeline = 0; timeline < count; timeline++)
        keys[timeline] = cluster[timeline] > 0 ? (double)cluster[timeline] : (double)INFINITY;
    sort_rows(view, keys, (struct row_order){.by = ORDER_CLUSTER});
    view_show_rows(view, 0, view->order_count);
    view->cluster = cluster;
    free(keys);
}

void fold_by_clusters(struct session *session, const struct study *study)
{
    int table = CLUSTERS_BY_BEHAVIOUR;
    bool by_dependency = panel_study(session, &table) == study && table != CLUSTERS_BY_BEHAVIOUR;
    const char *kind = by_dependency ? "dependency" : "behaviour";
    const struct cluster_graph *ranks =
        clusters_graph(study, by_dependency ? CLUSTERS_BY_DEPENDENCY : CLUSTERS_BY_BEHAVIOUR);
    if (!ranks) {
        session_notice(session, "The clusters are not known yet.");
    } else if (ranks->cluster_count < 2) {
        session_notice(session, "By %s, all %ss are in one cluster.", kind,
                       session->view.timelines->noun);
    } else {
        make_folds(&session->view, ranks);
        session_notice(session, "Rows are the %d clusters by %s. Enter opens one; R ends this.",
                       ranks->cluster_count, kind);
    }
}

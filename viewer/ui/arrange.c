/* Tagging, removing, moving and pinning rows. */
#include "viewer/ui/arrange.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/ui/actions/actions.h"

struct choice {
    bool *has; /* by timeline */
    int count;
};

static struct choice choose_cursor_row(const struct session *session)
{
    const struct view *view = &session->view;
    struct row row = scene_row_at_cursor(&session->scene);
    bool *has = must_allocate((size_t)view->timelines->count, sizeof *has);
    for (int member = row.first; member < row.first + row.count; member++)
        has[view->order[view->first + member]] = true;
    return (struct choice){has, row.count};
}

static struct choice choose(const struct session *session)
{
    const struct view *view = &session->view;
    int tagged = view_tagged_count(view);
    if (tagged == 0)
        return choose_cursor_row(session);
    return (struct choice){
        must_copy(view->tagged, (size_t)view->timelines->count, sizeof *view->tagged), tagged};
}

/* "rank 8", "ranks 0-7,12" */
static struct row_name name_choice(const struct view *view, const bool *has)
{
    int *members = must_allocate((size_t)view->timelines->count, sizeof *members);
    int count = 0;
    for (int timeline = 0; timeline < view->timelines->count; timeline++)
        if (has[timeline])
            members[count++] = timeline;
    char list[28];
    timelines_list(view->timelines, members, count, list, sizeof list);
    free(members);
    struct row_name name;
    snprintf(name.text, sizeof name.text, "%s%s %s", view->timelines->noun, count > 1 ? "s" : "",
             list);
    return name;
}

bool untag_rows(struct session *session)
{
    struct view *view = &session->view;
    bool any = view_tagged_count(view) > 0;
    memset(view->tagged, 0, (size_t)view->timelines->count * sizeof *view->tagged);
    return any;
}

void tag_row(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    session_show_cursor(session);
    struct row row = scene_row_at_cursor(&session->scene);
    const int *members = &view->order[view->first + row.first];
    bool were_all = true;
    for (int i = 0; i < row.count; i++)
        were_all &= view->tagged[members[i]];
    for (int i = 0; i < row.count; i++)
        view->tagged[members[i]] = !were_all;
    if (view_tagged_count(view) > 0)
        session_notice(session, "Tagged %s: r removes, p pins, J K move.",
                       name_choice(view, view->tagged).text);
}

void remove_rows(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    session_show_cursor(session);
    struct choice choice = choose(session);
    struct row_name name = name_choice(view, choice.has);
    for (int timeline = 0; timeline < view->timelines->count; timeline++)
        choice.has[timeline] = !choice.has[timeline];
    if (view_keep_timelines(view, choice.has)) {
        untag_rows(session);
        session_point(session);
        session_notice(session, "Removed %s. R restores all rows.", name.text);
    } else {
        session_notice(session, "One row has to stay.");
    }
    free(choice.has);
}

/* Moves each chosen timeline past `steps` of the others, as far as there are any. */
static void shift_among(int *listing, int count, const bool *chosen, int steps)
{
    int *before = must_copy(listing, (size_t)count, sizeof *before);
    int others = 0;
    for (int i = 0; i < count; i++) {
        others += !chosen[before[i]];
        listing[i] = NONE;
    }
    for (int i = 0, moved = 0; i < count; i++)
        if (chosen[before[i]]) {
            listing[clamp_int(i - moved + steps, 0, others) + moved] = before[i];
            moved++;
        }
    for (int from = 0, to = 0; from < count; from++) {
        if (chosen[before[from]])
            continue;
        while (listing[to] != NONE)
            to++;
        listing[to] = before[from];
    }
    free(before);
}

/* Pinned rows move among themselves, and so do the rest. */
static void shift(struct view *view, const bool *chosen, int steps)
{
    int *listing = view_listing(view);
    shift_among(listing, view->pinned, chosen, steps);
    shift_among(listing + view->pinned, view->order_count - view->pinned, chosen, steps);
    view_use_listing(view, listing, view->order_count, view->pinned);
    view->ordered.pending = false;
    free(listing);
}

/* How many timelines make up the next row in that direction. */
static int neighbour_size(const struct session *session, int direction)
{
    const struct row_set *shown = &session->scene.rows;
    struct row own = scene_row_at_cursor(&session->scene);
    int member = direction > 0 ? own.first + own.count : own.first - 1;
    if (own.first < session->view.pinned)
        return 1;
    for (const struct row *row = shown->items; row < shown->items + shown->count; row++)
        if (member >= row->first && member < row->first + row->count)
            return row->count;
    return shown->fold;
}

void shift_rows(struct session *session, int direction)
{
    session_show_cursor(session);
    struct choice choice = choose(session);
    shift(&session->view, choice.has, direction * neighbour_size(session, direction));
    free(choice.has);
}

void drag_rows(struct session *session, int row)
{
    struct view *view = &session->view;
    struct row from = scene_row_at_cursor(&session->scene);
    struct row to = session->scene.rows.items[row];
    struct choice choice =
        view->tagged[view_cursor_timeline(view)] ? choose(session) : choose_cursor_row(session);
    bool down = to.first > from.first;
    int passed = 0;
    for (int member = down ? from.first : to.first;
         member < (down ? to.first + to.count : from.first); member++)
        passed += !choice.has[view->order[view->first + member]];
    if (passed > 0)
        shift(view, choice.has, down ? passed : -passed);
    free(choice.has);
}

/* Each that is let go returns to before the first timeline that comes after it. */
static void unpin(struct view *view, const bool *chosen)
{
    int *listing = view_listing(view);
    int pinned = view->pinned;
    for (int i = view->pinned - 1; i >= 0; i--) {
        int timeline = listing[i];
        if (!chosen[timeline])
            continue;
        pinned--;
        int at = i;
        for (; at + 1 < view->order_count && (at < pinned || listing[at + 1] < timeline); at++)
            listing[at] = listing[at + 1];
        listing[at] = timeline;
    }
    view_use_listing(view, listing, view->order_count, pinned);
    free(listing);
}

static void pin(struct view *view, const bool *chosen, int pinned)
{
    int *listing = view_listing(view);
    shift_among(listing + view->pinned, view->order_count - view->pinned, chosen,
                -view->order_count);
    view_use_listing(view, listing, view->order_count, pinned);
    view->cursor.part = max_int(view->cursor.part, 0);
    free(listing);
}

void pin_rows(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    session_show_cursor(session);
    struct choice choice = choose(session);
    int pinned = view->pinned + choice.count;
    for (int member = 0; member < view->pinned; member++)
        pinned -= choice.has[view->order[view->first + member]];
    int most = max_int(session->scene.layout.fold_height / 2, 1);
    if (pinned == view->pinned) {
        unpin(view, choice.has);
        untag_rows(session);
        session_notice(session, "Unpinned %s.", name_choice(view, choice.has).text);
    } else if (pinned > most) {
        session_notice(session, "There is room to pin %d of the %ss, not %d.", most,
                       view->timelines->noun, pinned);
    } else {
        pin(view, choice.has, pinned);
        untag_rows(session);
        session_notice(session, "Pinned %s to the top.", name_choice(view, choice.has).text);
    }
    free(choice.has);
}

/* :rows, :rank, :ranks and :map */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/number_list.h"
#include "viewer/ui/actions/actions.h"

static bool lacks(const struct timelines *timelines, const char *words, struct error *err)
{
    return error_set(err, "there is no %s %s; they go from %s to %s", timelines->noun, words,
                     timelines->items[0].label, timelines->items[timelines->count - 1].label);
}

static bool read_number(const char *words, long *number)
{
    char *end;
    *number = strtol(words, &end, 10);
    return end != words && *end == '\0';
}

bool set_row_count(struct session *session, const char *words, struct error *err)
{
    struct view *view = &session->view;
    long count = view->order_count;
    if (strcasecmp(words, "all") != 0 && (!read_number(words, &count) || count < 1))
        return error_set(err, "give how many %ss to show, or all", view->timelines->noun);
    int timeline = view_cursor_timeline(view);
    view_show_rows(view, view->first, count < view->order_count ? (int)count : view->order_count);
    if (view->cursor.shown)
        view_scroll_to(view, timeline);
    return true;
}

/* By its label, or else the first of a rank's threads or lines. */
static int timeline_named(const struct timelines *timelines, const char *words)
{
    for (int i = 0; i < timelines->count; i++)
        if (strcmp(timelines->items[i].label, words) == 0)
            return i;
    long rank;
    for (int i = 0; i < timelines->count && read_number(words, &rank); i++)
        if (timelines->items[i].rank == rank)
            return i;
    return NONE;
}

bool go_to_rank(struct session *session, const char *words, struct error *err)
{
    int timeline = timeline_named(session->view.timelines, words);
    if (timeline == NONE)
        return lacks(session->view.timelines, words, err);
    reveal_timeline(session, timeline);
    session_point(session);
    return true;
}

bool keep_ranks(struct session *session, const char *words, struct error *err)
{
    if (strcasecmp(words, "all") == 0) {
        view_show_all_rows(&session->view);
        return true;
    }
    if (!number_list_is_valid(words))
        return error_set(err, "give numbers and ranges, as in :ranks 0-15,32, or all");
    return view_keep_ranks(&session->view, words) || lacks(session->view.timelines, words, err);
}

bool choose_map(struct session *session, const char *words, struct error *err)
{
    size_t count;
    const struct slog2_map *maps = slog2_maps(session->trace->file, &count);
    char *end;
    unsigned long number = strtoul(words, &end, 10);
    char titles[ERROR_SIZE / 2] = "";
    for (size_t i = 0; i < count; i++) {
        if (*end == '\0' && end != words ? number == i : strcasestr(maps[i].title, words) != NULL) {
            view_use_map(&session->view, (int)i);
            return true;
        }
        size_t used = strlen(titles);
        snprintf(titles + used, sizeof titles - used, "%s%zu %s", i > 0 ? ", " : "", i,
                 maps[i].title);
    }
    return error_set(err, "no view map \"%s\"; it has %s", words, count > 0 ? titles : "none");
}

/* Modes of drawing: who wins a cell, what colours mean, the filter and the critical path. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "viewer/analysis/find/find.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/commands/words.h"

enum { DEEPEST = 1000 };

static void use_cell_mode(struct session *session, enum cell_mode mode)
{
    static const char *const meanings[CELL_MODES] = {
        "Mix: a crowded cell shows its MPI share as a bar.",
        "Dominant: a crowded cell shows the state that fills most of it.",
        "Outer: the outermost states, with all that is inside them. :depth N goes deeper.",
        "Rare: of the states that begin in a cell, the kind with the fewest calls shows.",
    };
    session->view.picture.cells = mode;
    session_notice(session, "%s", meanings[mode]);
}

static void use_coloring(struct session *session, enum coloring coloring)
{
    static const char *const meanings[COLORINGS] = {
        "Colours are categories.",
        "Colours are classes of calls.",
        "Colours tell waiting for another rank from the rest of a call.",
        "Colours are how long each state lasts.",
    };
    bool needs_mpi = coloring == COLORING_CLASS || coloring == COLORING_WAITING;
    session->view.picture.coloring = coloring;
    session_notice(session, "%s%s", meanings[coloring],
                   needs_mpi && !session->trace->has_mpi ? " This trace names no MPI calls." : "");
}

void next_cell_mode(struct session *session, int unused)
{
    (void)unused;
    use_cell_mode(session, (session->view.picture.cells + 1) % CELL_MODES);
}

void next_coloring(struct session *session, int unused)
{
    (void)unused;
    use_coloring(session, (session->view.picture.coloring + 1) % COLORINGS);
}

bool set_cell_mode(struct session *session, const char *words, struct error *err)
{
    int mode = choice_named(cell_mode_names, words, strlen(words));
    if (mode == NONE)
        return error_set(err, "cells takes mix, dominant, outer or rare, not '%s'", words);
    use_cell_mode(session, (enum cell_mode)mode);
    return true;
}

bool set_coloring(struct session *session, const char *words, struct error *err)
{
    int coloring = choice_named(coloring_names, words, strlen(words));
    if (coloring == NONE)
        return error_set(err, "coloring takes category, class, waiting or duration, not '%s'",
                         words);
    use_coloring(session, (enum coloring)coloring);
    return true;
}

bool set_depth(struct session *session, const char *words, struct error *err)
{
    struct picture *picture = &session->view.picture;
    char *end;
    long depth = strtol(words, &end, 10);
    if (end == words || *end != '\0' || depth < 0 || depth > DEEPEST)
        return error_set(
            err, "depth takes a number from 1 (the outermost states) to %d, or 0 for all", DEEPEST);
    picture->depth = (int)depth;
    if (depth > 0)
        picture->cells = CELLS_OUTER;
    else if (picture->cells == CELLS_OUTER)
        picture->cells = CELLS_MIX;
    return true;
}

void toggle_path(struct session *session, int unused)
{
    (void)unused;
    struct picture *picture = &session->view.picture;
    bool was_stopped = session->overlays.feeds[OVERLAY_PATH].source &&
                       session->overlays.feeds[OVERLAY_PATH].source->stopped;
    if (picture->shows_path && was_stopped && studies_resume(&session->studies))
        return;
    picture->shows_path = !picture->shows_path;
    if (session->panels.open == PANEL_PATH)
        session_notice(session, "The path %s when its panel is closed.",
                       picture->shows_path ? "will stay" : "will go");
}

static bool check_terms(const struct view *view, const char *terms, struct error *err)
{
    struct find find;
    if (!find_parse(&find, terms, err))
        return false;
    struct finder *finder = finder_new(&find, view->trace, view->timelines, NULL);
    bool can_match = finder_can_match(finder, err);
    finder_free(finder);
    return can_match;
}

bool set_filter(struct session *session, const char *words, struct error *err)
{
    struct picture *picture = &session->view.picture;
    if (words[0] != '\0' && !check_terms(&session->view, words, err))
        return false;
    snprintf(picture->filter, sizeof picture->filter, "%s", words);
    if (words[0] != '\0')
        session_notice(session, "Only what matches is shown. Press X to show all.");
    return true;
}

void ask_filter(struct session *session, int unused)
{
    (void)unused;
    prompt_open(session, '&', NULL, set_filter);
}

#include "viewer/ui/tables/board.h"

#include "viewer/ui/panels/panel.h"
#include "viewer/ui/tables/tiling.h"

enum { MOST_HEADLINE_LINES = 2, ROOM_FOR_AIR = 11, LINES_FOR_EACH_CAVEAT_LINE = 5 };

#define MORE_CAVEATS "… z shows all"

static const struct column bookmark_columns[] = {
    {NULL, "bookmark", UNIT_TIME, 0},
    {NULL, "rank", UNIT_TIMELINE, 0},
};
static const struct table_layout bookmark_layout = TABLE_LAYOUT("bookmarks", bookmark_columns);

static void list_bookmarks(struct table *table, const struct view *view)
{
    for (int i = 0; i < view->bookmarks.count; i++) {
        const struct bookmark *mark = &view->bookmarks.items[i];
        struct place place = place_of(timeline_of(view->timelines, mark->line), NONE);
        place.span = (struct slog2_span){mark->time, mark->time};
        table_add(table, place, (double[]){mark->time, value_of(place.timeline)});
    }
}

/* An empty table is left out, but keeps its slot: another's sorting would not fit its columns. */
static void add_exhibit(struct board *board, struct exhibit exhibit, const struct table *table,
                        struct part part, int slot, struct listing *listings)
{
    if (table->row_count == 0 || board->count == MOST_PARTS)
        return;
    exhibit.table = table;
    exhibit.part = part;
    exhibit.place = &board->place->parts[slot];
    exhibit.listing = &listings[slot];
    board->exhibits[board->count++] = exhibit;
}

void board_open(struct board *board, struct session *session, const struct frame *frame)
{
    struct panel_state *panels = &session->panels;
    *board = (struct board){.kept = panels->study,
                            .place = &panels->boards[panels->open],
                            .bookmarks.layout = &bookmark_layout};
    struct question question = session_question(session);
    struct exhibit common = {.frame = frame, .click_x = NONE, .click_y = NONE};
    if (board->kept) {
        const struct study *study = board->kept->study;
        const struct page *page = &study->analysis->pages[board->place->page];
        question = study->question;
        common.edition = board->kept->edition;
        common.is_partial = !study_is_done(study);
        common.question = question;
        for (int i = 0; i < MOST_PARTS && page->parts[i].form != FORM_NONE; i++)
            add_exhibit(board, common, &study->answer.tables[page->parts[i].table], page->parts[i],
                        i, panels->listings);
    }
    if (panels->open == PANEL_MATCHES) {
        list_bookmarks(&board->bookmarks, &session->view);
        common.question = question;
        common.edition = ++session->studies.editions;
        add_exhibit(board, common, &board->bookmarks, (struct part){FORM_LIST, 0, NONE, false},
                    MOST_PARTS - 1, panels->listings);
    }
    board->place->focus = clamp_int(board->place->focus, 0, board->count - 1);
    if (board->count > 0)
        board_focus(board)->has_focus = panels->focused;
}

void board_close(struct board *board)
{
    table_free(&board->bookmarks);
}

/* Wraps within the area, and returns how many lines that took. */
static int write_sentence(struct grid *grid, struct rect area, struct style style, const char *text)
{
    int line = 0;
    for (; *text != '\0' && line < area.height; line++) {
        struct pen pen = pen_in(grid, area, line);
        if (line + 1 < area.height)
            text = pen_words(&pen, style, text);
        else
            pen_text(&pen, style, text);
    }
    return line;
}

static int draw_headline(const struct board *board, const struct frame *frame, struct rect area)
{
    const struct study *study = board->kept ? board->kept->study : NULL;
    enum role role = ROLE_FAINT;
    char progress[96];
    const char *text = "Nothing has been searched for. Press / to find, and m to set a bookmark.";
    if (study && study->answer.failure.text[0] != '\0') {
        role = ROLE_ALERT;
        text = study->answer.failure.text;
    } else if (study && study_is_done(study)) {
        role = ROLE_STRONG;
        text = study->answer.headline.text;
    } else if (study) {
        snprintf(progress, sizeof progress,
                 board->kept->stopped ? "Stopped at %.0f%%. Press the panel's key to go on."
                                      : "Reading: %.0f%%. Esc stops.",
                 floor(100 * study->progress));
        role = ROLE_ACCENT;
        text = progress;
    }
    if (board->count > 0)
        area.height = min_int(area.height / 3, MOST_HEADLINE_LINES);
    return write_sentence(frame->grid, area, frame_style(frame, role), text);
}

/* Writes them from the area's top, and returns how many lines that took. */
static int write_caveats(const struct answer *answer, struct grid *grid, struct rect area,
                         struct style style)
{
    int used = 0;
    for (size_t i = 0; i < answer->caveat_count; i++)
        used += write_sentence(grid,
                               (struct rect){area.x, area.y + used, area.width, area.height - used},
                               style, answer->caveats[i].text);
    return used;
}

/* At the foot of the area. */
static int draw_caveats(const struct board *board, const struct frame *frame, struct rect area)
{
    if (!board->kept || !study_is_done(board->kept->study))
        return 0;
    const struct answer *answer = &board->kept->study->answer;
    struct style style = frame_style(frame, ROLE_FAINT);
    struct rect foot = area;
    int wanted = write_caveats(answer, &(struct grid){0}, foot, style);
    bool is_enlarged = frame->layout->panel.y <= 1;
    int room = area.height / (is_enlarged ? 2 : LINES_FOR_EACH_CAVEAT_LINE);
    foot.height = board->count > 0 ? min_int(wanted, room) : wanted;
    foot.y += area.height - foot.height;
    write_caveats(answer, frame->grid, foot, style);
    if (foot.height > 0 && foot.height < wanted && !is_enlarged) {
        struct pen pen = pen_in(frame->grid, foot, foot.height - 1);
        pen.x = pen.right - text_width(MORE_CAVEATS);
        pen_text(&pen, style, MORE_CAVEATS);
    }
    return foot.height;
}

void board_draw(struct board *board, const struct frame *frame, int click_x, int click_y)
{
    struct rect area = panel_inside(frame->layout);
    int top = draw_headline(board, frame, area);
    area.height -= top;
    area.height -=
        draw_caveats(board, frame, (struct rect){area.x, area.y + top, area.width, area.height});
    bool airy = area.height >= ROOM_FOR_AIR && board->exhibits[0].part.form != FORM_MATRIX;
    area.y += top + airy;
    area.height -= airy;
    if (board->count == 0)
        return;
    tile_exhibits(board->exhibits, board->count, board->place->focus, area);
    for (int i = 0; i < board->count; i++) {
        struct exhibit *exhibit = &board->exhibits[i];
        exhibit->click_x = click_x;
        exhibit->click_y = click_y;
        if (exhibit_is_clicked(exhibit, exhibit->area))
            board->place->focus = i;
        if (exhibit->area.height > 0)
            form_of(exhibit)->draw(exhibit);
    }
}

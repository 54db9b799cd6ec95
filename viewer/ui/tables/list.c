/* A table as rows and columns, with a bar for its measure. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/ui/panels/sheet.h"
#include "viewer/ui/tables/exhibit.h"

enum {
    MOST_LISTED = 5000,
    MEASURED_ROWS = 200,
    MOST_COLUMNS = 24,
    GAP = 2,
    SWATCH_WIDTH = 3,
    BAR_WIDTH = 14,
    LEAST_WORDS = 8,
    READABLE_WORDS = 26,
    WIDEST_NAME = 48,
    DEEPEST_INDENT = 24,
    MOST_LINES_A_ROW = 4,
};

struct widths {
    int of[MOST_COLUMNS]; /* 0 for one that is left out */
    int bar;
    int wrapped; /* the column of sentences that goes on in further lines, or NONE */
};

static int column_count(const struct exhibit *exhibit)
{
    return min_int(exhibit->table->layout->column_count, MOST_COLUMNS);
}

static int sort_column(const struct exhibit *exhibit)
{
    if (exhibit->place->sort_chosen)
        return exhibit->place->sort;
    return exhibit->part.sorted ? exhibit->part.measure : NONE;
}

static bool sorts_falling(const struct exhibit *exhibit, int column)
{
    enum unit unit = exhibit_column(exhibit, column)->unit;
    bool is_amount = unit >= UNIT_COUNT && unit != UNIT_TIME;
    return is_amount != exhibit->place->reversed;
}

static int listed_count(const struct exhibit *exhibit)
{
    return exhibit->table->row_count < MOST_LISTED ? (int)exhibit->table->row_count : MOST_LISTED;
}

static size_t listed_row(const struct exhibit *exhibit, int at)
{
    struct listing *listing = exhibit->listing;
    int column = sort_column(exhibit);
    if (column == NONE)
        return exhibit->place->reversed ? exhibit->table->row_count - 1 - (size_t)at : (size_t)at;
    bool falling = sorts_falling(exhibit, column);
    if (listing->table != exhibit->table || listing->edition != exhibit->edition ||
        listing->column != column || listing->falling != falling) {
        free(listing->rows);
        listing->rows = table_order(exhibit->table, column, falling, (size_t)listed_count(exhibit));
        listing->table = exhibit->table;
        listing->edition = exhibit->edition;
        listing->column = column;
        listing->falling = falling;
    }
    return listing->rows[at];
}

static bool is_shown(const struct exhibit *exhibit, int column)
{
    return exhibit_column(exhibit, column)->heading &&
           !(exhibit->part.form == FORM_TREE && column == 0);
}

static void sort_by(const struct exhibit *exhibit, int column, bool reversed)
{
    if (exhibit->part.form != FORM_TREE)
        *exhibit->place = (struct exhibit_place){
            .sort_chosen = column != NONE, .sort = column, .reversed = reversed};
}

void list_sort(const struct exhibit *exhibit, bool reverse)
{
    int column = sort_column(exhibit);
    if (!reverse)
        do
            column = (column + 1) % column_count(exhibit);
        while (!is_shown(exhibit, column));
    sort_by(exhibit, column, reverse && !exhibit->place->reversed);
}

static struct value_text cell_text(const struct exhibit *exhibit, size_t row, int column)
{
    const struct question *question = &exhibit->question;
    struct value_text text =
        value_text(exhibit->table, row, column, question->trace, question->timelines);
    enum unit unit = exhibit_column(exhibit, column)->unit;
    if (!exhibit->is_partial || unit < UNIT_COUNT || unit == UNIT_TIME || text.text[0] == '\0')
        return text;
    struct value_text marked;
    snprintf(marked.text, sizeof marked.text, "~%.60s", text.text);
    return marked;
}

/* What stands before the words of a cell. */
static int indent_of(const struct exhibit *exhibit, size_t row, int column)
{
    if (exhibit->part.form != FORM_TREE || column != 1)
        return 0;
    return clamp_int((int)table_value(exhibit->table, row, 0) - 1, 0, DEEPEST_INDENT);
}

static int natural_width(const struct exhibit *exhibit, int column)
{
    const struct column *about = exhibit_column(exhibit, column);
    int first = clamp_int(exhibit->place->scroll - MEASURED_ROWS / 2, 0, MOST_LISTED);
    int width = 0;
    for (int at = first; at < min_int(first + MEASURED_ROWS, listed_count(exhibit)); at++) {
        size_t row = listed_row(exhibit, at);
        width = max_int(width, indent_of(exhibit, row, column) +
                                   text_width(cell_text(exhibit, row, column).text));
    }
    if (width == 0 && about->need > 0)
        return 0;
    if (about->unit == UNIT_CATEGORY)
        width = min_int(width, WIDEST_NAME) + SWATCH_WIDTH;
    return max_int(width, text_width(about->heading) + (column == sort_column(exhibit)));
}

static int total_width(const struct exhibit *exhibit, const struct widths *widths)
{
    int total = widths->bar > 0 ? widths->bar : -GAP;
    for (int column = 0; column < column_count(exhibit); column++)
        total += widths->of[column] > 0 ? widths->of[column] + GAP : 0;
    return total;
}

static bool can_drop(const struct exhibit *exhibit, const struct widths *widths, int column)
{
    return widths->of[column] > 0 && exhibit_column(exhibit, column)->need > 0 &&
           column != sort_column(exhibit) && column != exhibit->part.measure;
}

/* Leaves out the least needed, unless that is one of the `kept` most needed kinds. */
static bool drop_column(const struct exhibit *exhibit, struct widths *widths, int kept)
{
    int least = NONE;
    for (int column = 0; column < column_count(exhibit); column++)
        if (can_drop(exhibit, widths, column) &&
            (least == NONE ||
             exhibit_column(exhibit, column)->need >= exhibit_column(exhibit, least)->need))
            least = column;
    if (least == NONE || exhibit_column(exhibit, least)->need <= kept)
        return false;
    widths->of[least] = 0;
    return true;
}

static int widest_words(const struct exhibit *exhibit, const struct widths *widths)
{
    int widest = NONE;
    for (int column = 0; column < column_count(exhibit); column++)
        if (unit_is_words(exhibit_column(exhibit, column)->unit) &&
            widths->of[column] > (widest == NONE ? 0 : widths->of[widest]))
            widest = column;
    return widest;
}

/* Takes from the longest words, down to a floor, until the table fits. */
static void narrow_words(const struct exhibit *exhibit, struct widths *widths, int room, int floor)
{
    for (int over = total_width(exhibit, widths) - room; over > 0; over--) {
        int widest = widest_words(exhibit, widths);
        if (widest == NONE || widths->of[widest] <= floor)
            return;
        widths->of[widest]--;
        if (widths->wrapped == NONE && exhibit_column(exhibit, widest)->unit == UNIT_TEXT)
            widths->wrapped = widest;
    }
}

static struct widths fit_widths(const struct exhibit *exhibit, int room)
{
    struct widths widths = {.wrapped = NONE};
    for (int column = 0; column < column_count(exhibit); column++)
        widths.of[column] = is_shown(exhibit, column) ? natural_width(exhibit, column) : 0;
    /* A name can be told by its start, but a sentence must be read. */
    int widest = widest_words(exhibit, &widths);
    bool is_name = widest != NONE && exhibit_column(exhibit, widest)->unit == UNIT_CATEGORY;
    narrow_words(exhibit, &widths, room, max_int(room * (is_name ? 1 : 2) / 3, READABLE_WORDS));
    while (total_width(exhibit, &widths) > room && drop_column(exhibit, &widths, 0))
        continue;
    narrow_words(exhibit, &widths, room, LEAST_WORDS);
    int spare = room - total_width(exhibit, &widths) - GAP;
    if (exhibit->part.measure != NONE && spare >= BAR_WIDTH / 2)
        widths.bar = min_int(spare, BAR_WIDTH);
    return widths;
}

static int lines_of(const struct exhibit *exhibit, const struct widths *widths, int at)
{
    if (widths->wrapped == NONE)
        return 1;
    struct value_text text = cell_text(exhibit, listed_row(exhibit, at), widths->wrapped);
    int lines = 0;
    for (const char *rest = text.text; *rest != '\0' && lines < MOST_LINES_A_ROW; lines++)
        rest = pen_words(&(struct pen){exhibit->frame->grid, 0, -1, widths->of[widths->wrapped]},
                         exhibit_style(exhibit, ROLE_PLAIN), rest);
    return max_int(lines, 1);
}

static struct exhibit_needs needs(struct exhibit *exhibit, int width, int height)
{
    struct widths widths = fit_widths(exhibit, width);
    struct exhibit_needs needs = {.width = total_width(exhibit, &widths), .height = 1};
    for (int at = 0; at < listed_count(exhibit) && needs.height < height; at++)
        needs.height += lines_of(exhibit, &widths, at);
    needs.least_height = 2;
    widths.bar = 0;
    needs.plain_width = total_width(exhibit, &widths);
    while (drop_column(exhibit, &widths, 1))
        continue;
    needs.least_width = total_width(exhibit, &widths);
    return needs;
}

static void draw_headings(struct exhibit *exhibit, const struct widths *widths)
{
    struct pen pen = pen_in(exhibit->frame->grid, exhibit->area, 0);
    for (int column = 0; column < column_count(exhibit); column++) {
        int width = widths->of[column];
        if (width == 0)
            continue;
        const struct column *about = exhibit_column(exhibit, column);
        bool sorted = column == sort_column(exhibit);
        if (exhibit_is_clicked(exhibit, (struct rect){pen.x, pen.y, width, 1}))
            sort_by(exhibit, column, sorted && !exhibit->place->reversed);
        char heading[64];
        snprintf(heading, sizeof heading, "%s%s", about->heading,
                 !sorted                          ? ""
                 : sorts_falling(exhibit, column) ? "↓"
                                                  : "↑");
        (unit_is_words(about->unit) ? pen_left : pen_right)(
            &pen, exhibit_style(exhibit, ROLE_FAINT), width, heading);
        pen.x += GAP;
    }
}

static void draw_cell(const struct exhibit *exhibit, struct rect field, size_t row, int column)
{
    struct style plain = exhibit_style(exhibit, ROLE_PLAIN);
    enum unit unit = exhibit_column(exhibit, column)->unit;
    struct value_text text = cell_text(exhibit, row, column);
    struct pen pen = pen_in(exhibit->frame->grid, field, 0);
    pen.x += indent_of(exhibit, row, column);
    if (unit == UNIT_CATEGORY && text.text[0] != '\0')
        draw_swatch(exhibit->frame, &pen, (int)table_value(exhibit->table, row, column));
    const char *rest = text.text;
    for (int line = 1; line < field.height; line++) {
        rest = pen_words(&pen, plain, rest);
        pen = pen_in(exhibit->frame->grid, field, line);
    }
    (unit_is_words(unit) ? pen_left : pen_right)(&pen, plain, pen.right - pen.x, rest);
}

static void draw_row_bar(const struct exhibit *exhibit, struct pen pen, size_t row, double cells)
{
    int category = exhibit->table->places[row].category;
    struct style style = exhibit_style(exhibit, ROLE_MINIMAP);
    if (category != NONE && exhibit->frame->trace->categories[category].topology == SLOG2_STATE)
        style = (struct style){exhibit->frame->swatches[category].color, COLOR_DEFAULT, 0};
    pen_bar(&pen, style, cells);
}

static double largest_measure(const struct exhibit *exhibit)
{
    double most = 0;
    for (int at = 0; at < listed_count(exhibit); at++)
        most =
            fmax(most,
                 fabs(table_value(exhibit->table, listed_row(exhibit, at), exhibit->part.measure)));
    return most;
}

static void draw_row(const struct exhibit *exhibit, const struct widths *widths, struct rect area,
                     size_t row, double most)
{
    int right = area.x + area.width;
    for (int column = 0; column < column_count(exhibit); column++)
        if (widths->of[column] > 0) {
            struct rect field = {area.x, area.y, min_int(widths->of[column], right - area.x),
                                 column == widths->wrapped ? area.height : 1};
            draw_cell(exhibit, field, row, column);
            area.x += widths->of[column] + GAP;
        }
    if (most > 0)
        draw_row_bar(exhibit, (struct pen){exhibit->frame->grid, area.x, area.y, right}, row,
                     widths->bar * table_value(exhibit->table, row, exhibit->part.measure) / most);
}

static void scroll_to_cursor(const struct exhibit *exhibit, const struct widths *widths)
{
    struct exhibit_place *place = exhibit->place;
    place->row = clamp_int(place->row, 0, exhibit->rows - 1);
    int first = place->row;
    for (int lines = 1 + lines_of(exhibit, widths, first); first > place->scroll; first--) {
        lines += lines_of(exhibit, widths, first - 1);
        if (lines > exhibit->area.height)
            break;
    }
    place->scroll = first;
}

static void draw(struct exhibit *exhibit)
{
    struct rect area = exhibit->area;
    struct widths widths = fit_widths(exhibit, area.width);
    draw_headings(exhibit, &widths);
    exhibit->rows = listed_count(exhibit);
    exhibit->columns = 1;
    exhibit->page_rows = area.height - 1;
    scroll_to_cursor(exhibit, &widths);
    double most = widths.bar > 0 ? largest_measure(exhibit) : 0;
    int at = exhibit->place->scroll;
    area.width = min_int(total_width(exhibit, &widths), area.width);
    for (int line = 1; at < exhibit->rows && line < area.height; at++) {
        struct rect row = {area.x, area.y + line, area.width,
                           min_int(lines_of(exhibit, &widths, at), area.height - line)};
        draw_row(exhibit, &widths, row, listed_row(exhibit, at), most);
        if (exhibit_is_clicked(exhibit, row))
            exhibit->place->row = at;
        if (at == exhibit->place->row && exhibit->has_focus)
            light_lines(exhibit->frame, row);
        line += row.height;
    }
    draw_scroll_bar(exhibit->frame,
                    (struct rect){area.x + area.width + 1, area.y + 1, 1, area.height - 1},
                    exhibit->place->scroll, at - exhibit->place->scroll, exhibit->rows);
    exhibit_leads_to(exhibit, listed_row(exhibit, exhibit->place->row));
}

const struct exhibit_form list_form = {needs, draw};

/* A measure by timeline and by a second timeline or a number, in half blocks. Timelines fold by
 * powers of two, as rows do. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/render/heat.h"
#include "viewer/ui/tables/exhibit.h"

enum { HEAD_LINES = 2, WIDEST_CELL = 8, TALLEST_CELL = 4, LEAST_READING = 40, MOST_NUMBERS = 64 };

/* The values that one side of the map stands for, in rising order. */
struct side {
    enum unit unit;
    double *values;
    int count;
    int fold, bins;
    int *place_of_timeline;
};

struct map {
    struct side down, across;
    int label_width, cell_width;
    int cell_halves; /* of a line */
};

struct bin {
    double sum, largest;
    size_t row; /* of the largest */
};

static struct side side_of_timelines(const struct question *question)
{
    size_t all = (size_t)question->timelines->count;
    struct side side = {.unit = UNIT_TIMELINE, .values = must_allocate(all, sizeof *side.values)};
    side.place_of_timeline = must_allocate(all, sizeof *side.place_of_timeline);
    for (int i = 0; i < (int)all; i++) {
        side.place_of_timeline[i] = question->members[i] ? side.count : NONE;
        if (question->members[i])
            side.values[side.count++] = i;
    }
    return side;
}

/* The first place whose value is no less. */
static int search(const struct side *side, double value)
{
    int low = 0;
    for (int high = side->count; low < high;) {
        int middle = (low + high) / 2;
        if (side->values[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct side side_of_numbers(const struct exhibit *exhibit)
{
    size_t room = MOST_NUMBERS;
    struct side side = {.unit = exhibit_column(exhibit, 1)->unit,
                        .values = must_allocate(room, sizeof *side.values)};
    for (size_t row = 0; row < exhibit->table->row_count; row++) {
        double value = table_value(exhibit->table, row, 1);
        int at = search(&side, value);
        if (at < side.count && side.values[at] == value)
            continue;
        must_reserve(side.values, room, (size_t)side.count + 1);
        for (int i = side.count++; i > at; i--)
            side.values[i] = side.values[i - 1];
        side.values[at] = value;
    }
    return side;
}

static void fold_into(struct side *side, int most_bins)
{
    side->fold = 1;
    while ((side->count + side->fold - 1) / side->fold > max_int(most_bins, 1))
        side->fold *= 2;
    side->bins = (side->count + side->fold - 1) / side->fold;
}

static int bin_of(const struct side *side, double value)
{
    if (isnan(value))
        return NONE;
    int at = side->place_of_timeline ? side->place_of_timeline[(int)value] : search(side, value);
    return at == NONE ? NONE : at / side->fold;
}

static struct map plan_map(const struct exhibit *exhibit, int width, int height)
{
    bool is_square = exhibit->part.form == FORM_MATRIX;
    struct map map = {.down = side_of_timelines(&exhibit->question),
                      .label_width = exhibit->question.timelines->label_length + 1};
    map.across = is_square ? side_of_timelines(&exhibit->question) : side_of_numbers(exhibit);
    int columns = width - map.label_width;
    int lines = height - HEAD_LINES;
    fold_into(&map.down, is_square ? min_int(2 * lines, columns) : 2 * lines);
    fold_into(&map.across, is_square ? map.down.bins : min_int(columns, MOST_NUMBERS));
    int room = columns / max_int(map.across.bins, 1);
    map.cell_halves = clamp_int(2 * lines / max_int(map.down.bins, 1), 1,
                                is_square ? min_int(room, TALLEST_CELL) : 2);
    map.cell_width = is_square ? map.cell_halves : clamp_int(room, 1, WIDEST_CELL);
    return map;
}

static void map_free(struct map *map)
{
    free(map->down.values);
    free(map->down.place_of_timeline);
    free(map->across.values);
    free(map->across.place_of_timeline);
}

static int lines_of(const struct map *map)
{
    return (map->down.bins * map->cell_halves + 1) / 2;
}

static struct exhibit_needs needs(struct exhibit *exhibit, int width, int height)
{
    struct map map = plan_map(exhibit, width, height);
    int used = max_int(map.label_width + map.across.bins * map.cell_width, LEAST_READING);
    int least = exhibit->part.form == FORM_MATRIX ? used : LEAST_READING;
    struct exhibit_needs needs = {least, used, used, HEAD_LINES + 1, HEAD_LINES + lines_of(&map)};
    map_free(&map);
    return needs;
}

/* Returns the largest sum. */
static double fill_bins(const struct exhibit *exhibit, const struct map *map, struct bin *bins)
{
    const struct table *table = exhibit->table;
    double most = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        int y = bin_of(&map->down, table_value(table, row, 0));
        int x = bin_of(&map->across, table_value(table, row, 1));
        double amount = table_value(table, row, exhibit->part.measure);
        if (x == NONE || y == NONE || !(amount > 0))
            continue;
        struct bin *bin = &bins[y * map->across.bins + x];
        *bin = amount > bin->largest ? (struct bin){bin->sum, amount, row} : *bin;
        bin->sum += amount;
        most = max_double(most, bin->sum);
    }
    return most;
}

static struct quantity value_label(const struct exhibit *exhibit, const struct side *side, int at)
{
    if (side->unit != UNIT_TIMELINE)
        return figure_text(side->unit, side->values[at], exhibit->frame->trace);
    struct quantity label;
    snprintf(label.text, sizeof label.text, "%s",
             exhibit->question.timelines->items[(int)side->values[at]].label);
    return label;
}

static void write_bin_name(const struct exhibit *exhibit, struct pen *pen, const struct side *side,
                           int bin)
{
    struct style style = exhibit_style(exhibit, ROLE_ACCENT);
    int first = bin * side->fold;
    int last = min_int(first + side->fold, side->count) - 1;
    pen_text(pen, style, value_label(exhibit, side, first).text);
    if (last > first)
        pen_format(pen, style, "-%s", value_label(exhibit, side, last).text);
}

static void draw_reading(const struct exhibit *exhibit, const struct map *map, double sum,
                         double most)
{
    const struct column *measure = exhibit_column(exhibit, exhibit->part.measure);
    const struct trace *trace = exhibit->frame->trace;
    struct style faint = exhibit_style(exhibit, ROLE_FAINT);
    struct pen pen = pen_in(exhibit->frame->grid, exhibit->area, 0);
    if (exhibit->has_focus) {
        pen_text(&pen, faint, map->across.unit == UNIT_TIMELINE ? "from " : "");
        write_bin_name(exhibit, &pen, &map->down, exhibit->place->row);
        pen_text(&pen, faint, map->across.unit == UNIT_TIMELINE ? " to " : ", from ");
        write_bin_name(exhibit, &pen, &map->across, exhibit->place->column);
        pen_format(&pen, exhibit_style(exhibit, ROLE_PLAIN), ": %s  ",
                   figure_text(measure->unit, sum, trace).text);
    } else {
        pen_format(&pen, faint, "%s ↓ %s →  ", exhibit_column(exhibit, 0)->heading,
                   exhibit_column(exhibit, 1)->heading);
    }
    struct quantity top = figure_text(measure->unit, most, trace);
    if (pen.x + HEAT_LEVELS + text_width("0   ") + text_width(top.text) > pen.right)
        return;
    pen_text(&pen, faint, "0 ");
    for (int level = 0; level <= HEAT_LEVELS; level++)
        draw_heat(exhibit->frame->look, &pen, level, level);
    pen_format(&pen, faint, " %s", top.text);
}

static void draw_labels(const struct exhibit *exhibit, const struct map *map)
{
    struct style faint = exhibit_style(exhibit, ROLE_FAINT);
    struct pen pen = pen_in(exhibit->frame->grid, exhibit->area, 1);
    int stride = map->cell_width > 2 ? 1 : map->cell_width > 1 ? 2 : 4;
    for (int bin = 0; bin < map->across.bins; bin += stride) {
        int x = exhibit->area.x + map->label_width + bin * map->cell_width;
        struct quantity label = value_label(exhibit, &map->across, bin * map->across.fold);
        if (pen.x < x && x + text_width(label.text) <= pen.right) {
            pen.x = x;
            pen_text(&pen, faint, label.text);
        }
    }
    for (int line = 0; line < lines_of(map); line++) {
        if (line > 0 && 2 * line / map->cell_halves == 2 * (line - 1) / map->cell_halves)
            continue;
        pen = pen_in(exhibit->frame->grid, exhibit->area, HEAD_LINES + line);
        pen_right(
            &pen, faint, map->label_width - 1,
            value_label(exhibit, &map->down, 2 * line / map->cell_halves * map->down.fold).text);
    }
}

static int level_at(const struct exhibit *exhibit, const struct map *map, const struct bin *bins,
                    double most, int half, int x)
{
    int y = half / map->cell_halves;
    if (y >= map->down.bins)
        return 0;
    if (exhibit->has_focus && y == exhibit->place->row && x == exhibit->place->column)
        return HEAT_CURSOR;
    return heat_level(bins[y * map->across.bins + x].sum, most);
}

static void draw_bins(const struct exhibit *exhibit, const struct map *map, const struct bin *bins,
                      double most)
{
    for (int line = 0; line < lines_of(map); line++) {
        struct pen pen = pen_in(exhibit->frame->grid, exhibit->area, HEAD_LINES + line);
        pen.x += map->label_width;
        for (int i = 0; i < map->across.bins * map->cell_width; i++)
            draw_heat(exhibit->frame->look, &pen,
                      level_at(exhibit, map, bins, most, 2 * line, i / map->cell_width),
                      level_at(exhibit, map, bins, most, 2 * line + 1, i / map->cell_width));
    }
}

static void draw(struct exhibit *exhibit)
{
    struct rect area = exhibit->area;
    struct exhibit_place *place = exhibit->place;
    struct map map = plan_map(exhibit, area.width, area.height);
    exhibit->page_rows = exhibit->rows = map.down.bins;
    exhibit->columns = map.across.bins;
    if (exhibit_is_clicked(exhibit, area)) {
        place->was_moved = true;
        place->row = 2 * (exhibit->click_y - area.y - HEAD_LINES) / map.cell_halves;
        place->column = (exhibit->click_x - area.x - map.label_width) / map.cell_width;
    }
    place->row = clamp_int(place->row, 0, exhibit->rows - 1);
    place->column = clamp_int(place->column, 0, exhibit->columns - 1);

    struct bin *bins =
        must_allocate((size_t)exhibit->rows * (size_t)exhibit->columns, sizeof *bins);
    double most = fill_bins(exhibit, &map, bins);
    for (int i = exhibit->rows * exhibit->columns - 1; i >= 0 && !place->was_moved; i--)
        if (bins[i].sum == most) {
            place->row = i / exhibit->columns;
            place->column = i % exhibit->columns;
        }
    const struct bin *current = &bins[place->row * exhibit->columns + place->column];
    draw_reading(exhibit, &map, current->sum, most);
    draw_labels(exhibit, &map);
    draw_bins(exhibit, &map, bins, most);
    if (current->sum > 0)
        exhibit_leads_to(exhibit, current->row);
    free(bins);
    map_free(&map);
}

const struct exhibit_form heat_form = {needs, draw};

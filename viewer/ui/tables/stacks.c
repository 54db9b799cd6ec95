/* Shares of categories, stacked: a bar for each timeline, or a column for each slice of time. */
#include <ctype.h>
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/ui/panels/sheet.h"
#include "viewer/ui/tables/exhibit.h"

enum { FIGURE_WIDTH = 16, LEAST_BAR = 20, TALLEST_COLUMN = 24 };

struct layer {
    int category;
    double amount, weight; /* the weight is the category's in all stacks, and sets the order */
    size_t row;
};

/* The rows of the table that share the value of its first column. */
struct stack {
    double key;
    size_t first, count; /* of the layers */
    double total, in_mpi;
};

struct stacks {
    struct layer *layers;
    struct stack *items;
    size_t count, room;
    double tallest;
};

static int compare_layers(const void *left, const void *right)
{
    const struct layer *a = left;
    const struct layer *b = right;
    return a->weight != b->weight ? (a->weight < b->weight ? 1 : -1) : a->category - b->category;
}

static int compare_mpi_time(const void *left, const void *right)
{
    const struct stack *a = left;
    const struct stack *b = right;
    return a->in_mpi != b->in_mpi ? (a->in_mpi < b->in_mpi ? -1 : 1) : a->key < b->key ? -1 : 1;
}

/* The table's rows come grouped by their first column. */
static struct stacks gather(const struct exhibit *exhibit)
{
    const struct table *table = exhibit->table;
    const struct trace *trace = exhibit->frame->trace;
    struct stacks stacks = {.layers = must_allocate(table->row_count, sizeof *stacks.layers)};
    double *weights = must_allocate((size_t)trace->category_count, sizeof *weights);
    size_t count = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        double key = table_value(table, row, 0);
        double amount = table_value(table, row, exhibit->part.measure);
        if (stacks.count == 0 || stacks.items[stacks.count - 1].key != key)
            must_append(stacks.items, stacks.count, stacks.room) =
                (struct stack){key, count, 0, 0, 0};
        if (!(amount > 0) || isnan(table_value(table, row, 1)))
            continue;
        int category = (int)table_value(table, row, 1);
        struct stack *stack = &stacks.items[stacks.count - 1];
        stacks.layers[count++] = (struct layer){category, amount, 0, row};
        stack->count++;
        stack->total += amount;
        stack->in_mpi += trace->categories[category].class != CALL_NONE ? amount : 0;
        stacks.tallest = max_double(stacks.tallest, stack->total);
        weights[category] += amount;
    }
    for (size_t i = 0; i < count; i++)
        stacks.layers[i].weight = weights[stacks.layers[i].category];
    free(weights);
    return stacks;
}

static void stacks_free(struct stacks *stacks)
{
    free(stacks->layers);
    free(stacks->items);
}

static const struct layer *layers_of(const struct stacks *stacks, const struct stack *stack)
{
    qsort(&stacks->layers[stack->first], stack->count, sizeof *stacks->layers, compare_layers);
    return &stacks->layers[stack->first];
}

/* The category at a height of the stack, or NONE above it. */
static int category_at(const struct layer *layers, size_t count, double height)
{
    for (size_t i = 0; i < count; i++) {
        height -= layers[i].amount;
        if (height < 0)
            return layers[i].category;
    }
    return NONE;
}

/* One cell of a stack, of whose two halves `first` is the left or the lower. */
static void draw_halves(const struct frame *frame, int x, int y, int first, int second,
                        uint32_t first_half)
{
    if (first == NONE)
        return;
    const struct swatch *swatch = &frame->swatches[first];
    int32_t other = second == NONE ? COLOR_DEFAULT : frame->swatches[second].color;
    if (swatch->color == COLOR_DEFAULT)
        grid_put(frame->grid, x, y, (uint32_t)toupper((unsigned char)swatch->letter),
                 frame_style(frame, ROLE_PLAIN));
    else if (first == second || frame->look->ascii)
        grid_put(frame->grid, x, y, ' ', (struct style){COLOR_DEFAULT, swatch->color, 0});
    else
        grid_put(frame->grid, x, y, first_half, (struct style){swatch->color, other, 0});
}

static struct quantity amount_text(const struct exhibit *exhibit, double amount)
{
    return figure_text(exhibit_column(exhibit, exhibit->part.measure)->unit, amount,
                       exhibit->frame->trace);
}

/* The first line tells what the cursor's stack holds, and so is the key to the colours too. */
static void draw_reading(struct exhibit *exhibit, const struct stacks *stacks,
                         const struct stack *stack, const char *subject)
{
    struct pen pen = pen_in(exhibit->frame->grid, exhibit->area, 0);
    pen_format(&pen, exhibit_style(exhibit, ROLE_ACCENT), "%s  ", subject);
    const struct layer *layers = layers_of(stacks, stack);
    for (size_t i = 0; i < stack->count; i++) {
        const char *name = exhibit->frame->trace->categories[layers[i].category].name;
        struct quantity amount = amount_text(exhibit, layers[i].amount);
        if (i > 0 && pen.x + text_width(name) + text_width(amount.text) + 4 > pen.right)
            break;
        draw_swatch(exhibit->frame, &pen, layers[i].category);
        pen_format(&pen, exhibit_style(exhibit, ROLE_PLAIN), "%s %s  ", name, amount.text);
    }
    if (stack->count > 0) {
        exhibit_leads_to(exhibit, layers[0].row);
        exhibit->target.category = exhibit->target.line = NONE;
    }
}

static void draw_bar(const struct exhibit *exhibit, const struct stacks *stacks,
                     const struct stack *stack, struct rect line, bool is_current)
{
    const struct timelines *timelines = exhibit->question.timelines;
    struct pen pen = pen_in(exhibit->frame->grid, line, 0);
    pen_right(&pen, exhibit_style(exhibit, is_current ? ROLE_CHOSEN : ROLE_FAINT),
              timelines->label_length + 1, timelines->items[(int)stack->key].label);
    int width = pen.right - ++pen.x - FIGURE_WIDTH;
    const struct layer *layers = layers_of(stacks, stack);
    for (int i = 0; i < width; i++)
        draw_halves(exhibit->frame, pen.x + i, pen.y,
                    category_at(layers, stack->count, stacks->tallest * (i + 0.25) / width),
                    category_at(layers, stack->count, stacks->tallest * (i + 0.75) / width), U'▌');
    bool has_mpi = exhibit->frame->trace->has_mpi;
    char figure[80];
    snprintf(figure, sizeof figure, "%s%s",
             amount_text(exhibit, has_mpi ? stack->in_mpi : stack->total).text,
             has_mpi ? " in MPI" : "");
    pen.x = pen.right - FIGURE_WIDTH;
    pen_right(&pen, exhibit_style(exhibit, ROLE_PLAIN), FIGURE_WIDTH, figure);
}

static const struct stack *stack_at(const struct exhibit *exhibit, const struct stacks *stacks,
                                    int at)
{
    return &stacks->items[exhibit->place->reversed ? (int)stacks->count - 1 - at : at];
}

static void draw_bars(struct exhibit *exhibit)
{
    struct stacks stacks = gather(exhibit);
    struct exhibit_place *place = exhibit->place;
    struct rect area = exhibit->area;
    if (place->sort_chosen)
        qsort(stacks.items, stacks.count, sizeof *stacks.items, compare_mpi_time);
    exhibit->rows = (int)stacks.count;
    exhibit->columns = 1;
    exhibit->page_rows = min_int(area.height - 1, exhibit->rows);
    place->row = clamp_int(place->row, 0, exhibit->rows - 1);
    place->scroll = clamp_int(place->scroll, place->row - exhibit->page_rows + 1, place->row);
    place->scroll = clamp_int(place->scroll, 0, exhibit->rows - exhibit->page_rows);
    for (int i = 0; i < exhibit->page_rows; i++) {
        struct rect line = {area.x, area.y + 1 + i, area.width, 1};
        if (exhibit_is_clicked(exhibit, line))
            place->row = place->scroll + i;
        draw_bar(exhibit, &stacks, stack_at(exhibit, &stacks, place->scroll + i), line,
                 place->scroll + i == place->row);
    }
    draw_scroll_bar(exhibit->frame,
                    (struct rect){area.x + area.width + 1, area.y + 1, 1, exhibit->page_rows},
                    place->scroll, exhibit->page_rows, exhibit->rows);
    const struct stack *current = stack_at(exhibit, &stacks, place->row);
    const struct timelines *timelines = exhibit->question.timelines;
    char subject[64];
    snprintf(subject, sizeof subject, "%s %s", timelines->noun,
             timelines->items[(int)current->key].label);
    draw_reading(exhibit, &stacks, current, subject);
    stacks_free(&stacks);
}

/* The stack whose slice of time a column of the chart falls in. */
static const struct stack *stack_under(const struct exhibit *exhibit, const struct stacks *stacks,
                                       int column)
{
    struct axis axis = axis_over(exhibit->question.range, exhibit->area.width);
    double time = axis_time(&axis, column + 0.5);
    size_t at = 0;
    while (at + 1 < stacks->count && stacks->items[at + 1].key <= time)
        at++;
    return &stacks->items[at];
}

static void draw_time_axis(const struct exhibit *exhibit)
{
    struct rect area = exhibit->area;
    struct slog2_span range = exhibit->question.range;
    struct style faint = exhibit_style(exhibit, ROLE_FAINT);
    double step = span_length(range) / area.width;
    struct pen pen = pen_in(exhibit->frame->grid, area, area.height - 1);
    pen.x += 2;
    pen_left(&pen, faint, area.width / 2, time_text(range.start, step).text);
    pen_right(&pen, faint, pen.right - pen.x, time_text(range.end, step).text);
    grid_put(exhibit->frame->grid, area.x + exhibit->place->column, pen.y, U'▲',
             exhibit_style(exhibit, ROLE_ACCENT));
}

static void draw_columns(struct exhibit *exhibit)
{
    struct stacks stacks = gather(exhibit);
    struct rect area = exhibit->area;
    int height = area.height - 2;
    exhibit->rows = exhibit->page_rows = 1;
    exhibit->columns = area.width;
    if (exhibit_is_clicked(exhibit, area))
        exhibit->place->column = exhibit->click_x - area.x;
    exhibit->place->column = clamp_int(exhibit->place->column, 0, area.width - 1);
    for (int x = 0; x < area.width; x++) {
        const struct stack *stack = stack_under(exhibit, &stacks, x);
        const struct layer *layers = layers_of(&stacks, stack);
        for (int i = 0; i < height; i++)
            draw_halves(exhibit->frame, area.x + x, area.y + height - i,
                        category_at(layers, stack->count, stacks.tallest * (i + 0.25) / height),
                        category_at(layers, stack->count, stacks.tallest * (i + 0.75) / height),
                        U'▄');
    }
    draw_time_axis(exhibit);
    const struct stack *current = stack_under(exhibit, &stacks, exhibit->place->column);
    draw_reading(exhibit, &stacks, current,
                 time_text(current->key, span_length(exhibit->question.range) / area.width).text);
    stacks_free(&stacks);
}

static struct exhibit_needs bars_need(struct exhibit *exhibit, int width, int height)
{
    return (struct exhibit_needs){LEAST_BAR + FIGURE_WIDTH, width, width, 2,
                                  min_int(height, exhibit->question.timelines->count + 1)};
}

static struct exhibit_needs columns_need(struct exhibit *exhibit, int width, int height)
{
    (void)exhibit;
    return (struct exhibit_needs){LEAST_BAR, width, width, 3, min_int(height, TALLEST_COLUMN)};
}

const struct exhibit_form stacks_form = {bars_need, draw_bars};
const struct exhibit_form columns_form = {columns_need, draw_columns};

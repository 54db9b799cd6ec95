#include "viewer/ui/tables/tiling.h"

enum { GUTTER = 4 };

/* Exhibits that stand side by side. */
struct shelf {
    int first, count;
    int least_height, wanted_height, height;
};

const struct exhibit_form *form_of(const struct exhibit *exhibit)
{
    static const struct exhibit_form *const forms[] = {
        [FORM_LIST] = &list_form,       [FORM_TREE] = &list_form, [FORM_STACKS] = &stacks_form,
        [FORM_COLUMNS] = &columns_form, [FORM_HEAT] = &heat_form, [FORM_MATRIX] = &heat_form,
    };
    return forms[exhibit->part.form];
}

static int fill_shelves(struct shelf *shelves, const struct exhibit_needs *needs, int count,
                        int width)
{
    int shelf_count = 0;
    for (int i = 0, used = 0; i < count; i++) {
        used += GUTTER + needs[i].least_width;
        if (i == 0 || used > width) {
            shelves[shelf_count++] = (struct shelf){.first = i};
            used = needs[i].least_width;
        }
        struct shelf *shelf = &shelves[shelf_count - 1];
        shelf->count++;
        shelf->least_height = max_int(shelf->least_height, needs[i].least_height);
        shelf->wanted_height = max_int(shelf->wanted_height, needs[i].height);
    }
    return shelf_count;
}

/* Deals the lines out in turn, from the focused shelf on. Returns how many are left. */
static int share_height(struct shelf *shelves, int count, int focused, int height)
{
    for (int i = 0; i < count; i++) {
        struct shelf *shelf = &shelves[(focused + i) % count];
        if (i == 0 || shelf->least_height <= height)
            shelf->height = min_int(shelf->least_height, height);
        height -= shelf->height;
    }
    for (int before = 0; height > 0 && height != before;) {
        before = height;
        for (int i = 0; i < count && height > 0; i++)
            if (shelves[i].height > 0 && shelves[i].height < shelves[i].wanted_height) {
                shelves[i].height++;
                height--;
            }
    }
    return height;
}

/* Widens each towards its aim, in proportion to what it lacks. Returns what is left. */
static int widen(int *widths, const int *aims, int count, int spare)
{
    int lacking = 0;
    for (int i = 0; i < count; i++)
        lacking += aims[i] - widths[i];
    if (lacking <= 0 || spare <= 0)
        return spare;
    for (int i = 0; i < count; i++)
        widths[i] += (aims[i] - widths[i]) * min_int(spare, lacking) / lacking;
    return spare - lacking;
}

static void share_width(struct exhibit *exhibits, const struct exhibit_needs *needs, int count,
                        struct rect area)
{
    int widths[MOST_PARTS];
    int plain[MOST_PARTS];
    int full[MOST_PARTS];
    int spare = area.width - GUTTER * (count - 1);
    for (int i = 0; i < count; i++) {
        widths[i] = needs[i].least_width;
        plain[i] = needs[i].plain_width;
        full[i] = needs[i].width;
        spare -= widths[i];
    }
    widen(widths, full, count, widen(widths, plain, count, spare));
    for (int i = 0, x = area.x; i < count; x += widths[i++] + GUTTER)
        exhibits[i].area = (struct rect){x, area.y, min_int(widths[i], area.width), area.height};
}

void tile_exhibits(struct exhibit *exhibits, int count, int focused, struct rect area)
{
    struct exhibit_needs needs[MOST_PARTS];
    struct shelf shelves[MOST_PARTS];
    for (int i = 0; i < count; i++)
        needs[i] = form_of(&exhibits[i])->needs(&exhibits[i], area.width, area.height);
    int shelf_count = fill_shelves(shelves, needs, count, area.width);
    int focused_shelf = shelf_count - 1;
    while (focused_shelf > 0 && shelves[focused_shelf].first > focused)
        focused_shelf--;
    int spare = share_height(shelves, shelf_count, focused_shelf, area.height);
    for (const struct shelf *shelf = shelves; shelf < shelves + shelf_count; shelf++) {
        area.height = shelf->height;
        share_width(&exhibits[shelf->first], &needs[shelf->first], shelf->count, area);
        area.y += shelf->height + (spare-- > 0);
    }
}

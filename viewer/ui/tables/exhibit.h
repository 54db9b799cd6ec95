/* One table of a panel, drawn as a list or a chart. */
#ifndef VIEWER_UI_TABLES_EXHIBIT_H
#define VIEWER_UI_TABLES_EXHIBIT_H

#include "viewer/render/frame.h"
#include "viewer/render/value_text.h"
#include "viewer/ui/panels/state.h"

struct exhibit {
    const struct frame *frame;
    struct question question;
    const struct table *table;
    unsigned long edition;
    struct part part;
    bool is_partial, has_focus;
    struct exhibit_place *place;
    struct listing *listing;
    struct rect area;
    int click_x, click_y; /* what is drawn here takes the cursor; else NONE */

    /* Drawing finds these out. */
    int rows, columns; /* that the cursor can be on */
    int page_rows;
    bool leads_somewhere;
    struct place target;
};

struct exhibit_needs {
    int least_width, plain_width, width; /* plain is all it says, without ornament */
    int least_height, height;
};

struct exhibit_form {
    /* In an area of the given size at most. */
    struct exhibit_needs (*needs)(struct exhibit *exhibit, int width, int height);
    void (*draw)(struct exhibit *exhibit);
};

extern const struct exhibit_form list_form, stacks_form, columns_form, heat_form;

/* The next column that the list can be sorted by, or the same one the other way. */
void list_sort(const struct exhibit *exhibit, bool reverse);

static inline const struct column *exhibit_column(const struct exhibit *exhibit, int column)
{
    return &exhibit->table->layout->columns[column];
}

static inline struct style exhibit_style(const struct exhibit *exhibit, enum role role)
{
    return frame_style(exhibit->frame, role);
}

static inline void exhibit_leads_to(struct exhibit *exhibit, size_t row)
{
    exhibit->leads_somewhere = true;
    exhibit->target = exhibit->table->places[row];
}

static inline bool exhibit_is_clicked(const struct exhibit *exhibit, struct rect area)
{
    return rect_holds(area, exhibit->click_x, exhibit->click_y);
}

#endif

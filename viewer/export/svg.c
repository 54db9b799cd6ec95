#include "viewer/export/svg.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/study.h"
#include "viewer/export/svg_page.h"

enum {
    COLUMN_PIXELS = 8,
    LINE_PIXELS = 16,
    PLAIN_WIDTH = 120,
    PLAIN_HEIGHT = 72, /* 64 ranks get a row each */
    PLAIN_ROWS_PIXELS = 480,
    LEAST_PITCH = 11, /* that keeps labels apart, even if a very low page then grows */
    WIDEST_PITCH = 44,
    ROWS_TOP = 56,
    BUSY_PIXELS = 44,
    PART_GAP = 8,
    MOST_COLUMNS = 2400,
    MOST_CELLS = 300000,
};

struct illustrator {
    struct view view;
    int width, height; /* in pixels; the height is 0 if the rows are to decide it */
    struct scene scene;
    int overlay; /* the next to be gathered */
    struct study *study;
    size_t position;      /* among its stretches */
    struct error failure; /* of that study; else empty */
    struct svg_page page;
    int row; /* the next to be written */
};

static struct survey *survey_of(struct illustrator *illustrator)
{
    return illustrator->scene.refiners[SCOPE_VIEW].latest;
}

static struct study *start_overlay(struct illustrator *illustrator)
{
    const struct view *view = &illustrator->view;
    struct survey *survey = survey_of(illustrator);
    bool is_path = illustrator->overlay == OVERLAY_PATH;
    overlay_start(&survey->overlays[illustrator->overlay], &survey->plan);
    illustrator->position = 0;
    /* The path is that of the whole run, wherever one looks. */
    return study_start(is_path ? &path_analysis : &waits_analysis,
                       &(struct question){view->trace, view->timelines,
                                          is_path ? view->trace->span : view->time,
                                          .category = NONE});
}

/* False at the deadline, and if the study has failed. */
static bool gather_overlay(struct illustrator *illustrator, double deadline)
{
    enum { STRETCHES_BETWEEN_LOOKS = 1024 };
    if (!illustrator->study)
        illustrator->study = start_overlay(illustrator);
    struct study *study = illustrator->study;
    struct survey *survey = survey_of(illustrator);
    if (!study_run(study, deadline))
        return false;
    struct stretch stretch;
    for (unsigned count = 1; study->analysis->next_stretch(study->work, illustrator->view.time,
                                                           &illustrator->position, &stretch);
         count++) {
        overlay_add(&survey->overlays[illustrator->overlay], &survey->plan, stretch);
        if (count % STRETCHES_BETWEEN_LOOKS == 0 && clock_seconds() > deadline)
            return false;
    }
    study_tabulate(study);
    illustrator->failure = study->answer.failure;
    study_free(study);
    illustrator->study = NULL;
    return illustrator->failure.text[0] == '\0';
}

/* Returns whether all is read. */
static bool read_on(struct illustrator *illustrator, double deadline)
{
    const struct picture *picture = &illustrator->view.picture;
    while (!scene_is_done(&illustrator->scene))
        if (!scene_work(&illustrator->scene, deadline))
            return false;
    for (; illustrator->overlay < OVERLAY_KINDS; illustrator->overlay++) {
        bool wanted = illustrator->overlay == OVERLAY_PATH ? picture->shows_path
                                                           : picture->coloring == COLORING_WAITING;
        if (wanted && !gather_overlay(illustrator, deadline))
            return false;
    }
    return true;
}

static void choose_inks(struct svg_page *page, const struct scene *scene)
{
    enum { GREY = 0xc4c9d1, WHITE = 0xffffff };
    int count = page->trace->category_count + MOST_INKS;
    page->inks = must_allocate((size_t)count, sizeof *page->inks);
    for (int i = 0; i < count; i++) {
        int32_t color = scene->swatches[i].color;
        page->inks[i] = color == COLOR_DEFAULT ? GREY : color_rgb(color);
        /* A screen's states are dark, for white marks. On paper the marks are black. */
        if (i < page->trace->category_count && page->trace->categories[i].topology == SLOG2_STATE &&
            picture_edit_of(&page->view->picture, i).rgb == NONE)
            page->inks[i] = rgb_mix(page->inks[i], WHITE, 0.32);
    }
}

static double widest_label(const struct svg_page *page)
{
    const struct survey_plan *plan = &page->survey->plan;
    double widest = svg_text_width("msgs", SVG_FONT);
    for (int i = 0; i < plan->row_count; i++)
        widest = max_double(
            widest, svg_text_width(row_label(&plan->rows[i], plan, page->trace).text, SVG_FONT));
    return ceil(min_double(widest, page->width / 4));
}

static void space_rows(struct svg_page *page, int height)
{
    int rows = page->survey->plan.row_count;
    double around = ROWS_TOP + SVG_DENSITY_HEIGHT + 2 * PART_GAP + SVG_MARGIN +
                    svg_legend(page, NULL, 0) + SVG_LEGEND_LINE;
    double room = height > 0 ? height - around : PLAIN_ROWS_PIXELS;
    page->pitch = clamp_double(floor(room / rows), LEAST_PITCH, WIDEST_PITCH);

    const struct view *view = page->view;
    if (view->message_mode == MESSAGES_NONE || !page->trace->has_messages)
        page->messages = SVG_NO_MESSAGES;
    else if (view->message_mode == MESSAGES_ALL ||
             (view->message_mode == MESSAGES_AUTO && svg_arrows_fit(page)))
        page->messages = SVG_ARROWS;
    else
        page->messages = SVG_DENSITY;
    bool needs_gaps = page->messages == SVG_ARROWS && page->survey->traffic.arrow_count > 0;
    page->bar = page->pitch - 2 * ceil(page->pitch * (needs_gaps ? 0.2 : 0.07) - 0.3);
}

static double legend_top(const struct svg_page *page)
{
    return svg_rows_end(page) + PART_GAP +
           (page->messages == SVG_DENSITY ? SVG_DENSITY_HEIGHT + PART_GAP : 0);
}

static void begin_page(struct illustrator *illustrator, struct output *out)
{
    struct svg_page *page = &illustrator->page;
    *page = (struct svg_page){out,
                              &illustrator->view,
                              illustrator->view.trace,
                              survey_of(illustrator),
                              illustrator->scene.rows.fold,
                              .width = illustrator->width,
                              .right = illustrator->width - SVG_MARGIN - BUSY_PIXELS,
                              .top = ROWS_TOP};
    choose_inks(page, &illustrator->scene);
    page->left = SVG_MARGIN + widest_label(page) + PART_GAP;
    space_rows(page, illustrator->height);
    int height = (int)(legend_top(page) + svg_legend(page, NULL, 0)) + SVG_MARGIN / 2;
    output_format(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\" "
                  "font-size=\"%d\" fill=\"#16181d\">\n"
                  "<style>.f{fill:#5c6370}.r{text-anchor:end}.s{font-size:%dpx}"
                  ".e{stroke:#16181d;stroke-width:.5}</style>\n"
                  "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
                  illustrator->width, height, illustrator->width, height, SVG_FONT, SVG_SMALL_FONT,
                  illustrator->width, height);
    svg_title(page);
    svg_ruler(page);
    svg_row_labels(page);
}

static void write_row(const struct svg_page *page, int row)
{
    output_text(page->out, "<g>\n");
    svg_states(page, row);
    if (page->view->picture.shows_path)
        svg_critical_path(page, row);
    svg_events(page, row);
    output_text(page->out, "</g>\n");
}

static void end_page(const struct svg_page *page)
{
    if (page->messages != SVG_NO_MESSAGES)
        svg_arrows(page);
    if (page->messages == SVG_DENSITY)
        svg_density(page, svg_rows_end(page) + PART_GAP);
    svg_legend(page, page->out, legend_top(page));
    output_text(page->out, "</svg>\n");
}

static double write_svg(void *state, struct output *out, double deadline, struct error *err)
{
    struct illustrator *illustrator = state;
    struct svg_page *page = &illustrator->page;
    bool is_read = read_on(illustrator, deadline);
    if (illustrator->failure.text[0] != '\0') {
        *err = illustrator->failure;
        return TASK_FAILED;
    }
    if (!is_read)
        return illustrator->study ? 0.1 + 0.8 * illustrator->study->progress : 0.1;
    if (!page->out)
        begin_page(illustrator, out);
    while (illustrator->row < page->survey->plan.row_count) {
        write_row(page, illustrator->row++);
        if (clock_seconds() > deadline)
            return 0.9;
    }
    end_page(page);
    return 1;
}

static void release_illustrator(void *state)
{
    struct illustrator *illustrator = state;
    free(illustrator->page.inks);
    study_free(illustrator->study);
    scene_free(&illustrator->scene);
    view_free(&illustrator->view);
    free(illustrator);
}

struct export_task svg_task(const struct view *view, int width, int height)
{
    struct illustrator *illustrator = must_allocate(1, sizeof *illustrator);
    illustrator->view = view_copy(view);
    illustrator->width = COLUMN_PIXELS * (width > 0 ? max_int(width, LEAST_WIDTH) : PLAIN_WIDTH);
    illustrator->height = LINE_PIXELS * height;

    /* The rows are those of a screen as high, with a column for about each pixel. */
    int lines = height > 0 ? height : PLAIN_HEIGHT;
    int columns = min_int(illustrator->width - 2 * BUSY_PIXELS,
                          min_int(MOST_COLUMNS, MOST_CELLS / min_int(lines, view->count + 8)));
    struct look paper = {.colors = COLORS_DIRECT, .light = true};
    scene_start(&illustrator->scene, &illustrator->view, paper, true);
    scene_update(&illustrator->scene,
                 &(struct layout_request){columns, lines, .sidebar_flipped = true});
    return (struct export_task){illustrator, write_svg, release_illustrator, NULL};
}

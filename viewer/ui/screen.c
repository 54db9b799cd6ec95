#include "viewer/ui/screen.h"

#include "viewer/ui/panels/panel.h"

static void draw_too_small(const struct frame *frame)
{
    char message[96];
    snprintf(message, sizeof message, "The window is %dx%d; tviewer needs %dx%d.",
             frame->grid->width, frame->grid->height, LEAST_WIDTH, LEAST_HEIGHT);
    const char *rest = message;
    for (int y = 0; y < frame->grid->height; y++) {
        struct pen pen = {frame->grid, 0, y, frame->grid->width};
        rest = pen_words(&pen, frame_style(frame, ROLE_PLAIN), rest);
    }
}

void draw_screen(struct session *session, struct grid *grid)
{
    session->owes_frame = false;
    grid_reset(grid, session->width, session->height, session->scene.look.ascii);
    session->hotspot_count = 0;
    struct frame frame = session_frame(session, grid);
    if (frame.layout->too_small) {
        draw_too_small(&frame);
        return;
    }
    draw_title(&frame);
    draw_timeline(&frame);
    draw_panel(session, &frame);
    draw_hint(session, &frame);
    if (session->prompt.sign != '\0')
        draw_prompt(session, &frame);
    else
        draw_key_hints(session, &frame);
}

/* Each category's colour and letter, chosen once for a file, and those of the other colourings. */
#ifndef VIEWER_RENDER_PALETTE_H
#define VIEWER_RENDER_PALETTE_H

#include "viewer/analysis/survey.h"
#include "viewer/render/picture.h"
#include "viewer/render/theme.h"

struct swatch {
    int32_t color;
    int32_t dim, bright; /* for a coarse preview, and for the selection */
    char letter;         /* in lower case, or '.' for the main compute state */
    bool shares_color;   /* so it needs its letter to be told apart */
};

/* By category, for the caller to free. The larger in the survey get first choice. */
struct swatch *palette_choose(const struct trace *trace, const struct survey *whole_run,
                              const struct look *look);

/* The swatches of a colouring other than by category: by class, by bin, or by these. */
enum { INK_WAITING, INK_IN_CALL, INK_WORKING, MOST_INKS = DURATION_BINS };

/* Fills `swatches`: the chosen ones with the user's colours, and then MOST_INKS more. */
void palette_apply(struct swatch *swatches, const struct swatch *chosen, int category_count,
                   const struct picture *picture, const struct look *look);

/* For colouring by class or by waiting. */
const char *ink_name(enum coloring coloring, int place);

#endif

/* Each category's colour and letter, chosen once for a file. */
#ifndef VIEWER_RENDER_PALETTE_H
#define VIEWER_RENDER_PALETTE_H

#include "viewer/analysis/survey.h"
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

#endif

/* The user's preferences: what :set changes and :save keeps. */
#ifndef VIEWER_UI_COMMANDS_SETTINGS_H
#define VIEWER_UI_COMMANDS_SETTINGS_H

/* Those that neither the view nor the look holds. The defaults when zeroed. */
struct settings {
    double pan_step, zoom_step; /* read them through the functions below */
    unsigned changed;           /* a bit for each setting that :set was given */
};

/* The share of the screen that one step pans. */
static inline double settings_pan_step(const struct settings *settings)
{
    return settings->pan_step > 0 ? settings->pan_step : 0.25;
}

/* The factor by which one step zooms. */
static inline double settings_zoom_step(const struct settings *settings)
{
    return settings->zoom_step > 0 ? settings->zoom_step : 2;
}

#endif

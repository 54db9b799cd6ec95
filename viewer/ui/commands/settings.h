/* The user's preferences: what :set changes and :save keeps. */
#ifndef VIEWER_UI_COMMANDS_SETTINGS_H
#define VIEWER_UI_COMMANDS_SETTINGS_H

#include <stddef.h>

#include "common/error.h"
#include "viewer/render/color.h"

struct session;

/* What neither the view nor the look holds. The defaults when zeroed. */
struct settings {
    double pan_step, zoom_step; /* read them through the functions below */
    int colors, sidebar;        /* which of the setting's choices */
    bool ascii;                 /* even in a UTF-8 locale */
    bool skips_config;
    enum color_depth available; /* to standard output: none, if it is no terminal */
    bool on_screen;             /* where no more than those can be used */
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

/* A value is a number: the place of a choice, or else between two bounds. */
struct setting {
    const char *name;
    const char *const *choices; /* ends in NULL; or is NULL */
    double least, most, usual;
    const char *unit;
    double (*get)(const struct session *session);
    void (*set)(struct session *session, double value);
    const char *help;
};

enum { SETTING_COUNT = 9 };
extern const struct setting all_settings[SETTING_COUNT];

struct setting_text {
    char text[64];
};

struct setting_text setting_value_text(const struct setting *setting, double value);

/* "braille|box", or "1%..100%" */
struct setting_text setting_range_text(const struct setting *setting);

/* Reads the name that `words` start with, and moves past it. NULL if there is no such setting. */
const struct setting *read_setting_name(const char **words, struct error *err);
bool read_setting_value(const struct setting *setting, const char *text, double *value,
                        struct error *err);

/* ":set NAME VALUE" */
bool change_setting(struct session *session, const char *words, struct error *err);

/* Chooses the look from the settings, the locale and the terminal. */
void settle_look(struct session *session);

/* Resizes the session, and keeps a sidebar on or off that the user turned so. */
void resize_with_settings(struct session *session, int width, int height);

#endif

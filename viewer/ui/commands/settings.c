#include "viewer/ui/commands/settings.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/session.h"

enum { WHEN_AUTO, WHEN_ALWAYS, WHEN_NEVER };
enum { SIDEBAR_AUTO, SIDEBAR_ON, SIDEBAR_OFF };

static enum color_depth chosen_colors(const struct settings *settings)
{
    static const enum color_depth named[] = {COLORS_NONE, COLORS_8, COLORS_16, COLORS_256,
                                             COLORS_DIRECT};
    const char *no_color = getenv("NO_COLOR");
    enum color_depth available = settings->available;
    if (settings->colors == WHEN_AUTO)
        return no_color && *no_color ? COLORS_NONE : available;
    enum color_depth wanted = settings->colors != WHEN_ALWAYS ? named[settings->colors - WHEN_NEVER]
                              : available == COLORS_NONE      ? COLORS_256
                                                              : available;
    return settings->on_screen && wanted > available ? available : wanted;
}

static void use_look(struct session *session, struct look look)
{
    look.colors = chosen_colors(&session->settings);
    look.ascii = session->settings.ascii || strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    scene_set_look(&session->scene, look);
}

void settle_look(struct session *session)
{
    use_look(session, session->scene.look);
}

static double get_lines(const struct session *session)
{
    return session->scene.look.box_lines;
}

static void set_lines(struct session *session, double value)
{
    struct look look = session->scene.look;
    look.box_lines = value > 0;
    use_look(session, look);
}

static double get_light(const struct session *session)
{
    return session->scene.look.light;
}

static void set_light(struct session *session, double value)
{
    struct look look = session->scene.look;
    look.light = value > 0;
    use_look(session, look);
}

static double get_ascii(const struct session *session)
{
    return session->settings.ascii;
}

static void set_ascii(struct session *session, double value)
{
    session->settings.ascii = value > 0;
    settle_look(session);
}

static double get_colors(const struct session *session)
{
    return session->settings.colors;
}

static void set_colors(struct session *session, double value)
{
    session->settings.colors = (int)value;
    settle_look(session);
}

static double get_pan_step(const struct session *session)
{
    return 100 * settings_pan_step(&session->settings);
}

static void set_pan_step(struct session *session, double value)
{
    session->settings.pan_step = value / 100;
}

static double get_zoom_step(const struct session *session)
{
    return settings_zoom_step(&session->settings);
}

static void set_zoom_step(struct session *session, double value)
{
    session->settings.zoom_step = value;
}

static double get_messages(const struct session *session)
{
    return session->view.message_mode;
}

static void set_messages(struct session *session, double value)
{
    session->view.message_mode = (enum message_mode)value;
}

static double get_cells(const struct session *session)
{
    return session->view.picture.cells;
}

static void set_cells(struct session *session, double value)
{
    session->view.picture.cells = (enum cell_mode)value;
}

static bool flips_sidebar(const struct session *session, int choice)
{
    return choice != SIDEBAR_AUTO &&
           (choice == SIDEBAR_ON) != (session->width >= SIDEBAR_FROM_WIDTH);
}

/* Its key may have turned it since it was set. */
static double get_sidebar(const struct session *session)
{
    if (session->sidebar_flipped == flips_sidebar(session, session->settings.sidebar))
        return session->settings.sidebar;
    if (!session->sidebar_flipped)
        return SIDEBAR_AUTO;
    return session->width >= SIDEBAR_FROM_WIDTH ? SIDEBAR_OFF : SIDEBAR_ON;
}

static void set_sidebar(struct session *session, double value)
{
    session->settings.sidebar = (int)value;
    session->sidebar_flipped = flips_sidebar(session, session->settings.sidebar);
}

void resize_with_settings(struct session *session, int width, int height)
{
    double sidebar = get_sidebar(session);
    session->width = width;
    set_sidebar(session, sidebar);
    session_resize(session, width, height);
}

static const char *const off_on[] = {"off", "on", NULL};
static const char *const line_styles[] = {"braille", "box", NULL};
static const char *const color_choices[] = {"auto", "always", "never",  "8",
                                            "16",   "256",    "direct", NULL};
static const char *const message_modes[] = {"auto", "selected", "all", "none", NULL};
static const char *const sidebar_choices[] = {"auto", "on", "off", NULL};

/* clang-format off */
const struct setting all_settings[SETTING_COUNT] = {
    {"colors",    color_choices,   0,   0,   0,  "",  get_colors,    set_colors,    "How many colours to use"},
    {"light",     off_on,          0,   0,   0,  "",  get_light,     set_light,     "Suit a light background"},
    {"ascii",     off_on,          0,   0,   0,  "",  get_ascii,     set_ascii,     "Use only ASCII characters"},
    {"lines",     line_styles,     0,   0,   0,  "",  get_lines,     set_lines,     "The characters that draw messages"},
    {"messages",  message_modes,   0,   0,   0,  "",  get_messages,  set_messages,  "Which messages are drawn"},
    {"cells",     cell_mode_names, 0,   0,   0,  "",  get_cells,     set_cells,     "What fills a cell"},
    {"sidebar",   sidebar_choices, 0,   0,   0,  "",  get_sidebar,   set_sidebar,   "The legend beside the rows"},
    {"pan-step",  NULL,            1,   100, 25, "%", get_pan_step,  set_pan_step,  "How much of the screen a and d pan"},
    {"zoom-step", NULL,            1.1, 100, 2,  "",  get_zoom_step, set_zoom_step, "The factor by which w and s zoom"},
};
/* clang-format on */

struct setting_text setting_value_text(const struct setting *setting, double value)
{
    struct setting_text out;
    if (setting->choices)
        snprintf(out.text, sizeof out.text, "%s", setting->choices[(int)value]);
    else
        snprintf(out.text, sizeof out.text, "%g%s", value, setting->unit);
    return out;
}

struct setting_text setting_range_text(const struct setting *setting)
{
    struct setting_text out = {""};
    if (!setting->choices)
        snprintf(out.text, sizeof out.text, "%g%s..%g%s", setting->least, setting->unit,
                 setting->most, setting->unit);
    for (size_t i = 0; setting->choices && setting->choices[i]; i++) {
        size_t used = strlen(out.text);
        snprintf(out.text + used, sizeof out.text - used, "%s%s", i > 0 ? "|" : "",
                 setting->choices[i]);
    }
    return out;
}

const struct setting *read_setting_name(const char **words, struct error *err)
{
    char typed[64];
    size_t length = strcspn(*words, "=" SPACES);
    snprintf(typed, sizeof typed, "%.*s", (int)length, *words);
    *words += length + strspn(*words + length, "=" SPACES);
    respell(typed);
    struct guess guess = {.typed = typed};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        guess_offer(&guess, all_settings[i].name);
    const char *name = guess_result(&guess, "setting", "the help lists them", err);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (all_settings[i].name == name)
            return &all_settings[i];
    return NULL;
}

static int find_choice(const char *const *choices, const char *text)
{
    static const char *const synonyms[][2] = {{"yes", "on"}, {"true", "on"},   {"1", "on"},
                                              {"no", "off"}, {"false", "off"}, {"0", "off"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (strcasecmp(text, synonyms[i][0]) == 0)
            text = synonyms[i][1];
    return choice_named(choices, text, strlen(text));
}

static bool read_number(const struct setting *setting, const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    end += strspn(end, SPACES);
    if (*setting->unit == '%' && *end == '\0' && *value < 1)
        *value *= 100;
    return (*end == '\0' || strcmp(end, setting->unit) == 0) && *value >= setting->least &&
           *value <= setting->most;
}

bool read_setting_value(const struct setting *setting, const char *text, double *value,
                        struct error *err)
{
    *value = setting->choices ? find_choice(setting->choices, text) : 0;
    if (strcasecmp(text, "default") == 0)
        *value = setting->usual;
    else if (setting->choices ? *value < 0 : !read_number(setting, text, value))
        return error_set(err, "%s takes %s, not \"%s\"", setting->name,
                         setting_range_text(setting).text, text);
    return true;
}

static void list_settings(struct session *session)
{
    char list[sizeof session->notice] = "";
    for (const struct setting *each = all_settings; each < all_settings + SETTING_COUNT; each++) {
        size_t used = strlen(list);
        if (each->get(session) != each->usual)
            snprintf(list + used, sizeof list - used, "%s=%s  ", each->name,
                     setting_value_text(each, each->get(session)).text);
    }
    session_notice(session, "%s",
                   *list ? list : "Every setting has its default. See :help settings");
}

bool change_setting(struct session *session, const char *words, struct error *err)
{
    if (*words == '\0') {
        list_settings(session);
        return true;
    }
    const struct setting *setting = read_setting_name(&words, err);
    if (!setting)
        return false;
    if (*words == '\0' && setting->choices == off_on)
        words = "on";
    double value;
    if (*words != '\0') {
        if (!read_setting_value(setting, words, &value, err))
            return false;
        setting->set(session, value);
    }
    session_notice(session, "%s is %s%s", setting->name,
                   setting_value_text(setting, setting->get(session)).text,
                   *words != '\0' ? ". :save keeps it for next time." : ".");
    return true;
}

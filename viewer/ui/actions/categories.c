/* Commands on categories: their colours and names, and whether they are drawn. */
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/color_names.h"
#include "common/memory.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/panels/panel.h"

enum { WORD_ROOM = 1024, HEX_DIGITS = 6 };

/* A pattern or a name as it was typed, but for the quotes around it. */
struct word {
    char text[WORD_ROOM];
    bool quoted;
};

/* Takes the quoted word that the text begins with, or else all up to one of `stops`. Returns the
 * rest. */
static const char *take_word(const char *text, const char *stops, struct word *word)
{
    size_t length = strcspn(text, stops);
    char quote = text[0];
    word->quoted = false;
    for (size_t i = 1; (quote == '"' || quote == '\'') && !word->quoted && text[i] != '\0'; i++)
        if (text[i] == '\\' && text[i + 1] != '\0') {
            i++;
        } else if (text[i] == quote) {
            word->quoted = true;
            length = i - 1;
        }
    snprintf(word->text, sizeof word->text, "%.*s", (int)length, text + word->quoted);
    text += length + (word->quoted ? 2 : 0);
    return text + strspn(text, " \t");
}

/* Ever looser ways in which a pattern can fit. */
enum fit { FIT_OWN_NAME, FIT_NAME, FIT_LOOSELY };

static bool fits(const struct category *category, const char *pattern, enum fit how)
{
    if (how == FIT_LOOSELY)
        return category_matches(category, pattern);
    return fnmatch(pattern, how == FIT_NAME ? category->name : category->own_name, FNM_CASEFOLD) ==
           0;
}

/* By category, for the caller to free; NULL if the pattern fits none. In quotes it is first taken
 * strictly, and so can tell MPI_Test from MPI_Test (polling). */
static bool *fitting_categories(const struct trace *trace, const struct word *pattern)
{
    bool *found = must_allocate((size_t)trace->category_count, sizeof *found);
    bool any = false;
    for (enum fit how = pattern->quoted ? FIT_OWN_NAME : FIT_LOOSELY; !any && how <= FIT_LOOSELY;
         how++)
        for (int i = 0; i < trace->category_count; i++) {
            found[i] =
                !trace->categories[i].is_preview && fits(&trace->categories[i], pattern->text, how);
            any |= found[i];
        }
    if (!any)
        free(found);
    return any ? found : NULL;
}

static bool no_such_category(const struct word *pattern, struct error *err)
{
    return error_set(err, "no category is called '%.200s'; the legend (2) lists them",
                     pattern->text);
}

/* What a command without a name is about, in the same form. */
static bool *current_categories(struct session *session, bool with_tagged)
{
    const struct view *view = &session->view;
    int current = legend_category(session);
    bool uses_tags = with_tagged && current != NONE && picture_tagged_count(&view->picture) > 0;
    if (current == NONE && view->has_selection)
        current = view->selection.category;
    if (current == NONE)
        return NULL;
    bool *chosen = must_allocate((size_t)session->trace->category_count, sizeof *chosen);
    for (int i = 0; i < session->trace->category_count; i++)
        chosen[i] = uses_tags ? picture_is_tagged(&view->picture, i) : i == current;
    return chosen;
}

/* Splits "NAME VALUE". A name may have spaces without quotes: the longest that fits is taken. */
static bool *named_categories(const struct trace *trace, const char *words, const char **value)
{
    struct word name;
    *value = take_word(words, "", &name);
    if (name.quoted)
        return **value != '\0' ? fitting_categories(trace, &name) : NULL;
    bool *found = NULL;
    for (char *space; !found && (space = strrchr(name.text, ' '));) {
        *space = '\0';
        *value = words + (space - name.text);
        *value += strspn(*value, " ");
        found = fitting_categories(trace, &name);
    }
    return found;
}

static bool explain_usage(const char *words, const char *usage, struct error *err)
{
    struct word name;
    return *take_word(words, " ", &name) != '\0'
               ? no_such_category(&name, err)
               : error_set(err, "give %s, or choose a state or a line of the legend first", usage);
}

/* "default" is NONE. */
static bool parse_color(const char *text, int32_t *rgb)
{
    const char *digits = text + (text[0] == '#');
    size_t length = strlen(digits);
    uint32_t named = 0;
    if (strspn(digits, "0123456789abcdefABCDEF") == length &&
        (length == HEX_DIGITS || (length == HEX_DIGITS / 2 && digits != text))) {
        int32_t n = (int32_t)strtol(digits, NULL, 16);
        *rgb = length == HEX_DIGITS ? n : 0x11 * ((n & 0xf00) << 8 | (n & 0xf0) << 4 | (n & 0xf));
        return true;
    }
    bool is_default = strcasecmp(text, "default") == 0;
    if (!is_default && !color_named(text, &named))
        return false;
    *rgb = is_default ? NONE : (int32_t)named;
    return true;
}

bool color_category(struct session *session, const char *words, struct error *err)
{
    const char *color = words;
    int32_t rgb;
    bool *chosen = parse_color(words, &rgb) ? current_categories(session, true) : NULL;
    if (!chosen)
        chosen = named_categories(session->trace, words, &color);
    if (!chosen && strchr(words, ' '))
        return explain_usage(words, "NAME COLOR", err);
    if (!chosen)
        return error_set(err, "color takes NAME COLOR, as in: color MPI_Send #ff8800");
    bool known = parse_color(color, &rgb);
    for (int i = 0; known && i < session->trace->category_count; i++)
        if (chosen[i]) {
            struct category_edit edit = picture_edit_of(&session->view.picture, i);
            edit.rgb = rgb;
            picture_set_edit(&session->view.picture, &edit);
        }
    free(chosen);
    return known ||
           error_set(err, "'%s' is no colour; give #rrggbb, a name such as orange, or default",
                     color);
}

static bool read_new_name(const char *text, char name[NEW_NAME_ROOM], struct error *err)
{
    struct word word;
    if (*take_word(text, "", &word) != '\0')
        return error_set(err, "there is more after the new name's closing quote");
    size_t length = 0;
    for (const char *at = word.text; *at != '\0'; at++) {
        at += word.quoted && at[0] == '\\' && at[1] != '\0';
        if (length == NEW_NAME_ROOM - 1)
            return error_set(err, "a name can have at most %d bytes", NEW_NAME_ROOM - 1);
        name[length++] = iscntrl((unsigned char)*at) ? ' ' : *at;
    }
    name[length] = '\0';
    return true;
}

/* A pattern that also fits NAME (polling) means NAME. Else it must fit one name alone. */
static int choose_one(const struct trace *trace, const bool *chosen)
{
    int shortest = NONE;
    for (int i = 0; i < trace->category_count; i++)
        if (chosen[i] && (shortest == NONE || strlen(trace->categories[i].own_name) <
                                                  strlen(trace->categories[shortest].own_name)))
            shortest = i;
    for (int i = 0; i < trace->category_count; i++)
        if (chosen[i] && i != shortest &&
            !name_matches(trace->categories[i].own_name, trace->categories[shortest].own_name))
            return NONE;
    return shortest;
}

bool rename_category(struct session *session, const char *words, struct error *err)
{
    struct trace *trace = session->trace;
    const char *new_name;
    bool *chosen = named_categories(trace, words, &new_name);
    if (!chosen && words[0] != '\0') {
        chosen = current_categories(session, false);
        new_name = words;
    }
    if (!chosen)
        return explain_usage(words, "NAME NEW", err);
    int category = choose_one(trace, chosen);
    free(chosen);
    if (category == NONE)
        return error_set(err, "that fits several categories, and rename takes one");
    struct category_edit edit = picture_edit_of(&session->view.picture, category);
    if (!read_new_name(new_name, edit.name, err))
        return false;
    if (strcmp(edit.name, trace->categories[category].own_name) == 0)
        edit.name[0] = '\0';
    picture_set_edit(&session->view.picture, &edit);
    trace_rename(trace, category, edit.name);
    session_notice(session, "%.100s is shown as %s.", trace->categories[category].own_name,
                   trace->categories[category].name);
    return true;
}

static bool set_hidden(struct session *session, const char *words, bool hidden, struct error *err)
{
    struct view *view = &session->view;
    struct word pattern;
    if (*take_word(words, "", &pattern) != '\0' || pattern.text[0] == '\0')
        return error_set(err, "give one name or pattern, such as MPI_Test*");
    bool *chosen = fitting_categories(session->trace, &pattern);
    if (!chosen)
        return no_such_category(&pattern, err);
    for (int i = 0; i < session->trace->category_count; i++)
        view->hidden[i] = chosen[i] ? hidden : view->hidden[i];
    free(chosen);
    view_drop_hidden_selection(view);
    return true;
}

bool hide_matching(struct session *session, const char *words, struct error *err)
{
    return set_hidden(session, words, true, err);
}

bool show_matching(struct session *session, const char *words, struct error *err)
{
    return set_hidden(session, words, false, err);
}

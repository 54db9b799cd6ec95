#include "viewer/ui/commands/opening.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/log/source.h"
#include "viewer/ui/browse.h"
#include "viewer/ui/commands/config.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/terminal.h"

struct watcher {
    struct session *session;
    const char *name;
};

static bool show_progress(void *context, const char *progress)
{
    const struct watcher *watcher = context;
    char *news = must_format("Converting %.100s… %s", watcher->name, progress);
    bool goes_on = browse_while_busy(watcher->session, news);
    free(news);
    return goes_on;
}

/* The settings, the prompt's history, the copied line and the size outlive the trace. */
static void restart(struct session *session, struct source *source)
{
    double values[SETTING_COUNT];
    for (size_t i = 0; i < SETTING_COUNT; i++)
        values[i] = all_settings[i].get(session);
    struct session *old = must_copy(session, 1, sizeof *session);
    session->prompt = (struct prompt){0};
    session->exporting = (struct exporting){0};
    session_free(session);
    source_close(source_of(old->trace));

    session_start(session, view_of_everything(&source->trace), old->scene.look, old->scene.patient);
    session->scene.profile = old->scene.profile;
    session->prompt = old->prompt;
    session->exporting = old->exporting;
    session->settings = old->settings;
    session->request = old->request;
    session_resize(session, old->width, old->height);
    free(old);

    struct error fault;
    load_config(session, &fault);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        all_settings[i].set(session, values[i]);
    history_clear(&session->history);
    session->notice[0] = '\0';
    session_refresh(session);
}

static bool switch_to(struct session *session, const char *path, const struct words *options,
                      struct error *err)
{
    if (!exporting_is_done(session))
        return error_set(err, "an export is still being written; Esc stops that");
    struct watcher watcher = {session, basename(path)};
    struct conversion how = {.options = options->items,
                             .option_count = options->count,
                             .watch = terminal_is_open() ? show_progress : NULL,
                             .context = &watcher};
    struct source *source = source_open(path, &how, err);
    if (!source)
        return false;
    restart(session, source);
    if (how.message.text[0] != '\0')
        session_notice(session, "%.250s", how.message.text);
    return true;
}

bool open_trace(struct session *session, const char *words, struct error *err)
{
    char *path = typed_path(words);
    bool opened = switch_to(session, path, &(struct words){0}, err);
    free(path);
    return opened;
}

bool reload_trace(struct session *session, const char *words, struct error *err)
{
    (void)words;
    const struct source *source = source_of(session->trace);
    struct words options = {.items = source->options, .count = source->option_count};
    return switch_to(session, source->path, &options, err);
}

/* These would have the converter write elsewhere, or nothing. */
static bool check_options(const struct words *options, struct error *err)
{
    static const char *const refused[] = {"-o", "--o", "-h", "--h", "-v", "--v"};
    for (size_t i = 0; i < options->count; i++)
        for (size_t j = 0; j < COUNT_OF(refused); j++)
            if (strncmp(options->items[i], refused[j], strlen(refused[j])) == 0)
                return error_set(err, "%s is not for :convert; run traceTOslog2 itself for that",
                                 options->items[i]);
    return true;
}

bool convert_again(struct session *session, const char *words, struct error *err)
{
    const struct source *source = source_of(session->trace);
    if (strcmp(source->path, source->slog2_path) == 0)
        return error_set(err, "%s is no log; :open the log that it was made from",
                         source->trace.name);
    struct words options;
    bool converted = split_words(&options, words, err) && check_options(&options, err) &&
                     switch_to(session, source->path, &options, err);
    words_free(&options);
    return converted;
}

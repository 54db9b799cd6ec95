#include "viewer/ui/commands/config.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/command.h"
#include "common/limits.h"
#include "common/memory.h"
#include "common/output_file.h"
#include "viewer/log/open_log.h"
#include "viewer/ui/commands/relevance.h"
#include "viewer/ui/commands/run.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/session.h"
#include "viewer/ui/terminal.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define PREAMBLE                                                                                   \
    "# Commands that tviewer runs at the start, one a line. :save updates the set lines.\n"

/* NULL without a home. */
static char *config_path(void)
{
    const char *base = getenv("XDG_CONFIG_HOME");
    if (base && base[0] == '/')
        return must_format("%s/tviewer/config", base);
    const char *home = getenv("HOME");
    return home && *home ? must_format("%s/.config/tviewer/config", home) : NULL;
}

static bool read_text(int descriptor, char *text, struct error *err)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return error_set(err, "not a plain file");
    ssize_t size = read(descriptor, text, LARGEST_CONFIG);
    if (size < 0)
        return error_set(err, "cannot read: %s", strerror(errno));
    if (size != status.st_size || strlen(text) != (size_t)size)
        return error_set(err, "not a text of at most %d MiB in UTF-8", LARGEST_CONFIG >> 20);
    return true;
}

/* The lines with their ends, none if the file is absent. They must be freed even if it fails. */
static bool read_lines(const char *path, struct words *lines, struct error *err)
{
    *lines = (struct words){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT || errno == ENOTDIR ||
               error_set(err, "%s: cannot read: %s", path, strerror(errno));
    char *text = must_allocate(LARGEST_CONFIG + 1, 1);
    bool is_read = read_text(descriptor, text, err) || error_prefix(err, "%s", path);
    close(descriptor);
    for (const char *line = text; is_read && *line != '\0';) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        must_append(lines->items, lines->count, lines->room) =
            must_format("%.*s", (int)length, line);
        line += length;
    }
    free(text);
    return is_read;
}

/* A comment starts at a # that leads the line or stands alone, which spares colours. */
static size_t length_before_comment(const char *line)
{
    size_t at = strspn(line, SPACES);
    if (line[at] == '#')
        return at;
    while (line[at] != '\0' &&
           !(line[at] == '#' && strchr(SPACES, line[at - 1]) && strchr(SPACES, line[at + 1])))
        at++;
    return at;
}

static const char *past_mark(const char *line)
{
    size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(line, BYTE_ORDER_MARK, length) == 0 ? line + length : line;
}

/* The line's command, for the caller to free. Its leading spaces stay, so that offsets hold. */
static char *command_in(const char *line)
{
    size_t length = length_before_comment(line);
    while (length > 0 && strchr(SPACES, line[length - 1]))
        length--;
    return must_format("%.*s", (int)length, line);
}

static bool suits_config(const struct request *request, struct error *err)
{
    enum action action = request->action;
    bool suits = request->command ? !request->command->acts_outside
                                  : !asks_for_words(action) && action != ACTION_COPY &&
                                        action != ACTION_CLOSE && action < ACTION_QUIT;
    return suits || error_set(err, ":%s has no place in this file",
                              request->command ? request->command->name : binding_of(action)->name);
}

static bool run_line(struct session *session, const char *line, struct error *err)
{
    char *text = command_in(past_mark(line));
    struct request request;
    bool is_sound = parse_request(text, &request, err) && suits_config(&request, err) &&
                    (run_request(session, &request, err) || is_for_other_trace(session, &request));
    free(text);
    return is_sound;
}

/* The hint line has no room for the directory. */
static void complain(const char *path, const struct error *fault, bool *is_sound,
                     struct error *first)
{
    if (!terminal_is_open())
        command_report("warning: %s", fault->text);
    if (*is_sound)
        error_format(first, "%s",
                     fault->text + strnlen(fault->text, (size_t)(basename(path) - path)));
    *is_sound = false;
}

bool load_config(struct session *session, struct error *err)
{
    char *path = session->settings.skips_config ? NULL : config_path();
    if (!path)
        return true;
    struct words lines;
    struct error fault;
    bool is_sound = true;
    if (!read_lines(path, &lines, &fault))
        complain(path, &fault, &is_sound, err);
    for (size_t i = 0; i < lines.count; i++)
        if (!run_line(session, lines.items[i], &fault)) {
            error_format_prefix(&fault, "%s:%zu", path, i + 1);
            complain(path, &fault, &is_sound, err);
        }
    words_free(&lines);
    free(path);
    return is_sound;
}

/* Copies a line. If it gives a setting another value than it has now, the value is replaced. */
static void update_line(const struct session *session, const char *line, bool *mentioned, FILE *out)
{
    const char *start = past_mark(line);
    char *text = command_in(start);
    struct request request;
    struct error ignored;
    bool sets = parse_request(text, &request, &ignored) && request.command &&
                request.command->run == change_setting;
    const char *given = request.words;
    const struct setting *setting = sets ? read_setting_name(&given, &ignored) : NULL;
    double value;
    if (!setting || (read_setting_value(setting, *given ? given : "on", &value, &ignored) &&
                     value == setting->get(session)))
        fputs(line, out);
    else
        fprintf(out, "%.*s%s%s%s", (int)((start - line) + (given - text)), line, *given ? "" : " ",
                setting_value_text(setting, setting->get(session)).text, start + strlen(text));
    if (setting)
        mentioned[setting - all_settings] = true;
    free(text);
}

static void write_updated(const struct session *session, const struct words *lines, FILE *out)
{
    bool mentioned[SETTING_COUNT] = {false};
    const char *end = lines->count > 0 && strstr(lines->items[0], "\r\n") ? "\r\n" : "\n";
    if (lines->count == 0)
        fputs(PREAMBLE, out);
    for (size_t i = 0; i < lines->count; i++) {
        update_line(session, lines->items[i], mentioned, out);
        if (!strchr(lines->items[i], '\n'))
            fputs(end, out);
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const struct setting *setting = &all_settings[i];
        if (!mentioned[i] && setting->get(session) != setting->usual)
            fprintf(out, "set %s %s%s", setting->name,
                    setting_value_text(setting, setting->get(session)).text, end);
    }
}

static bool replace_config(const struct session *session, const struct words *lines, char *path,
                           struct error *err)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        out_of_memory();
    write_updated(session, lines, out);
    if (fclose(out) != 0)
        out_of_memory();
    make_directories_for(path);
    struct output_file file;
    bool written = output_file_open(&file, path, err) &&
                   output_file_write(&file, 0, text, size, err) && output_file_sync(&file, err) &&
                   output_file_commit(&file, err);
    output_file_close(&file);
    free(text);
    return written || error_prefix(err, "%s", path);
}

bool save_config(struct session *session, const char *words, struct error *err)
{
    (void)words;
    char *path = config_path();
    if (!path)
        return error_set(err, "there is nowhere to save to; set HOME or XDG_CONFIG_HOME");
    struct words lines;
    bool saved = read_lines(path, &lines, err) &&
                 (!session->settings.skips_config || lines.count == 0 ||
                  error_set(err, "this would undo the saved settings, which were not read; save in "
                                 "a viewer that reads them")) &&
                 replace_config(session, &lines, path, err);
    if (saved)
        session_notice(session, "Saved the settings in %.200s", path);
    words_free(&lines);
    free(path);
    return saved;
}

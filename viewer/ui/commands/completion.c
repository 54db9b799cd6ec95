#include "viewer/ui/commands/completion.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "common/memory.h"
#include "viewer/ui/commands/run.h"
#include "viewer/ui/commands/words.h"
#include "viewer/ui/session.h"

struct completing {
    const struct session *session;
    const char *line;
    const char *word; /* its end, which is to be completed */
    struct candidates found;
};

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static void add(struct completing *job, char *candidate)
{
    must_append(job->found.items, job->found.count, job->found.room) = candidate;
}

static void offer(struct completing *job, const char *name)
{
    if (*name != '\0' && starts_with(name, job->word))
        add(job, must_copy_text(name));
}

static void offer_each(struct completing *job, const char *const *names)
{
    for (; names && *names; names++)
        offer(job, *names);
}

/* Starts after the last of the separators that is not in double quotes. */
static const char *last_word(const char *text, const char *separators)
{
    const char *word = text;
    for (bool quoted = false; *text != '\0'; text++) {
        quoted ^= *text == '"';
        if (!quoted && strchr(separators, *text))
            word = text + 1;
    }
    return word;
}

/* By their start, with or without "MPI_"; or else by any part. */
static void offer_categories(struct completing *job)
{
    const struct trace *trace = job->session->trace;
    const char *word = job->word + (*job->word == '"');
    for (int pass = 0; pass < 2 && (pass == 0 || job->found.count == 0); pass++)
        for (int i = 0; i < trace->category_count; i++) {
            const char *name = trace->categories[i].name;
            bool fits = pass > 0 ? strcasestr(name, word) != NULL
                                 : starts_with(name, word) ||
                                       (starts_with(name, "MPI_") && starts_with(name + 4, word));
            const char *quote = strpbrk(name, " ,=<>") || word != job->word ? "\"" : "";
            if (fits && *name != '\0' && !trace->categories[i].is_preview)
                add(job, must_format("%s%s%s", quote, name, quote));
        }
}

static void offer_terms(struct completing *job, const char *words)
{
    static const char *const fields[] = {
        "dur>", "start>", "end<", "rank=", "from=", "to=", "tag=", "size>", "text=", NULL};
    const char *term = job->word;
    job->word = last_word(words, " ,!");
    if (strpbrk(term, "=<>") && *term != '"')
        return;
    offer_each(job, fields);
    offer_categories(job);
}

static void offer_maps(struct completing *job, const char *words)
{
    size_t count;
    const struct slog2_map *maps = slog2_maps(job->session->trace->file, &count);
    job->word = words;
    for (size_t i = 0; i < count; i++)
        offer(job, maps[i].title);
}

static void offer_settings(struct completing *job, const char *words)
{
    job->word = last_word(words, " =");
    struct error ignored;
    if (job->word == words) {
        for (size_t i = 0; i < SETTING_COUNT; i++)
            offer(job, all_settings[i].name);
        return;
    }
    const struct setting *setting = read_setting_name(&words, &ignored);
    if (setting && words == job->word)
        offer_each(job, setting->choices);
}

static void offer_files(struct completing *job, const char *words)
{
    job->word = basename(words);
    char *typed = must_format("%.*s.", (int)(job->word - words), words);
    char *path = typed_path(typed);
    DIR *directory = opendir(path);
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        const char *name = entry->d_name;
        if (!starts_with(name, job->word) || (name[0] == '.' && job->word[0] != '.') ||
            strcmp(name, ".") == 0)
            continue;
        /* Only where it must: a cluster's file system takes its time over each. */
        struct stat status;
        bool is_directory =
            entry->d_type == DT_DIR ||
            ((entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN) &&
             fstatat(dirfd(directory), name, &status, 0) == 0 && S_ISDIR(status.st_mode));
        add(job, must_format("%s%s", name, is_directory ? "/" : ""));
    }
    if (directory)
        closedir(directory);
    free(path);
    free(typed);
}

static void offer_command_names(struct completing *job)
{
    for (size_t i = 0; command_at(i); i++)
        offer(job, command_at(i)->name);
    /* At first only those that no key stands for, which are few enough to look through. */
    for (int action = ACTION_NONE + 1; *job->word != '\0' && action < ACTION_COUNT; action++)
        offer(job, binding_of((enum action)action)->name);
}

static void offer_words(struct completing *job, enum completion kind, const char *words)
{
    static const char *const reverse[] = {"reverse", NULL};
    static const char *const converter_options[] = {
        "--drop", "--fold-polls", "--leaf-size", "--children", "--sync", "--plugin", NULL};
    job->word = last_word(words, " ");
    bool is_first = job->word == words;
    if (kind == COMPLETE_COMMAND_NAME)
        offer_command_names(job);
    else if (kind == COMPLETE_ORDER)
        offer_each(job, is_first ? row_order_names : reverse);
    else if ((kind == COMPLETE_CELLS || kind == COMPLETE_COLORING) && is_first)
        offer_each(job, kind == COMPLETE_CELLS ? cell_mode_names : coloring_names);
    else if (kind == COMPLETE_CONVERTER && (*job->word == '-' || *job->word == '\0'))
        offer_each(job, converter_options);
    else if (kind == COMPLETE_CONVERTER || (kind == COMPLETE_CATEGORY && is_first))
        offer_categories(job);
    else if (kind == COMPLETE_TERMS)
        offer_terms(job, words);
    else if (kind == COMPLETE_MAP)
        offer_maps(job, words);
    else if (kind == COMPLETE_SETTING)
        offer_settings(job, words);
    else if (kind == COMPLETE_FILE)
        offer_files(job, words);
}

static void offer_for_command(struct completing *job)
{
    const char *name = job->line + strspn(job->line, ": ");
    /* A word to come counts as one, so that the prefix is taken as it will be. */
    char *line = must_format("%sx", name);
    struct request request;
    struct error ignored;
    if (!strchr(name, ' '))
        offer_words(job, COMPLETE_COMMAND_NAME, name);
    else if (name_request(line, &request, &ignored) && request.command)
        offer_words(job, request.command->completion, name + (request.words - line));
    free(line);
}

static int by_name(const void *a, const void *b)
{
    const char *first = *(char *const *)a;
    const char *second = *(char *const *)b;
    int order = strcasecmp(first, second);
    return order != 0 ? order : strcmp(first, second);
}

static void sort_and_thin(struct candidates *candidates)
{
    if (candidates->count == 0)
        return;
    qsort(candidates->items, candidates->count, sizeof *candidates->items, by_name);
    size_t kept = 1;
    for (size_t i = 1; i < candidates->count; i++) {
        if (strcmp(candidates->items[i], candidates->items[kept - 1]) == 0)
            free(candidates->items[i]);
        else
            candidates->items[kept++] = candidates->items[i];
    }
    candidates->count = kept;
}

struct candidates complete(const struct session *session, enum completion kind, const char *text)
{
    struct completing job = {.session = session, .line = text, .word = text};
    if (kind == COMPLETE_COMMAND)
        offer_for_command(&job);
    else
        offer_words(&job, kind, text + strspn(text, " "));
    sort_and_thin(&job.found);
    job.found.start = (size_t)(job.word - text);
    return job.found;
}

void candidates_free(struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        free(candidates->items[i]);
    free(candidates->items);
    *candidates = (struct candidates){0};
}

/* They are sorted, so the first and the last differ soonest. */
size_t candidates_shared_length(const struct candidates *candidates)
{
    const unsigned char *first = (const unsigned char *)candidates->items[0];
    const unsigned char *last = (const unsigned char *)candidates->items[candidates->count - 1];
    size_t length = 0;
    while (first[length] != '\0' && tolower(first[length]) == tolower(last[length]))
        length++;
    while (length > 0 && (first[length] & 0xc0) == 0x80)
        length--;
    return length;
}

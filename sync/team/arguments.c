#include "sync/team/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "common/command.h"
#include "common/memory.h"

static bool may_be_flag(const char *word)
{
    return word[0] == '/' && !strchr(word + 1, '/');
}

static const struct slash_flag *find_flag(const char *word, const struct slash_flag *flags,
                                          size_t flag_count)
{
    size_t length = strcspn(word + 1, ":");
    for (size_t i = 0; i < flag_count; i++)
        if (strlen(flags[i].name) == length && strncasecmp(word + 1, flags[i].name, length) == 0)
            return &flags[i];
    return NULL;
}

static char *long_form(const char *word, const struct slash_flag *flag)
{
    const char *colon = strchr(word, ':');
    return must_format("--%s%s%s", flag->long_name, colon ? "=" : "", colon ? colon + 1 : "");
}

/* A missing "/trace.etl" or a pattern is a path, to be reported as such. */
static bool is_mistyped_flag(const char *word)
{
    struct stat status;
    return strcspn(word, ".*[") >= strcspn(word, ":") && stat(word, &status) != 0;
}

static bool is_plain_file(const char *word)
{
    struct stat status;
    return stat(word, &status) == 0 && S_ISREG(status.st_mode);
}

/* What follows such an option may be its value, as in "-o /results". */
static bool may_await_value(const char *word)
{
    return word[0] == '-' && !strchr(word, '=');
}

bool arguments_translate(struct arguments *arguments, int argc, char *const *argv,
                         const struct slash_flag *flags, size_t flag_count, struct error *err)
{
    *arguments = (struct arguments){.words = must_allocate((size_t)argc + 1, sizeof(char *)),
                                    .texts = must_allocate((size_t)argc, sizeof(char *))};
    bool flags_ended = false;
    for (int i = 0; i < argc; i++) {
        const char *word = argv[i];
        const struct slash_flag *flag = NULL;
        if (i > 0 && !flags_ended && may_be_flag(word) && !is_plain_file(word)) {
            flag = find_flag(word, flags, flag_count);
            if (!flag && is_mistyped_flag(word) && !may_await_value(argv[i - 1]))
                return error_set(err, "%s is neither an option nor a file; see %s --help", word,
                                 command_name());
        }
        flags_ended = flags_ended || strcmp(word, "--") == 0;
        arguments->texts[i] = flag ? long_form(word, flag) : must_copy_text(word);
        arguments->words[arguments->count++] = arguments->texts[i];
    }
    return true;
}

void arguments_free(struct arguments *arguments)
{
    for (int i = 0; i < arguments->count; i++)
        free(arguments->texts[i]);
    free(arguments->texts);
    free(arguments->words);
    *arguments = (struct arguments){0};
}

#include "viewer/ui/commands/words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

bool split_words(struct words *words, const char *text, struct error *err)
{
    *words = (struct words){0};
    while (*(text += strspn(text, SPACES)) != '\0') {
        char *out = must_allocate(strlen(text) + 1, 1);
        must_append(words->items, words->count, words->room) = out;
        char quote = '\0';
        for (; *text != '\0' && (quote || !strchr(SPACES, *text)); text++) {
            if (*text == quote)
                quote = '\0';
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else
                *out++ = *text;
        }
        if (quote)
            return error_set(err, "a closing %c is missing", quote);
    }
    return true;
}

void words_free(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
}

char *trimmed(const char *text)
{
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]))
        length--;
    return must_format("%.*s", (int)length, text);
}

char *typed_path(const char *text)
{
    int length = (int)strlen(text);
    if (length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text++;
        length -= 2;
    }
    const char *home = getenv("HOME");
    if (home && strncmp(text, "~/", 2) == 0)
        return must_format("%s%.*s", home, length - 1, text + 1);
    return must_format("%.*s", length, text);
}

void respell(char *name)
{
    for (char *at = name; *at != '\0'; at++)
        *at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
    char *british = strstr(name, "colour");
    if (british)
        memmove(british + 4, british + 5, strlen(british + 4));
}

int choice_named(const char *const *choices, const char *word, size_t length)
{
    int found = -1;
    int count = 0;
    for (int i = 0; choices[i]; i++) {
        if (strncasecmp(choices[i], word, length) != 0)
            continue;
        if (choices[i][length] == '\0')
            return i;
        found = i;
        count++;
    }
    return count == 1 ? found : -1;
}

void guess_offer(struct guess *guess, const char *name)
{
    size_t length = strlen(guess->typed);
    if (strcmp(name, guess->typed) == 0)
        guess->exact = name;
    if (length > 0 && strncmp(name, guess->typed, length) == 0) {
        size_t used = strlen(guess->started_list);
        if (used + strlen(name) + sizeof ", " <= sizeof guess->started_list)
            snprintf(guess->started_list + used, sizeof guess->started_list - used, "%s%s",
                     used > 0 ? ", " : "", name);
        guess->started = guess->started_count++ == 0 ? name : guess->started;
    }
    nearest_offer(&guess->nearest, guess->typed, name);
}

const char *guess_result(const struct guess *guess, const char *noun, const char *advice,
                         struct error *err)
{
    if (guess->exact || guess->started_count == 1)
        return guess->exact ? guess->exact : guess->started;
    if (guess->started_count > 1)
        error_format(err, "\"%s\" could be %s", guess->typed, guess->started_list);
    else if (guess->nearest.name)
        error_format(err, "no %s \"%s\"; did you mean %s?", noun, guess->typed,
                     guess->nearest.name);
    else
        error_format(err, "no %s \"%.40s\"; %s", noun, guess->typed, advice);
    return NULL;
}

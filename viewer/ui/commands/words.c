#include "viewer/ui/commands/words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { LONGEST_NAME = 32 };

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

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_NAME);
    size_t columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i == 0 || j == 0 ? i + j
                                          : least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                                                  cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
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
    size_t distance = edit_distance(name, guess->typed);
    if (distance <= (length + 1) / 3 && (!guess->nearest || distance < guess->distance)) {
        guess->nearest = name;
        guess->distance = distance;
    }
}

const char *guess_result(const struct guess *guess, const char *noun, const char *advice,
                         struct error *err)
{
    if (guess->exact || guess->started_count == 1)
        return guess->exact ? guess->exact : guess->started;
    if (guess->started_count > 1)
        error_format(err, "\"%s\" could be %s", guess->typed, guess->started_list);
    else if (guess->nearest)
        error_format(err, "no %s \"%s\"; did you mean %s?", noun, guess->typed, guess->nearest);
    else
        error_format(err, "no %s \"%.40s\"; %s", noun, guess->typed, advice);
    return NULL;
}

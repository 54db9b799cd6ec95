#include "viewer/analysis/info_text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void write_value(const struct slog2_value *value, char *text, size_t room)
{
    if (value->specifier == 's')
        snprintf(text, room, "%.*s", (int)value->text_size, value->text);
    else if (value->specifier == 'e' || value->specifier == 'E')
        snprintf(text, room, "%.*g", value->specifier == 'e' ? 7 : 15, value->real);
    else if (value->specifier == 'x' || value->specifier == 'X')
        snprintf(text, room, "%" PRIx64, (uint64_t)value->integer);
    else
        snprintf(text, room, "%" PRId64, value->integer);
}

void info_text(const struct slog2_drawable *drawable, char *text, size_t room)
{
    const struct slog2_category *category = drawable->category;
    size_t value_count = strlen(category->specifiers);
    size_t position = 0;
    text[0] = '\0';
    if (value_count > 0 && drawable->info_size == 0)
        return;
    for (size_t i = 0, used = 0; i < category->key_count || i < value_count; i++) {
        snprintf(text + used, room - used, "%s", i < category->key_count ? category->keys[i] : "");
        used += strlen(text + used);
        struct slog2_value value;
        if (i >= value_count)
            continue;
        if (!slog2_next_value(drawable, category->specifiers[i], &position, &value)) {
            snprintf(text + used, room - used, "(unreadable)");
            return;
        }
        write_value(&value, text + used, room - used);
        used += strlen(text + used);
    }
}

bool info_key_names(const char *key, const char *word)
{
    while ((key = strcasestr(key, word)) && isalpha((unsigned char)key[strlen(word)]))
        key++;
    return key != NULL;
}

int info_place(const struct slog2_category *category, const char *word)
{
    for (size_t i = 0; i < category->key_count && category->specifiers[i] != '\0'; i++)
        if (strchr("hdl", category->specifiers[i]) && info_key_names(category->keys[i], word))
            return (int)i;
    return NONE;
}

bool info_number_at(const struct slog2_drawable *drawable, int place, int64_t *number)
{
    struct slog2_value value;
    size_t position = 0;
    for (int i = 0; i <= place && slog2_next_value(drawable, drawable->category->specifiers[i],
                                                   &position, &value);
         i++)
        if (i == place) {
            *number = value.integer;
            return true;
        }
    return false;
}

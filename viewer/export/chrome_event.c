#include "viewer/export/chrome_event.h"

#include <ctype.h>
#include <math.h>

#include "viewer/analysis/info_text.h"

enum { MOST_NAMED_VALUES = 12, NAME_ROOM = 40, INFO_ROOM = 1024 };

/* Some versions of Perfetto multiply by 1000 and cut the fraction off. A nanosecond lost that way
 * would let a state stick out of its parent, and be dropped. */
static void put_microseconds(struct json *json, const char *key, int64_t nanoseconds)
{
    double value = (double)nanoseconds / 1000;
    json_key(json, key);
    json_double(json, (int64_t)(value * 1000) < nanoseconds ? nextafter(value, INFINITY) : value);
}

static void begin_object(struct json *json, const char *phase, const char *name,
                         struct chrome_thread thread)
{
    json_new_line(json);
    json_begin_object(json);
    json_key(json, "ph");
    json_text(json, phase);
    json_key(json, "name");
    json_text(json, name);
    json_key(json, "pid");
    json_integer(json, thread.pid);
    json_key(json, "tid");
    json_integer(json, thread.tid);
}

void chrome_begin_event(struct json *json, const char *phase, const char *name, const char *group,
                        struct chrome_thread thread, int64_t time)
{
    begin_object(json, phase, name, thread);
    json_key(json, "cat");
    json_text(json, group);
    put_microseconds(json, "ts", time);
}

void chrome_duration(struct json *json, int64_t duration)
{
    put_microseconds(json, "dur", duration);
}

void chrome_name_track(struct json *json, const char *kind, struct chrome_thread thread,
                       const char *name)
{
    char event[32];
    snprintf(event, sizeof event, "%s_name", kind);
    begin_object(json, "M", event, thread);
    json_key(json, "args");
    json_begin_object(json);
    json_key(json, "name");
    json_text(json, name);
    json_end_object(json);
    json_end_object(json);
}

/* Finds "size" in ", size=". */
static bool name_in(const char *key, char name[NAME_ROOM])
{
    key += strspn(key, " ,;\n");
    size_t length = 0;
    for (; length + 1 < NAME_ROOM && (isalnum((unsigned char)*key) || *key == '_'); key++)
        name[length++] = *key;
    name[length] = '\0';
    key += strspn(key, " ");
    return length > 0 && (*key == '=' || *key == ':') && key[1 + strspn(key + 1, " ")] == '\0';
}

/* False unless the format is nothing but values with distinct names. */
static bool name_values(const struct slog2_category *category, size_t count,
                        char names[MOST_NAMED_VALUES][NAME_ROOM])
{
    if (count == 0 || count > MOST_NAMED_VALUES || category->key_count < count)
        return false;
    for (size_t i = count; i < category->key_count; i++)
        if (category->keys[i][strspn(category->keys[i], " .\n")] != '\0')
            return false;
    for (size_t i = 0; i < count; i++) {
        if (!name_in(category->keys[i], names[i]))
            return false;
        for (size_t before = 0; before < i; before++)
            if (strcmp(names[before], names[i]) == 0)
                return false;
    }
    return true;
}

static void put_value(struct json *json, const struct slog2_value *value)
{
    if (value->specifier == 's')
        json_bytes(json, value->text, value->text_size);
    else if (value->specifier == 'e')
        json_float(json, (float)value->real);
    else if (value->specifier == 'E')
        json_double(json, value->real);
    else
        json_integer(json, value->integer);
}

void chrome_info(struct json *json, const struct slog2_drawable *drawable)
{
    const char *specifiers = drawable->category->specifiers;
    size_t count = strlen(specifiers);
    char names[MOST_NAMED_VALUES][NAME_ROOM];
    if (!name_values(drawable->category, count, names)) {
        char text[INFO_ROOM];
        info_text(drawable, text, sizeof text);
        if (text[0] != '\0') {
            json_key(json, "info");
            json_text(json, text);
        }
        return;
    }
    struct slog2_value value;
    for (size_t i = 0, position = 0;
         i < count && slog2_next_value(drawable, specifiers[i], &position, &value); i++) {
        json_key(json, names[i]);
        put_value(json, &value);
    }
}

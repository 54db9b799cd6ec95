#include "slog2/print/info_text.h"

#include "slog2/explain.h"

void print_info_format(struct output *out, const struct slog2_category *category)
{
    size_t room = 2 * strlen(category->specifiers) + 1;
    for (size_t i = 0; i < category->key_count; i++)
        room += strlen(category->keys[i]);
    char *at = output_reserve(out, room);
    out->size += slog2_info_format(category, at, room);
}

static void print_value(struct output *out, const struct slog2_value *value)
{
    switch (value->specifier) {
    case 's':
        output_bytes(out, value->text, value->text_size);
        break;
    case 'x':
    case 'X':
        output_hex(out, (uint64_t)value->integer);
        break;
    case 'e':
        output_float(out, (float)value->real, NOTATION_JAVA);
        break;
    case 'E':
        output_double(out, value->real, NOTATION_JAVA);
        break;
    default:
        output_integer(out, value->integer);
    }
}

bool print_info(struct output *out, const struct slog2_drawable *drawable)
{
    const struct slog2_category *category = drawable->category;
    const char *specifier = category->specifiers;
    size_t position = 0;
    bool decoded = true;
    for (size_t i = 0; i < category->key_count || *specifier; i++) {
        if (i < category->key_count)
            output_text(out, category->keys[i]);
        if (!*specifier)
            continue;
        struct slog2_value value;
        decoded = decoded && slog2_next_value(drawable, *specifier, &position, &value);
        if (decoded)
            print_value(out, &value);
        else
            output_text(out, "null");
        specifier++;
    }
    return decoded;
}

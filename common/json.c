#include "common/json.h"

#include <math.h>

#include "common/safe_text.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

static void separate(struct json *json, bool value_follows)
{
    if (json->after_value)
        output_char(json->out, ',');
    json->after_value = value_follows;
}

static void begin(struct json *json, char bracket)
{
    separate(json, false);
    output_char(json->out, bracket);
}

static void end(struct json *json, char bracket)
{
    output_char(json->out, bracket);
    json->after_value = true;
}

void json_begin_object(struct json *json)
{
    begin(json, '{');
}

void json_end_object(struct json *json)
{
    end(json, '}');
}

void json_begin_array(struct json *json)
{
    begin(json, '[');
}

void json_end_array(struct json *json)
{
    end(json, ']');
}

void json_new_line(struct json *json)
{
    begin(json, '\n');
}

void json_key(struct json *json, const char *key)
{
    begin(json, '"');
    output_text(json->out, key);
    output_text(json->out, "\":");
}

void json_null(struct json *json)
{
    separate(json, true);
    output_text(json->out, "null");
}

void json_boolean(struct json *json, bool value)
{
    separate(json, true);
    output_text(json->out, value ? "true" : "false");
}

void json_integer(struct json *json, int64_t value)
{
    separate(json, true);
    output_integer(json->out, value);
}

void json_double(struct json *json, double value)
{
    separate(json, true);
    if (isfinite(value))
        output_double(json->out, value, NOTATION_PLAIN);
    else
        output_text(json->out, "null");
}

void json_float(struct json *json, float value)
{
    separate(json, true);
    if (isfinite(value))
        output_float(json->out, value, NOTATION_PLAIN);
    else
        output_text(json->out, "null");
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/* Returns how many bytes the character took. */
static size_t escape(struct output *out, const char *bytes, size_t size)
{
    uint32_t code;
    size_t length = utf8_decode(bytes, size, &code);
    if (length == 0)
        code = REPLACEMENT_CHARACTER;
    if (code == '"' || code == '\\')
        output_format(out, "\\%c", bytes[0]);
    else if (code < 0x10000)
        output_format(out, "\\u%04x", code);
    else
        output_format(out, "\\u%04x\\u%04x", 0xd800 + ((code - 0x10000) >> 10),
                      0xdc00 + (code & 0x3ff));
    return length > 0 ? length : 1;
}

void json_bytes(struct json *json, const char *bytes, size_t size)
{
    begin(json, '"');
    for (size_t i = 0; i < size;) {
        size_t start = i;
        while (i < size && is_plain(bytes[i]))
            i++;
        output_bytes(json->out, bytes + start, i - start);
        if (i < size)
            i += escape(json->out, bytes + i, size - i);
    }
    end(json, '"');
}

void json_text(struct json *json, const char *text)
{
    json_bytes(json, text, strlen(text));
}

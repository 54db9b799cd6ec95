/* Writes JSON as it goes. The text is printable ASCII, and valid whatever the values are:
 * malformed UTF-8 becomes U+FFFD, and NaN and the infinities become null. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include "common/output.h"

/* Start from {.out = ...}. */
struct json {
    struct output *out;
    bool after_value;
};

void json_begin_object(struct json *json);
void json_end_object(struct json *json);
void json_begin_array(struct json *json);
void json_end_array(struct json *json);

/* Puts the next key or element, which must follow, on a new line. */
void json_new_line(struct json *json);

/* The key is the program's own, and is not escaped. */
void json_key(struct json *json, const char *key);

void json_null(struct json *json);
void json_boolean(struct json *json, bool value);
void json_integer(struct json *json, int64_t value);
void json_double(struct json *json, double value);
void json_float(struct json *json, float value);
void json_bytes(struct json *json, const char *bytes, size_t size);
void json_text(struct json *json, const char *text);

#endif

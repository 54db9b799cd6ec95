/* The items that are drawn: Primitive and Composite. */
#include <inttypes.h>
#include <string.h>

#include "common/store.h"
#include "convert/textlog/items.h"

static struct slog2_span scan_box(struct scanner *s)
{
    struct slog2_span box;
    scan_expect(s, "TimeBBox (");
    box.start = scan_real(s);
    scan_expect(s, ",");
    box.end = scan_real(s);
    scan_expect(s, ")");
    return box;
}

static uint8_t *store_number(uint8_t *at, char specifier, struct scanner *s)
{
    switch (specifier) {
    case 'h':
        return store_i16(at, (int16_t)scan_integer(s, INT16_MIN, INT16_MAX));
    case 'd':
        return store_i32(at, scan_int32(s));
    case 'l':
        return store_i64(at, scan_integer(s, INT64_MIN, INT64_MAX));
    case 'x':
        return store_i32(at, (int32_t)scan_hex(s, UINT32_MAX));
    case 'X':
        return store_i64(at, (int64_t)scan_hex(s, UINT64_MAX));
    case 'e':
        return store_f32(at, (float)scan_real(s));
    default:
        return store_f64(at, scan_real(s));
    }
}

/* `s` holds the one value. */
static bool add_value(struct assembler *assembler, char specifier, struct scanner s)
{
    uint8_t bytes[8];
    if (specifier == 's') {
        size_t size = strlen(s.at);
        if (size > LONGEST_LIST)
            return error_set(s.err, "it has %zu bytes, and SLOG2 holds %d", size, LONGEST_LIST);
        store_i16(bytes, (int16_t)size);
        assembler_add_info(assembler, bytes, sizeof(int16_t));
        assembler_add_info(assembler, s.at, size);
        return true;
    }
    assembler_add_info(assembler, bytes, (size_t)(store_number(bytes, specifier, &s) - bytes));
    if (!scan_is_done(&s))
        scan_refuse(&s, "\";;\" after the number");
    return !s.failed;
}

static bool add_values(struct assembler *assembler, int32_t category, char *text)
{
    struct error *err = &assembler->conversion->error;
    const char *specifiers = assembler_specifiers(assembler, category);
    size_t count = 0;
    for (char *value; (value = strsep(&text, ";"));) {
        if (*value == '\0')
            continue;
        if (!specifiers)
            return error_set(
                err, "category %" PRId32 " is not defined; put its Category line first", category);
        if (specifiers[count] != 's' && value[strspn(value, " \t")] == '\0')
            continue;
        if (specifiers[count] == '\0')
            return error_set(err, "more values than the %zu in the format of category %" PRId32,
                             count, category);
        if (!add_value(assembler, specifiers[count++], (struct scanner){.at = value, .err = err}))
            return error_prefix(err, "value %zu", count);
    }
    return true;
}

/* The ">" that is followed by "]", so that a text may hold another. Else the end of the line. */
static char *end_of_values(char *values)
{
    char *end = strchrnul(values, '>');
    while (*end != '\0' && !scan_if(&(struct scanner){.at = end}, "> ]"))
        end = strchrnul(end + 1, '>');
    return end;
}

static bool read_rest(struct assembler *assembler, struct scanner *s, int32_t category)
{
    if (!scan_if(s, "<"))
        return item_ends(s);
    char *values = s->at;
    s->at = end_of_values(values);
    if (*s->at == '\0')
        scan_expect(s, "> ]");
    scan_through(s, '>');
    return item_ends(s) && add_values(assembler, category, values);
}

bool read_primitive_item(struct assembler *assembler, struct scanner *s)
{
    struct slog2_span box = scan_box(s);
    scan_expect(s, "Category =");
    int32_t category = scan_int32(s);
    while (scan_if(s, "(")) {
        struct slog2_vertex vertex = {.time = scan_real(s)};
        scan_expect(s, ",");
        vertex.line = scan_int32(s);
        scan_expect(s, ")");
        assembler_add_vertex(assembler, vertex);
    }
    return read_rest(assembler, s, category) && assembler_take_primitive(assembler, category, box);
}

bool read_composite_item(struct assembler *assembler, struct scanner *s)
{
    struct slog2_span box = scan_box(s);
    scan_expect(s, "Category =");
    int32_t category = scan_int32(s);
    scan_expect(s, "NumPrimes =");
    int member_count = scan_int32(s);
    return read_rest(assembler, s, category) &&
           assembler_open_composite(assembler, category, box, member_count);
}

#include "convert/textlog/scanner.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static char *after_blanks(char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

void scan_refuse(struct scanner *s, const char *what)
{
    if (s->failed)
        return;
    s->failed = true;
    const char *found = after_blanks(s->at);
    if (*found == '\0')
        error_format(s->err, "expected %s, but found no more; see textlog(5)", what);
    else
        error_format(s->err, "expected %s, but found \"%.24s\"; see textlog(5)", what, found);
}

/* Returns the place after the match, or NULL. */
static char *match(char *at, const char *pattern)
{
    for (at = after_blanks(at); *pattern; pattern++)
        if (*pattern == ' ')
            at = after_blanks(at);
        else if (lower(*at++) != lower(*pattern))
            return NULL;
    return at;
}

bool scan_if(struct scanner *s, const char *pattern)
{
    char *after = s->failed ? NULL : match(s->at, pattern);
    if (after)
        s->at = after;
    return after != NULL;
}

void scan_expect(struct scanner *s, const char *pattern)
{
    if (scan_if(s, pattern))
        return;
    char quoted[64] = "\"";
    size_t size = 1;
    for (; *pattern && size < sizeof quoted - 2; pattern++)
        if (*pattern != ' ')
            quoted[size++] = *pattern;
    quoted[size] = '"';
    scan_refuse(s, quoted);
}

bool scan_is_done(struct scanner *s)
{
    return s->failed || *after_blanks(s->at) == '\0';
}

int64_t scan_integer(struct scanner *s, int64_t least, int64_t most)
{
    char *end;
    errno = 0;
    int64_t value = strtoll(s->at, &end, 10);
    if (!s->failed && end != s->at && *end != '.' && errno == 0 && least <= value &&
        value <= most) {
        s->at = end;
        return value;
    }
    char what[96];
    snprintf(what, sizeof what, "a whole number from %" PRId64 " to %" PRId64, least, most);
    scan_refuse(s, what);
    return least;
}

int32_t scan_int32(struct scanner *s)
{
    return (int32_t)scan_integer(s, INT32_MIN, INT32_MAX);
}

uint64_t scan_hex(struct scanner *s, uint64_t most)
{
    char *end;
    errno = 0;
    uint64_t value = strtoull(s->at, &end, 16);
    if (end == s->at || errno != 0 || value > most) {
        char what[64];
        snprintf(what, sizeof what, "a hexadecimal number up to %" PRIx64, most);
        scan_refuse(s, what);
    }
    s->at = end;
    return value;
}

double scan_real(struct scanner *s)
{
    char *end;
    double value = strtod(s->at, &end);
    if (end == s->at)
        scan_refuse(s, "a number such as 0.25");
    s->at = end;
    return value;
}

char *scan_through(struct scanner *s, char last)
{
    char *text = s->at;
    char *end = strchrnul(text, last);
    s->at = end;
    scan_expect(s, (char[]){last, '\0'});
    *end = '\0';
    return text;
}

char *scan_name_before(struct scanner *s, const char *key)
{
    char *name = after_blanks(s->at);
    for (char *end = name; *end && !s->failed; end = after_blanks(end)) {
        end += strcspn(end, " \t");
        char *after_key = match(end, key);
        char *after_sign = after_key ? match(after_key, "=") : NULL;
        if (after_sign) {
            *end = '\0';
            s->at = after_sign;
            return name;
        }
    }
    char what[64];
    snprintf(what, sizeof what, "a name and then \"%s=\"", key);
    scan_refuse(s, what);
    return name;
}

/* Takes one line of a text log apart. Blanks may stand between any two parts, and keywords may have
 * any letter case. Failure is sticky, and the first error is kept: scan an item, then check once.
 */
#ifndef CONVERT_TEXTLOG_SCANNER_H
#define CONVERT_TEXTLOG_SCANNER_H

#include "common/error.h"

struct scanner {
    char *at; /* in a line that ends in a NUL; what is taken as text is cut out of it in place */
    struct error *err;
    bool failed;
};

/* Fails with: expected WHAT, but found the next few characters. */
void scan_refuse(struct scanner *s, const char *what);

/* Takes the words and signs of `pattern`, such as "color = (", if they all come next. */
bool scan_if(struct scanner *s, const char *pattern);
void scan_expect(struct scanner *s, const char *pattern);
bool scan_is_done(struct scanner *s);

int64_t scan_integer(struct scanner *s, int64_t least, int64_t most);
int32_t scan_int32(struct scanner *s);
uint64_t scan_hex(struct scanner *s, uint64_t most);
double scan_real(struct scanner *s);

/* All before the character `last`, with its blanks. Takes `last` too. */
char *scan_through(struct scanner *s, char last);

/* The words before the next `key =`, without blanks around them. Takes the key and its sign too. */
char *scan_name_before(struct scanner *s, const char *key);

#endif

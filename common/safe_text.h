/* Text from a trace, made harmless for a terminal whatever the locale is. */
#ifndef COMMON_SAFE_TEXT_H
#define COMMON_SAFE_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* The most that safe_text writes for `size` bytes, with the NUL. */
#define SAFE_TEXT_ROOM(size) (4 * (size) + 1)

/* Decodes the UTF-8 character at `text`. Returns its length, or 0 if it is malformed. */
size_t utf8_decode(const char *text, size_t size, uint32_t *code);

/* Writes `code` as 1 to 4 bytes of UTF-8 and returns how many. */
size_t utf8_encode(char *out, uint32_t code);

/* Copies text, with \xNN for each byte of a control character or of malformed UTF-8.
 * Returns the length of the copy, which ends in a NUL. */
size_t safe_text(char *out, const char *text, size_t size);

#endif

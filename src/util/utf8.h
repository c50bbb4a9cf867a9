/* UTF-8, and making foreign text safe to show. */
#ifndef UTIL_UTF8_H
#define UTIL_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { UTF8_REPLACEMENT = 0xfffd };

/* The length of the byte-order mark that `text` starts with, or 0. */
size_t utf8_mark_length(const char *text);
/* Writes up to four bytes, and returns how many. */
size_t utf8_write(uint32_t code_point, char *out);
/* The length of the valid character that `text` starts with, or 0. `text` ends with a NUL. */
size_t utf8_valid_length(const char *text);
/* Copies a text for a log or a terminal, with control characters and bad bytes escaped. */
void utf8_printable(char *to, size_t size, const char *from);

#endif

/* Bounded strings. State holds names in fixed arrays, so that it never points into a config. */
#ifndef DIRECTOR_BASE_TEXT_H
#define DIRECTOR_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "director/base/format.h"

enum {
    ID_SIZE = 128,  /* an id that the game chose */
    NAME_SIZE = 64, /* a name from the config, an area, a tag */
    WORD_SIZE = 24, /* a word or an id that the director chose */
    PATH_SIZE = 256,
    MESSAGE_SIZE = 256,
};

#define TEXT_SET(array, text) text_copy(array, sizeof(array), text)
#define TEXT_FORMAT(array, ...) text_format(array, sizeof(array), __VA_ARGS__)
#define TEXT_JOIN(array, ...) text_join(array, sizeof(array), __VA_ARGS__)

/* These cut what does not fit at a character boundary. NULL copies as "". */
void text_copy(char *to, size_t size, const char *from);
void text_format(char *to, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void text_vformat(char *to, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);
/* Adds one more to a list such as "a, b". A list that is full ends with "...". */
void text_join(char *list, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

uint64_t text_hash(const char *text);
/* The place of `text` among NULL-ended words, or -1. */
int text_index(const char *const *words, const char *text);

static inline bool text_equal(const char *a, const char *b)
{
    return a[0] == b[0] && (a[0] == '\0' || strcmp(a, b) == 0);
}

static inline bool text_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text);
    return length >= strlen(end) && text_equal(text + length - strlen(end), end);
}

static inline bool text_given(const char *text)
{
    return text && text[0];
}

#endif

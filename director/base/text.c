#include "director/base/text.h"

#include <stdio.h>

/* Drops the last character of a cut text if it is multi-byte, since it may be incomplete. */
static void trim_cut_character(char *text, size_t length)
{
    while (length > 0 && ((unsigned char)text[length - 1] & 0xc0) == 0x80)
        length--;
    if (length > 0 && (unsigned char)text[length - 1] >= 0xc0)
        length--;
    text[length] = '\0';
}

void text_copy(char *to, size_t size, const char *from)
{
    if (!text_given(from)) {
        to[0] = '\0';
        return;
    }
    size_t length = strlen(from);
    if (length < size) {
        memmove(to, from, length + 1);
        return;
    }
    memmove(to, from, size - 1);
    trim_cut_character(to, size - 1);
}

void text_vformat(char *to, size_t size, const char *format, va_list arguments)
{
    if (vsnprintf(to, size, format, arguments) >= (int)size)
        trim_cut_character(to, size - 1);
}

void text_format(char *to, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(to, size, format, arguments);
    va_end(arguments);
}

void text_join(char *list, size_t size, const char *format, ...)
{
    if (text_ends_with(list, "..."))
        return;
    char item[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(item, sizeof item, format, arguments);
    va_end(arguments);
    size_t used = strlen(list);
    bool fits = used + strlen(item) + sizeof ", , ..." <= size;
    text_format(list + used, size - used, "%s%s", used ? ", " : "", fits ? item : "...");
}

/* FNV-1a. Seeds go through it, so changing it changes every game's decisions. */
uint64_t text_hash(const char *text)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
    return hash;
}

int text_index(const char *const *words, const char *text)
{
    for (int i = 0; words[i]; i++)
        if (text_equal(words[i], text))
            return i;
    return -1;
}

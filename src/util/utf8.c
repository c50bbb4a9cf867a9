#include "util/utf8.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

size_t utf8_mark_length(const char *text)
{
    size_t length = strlen(UTF8_BYTE_ORDER_MARK);
    return strncmp(text, UTF8_BYTE_ORDER_MARK, length) == 0 ? length : 0;
}

size_t utf8_write(uint32_t code_point, char *out)
{
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3f));
    out[0] = (char)(lead[length] | code_point);
    return length;
}

size_t utf8_valid_length(const char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code_point >= 0xd800 && code_point < 0xe000;
    return code_point < least[length] || code_point > 0x10ffff || surrogate ? 0 : length;
}

void utf8_printable(char *to, size_t size, const char *from)
{
    static const size_t widest = sizeof "\\x00";
    size_t used = 0;
    while (*from && used + widest <= size) {
        const unsigned char *bytes = (const unsigned char *)from;
        size_t length = utf8_valid_length(from);
        /* C1 controls, which some terminals obey, are C2 80 to C2 9F. */
        if (length == 0 || bytes[0] < 0x20 || bytes[0] == 0x7f ||
            (bytes[0] == 0xc2 && bytes[1] < 0xa0)) {
            used += (size_t)snprintf(to + used, widest, "\\x%02x", bytes[0]);
            from++;
        } else {
            memcpy(to + used, from, length);
            used += length;
            from += length;
        }
    }
    to[used] = '\0';
}

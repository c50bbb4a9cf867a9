#include "platform/log.h"

#include <stdio.h>

#include "director/base/text.h"
#include "util/utf8.h"

enum { LINE_SIZE = 2048 };

void log_line(const char *format, ...)
{
    char raw[LINE_SIZE];
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(raw, sizeof raw, format, arguments);
    va_end(arguments);
    utf8_printable(line, sizeof line, raw);
    /* In one piece, which fprintf is not on Windows. */
    char whole[2 * LINE_SIZE];
    TEXT_FORMAT(whole, "directord: %s\n", line);
    fputs(whole, stderr);
}

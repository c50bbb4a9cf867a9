/* The terminal that the output goes to, if it goes to one. It takes ANSI control codes. */
#ifndef PLATFORM_TERMINAL_H
#define PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

struct terminal_size {
    int columns, rows;
};

bool terminal_shows(FILE *stream);
/* Of standard output; zeros if it is not known. */
struct terminal_size terminal_size(void);
/* Returns whether the terminal shows UTF-8. */
bool terminal_use_unicode(void);
/* After that, the columns that one character takes; -1 if it cannot be shown. */
int terminal_width_of(const char *character, size_t length);

#endif

/* Redrawing a terminal in place. No line wraps or scrolls, and foreign text stays text. */
#ifndef CTL_WATCH_SCREEN_H
#define CTL_WATCH_SCREEN_H

#include <stdbool.h>
#include <stddef.h>

#include "director/base/format.h"

enum ink { INK_PLAIN, INK_BOLD, INK_FAINT, INK_GOOD, INK_HOT, INK_BAD };

/* A zeroed one has not been drawn on. */
struct screen {
    int columns, rows; /* the room that there is */
    int column, row;   /* where the next text goes */
    bool unicode, colour, begun;
};

void screen_begin(struct screen *screen);
void screen_put(struct screen *screen, enum ink ink, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same, cut or padded to just this many columns. */
void screen_put_cell(struct screen *screen, enum ink ink, int columns, const char *text);
/* Carries on to further lines, breaking between words, and ends the last. */
void screen_put_wrapped(struct screen *screen, enum ink ink, const char *text);
/* One column for each value, from 0 to `top`; a NaN is left blank. */
void screen_put_sparkline(struct screen *screen, enum ink ink, const double *values, size_t count,
                          double top);
void screen_end_line(struct screen *screen);
void screen_end(const struct screen *screen);

#endif

/* Something wrong with what the game sent. */
#ifndef DIRECTOR_BASE_FRAME_WARNING_H
#define DIRECTOR_BASE_FRAME_WARNING_H

#include <stdarg.h>

#include "director/base/format.h"
#include "director/base/list.h"

struct frame_warning {
    const char *topic; /* the same for the same fault; NULL if it is told on every frame */
    const char *text;
};

/* Adds one unless its topic is there already, or the list is full. A NULL topic means the text. */
void frame_warnings_add_once(struct list *notices, struct arena *arena, const char *topic,
                             const char *format, va_list arguments) PRINTF_LIKE(4, 0);

#endif

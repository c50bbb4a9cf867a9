/* Something wrong with what the game sent. */
#ifndef DIRECTOR_NOTICE_H
#define DIRECTOR_NOTICE_H

#include "director/list.h"
#include "director/text.h"

struct notice {
    const char *topic; /* the same for the same fault; NULL if it is told on every frame */
    const char *text;
};

/* Adds one unless its topic is there already, or the list is full. A NULL topic means the text. */
void notices_add_once(struct list *notices, struct arena *arena, const char *topic,
                      const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));

#endif

/* Functions of POSIX that reach nothing outside the process, and that Windows' C library lacks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "director/base/alloc.h"

enum { FIRST_ROOM = 256 };

void *memmem(const void *whole, size_t whole_size, const void *part, size_t part_size)
{
    const char *bytes = whole;
    for (size_t at = 0; at + part_size <= whole_size; at++)
        if (!part_size ||
            (bytes[at] == *(const char *)part && memcmp(bytes + at, part, part_size) == 0))
            return (void *)(bytes + at);
    return NULL;
}

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    memcpy(to, from, length + 1);
    return to + length;
}

char *strsep(char **rest, const char *separators)
{
    char *first = *rest;
    if (!first)
        return NULL;
    char *end = first + strcspn(first, separators);
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    return first;
}

ssize_t getline(char **line, size_t *room, FILE *stream)
{
    size_t length = 0;
    for (int byte = 0; byte != '\n' && (byte = _getc_nolock(stream)) != EOF;) {
        if (length + 1 >= *room) {
            *room = FIRST_ROOM + 2 * *room;
            *line = alloc_resize(*line, *room);
        }
        (*line)[length++] = (char)byte;
        (*line)[length] = '\0';
    }
    return length ? (ssize_t)length : -1;
}

/* The system's header of this name, and what Windows' C library lacks of it. See ../libc.c. */
#include_next <stdio.h>

ssize_t getline(char **line, size_t *room, FILE *stream);

/* The system's header of this name, and what Windows' C library lacks of it. See ../libc.c. */
#include_next <string.h>

void *memmem(const void *whole, size_t whole_size, const void *part, size_t part_size);
char *stpcpy(char *to, const char *from);
char *strsep(char **rest, const char *separators);

/* The parts of a path, as text alone. Paths are UTF-8, and / separates their parts everywhere. */
#ifndef PLATFORM_PATH_H
#define PLATFORM_PATH_H

#include <stdbool.h>

#ifdef _WIN32
enum { PATHS_ARE_OF_WINDOWS = true };
#else
enum { PATHS_ARE_OF_WINDOWS = false };
#endif

static inline bool path_is_separator(char character)
{
    return character == '/' || (PATHS_ARE_OF_WINDOWS && character == '\\');
}

static inline bool path_is_absolute(const char *path)
{
    return path_is_separator(path[0]) || (PATHS_ARE_OF_WINDOWS && path[0] && path[1] == ':');
}

/* Up to and including the last separator; 0 for a bare name. */
static inline int path_folder_length(const char *path)
{
    int length = 0;
    for (int i = 0; path[i]; i++)
        length = path_is_separator(path[i]) ? i + 1 : length;
    return length;
}

static inline const char *path_name(const char *path)
{
    return path + path_folder_length(path);
}

#endif

/* getopt, which mingw-w64 has too. <getopt.h> would also bring a struct option. */
#ifndef PLATFORM_ARGUMENTS_H
#define PLATFORM_ARGUMENTS_H

#include <unistd.h>

#endif

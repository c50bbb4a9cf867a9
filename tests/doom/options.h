/* The command line of one game. */
#ifndef TESTS_DOOM_OPTIONS_H
#define TESTS_DOOM_OPTIONS_H

#include "tests/doom/integration/link.h"
#include "tests/doom/timer.h"

struct options {
    const char *config, *url, *wad;
    const struct skill *skill;
    enum help help;
    struct timer timer;
    int map, seed, minutes;
    bool traces;
};

/* Ends the process on wrong usage. */
struct options options_read(int argc, char **argv);

#endif

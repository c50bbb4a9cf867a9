/* The load: crowds that send their frames to a server, each on a connection of its own. */
#ifndef TESTS_BENCH_LOAD_H
#define TESTS_BENCH_LOAD_H

#include "tests/bench/measurements.h"
#include "tests/daemon/daemon_fixture.h"

struct load;

struct load *load_new(const struct running_daemon *server);
void load_free(struct load *load);

/* Adds worlds until there are `count`. With `pushing`, each is opened with a callback. */
void load_grow(struct load *load, size_t count, int scale, bool pushing);
/* While this is set, the callbacks of every tenth world never answer. */
void load_hang_callbacks(struct load *load, bool hang);

/* The worlds from `first` on send this many frames each, as fast as they are answered. */
void load_rush(struct load *load, size_t first, int frames);
/*
 * Every world sends ten frames a second. Returns the milliseconds from when each frame was due to
 * when its reply had been read, but for the worlds whose callbacks can hang.
 */
struct measurements load_pace(struct load *load, int seconds);
/* The same, unmeasured. */
void load_play(struct load *load, int seconds);

/* Sends one frame of the caller's own, and returns the reply's body, which lasts until the next. */
const char *load_exchange(struct load *load, int socket, const char *frame);

/* The spawn commands that all its games have carried out. */
double load_count_spawns(const struct load *load);

#endif

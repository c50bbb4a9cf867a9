/*
 * Real fights for a scenario, with no luck in them. Those who are sent walk up to their player and
 * shoot; each player kills their own attackers, the nearest first, and heals between fights.
 */
#ifndef TESTS_SUPPORT_DUEL_H
#define TESTS_SUPPORT_DUEL_H

#include "tests/support/scenario.h"

enum { DUEL_PLAYERS_MAX = 4 };

/* As the game sees it: from the first shot until 20 s pass with none. */
struct duel_fight {
    double began_s, ended_s;
    double wanted, peak;
    int opening; /* how many came in the first batch */
    int batches, brutes;
    double threat[DUEL_PLAYERS_MAX]; /* sent at each player */
};

struct duel {
    double kill_s[DUEL_PLAYERS_MAX]; /* each player's time to kill a common enemy */
    double brute_worth;              /* its harm and health, in common enemies; 0 for 3 */
    bool no_healing;
    bool traps; /* attackers die as they come into range, by nobody's hand */
    double ammo_per_s;

    struct list fights;
    struct duel_fight current;
    double sent_s;
    size_t commands_seen;
    struct list wounds;
};

struct scenario *duel_begin(struct duel *duel, struct scenario *scenario);
/* Plays until this many more fights are over, and returns the last. */
const struct duel_fight *duel_fight(struct scenario *scenario, int count);

#endif

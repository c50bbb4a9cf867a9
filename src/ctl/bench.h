/* What `simulate` and `tune` share: the flags that set up trials, and showing their progress. */
#ifndef CTL_BENCH_H
#define CTL_BENCH_H

#include "ctl/cast.h"
#include "sim/trial.h"

enum { PARTIES_MAX = 16 };

/* A search never sees the seeds that are reported on. */
enum { SEARCH_SEEDS_FROM = 1000000, FIRST_SEED_MAX = 500000 };

#define TRIAL_FLAGS \
    {"skill", "PARTY,...", \
     "the parties, each a skill or up to four as novice+expert (default: each skill)"}, \
        {"style", "NAME", "one style of play (default: the seeds take each in turn)"}, \
        {"seeds", "N", "games for each party (default: 20)"}, \
        {"first-seed", "N", "the seed of the first (default: 1)"}, \
        {"minutes", "N", "the length of a game (default: 30)"}, \
        {"fps", "N", "frames in a game second (default: 10)"}, \
        {"vary", NULL, "draw each game's combat figures at random, and misjudge its threats"}, \
        GAME_FLAG

struct bench {
    struct config *config;
    struct figures *figures;
    struct trial trial;
    struct {
        char name[MESSAGE_SIZE];
        struct sim_setup setup;
    } parties[PARTIES_MAX];
    int party_count;
    long games_done, games_due;
};

/* The config is the command's first argument. Returns 0, or the exit status to end with. */
int bench_open(struct bench *bench, const struct ctl *ctl);
void bench_close(struct bench *bench);

/* Runs the trial for one party, on the trial's config. */
struct trial_result bench_run(struct bench *bench, struct trial trial, int party);
/* A shorter trial, on other seeds, for one round of a search. */
struct trial bench_search_trial(const struct bench *bench);
/* Wipes the progress line, before anything else is printed. */
void bench_pause(void);

json_t *bench_write_result(const struct trial_result *result);

#endif

/* What `simulate` and `tune` share: the flags that set up trials, and showing their progress. */
#ifndef CTL_SIMULATE_TRIAL_PLAN_H
#define CTL_SIMULATE_TRIAL_PLAN_H

#include "ctl/simulate/game_flags.h"
#include "ctl/simulate/level_flags.h"
#include "ctl/simulate/sim_flags.h"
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
        {"difficulty", "FACTOR", \
         "the difficulty that the game opens its world with (default: 1)"}, \
        GAME_FLAGS, LEVEL_FLAGS

struct trial_plan {
    struct config *config;
    struct game_params *params;
    struct chosen_level level;
    struct trial trial;
    struct {
        char name[MESSAGE_SIZE];
        struct sim_setup setup;
    } parties[PARTIES_MAX];
    int party_count;
    bool lists_fights;
    long games_done, games_due;
};

/* The config is the command's first argument. Returns 0, or the exit status to end with. */
int trial_plan_open(struct trial_plan *plan, const struct ctl *ctl);
void trial_plan_close(struct trial_plan *plan);

/* Runs the trial for one party, on the trial's config. */
struct trial_result trial_plan_run(struct trial_plan *plan, struct trial trial, int party);
/* A shorter trial, on other seeds, for one round of a search. */
struct trial trial_plan_for_search(const struct trial_plan *plan);
/* Wipes the progress line, before anything else is printed. */
void trial_progress_clear(void);

json_t *trial_write_result(const struct trial_result *result);

#endif

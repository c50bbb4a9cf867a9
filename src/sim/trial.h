/* Offline play: the simulated game against the daemon's own engine, over many seeds. */
#ifndef SIM_TRIAL_H
#define SIM_TRIAL_H

#include "sim/baseline.h"

enum { SPAWNERS_MAX = 8 };

struct trial {
    struct sim_setup setup; /* with a NULL style, the seeds take the figures' styles in turn */
    int first_seed, seeds;
    double minutes, fps;
    const struct baseline *baseline;  /* NULL for this director */
    const double *settings;           /* the baseline's */
    bool follows_story;               /* the baseline is told the wanted height */
    void (*game_done)(void *context); /* may be NULL */
    void *context;
};

struct trial_result {
    struct pacing_tally pacing;
    struct fidelity_tally fidelity;
    struct supply_tally supplies;
    struct arrival_tally arrivals;
    json_t *fights;                  /* as fight_list.h writes them */
    json_t *runs;                    /* as encounters.h does */
    json_t *warnings;                /* the texts of the director's, by topic */
    double score, deviation, lowest; /* the last two are over the seeds */
    double threat[SPAWNERS_MAX];     /* spawned or ordered in, by the config's order of spawners */
};

struct trial_result trial_run(const struct trial *trial);
/* Adds the counts of `part` to `sum`, works out its score again, and frees `part`. */
void trial_result_merge(struct trial_result *sum, struct trial_result *part);
void trial_result_free(struct trial_result *result);

/* Points [seconds, peak] of what the story wants in the course of a game. */
json_t *trial_wanted_curve(const struct trial *trial);

/* The config with `over` laid on it, or NULL if that is not valid. Takes `over`. */
struct config *trial_config_with(const struct config *config, json_t *over);

#endif

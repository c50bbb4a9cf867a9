/* Plays the director, or a baseline at the best settings that a search finds, for each party. */
#ifndef CTL_SIMULATE_CONTEST_H
#define CTL_SIMULATE_CONTEST_H

#include "ctl/simulate/trial_plan.h"

/* What a baseline is searched for. For fidelity, it is also told the height that is wanted. */
enum aim { AIM_SCORE, AIM_FIDELITY, AIMS };

/* One director's results for each party, and the worst of them. */
json_t *contest_measure(struct trial_plan *plan, struct trial trial);
/* The same for each baseline, with its name and settings. */
json_t *contest_baselines(struct trial_plan *plan, enum aim aim, int rounds);
/* The games that this takes for each party. */
long contest_baseline_games(const struct trial_plan *plan, int rounds);

#endif

/* What the commands that run the simulated game share: its figures, its party, and a config. */
#ifndef CTL_SIMULATE_SIM_FLAGS_H
#define CTL_SIMULATE_SIM_FLAGS_H

#include "ctl/common/ctl.h"
#include "sim/sim.h"

#define GAME_FLAG \
    { \
        "game", "FILE", "the game's combat figures and player models, over the built-in ones" \
    }

/* Each returns NULL after printing the problems. */
struct game_params *sim_flags_params(const struct ctl *ctl);
struct config *sim_flags_config(const char *name);

/* Reads a party such as "novice+expert" into the setup. False after a usage message. */
bool sim_flags_party(const struct ctl *ctl, const char *party, struct sim_setup *setup);
const struct play_style *sim_flags_style(const struct ctl *ctl, const struct game_params *params,
                                         const char *name);

#endif

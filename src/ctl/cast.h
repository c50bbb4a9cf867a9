/* What the commands that run the simulated game share: its figures, its party, and a config. */
#ifndef CTL_CAST_H
#define CTL_CAST_H

#include "ctl/ctl.h"
#include "sim/sim.h"

#define GAME_FLAG \
    { \
        "game", "FILE", "the game's combat figures and player models, over the built-in ones" \
    }

/* Each returns NULL after printing the problems. */
struct figures *cast_figures(const struct ctl *ctl);
struct config *cast_config(const char *name);

/* Reads a party such as "novice+expert" into the setup. False after a usage message. */
bool cast_party(const struct ctl *ctl, const char *party, struct sim_setup *setup);
const struct play_style *cast_style(const struct ctl *ctl, const struct figures *figures,
                                    const char *name);

#endif

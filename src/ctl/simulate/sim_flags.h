/* What the commands that run the simulated game share: its party, its style, and a config. */
#ifndef CTL_SIMULATE_SIM_FLAGS_H
#define CTL_SIMULATE_SIM_FLAGS_H

#include "ctl/common/ctl.h"
#include "sim/sim.h"

/* NULL after printing the problems. */
struct config *sim_flags_config(const char *name);

/* Reads a party such as "novice+expert" into the setup. False after a usage message. */
bool sim_flags_party(const struct ctl *ctl, const char *party, struct sim_setup *setup);
const struct play_style *sim_flags_style(const struct ctl *ctl, const struct game_params *params,
                                         const char *name);

#endif

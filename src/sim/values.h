/* The values that the simulated game sends, and what the story wants at them. */
#ifndef SIM_VALUES_H
#define SIM_VALUES_H

#include "sim/sim.h"

void sim_values_report(struct sim *sim, struct frame *frame);
/* Whether a game of these figures sends this value. */
bool sim_gives_value(const struct game_params *params, const struct rules *rules, const char *name);

/* What the story wants of a fight that begins now: its peak, and the quiet after it. */
double sim_wanted_peak(const struct sim *sim);
double sim_wanted_rest_s(const struct sim *sim);

#endif

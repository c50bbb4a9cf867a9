/* Passing a level between `play` and the daemon. */
#ifndef CTL_SIMULATE_LEVEL_EXCHANGE_H
#define CTL_SIMULATE_LEVEL_EXCHANGE_H

#include "ctl/simulate/level_flags.h"

/* The mesh of a world that is open. It holds no mesh, after a message, if that cannot be had. */
struct map_mesh level_fetch(struct ctl *ctl, const char *world, const struct units *units,
                            double step_m);
/* The map to post: that of a config with no mesh, and the level's mesh if the game tells of it. */
json_t *level_write_map(const struct config *config, const struct chosen_level *chosen);

#endif

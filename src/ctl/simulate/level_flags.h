/* The flags that give the simulated game a level, and say what it tells the director of it. */
#ifndef CTL_SIMULATE_LEVEL_FLAGS_H
#define CTL_SIMULATE_LEVEL_FLAGS_H

#include "config/map_mesh.h"
#include "ctl/common/ctl.h"
#include "sim/sim.h"

#define LEVEL_FLAGS \
    {"level", "LEVEL", "town, or an OBJ or JSON file of a mesh (default: the config's mesh)"}, \
    { \
        "tell", "WHAT", \
            "nothing, points or mesh (the default); what the director gets of the level" \
    }

struct chosen_level {
    struct sim_level *level; /* NULL for open ground */
    const char *name;
    enum telling tells;
    struct mesh *built_in;
    struct map_mesh loaded;
};

/* The level may borrow the config's mesh. Returns 0, or the exit status to end with. */
int level_flags_load(const struct ctl *ctl, const struct config *config,
                     struct chosen_level *chosen);
void level_flags_free(struct chosen_level *chosen);

#endif

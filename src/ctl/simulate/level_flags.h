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
    struct map_mesh held; /* holds nothing if the level borrows the config's mesh */
};

/* Both return 0, or the exit status to end with. Whichever it is, the caller frees `chosen`. */
int level_flags_load(const struct ctl *ctl, const struct config *config,
                     struct chosen_level *chosen);
/* For a config whose mesh is not at hand: this leaves the level for level_flags_use to make. */
int level_flags_read(const struct ctl *ctl, const struct units *units, bool config_has_mesh,
                     struct chosen_level *chosen);
/* Makes the level, and warns of the config's places that it lacks. */
void level_flags_use(struct chosen_level *chosen, const struct config *config,
                     const struct mesh *mesh);
void level_flags_free(struct chosen_level *chosen);

#endif

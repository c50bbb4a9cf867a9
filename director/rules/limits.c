#include "director/rules/limits.h"

#define OWNER struct limits
static const struct key limits_keys[] = {
    INTEGER("npcs", npcs, 0, 1000000, 75,
            "NPCs in the world, alive or pending, whoever made them."),
    NUMBER("threat_per_player", threat_per_player, 0, 1000000, 30,
           "The summed threat of those who would attack a group, within despawn distance, divided "
           "by its players."),
    NUMBER("threat_on_one_player", threat_on_one_player, 0, 1000000, 30,
           "The summed threat of the enemies that are sent at any one player."),
    INTEGER("types_in_combat", types_in_combat, 1, 1000, 4,
            "How many different archetypes may attack a group. The capstone and the chase target "
            "are exempt."),
    {0},
};
const struct schema limits_schema = {.size = sizeof(OWNER), .keys = limits_keys};
#undef OWNER

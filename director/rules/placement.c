#include "director/rules/placement.h"

#include "director/rules/rules.h"

#define DEFAULT_PREFER \
    "[{\"input\": \"offered\", \"rank\": 4, \"otherwise\": 1},\n" \
    " {\"input\": \"failures\", \"rank\": -8, \"otherwise\": 1},\n" \
    " {\"input\": \"losses\", \"min\": 2, \"rank\": -1, \"otherwise\": 1},\n" \
    " {\"input\": \"uses\", \"curve\": [[0, 1], [3, 0.1]]},\n" \
    " {\"input\": \"proven\", \"weight\": 12, \"otherwise\": 1}]"

static void check_placement(const void *section, const struct rules *rules,
                            struct findings *findings)
{
    (void)rules;
    const struct placement *placement = section;
    if (!findings_trust(findings, &placement->entry, "max_distance_m"))
        return;
    if (placement->min_distance_m > placement->max_distance_m)
        findings_error(findings, &placement->entry, "min_distance_m",
                       "%g is above max_distance_m, %g", placement->min_distance_m,
                       placement->max_distance_m);
    if (placement->despawn_distance_m < placement->max_distance_m)
        findings_error(findings, &placement->entry, "despawn_distance_m",
                       "%g is below max_distance_m, %g, so spawns would be removed at once",
                       placement->despawn_distance_m, placement->max_distance_m);
}

static const char *const distance_keys[] = {"min_distance_m", "max_distance_m", NULL};

#define OWNER struct placement
static const struct key placement_keys[] = {
    NUMBER("min_distance_m", min_distance_m, 0, FAR_M, 25,
           "The least distance from any player to a spawn."),
    NUMBER("max_distance_m", max_distance_m, 0.1, FAR_M, 70,
           "The greatest distance from its own player."),
    KEY("adapts", adapts, KEY_BOOL,
        "Lets the director bring those two distances in, where attackers come late or there is no "
        "room. It is false by default if the config states either.",
        .fallback = "true", .off_beside = distance_keys),
    NUMBER("despawn_distance_m", despawn_distance_m, 0.1, FAR_M, 150,
           "How far a player sees. The director's NPCs are removed when left this far behind."),
    NUMBER("radius_m", radius_m, 0, 1000, 5,
           "How far the game may move a spawn to find good ground."),
    NUMBER("view_degrees", view_degrees, 0, 180, 60,
           "A player sees this far to each side of the facing."),
    NUMBER("arrival_s", arrival_s, 0, 60, 2,
           "A spawn also keeps its distance from where a moving player will be within this time."),
    NUMBER("aloft_m", aloft_m, 0, FAR_M, 15,
           "A player tagged airborne who is higher than this above the ground is sent only what "
           "flies."),
    NUMBER(
        "heal_s", heal_s, 0, DAY_S, 600,
        "An NPC that is wounded, or was left in mid-fight, is not despawned for up to this long."),
    NUMBER("lost_s", lost_s, 0, DAY_S, 4,
           "Among walls, an attacker that gets no nearer for this long stops counting against the "
           "budget, and may be replaced; 0 for never."),
    INTEGER("squad_size", squad_size, 1, 1000, 3, "How many of a wave arrive side by side."),
    KEY("prefer", prefer, KEY_SECTION, "Considerations that weigh the places that are allowed.",
        .shape = SHAPE_LIST, .schema = &consideration_schema, .fallback = DEFAULT_PREFER),
    CHOICE("delivery", delivery, "deliveries", "How an attack arrives, where it does not say.",
           .fallback = "{\"reasoner\": \"priority\", \"options\": [\"offscreen\", \"drop\"]}"),
    SECTION("memory", memory, memory_schema, "What is remembered of the ground."),
    {0},
};
const struct schema placement_schema = {
    .size = sizeof(OWNER), .keys = placement_keys, .check = check_placement};
#undef OWNER

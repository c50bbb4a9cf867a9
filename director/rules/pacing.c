#include "director/rules/pacing.h"

#define OWNER struct pacing
static const struct key pacing_keys[] = {
    NUMBER("threat", threat, 0.01, 1000000, 3,
           "The budget: the threat that a new player is given for an ordinary fight. Learning "
           "scales it."),
    NUMBER("caution", caution, 0, 10, 1.2,
           "How far below its height a fight opens, in standard deviations of the forecast."),
    SPAN("top_ups", top_ups, 0, 1000, "[6, 60]",
         "The most times that reinforcements are sent into a fight that falls short. A lone small "
         "enemy counts as two. The more that luck decides fights, the nearer to the high end."),
    NUMBER("spare_s", spare_s, 0, DAY_S, 600,
           "How long the director starts no fight against players whom even one enemy would kill."),
    SPAN("top_up_gap_s", top_up_gap_s, 0, DAY_S, "[2, 4]",
         "The least time from one batch of attackers to reinforcements. The more that luck decides "
         "fights, the nearer to the low end."),
    NUMBER("recover_s", recover_s, 0, DAY_S, 70,
           "How much longer a rest may last, while a player cannot afford the next fight."),
    NUMBER("outrun_s", outrun_s, 0, DAY_S, 60,
           "How long a fight waits for a player who is too fast for its enemies, unless its "
           "delivery meets them ahead."),
    NUMBER("skirmish_below", skirmish_below, 0, 1, 0.4,
           "A fight that the story puts below this height leaves out a roster's large enemies."),
    NUMBER("climax_from", climax_from, 0, 1, 0.6,
           "A fight that the story puts this high is led by the largest enemy that the player can "
           "take."),
    NUMBER("mercy_below", mercy_below, 0, 1, 0.6,
           "With a smaller share of defences left, the budget shrinks."),
    NUMBER("death_mercy", death_mercy, 0, 1, 0.7, "Multiplies the budget just after a death."),
    NUMBER("death_mercy_s", death_mercy_s, 1, DAY_S, 180,
           "The time over which death_mercy wears off."),
    NUMBER("rout_load", rout_load, 0.01, 100, 0.6,
           "At this load the budget is nil, and those still on their way are called off. It rises "
           "in step for fights above the ordinary height."),
    NUMBER("rout_lead_s", rout_lead_s, 0, 60, 3,
           "Enemies on their way are called off this long before the load would reach rout_load."),
    NUMBER("rout_defenses", rout_defenses, 0, 1, 0.25,
           "Enemies on their way are called off when the player has less than this share of "
           "defences."),
    NUMBER("join_distance_m", join_distance_m, 0, FAR_M, 80,
           "Bystanders this near would join a fight: they count against the budget, and can be "
           "recruited."),
    NUMBER("feud_distance_m", feud_distance_m, 0, FAR_M, 30,
           "NPCs of enemy factions who come this near are ordered to fight each other."),
    NUMBER("busy_share", busy_share, 0, 1, 0.25,
           "How much an enemy counts against the budget while it fights another NPC."),
    NUMBER("ally_share", ally_share, 0, 10, 0.5,
           "The budget gains this share of the threat of the allies within join_distance_m."),
    NUMBER("grace_s", grace_s, 0, DAY_S, 20,
           "Nothing is sent at a player for this long after a death."),
    NUMBER("large_threat", large_threat, 0, 1000000, 2.5,
           "An encounter of this much threat is a large one."),
    NUMBER("spacing_s", spacing_s, 0, DAY_S, 12,
           "After a large encounter, other spawners wait this long."),
    NUMBER("starve_s", starve_s, 0, DAY_S, 15,
           "A fight that is owed, and has waited this long, gets one NPC beyond the budget."),
    NUMBER("stuck_s", stuck_s, 1, DAY_S, 60,
           "An attacker that is still there after this long, and hurts nobody, stops counting "
           "against the budget. The limits still count it."),
    NUMBER("room_wait_s", room_wait_s, 0, 60, 2,
           "How long a bid waits for despawns to make room for it."),
    {0},
};
const struct schema pacing_schema = {.size = sizeof(OWNER), .keys = pacing_keys};
#undef OWNER

#include "director/budget.h"

#include "director/world.h"

#define OWNER struct pacing
static const struct key pacing_keys[] = {
    NUMBER(threat, 0.01, 1000000, 6, "The budget: the threat that one player is given at once."),
    NUMBER(join_distance_m, 0, FAR_M, 80,
           "Bystanders this near would join a fight: they count against the budget, and can be "
           "recruited."),
    NUMBER(grace_s, 0, DAY_S, 20, "Nothing is sent at a player for this long after a death."),
    NUMBER(large_threat, 0, 1000000, 3, "An encounter of this much threat is a large one."),
    NUMBER(spacing_s, 0, DAY_S, 12, "After a large encounter, other spawners wait this long."),
    NUMBER(starve_s, 0, DAY_S, 15,
           "A fight that is owed, and has waited this long, gets one NPC beyond the budget."),
    NUMBER(room_wait_s, 0, 60, 2, "How long a bid waits for despawns to make room for it."),
    {0},
};
const struct schema pacing_schema = {.size = sizeof(OWNER), .keys = pacing_keys};
#undef OWNER

void budget_update(struct world *world, struct group *group)
{
    group->budget = 0;
    FOR_EACH (struct player, member, &group->members) {
        struct situation situation = {.world = world, .group = group, .player = member};
        member->budget = world->rules->pacing.threat * overrides_difficulty(world, member, NULL) *
                         styles_budget(&situation);
        if (player_is_fair_game(world, member))
            group->budget += member->budget;
    }
}

double budget_room(const struct group *group)
{
    return group->budget * group->phase->budget - group->census.engaged;
}

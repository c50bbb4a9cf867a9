/* What the steps of a pursuit share. */
#include "spawners/notoriety/notoriety.h"

struct hunt hunt_for(const struct turn *turn, struct player *player)
{
    struct notoriety_state *state = turn->state;
    return (struct hunt){
        .turn = turn,
        .world = turn->world,
        .settings = turn->settings,
        .pursuit = TABLE_ENSURE(&state->pursuits, struct pursuit, player, player->id),
        .player = player,
        .elapsed_s = turn_elapsed_s(turn),
    };
}

bool hunt_owns(const struct hunt *hunt, const struct npc *npc, const char *role)
{
    return claim_is(&npc->mission, hunt->turn->name, role, hunt->player->id);
}

int hunt_count(const struct hunt *hunt, const char *role)
{
    int count = 0;
    FOR_EACH (const struct npc, npc, &hunt->world->active)
        count += hunt_owns(hunt, npc, role);
    return count;
}

/* Takes in the missing too, so that one who turns up later does not take up the chase. */
void hunt_call_off(const struct hunt *hunt, const char *role)
{
    FOR_EACH (struct npc, npc, &hunt->world->npcs)
        if (npc->presence != NPC_DEAD && hunt_owns(hunt, npc, role))
            act_call_off(hunt->world, npc);
}

struct bid *hunt_bid(const struct hunt *hunt, const char *role, const char *key)
{
    struct bid *bid =
        turn_bid(hunt->turn, BID_ATTACK, hunt->player->group, role, hunt->player->id, key);
    bid->player = hunt->player;
    return bid;
}

void hunt_abstain(const struct hunt *hunt, const char *reason, const struct entry *entry,
                  const char *key, const char *message)
{
    turn_abstain(hunt->turn, hunt->player->group, hunt->player->id,
                 (struct refusal){reason, turn_key(hunt->turn, entry, key), message});
}

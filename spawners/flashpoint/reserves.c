/* Paces a garrison by orders: once it is roused, guards leave their posts only as the fight has
 * room. */
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/pacing/fight.h"
#include "spawners/flashpoint/flashpoint.h"

static bool is_guard(const struct site *site, const struct npc *npc)
{
    return site_made(site, npc, ROLE_GARRISON) && npc->presence == NPC_ALIVE && !npc->dismissed;
}

static bool is_roused(const struct site *site)
{
    FOR_EACH_FOUND (const struct npc, npc, find_active_of(site->actors, site->config->entry.name))
        if (is_guard(site, npc) && (npc->alertness == NPC_COMBAT || npc->target_player))
            return true;
    return false;
}

/* Returns how many are holding. `fresh` tells whether any has just been told to. */
static int hold_the_rest(const struct site *site, bool roused, bool *fresh)
{
    int holding = 0;
    FOR_EACH_FOUND (struct npc, npc, find_active_of(site->actors, site->config->entry.name)) {
        if (!is_guard(site, npc) || npc->alertness == NPC_COMBAT || npc->sent_player)
            continue;
        if (roused && !npc->held) {
            command_hold(npc);
            *fresh = true;
        }
        holding += npc->held;
    }
    return holding;
}

void reserves_bid(const struct site *site)
{
    if (!site->config->paced || !site->visitor)
        return;
    struct group *group = site->visitor->group;
    bool fresh = false;
    int holding = hold_the_rest(site, is_roused(site), &fresh);
    if (holding == 0 || (!fresh && !fight_is_on(group)))
        return;

    const char *key = spawner_key(site->spawner, &site->config->entry, "paced");
    bool next_squad = fresh || group->census.attackers == 0;
    if (!next_squad && spawner_may_top_up(site->spawner, group).reason) {
        site_abstain(site, "holding", key,
                     "the other guards hold their posts until there is room in the fight");
        return;
    }
    spawner_promise_fight(group, key);
    struct bid *bid =
        spawner_bid(site->spawner, BID_ATTACK, group, ROLE_GARRISON, site->config->entry.name, key);
    TEXT_SET(bid->claim.encounter, site->state->encounter);
    bid->paced = bid->reserves = true;
    bid->top_up = !next_squad;
}

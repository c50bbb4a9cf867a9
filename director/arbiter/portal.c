#include "director/arbiter/portal.h"

#include "director/arbiter/spawner.h"
#include "director/model/commands.h"

static void bid_for(struct world *world, struct npc *portal)
{
    const struct emitter *emitter = portal->emitters.items[0];
    const struct spawner_setup *setup = rules_spawner(world->rules, portal->mission.spawner);
    const struct delivery *delivery = entry_find(&world->rules->deliveries, emitter->delivery);
    const struct choice *roster = rules_choice(world->rules, emitter->roster);
    if (!setup || !delivery || !roster) {
        command_release(world, portal); /* a reload took away what it stood on */
        return;
    }
    struct spawner turn = spawner_for(world, setup);
    const struct claim *claim = &portal->mission;
    struct bid *bid = spawner_bid(&turn, BID_ATTACK, portal->sent_player->group, claim->role,
                                  claim->subject, delivery->entry.path);
    bid->claim = *claim;
    bid->player = portal->sent_player;
    bid->roster = roster;
    bid->count = 1;
    bid->paced = bid->from_portal = true;
    bid->context = portal;
    bid->zone = (struct zone){.kind = ZONE_RING,
                              .center = portal->location,
                              .outer_m = delivery->emit_radius_m,
                              .delivery = "in_place",
                              .may_be_near = true};
}

void portals_bid(struct world *world)
{
    FOR_EACH (struct npc, npc, &world->active) {
        if (!npc->emitters.count || npc->presence != NPC_ALIVE || !npc->sent_player || !npc->group)
            continue;
        const struct emitter *emitter = npc->emitters.items[0];
        if (world->clock_s >= emitter->next_s)
            bid_for(world, npc);
    }
}

void portal_settle(struct world *world, const struct bid *bid)
{
    const struct npc *portal = bid->context;
    if (!bid_granted(bid) || !portal->emitters.count)
        return;
    struct emitter *emitter = portal->emitters.items[0];
    const struct delivery *delivery = entry_find(&world->rules->deliveries, emitter->delivery);
    emitter->next_s = world->clock_s + rng_between(&world->rng, delivery->emit_every_s.low,
                                                   delivery->emit_every_s.high);
}

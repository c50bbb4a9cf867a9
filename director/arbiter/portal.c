#include "director/arbiter/portal.h"

#include "director/arbiter/spawner.h"
#include "director/model/commands.h"
#include "director/model/finder.h"

static const struct spawner *spawner_named(const struct list *spawners, const char *name)
{
    FOR_EACH (const struct spawner, spawner, spawners)
        if (text_equal(spawner->name, name))
            return spawner;
    return NULL;
}

static void bid_for(struct actors *actors, const struct spawner *spawner, struct npc *portal)
{
    const struct emitter *emitter = portal->emitters.items[0];

    const struct delivery *delivery = entry_find(&actors->rules->deliveries, emitter->delivery);
    const struct choice *roster = rules_choice(actors->rules, emitter->roster);
    if (!spawner || !delivery || !roster) {
        command_release(actors, portal); /* a reload took away what it stood on */
        return;
    }

    const struct claim *claim = &portal->mission;
    struct bid *bid = spawner_bid(spawner, BID_ATTACK, portal->sent_player->group, claim->role,
                                  claim->subject, delivery->entry.path);
    bid->claim = *claim;
    const struct run *run = find_run(actors, claim->encounter);
    bid->label = run ? run->label : NULL;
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

void portals_bid(struct actors *actors, const struct list *spawners)
{
    FOR_EACH (struct npc, npc, &actors->active) {
        if (!npc->emitters.count || npc->presence != NPC_ALIVE || !npc->sent_player || !npc->group)
            continue;
        const struct emitter *emitter = npc->emitters.items[0];
        if (npc->sent_player->group->due && actors->tick->clock_s >= emitter->next_s)
            bid_for(actors, spawner_named(spawners, npc->mission.spawner), npc);
    }
}

void portal_settle(const struct rules *rules, struct tick *tick, const struct bid *bid)
{
    const struct npc *portal = bid->context;
    if (!bid_granted(bid) || !portal->emitters.count)
        return;
    struct emitter *emitter = portal->emitters.items[0];
    const struct delivery *delivery = entry_find(&rules->deliveries, emitter->delivery);
    emitter->next_s = tick->clock_s + rng_between(&tick->rng, delivery->emit_every_s.low,
                                                  delivery->emit_every_s.high);
}

#include "director/arbiter/recruit.h"

#include "director/arbiter/flight.h"
#include "director/arbiter/limits.h"
#include "director/arbiter/roster.h"
#include "director/arbiter/sizing.h"
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "director/pacing/census.h"

static bool is_eligible(const struct bid *bid, const struct npc *npc, const struct player *target)
{
    if (npc->stuck || !npc_is_enemy_of(npc, target))
        return false;
    if (bid->reserves)
        return npc->held && npc->presence == NPC_ALIVE && !npc->scripted && !npc->dismissed &&
               npc->alertness != NPC_COMBAT &&
               claim_is(&npc->origin, bid->claim.spawner, NULL, bid->claim.subject);
    bool busy = npc->busy ||
                (npc->target[0] && npc->target_player != target && npc->alertness == NPC_COMBAT);
    return npc_is_free(npc) && !npc->exempt && !busy &&
           choice_offers(bid->roster, npc->archetype_name);
}

static struct offer offer_only(void *context, const char *name)
{
    const struct archetype *archetype = context;
    return text_equal(name, archetype->entry.name) ? (struct offer){.option = &archetype->option}
                                                   : (struct offer){.veto_key = name};
}

/* Whether the roster could draw this archetype now, past its conditions, cooldowns and styles. */
static struct decision draw_as_recruit(const struct situation *situation, const struct bid *bid,
                                       const struct npc *npc)
{
    if (bid->reserves)
        return (struct decision){.made = true};
    struct chooser chooser = {*situation, offer_only, (void *)npc->archetype};
    return reasoner_choose(&chooser, bid->roster);
}

/* One who is after the player already adds nothing to the fight by being ordered in. */
static struct refusal check_recruit(const struct actors *actors, struct scene *scene,
                                    struct bid *bid, const struct npc *npc,
                                    struct candidate candidate)
{
    struct refusal aloft = flight_check(actors->rules, bid, candidate.target, npc->archetype, NULL);
    if (aloft.reason && !bid->reserves)
        return aloft;
    if (npc->target_player == candidate.target && !bid->reserves && !bid_granted(bid))
        return (struct refusal){0};
    if (npc->target_player != candidate.target &&
        candidate.target->sent_threat + npc->archetype->threat >
            actors->rules->limits.threat_on_one_player)
        return (struct refusal){"limit", "limits.threat_on_one_player",
                                "no more may be sent at the player"};
    return sizing_check(actors, scene, bid, candidate);
}

static bool recruit_nearest(struct actors *actors, struct scene *scene, struct bid *bid,
                            struct player *target)
{
    struct situation situation = situation_of(actors, scene, bid->group, target);
    struct decision drawn = {0};
    struct npc *nearest = NULL;
    struct candidate best = {.distance_m = bid->reserves
                                               ? actors->rules->placement.despawn_distance_m
                                               : actors->rules->pacing.join_distance_m};
    FOR_EACH_FOUND (struct npc, npc, find_armed_about(actors, target, best.distance_m)) {
        if (!is_eligible(bid, npc, target))
            continue;
        struct candidate candidate = {
            npc->archetype, target,
            nav_route_within_m(&scene->graph, &target->location, &npc->location, best.distance_m),
            .recruited = !bid->reserves};
        if (candidate.distance_m >= best.distance_m)
            continue;
        struct decision decision = draw_as_recruit(&situation, bid, npc);
        if (!decision.made)
            continue;
        struct refusal refusal = check_recruit(actors, scene, bid, npc, candidate);
        if (refusal.reason) {
            bid->result.refusal = refusal;
            continue;
        }
        nearest = npc;
        best = candidate;
        drawn = decision;
    }
    if (!nearest)
        return false;
    if (nearest->target_player != target)
        census_send(actors->rules, nearest, target);
    reasoner_commit(&situation, &drawn);
    roster_name(actors, bid);
    command_assign(actors, nearest, &bid->claim, target);
    command_order(nearest, order_on(ORDER_ENGAGE, target, bid->order.style));
    sizing_commit(actors, scene, bid, best);
    bid->result.recruited++;
    return true;
}

void recruit_for(struct actors *actors, struct scene *scene, struct bid *bid)
{
    if (!bid->paced || bid->zone.kind != ZONE_PLAYER || bid->result.threat_asked <= 0 ||
        bid->threat.high > 0 ||
        (!bid->reserves && limits_check_group(actors->rules, actors->tick, bid->group).reason))
        return;
    struct player *target;
    while ((target = sizing_next_target(actors, bid)))
        if (!recruit_nearest(actors, scene, bid, target))
            list_push_in(&actors->tick->scratch, &bid->progress.full, target);
    bid->progress.full.count = 0;
}

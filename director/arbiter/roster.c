#include "director/arbiter/roster.h"

#include "director/arbiter/admission.h"
#include "director/model/commands.h"

/* Even a harmless NPC costs something, or a paced bid would never end. */
static const double LEAST_COST = 0.25;

static double cost_of(const struct world *world, const struct bid *bid,
                      const struct archetype *archetype)
{
    return greater(budget_cost(world, bid->group, archetype), LEAST_COST);
}

/* Rounds to the nearest common enemy, so that a budget of 3.6 buys four. */
static bool fits(double cost, double room)
{
    return cost <= room + lesser(cost, 1) / 2 - 1e-9;
}

static const struct archetype *archetype_named(const struct world *world, const char *name)
{
    return entry_find(&world->rules->archetypes, name);
}

struct prices {
    double cheapest, mean_cost, mean_threat;
};

static struct prices roster_prices(struct world *world, const struct bid *bid)
{
    struct list names = {0};
    choice_picks(bid->roster, &world->scratch, &names);
    struct prices prices = {.cheapest = NO_BOUND, .mean_cost = names.count ? 0 : 1};
    FOR_EACH (const char, name, &names) {
        const struct archetype *archetype = archetype_named(world, name);
        prices.cheapest = lesser(prices.cheapest, cost_of(world, bid, archetype));
        prices.mean_cost += cost_of(world, bid, archetype) / (double)names.count;
        prices.mean_threat += archetype->threat / (double)names.count;
    }
    return prices;
}

static void size_by_budget(struct world *world, struct bid *bid, struct prices prices)
{
    const struct group *group = bid->group;
    const struct player *player = bid->player ? bid->player : group_lead(group);
    double phase = bid->forced ? 1 : group->phase->budget;
    double scale = (bid->share > 0 ? bid->share : 1) *
                   (bid->forced ? 1 : phase_share(group->phase, bid->claim.spawner)) *
                   overrides_difficulty(world, player, bid->claim.spawner);
    bid->threat_asked = (bid->player ? player->budget : group->budget) * phase * scale;
    bid->budget_left = group->budget * phase * greater(scale, 1) - group->census.engaged;
    if (bid->player)
        bid->budget_left = lesser(bid->budget_left, bid->threat_asked - player->sent_cost);
    if (bid->max_threat > 0)
        bid->threat_asked = lesser(bid->threat_asked, bid->max_threat);
    factor_note(&(struct situation){.world = world, .factors = &bid->factors},
                (struct factor){"budget", "learning", "fights learned from",
                                player->learning.fights, 0, learning_scale(world, player)});
    bid->budget_left =
        bid->forced ? bid->threat_asked : lesser(bid->budget_left, bid->threat_asked);

    /* A roster that is dearer than the budget still gets its turn when nothing else is about. */
    bool starved = bid->owed_since_s > 0 &&
                   world->clock_s - bid->owed_since_s >= world->rules->pacing.starve_s;
    if (bid->threat_asked > 0 && (group->census.engaged == 0 || starved || bid->forced))
        bid->budget_left = greater(bid->budget_left, prices.cheapest);
}

int roster_size(struct world *world, struct bid *bid)
{
    FOR_EACH (const struct head_count, member, &bid->members)
        bid->threat_asked += member->count * archetype_named(world, member->archetype)->threat;
    if (!bid->roster)
        return bid->count;
    struct prices prices = roster_prices(world, bid);
    bid->threat_asked = bid->count * prices.mean_threat;
    if (!bid->paced)
        return bid->count;
    size_by_budget(world, bid, prices);
    double heads = ceil(clamp(bid->budget_left / prices.mean_cost, 0, world->rules->limits.npcs));
    return bid->count > 0 && bid->count < heads ? bid->count : (int)heads;
}

void roster_name(struct world *world, struct bid *bid)
{
    if (!bid->claim.encounter[0])
        TEXT_FORMAT(bid->claim.encounter, "e%lld", (long long)++world->encounters_made);
}

/* The member who has least on their hands, for their own budget. */
static struct player *choose_target(const struct world *world, const struct bid *bid)
{
    struct player *best = NULL;
    double best_share = 0;
    FOR_EACH (struct player, member, &bid->group->members) {
        double share = (member->sent_cost + 1) / greater(member->budget, 1e-6);
        if (admit_target(world, bid, member) && (!best || share < best_share)) {
            best = member;
            best_share = share;
        }
    }
    return best;
}

static struct npc *nearest_recruit(struct world *world, const struct bid *bid,
                                   const struct player *target)
{
    struct npc *nearest = NULL;
    double nearest_m = world->rules->pacing.join_distance_m;
    FOR_EACH (struct npc, npc, &world->armed) {
        if (!npc_is_free(npc) || npc->stuck || npc->exempt || !npc_is_enemy_of(npc, target) ||
            (npc->target[0] && npc->target_player != target && npc->alertness == NPC_COMBAT) ||
            !choice_offers(bid->roster, npc->archetype_name))
            continue;
        double added = npc->target_player == target ? 0 : npc->archetype->threat;
        double distance_m = nav_route_m(&world->graph, &target->location, &npc->location);
        if (distance_m < nearest_m &&
            target->sent_threat + added <= world->rules->limits.threat_on_one_player &&
            (!bid_granted(bid) ||
             fits(cost_of(world, bid, npc->archetype), bid->threat_asked - bid->cost_given))) {
            nearest = npc;
            nearest_m = distance_m;
        }
    }
    return nearest;
}

void roster_recruit(struct world *world, struct bid *bid)
{
    if (!bid->paced || bid->zone.kind != ZONE_PLAYER || bid->threat_asked <= 0 ||
        census_check_group(world, bid->group).reason)
        return;
    for (;;) {
        struct player *target = choose_target(world, bid);
        struct npc *npc = target ? nearest_recruit(world, bid, target) : NULL;
        if (!npc)
            break;
        if (npc->target_player != target)
            census_send(world, npc, target);
        roster_name(world, bid);
        command_assign(npc, &bid->claim, target);
        command_order(npc, order_on(ORDER_ENGAGE, target, bid->order.style));
        bid->threat_given += npc->archetype->threat;
        bid->cost_given += cost_of(world, bid, npc->archetype);
        bid->recruited++;
    }
    if (bid->recruited)
        bid->budget_left = lesser(bid->budget_left, bid->threat_asked - bid->cost_given);
}

void draft_become(const struct world *world, struct draft *draft, const char *archetype)
{
    TEXT_SET(draft->npc.archetype_name, archetype);
    npc_bind(&draft->npc, world->rules);
}

static struct refusal start_draft(struct world *world, const struct bid *bid, struct draft *draft)
{
    const struct list *members = &bid->group->members;
    *draft = (struct draft){.player = bid->player};
    if (bid->kind == BID_ATTACK)
        draft->player = choose_target(world, bid);
    else if (!draft->player)
        draft->player = members->items[rng_below(&world->rng, members->count)];
    if (!draft->player)
        return (struct refusal){"no_target", bid->key, "no player to send it at"};

    struct npc *npc = &draft->npc;
    npc->presence = NPC_PENDING;
    npc->location = bid->zone.kind == ZONE_PLAYER ? draft->player->location : bid->zone.center;
    npc->expendable = bid->kind == BID_BACKGROUND;
    npc->posted = bid->kind == BID_GUARD;
    npc->exempt = bid->exempt;
    npc->stays = bid->stays;
    if (bid->kind == BID_ATTACK && !bid->passive)
        command_assign(npc, &bid->claim, draft->player);
    return (struct refusal){0};
}

/* Those who are not sent to attack, but would, must not make a fight that nobody designed. */
static struct refusal check_bystander(struct world *world, const struct bid *bid,
                                      const struct npc *npc)
{
    const struct group *group = bid->group;
    bool would_attack = false;
    FOR_EACH (const struct player, member, &group->members)
        would_attack = would_attack || npc_would_attack(npc, member);
    if (!would_attack)
        return (struct refusal){0};
    if (group->phase->rest)
        return (struct refusal){"rest",
                                arena_format(&world->scratch, "%s.rest", group->phase->entry.path),
                                "it would attack, and nothing new is sent during a rest"};
    if (bid->kind == BID_BACKGROUND && npc->stance == STANCE_LAW)
        return (struct refusal){"would_join", bid->key, "it would join the pursuit of a player"};
    if (bid->kind == BID_ERRAND && !fits(cost_of(world, bid, npc->archetype), budget_left(group)))
        return (struct refusal){"budget", "pacing.threat",
                                "it would attack, and the budget is spent"};
    return (struct refusal){0};
}

static struct refusal over_budget(struct world *world, const struct bid *bid)
{
    const struct group *group = bid->group;
    struct refusal nil =
        bid->threat_asked > 0 ? (struct refusal){0} : budget_why_nil(world, group, bid->player);
    if (nil.reason)
        return nil;
    if (bid->max_threat > 0 && bid->threat_asked == bid->max_threat &&
        bid->budget_left <= budget_left(group) - 1e-9)
        return (struct refusal){
            "budget", arena_format(&world->scratch, "%s.max_threat", bid->key),
            arena_format(&world->scratch, "it may have a threat of at most %g", bid->max_threat)};
    return (struct refusal){
        "budget", "pacing.threat",
        arena_format(&world->scratch, "%.1f threat is engaged, of a budget of %.1f",
                     group->census.engaged, group->budget * group->phase->budget)};
}

static struct refusal check_draft(struct world *world, const struct bid *bid, const struct npc *npc)
{
    if (bid->paced && !fits(cost_of(world, bid, npc->archetype), bid->budget_left))
        return over_budget(world, bid);
    if (bid->kind == BID_ERRAND || bid->kind == BID_BACKGROUND) {
        struct refusal refusal = check_bystander(world, bid, npc);
        if (refusal.reason)
            return refusal;
    }
    return census_check(world, npc);
}

struct roster_pick {
    struct world *world;
    const struct bid *bid;
    struct draft *draft;
    bool themed;
    struct refusal refusal;
};

static const char *provokes(const struct archetype *archetype)
{
    return archetype->provokes ? archetype->provokes : "";
}

/* A wave leads with something that the last did not provoke, and fills up with plain enemies. */
static bool suits_theme(const struct bid *bid, const struct archetype *archetype)
{
    if (!bid->theme)
        return !text_equal(provokes(archetype), bid->group->theme);
    return !archetype->provokes || text_equal(archetype->provokes, bid->theme);
}

static struct offer offer_archetype(void *context, const char *name)
{
    struct roster_pick *pick = context;
    const struct archetype *archetype = archetype_named(pick->world, name);
    if (!archetype || (pick->themed && !suits_theme(pick->bid, archetype)))
        return (struct offer){.veto_key = pick->bid->key};
    draft_become(pick->world, pick->draft, name);
    struct refusal refusal = check_draft(pick->world, pick->bid, &pick->draft->npc);
    /* A limit is more worth telling of than a spent budget. */
    if (refusal.reason && (!pick->refusal.reason || text_equal(refusal.reason, "limit")))
        pick->refusal = refusal;
    return (struct offer){.option = &archetype->option, .veto_key = refusal.key};
}

static struct situation situation_of(struct world *world, struct bid *bid,
                                     const struct draft *draft)
{
    return (struct situation){.world = world,
                              .group = bid->group,
                              .player = draft->player,
                              .factors = bid->spawned ? NULL : &bid->factors};
}

static struct refusal cast_from_roster(struct world *world, struct bid *bid, struct draft *draft)
{
    struct roster_pick pick = {.world = world, .bid = bid, .draft = draft};
    struct chooser chooser = {situation_of(world, bid, draft), offer_archetype, &pick};
    pick.themed = bid->paced && bid->roster->reasoner == REASONER_UTILITY &&
                  (bid->theme || bid->group->attacked_s > 0);
    draft->decision = reasoner_choose(&chooser, bid->roster);
    if (!draft->decision.made && pick.themed && bid->cost_given < bid->threat_asked / 2) {
        pick.themed = false;
        draft->decision = reasoner_choose(&chooser, bid->roster);
    }
    if (draft->decision.made) {
        draft_become(world, draft, draft->decision.pick);
        return (struct refusal){0};
    }
    if (pick.refusal.reason)
        return pick.refusal;
    return (struct refusal){"vetoed", draft->decision.veto_key, "nothing in the roster is open"};
}

/* The most numerous go first, so that a last free place among the types is not spent on one. */
static struct refusal cast_from_members(struct world *world, struct bid *bid, struct draft *draft)
{
    struct refusal refusal = {0};
    FOR_EACH (struct head_count, member, &bid->members) {
        if (member->count <= (draft->member ? draft->member->count : 0))
            continue;
        draft_become(world, draft, member->archetype);
        refusal = check_draft(world, bid, &draft->npc);
        if (!refusal.reason)
            draft->member = member;
    }
    if (!draft->member)
        return refusal;
    draft_become(world, draft, draft->member->archetype);
    return (struct refusal){0};
}

struct refusal roster_next(struct world *world, struct bid *bid, struct draft *draft)
{
    struct refusal refusal = start_draft(world, bid, draft);
    if (refusal.reason)
        return refusal;
    return bid->roster ? cast_from_roster(world, bid, draft) : cast_from_members(world, bid, draft);
}

void roster_commit(struct world *world, struct bid *bid, const struct draft *draft)
{
    const struct archetype *archetype = draft->npc.archetype;
    struct situation situation = situation_of(world, bid, draft);
    reasoner_commit(&situation, &draft->decision);
    if (draft->member)
        draft->member->count--;
    if (!bid->theme)
        bid->theme = provokes(archetype);
    bid->budget_left -= cost_of(world, bid, archetype);
    bid->threat_given += archetype->threat;
    bid->cost_given += cost_of(world, bid, archetype);
    bid->spawned++;
}

#include "director/arbiter/roster.h"

#include "director/arbiter/admission.h"
#include "director/arbiter/limits.h"
#include "director/model/commands.h"
#include "director/model/override.h"
#include "director/model/situation.h"
#include "director/pacing/budget.h"
#include "director/pacing/census.h"
#include "director/pacing/learning.h"

/* Even a harmless NPC costs something, or a paced bid would never end. */
static const double LEAST_COST = 0.25;

static double cost_of(const struct rules *rules, const struct bid *bid,
                      const struct archetype *archetype)
{
    return greater(budget_cost(rules, bid->group, archetype), LEAST_COST);
}

/* Rounds to the nearest common enemy, so that a budget of 3.6 buys four. */
static bool fits(double cost, double room)
{
    return cost <= room + lesser(cost, 1) / 2 - 1e-9;
}

static const struct archetype *archetype_named(const struct rules *rules, const char *name)
{
    return entry_find(&rules->archetypes, name);
}

struct prices {
    double cheapest, mean_cost, mean_threat;
};

static struct prices roster_prices(const struct rules *rules, struct tick *tick,
                                   const struct bid *bid)
{
    struct list names = {0};
    choice_picks(bid->roster, &tick->scratch, &names);
    struct prices prices = {.cheapest = NO_BOUND, .mean_cost = names.count ? 0 : 1};
    FOR_EACH (const char, name, &names) {
        const struct archetype *archetype = archetype_named(rules, name);
        prices.cheapest = lesser(prices.cheapest, cost_of(rules, bid, archetype));
        prices.mean_cost += cost_of(rules, bid, archetype) / (double)names.count;
        prices.mean_threat += archetype->threat / (double)names.count;
    }
    return prices;
}

static void size_by_budget(const struct actors *actors, struct bid *bid, struct prices prices)
{
    const struct group *group = bid->group;
    const struct player *player = bid->player ? bid->player : group_lead(group);
    double phase = bid->forced ? 1 : group->phase->budget;
    double scale = (bid->share > 0 ? bid->share : 1) *
                   (bid->forced ? 1 : phase_share(group->phase, bid->claim.spawner)) *
                   overrides_difficulty(actors, player, bid->claim.spawner);
    bid->result.threat_asked = (bid->player ? player->budget : group->budget) * phase * scale;
    bid->progress.budget_left = group->budget * phase * greater(scale, 1) - group->census.engaged;
    if (bid->player)
        bid->progress.budget_left =
            lesser(bid->progress.budget_left, bid->result.threat_asked - player->sent_cost);
    if (bid->max_threat > 0)
        bid->result.threat_asked = lesser(bid->result.threat_asked, bid->max_threat);
    factor_note(&(struct situation){.tick = actors->tick, .factors = &bid->factors},
                (struct factor){"budget", "learning", "fights learned from",
                                player->learning.fights, 0,
                                learning_scale(&actors->rules->learning, player)});
    bid->progress.budget_left = bid->forced
                                    ? bid->result.threat_asked
                                    : lesser(bid->progress.budget_left, bid->result.threat_asked);

    /* When no other enemy is near, the cheapest is sent even if it costs more than the budget. */
    bool starved = bid->owed_since_s > 0 &&
                   actors->tick->clock_s - bid->owed_since_s >= actors->rules->pacing.starve_s;
    if (bid->result.threat_asked > 0 && (group->census.engaged == 0 || starved || bid->forced))
        bid->progress.budget_left = greater(bid->progress.budget_left, prices.cheapest);
}

int roster_size(const struct actors *actors, struct bid *bid)
{
    FOR_EACH (const struct head_count, member, &bid->members)
        bid->result.threat_asked +=
            member->count * archetype_named(actors->rules, member->archetype)->threat;
    if (!bid->roster)
        return bid->count;
    struct prices prices = roster_prices(actors->rules, actors->tick, bid);
    bid->result.threat_asked = bid->count * prices.mean_threat;
    if (!bid->paced)
        return bid->count;
    size_by_budget(actors, bid, prices);
    double heads =
        ceil(clamp(bid->progress.budget_left / prices.mean_cost, 0, actors->rules->limits.npcs));
    return bid->count > 0 && bid->count < heads ? bid->count : (int)heads;
}

void roster_name(struct actors *actors, struct bid *bid)
{
    if (!bid->claim.encounter[0])
        TEXT_FORMAT(bid->claim.encounter, "e%lld", (long long)++actors->encounters_made);
}

/* The member who has been sent the smallest share of their own budget. */
static struct player *choose_target(const struct actors *actors, const struct bid *bid)
{
    struct player *best = NULL;
    double best_share = 0;
    FOR_EACH (struct player, member, &bid->group->members) {
        double share = (member->sent_cost + 1) / greater(member->budget, 1e-6);
        if (admit_target(actors, bid, member) && (!best || share < best_share)) {
            best = member;
            best_share = share;
        }
    }
    return best;
}

static struct npc *nearest_recruit(const struct actors *actors, struct scene *scene,
                                   const struct bid *bid, const struct player *target)
{
    struct npc *nearest = NULL;
    double nearest_m = actors->rules->pacing.join_distance_m;
    FOR_EACH (struct npc, npc, &actors->armed) {
        if (!npc_is_free(npc) || npc->stuck || npc->exempt || !npc_is_enemy_of(npc, target) ||
            (npc->target[0] && npc->target_player != target && npc->alertness == NPC_COMBAT) ||
            !choice_offers(bid->roster, npc->archetype_name))
            continue;
        double added = npc->target_player == target ? 0 : npc->archetype->threat;
        double distance_m = nav_route_m(&scene->graph, &target->location, &npc->location);
        if (distance_m < nearest_m &&
            target->sent_threat + added <= actors->rules->limits.threat_on_one_player &&
            (!bid_granted(bid) || fits(cost_of(actors->rules, bid, npc->archetype),
                                       bid->result.threat_asked - bid->progress.cost_given))) {
            nearest = npc;
            nearest_m = distance_m;
        }
    }
    return nearest;
}

void roster_recruit(struct actors *actors, struct scene *scene, struct bid *bid)
{
    if (!bid->paced || bid->zone.kind != ZONE_PLAYER || bid->result.threat_asked <= 0 ||
        limits_check_group(actors->rules, actors->tick, bid->group).reason)
        return;
    for (;;) {
        struct player *target = choose_target(actors, bid);
        struct npc *npc = target ? nearest_recruit(actors, scene, bid, target) : NULL;
        if (!npc)
            break;
        if (npc->target_player != target)
            census_send(actors->rules, npc, target);
        roster_name(actors, bid);
        command_assign(npc, &bid->claim, target);
        command_order(npc, order_on(ORDER_ENGAGE, target, bid->order.style));
        bid->result.threat_given += npc->archetype->threat;
        bid->progress.cost_given += cost_of(actors->rules, bid, npc->archetype);
        bid->result.recruited++;
    }
    if (bid->result.recruited)
        bid->progress.budget_left =
            lesser(bid->progress.budget_left, bid->result.threat_asked - bid->progress.cost_given);
}

void draft_become(const struct rules *rules, struct draft *draft, const char *archetype)
{
    TEXT_SET(draft->npc.archetype_name, archetype);
    npc_bind(&draft->npc, rules);
}

static struct refusal start_draft(const struct actors *actors, const struct bid *bid,
                                  struct draft *draft)
{
    const struct list *members = &bid->group->members;
    *draft = (struct draft){.player = bid->player};
    if (bid->kind == BID_ATTACK)
        draft->player = choose_target(actors, bid);
    else if (!draft->player)
        draft->player = members->items[rng_below(&actors->tick->rng, members->count)];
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
static struct refusal check_bystander(const struct rules *rules, struct tick *tick,
                                      const struct bid *bid, const struct npc *npc)
{
    const struct group *group = bid->group;
    bool would_attack = false;
    FOR_EACH (const struct player, member, &group->members)
        would_attack = would_attack || npc_would_attack(npc, member);
    if (!would_attack)
        return (struct refusal){0};
    if (group->phase->rest)
        return (struct refusal){"rest",
                                arena_format(&tick->scratch, "%s.rest", group->phase->entry.path),
                                "it would attack, and nothing new is sent during a rest"};
    if (bid->kind == BID_BACKGROUND && npc->stance == STANCE_LAW)
        return (struct refusal){"would_join", bid->key, "it would join the pursuit of a player"};
    if (bid->kind == BID_ERRAND && !fits(cost_of(rules, bid, npc->archetype), budget_left(group)))
        return (struct refusal){"budget", "pacing.threat",
                                "it would attack, and the budget is spent"};
    return (struct refusal){0};
}

static struct refusal over_budget(const struct actors *actors, struct scene *scene,
                                  const struct bid *bid)
{
    const struct group *group = bid->group;
    struct refusal nil = bid->result.threat_asked > 0
                             ? (struct refusal){0}
                             : budget_why_nil(actors, scene, group, bid->player);
    if (nil.reason)
        return nil;
    if (bid->max_threat > 0 && bid->result.threat_asked == bid->max_threat &&
        bid->progress.budget_left <= budget_left(group) - 1e-9)
        return (struct refusal){
            "budget", arena_format(&actors->tick->scratch, "%s.max_threat", bid->key),
            arena_format(&actors->tick->scratch, "it may have a threat of at most %g",
                         bid->max_threat)};
    return (struct refusal){
        "budget", "pacing.threat",
        arena_format(&actors->tick->scratch, "%.1f threat is engaged, of a budget of %.1f",
                     group->census.engaged, group->budget * group->phase->budget)};
}

static struct refusal check_draft(const struct actors *actors, struct scene *scene,
                                  const struct bid *bid, const struct npc *npc)
{
    if (bid->paced && !fits(cost_of(actors->rules, bid, npc->archetype), bid->progress.budget_left))
        return over_budget(actors, scene, bid);
    if (bid->kind == BID_ERRAND || bid->kind == BID_BACKGROUND) {
        struct refusal refusal = check_bystander(actors->rules, actors->tick, bid, npc);
        if (refusal.reason)
            return refusal;
    }
    return limits_check(actors, npc);
}

struct roster_pick {
    const struct actors *actors;
    struct scene *scene;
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
    if (!bid->progress.theme)
        return !text_equal(provokes(archetype), bid->group->theme);
    return !archetype->provokes || text_equal(archetype->provokes, bid->progress.theme);
}

static struct offer offer_archetype(void *context, const char *name)
{
    struct roster_pick *pick = context;
    const struct archetype *archetype = archetype_named(pick->actors->rules, name);
    if (!archetype || (pick->themed && !suits_theme(pick->bid, archetype)))
        return (struct offer){.veto_key = pick->bid->key};
    draft_become(pick->actors->rules, pick->draft, name);
    struct refusal refusal = check_draft(pick->actors, pick->scene, pick->bid, &pick->draft->npc);
    /* A limit is more worth telling of than a spent budget. */
    if (refusal.reason && (!pick->refusal.reason || text_equal(refusal.reason, "limit")))
        pick->refusal = refusal;
    return (struct offer){.option = &archetype->option, .veto_key = refusal.key};
}

struct situation draft_situation(const struct actors *actors, struct scene *scene, struct bid *bid,
                                 const struct draft *draft)
{
    struct situation situation = situation_of(actors, scene, bid->group, draft->player);
    situation.factors = bid->result.spawned ? NULL : &bid->factors;
    return situation;
}

static struct refusal cast_from_roster(const struct actors *actors, struct scene *scene,
                                       struct bid *bid, struct draft *draft)
{
    struct roster_pick pick = {.actors = actors, .scene = scene, .bid = bid, .draft = draft};
    struct chooser chooser = {draft_situation(actors, scene, bid, draft), offer_archetype, &pick};
    pick.themed = bid->paced && bid->roster->reasoner == REASONER_UTILITY &&
                  (bid->progress.theme || bid->group->attacked_s > 0);
    draft->decision = reasoner_choose(&chooser, bid->roster);
    if (!draft->decision.made && pick.themed &&
        bid->progress.cost_given < bid->result.threat_asked / 2) {
        pick.themed = false;
        draft->decision = reasoner_choose(&chooser, bid->roster);
    }
    if (draft->decision.made) {
        draft_become(actors->rules, draft, draft->decision.pick);
        return (struct refusal){0};
    }
    if (pick.refusal.reason)
        return pick.refusal;
    return (struct refusal){"vetoed", draft->decision.veto_key, "nothing in the roster is open"};
}

/* The most numerous go first, so that a last free place among the types is not spent on one. */
static struct refusal cast_from_members(const struct actors *actors, struct scene *scene,
                                        struct bid *bid, struct draft *draft)
{
    struct refusal refusal = {0};
    FOR_EACH (struct head_count, member, &bid->members) {
        if (member->count <= (draft->member ? draft->member->count : 0))
            continue;
        draft_become(actors->rules, draft, member->archetype);
        refusal = check_draft(actors, scene, bid, &draft->npc);
        if (!refusal.reason)
            draft->member = member;
    }
    if (!draft->member)
        return refusal;
    draft_become(actors->rules, draft, draft->member->archetype);
    return (struct refusal){0};
}

struct refusal roster_next(const struct actors *actors, struct scene *scene, struct bid *bid,
                           struct draft *draft)
{
    struct refusal refusal = start_draft(actors, bid, draft);
    if (refusal.reason)
        return refusal;
    return bid->roster ? cast_from_roster(actors, scene, bid, draft)
                       : cast_from_members(actors, scene, bid, draft);
}

void roster_commit(const struct actors *actors, struct scene *scene, struct bid *bid,
                   const struct draft *draft)
{
    const struct archetype *archetype = draft->npc.archetype;
    struct situation situation = draft_situation(actors, scene, bid, draft);
    reasoner_commit(&situation, &draft->decision);
    if (draft->member)
        draft->member->count--;
    if (!bid->progress.theme)
        bid->progress.theme = provokes(archetype);
    bid->progress.budget_left -= cost_of(actors->rules, bid, archetype);
    bid->result.threat_given += archetype->threat;
    bid->progress.cost_given += cost_of(actors->rules, bid, archetype);
    bid->result.spawned++;
}

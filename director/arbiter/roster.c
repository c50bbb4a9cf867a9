#include "director/arbiter/roster.h"

#include "director/arbiter/admission.h"
#include "director/arbiter/flight.h"
#include "director/arbiter/limits.h"
#include "director/arbiter/sizing.h"
#include "director/model/commands.h"
#include "director/model/situation.h"

static const struct archetype *archetype_named(const struct rules *rules, const char *name)
{
    return entry_find(&rules->archetypes, name);
}

void roster_name(struct actors *actors, struct bid *bid)
{
    if (!bid->claim.encounter[0])
        TEXT_FORMAT(bid->claim.encounter, "e%lld", (long long)++actors->encounters_made);
}

void draft_become(const struct rules *rules, struct draft *draft, const char *archetype)
{
    TEXT_SET(draft->npc.archetype_name, archetype);
    npc_bind(&draft->npc, rules);
}

static struct refusal start_draft(const struct actors *actors, const struct bid *bid,
                                  struct draft *draft, bool leads_climax)
{
    const struct list *members = &bid->group->members;
    *draft = (struct draft){.player = bid->player, .leads_climax = leads_climax};
    if (bid->kind == BID_ATTACK)
        draft->player =
            leads_climax ? sizing_strongest(actors, bid) : sizing_next_target(actors, bid);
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
    npc->stays = bid->stays || bid->progress.casting;
    npc->unattended = bid->unattended;
    npc->strength = bid->cast.count && !bid->progress.casting ? 0 : bid->strength;
    if (bid->kind == BID_ATTACK && !bid->passive)
        command_assign(actors, npc, &bid->claim, draft->player);
    return (struct refusal){0};
}

struct refusal roster_draft(const struct actors *actors, const struct bid *bid,
                            const char *archetype, struct draft *draft)
{
    struct refusal refusal = start_draft(actors, bid, draft, !bid_granted(bid));
    if (refusal.reason)
        return refusal;
    draft_become(actors->rules, draft, archetype);
    if (!stance_may_attack(draft->npc.stance))
        command_assign(actors, &draft->npc, &bid->claim, NULL);
    return refusal;
}

/* Those who are not sent to attack, but would, must not make a fight that nobody designed. */
static struct refusal check_bystander(const struct actors *actors, const struct bid *bid,
                                      const struct npc *npc)
{
    const struct rules *rules = actors->rules;
    struct tick *tick = actors->tick;
    const struct group *group = bid->group;
    bool would_attack = false;
    FOR_EACH (const struct player, member, &group->members)
        would_attack = would_attack || npc_would_attack(npc, member);
    if (!would_attack)
        return (struct refusal){0};
    struct refusal suspended = admit_hostility(actors, bid->claim.spawner, group, NULL);
    if (suspended.reason && !bid->forced)
        return suspended;
    if (group->phase->rest)
        return (struct refusal){"rest",
                                arena_format(&tick->scratch, "%s.rest", group->phase->entry.path),
                                "it would attack, and nothing new is sent during a rest"};
    if (bid->kind == BID_BACKGROUND && npc->stance == STANCE_LAW)
        return (struct refusal){"would_join", bid->key, "it would join the pursuit of a player"};
    if (bid->kind == BID_ERRAND && !sizing_leaves_room(rules, bid, npc->archetype))
        return (struct refusal){"budget", "pacing.threat",
                                "it would attack, and the budget is spent"};
    return (struct refusal){0};
}

static struct candidate candidate_of(const struct draft *draft)
{
    return (struct candidate){.archetype = draft->npc.archetype,
                              .strength = draft->npc.strength,
                              .target = draft->player,
                              .leads_climax = draft->leads_climax};
}

static struct refusal check_draft(const struct actors *actors, struct scene *scene, struct bid *bid,
                                  const struct draft *draft)
{
    if (draft->npc.stance == STANCE_ALLY && draft->npc.sent_player)
        return (struct refusal){
            "ally",
            arena_format(&actors->tick->scratch, "%s.stance", draft->npc.faction->entry.path),
            "an ally is never sent against a player"};
    struct refusal refusal =
        flight_check(actors->rules, bid, draft->player, draft->npc.archetype, NULL);
    if (refusal.reason)
        return refusal;
    if (bid->paced && !stance_may_attack(draft->npc.stance))
        refusal =
            (struct refusal){"vetoed", bid->key, "those who are left in the roster attack nobody"};
    else if (bid->paced || bid->threat.high > 0)
        refusal = sizing_check(actors, scene, bid, candidate_of(draft));
    else if (bid->kind == BID_ERRAND || bid->kind == BID_BACKGROUND)
        refusal = check_bystander(actors, bid, &draft->npc);
    return refusal.reason ? refusal : limits_check(actors, &draft->npc);
}

struct roster_pick {
    const struct actors *actors;
    struct scene *scene;
    struct bid *bid;
    struct draft *draft;
    bool themed;
    struct span threats; /* only archetypes within this are offered */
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
    if (!archetype || archetype->threat < pick->threats.low ||
        archetype->threat > pick->threats.high ||
        (pick->themed && !suits_theme(pick->bid, archetype)))
        return (struct offer){.veto_key = pick->bid->key};
    draft_become(pick->actors->rules, pick->draft, name);
    struct refusal refusal = check_draft(pick->actors, pick->scene, pick->bid, pick->draft);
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

/* An enemy is large if it has this many times the threat of the smallest in its roster. */
static const double LARGE_FACTOR = 2;

/* The least and the greatest threat in the roster that is below `under`. */
static struct span roster_threats(const struct rules *rules, const struct choice *choice,
                                  double under)
{
    const struct archetype *archetype = archetype_named(rules, choice->pick);
    bool counts = archetype && archetype->threat < under;
    struct span threats = {counts ? archetype->threat : NO_BOUND, counts ? archetype->threat : -1};
    FOR_EACH (const struct choice, option, &choice->options) {
        struct span own = roster_threats(rules, option, under);
        threats = (struct span){lesser(threats.low, own.low), greater(threats.high, own.high)};
    }
    return threats;
}

/* The designer's own order of a roster is left alone; only a free draw is steered. */
static bool is_steered(const struct bid *bid)
{
    return bid->paced && bid->roster && bid->roster->reasoner == REASONER_UTILITY;
}

static bool pick_from_roster(struct roster_pick *pick)
{
    struct draft *draft = pick->draft;
    struct chooser chooser = {draft_situation(pick->actors, pick->scene, pick->bid, draft),
                              offer_archetype, pick};
    draft->decision = reasoner_choose(&chooser, pick->bid->roster);
    if (draft->decision.made)
        draft_become(pick->actors->rules, draft, draft->decision.pick);
    return draft->decision.made;
}

/* A climax differs from other fights in kind: the largest enemy that fits comes first. */
static bool cast_climax_lead(const struct actors *actors, struct scene *scene, struct bid *bid,
                             struct draft *draft)
{
    const struct rules *rules = actors->rules;
    const struct group *group = bid->group;
    if (!is_steered(bid) || bid->result.spawned || bid->from_portal || bid->forced ||
        group->story_height < rules->pacing.climax_from ||
        start_draft(actors, bid, draft, true).reason)
        return false;
    struct roster_pick pick = {.actors = actors, .scene = scene, .bid = bid, .draft = draft};
    struct span threats = roster_threats(rules, bid->roster, NO_BOUND);
    for (; threats.high > threats.low; threats = roster_threats(rules, bid->roster, threats.high)) {
        pick.threats = (struct span){threats.high, threats.high};
        if (pick_from_roster(&pick))
            return true;
    }
    return false;
}

static struct refusal cast_from_roster(const struct actors *actors, struct scene *scene,
                                       struct bid *bid, struct draft *draft)
{
    const struct group *group = bid->group;
    struct roster_pick pick = {
        .actors = actors, .scene = scene, .bid = bid, .draft = draft, .threats = {0, NO_BOUND}};
    bool skirmish = is_steered(bid) && !bid->forced &&
                    group->story_height < actors->rules->pacing.skirmish_below;
    if (skirmish)
        pick.threats.high = LARGE_FACTOR * roster_threats(actors->rules, bid->roster, NO_BOUND).low;
    pick.themed = is_steered(bid) && (bid->progress.theme || group->attacked_s > 0);
    if (pick_from_roster(&pick))
        return (struct refusal){0};
    bool thin = bid->progress.cost_given < bid->result.threat_asked / 2;
    if (pick.themed && thin) {
        pick.themed = false;
        if (pick_from_roster(&pick))
            return (struct refusal){0};
    }
    /* A large enemy is better than no skirmish at all. */
    pick.threats.high = NO_BOUND;
    if (skirmish && !bid_granted(bid) && !bid->top_up && pick_from_roster(&pick))
        return (struct refusal){0};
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
        refusal = check_draft(actors, scene, bid, draft);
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
    if (cast_climax_lead(actors, scene, bid, draft))
        return (struct refusal){0};
    struct refusal refusal = start_draft(actors, bid, draft, false);
    while (!refusal.reason) {
        refusal = bid->roster ? cast_from_roster(actors, scene, bid, draft)
                              : cast_from_members(actors, scene, bid, draft);
        if (!refusal.reason || !bid->paced || bid->kind != BID_ATTACK)
            break;
        /* Another member may still have room. */
        list_push_in(&actors->tick->scratch, &bid->progress.full, draft->player);
        if (!start_draft(actors, bid, draft, false).reason)
            refusal = (struct refusal){0};
    }

    return refusal;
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
    bid->progress.has_harmless |= archetype->threat == 0 && !bid->progress.casting;
    sizing_commit(actors, scene, bid, candidate_of(draft));
    bid->result.spawned++;
}

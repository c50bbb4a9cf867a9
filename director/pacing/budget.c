#include "director/pacing/budget.h"

#include "director/model/commands.h"
#include "director/model/verdict.h"

/* The rate of loss is taken over this long. */
static const double TREND_S = 3;

#define OWNER struct pacing
static const struct key pacing_keys[] = {
    NUMBER("threat", threat, 0.01, 1000000, 3,
           "The budget: the threat that a new player is given at once. Learning scales it."),
    NUMBER("mercy_below", mercy_below, 0, 1, 0.6,
           "With a smaller share of defences left, the budget shrinks."),
    NUMBER("death_mercy", death_mercy, 0, 1, 0.7, "Multiplies the budget just after a death."),
    NUMBER("death_mercy_s", death_mercy_s, 1, DAY_S, 180, "That mercy wears off over this time."),
    NUMBER("rout_load", rout_load, 0.01, 100, 0.45,
           "At this load the budget is nil, and those still on their way are called off."),
    NUMBER("rout_lead_s", rout_lead_s, 0, 60, 10,
           "They are called off this long before the load would get there."),
    NUMBER("rout_defenses", rout_defenses, 0, 1, 0.3,
           "They are also called off below this share of defences."),
    NUMBER("join_distance_m", join_distance_m, 0, FAR_M, 80,
           "Bystanders this near would join a fight: they count against the budget, and can be "
           "recruited."),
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

/* The share of the usual load that the player should be given now. */
static double load_allowed(const struct world *world, const struct player *player)
{
    const struct pacing *pacing = &world->rules->pacing;
    double allowed = 1 - player->meters.load / pacing->rout_load;
    if (player->defenses < pacing->mercy_below)
        allowed *= player->defenses / pacing->mercy_below;
    return greater(0, allowed);
}

static double mercy(const struct world *world, const struct player *player)
{
    const struct pacing *pacing = &world->rules->pacing;
    double recovered = lesser(1, (world->clock_s - player->dead_s) / pacing->death_mercy_s);
    double allowed = load_allowed(world, player);
    return (pacing->death_mercy + (1 - pacing->death_mercy) * recovered) *
           (allowed < 1 ? pow(allowed, 1 / learning_growth(world, player)) : 1);
}

void budget_update(struct world *world, struct group *group)
{
    group->budget = 0;
    FOR_EACH (struct player, member, &group->members) {
        struct situation situation = {.world = world, .group = group, .player = member};
        member->budget = world->rules->pacing.threat * learning_scale(world, member) *
                         mercy(world, member) * overrides_difficulty(world, member, NULL) *
                         styles_budget(&situation);
        if (player_is_fair_game(world, member))
            group->budget += member->budget;
    }
}

/* The key by which the player's fight is a rout, or NULL. */
static const char *rout_key(const struct world *world, const struct player *player)
{
    const struct pacing *pacing = &world->rules->pacing;
    const struct meters *meters = &player->meters;
    if (!meters->under_attack)
        return NULL;
    double loss_per_s = meters_lost_since(meters, world->clock_s - TREND_S) / TREND_S;
    if (meters->load + loss_per_s * pacing->rout_lead_s >= pacing->rout_load)
        return "pacing.rout_load";
    return player->defenses < pacing->rout_defenses ? "pacing.rout_defenses" : NULL;
}

void budget_hold_back(struct world *world, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members) {
        const char *key = rout_key(world, member);
        if (!key)
            continue;
        struct verdict verdict = {.group = group->id, .subject = member->id};
        FOR_EACH (struct npc, npc, &world->active) {
            if (npc->sent_player != member || npc->stays || npc->alertness == NPC_COMBAT)
                continue;
            verdict.spawner = arena_text(&world->scratch, npc->mission.spawner);
            command_call_off(world, npc);
        }
        verdict.outcome = (struct refusal){
            "held_back", key, "the fight is turning into a rout, so the rest turn back"};
        if (verdict.spawner)
            verdicts_add(world, &verdict);
    }
}

double budget_cost(const struct world *world, const struct group *group,
                   const struct archetype *archetype)
{
    double sum = 0;
    FOR_EACH (const struct player, member, &group->members)
        sum += learning_cost(world, member, archetype);
    return sum / (double)group->members.count;
}

double budget_left(const struct group *group)
{
    return group->budget * group->phase->budget - group->census.engaged;
}

struct refusal budget_why_nil(struct world *world, const struct group *group,
                              const struct player *player)
{
    if (group->phase->budget == 0)
        return (struct refusal){
            "budget", arena_format(&world->scratch, "%s.budget", group->phase->entry.path),
            "the phase has no budget"};
    player = player ? player : group_lead(group);
    if (player->budget > 0)
        return (struct refusal){0};
    struct situation situation = {.world = world, .group = group, .player = player};
    FOR_EACH (const struct style, style, &world->rules->styles)
        if (style->budget == 0 && style_in_force(&situation, style))
            return (struct refusal){"budget",
                                    arena_format(&world->scratch, "%s.budget", style->entry.path),
                                    "a style that is in force leaves no budget"};
    if (player->meters.load >= world->rules->pacing.rout_load)
        return (struct refusal){"budget", "pacing.rout_load",
                                "the player has lost so much of late that there is no budget"};
    return (struct refusal){"budget", "pacing.mercy_below",
                            "the player has no defences left, so there is no budget"};
}

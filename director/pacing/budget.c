#include "director/pacing/budget.h"

#include "director/model/commands.h"
#include "director/model/override.h"
#include "director/model/situation.h"
#include "director/model/verdict.h"
#include "director/pacing/learning.h"
#include "director/pacing/meters.h"
#include "director/rules/height.h"

/* The rate of loss is taken over this long. */
static const double TREND_S = 3;

/* The share of the usual load that the player should be given now. */
static double load_allowed(const struct rules *rules, const struct player *player)
{
    const struct pacing *pacing = &rules->pacing;
    double allowed = 1 - player->meters.load / pacing->rout_load;
    if (player->defenses < pacing->mercy_below)
        allowed *= player->defenses / pacing->mercy_below;
    return greater(0, allowed);
}

static double mercy(const struct rules *rules, const struct tick *tick, const struct player *player)
{
    const struct pacing *pacing = &rules->pacing;
    double recovered = lesser(1, (tick->clock_s - player->dead_s) / pacing->death_mercy_s);
    double allowed = load_allowed(rules, player);
    return (pacing->death_mercy + (1 - pacing->death_mercy) * recovered) *
           (allowed < 1 ? pow(allowed, 1 / learning_growth(&rules->learning, player)) : 1);
}

void budget_update(const struct actors *actors, struct scene *scene, struct group *group)
{
    const struct rules *rules = actors->rules;
    group->target = height_authored(rules, group->phase, actors->tick->clock_s - 1048576);
    FOR_EACH (struct player, member, &group->members)
        member->need = (struct need){lesser(1, height_load(rules, group->target) + 0.3), 0.3};
    group->budget = 0;
    FOR_EACH (struct player, member, &group->members) {
        struct situation situation = situation_of(actors, scene, group, member);
        member->budget = actors->rules->pacing.threat *
                         learning_scale(&actors->rules->learning, member) *
                         mercy(actors->rules, actors->tick, member) *
                         overrides_difficulty(actors, member, NULL) * styles_budget(&situation);
        if (player_is_fair_game(actors->rules, actors->tick, member))
            group->budget += member->budget;
    }
}

/* The key by which the player's fight is a rout, or NULL. */
static const char *rout_key(const struct rules *rules, const struct tick *tick,
                            const struct player *player)
{
    const struct pacing *pacing = &rules->pacing;
    const struct meters *meters = &player->meters;
    if (!meters->under_attack)
        return NULL;
    double loss_per_s = meters_lost_since(meters, tick->clock_s - TREND_S) / TREND_S;
    if (meters->load + loss_per_s * pacing->rout_lead_s >= pacing->rout_load)
        return "pacing.rout_load";
    return player->defenses < pacing->rout_defenses ? "pacing.rout_defenses" : NULL;
}

void budget_hold_back(struct actors *actors, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members) {
        const char *key = rout_key(actors->rules, actors->tick, member);
        if (!key)
            continue;
        struct verdict verdict = {.group = group->id, .subject = member->id};
        FOR_EACH (struct npc, npc, &actors->active) {
            if (npc->sent_player != member || npc->stays || npc->alertness == NPC_COMBAT)
                continue;
            verdict.spawner = arena_text(&actors->tick->scratch, npc->mission.spawner);
            command_call_off(actors, npc);
        }
        verdict.outcome = (struct refusal){
            "held_back", key, "the fight is turning into a rout, so the rest turn back"};
        if (verdict.spawner)
            verdicts_add(actors, &verdict);
    }
}

double budget_cost(const struct rules *rules, const struct group *group,
                   const struct archetype *archetype)
{
    double sum = 0;
    FOR_EACH (const struct player, member, &group->members)
        sum += learning_cost(&rules->learning, member, archetype);
    return sum / (double)group->members.count;
}

double budget_left(const struct group *group)
{
    return group->budget * group->phase->budget - group->census.engaged;
}

struct refusal budget_why_nil(const struct actors *actors, struct scene *scene,
                              const struct group *group, const struct player *player)
{
    if (group->phase->budget == 0)
        return (struct refusal){
            "budget", arena_format(&actors->tick->scratch, "%s.budget", group->phase->entry.path),
            "the phase has no budget"};
    player = player ? player : group_lead(group);
    if (player->budget > 0)
        return (struct refusal){0};
    struct situation situation = situation_of(actors, scene, group, player);
    FOR_EACH (const struct style, style, &actors->rules->styles)
        if (style->budget == 0 && style_in_force(&situation, style))
            return (struct refusal){
                "budget", arena_format(&actors->tick->scratch, "%s.budget", style->entry.path),
                "a style that is in force leaves no budget"};
    if (player->meters.load >= actors->rules->pacing.rout_load)
        return (struct refusal){"budget", "pacing.rout_load",
                                "the player has lost so much of late that there is no budget"};
    return (struct refusal){"budget", "pacing.mercy_below",
                            "the player has no defences left, so there is no budget"};
}

#include "director/arbiter/admission.h"

#include "director/model/override.h"

static const char *phase_key(struct tick *tick, const struct phase *phase, const char *key)
{
    return arena_format(&tick->scratch, "%s.%s", phase->entry.path, key);
}

static struct refusal check_spawner(const struct actors *actors, const char *spawner,
                                    struct group *group, const struct player *player)
{
    if (overrides_suspend(actors, spawner, group, player))
        return (struct refusal){"suspended", rules_spawner(actors->rules, spawner)->entry.path,
                                "an override has suspended it"};
    if (phase_share(group->phase, spawner) == 0)
        return (struct refusal){"phase", phase_key(actors->tick, group->phase, "spawners"),
                                "the phase allows this spawner nothing"};
    const struct spawner_history *history = table_find(&group->spawner_histories, spawner);
    if (history && history->failures > 0 && actors->tick->clock_s < history->retry_s)
        return (struct refusal){
            "backoff", "retry.max_s",
            arena_format(&actors->tick->scratch,
                         "spawns failed %d times running (%s); backing off, then trying elsewhere",
                         history->failures, history->failure)};
    return (struct refusal){0};
}

/* If the game reports the players as out of reach, no key is the cause, so the spawner is named. */
static struct refusal check_targets(const struct rules *rules, const struct tick *tick,
                                    const char *spawner, const struct group *group,
                                    const struct player *player)
{
    bool in_grace = false;
    FOR_EACH (const struct player, member, &group->members) {
        if (player && member != player)
            continue;
        if (player_is_fair_game(rules, tick, member))
            return (struct refusal){0};
        in_grace = in_grace || (member->life == LIFE_ALIVE && !member->is_protected);
    }
    if (in_grace)
        return (struct refusal){"no_target", "pacing.grace_s",
                                "no player to send it at, so soon after a death"};
    return (struct refusal){
        "no_target", rules_spawner(rules, spawner)->entry.path,
        "no player to send it at: the game reports them dead, downed or protected"};
}

struct refusal admit_hostility(const struct actors *actors, const char *spawner,
                               const struct group *group, const struct player *player)
{
    if (overrides_suspend_attacks(actors, spawner, group, player))
        return (struct refusal){"suspended", rules_spawner(actors->rules, spawner)->entry.path,
                                "an override has suspended attacks"};
    return (struct refusal){0};
}

struct refusal admit_attack(const struct actors *actors, const char *spawner, struct group *group,
                            const struct player *player, bool in_rests)
{
    struct refusal refusal = check_spawner(actors, spawner, group, player);
    if (!refusal.reason)
        refusal = admit_hostility(actors, spawner, group, player);
    if (refusal.reason)
        return refusal;
    if (group->phase->rest && !in_rests)
        return (struct refusal){"rest", phase_key(actors->tick, group->phase, "rest"),
                                "nothing new is sent during a rest"};
    if (actors->tick->clock_s - group->landed_s < actors->rules->pacing.spacing_s &&
        !text_equal(group->landed_by, spawner))
        return (struct refusal){"spacing", "pacing.spacing_s",
                                arena_format(&actors->tick->scratch,
                                             "a large %s encounter has just landed",
                                             group->landed_by)};
    return check_targets(actors->rules, actors->tick, spawner, group, player);
}

static struct refusal check_filler(struct tick *tick, const struct group *group)
{
    if (!group->phase->wants_fight)
        return (struct refusal){"phase", phase_key(tick, group->phase, "wants_fight"),
                                "the arc wants no fight now"};
    if (group->promised_by)
        return (struct refusal){"offered", group->promised_by, "this already offers a fight"};
    return (struct refusal){0};
}

struct refusal admit_bid(const struct actors *actors, const struct bid *bid)
{
    if (bid->forced && bid->kind != BID_ATTACK)
        return (struct refusal){0};
    if (bid->forced)
        return check_targets(actors->rules, actors->tick, bid->claim.spawner, bid->group,
                             bid->player);
    if (bid->kind != BID_ATTACK)
        return check_spawner(actors, bid->claim.spawner, bid->group, bid->player);
    struct refusal refusal =
        admit_attack(actors, bid->claim.spawner, bid->group, bid->player, bid->in_rests);
    if (!refusal.reason && bid->top_up)
        refusal = steering_may_top_up(actors->rules, actors->tick, bid->group);
    return !refusal.reason && bid->filler ? check_filler(actors->tick, bid->group) : refusal;
}

bool admit_target(const struct actors *actors, const struct bid *bid, const struct player *member)
{
    return (!bid->player || bid->player == member) && !list_has(&bid->barred, member) &&
           player_is_fair_game(actors->rules, actors->tick, member) &&
           (bid->forced ||
            !overrides_suspend_attacks(actors, bid->claim.spawner, bid->group, member));
}

#include "director/arbiter/limits.h"

#include "director/model/finder.h"
#include "director/pacing/census.h"

/* Sums of decimal threats must not miss a limit by a rounding error. */
static const double SLACK = 1e-9;

static struct refusal check_group(const struct rules *rules, struct tick *tick,
                                  const struct group *group, double threat, bool new_type)
{
    const struct limits *limits = &rules->limits;
    const struct census *census = &group->census;
    double most = limits->threat_per_player * (double)group->members.count;
    if (census->threat + threat > most + SLACK)
        return (struct refusal){"limit", "limits.threat_per_player",
                                arena_format(&tick->scratch,
                                             "enemies of threat %g are near, and the limit is %g",
                                             census->threat, most)};
    if (census->types.count + new_type > (size_t)limits->types_in_combat)
        return (struct refusal){"limit", "limits.types_in_combat",
                                arena_format(&tick->scratch,
                                             "%zu kinds of enemy are near, and the limit is %d",
                                             census->types.count, limits->types_in_combat)};
    return (struct refusal){0};
}

struct refusal limits_check_group(const struct rules *rules, struct tick *tick,
                                  const struct group *group)
{
    return check_group(rules, tick, group, 0, false);
}

static struct refusal check_max_alive(const struct actors *actors,
                                      const struct archetype *archetype)
{
    int alive = 0;
    if ((size_t)archetype->max_alive <= actors->active.count)
        FOR_EACH_FOUND (const struct npc, npc, find_active_of(actors, archetype->entry.name))
            alive +=
                npc->archetype == archetype || text_equal(npc->becoming, archetype->entry.name);
    if (alive < archetype->max_alive)
        return (struct refusal){0};
    return (struct refusal){
        "limit", arena_format(&actors->tick->scratch, "%s.max_alive", archetype->entry.path),
        arena_format(&actors->tick->scratch, "%d %s alive already", alive, archetype->entry.name)};
}

struct refusal limits_check(const struct actors *actors, const struct npc *newcomer)
{
    double threat = newcomer->archetype->threat;
    struct list groups = census_groups_about(actors, newcomer);
    FOR_EACH (const struct group, group, &groups) {
        if (!census_bearing(actors, newcomer, group).would_attack)
            continue;
        bool new_type =
            !newcomer->exempt && !census_has_type(&group->census, newcomer->archetype_name);
        struct refusal refusal = check_group(actors->rules, actors->tick, group, threat, new_type);
        if (refusal.reason)
            return refusal;
    }
    const struct player *player = newcomer->sent_player;
    double most = actors->rules->limits.threat_on_one_player;
    if (player && player->sent_threat + threat > most + SLACK)
        return (struct refusal){
            "limit", "limits.threat_on_one_player",
            arena_format(&actors->tick->scratch,
                         "enemies of threat %g are after %s, and the limit is %g",
                         player->sent_threat, player->id, most)};
    return check_max_alive(actors, newcomer->archetype);
}

/* The director's promises, checked from the game's own facts and not from the director's counts. */
#include "director/space/region.h"
#include "tests/support/stage.h"

enum { TYPES_MAX = 64 };

static const double ROUNDING = 1e-4;

static const struct archetype *archetype_of(const struct stage *stage, const char *name)
{
    return entry_find(&stage->config->rules.archetypes, name);
}

static bool is_exempt(const char *archetype)
{
    return text_equal(archetype, "warden") || text_equal(archetype, "courier");
}

/* Players this near are surely in one group; the audit passes over groups that are in doubt. */
static int party_of(const struct stage *stage, const struct actor *center,
                    const struct actor **party)
{
    const struct group_rules *rules = &stage->config->rules.groups;
    int size = 0;
    for (int i = 0; i < stage->player_count; i++) {
        const struct actor *other = &stage->players[i];
        double distance_m = vec_distance(other->pos, center->pos);
        if (other->absent || distance_m > 2 * rules->split_distance_m)
            continue;
        if (distance_m > rules->merge_distance_m)
            return 0;
        party[size++] = other;
    }
    return size;
}

static bool would_attack(const struct stage *stage, const struct extra *npc,
                         const struct actor *const *party, int size)
{
    const struct rules *rules = &stage->config->rules;
    const struct archetype *archetype = archetype_of(stage, npc->archetype);
    enum stance stance = archetype ? archetype_stance(rules, archetype) : STANCE_NEUTRAL;
    bool near = false;
    bool hostile = stance == STANCE_HOSTILE;
    for (int i = 0; i < size; i++) {
        near = near || vec_within(npc->pos, party[i]->pos, rules->placement.despawn_distance_m);
        hostile = hostile || (stance == STANCE_LAW && party[i]->notoriety > 0);
    }
    return near && hostile;
}

static void audit_party(const struct stage *stage, const struct extra *newcomer,
                        const struct actor *center)
{
    const struct limits *limits = &stage->config->rules.limits;
    const struct actor *party[STAGE_PLAYERS_MAX];
    int size = party_of(stage, center, party);
    if (!would_attack(stage, newcomer, party, size))
        return;
    const char *types[TYPES_MAX] = {0};
    int type_count = 0;
    double threat = 0;
    for (size_t i = 0; i <= stage->npcs.count; i++) {
        const struct extra *npc = i < stage->npcs.count ? stage->npcs.items[i] : newcomer;
        if ((npc != newcomer && text_equal(npc->id, newcomer->id)) ||
            !would_attack(stage, npc, party, size))
            continue;
        threat += archetype_of(stage, npc->archetype)->threat;
        if (!is_exempt(npc->archetype) && text_index(types, npc->archetype) < 0)
            types[type_count++] = npc->archetype;
    }
    assert_at_most(threat / size, limits->threat_per_player + ROUNDING);
    assert_at_most(type_count, limits->types_in_combat);
}

static void audit_limits(const struct stage *stage, const struct command *command, struct vec pos)
{
    const struct extra newcomer = {.id = command->npc, .archetype = command->archetype, .pos = pos};
    int of_kind = 1;
    FOR_EACH (const struct extra, npc, &stage->npcs)
        of_kind += text_equal(npc->archetype, command->archetype);
    assert_at_most(of_kind, archetype_of(stage, command->archetype)->max_alive);
    for (int i = 0; i < stage->player_count; i++)
        if (!stage->players[i].absent)
            audit_party(stage, &newcomer, &stage->players[i]);
}

static bool in_view_cone(const struct stage *stage, const struct actor *actor, struct vec pos)
{
    const struct placement *placement = &stage->config->rules.placement;
    return !actor->absent && vec_within(actor->pos, pos, placement->despawn_distance_m) &&
           vec_dot(vec_unit(actor->facing), vec_unit(vec_sub(pos, actor->pos))) >= 0.5;
}

static void audit_spawn(const struct stage *stage, const struct command *command)
{
    const struct rules *rules = &stage->config->rules;
    assert_null(stage_npc(stage, command->npc));
    assert_at_most((double)stage->npcs.count + 1, rules->limits.npcs);
    assert_at_least(regions_distance_m(&rules->regions, "no_spawn", command->pos, command->area),
                    0);
    audit_limits(stage, command, command->pos);
    if (!text_equal(command->delivery, "offscreen") || command->area[0])
        return;
    for (int i = 0; i < stage->player_count; i++) {
        const struct actor *actor = &stage->players[i];
        assert_false(in_view_cone(stage, actor, command->pos));
        if (!actor->absent)
            assert_at_least(vec_distance(actor->pos, command->pos),
                            rules->placement.min_distance_m - ROUNDING);
        if (text_equal(actor->id, command->player) && !text_equal(command->spawner, "flashpoint"))
            assert_at_most(vec_distance(actor->pos, command->pos),
                           rules->placement.max_distance_m + ROUNDING);
    }
}

void stage_audit(const struct stage *stage, const struct command *command)
{
    const struct extra *npc = stage_npc(stage, command->npc);
    assert_true(command->id > stage->handled);
    assert_at_least(command->expires_s, stage->time_s);
    if (command->type == COMMAND_SPAWN)
        audit_spawn(stage, command);
    if (command->type == COMMAND_SPAWN || command->type == COMMAND_CUE)
        return;
    if (!npc)
        FAIL("a command names %s, who is not in the game", command->npc);
    assert_false(npc->extra && strstr(npc->extra, "scripted"));
    if (command->type == COMMAND_TRANSFORM)
        audit_limits(stage, command, npc->pos);
    if (command->type != COMMAND_DESPAWN)
        return;
    assert_true(npc->spawner[0]);
    for (int i = 0; i < stage->player_count && !npc->extra; i++)
        assert_false(in_view_cone(stage, &stage->players[i], npc->pos));
}

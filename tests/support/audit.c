/* The director's promises, checked from the game's own facts and not from the director's counts. */
#include "director/model/finder.h"
#include "director/space/region.h"
#include "tests/support/scenario.h"

enum { TYPES_MAX = 64 };

static const double ROUNDING = 1e-4;

static const struct archetype *archetype_of(const struct scenario *scenario, const char *name)
{
    return entry_find(&scenario->config->rules.archetypes, name);
}

static bool is_exempt(const char *archetype)
{
    return text_equal(archetype, "warden") || text_equal(archetype, "courier");
}

/* Players this near are surely in one group; the audit passes over groups that are in doubt. */
static int party_of(const struct scenario *scenario, const struct test_player *center,
                    const struct test_player **party)
{
    const struct group_rules *rules = &scenario->config->rules.groups;
    int size = 0;
    for (int i = 0; i < scenario->player_count; i++) {
        const struct test_player *other = &scenario->players[i];
        double distance_m = vec_distance(other->pos, center->pos);
        if (other->absent || distance_m > 2 * rules->split_distance_m)
            continue;
        if (distance_m > rules->merge_distance_m)
            return 0;
        party[size++] = other;
    }
    return size;
}

static bool is_wanted(const struct rules *rules, const struct test_player *player,
                      const struct archetype *by)
{
    const struct catalog_track *track =
        rules_track_of(rules, entry_find(&rules->factions, by->faction));
    return track ? player->track_levels[entry_index(&rules->catalog.tracks, track->entry.name)] > 0
                 : player->notoriety > 0;
}

static bool would_attack(const struct scenario *scenario, const struct test_npc *npc,
                         const struct test_player *const *party, int size)
{
    const struct rules *rules = &scenario->config->rules;
    const struct archetype *archetype = archetype_of(scenario, npc->archetype);
    enum stance stance = archetype ? archetype_stance(rules, archetype) : STANCE_NEUTRAL;
    bool near = false;
    bool hostile = stance == STANCE_HOSTILE;
    for (int i = 0; i < size; i++) {
        near =
            near ||
            (vec_within(npc->pos, party[i]->pos, rules->placement.despawn_distance_m) &&
             !(scenario->level && isinf(level_walk_m(scenario->level, party[i]->pos, npc->pos))));
        hostile = hostile || (stance == STANCE_LAW && is_wanted(rules, party[i], archetype));
    }
    return near && hostile;
}

static void audit_party(const struct scenario *scenario, const struct test_npc *newcomer,
                        const struct test_player *center)
{
    const struct limits *limits = &scenario->config->rules.limits;
    const struct test_player *party[SCENARIO_PLAYERS_MAX];
    int size = party_of(scenario, center, party);
    if (!would_attack(scenario, newcomer, party, size))
        return;
    const char *types[TYPES_MAX] = {0};
    int type_count = 0;
    double threat = 0;
    for (size_t i = 0; i <= scenario->npcs.count; i++) {
        const struct test_npc *npc = i < scenario->npcs.count ? scenario->npcs.items[i] : newcomer;
        if ((npc != newcomer && text_equal(npc->id, newcomer->id)) ||
            !would_attack(scenario, npc, party, size))
            continue;
        threat += archetype_of(scenario, npc->archetype)->threat;
        if (!is_exempt(npc->archetype) && text_index(types, npc->archetype) < 0)
            types[type_count++] = npc->archetype;
    }
    assert_at_most(threat / size, limits->threat_per_player + ROUNDING);
    assert_at_most(type_count, limits->types_in_combat);
}

static void audit_limits(const struct scenario *scenario, const struct command *command,
                         struct vec pos)
{
    const struct test_npc newcomer = {
        .id = command->npc, .archetype = command->archetype, .pos = pos};
    int of_kind = 1;
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        of_kind += text_equal(npc->archetype, command->archetype);
    assert_at_most(of_kind, archetype_of(scenario, command->archetype)->max_alive);
    for (int i = 0; i < scenario->player_count; i++)
        if (!scenario->players[i].absent)
            audit_party(scenario, &newcomer, &scenario->players[i]);
}

static bool in_view_cone(const struct scenario *scenario, const struct test_player *player,
                         struct vec pos)
{
    const struct placement *placement = &scenario->config->rules.placement;
    if (scenario->hides_points ||
        (scenario->level && !level_is_clear(scenario->level, player->pos, pos)))
        return false;
    return !player->absent && vec_within(player->pos, pos, placement->despawn_distance_m) &&
           vec_dot(vec_unit(player->facing), vec_unit(vec_sub(pos, player->pos))) >= 0.5;
}

static bool is_at_a_place(const struct scenario *scenario, const struct command *command)
{
    const struct run *run = find_run(&scenario->session->world->actors, command->encounter);
    return run && run->has_place;
}

static void audit_spawn(const struct scenario *scenario, const struct command *command)
{
    const struct rules *rules = &scenario->config->rules;
    assert_null(scenario_npc(scenario, command->npc));
    assert_at_most((double)scenario->npcs.count + 1, rules->limits.npcs);
    assert_at_least(regions_distance_m(&rules->regions, "no_spawn", command->pos, command->area),
                    0);
    audit_limits(scenario, command, command->pos);
    if (!text_equal(command->delivery, "offscreen") || command->area[0])
        return;
    for (int i = 0; i < scenario->player_count; i++) {
        const struct test_player *player = &scenario->players[i];
        assert_false(in_view_cone(scenario, player, command->pos));
        /* Among walls the distance is the walk, which the tests of levels measure. */
        if (!player->absent && !scenario->level)
            assert_at_least(vec_distance(player->pos, command->pos),
                            rules->placement.min_distance_m - ROUNDING);
        if (text_equal(player->id, command->player) &&
            !text_equal(command->spawner, "flashpoint") && !is_at_a_place(scenario, command))
            assert_at_most(vec_distance(player->pos, command->pos),
                           rules->placement.max_distance_m + ROUNDING);
    }
}

static const struct test_npc *commanded_npc(const struct scenario *scenario,
                                            const struct command *command)
{
    const struct test_npc *npc = scenario_npc(scenario, command->npc);
    if (!npc)
        FAIL("a command names %s, who is not in the game", command->npc);
    assert_false(npc->extra && strstr(npc->extra, "scripted"));
    return npc;
}

static void audit_despawn(const struct scenario *scenario, const struct test_npc *npc)
{
    assert_true(npc->spawner[0]);
    for (int i = 0; i < scenario->player_count && !npc->extra; i++)
        assert_false(in_view_cone(scenario, &scenario->players[i], npc->pos));
}

static void audit_placing(const struct scenario *scenario, const struct command *command)
{
    const struct rules *rules = &scenario->config->rules;
    assert_non_null(entry_find(&rules->items, command->name));
    assert_null(scenario_item(scenario, command->item));
    assert_int_equal(scenario_count(scenario, quoted("item=%s", command->item)), 0);
    assert_true(command->player[0]);
    assert_at_least(regions_distance_m(&rules->regions, "no_spawn", command->pos, command->area),
                    0);
    for (int i = 0; i < scenario->player_count && !command->area[0]; i++)
        if (!scenario->players[i].absent)
            assert_at_least(vec_distance(scenario->players[i].pos, command->pos), 3 - ROUNDING);
}

static void audit_removal(const struct scenario *scenario, const struct test_item *item)
{
    assert_non_null(item);
    assert_true(item->player[0]);
    for (int i = 0; i < scenario->player_count && !item->extra; i++)
        assert_false(in_view_cone(scenario, &scenario->players[i], item->pos));
}

void scenario_audit(const struct scenario *scenario, const struct command *command)
{
    assert_true(command->id > scenario->handled);
    assert_at_least(command->expires_s, scenario->time_s);
    switch (command->type) {
    case COMMAND_SPAWN:
        audit_spawn(scenario, command);
        break;
    case COMMAND_DESPAWN:
        audit_despawn(scenario, commanded_npc(scenario, command));
        break;
    case COMMAND_TRANSFORM:
        audit_limits(scenario, command, commanded_npc(scenario, command)->pos);
        break;
    case COMMAND_ORDER:
        commanded_npc(scenario, command);
        break;
    case COMMAND_PLACE_ITEM:
        audit_placing(scenario, command);
        break;
    case COMMAND_REMOVE_ITEM:
        audit_removal(scenario, scenario_item(scenario, command->item));
        break;
    case COMMAND_CUE:
        break;
    }
}

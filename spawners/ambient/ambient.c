/* The spawner itself, and what its four parts share. */
#include "spawners/ambient/ambient.h"

#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/travel.h"

struct group_memory *ambient_memory(const struct spawner *spawner, const struct group *group)
{
    struct ambient_state *state = spawner->state;
    return TABLE_ENSURE(&state->memories, struct group_memory, group, group->id);
}

struct npc *ambient_bystander(const struct spawner *spawner, const struct list *archetypes,
                              const struct location *location, double within_m)
{
    struct npc *nearest = NULL;
    FOR_EACH_FOUND (struct npc, npc, find_active_near(spawner->actors, location->pos, within_m)) {
        if (!npc_is_free(npc) || npc->dismissed || npc->alertness == NPC_COMBAT ||
            !names_have(archetypes, npc->archetype_name))
            continue;
        double distance_m =
            nav_route_within_m(&spawner->scene->graph, location, &npc->location, within_m);
        if (distance_m <= within_m) {
            nearest = npc;
            within_m = distance_m;
        }
    }
    return nearest;
}

struct player *ambient_onlooker(const struct spawner *spawner, struct vec pos, const char *area,
                                double within_m)
{
    struct player *nearest = NULL;
    FOR_EACH_FOUND (struct player, player, find_players_near(spawner->actors, pos, within_m)) {
        if (vec_within(player->location.pos, pos, within_m) &&
            location_is_in(&player->location, area) && !travel_is_aloft(spawner->rules, player)) {
            nearest = player;
            within_m = vec_distance(player->location.pos, pos);
        }
    }
    return nearest;
}

struct player *ambient_onlooker_of(const struct spawner *spawner, const struct location *location)
{
    return ambient_onlooker(spawner, location->pos,
                            location->area[0] && !location->node ? location->area : NULL,
                            spawner->rules->placement.despawn_distance_m);
}

const struct choice *ambient_choice(const struct rules *rules, const struct ambient *ambient,
                                    enum trigger trigger)
{
    if (!ambient->choose || trigger == TRIGGER_ARC)
        return ambient->choose;
    FOR_EACH (const struct encounter, encounter, &ambient->encounters)
        if (encounter_trigger(rules, encounter) == trigger &&
            choice_offers(ambient->choose, encounter->entry.name))
            return ambient->choose;
    return NULL;
}

struct claim ambient_claim(const struct spawner *spawner, const char *role, const char *subject)
{
    struct claim claim = {0};
    TEXT_SET(claim.spawner, spawner->name);
    TEXT_SET(claim.role, role);
    TEXT_SET(claim.subject, subject);
    return claim;
}

void ambient_borrow(const struct spawner *spawner, struct npc *npc, const char *role,
                    const char *subject)
{
    struct claim claim = ambient_claim(spawner, role, subject);
    command_assign(spawner->actors, npc, &claim, NULL);
}

static void describe(const void *settings, struct catalog *catalog, struct arena *arena)
{
    const struct ambient *ambient = settings;
    FOR_EACH (const struct encounter, encounter, &ambient->encounters) {
        struct catalog_encounter *listed = arena_take(arena, sizeof *listed);
        bool attacks = encounter->attacks && !encounter->sides.count && !encounter->route.count;
        enum venue_use raided = encounter_region(encounter) ? VENUE_RAIDED : VENUE_NONE;
        *listed = (struct catalog_encounter){.name = encounter->entry.name,
                                             .roster = attacks ? encounter->roster : NULL,
                                             .venue = attacks ? raided : VENUE_SCENE};
        if (encounter->threat && encounter->threat->value) {
            listed->value = encounter->threat->value;
            listed->value_key = arena_format(arena, "%s.value", encounter->threat->entry.path);
        }
        list_push_in(arena, &catalog->encounters, listed);
        catalog_add_label(
            catalog, arena,
            (struct catalog_label){encounter->entry, &encounter->option, encounter->once});
    }
    FOR_EACH (const struct response, response, &ambient->responses) {
        list_push_in(arena, &catalog->incidents,
                     arena_text(arena, response->on ? response->on : response->entry.name));
        catalog_add_label(catalog, arena,
                          (struct catalog_label){response->entry, &response->option, false});
    }
}

static void bind(const struct spawner *spawner)
{
    const struct ambient *settings = spawner->settings;
    FOR_EACH (struct npc, npc, &spawner->actors->npcs) {
        if (!settings && claim_is(&npc->mission, spawner->name, NULL, NULL))
            command_release(spawner->actors, npc);
        if (claim_is(&npc->origin, spawner->name, ROLE_POPULATION, NULL) &&
            (!settings || !entry_find(&settings->populations, npc->origin.subject)))
            command_disown(spawner->actors, npc);
    }
    if (!settings)
        record_clear(&ambient_record, spawner->state);
}

static void skip_time(const struct spawner *spawner, double skipped_s)
{
    const struct ambient_state *state = spawner->state;
    FOR_EACH (const struct group_memory, memory, &state->memories)
        event_times_skip(&memory->losses, skipped_s);
    FOR_EACH (struct incident, incident, &state->incidents)
        incident->due_s -= skipped_s;
    clocks_skip(spawner, skipped_s);
    event_times_skip(&state->cooldowns, skipped_s);
    upkeep_skip(spawner, skipped_s);
}

static void observe(const struct spawner *spawner)
{
    if (spawner->tick->skipped_s > 0)
        skip_time(spawner, spawner->tick->skipped_s);
    FOR_EACH (const struct news, news, &spawner->actors->news) {
        if (news->kind == NEWS_KILL)
            populations_hear_of_kill(spawner, news->npc);
        responses_hear(spawner, news);
    }
    table_keep_among(&ambient_state(spawner)->memories, &group_memory_record,
                     &spawner->actors->groups);
}

static void bid(const struct spawner *spawner)
{
    summonses_prune(spawner);
    upkeep_bid(spawner);
    clocks_bid(spawner);
    FOR_EACH (struct group, group, &spawner->actors->due_groups) {
        populations_bid(spawner, group);
        encounters_bid(spawner, group);
    }
    responses_bid(spawner);
    nodes_advance(spawner);
}

static void settle(const struct spawner *spawner, const struct bid *settled)
{
    if (!bid_granted(settled))
        return;
    if (text_equal(settled->claim.role, ROLE_ENCOUNTER))
        encounters_settle(spawner, settled);
    else if (text_equal(settled->claim.role, ROLE_RESPONSE))
        responses_settle(settled);
    else
        populations_settle(spawner, settled);
}

static bool takes(const void *settings, const struct override *override)
{
    const struct ambient *ambient = settings;
    return override->action == OVERRIDE_START_ENCOUNTER &&
           entry_find(&ambient->encounters, override->name);
}

const struct spawner_kind ambient_spawner = {
    .name = "ambient",
    .help =
        "Keeps up the everyday life around the players, and starts fights when the arc wants them.",
    .schema = &ambient_schema,
    .record = &ambient_record,
    .describe = describe,
    .bind = bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
    .takes = takes,
    .obey = summonses_add,
    .list_waiting = summonses_list_scripted,
    .cancel = summonses_cancel,
};

#include "director/world.h"

#include <stdlib.h>

#include "director/arbiter/spawner.h"
#include "director/model/verdict.h"

static const double CLOCK_START_S = 1048576;

#define OWNER struct rng
static const struct field rng_fields[] = {FIELD("state", state, FIELD_BITS), {0}};
static const struct record rng_record = {sizeof(OWNER), rng_fields};
#undef OWNER

#define OWNER struct world
static const struct field world_fields[] = {
    FIELD("clock_s", clock_s, FIELD_REAL),
    FIELD("time_s", time_s, FIELD_REAL),
    FIELD("has_time", has_time, FIELD_BOOL),
    FIELD("begun", begun, FIELD_BOOL),
    FIELD("decide_s", decide_s, FIELD_REAL),
    FIELD("decided_s", decided_s, FIELD_REAL),
    FIELD("difficulty", difficulty, FIELD_REAL),
    FIELD_OF("rng", rng, FIELD_RECORD, rng_record),
    FIELD("last_event", last_event, FIELD_SERIAL),
    FIELD("npcs_made", npcs_made, FIELD_SERIAL),
    FIELD("groups_made", groups_made, FIELD_SERIAL),
    FIELD("encounters_made", encounters_made, FIELD_SERIAL),
    FIELD_OF("players", players, FIELD_TABLE, player_record),
    FIELD_OF("npcs", npcs, FIELD_TABLE, npc_record),
    FIELD_OF("groups", groups, FIELD_TABLE, group_record),
    FIELD_OF("values", values, FIELD_TABLE, value_record),
    FIELD_OF("marks", event_times, FIELD_TABLE, event_time_record),
    FIELD_OF("doors", doors, FIELD_TABLE, door_record),
    FIELD_OF("influences", influences, FIELD_TABLE, influence_record),
    FIELD_OF("overrides", overrides, FIELD_LIST, override_record),
    FIELD_OF("ground", places, FIELD_RECORD, place_memory_record),
    FIELD_OF("outbox", outbox, FIELD_RECORD, outbox_record),
    {0},
};
const struct record world_record = {sizeof(OWNER), world_fields};
#undef OWNER

struct world *world_new(const struct rules *rules)
{
    struct world *world = alloc_zeroed(sizeof *world);
    world->clock_s = world->decided_s = CLOCK_START_S;
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners) {
        struct spawner_state *spawner = list_add(&world->spawners, sizeof *spawner);
        *spawner = (struct spawner_state){setup->kind, alloc_zeroed(setup->kind->record->size)};
    }
    world_bind(world, rules, NULL);
    return world;
}

void world_free(struct world *world)
{
    if (!world)
        return;
    FOR_EACH (struct spawner_state, spawner, &world->spawners)
        record_free(spawner->kind->record, spawner->state);
    FOR_EACH (struct group, group, &world->groups)
        list_release(&group->members);
    list_free(&world->spawners);
    list_release(&world->present);
    list_release(&world->live_groups);
    list_release(&world->active);
    list_release(&world->armed);
    free(world->npc_places);
    verdicts_free(&world->verdicts);
    nav_graph_free(&world->graph);
    arena_free(&world->scratch);
    record_free(&world_record, world);
}

void world_list_players(struct world *world)
{
    world->present.count = 0;
    FOR_EACH (struct player, player, &world->players)
        if (player->present)
            list_push(&world->present, player);
    groups_bind(world);
}

static struct player *present_player(const struct world *world, const char *id)
{
    struct player *player = id[0] ? table_find(&world->players, id) : NULL;
    return player && player->present ? player : NULL;
}

bool world_tells_of_death(const struct world *world, const struct player *player)
{
    FOR_EACH (const struct news, news, &world->news)
        if (news->kind == NEWS_DEATH && (!player || news->player == player))
            return true;
    return false;
}

struct player *world_nearest_player(const struct world *world, struct vec pos)
{
    struct player *nearest = NULL;
    FOR_EACH (struct player, player, &world->players)
        if (player->present && (!nearest || vec_distance(player->location.pos, pos) <
                                                vec_distance(nearest->location.pos, pos)))
            nearest = player;
    return nearest;
}

void world_list_npcs(struct world *world)
{
    world->active.count = world->armed.count = 0;
    FOR_EACH (struct npc, npc, &world->npcs) {
        npc->group = NULL;
        npc->target_player = present_player(world, npc->target);
        npc->sent_player = present_player(world, npc->sent_at);
        if (npc->presence != NPC_ALIVE && npc->presence != NPC_PENDING)
            continue;
        list_push(&world->active, npc);
        if (npc->stance != STANCE_NEUTRAL)
            list_push(&world->armed, npc);
    }
}

static void relocate(const struct world *world, struct location *location)
{
    nav_relocate(&world->graph, location, location->pos, location->area);
}

void world_bind(struct world *world, const struct rules *rules, const struct map *map)
{
    world->rules = rules;
    nav_graph_build(&world->graph, map ? map : &rules->map, &world->doors);
    influence_bind(world);
    FOR_EACH (struct player, player, &world->players)
        relocate(world, &player->location);
    FOR_EACH (struct npc, npc, &world->npcs) {
        relocate(world, &npc->location);
        npc_bind(npc, rules);
    }
    FOR_EACH (struct group, group, &world->groups)
        arc_bind(world, group);
    world_list_players(world);
    world_list_npcs(world);
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners) {
        struct spawner turn = spawner_for(world, setup);
        setup->kind->bind(&turn);
    }
}

void world_restart(struct world *world)
{
    world->has_time = world->begun = false;
    world->time_s = world->decide_s = 0;
    world->last_event = world->outbox.issued = 0;
    list_free(&world->outbox.commands);
    list_free(&world->overrides);
    verdicts_free(&world->verdicts);
    FOR_EACH (struct player, player, &world->players)
        player_forget_baselines(player);
    ledger_restart(world);
    world_list_npcs(world);
}

void world_notice(struct world *world, const char *topic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    frame_warnings_add_once(&world->notices, &world->scratch, topic, format, arguments);
    va_end(arguments);
}

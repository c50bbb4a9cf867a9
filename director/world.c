#include "director/world.h"

#include "director/arbiter/spawner.h"
#include "director/model/item_ledger.h"
#include "director/model/spawn_ledger.h"
#include "director/model/verdict.h"
#include "director/staging/members.h"

#define OWNER struct world
static const struct field world_fields[] = {
    FIELDS_OF(tick, tick_record),
    FIELDS_OF(actors, actors_record),
    FIELDS_OF(scene, scene_record),
    FIELD_OF("tried_story", tried, FIELD_RECORD, tried_story_record),
    {0},
};
const struct record world_record = {sizeof(OWNER), world_fields};
#undef OWNER

struct world *world_new(const struct rules *rules)
{
    struct world *world = alloc_zeroed(sizeof *world);
    world->tick.clock_s = world->tick.decided_s = CLOCK_START_S;
    world->actors.tick = &world->tick;
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners) {
        struct spawner *spawner = list_add(&world->spawners, sizeof *spawner);
        *spawner = (struct spawner){
            .kind = setup->kind,
            .name = setup->kind->name,
            .state = alloc_zeroed(setup->kind->record->size),
            .tick = &world->tick,
            .scene = &world->scene,
            .actors = &world->actors,
            .bids = &world->bids,
        };
    }
    world_bind(world, rules, NULL);
    return world;
}

void world_free(struct world *world)
{
    if (!world)
        return;
    FOR_EACH (struct spawner, spawner, &world->spawners)
        record_free(spawner->kind->record, spawner->state);
    list_free(&world->spawners);
    actors_release(&world->actors);
    tried_story_set(&world->tried, NULL);
    nav_graph_free(&world->scene.graph);
    arena_free(&world->tick.scratch);
    record_free(&world_record, world);
}

static void share_rules(struct world *world)
{
    world->rules = world->actors.rules = tried_story_rules(&world->tried, world->bound_rules);
    FOR_EACH (struct spawner, spawner, &world->spawners)
        spawner->rules = world->rules;
}

void world_try_story(struct world *world, const struct story *story)
{
    tried_story_set(&world->tried, story);
    share_rules(world);
}

void world_bind(struct world *world, const struct rules *rules, const struct map *map)
{
    world->bound_rules = rules;
    scene_bind(&world->scene, map ? map : &rules->map, &rules->placement.memory);
    actors_bind(&world->actors, rules, &world->scene.graph);
    FOR_EACH (struct spawner, spawner, &world->spawners) {
        spawner->rules = rules;
        spawner->settings = rules_spawner(rules, spawner->name)->settings;
        spawner->kind->bind(spawner);
    }
    share_rules(world);
}

void world_restart(struct world *world)
{
    world->tick.has_time = world->tick.begun = false;
    world->tick.time_s = world->tick.decide_s = 0;
    world->actors.last_event = world->actors.outbox.issued = 0;
    list_free(&world->actors.outbox.commands);
    list_free(&world->actors.overrides);
    list_free(&world->actors.failure_streaks);
    verdicts_free(&world->actors);
    FOR_EACH (struct player, player, &world->actors.players)
        player_forget_baselines(player);
    ledger_restart(&world->actors);
    runs_restart(&world->actors);
    items_restart(&world->actors);
    actors_list_npcs(&world->actors);
}

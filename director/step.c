/* One frame through the director: sense, decide, act. */
#include "director/arbiter/arbiter.h"
#include "director/arbiter/portal.h"
#include "director/arbiter/spawner.h"
#include "director/model/commands.h"
#include "director/model/item_ledger.h"
#include "director/model/spawn_ledger.h"
#include "director/model/verdict.h"
#include "director/pacing/arc.h"
#include "director/pacing/budget.h"
#include "director/pacing/census.h"
#include "director/pacing/evidence.h"
#include "director/pacing/feuds.h"
#include "director/pacing/fight.h"
#include "director/pacing/journeys.h"
#include "director/pacing/meters.h"
#include "director/pacing/turns.h"
#include "director/scripting.h"
#include "director/sense/sense.h"
#include "director/sense/unsent.h"
#include "director/space/influence.h"
#include "director/staging/members.h"

enum { WALK_SEARCHES_MAX = 512, WALK_SEARCHES_PER_PLAYER = 16 };

/* Returns the game time that has passed. The clock takes only a bounded step of it. */
static double advance_clock(struct world *world, double time_s)
{
    double elapsed_s = world->tick.has_time ? time_s - world->tick.time_s : 0;
    world->tick.step_s = lesser(elapsed_s, world->rules->timing.max_step_s);
    world->tick.clock_s += world->tick.step_s;
    world->tick.time_s = time_s;
    world->tick.has_time = true;
    world->tick.skipped_s = 0;
    return elapsed_s;
}

static void observe(const struct list *spawners)
{
    FOR_EACH (const struct spawner, spawner, spawners)
        if (spawner->settings)
            spawner->kind->observe(spawner);
}

static bool has_anyone_standing(const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members)
        if (member->life == LIFE_ALIVE)
            return true;
    return false;
}

static void rest_fallen_groups(struct world *world)
{
    FOR_EACH (const struct news, news, &world->actors.news)
        if (news->kind == NEWS_DEATH && news->player->group &&
            !has_anyone_standing(news->player->group))
            arc_begin_rest(&world->actors, news->player->group);
}

static void collect_bids(struct world *world)
{
    FOR_EACH (const struct spawner, spawner, &world->spawners) {
        const char *key = rules_spawner(world->rules, spawner->name)->entry.path;
        if (!spawner->settings)
            spawner_abstain(spawner, NULL, NULL,
                            (struct refusal){"off", key, "the config leaves it out"});
        else if (!world->actors.present.count)
            spawner_abstain(spawner, NULL, NULL,
                            (struct refusal){"no_players", key, "no player is present"});
        if (spawner->settings)
            spawner->kind->bid(spawner);
    }
    portals_bid(&world->actors, &world->spawners);
}

static void update_influences(struct scene *scene, const struct list *players, double elapsed_s)
{
    influence_fade(&scene->influences, scene->graph.map, elapsed_s);
    FOR_EACH (const struct player, player, players)
        influence_mark_heading(&scene->influences, &scene->graph, &player->location,
                               player->velocity);
    influence_spread(&scene->influences, &scene->graph);
}

static void begin_beat(struct world *world)
{
    unsent_warn(&world->actors);
    groups_update(&world->actors);
    feuds_update(&world->actors);
    journeys_follow(&world->actors, &world->scene);
    census_age(&world->actors, world->tick.clock_s - world->tick.decided_s);
    update_influences(&world->scene, &world->actors.present,
                      world->tick.clock_s - world->tick.decided_s);
}

static void end_beat(struct world *world)
{
    command_tidy(&world->actors);
    items_tidy(&world->actors);
    walk_cache_age(&world->scene.graph.walks);
}

/* The census is of all groups at each turn, since one spawn may count against several. */
static void decide(struct world *world, struct urgency urgency)
{
    bool on_beat = world->tick.on_beat;
    if (on_beat)
        begin_beat(world);
    turns_list_groups(&world->actors, urgency);
    evidence_gather(&world->actors);
    census_take(&world->actors);
    FOR_EACH (struct group, group, &world->actors.due_groups) {
        group->promised_by = NULL;
        fight_update(&world->actors, &world->scene, group);
        steering_update(&world->actors, &world->scene, group);
        arc_advance(&world->actors, &world->scene, group);
        budget_update(&world->actors, &world->scene, group);
    }
    if (on_beat)
        runs_advance(&world->actors);
    collect_bids(world);
    arbiter_settle(&world->actors, &world->scene, &world->bids);
    if (on_beat)
        end_beat(world);
    turns_end(&world->actors);
}

/* Searches for walks age on the beat, which a stopped clock never brings. */
static void bound_walks(struct world *world)
{
    struct walk_cache *walks = &world->scene.graph.walks;
    if (walks->searches.count >
        WALK_SEARCHES_MAX + WALK_SEARCHES_PER_PLAYER * world->actors.present.count)
        walk_cache_forget(walks);
}

void world_step(struct world *world, const struct frame *frame)
{
    arena_rewind(&world->tick.scratch);
    world->actors.news = world->actors.due_groups = (struct list){0};
    world->tick.warnings = world->bids = (struct list){0};
    world->tick.on_beat = false;
    world->scene.spawn_points = frame->spawn_points;
    world->scene.takes_offers |= frame->spawn_points.count > 0;

    double elapsed_s = advance_clock(world, frame->time_s);
    if (!world->actors.present.count)
        world->actors.unplayed_s += world->tick.step_s;
    outbox_settle(&world->actors.outbox, frame->ack, frame->time_s);
    overrides_age(&world->actors, elapsed_s);
    overrides_end_story(world);
    int64_t groups_before = world->actors.groups_made;
    sense(&world->actors, &world->scene, frame);
    world->tick.begun = world->tick.begun || !frame->partial;
    runs_observe(&world->actors);
    observe(&world->spawners);
    FOR_EACH (struct player, player, &world->actors.present)
        meters_update(&world->actors, &world->scene, player, elapsed_s + world->tick.skipped_s);
    evidence_observe(&world->actors);
    FOR_EACH (struct group, group, &world->actors.live_groups)
        fight_note_peak(group);
    rest_fallen_groups(world);

    if (world->tick.begun) {
        /* A new group has no target until its first decision, and the reply must give one. */
        struct urgency urgency = {overrides_begin(world),
                                  world->actors.groups_made > groups_before};
        if (turns_begin(&world->actors, urgency))
            decide(world, urgency);
        command_flush(&world->actors);
    }
    bound_walks(world);
    verdicts_prune(&world->actors);
    ledger_forget(&world->actors);
    world->scene.spawn_points = (struct list){0};
}

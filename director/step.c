/* One frame through the director: sense, decide, act. */
#include "director/arbiter/arbiter.h"
#include "director/arbiter/portal.h"
#include "director/arbiter/spawner.h"
#include "director/model/commands.h"
#include "director/model/verdict.h"
#include "director/sense/sense.h"

/* Sums of frame times fall a hair short of the beat that they mean. */
static const double BEAT_SLACK_S = 1e-4;

/* Returns the game time that has passed. The clock takes only a bounded step of it. */
static double advance_clock(struct world *world, double time_s)
{
    double elapsed_s = world->has_time ? time_s - world->time_s : 0;
    world->step_s = lesser(elapsed_s, world->rules->timing.max_step_s);
    world->clock_s += world->step_s;
    world->time_s = time_s;
    world->has_time = true;
    return elapsed_s;
}

static void observe(struct world *world)
{
    FOR_EACH (const struct spawner_setup, setup, &world->rules->spawners) {
        struct spawner turn = spawner_for(world, setup);
        if (setup->settings)
            setup->kind->observe(&turn);
    }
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
    FOR_EACH (const struct news, news, &world->news)
        if (news->kind == NEWS_DEATH && news->player->group &&
            !has_anyone_standing(news->player->group))
            arc_begin_rest(world, news->player->group);
}

static void collect_bids(struct world *world)
{
    FOR_EACH (const struct spawner_setup, setup, &world->rules->spawners) {
        struct spawner turn = spawner_for(world, setup);
        if (!setup->settings)
            spawner_abstain(&turn, NULL, NULL,
                            (struct refusal){"off", setup->entry.path, "the config leaves it out"});
        else if (!world->present.count)
            spawner_abstain(
                &turn, NULL, NULL,
                (struct refusal){"no_players", setup->entry.path, "no player is present"});
        if (setup->settings)
            setup->kind->bid(&turn);
    }
    portals_bid(world);
}

/* Decisions keep a beat in game time, so that the frame rate does not change them. */
static void decide(struct world *world)
{
    double every_s = world->rules->timing.decide_every_s;
    if (world->decide_s <= world->clock_s + BEAT_SLACK_S)
        world->decide_s = world->clock_s - world->decide_s < every_s ? world->decide_s + every_s
                                                                     : world->clock_s + every_s;
    groups_update(world);
    census_age(world, world->clock_s - world->decided_s);
    FOR_EACH (struct player, player, &world->present)
        learning_update(world, player);
    census_take(world);
    influence_spread(world, world->clock_s - world->decided_s);
    FOR_EACH (struct group, group, &world->live_groups) {
        group->promised_by = NULL;
        arc_advance(world, group);
        budget_update(world, group);
        budget_hold_back(world, group);
    }
    collect_bids(world);
    arbiter_settle(world);
    command_tidy(world);
    verdicts_prune(world);
    world->decided_s = world->clock_s;
}

void world_step(struct world *world, const struct frame *frame)
{
    arena_rewind(&world->scratch);
    world->news = world->notices = world->bids = (struct list){0};
    world->spawn_points = frame->spawn_points;

    double elapsed_s = advance_clock(world, frame->time_s);
    outbox_settle(&world->outbox, frame->ack, frame->time_s);
    overrides_age(world, elapsed_s);
    sense(world, frame);
    world->begun = world->begun || !frame->partial;
    observe(world);
    FOR_EACH (struct player, player, &world->present)
        meters_update(world, player, elapsed_s);
    learning_observe(world);
    rest_fallen_groups(world);

    if (world->begun) {
        bool scripted = overrides_begin(world);
        if (scripted || world->clock_s + BEAT_SLACK_S >= world->decide_s)
            decide(world);
        command_flush(world);
    }
    ledger_forget(world);
    world->spawn_points = (struct list){0};
}

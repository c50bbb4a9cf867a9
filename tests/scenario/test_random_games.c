/*
 * Seeded random games with lost, late and failed spawns. The stage audits each command against the
 * limits; this adds that nothing leaks, that nobody starves, and that saving changes no decision.
 */
#include "engine/replies.h"
#include "engine/save.h"
#include "tests/support/stage.h"

enum { SEEDS = 12, PLAYERS = 3 };

struct chaos {
    struct rng rng;
    struct list late; /* spawns that will turn up after they have expired */
};

static bool chance(struct stage *stage, double per_s)
{
    return rng_unit(&((struct chaos *)stage->context)->rng) < per_s / stage->fps;
}

static void mishandle_spawns(struct stage *stage)
{
    struct chaos *chaos = stage->context;
    for (size_t i = stage->npcs.count; i-- > 0;) {
        struct extra *npc = stage->npcs.items[i];
        if (!npc->pending) {
            if (chance(stage, 0.01))
                stage_kill(stage, npc);
            else if (chance(stage, 0.004))
                stage_vanish(stage, npc);
        } else if (chance(stage, 0.6)) {
            npc->pending = false;
        } else if (chance(stage, 0.1)) {
            stage_event(stage, quoted("{'type': 'spawn_failed', 'npc': '%s'}", npc->id));
            stage_event(stage, quoted("{'type': 'spawn_failed', 'npc': '%s'}", npc->id));
            stage_vanish(stage, npc);
        } else if (chance(stage, 0.05)) {
            list_push_in(test_arena(), &chaos->late, list_take(&stage->npcs, i));
        }
    }
    if (chaos->late.count && chance(stage, 0.1)) {
        struct extra *npc = list_take(&chaos->late, 0);
        npc->pending = false;
        list_push_in(test_arena(), &stage->npcs, npc);
    }
}

/* p0 stays about the docks, and p1 and p2 together, far from there. */
static void misbehave(struct stage *stage)
{
    struct rng *rng = &((struct chaos *)stage->context)->rng;
    mishandle_spawns(stage);
    stage_win_fights(stage);
    for (int i = 0; i < PLAYERS; i++) {
        struct actor *actor = &stage->players[i];
        if (chance(stage, 0.2))
            actor->facing = vec_around((struct vec){0}, rng_unit(rng) * TURN_RADIANS, 1);
        if (chance(stage, 0.02))
            actor->pos = vec_around((struct vec){i ? 3000 : 600, 0, 0},
                                    rng_unit(rng) * TURN_RADIANS, rng_unit(rng) * (i ? 25 : 150));
        if (chance(stage, 0.01))
            stage_event(stage,
                        quoted("{'type': 'crime', 'player': '%s', 'name': 'murder'}", actor->id));
        if (chance(stage, 0.001))
            stage_event(stage, quoted("{'type': 'player_died', 'player': '%s'}", actor->id));
        actor->health = chance(stage, 0.3) ? rng_between(rng, 70, 100) : actor->health;
    }
}

static struct stage *random_game(uint64_t seed)
{
    struct chaos *chaos = arena_take(test_arena(), sizeof *chaos);
    struct rng *rng = &chaos->rng;
    rng->state = seed;
    int npcs = 12 + (int)rng_below(rng, 40);
    int threat = 6 + (int)rng_below(rng, 20);
    int types = 2 + (int)rng_below(rng, 3);
    struct stage *stage = stage_city(
        quoted("'limits': {'npcs': %d, 'threat_per_player': %d, 'types_in_combat': %d}, "
               "'spawners': {'flashpoint':"
               "{'sites': {'docks': {'alarm': {'roster': ['thug']}, 'retake_after_s': 30}}}}",
               npcs, threat, types));
    stage_open(stage, quoted("{'seed': %d}", (int)seed));
    stage->players[0].pos.x = 520;
    stage_add_player(stage, 3000, 0);
    stage_add_player(stage, 3000, 10);
    stage->fps = 2;
    stage->spawning = SPAWNS_ARE_LOST;
    stage->each_frame = misbehave;
    stage->context = chaos;
    return stage;
}

TEST(no_limit_is_broken_no_budget_leaks_and_no_spawner_or_group_starves)
{
    static const char *const needs[] = {"spawner=notoriety", "spawner=flashpoint",
                                        "spawner=ambient archetype=civilian",
                                        "spawner=ambient archetype=thug", "player=p0"};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct stage *stage = random_game(seed);
        stage_run(stage, 900);
        for (size_t i = 0; i < COUNT_OF(needs); i++)
            if (stage_count(stage, quoted("type=spawn %s", needs[i])) == 0)
                FAIL("seed %d starves %s", (int)seed, needs[i]);
        assert_at_least(stage_count_since(stage, 600, "type=spawn player=p1") +
                            stage_count_since(stage, 600, "type=spawn player=p2"),
                        1);

        stage_override(stage, "{'action': 'suspend'}");
        stage->each_frame = NULL;
        stage->npcs.count = 0;
        stage_run(stage, 7);
        json_t *world = kept(reply_world(stage->game, true));
        assert_int_equal(json_array_size(json_at(world, "npcs")), 0);
        assert_true(number_at(world, "groups.0.engaged") == 0 &&
                    number_at(world, "groups.1.engaged") == 0);
    }
}

TEST(a_world_that_is_restored_again_and_again_decides_as_one_that_never_was)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        struct stage *steady = random_game(seed);
        struct stage *restored = random_game(seed);
        for (int i = 0; i < 80; i++) {
            stage_run(steady, 6.5);
            stage_run(restored, 6.5);
            json_t *checkpoint = checkpoint_write(restored->game);
            game_free(restored->game);
            restored->game = checkpoint_read("w", restored->config, checkpoint, &(struct fault){0});
            json_decref(checkpoint);
            assert_non_null(restored->game);
        }
        assert_int_equal(steady->commands.count, restored->commands.count);
        FOR_EACH (const struct cued, cued, &steady->commands)
            assert_memory_equal(cued, restored->commands.items[cued_index], sizeof *cued);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_limit_is_broken_no_budget_leaks_and_no_spawner_or_group_starves),
        cmocka_unit_test(a_world_that_is_restored_again_and_again_decides_as_one_that_never_was),
    };
    return cmocka_run_group_tests_name("random_games", tests, NULL, NULL);
}

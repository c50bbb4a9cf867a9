/*
 * Seeded random games with lost, late and failed spawns. The scenario audits each command against
 * the limits; this adds that nothing leaks, that nobody starves, and that saving changes no
 * decision.
 */
#include "lib/replies.h"
#include "lib/save.h"
#include "tests/support/scenario.h"

enum { SEEDS = 12, PLAYERS = 3 };

struct chaos {
    struct rng rng;
    struct list late; /* spawns that will turn up after they have expired */
};

static bool chance(struct scenario *scenario, double per_s)
{
    return rng_unit(&((struct chaos *)scenario->context)->rng) < per_s / scenario->fps;
}

static void mishandle_spawns(struct scenario *scenario)
{
    struct chaos *chaos = scenario->context;
    for (size_t i = scenario->npcs.count; i-- > 0;) {
        struct test_npc *npc = scenario->npcs.items[i];
        if (!npc->pending) {
            if (chance(scenario, 0.01))
                scenario_kill(scenario, npc);
            else if (chance(scenario, 0.004))
                scenario_vanish(scenario, npc);
        } else if (chance(scenario, 0.6)) {
            npc->pending = false;
        } else if (chance(scenario, 0.1)) {
            scenario_event(scenario, quoted("{'type': 'spawn_failed', 'npc': '%s'}", npc->id));
            scenario_event(scenario, quoted("{'type': 'spawn_failed', 'npc': '%s'}", npc->id));
            scenario_vanish(scenario, npc);
        } else if (chance(scenario, 0.05)) {
            list_push_in(test_arena(), &chaos->late, list_take(&scenario->npcs, i));
        }
    }
    if (chaos->late.count && chance(scenario, 0.1)) {
        struct test_npc *npc = list_take(&chaos->late, 0);
        npc->pending = false;
        list_push_in(test_arena(), &scenario->npcs, npc);
    }
}

/* p0 stays about the docks, and p1 and p2 together, far from there. */
static void misbehave(struct scenario *scenario)
{
    struct rng *rng = &((struct chaos *)scenario->context)->rng;
    mishandle_spawns(scenario);
    scenario_win_fights(scenario);
    for (int i = 0; i < PLAYERS; i++) {
        struct test_player *player = &scenario->players[i];
        if (chance(scenario, 0.2))
            player->facing = vec_around((struct vec){0}, rng_unit(rng) * TURN_RADIANS, 1);
        if (chance(scenario, 0.02))
            player->pos = vec_around((struct vec){i ? 3000 : 600, 0, 0},
                                     rng_unit(rng) * TURN_RADIANS, rng_unit(rng) * (i ? 25 : 150));
        if (chance(scenario, 0.01))
            scenario_event(scenario, quoted("{'type': 'crime', 'player': '%s', 'name': 'murder'}",
                                            player->id));
        if (chance(scenario, 0.001))
            scenario_event(scenario, quoted("{'type': 'player_died', 'player': '%s'}", player->id));
        player->health = chance(scenario, 0.3) ? rng_between(rng, 70, 100) : player->health;
    }
}

static struct scenario *random_game(uint64_t seed)
{
    struct chaos *chaos = arena_take(test_arena(), sizeof *chaos);
    struct rng *rng = &chaos->rng;
    rng->state = seed;
    int npcs = 12 + (int)rng_below(rng, 40);
    int threat = 6 + (int)rng_below(rng, 20);
    int types = 2 + (int)rng_below(rng, 3);
    struct scenario *scenario = scenario_city(
        quoted("'limits': {'npcs': %d, 'threat_per_player': %d, 'types_in_combat': %d}, "
               "'spawners': {'flashpoint':"
               "{'sites': {'docks': {'alarm': {'roster': ['thug']}, 'retake_after_s': 30}}}}",
               npcs, threat, types));
    scenario_open(scenario, quoted("{'seed': %d}", (int)seed));
    scenario->players[0].pos.x = 520;
    scenario_add_player(scenario, 3000, 0);
    scenario_add_player(scenario, 3000, 10);
    scenario->fps = 2;
    scenario->spawning = SPAWNS_ARE_LOST;
    scenario->each_frame = misbehave;
    scenario->context = chaos;
    return scenario;
}

TEST(no_limit_is_broken_no_budget_leaks_and_no_spawner_or_group_starves)
{
    static const char *const needs[] = {"spawner=notoriety", "spawner=flashpoint",
                                        "spawner=ambient archetype=civilian",
                                        "spawner=ambient archetype=thug", "player=p0"};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct scenario *scenario = random_game(seed);
        scenario_run(scenario, 900);
        for (size_t i = 0; i < COUNT_OF(needs); i++)
            if (scenario_count(scenario, quoted("type=spawn %s", needs[i])) == 0)
                FAIL("seed %d starves %s", (int)seed, needs[i]);
        assert_at_least(scenario_count_since(scenario, 600, "type=spawn player=p1") +
                            scenario_count_since(scenario, 600, "type=spawn player=p2"),
                        1);

        scenario_override(scenario, "{'action': 'suspend'}");
        scenario->each_frame = NULL;
        scenario->npcs.count = 0;
        scenario_run(scenario, 7);
        json_t *world = kept(reply_world(scenario->session, true));
        assert_int_equal(json_array_size(json_at(world, "npcs")), 0);
        assert_true(number_at(world, "groups.0.engaged") == 0 &&
                    number_at(world, "groups.1.engaged") == 0);
    }
}

TEST(a_world_that_is_restored_again_and_again_decides_as_one_that_never_was)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        struct scenario *steady = random_game(seed);
        struct scenario *restored = random_game(seed);
        for (int i = 0; i < 80; i++) {
            scenario_run(steady, 6.5);
            scenario_run(restored, 6.5);
            json_t *checkpoint = checkpoint_write(restored->session);
            if (!json_equal(checkpoint, kept(checkpoint_write(steady->session))))
                FAIL("with seed %d, the states differ at %g s", (int)seed, steady->time_s);
            session_free(restored->session);
            restored->session =
                checkpoint_read("w", restored->config, checkpoint, &(struct fault){0});
            json_decref(checkpoint);
            assert_non_null(restored->session);
        }
        assert_int_equal(steady->commands.count, restored->commands.count);
        FOR_EACH (const struct timed_command, timed, &steady->commands)
            assert_memory_equal(timed, restored->commands.items[timed_index], sizeof *timed);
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

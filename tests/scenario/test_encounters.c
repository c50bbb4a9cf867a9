/* Authored encounters: casts, scenes, clocks, targets, routes, outcomes and chains. */
#include "config/problems.h"
#include "lib/replies.h"
#include "lib/save.h"
#include "tests/support/scenario.h"

#define WORLD \
    "'extends': 'city', 'story': {'peaks': [[0, 0.44]]}," \
    "'factions': {'crew': {'stance': 'ally'}, 'wild': {'stance': 'hostile'}}," \
    "'archetypes': {'bandit': {'extends': 'thug'}, 'chief': {'extends': 'thug', 'threat': 8}," \
    "'hunter': {'faction': 'wild', 'threat': 2}, 'trader': {'extends': 'civilian'}," \
    "'friend': {'faction': 'crew'}}," \
    "'regions': {'base': {'circle': {'center': [2000, 0, 0], 'radius_m': 30}}," \
    "'west': {'circle': {'center': [1000, 0, 0], 'radius_m': 10}}," \
    "'east': {'box': {'min': [2990, 0, -10], 'max': [3010, 0, 10]}}}"

#define HIDEOUT "'hideout': {'cast': {'bandit': 3}, 'once': true}"
#define REVENGE \
    "'revenge': {'cast': {'chief': 1}, 'roster': ['bandit'], 'once': true, 'warning_s': 10, " \
    "'when': [{'input': 'outcome', 'name': 'hideout', 'equals': 'won'}]}"
#define STRANGER "'stranger': {'cast': {'trader': 1}, 'attacks': false, 'cooldown_s': [300, 600]}"
#define POUNCE \
    "'pounce': {'cast': {'hunter': 1}, 'every_s': [30, 45], 'target': {'highest': 'isolation_m'}}"
#define RAID \
    "'raid': {'roster': ['bandit'], 'every_s': 1200, 'warning_s': 60, 'target': {'region': " \
    "'base'}, 'threat': {'value': 'wealth', 'curve': [[0, 3], [30000, 25]]}}"
#define CARAVAN \
    "'caravan': {'cast': {'trader': 3}, 'route': ['west', 'base', 'east'], 'speed_mps': 5}"
#define NO_RESTS ", 'arc': {'order': ['war'], 'phases': {'war': {'wants_fight': true}}}"

static const char *config_with(const char *encounters, const char *more)
{
    return quoted("{" WORLD ", 'spawners': {'notoriety': null, 'flashpoint': null, 'ambient': "
                  "{'populations': null, 'encounters': {'ambush': null, %s}}}%s}",
                  encounters, more);
}

static struct scenario *with(const char *encounters, const char *more)
{
    struct scenario *scenario = scenario_new(config_with(encounters, more));
    scenario->fps = 2;
    return scenario;
}

static int spawns(const struct scenario *scenario, const char *label)
{
    return scenario_count(scenario, quoted("type=spawn label=%s", label));
}

static int began(const struct scenario *scenario, const char *label)
{
    return scenario_count(scenario, quoted("name=encounter_began label=%s", label));
}

static int ended(const struct scenario *scenario, const char *label, const char *outcome)
{
    return scenario_count(scenario,
                          quoted("name=encounter_ended label=%s outcome=%s", label, outcome));
}

static void run_until_there(struct scenario *scenario, const char *label)
{
    RUN_UNTIL(scenario, 300, spawns(scenario, label));
    scenario_run(scenario, 1);
}

static const char *why_not(const struct scenario *scenario, const char *reason)
{
    return text_at(scenario_verdict(scenario, "ambient", reason), "key");
}

/* The game loads a save of its own, and has none of its NPCs any more. */
static void save_and_load(struct scenario *scenario)
{
    char *save = save_write(scenario->session);
    scenario_open(scenario, "{'reset': true}");
    scenario_open(scenario, quoted("{'save': '%s'}", save));
    scenario->npcs.count = 0;
    free(save);
}

TEST(a_cast_comes_whole_whatever_the_budget_and_a_roster_fills_what_is_left)
{
    struct scenario *small = with("'boss': {'cast': {'chief': 1}, 'roster': ['bandit']}", "");
    run_until_there(small, "boss");
    assert_int_equal(scenario_alive(small, "chief"), 1);
    assert_int_equal(scenario_alive(small, "bandit"), 0);

    struct scenario *large =
        with("'boss': {'cast': {'chief': 1}, 'roster': ['bandit']}", ", 'pacing': {'threat': 12}");
    run_until_there(large, "boss");
    assert_int_equal(scenario_alive(large, "chief"), 1);
    assert_int_equal(scenario_alive(large, "bandit"), 4);
    assert_int_equal(scenario_count(large, "type=spawn label=boss player=p0"), 5);
}

TEST(a_cast_that_does_not_fit_the_limits_waits_whole_and_is_not_used_up)
{
    struct scenario *scenario = with(HIDEOUT, ", 'limits': {'npcs': 4}");
    struct test_npc *own = scenario_add_npc(scenario, "civilian", 10, 0);
    scenario_add_npc(scenario, "civilian", 12, 0);
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_string_equal(why_not(scenario, "limit"), "limits.npcs");
    scenario_vanish(scenario, own);
    run_until_there(scenario, "hideout");
    assert_int_equal(spawns(scenario, "hideout"), 3);
    assert_int_equal(scenario_count(scenario, "type=spawn npc=d1"), 1);
}

TEST(a_cast_that_the_game_fails_to_make_is_sent_again_and_is_not_used_up)
{
    struct scenario *scenario = with(HIDEOUT, "");
    scenario->spawning = SPAWNS_FAIL;
    scenario_run(scenario, 400);
    assert_at_least(spawns(scenario, "hideout"), 9);
    scenario->spawning = SPAWNS_APPEAR;
    RUN_UNTIL(scenario, 300, scenario_alive(scenario, "bandit"));
    assert_int_equal(scenario_alive(scenario, "bandit"), 3);
}

TEST(a_won_encounter_opens_the_next_of_its_chain_with_a_warning_and_each_comes_once)
{
    struct scenario *scenario = with(HIDEOUT "," REVENGE, "");
    scenario->each_frame = scenario_win_fights;
    scenario_run(scenario, 900);
    assert_int_equal(spawns(scenario, "hideout"), 3);
    assert_int_equal(scenario_count(scenario, "type=spawn archetype=chief label=revenge"), 1);
    assert_int_equal(began(scenario, "hideout") + ended(scenario, "hideout", "won"), 2);
    assert_int_equal(began(scenario, "revenge") + ended(scenario, "revenge", "won"), 2);
    const struct timed_command *warning =
        scenario_last(scenario, "name=encounter_incoming label=revenge");
    assert_at_least(warning->time_s,
                    scenario_last(scenario, "name=encounter_ended label=hideout")->time_s);
    assert_near(scenario_last(scenario, "archetype=chief")->time_s - warning->time_s, 10, 0.5);
    assert_near(warning->command.value, 10, 0);

    save_and_load(scenario);
    scenario_run(scenario, 400);
    assert_int_equal(began(scenario, "hideout") + began(scenario, "revenge"), 2);
    scenario_open(scenario, "{'reset': true}");
    RUN_UNTIL(scenario, 60, began(scenario, "hideout") == 2);
}

TEST(an_encounter_is_lost_when_its_players_die_and_left_when_they_go_or_nothing_happens)
{
    const char *const outcomes[] = {"lost", "left", "left", "left"};
    for (int way = 0; way < 4; way++) {
        struct scenario *scenario = with(HIDEOUT "," REVENGE, "");
        run_until_there(scenario, "hideout");
        scenario_kill_some(scenario, "bandit", 2);
        if (way == 0)
            scenario_event(scenario, "{'type': 'player_died', 'player': 'p0'}");
        else if (way == 1)
            scenario->players[0].pos.x = 5000;
        else if (way == 2)
            scenario_vanish(scenario, scenario->npcs.items[0]);
        RUN_UNTIL(scenario, way == 3 ? 185 : 15, ended(scenario, "hideout", outcomes[way]));
        scenario_run(scenario, 400);
        assert_int_equal(scenario_count(scenario, "name=encounter_ended"), 1);
        assert_int_equal(began(scenario, "revenge"), 0);
    }
}

TEST(one_death_in_a_party_does_not_lose_an_encounter)
{
    struct scenario *scenario = with(HIDEOUT, "");
    scenario_add_player(scenario, 3, 0);
    run_until_there(scenario, "hideout");
    scenario->players[0].health = 0;
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, "name=encounter_ended"), 0);
    scenario->players[1].health = 0;
    RUN_UNTIL(scenario, 1, ended(scenario, "hideout", "lost"));
}

TEST(the_game_can_give_an_outcome_of_its_own)
{
    struct scenario *scenario =
        with(HIDEOUT ", 'favour': {'cast': {'trader': 1}, 'attacks': false, 'when': [{'input': "
                     "'outcome', 'name': 'hideout', 'equals': 'bribed'}]}",
             "");
    run_until_there(scenario, "hideout");
    scenario_event(scenario, "{'type': 'encounter_ended', 'name': 'hideout', 'outcome': 'bribed'}");
    scenario_event(scenario, "{'type': 'encounter_ended', 'name': 'hidout', 'outcome': 'won'}");
    scenario_run(scenario, 0);
    assert_non_null(strstr(text_at(scenario->reply, "warnings.0"), "hidout"));
    assert_int_equal(ended(scenario, "hideout", "bribed"), 1);
    RUN_UNTIL(scenario, 5, scenario_alive(scenario, "bandit") == 0);
    run_until_there(scenario, "favour");
}

TEST(a_cast_that_a_loaded_game_has_not_kept_comes_back_without_its_dead)
{
    struct scenario *scenario = with(HIDEOUT, "");
    run_until_there(scenario, "hideout");
    scenario_kill_some(scenario, "bandit", 1);
    scenario_run(scenario, 1);
    save_and_load(scenario);
    scenario_run(scenario, 5);
    assert_int_equal(scenario_kill_some(scenario, "bandit", 9), 2);
    RUN_UNTIL(scenario, 2, ended(scenario, "hideout", "won"));
    assert_int_equal(began(scenario, "hideout"), 1);
}

TEST(runs_with_a_name_counts_that_encounters_runs)
{
    struct scenario *scenario =
        with("'a': {'cast': {'bandit': 1}}, 'b': {'cast': {'hunter': 1}, 'rank': 1, 'when': "
             "[{'input': 'runs', 'name': 'a', 'min': 3}]}",
             "");
    scenario->each_frame = scenario_win_fights;
    RUN_UNTIL(scenario, 900, began(scenario, "b"));
    assert_int_equal(began(scenario, "a"), 3);
}

TEST(a_scene_lies_on_the_way_in_the_quiet_and_is_sent_at_nobody)
{
    struct scenario *scenario = with(STRANGER ", 'gang': {'roster': ['bandit']}", "");
    scenario->each_frame = scenario_win_fights;
    scenario->players[0].velocity.x = 2;
    scenario_override(scenario, "{'action': 'start_encounter', 'name': 'gang'}");
    RUN_UNTIL(scenario, 300, spawns(scenario, "stranger"));
    assert_int_equal(scenario_alive(scenario, "bandit"), 0);
    const struct timed_command *spawn =
        scenario_last(scenario, "type=spawn label=stranger player=");
    assert_near(spawn->command.pos.y, 0, 25);
    RUN_UNTIL(scenario, 120, vec_within(spawn->command.pos, scenario->players[0].pos, 25));
    assert_int_equal(scenario_alive(scenario, "trader"), 1);
    RUN_UNTIL(scenario, 200, ended(scenario, "stranger", "left"));
    RUN_UNTIL(scenario, 5, scenario_alive(scenario, "trader") == 0);
    RUN_UNTIL(scenario, 700, spawns(scenario, "stranger") == 2);
    assert_at_least(scenario->time_s - spawn->time_s, 300);
}

TEST(a_roster_of_one_harmless_trader_is_one_trader_and_no_attack)
{
    struct scenario *scenario = with("'pedlar': {'roster': ['trader']}", "");
    scenario_run(scenario, 120);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 1);
    assert_int_equal(scenario_count(scenario, "type=spawn player="), 1);

    scenario = with("'mixed': {'roster': ['trader', 'bandit']}", "");
    run_until_there(scenario, "mixed");
    assert_int_equal(scenario_alive(scenario, "trader"), 0);
}

TEST(sides_are_set_on_each_other_and_find_new_targets)
{
    struct scenario *scenario = with("'brawl': {'sides': [{'bandit': 2}, {'hunter': 2}]}", "");
    run_until_there(scenario, "brawl");
    assert_int_equal(scenario_count(scenario, "type=spawn player="), 4);
    assert_int_equal(scenario_count(scenario, "type=order name=engage player="), 4);
    const struct command *order = &scenario_last(scenario, "name=engage")->command;
    scenario_kill(scenario, scenario_npc(scenario, order->target));
    scenario_run(scenario, 1);
    order = &scenario_last(scenario, quoted("name=engage npc=%s", order->npc))->command;
    assert_string_not_equal(scenario_npc(scenario, order->target)->archetype,
                            scenario_npc(scenario, order->npc)->archetype);
    scenario_kill_some(scenario, NULL, 9);
    RUN_UNTIL(scenario, 1, ended(scenario, "brawl", "won"));
}

TEST(a_rescue_is_won_though_the_rescued_live)
{
    struct scenario *scenario = with("'rescue': {'sides': [{'bandit': 2}, {'trader': 1}]}", "");
    run_until_there(scenario, "rescue");
    scenario_kill_some(scenario, "bandit", 2);
    RUN_UNTIL(scenario, 1, ended(scenario, "rescue", "won"));
}

TEST(a_fight_is_reinforced_by_its_own_faction_if_any_encounter_has_it)
{
    struct scenario *scenario =
        with("'scout': {'cast': {'bandit': 1}, 'rank': 2}, 'gang': {'roster': ['bandit']}, "
             "'pack': {'roster': ['hunter'], 'rank': 1}",
             "");
    run_until_there(scenario, "scout");
    struct test_npc *scout = scenario->npcs.items[0];
    scout->pos = (struct vec){10, 0, 0};
    scout->state = "combat";
    scout->target = "p0";
    RUN_UNTIL(scenario, 60, spawns(scenario, "gang"));
    assert_int_equal(spawns(scenario, "pack"), 0);
}

TEST(a_clock_brings_its_encounter_on_time_to_the_straggler)
{
    struct scenario *scenario = with(POUNCE, NO_RESTS);
    scenario->each_frame = scenario_win_fights;
    scenario_add_player(scenario, 3, 0);
    scenario_add_player(scenario, -50, 0);
    double last_s = 0;
    for (int i = 1; i <= 10; i++) {
        RUN_UNTIL(scenario, 46, spawns(scenario, "pounce") == i);
        assert_at_least(scenario->time_s - last_s, 30);
        last_s = scenario->time_s;
    }
    assert_int_equal(scenario_count(scenario, "type=spawn player=p2"), 10);
}

TEST(a_target_may_be_the_lowest_of_a_consideration)
{
    struct scenario *scenario = with("'cull': {'cast': {'hunter': 1}, 'target': {'lowest': "
                                     "{'input': 'resource', 'name': 'ammo'}}}",
                                     "");
    scenario_add_player(scenario, 3, 0)->ammo = 120;
    scenario_add_player(scenario, 6, 0);
    run_until_there(scenario, "cull");
    assert_int_equal(scenario_count(scenario, "type=spawn player=p1"), 1);
}

TEST(a_cast_that_cannot_reach_its_player_does_not_hold_up_other_fights)
{
    struct scenario *scenario = with("'lurker': {'cast': {'hunter': 1}, 'once': true},"
                                     "'later': {'roster': ['bandit'],"
                                     "'when': [{'input': 'runs', 'name': 'lurker', 'min': 1}]}",
                                     NO_RESTS);
    RUN_UNTIL(scenario, 30, spawns(scenario, "lurker"));
    RUN_UNTIL(scenario, 70, spawns(scenario, "later"));
    assert_int_equal(scenario_alive(scenario, "hunter"), 1);
}

TEST(a_clock_waits_out_a_rest_unless_it_may_run_in_rests)
{
    struct scenario *scenario =
        with("'a': {'cast': {'hunter': 1}, 'every_s': 20}, 'b': {'cast': {'bandit': 1}, "
             "'every_s': 20, 'in_rests': true}",
             "");
    scenario->each_frame = scenario_win_fights;
    scenario_override(scenario, "{'action': 'set_phase', 'phase': 'relax', 'duration_s': 110}");
    scenario_run(scenario, 105);
    assert_int_equal(spawns(scenario, "a"), 0);
    assert_int_equal(spawns(scenario, "b"), 5);
    assert_string_equal(why_not(scenario, "rest"), "spawners.ambient.encounters.a.in_rests");
    scenario_override(scenario, "{'action': 'set_phase', 'phase': 'calm'}");
    scenario_run(scenario, 19);
    assert_int_equal(spawns(scenario, "a"), 1);
}

TEST(conditions_are_read_for_each_player_and_it_goes_to_those_for_whom_they_hold)
{
    for (int tagged = 1; tagged <= 2; tagged++) {
        struct scenario *scenario = with(
            "'hunt': {'roster': ['bandit'], 'when': [{'input': 'tag', 'name': 'straggler'}]}", "");
        scenario->each_frame = scenario_win_fights;
        scenario_add_player(scenario, 3, 0);
        scenario_add_player(scenario, 6, 0);
        for (int i = 0; i < tagged; i++)
            scenario->players[2 - i].extra = "{'tags': ['straggler']}";
        scenario_run(scenario, 200);
        assert_at_least(scenario_count(scenario, "type=spawn player=p2"), 3);
        assert_int_equal(scenario_count(scenario, "type=spawn player=p1") > 0, tagged == 2);
        assert_int_equal(scenario_count(scenario, "type=spawn player=p0"), 0);
    }
}

TEST(a_raid_is_warned_of_grows_with_wealth_and_comes_though_nobody_is_there)
{
    struct scenario *scenario = with(RAID, NO_RESTS);
    scenario->frame_extra = "{'values': {'wealth': 0}}";
    scenario_run(scenario, 1230);
    const struct timed_command *warning =
        scenario_last(scenario, "name=encounter_incoming label=raid");
    assert_near(warning->time_s, 1140, 0.5);
    assert_near(warning->command.pos.x, 2000, 0);
    assert_near(scenario_last(scenario, "type=spawn")->time_s, 1200, 0.5);
    assert_int_equal(scenario_alive(scenario, "bandit"), 3);
    assert_int_equal(scenario_count(scenario, "type=spawn player="), 3);
    assert_between(
        vec_distance(scenario_last(scenario, "type=spawn")->command.pos, warning->command.pos), 30,
        100);
    assert_near(scenario_last(scenario, "type=order name=engage player=")->command.pos.x, 2000, 0);
    RUN_UNTIL(scenario, 180, ended(scenario, "raid", "left") && !scenario_alive(scenario, NULL));

    save_and_load(scenario);
    scenario->frame_extra = "{'values': {'wealth': 15000}}";
    scenario->players[0].pos.x = 2000;
    scenario_run(scenario, 2402 - scenario->time_s);
    assert_int_equal(scenario_count(scenario, "type=spawn player=p0"), 14);
}

static int runs_of(const struct scenario *scenario, const char *label)
{
    const struct run_history *history =
        table_find(&scenario->session->world->actors.run_histories, label);
    return history ? history->runs : 0;
}

TEST(a_warned_attack_passes_to_another_when_its_target_leaves_dies_or_is_protected)
{
    const char *const fates[] = {NULL, "{'state': 'spectating'}", "{'state': 'dead'}",
                                 "{'tags': ['protected']}"};
    for (size_t i = 0; i < COUNT_OF(fates); i++) {
        struct scenario *scenario =
            with("'a': {'cast': {'hunter': 1}, 'every_s': 30, 'in_rests': true, 'warning_s': 10, "
                 "'target': {'highest': 'isolation_m'}}",
                 NO_RESTS);
        scenario_add_player(scenario, 3, 0);
        struct test_player *straggler = scenario_add_player(scenario, 30, 0);
        RUN_UNTIL(scenario, 30, scenario_count(scenario, "name=encounter_incoming player=p2"));
        straggler->absent = !fates[i];
        straggler->extra = fates[i];
        RUN_UNTIL(scenario, 12, spawns(scenario, "a"));
        assert_int_equal(scenario_count(scenario, "type=spawn player=p2"), 0);
        assert_near(scenario->time_s - scenario_last(scenario, "name=encounter_incoming")->time_s,
                    10, 1);
    }
}

TEST(what_was_warned_of_for_the_world_still_comes_when_that_group_has_left)
{
    const char *const kinds[] = {"'target': {'region': 'base'}", "'once': true"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct scenario *scenario = with(
            quoted("'a': {'cast': {'bandit': 1}, 'every_s': 30, 'warning_s': 10, %s}", kinds[i]),
            NO_RESTS);
        scenario_add_player(scenario, -3000, 0);
        RUN_UNTIL(scenario, 30, scenario_count(scenario, "name=encounter_incoming"));
        scenario->players[0].absent = true;
        RUN_UNTIL(scenario, 12, spawns(scenario, "a"));
    }
}

TEST(a_raid_on_an_empty_place_needs_no_player_who_could_be_attacked)
{
    const char *const states[] = {"{'tags': ['protected']}", "{'state': 'downed'}",
                                  "{'state': 'dead'}"};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        struct scenario *scenario = with(
            "'a': {'cast': {'bandit': 1}, 'every_s': 20, 'target': {'region': 'base'}}", NO_RESTS);
        scenario->players[0].extra = states[i];
        RUN_UNTIL(scenario, 22, spawns(scenario, "a") == 1);
        scenario_override(scenario, "{'action': 'suspend_attacks', 'duration_s': 100}");
        scenario_run(scenario, 90);
        assert_int_equal(spawns(scenario, "a"), 1);
    }
}

TEST(the_cooldown_of_a_raid_or_a_journey_holds_for_every_group_and_over_a_load)
{
    const char *const kinds[] = {"'target': {'region': 'base'}, 'stay_s': 20",
                                 "'target': {'region': 'base'}, 'stay_s': 20, 'warning_s': 5",
                                 "'route': ['west', 'base'], 'speed_mps': 50"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct scenario *scenario =
            with(quoted("'a': {'cast': {'bandit': 1}, 'cooldown_s': 600, %s}", kinds[i]), NO_RESTS);
        scenario_add_player(scenario, -3000, 0);
        scenario_add_player(scenario, -6000, 0);
        scenario_run(scenario, 200);
        assert_int_equal(runs_of(scenario, "a"), 1);
        save_and_load(scenario);
        scenario_run(scenario, 200);
        assert_int_equal(runs_of(scenario, "a"), 1);
        scenario_event(scenario, "{'type': 'time_skipped', 'seconds': 200}");
        RUN_UNTIL(scenario, 30, runs_of(scenario, "a") == 2);
    }
}

TEST(no_rest_comes_between_a_warning_and_its_attack)
{
    struct scenario *scenario =
        with("'a': {'cast': {'hunter': 1}, 'every_s': 200, 'warning_s': 120}", "");
    run_until_there(scenario, "a");
    assert_near(scenario_last(scenario, "type=spawn")->time_s, 200, 0.5);
    assert_int_equal(scenario_count(scenario, "name=encounter_incoming"), 1);
}

TEST(a_threat_of_its_own_takes_the_place_of_the_budget_and_the_limits_bind_it)
{
    const struct {
        const char *keys, *opened;
        int bandits;
    } cases[] = {
        {"'threat': 9", "{}", 9},
        {"'threat': 1", "{}", 1},
        {"'threat': 500", "{}", 30},
        {"'threat': 500, 'target': {'region': 'base'}", "{}", 30},
        {"'threat': 10, 'cast': {'chief': 1}", "{}", 2},
        {"'threat': 8", "{'difficulty': 0.5}", 4},
        {"'threat': 10, 'scales': [0.5, 2]", "{}", 5},
        {"'threat': 1, 'scales': [0.5, 2]", "{}", 2},
        {"'threat': {'base': 4, 'times': [{'input': 'players', 'weight': 3}]}", "{}", 12},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scenario *scenario =
            with(quoted("'a': {'roster': ['bandit'], %s}", cases[i].keys), "");
        scenario_open(scenario, cases[i].opened);
        run_until_there(scenario, "a");
        assert_int_equal(scenario_alive(scenario, "bandit"), cases[i].bandits);
    }
}

TEST(a_cast_that_scales_is_fitted_by_its_strength)
{
    struct scenario *scenario = with("'boss': {'cast': {'chief': 1}, 'scales': [0.1, 2]}", "");
    run_until_there(scenario, "boss");
    assert_between(scenario_last(scenario, "type=spawn")->command.strength, 0.3, 0.45);
}

static void obey_travel(struct scenario *scenario)
{
    FOR_EACH (struct test_npc, npc, &scenario->npcs) {
        const char *order = quoted("name=travel npc=%s", npc->id);
        if (!scenario_count(scenario, order))
            continue;
        struct vec way = vec_sub(scenario_last(scenario, order)->command.pos, npc->pos);
        npc->pos = vec_add(npc->pos, vec_scale(vec_unit(way), 5 / scenario->fps));
    }
}

TEST(a_route_is_travelled_as_a_record_far_from_players_and_its_losses_stay)
{
    struct scenario *scenario = with(CARAVAN, "");
    scenario->each_frame = obey_travel;
    scenario->players[0].pos = (struct vec){1600, 20, 0};
    scenario_run(scenario, 60);
    assert_int_equal(began(scenario, "caravan"), 1);
    assert_int_equal(spawns(scenario, "caravan"), 0);
    run_until_there(scenario, "caravan");
    assert_near(scenario_last(scenario, "type=spawn player=")->command.pos.x, 1425, 15);
    assert_int_equal(scenario_count(scenario, "name=travel"), 3);
    assert_near(scenario_last(scenario, "name=travel")->command.pos.x, 2000, 0);

    scenario_kill_some(scenario, "trader", 1);
    RUN_UNTIL(scenario, 100, scenario_alive(scenario, NULL) == 0);
    scenario_run(scenario, 1);
    save_and_load(scenario);
    scenario->players[0].pos.x = 2900;
    RUN_UNTIL(scenario, 300, scenario_count(scenario, "name=travel") > 3);
    assert_near(scenario->time_s, 345, 8);
    assert_int_equal(scenario_alive(scenario, "trader"), 2);
    assert_near(scenario_last(scenario, "name=travel")->command.pos.x, 3000, 0);
    RUN_UNTIL(scenario, 60, ended(scenario, "caravan", "left"));
}

TEST(a_sleep_brings_a_raid_once_and_after_its_whole_warning)
{
    struct scenario *scenario = with(RAID, NO_RESTS);
    scenario->frame_extra = "{'values': {'wealth': 0}}";
    scenario_run(scenario, 10);
    scenario_event(scenario, "{'type': 'time_skipped', 'seconds': 28800}");
    scenario_run(scenario, 600);
    assert_int_equal(began(scenario, "raid"), 1);
    double warned_s = scenario_last(scenario, "name=encounter_incoming")->time_s;
    assert_between(warned_s, 25, 71);
    assert_near(scenario_last(scenario, "type=spawn")->time_s - warned_s, 60, 0.5);
}

TEST(a_sleep_moves_a_far_journey_on_and_ages_a_run)
{
    struct scenario *scenario = with(
        CARAVAN ", 'late': {'cast': {'trader': 1}, 'attacks': false, 'when': [{'input': 'runs', "
                "'name': 'caravan'}, {'input': 'since_run_s', 'name': 'caravan', 'min': 300}]}",
        "");
    scenario_run(scenario, 10);
    scenario_event(scenario, "{'type': 'time_skipped', 'seconds': 300}");
    RUN_UNTIL(scenario, 5, began(scenario, "late"));
    RUN_UNTIL(scenario, 100, ended(scenario, "caravan", "left"));
    assert_near(scenario->time_s, 100, 5);
}

TEST(a_mission_that_holds_back_attacks_holds_back_hostile_scenes_too)
{
    struct scenario *scenario =
        with(STRANGER ", 'den': {'cast': {'hunter': 2}, 'attacks': false}", "");
    scenario_override(scenario, "{'action': 'suspend_attacks', 'duration_s': 400}");
    scenario_run(scenario, 390);
    assert_at_least(spawns(scenario, "stranger"), 1);
    assert_int_equal(spawns(scenario, "den"), 0);
    run_until_there(scenario, "den");
}

TEST(the_worlds_state_tells_what_has_come_of_each_encounter)
{
    struct scenario *scenario = with(HIDEOUT, "");
    run_until_there(scenario, "hideout");
    json_t *told = json_at(kept(reply_world(scenario->session, true)), "encounters.2");
    assert_string_equal(text_at(told, "name"), "hideout");
    assert_near(number_at(told, "under_way"), 1, 0);
    scenario_kill_some(scenario, NULL, 3);
    scenario_run(scenario, 1);
    told = json_at(kept(reply_world(scenario->session, true)), "encounters.2");
    assert_true(json_equal(told, kept(json_pack("{sssisiss}", "name", "hideout", "runs", 1,
                                                "under_way", 0, "outcome", "won"))));
}

TEST(allies_arrive_to_follow_a_player_who_is_losing)
{
    struct scenario *scenario =
        with("'help': {'cast': {'friend': 2}, 'when': [{'input': 'defenses', 'max': 0.4}]}", "");
    struct test_player *losing = scenario_add_player(scenario, 3, 0);
    scenario_run(scenario, 30);
    assert_int_equal(spawns(scenario, "help"), 0);
    losing->shield = 0;
    losing->health = 30;
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, "type=spawn player="), 2);
    assert_int_equal(scenario_count(scenario, "type=order name=follow player=p1"), 2);
}

TEST(a_script_starts_an_encounter_at_a_position_but_not_twice_if_it_happens_once)
{
    struct scenario *scenario = with("'camp': {'cast': {'bandit': 3}, 'once': true, 'weight': 0}",
                                     ", 'space': {'units_per_meter': 10}");
    scenario_add_player(scenario, 900, 0);
    const char *start = "{'action': 'start_encounter', 'name': 'camp', 'pos': [0, 0, 6000]}";
    assert_null(scenario_override(scenario, start));
    scenario_run(scenario, 30);
    struct vec pos = units_from_game(&scenario->config->rules.units, (struct vec){0, 0, 6000});
    assert_int_equal(scenario_alive(scenario, "bandit"), 3);
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        assert_true(vec_within(npc->pos, pos, 10));
    assert_null(scenario_override(scenario, start));
    scenario_run(scenario, 5);
    assert_int_equal(spawns(scenario, "camp"), 3);
    assert_string_equal(why_not(scenario, "spent"), "spawners.ambient.encounters.camp.once");
    assert_non_null(scenario_override(
        scenario, "{'action': 'start_encounter', 'name': 'camp', 'pos': 'here'}"));
}

TEST(any_player_who_comes_upon_a_scene_or_a_journey_can_end_it)
{
    struct scenario *scenario =
        with("'a': {'cast': {'trader': 1}, 'attacks': false, 'once': true}," CARAVAN, "");
    struct test_player *other = scenario_add_player(scenario, -3000, 0);
    run_until_there(scenario, "a");
    struct vec scene = scenario_last(scenario, "type=spawn label=a")->command.pos;
    assert_at_least(vec_distance(scene, other->pos), 2000);
    scenario_event(scenario,
                   "{'type': 'encounter_ended', 'name': 'a', 'outcome': 'robbed', 'player': 'p1'}");
    scenario_run(scenario, 1);
    assert_int_equal(ended(scenario, "a", "robbed"), 0);

    other->pos = scene;
    scenario->players[0].pos.x = -3000;
    scenario_run(scenario, 10);
    scenario_event(scenario,
                   "{'type': 'encounter_ended', 'name': 'a', 'outcome': 'robbed', 'player': 'p1'}");
    scenario_event(
        scenario,
        "{'type': 'encounter_ended', 'name': 'caravan', 'outcome': 'robbed', 'player': 'p1'}");
    scenario_run(scenario, 1);
    assert_int_equal(ended(scenario, "a", "robbed"), 1);
    assert_int_equal(ended(scenario, "caravan", "robbed"), 1);
}

TEST(a_raid_is_lost_only_when_all_of_its_defenders_are_down)
{
    struct scenario *scenario = with(
        "'a': {'cast': {'hunter': 1}, 'every_s': 20, 'once': true, 'target': {'region': 'base'}}",
        NO_RESTS);
    scenario->players[0].pos.x = 2000;
    scenario_add_player(scenario, 2003, 0);
    run_until_there(scenario, "a");
    int first = scenario_count(scenario, "type=spawn player=p1");
    scenario->players[first].health = 0;
    scenario_run(scenario, 2);
    assert_int_equal(ended(scenario, "a", "lost"), 0);
    scenario->players[1 - first].health = 0;
    RUN_UNTIL(scenario, 2, ended(scenario, "a", "lost"));
}

TEST(help_ends_when_its_player_leaves_the_game)
{
    struct scenario *scenario =
        with("'help': {'cast': {'friend': 1}, 'when': [{'input': 'tag', 'name': 'vip'}]}", "");
    struct test_player *helped = scenario_add_player(scenario, 3, 0);
    helped->extra = "{'tags': ['vip']}";
    run_until_there(scenario, "help");
    helped->absent = true;
    RUN_UNTIL(scenario, 2, ended(scenario, "help", "left"));
}

TEST(a_scripts_encounter_at_a_position_outlasts_the_nearest_player)
{
    struct scenario *scenario =
        with("'a': {'cast': {'bandit': 1}, 'weight': 0, 'warning_s': 10}", "");
    scenario_add_player(scenario, 400, 0);
    scenario_run(scenario, 1);
    scenario_override(scenario, "{'action': 'start_encounter', 'name': 'a', 'pos': [0, 0, 60]}");
    scenario_run(scenario, 3);
    scenario->players[0].absent = true;
    RUN_UNTIL(scenario, 9, spawns(scenario, "a"));
}

TEST(a_reload_that_takes_away_what_a_run_stands_on_ends_it)
{
    struct scenario *scenario = with(CARAVAN "," STRANGER "," HIDEOUT, "");
    run_until_there(scenario, "hideout");
    scenario_reload(
        scenario,
        config_with("'caravan': {'cast': {'trader': 1}, 'attacks': false, 'weight': 0}", ""));
    scenario_run(scenario, 2);
    assert_int_equal(scenario_count(scenario, "name=encounter_ended outcome=left"), 3);
    assert_int_equal(scenario->session->world->actors.runs.count, 0);
}

TEST(responses_and_counterattacks_have_labels_and_outcomes_too)
{
    struct scenario *scenario = scenario_city(
        "'spawners': {'ambient': {'populations': null, 'encounters': null}, 'flashpoint': {'sites':"
        "{'docks': {'counterattack': {'roster': ['thug'], 'count': 2, 'after_s': 1}}}}}");
    scenario_event(scenario, "{'type': 'incident', 'name': 'fire', 'pos': [-30, 0, 0]}");
    run_until_there(scenario, "fire");
    scenario_event(scenario, "{'type': 'encounter_ended', 'name': 'fire', 'outcome': 'put_out'}");
    scenario_run(scenario, 20);
    assert_int_equal(ended(scenario, "fire", "put_out"), 1);
    assert_int_equal(spawns(scenario, "fire"), 2);

    scenario->players[0].pos.x = 590;
    RUN_UNTIL(scenario, 10, scenario_kill_some(scenario, NULL, 99) >= 11);
    run_until_there(scenario, "docks.counterattack");
    scenario_kill_some(scenario, NULL, 99);
    RUN_UNTIL(scenario, 2, ended(scenario, "docks.counterattack", "won"));
}

TEST(a_populations_cooldown_and_runs_hold_back_more_of_it_and_send_nobody_away)
{
    const char *const keys[] = {"'cooldown_s': 300", "'when': [{'input': 'runs', 'max': 0}]"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        struct scenario *scenario = scenario_only(
            "ambient", quoted("'spawners': {'ambient': {'encounters': null, 'populations': "
                              "{'patrols': null, 'pedestrians': {'count': 1, %s}}}}",
                              keys[i]));
        scenario->fps = 2;
        scenario_run(scenario, 30);
        assert_int_equal(scenario_alive(scenario, "civilian"), 1);
        scenario->players[0].velocity.x = 15;
        scenario_run(scenario, 260);
        assert_int_equal(scenario_count(scenario, "type=spawn"), 1);
        scenario_run(scenario, 60);
        assert_int_equal(scenario_count(scenario, "type=spawn"), i == 0 ? 2 : 1);
    }
}

TEST(nobody_is_recruited_whom_the_roster_vetoes)
{
    struct scenario *scenario = with("'gang': {'roster': ['bandit', {'pick': 'hunter', 'when': "
                                     "[{'input': 'tag', 'name': 'poacher'}]}]}",
                                     "");
    const struct test_npc *hunter = scenario_add_npc(scenario, "hunter", -60, 0);
    const char *order = quoted("name=engage npc=%s", hunter->id);
    scenario->each_frame = scenario_win_fights;
    scenario_run(scenario, 200);
    assert_at_least(spawns(scenario, "gang"), 1);
    assert_int_equal(scenario_count(scenario, order), 0);
    scenario->players[0].extra = "{'tags': ['poacher']}";
    RUN_UNTIL(scenario, 200, scenario_count(scenario, order));
}

/* Every error and warning, as `check` would print them. */
static const char *problems_of(const char *config)
{
    struct problems problems = {0};
    config_free(config_parse("test.json", config, strlen(config), &problems));
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    problems_print(&problems, stream);
    fclose(stream);
    problems_free(&problems);
    const char *kept_text = arena_text(test_arena(), text);
    free(text);
    return kept_text;
}

#define WAITS(name, other) \
    "'" name "': {'cast': {'bandit': 1}, 'when': [{'input': 'outcome', 'name': '" other \
    "', 'equals': 'won'}]}"
#define ONE(keys) "'a': {'cast': {'bandit': 1}, " keys "}"

TEST(check_tells_of_what_can_never_happen_and_of_keys_that_do_nothing)
{
    const char *const cases[][2] = {
        {WAITS("a", "b") "," WAITS("b", "a"), "which in turn waits for it"},
        {WAITS("a", "a"), "which in turn waits for it"},
        {WAITS("a", "hidout") "," HIDEOUT, "did you mean \"hideout\""},
        {WAITS("b", "a") "," ONE("'when': [{'input': 'intensity', 'min': 2}]"),
         "which never happens"},
        {HIDEOUT "," ONE("'when': [{'input': 'outcome', 'name': 'hideout', 'equals': 'Won'}]"),
         "did you mean \"won\""},
        {HIDEOUT "," ONE("'when': [{'input': 'runs', 'name': 'hideout', 'min': 2}]"),
         "happens once"},
        {"'a': {'roster': ['chief', 'thug'], 'when': [{'input': 'runs', 'max': 0}]}",
         "\"chief\" may be left out"},
        {"'a': {'roster': ['trader']}", "played as a scene"},
        {"'a': {'roster': ['trader', 'thug']}", "\"trader\" attacks nobody"},
        {"'a': {'cast': {'chief': 4}}", "a lone player never meets it"},
        {"'a': {'cast': {'brute': 3}}", "above its max_alive"},
        {"'a': {'cast': {'trader': 80}, 'attacks': false}", "limits.npcs is 75"},
        {"'a': {'cast': {'thug': 1, 'bandit': 1, 'hunter': 1, 'chief': 1}}", "4 kinds of enemy"},
        {"'a': {'once': true}", "is required, unless there is a cast"},
        {"'a': {'sides': [{'thug': 1}]}", "needs two or more"},
        {"'a': {'sides': [{'thug': 1}, {'thog': 1}]}", "sides[1].thog"},
        {ONE("'every_s': 30, 'warning_s': 60"), "comes only every 60 s"},
        {ONE("'roster': ['thug'], 'threat': 1"), "leaves no room for the roster"},
        {ONE("'target': {'highest': 'players'}"), "singles out none"},
        {ONE("'target': {'lowest': 'ahead'}"), "singles out none"},
        {ONE("'prefer': [{'input': 'runs'}]"), "belongs to none"},
        {ONE("'once': true, 'cooldown_s': 5"), "it happens once"},
        {"'a': {'roster': ['thug'], 'scales': [0.5, 2]}", "the budget sizes it already"},
        {"'a': {'roster': ['thug'], 'threat': {'times': [{'input': 'players', 'rank': 1}]}}",
         "nothing is ranked"},
        {"'a': {'roster': ['thug', 'friend'], 'target': {'region': 'base'}}", "is an ally"},
        {"'a': {'cast': {'friend': 2}, 'attacks': false}", "allies come to follow a player"},
        {ONE("'in_rests': true"), "there is no every_s"},
        {ONE("'speed_mps': 3"), "there is no route"},
        {ONE("'threat': 5"), "there is no roster"},
        {ONE("'every_s': 60, 'rank': 1"), "never weighed against another"},
        {ONE("'route': ['west', 'eest']"), "did you mean \"east\""},
        {ONE("'target': {'region': 'bsae'}"), "no region or area is named"},
        {ONE("'target': {'highest': 'isolation'}"), "is not in considerations"},
        {ONE("'target': {}"), "needs just one of"},
        {ONE("'when': [{'input': 'intensity', 'name': 'a', 'max': 0.5}]"),
         "intensity takes no name"},
        {ONE("'when': [{'input': 'tag', 'name': 'a', 'equals': 'b'}]"), "and no text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *told = problems_of(config_with(cases[i][0], ""));
        if (!strstr(told, cases[i][1]))
            FAIL("%s\ndid not draw \"%s\", but:\n%s", cases[i][0], cases[i][1], told);
    }
    const char *told = problems_of(config_with("'a': {'roster': ['friend', 'thug']}", ""));
    assert_string_equal(strchr(told, '\n'), "\n"); /* one fault, one warning */
    assert_null(
        strstr(problems_of(config_with(ONE("'when': [{'input': 'owner', 'name': 'base'}]"), "")),
               "takes no name"));
    assert_string_equal(problems_of(config_with(
                            HIDEOUT "," REVENGE "," STRANGER "," POUNCE "," RAID "," CARAVAN, "")),
                        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_player_who_comes_upon_a_scene_or_a_journey_can_end_it),
        cmocka_unit_test(a_raid_is_lost_only_when_all_of_its_defenders_are_down),
        cmocka_unit_test(help_ends_when_its_player_leaves_the_game),
        cmocka_unit_test(a_scripts_encounter_at_a_position_outlasts_the_nearest_player),
        cmocka_unit_test(
            a_warned_attack_passes_to_another_when_its_target_leaves_dies_or_is_protected),
        cmocka_unit_test(what_was_warned_of_for_the_world_still_comes_when_that_group_has_left),
        cmocka_unit_test(a_raid_on_an_empty_place_needs_no_player_who_could_be_attacked),
        cmocka_unit_test(the_cooldown_of_a_raid_or_a_journey_holds_for_every_group_and_over_a_load),
        cmocka_unit_test(a_cast_that_cannot_reach_its_player_does_not_hold_up_other_fights),
        cmocka_unit_test(a_cast_comes_whole_whatever_the_budget_and_a_roster_fills_what_is_left),
        cmocka_unit_test(a_cast_that_does_not_fit_the_limits_waits_whole_and_is_not_used_up),
        cmocka_unit_test(a_cast_that_the_game_fails_to_make_is_sent_again_and_is_not_used_up),
        cmocka_unit_test(
            a_won_encounter_opens_the_next_of_its_chain_with_a_warning_and_each_comes_once),
        cmocka_unit_test(
            an_encounter_is_lost_when_its_players_die_and_left_when_they_go_or_nothing_happens),
        cmocka_unit_test(one_death_in_a_party_does_not_lose_an_encounter),
        cmocka_unit_test(the_game_can_give_an_outcome_of_its_own),
        cmocka_unit_test(a_cast_that_a_loaded_game_has_not_kept_comes_back_without_its_dead),
        cmocka_unit_test(runs_with_a_name_counts_that_encounters_runs),
        cmocka_unit_test(a_scene_lies_on_the_way_in_the_quiet_and_is_sent_at_nobody),
        cmocka_unit_test(a_roster_of_one_harmless_trader_is_one_trader_and_no_attack),
        cmocka_unit_test(sides_are_set_on_each_other_and_find_new_targets),
        cmocka_unit_test(a_rescue_is_won_though_the_rescued_live),
        cmocka_unit_test(a_fight_is_reinforced_by_its_own_faction_if_any_encounter_has_it),
        cmocka_unit_test(a_clock_brings_its_encounter_on_time_to_the_straggler),
        cmocka_unit_test(a_target_may_be_the_lowest_of_a_consideration),
        cmocka_unit_test(a_clock_waits_out_a_rest_unless_it_may_run_in_rests),
        cmocka_unit_test(
            conditions_are_read_for_each_player_and_it_goes_to_those_for_whom_they_hold),
        cmocka_unit_test(a_raid_is_warned_of_grows_with_wealth_and_comes_though_nobody_is_there),
        cmocka_unit_test(no_rest_comes_between_a_warning_and_its_attack),
        cmocka_unit_test(a_threat_of_its_own_takes_the_place_of_the_budget_and_the_limits_bind_it),
        cmocka_unit_test(a_cast_that_scales_is_fitted_by_its_strength),
        cmocka_unit_test(a_route_is_travelled_as_a_record_far_from_players_and_its_losses_stay),
        cmocka_unit_test(a_sleep_brings_a_raid_once_and_after_its_whole_warning),
        cmocka_unit_test(a_sleep_moves_a_far_journey_on_and_ages_a_run),
        cmocka_unit_test(a_mission_that_holds_back_attacks_holds_back_hostile_scenes_too),
        cmocka_unit_test(the_worlds_state_tells_what_has_come_of_each_encounter),
        cmocka_unit_test(allies_arrive_to_follow_a_player_who_is_losing),
        cmocka_unit_test(
            a_script_starts_an_encounter_at_a_position_but_not_twice_if_it_happens_once),
        cmocka_unit_test(a_reload_that_takes_away_what_a_run_stands_on_ends_it),
        cmocka_unit_test(responses_and_counterattacks_have_labels_and_outcomes_too),
        cmocka_unit_test(a_populations_cooldown_and_runs_hold_back_more_of_it_and_send_nobody_away),
        cmocka_unit_test(nobody_is_recruited_whom_the_roster_vetoes),
        cmocka_unit_test(check_tells_of_what_can_never_happen_and_of_keys_that_do_nothing),
    };
    return cmocka_run_group_tests_name("encounters", tests, NULL, NULL);
}

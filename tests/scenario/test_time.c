/* Game time, arcs, groups and determinism. */
#include <stdlib.h>

#include "tests/support/scenario.h"

static void assert_same_commands(const struct scenario *a, const struct scenario *b)
{
    assert_int_equal(a->commands.count, b->commands.count);
    FOR_EACH (const struct timed_command, timed, &a->commands)
        assert_memory_equal(timed, b->commands.items[timed_index], sizeof *timed);
}

static int by_id(const void *a, const void *b)
{
    return strcmp((*(struct test_npc *const *)a)->id, (*(struct test_npc *const *)b)->id);
}

/* The kills come in one order, since events are listed as they happened. */
static void win_in_order(struct scenario *scenario)
{
    if (scenario->npcs.count)
        qsort(scenario->npcs.items, scenario->npcs.count, sizeof(void *), by_id);
    scenario_win_fights(scenario);
}

static void win_and_shuffle(struct scenario *scenario)
{
    win_in_order(scenario);
    for (size_t i = scenario->npcs.count; i-- > 0;)
        list_push_in(test_arena(), &scenario->npcs, list_take(&scenario->npcs, i));
}

static struct scenario *play(const char *seed, void (*each_frame)(struct scenario *))
{
    struct scenario *scenario = scenario_city("");
    scenario_open(scenario, quoted("{'seed': %s}", seed));
    scenario->each_frame = each_frame;
    scenario->players[0].velocity.x = 4;
    scenario_run(scenario, 20);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 140);
    return scenario;
}

TEST(the_same_seed_and_frames_give_the_same_commands_in_whatever_order_npcs_are_listed)
{
    struct scenario *first = play("7", win_in_order);
    assert_at_least((double)first->commands.count, 80);
    assert_same_commands(first, play("'7'", win_and_shuffle));
    const struct timed_command *opening = first->commands.items[0];
    const struct timed_command *otherwise = play("8", scenario_win_fights)->commands.items[0];
    assert_false(vec_within(opening->command.pos, otherwise->command.pos, 0.01));
}

struct measures {
    double intensity, tension;
    int spawned;
    uint64_t luck;
};

/* Three thugs are near from 2 s to 40 s, and hurt the player from 20 s to 30 s. */
static void scripted_fight(struct scenario *scenario)
{
    scenario_win_fights(scenario);
    scenario->players[0].health = 100 - 6 * clamp(scenario->time_s - 20, 0, 10);
    FOR_EACH (struct test_npc, npc, &scenario->npcs)
        if (!npc->spawner[0])
            npc->pos.x = scenario->time_s >= 2 && scenario->time_s < 40 ? 12 : 900;
}

static struct measures measure_at(double fps)
{
    struct scenario *scenario = scenario_only(
        "ambient", "'spawners': {'ambient': {'encounters': {'ambush': {'roster': ['swat']}}}}");
    struct rng rng = {1};
    struct measures measures = {0};
    for (int i = 0; i < 3; i++)
        scenario_add_npc(scenario, "thug", 900, i)->state = "alert";
    scenario->each_frame = scripted_fight;
    while (scenario->time_s < 900) {
        scenario->fps = rng_unit(&rng) < 0.2 ? fps / 2 : fps; /* a dropped frame */
        scenario_run(scenario, 0);
        measures.intensity = greater(measures.intensity, scenario_meter(scenario, "intensity"));
        if (scenario->time_s < 15)
            measures.tension = scenario_meter(scenario, "tension");
    }
    measures.spawned = scenario_count(scenario, "type=spawn");
    return measures;
}

TEST(the_same_play_at_2_10_and_60_frames_a_second_gives_close_meters_and_counts)
{
    struct measures usual = measure_at(10);
    assert_at_least(usual.intensity, 0.4);
    assert_at_least(usual.spawned, 22);
    for (int fps = 2; fps <= 60; fps += 58) {
        struct measures other = measure_at(fps);
        assert_near(other.intensity, usual.intensity, 0.03);
        assert_near(other.tension, usual.tension, 0.03);
        assert_near(other.spawned, usual.spawned, 0.15 * usual.spawned);
    }
}

TEST(a_ten_minute_gap_brings_no_burst)
{
    struct scenario *scenario = scenario_city("");
    scenario->each_frame = scenario_win_fights;
    scenario_crime(scenario, "murder");
    RUN_UNTIL(scenario, 120, scenario_in_phase(scenario, "relax"));
    double before_s = scenario->time_s;
    scenario->time_s += 600;
    scenario_run(scenario, 5);
    assert_true(scenario_in_phase(scenario, "relax"));
    assert_int_equal(scenario_count_since(scenario, before_s, "type=spawn player=p0"), 0);
    int patrols =
        scenario_count_since(scenario, before_s, "type=spawn spawner=ambient archetype=cop");
    assert_at_most(patrols, 4);
    assert_at_most(scenario_count_since(scenario, before_s, "") - patrols, 2);
}

static void keep_offending(struct scenario *scenario)
{
    scenario_win_fights(scenario);
    scenario_crime(scenario, "theft");
}

TEST(winning_earns_a_rest_even_if_the_crimes_go_on_and_they_are_answered_after_it)
{
    struct scenario *scenario = scenario_city("");
    scenario->each_frame = keep_offending;
    RUN_UNTIL(scenario, 120, scenario_in_phase(scenario, "fade"));
    double rest_s = scenario->time_s;
    RUN_UNTIL(scenario, 120, scenario_in_phase(scenario, "calm"));
    assert_at_least(scenario->time_s - rest_s, 25);
    assert_int_equal(scenario_count_since(scenario, rest_s, "type=spawn player=p0"), 0);
    assert_int_equal(scenario_count_since(scenario, rest_s, "type=order name=engage"), 0);
    RUN_UNTIL(scenario, 30,
              scenario_count_since(scenario, rest_s, "type=spawn spawner=notoriety player=p0") > 0);
}

TEST(large_encounters_from_different_spawners_do_not_land_together)
{
    struct scenario *scenario =
        scenario_city("'pacing': {'threat': 8}, 'spawners': {'ambient': {'populations': null}}");
    RUN_UNTIL(scenario, 120, scenario_count(scenario, "type=spawn spawner=ambient player=p0") > 0);
    double landed_s = scenario->time_s;
    scenario_kill_some(scenario, NULL, 99);
    scenario_crime(scenario, "murder");
    RUN_UNTIL(scenario, 30, scenario_count(scenario, "type=spawn spawner=notoriety") > 0);
    assert_at_least(scenario->time_s - landed_s, 12);
    assert_non_null(scenario_verdict(scenario, "notoriety", "spacing"));
}

TEST(the_default_arc_goes_round_with_a_cue_for_each_phase_though_no_enemy_ever_dies)
{
    static const char *const phases[] = {"build", "peak", "fade", "relax", "calm", "build"};
    struct scenario *scenario = scenario_only("ambient", "");
    struct test_npc *stuck = scenario_add_npc(scenario, "thug", 20, 0);
    stuck->state = "combat";
    stuck->target = "p0";
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        RUN_UNTIL(scenario, 95, scenario_in_phase(scenario, phases[i]));
        assert_string_equal(scenario_last(scenario, "type=cue name=phase")->command.label,
                            phases[i]);
    }
    assert_int_equal(scenario_count(scenario, "type=cue name=phase"), COUNT_OF(phases));
}

TEST(an_arc_is_data_with_its_own_phases_exits_and_permissions)
{
    struct scenario *scenario = scenario_only(
        "ambient", "'arc': {'order': ['day', 'dusk', 'night'], 'phases': {"
                   "'day': {'max_s': 1000, 'spawners': {'ambient': 0}, 'exit': {'pick': 'night',"
                   "        'when': [{'input': 'value', 'name': 'hour', 'min': 22}]}},"
                   "'dusk': {}, 'night': {'wants_fight': true}}}");
    scenario_run(scenario, 100);
    assert_int_equal(scenario->commands.count, 0);
    assert_string_equal(text_at(scenario_verdict(scenario, "ambient", "phase"), "key"),
                        "arc.phases.day.spawners");
    scenario->frame_extra = "{'values': {'hour': 23}}";
    scenario_run(scenario, 1);
    assert_true(scenario_in_phase(scenario, "night"));
    assert_at_least(scenario_count(scenario, "type=spawn player=p0"), 1);
}

static size_t groups(const struct scenario *scenario)
{
    return scenario->session->world->actors.live_groups.count;
}

TEST(groups_split_and_merge_with_hysteresis_and_each_has_its_own_arc)
{
    struct scenario *scenario = scenario_only("ambient", "");
    struct test_player *other = scenario_add_player(scenario, 50, 0);
    const double steps[][2] = {{50, 1}, {90, 1}, {110, 2}, {70, 2}, {55, 1}, {500, 2}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        other->pos.x = steps[i][0];
        scenario_run(scenario, 1);
        assert_int_equal(groups(scenario), steps[i][1]);
    }
    scenario_override(scenario, "{'action': 'set_phase', 'phase': 'relax', 'player': 'p1'}");
    scenario_run(scenario, 1);
    assert_true(scenario_in_phase(scenario, "calm"));
    assert_string_equal(text_at(scenario->reply, "players.1.phase"), "relax");
    other->pos.x = 10;
    scenario_run(scenario, 1);
    assert_true(scenario_in_phase(scenario, "relax")); /* an earned rest outlasts the merge */
}

TEST(a_stuck_attacker_does_not_keep_the_budget_from_later_fights)
{
    const char *const states[] = {"combat", "idle"};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        struct scenario *scenario =
            scenario_only("ambient", "'spawners': {'ambient': {'populations': null}}");
        struct test_npc *stuck = scenario_add_npc(scenario, "brute", 40, 10);
        stuck->state = states[i];
        scenario->fps = 2;
        scenario_run(scenario, 240);
        assert_at_least(scenario_count(scenario, "type=spawn player=p0"), 1);
    }
}

TEST(a_player_who_comes_back_brings_no_old_rest_into_anothers_fight)
{
    struct scenario *scenario = scenario_only("ambient", "");
    struct test_player *other = scenario_add_player(scenario, 1000, 0);
    scenario->fps = 2;
    scenario_run(scenario, 1);
    scenario_event(scenario, "{'type': 'player_died', 'player': 'p1'}");
    scenario_run(scenario, 5);
    other->absent = true;
    scenario_run(scenario, 130);
    RUN_UNTIL(scenario, 300, scenario_in_phase(scenario, "build"));
    other->absent = false;
    other->pos.x = 5;
    scenario_run(scenario, 2);
    assert_true(scenario_in_phase(scenario, "build"));
}

TEST(a_bystander_who_never_joins_does_not_keep_the_first_encounter_away)
{
    struct scenario *scenario = scenario_only("ambient", "");
    scenario_add_npc(scenario, "brute", 75, 0)->extra = "{'tags': ['scripted']}";
    RUN_UNTIL(scenario, 120, scenario_count(scenario, "type=spawn player=p0") > 0);
}

TEST(a_player_who_keeps_dying_elsewhere_does_not_keep_another_at_rest)
{
    struct scenario *scenario = scenario_only("ambient", "");
    struct test_player *other = scenario_add_player(scenario, 0, 0);
    for (int i = 0; i < 6; i++) {
        other->pos.x = 1000;
        scenario_run(scenario, 5);
        scenario_event(scenario, "{'type': 'player_died', 'player': 'p1'}");
        scenario_run(scenario, 2);
        other->pos.x = 5;
        scenario_run(scenario, 8);
    }
    assert_at_least(scenario_count(scenario, "type=spawn player=p0"), 1);
}

TEST(a_death_earns_a_rest_though_its_frame_no_longer_lists_the_player)
{
    struct scenario *scenario = scenario_only("ambient", "");
    RUN_UNTIL(scenario, 120, scenario_in_phase(scenario, "build"));
    scenario->players[0].absent = true;
    scenario_event(scenario, "{'type': 'player_died', 'player': 'p0'}");
    scenario_run(scenario, 3);
    scenario->players[0].absent = false;
    scenario_run(scenario, 0);
    assert_false(scenario_in_phase(scenario, "build"));
}

TEST(nothing_is_decided_before_the_first_complete_frame_and_nothing_is_lost)
{
    struct scenario *scenario = scenario_only("notoriety", "");
    scenario->frame_extra = "{'partial': true}";
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 10);
    assert_int_equal(scenario->commands.count, 0);
    scenario->frame_extra = NULL;
    RUN_UNTIL(scenario, 30, scenario_count(scenario, "type=spawn") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_same_seed_and_frames_give_the_same_commands_in_whatever_order_npcs_are_listed),
        cmocka_unit_test(
            the_same_play_at_2_10_and_60_frames_a_second_gives_close_meters_and_counts),
        cmocka_unit_test(a_ten_minute_gap_brings_no_burst),
        cmocka_unit_test(
            winning_earns_a_rest_even_if_the_crimes_go_on_and_they_are_answered_after_it),
        cmocka_unit_test(large_encounters_from_different_spawners_do_not_land_together),
        cmocka_unit_test(
            the_default_arc_goes_round_with_a_cue_for_each_phase_though_no_enemy_ever_dies),
        cmocka_unit_test(an_arc_is_data_with_its_own_phases_exits_and_permissions),
        cmocka_unit_test(groups_split_and_merge_with_hysteresis_and_each_has_its_own_arc),
        cmocka_unit_test(a_stuck_attacker_does_not_keep_the_budget_from_later_fights),
        cmocka_unit_test(a_player_who_comes_back_brings_no_old_rest_into_anothers_fight),
        cmocka_unit_test(a_bystander_who_never_joins_does_not_keep_the_first_encounter_away),
        cmocka_unit_test(a_player_who_keeps_dying_elsewhere_does_not_keep_another_at_rest),
        cmocka_unit_test(a_death_earns_a_rest_though_its_frame_no_longer_lists_the_player),
        cmocka_unit_test(nothing_is_decided_before_the_first_complete_frame_and_nothing_is_lost),
    };
    return cmocka_run_group_tests_name("time", tests, NULL, NULL);
}

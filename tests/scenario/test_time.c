/* Game time, arcs, groups and determinism. */
#include "tests/support/stage.h"

static void assert_same_commands(const struct stage *a, const struct stage *b)
{
    assert_int_equal(a->commands.count, b->commands.count);
    FOR_EACH (const struct cued, cued, &a->commands)
        assert_memory_equal(cued, b->commands.items[cued_index], sizeof *cued);
}

static void win_and_shuffle(struct stage *stage)
{
    stage_win_fights(stage);
    if (stage->npcs.count)
        list_push_in(test_arena(), &stage->npcs, list_take(&stage->npcs, 0));
}

static struct stage *play(const char *seed, void (*each_frame)(struct stage *))
{
    struct stage *stage = stage_city("");
    stage_open(stage, quoted("{'seed': %s}", seed));
    stage->each_frame = each_frame;
    stage->players[0].velocity.x = 4;
    stage_run(stage, 20);
    stage_crime(stage, "murder");
    stage_run(stage, 140);
    return stage;
}

TEST(the_same_seed_and_frames_give_the_same_commands_in_whatever_order_npcs_are_listed)
{
    struct stage *first = play("7", stage_win_fights);
    assert_at_least((double)first->commands.count, 80);
    assert_same_commands(first, play("'7'", win_and_shuffle));
    const struct cued *opening = first->commands.items[0];
    const struct cued *otherwise = play("8", stage_win_fights)->commands.items[0];
    assert_false(vec_within(opening->command.pos, otherwise->command.pos, 0.01));
}

struct measures {
    double intensity, tension;
    int spawned;
    uint64_t luck;
};

/* Three thugs are near from 2 s to 40 s, and hurt the player from 20 s to 30 s. */
static void scripted_fight(struct stage *stage)
{
    stage_win_fights(stage);
    stage->players[0].health = 100 - 6 * clamp(stage->time_s - 20, 0, 10);
    FOR_EACH (struct extra, npc, &stage->npcs)
        if (!npc->spawner[0])
            npc->pos.x = stage->time_s >= 2 && stage->time_s < 40 ? 12 : 900;
}

static struct measures measure_at(double fps)
{
    struct stage *stage = stage_only(
        "ambient", "'spawners': {'ambient': {'encounters': {'ambush': {'roster': ['swat']}}}}");
    struct rng rng = {1};
    struct measures measures = {0};
    for (int i = 0; i < 3; i++)
        stage_add_npc(stage, "thug", 900, i)->state = "alert";
    stage->each_frame = scripted_fight;
    while (stage->time_s < 240) {
        stage->fps = rng_unit(&rng) < 0.2 ? fps / 2 : fps; /* a dropped frame */
        stage_run(stage, 0);
        measures.intensity = greater(measures.intensity, stage_meter(stage, "intensity"));
        if (stage->time_s < 15)
            measures.tension = stage_meter(stage, "tension");
    }
    measures.spawned = stage_count(stage, "type=spawn");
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
    struct stage *stage = stage_city("");
    stage->each_frame = stage_win_fights;
    stage_crime(stage, "murder");
    RUN_UNTIL(stage, 120, stage_in_phase(stage, "relax"));
    double before_s = stage->time_s;
    stage->time_s += 600;
    stage_run(stage, 5);
    assert_true(stage_in_phase(stage, "relax"));
    assert_int_equal(stage_count_since(stage, before_s, "type=spawn player=p0"), 0);
    assert_at_most(stage_count_since(stage, before_s, ""), 2);
}

static void keep_offending(struct stage *stage)
{
    stage_win_fights(stage);
    stage_crime(stage, "theft");
}

TEST(winning_earns_a_rest_even_if_the_crimes_go_on_and_they_are_answered_after_it)
{
    struct stage *stage = stage_city("");
    stage->each_frame = keep_offending;
    RUN_UNTIL(stage, 120, stage_in_phase(stage, "fade"));
    double rest_s = stage->time_s;
    RUN_UNTIL(stage, 120, stage_in_phase(stage, "calm"));
    assert_at_least(stage->time_s - rest_s, 25);
    assert_int_equal(stage_count_since(stage, rest_s, "type=spawn player=p0"), 0);
    assert_int_equal(stage_count_since(stage, rest_s, "type=order name=engage"), 0);
    RUN_UNTIL(stage, 30,
              stage_count_since(stage, rest_s, "type=spawn spawner=notoriety player=p0") > 0);
}

TEST(large_encounters_from_different_spawners_do_not_land_together)
{
    struct stage *stage =
        stage_city("'pacing': {'threat': 8}, 'spawners': {'ambient': {'populations': null}}");
    RUN_UNTIL(stage, 120, stage_count(stage, "type=spawn spawner=ambient player=p0") > 0);
    double landed_s = stage->time_s;
    stage_kill_some(stage, NULL, 99);
    stage_crime(stage, "murder");
    RUN_UNTIL(stage, 30, stage_count(stage, "type=spawn spawner=notoriety") > 0);
    assert_at_least(stage->time_s - landed_s, 12);
    assert_non_null(stage_verdict(stage, "notoriety", "spacing"));
}

TEST(the_default_arc_goes_round_with_a_cue_for_each_phase_though_no_enemy_ever_dies)
{
    static const char *const phases[] = {"build", "peak", "fade", "relax", "calm", "build"};
    struct stage *stage = stage_only("ambient", "");
    struct extra *stuck = stage_add_npc(stage, "thug", 20, 0);
    stuck->state = "combat";
    stuck->target = "p0";
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        RUN_UNTIL(stage, 95, stage_in_phase(stage, phases[i]));
        assert_string_equal(stage_last(stage, "type=cue name=phase")->command.label, phases[i]);
    }
    assert_int_equal(stage_count(stage, "type=cue name=phase"), COUNT_OF(phases));
}

TEST(an_arc_is_data_with_its_own_phases_exits_and_permissions)
{
    struct stage *stage = stage_only(
        "ambient", "'arc': {'order': ['day', 'dusk', 'night'], 'phases': {"
                   "'day': {'max_s': 1000, 'spawners': {'ambient': 0}, 'exit': {'pick': 'night',"
                   "        'when': [{'input': 'value', 'name': 'hour', 'min': 22}]}},"
                   "'dusk': {}, 'night': {'wants_fight': true}}}");
    stage_run(stage, 100);
    assert_int_equal(stage->commands.count, 0);
    assert_string_equal(text_at(stage_verdict(stage, "ambient", "phase"), "key"),
                        "arc.phases.day.spawners");
    stage->frame_extra = "{'values': {'hour': 23}}";
    stage_run(stage, 1);
    assert_true(stage_in_phase(stage, "night"));
    assert_at_least(stage_count(stage, "type=spawn player=p0"), 1);
}

static size_t groups(const struct stage *stage)
{
    return stage->game->world->actors.live_groups.count;
}

TEST(groups_split_and_merge_with_hysteresis_and_each_has_its_own_arc)
{
    struct stage *stage = stage_only("ambient", "");
    struct actor *other = stage_add_player(stage, 50, 0);
    const double steps[][2] = {{50, 1}, {90, 1}, {110, 2}, {70, 2}, {55, 1}, {500, 2}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        other->pos.x = steps[i][0];
        stage_run(stage, 1);
        assert_int_equal(groups(stage), steps[i][1]);
    }
    stage_override(stage, "{'action': 'set_phase', 'phase': 'relax', 'player': 'p1'}");
    stage_run(stage, 1);
    assert_true(stage_in_phase(stage, "calm"));
    assert_string_equal(text_at(stage->reply, "players.1.phase"), "relax");
    other->pos.x = 10;
    stage_run(stage, 1);
    assert_true(stage_in_phase(stage, "relax")); /* an earned rest outlasts the merge */
}

TEST(a_stuck_attacker_does_not_keep_the_budget_from_later_fights)
{
    const char *const states[] = {"combat", "idle"};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        struct stage *stage =
            stage_only("ambient", "'spawners': {'ambient': {'populations': null}}");
        struct extra *stuck = stage_add_npc(stage, "brute", 40, 10);
        stuck->state = states[i];
        stage->fps = 2;
        stage_run(stage, 240);
        assert_at_least(stage_count(stage, "type=spawn player=p0"), 1);
    }
}

TEST(a_player_who_comes_back_brings_no_old_rest_into_anothers_fight)
{
    struct stage *stage = stage_only("ambient", "");
    struct actor *other = stage_add_player(stage, 1000, 0);
    stage->fps = 2;
    stage_run(stage, 1);
    stage_event(stage, "{'type': 'player_died', 'player': 'p1'}");
    stage_run(stage, 5);
    other->absent = true;
    stage_run(stage, 130);
    RUN_UNTIL(stage, 300, stage_in_phase(stage, "build"));
    other->absent = false;
    other->pos.x = 5;
    stage_run(stage, 2);
    assert_true(stage_in_phase(stage, "build"));
}

TEST(a_bystander_who_never_joins_does_not_keep_the_first_encounter_away)
{
    struct stage *stage = stage_only("ambient", "");
    stage_add_npc(stage, "brute", 75, 0)->extra = "{'tags': ['scripted']}";
    RUN_UNTIL(stage, 120, stage_count(stage, "type=spawn player=p0") > 0);
}

TEST(a_player_who_keeps_dying_elsewhere_does_not_keep_another_at_rest)
{
    struct stage *stage = stage_only("ambient", "");
    struct actor *other = stage_add_player(stage, 0, 0);
    for (int i = 0; i < 6; i++) {
        other->pos.x = 1000;
        stage_run(stage, 5);
        stage_event(stage, "{'type': 'player_died', 'player': 'p1'}");
        stage_run(stage, 2);
        other->pos.x = 5;
        stage_run(stage, 8);
    }
    assert_at_least(stage_count(stage, "type=spawn player=p0"), 1);
}

TEST(a_death_earns_a_rest_though_its_frame_no_longer_lists_the_player)
{
    struct stage *stage = stage_only("ambient", "");
    RUN_UNTIL(stage, 120, stage_in_phase(stage, "build"));
    stage->players[0].absent = true;
    stage_event(stage, "{'type': 'player_died', 'player': 'p0'}");
    stage_run(stage, 3);
    stage->players[0].absent = false;
    stage_run(stage, 0);
    assert_false(stage_in_phase(stage, "build"));
}

TEST(nothing_is_decided_before_the_first_complete_frame_and_nothing_is_lost)
{
    struct stage *stage = stage_only("notoriety", "");
    stage->frame_extra = "{'partial': true}";
    stage_crime(stage, "murder");
    stage_run(stage, 10);
    assert_int_equal(stage->commands.count, 0);
    stage->frame_extra = NULL;
    RUN_UNTIL(stage, 30, stage_count(stage, "type=spawn") > 0);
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

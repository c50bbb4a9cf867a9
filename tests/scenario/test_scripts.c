/* Overrides, scripted NPCs, protected players, saves and reloads. */
#include "engine/save.h"
#include "tests/support/stage.h"

#define ATTACK "type=spawn player=p0"

TEST(a_suspension_ends_by_resume_or_by_itself)
{
    struct stage *stage = stage_city("");
    stage_override(stage, "{'action': 'suspend', 'duration_s': 100}");
    stage_run(stage, 99);
    assert_int_equal(stage_count(stage, "type=spawn"), 0);
    assert_non_null(stage_verdict(stage, "ambient", "suspended"));
    RUN_UNTIL(stage, 2, stage_count(stage, "type=spawn") > 0);

    stage = stage_city("");
    stage_override(stage, "{'action': 'suspend'}");
    stage_override(stage, "{'action': 'resume', 'spawner': 'notoriety'}");
    stage_crime(stage, "murder");
    stage_run(stage, 20);
    assert_at_least(stage_count(stage, "spawner=notoriety"), 1);
    assert_int_equal(stage_count(stage, "spawner=ambient"), 0);
    stage_override(stage, "{'action': 'resume'}");
    RUN_UNTIL(stage, 1, stage_count(stage, "spawner=ambient") > 0);
}

TEST(a_suspension_can_be_for_one_player)
{
    struct stage *stage = stage_only("ambient", "");
    stage_add_player(stage, 0, 5);
    stage_override(stage, "{'action': 'suspend', 'player': 'p0'}");
    RUN_UNTIL(stage, 120, stage_count(stage, "type=spawn player=p1") > 0);
    assert_int_equal(stage_count(stage, ATTACK), 0);
}

TEST(a_phase_is_held_for_its_duration)
{
    struct stage *stage = stage_city("");
    stage_override(stage, "{'action': 'set_phase', 'phase': 'relax', 'duration_s': 200}");
    stage_run(stage, 199);
    assert_int_equal(stage_count(stage, "name=phase"), 1);
    RUN_UNTIL(stage, 5, stage_in_phase(stage, "calm"));
}

static int first_wave(const char *open, const char *override)
{
    struct stage *stage = stage_only("notoriety", "'pacing': {'threat': 4}");
    stage_open(stage, open);
    assert_null(stage_override(stage, override));
    stage_crime(stage, "assault");
    RUN_UNTIL(stage, 30, stage_count(stage, ATTACK) > 0);
    return stage_count(stage, ATTACK);
}

TEST(difficulty_scales_encounters)
{
    assert_int_equal(first_wave("{'difficulty': 0}", "{'action': 'resume'}"), 4);
    assert_int_equal(first_wave("{'difficulty': 2}", "{'action': 'resume'}"), 8);
    assert_int_equal(first_wave("{'difficulty': 2}", "{'action': 'set_difficulty', 'value': 0.5}"),
                     2);
    assert_int_equal(
        first_wave("{}", "{'action': 'set_difficulty', 'value': 3, 'spawner': 'notoriety'}"), 12);
    assert_int_equal(first_wave("{}", "{'action': 'set_difficulty', 'value': 3, 'duration_s': 1}"),
                     4);
}

TEST(a_bad_override_names_its_fault_and_changes_nothing)
{
    struct stage *stage = stage_city("");
    stage_run(stage, 1);
    const char *const cases[][2] = {
        {"{'action': 'explode'}", "action must be one of"},
        {"{'action': 'set_phase', 'phase': 'panic'}", "no phase \"panic\""},
        {"{'action': 'set_notoriety', 'value': 4}", "no notoriety level"},
        {"{'action': 'set_notoriety'}", "value must be given"},
        {"{'action': 'start_encounter', 'name': 'party'}", "no encounter \"party\""},
        {"{'action': 'suspend', 'player': 'p9'}", "no player \"p9\""},
        {"{'action': 'suspend', 'spawner': 'moon'}", "no spawner \"moon\""},
        {"{'action': 'suspend', 'duration_s': -1}", "duration_s must be"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(stage_override(stage, cases[i][0]), cases[i][1]);
    assert_int_equal(stage->game->world->actors.overrides.count, 0);
}

TEST(a_scripted_npc_counts_and_gets_no_command)
{
    struct stage *stage = stage_only("notoriety", "'pacing': {'threat': 4}");
    for (int i = 0; i < 3; i++)
        stage_add_npc(stage, "cop", 30, i)->extra = "{'tags': ['scripted']}";
    stage_crime(stage, "assault");
    stage_run(stage, 15);
    assert_int_equal(stage_count(stage, ATTACK), 1);
    assert_int_equal(stage_count(stage, "type=order"), 0);
}

TEST(a_protected_player_is_never_targeted)
{
    struct stage *stage = stage_city("");
    stage->players[0].extra = "{'tags': ['Protected']}";
    stage_add_player(stage, 0, 5);
    stage->each_frame = stage_win_fights;
    stage_crime(stage, "murder");
    stage_run(stage, 200);
    assert_at_least(stage_count(stage, "type=spawn player=p1"), 3);
    assert_int_equal(stage_count(stage, ATTACK) + stage_count(stage, "type=order player=p0"), 0);
}

/* Wanted, with seven of the docks' thugs dead. */
static struct stage *midway(void)
{
    struct stage *stage = stage_city("'spawners': {'ambient': null}");
    stage->players[0].pos.x = 540;
    RUN_UNTIL(stage, 10, stage_alive(stage, "thug") == 10);
    stage_kill_some(stage, "thug", 7);
    stage_crime(stage, "murder");
    stage_run(stage, 1);
    return stage;
}

static const char *save_of(const struct stage *stage)
{
    char *save = save_write(stage->game);
    const char *copy = arena_text(test_arena(), save);
    free(save);
    return copy;
}

TEST(a_save_opens_in_another_world_under_an_edited_config)
{
    const char *save = save_of(midway());
    struct stage *stage =
        stage_city("'archetypes': {'aardvark': {'extends': 'thug'}}, 'spawners': {'ambient': null,"
                   "'flashpoint': {'sites': {'alley': {'extends': 'docks', 'pos': [9000, 0, 0]},"
                   "'docks': {'garrison': {'thug': 12}}}}}");
    stage_open(stage, quoted("{'save': '%s'}", save));
    stage->players[0].pos.x = 540;
    stage_run(stage, 10);
    assert_int_equal(stage_meter(stage, "notoriety"), 1);
    assert_int_equal(stage_alive(stage, "thug"), 5);
    assert_int_equal(stage_count(stage, "npc=d1"), 0);
}

TEST(opening_keeps_the_world_and_a_reset_forgets_it)
{
    struct stage *stage = midway();
    stage_open(stage, "{}");
    stage->time_s = 0;
    stage->commands.count = 0;
    stage_run(stage, 3);
    assert_int_equal(stage_meter(stage, "notoriety"), 1);
    assert_int_equal(stage_count(stage, "type=spawn spawner=flashpoint"), 0);
    stage_open(stage, "{'reset': true}");
    stage->npcs.count = 0;
    stage_run(stage, 3);
    assert_int_equal(stage_meter(stage, "notoriety"), 0);
    assert_int_equal(stage_alive(stage, "thug"), 10);
}

TEST(a_damaged_save_is_refused_and_changes_nothing)
{
    struct stage *stage = midway();
    const char *save = save_of(stage);
    for (size_t at = 0; at + 1 < strlen(save); at += 37) {
        char *damaged = arena_text(test_arena(), save);
        if (at % 2)
            damaged[at] = '\0';
        else
            damaged[at] = damaged[at] == 'A' ? 'B' : 'A';
        struct fault fault = {0};
        assert_false(game_open(stage->game, &(struct request){.save = damaged}, "x", &fault));
        assert_string_equal(fault.code, "bad_save");
    }
    assert_string_equal(save_of(stage), save);
}

TEST(deleting_archetypes_sites_and_spawners_in_mid_fight_harms_nothing)
{
    struct stage *stage = midway();
    stage->players[0].facing.x = -1;
    stage_reload(stage,
                 "{'extends': 'city', 'archetypes': {'brute': null}, 'spawners': {'ambient': null,"
                 "'flashpoint': {'sites': {'docks': {'garrison': {'brute': null}}}}}}");
    stage_run(stage, 5);
    assert_int_equal(stage_alive(stage, "thug"), 3);
    assert_int_equal(stage_alive(stage, "brute"), 0);
    stage_reload(stage, "{}");
    stage_run(stage, 5);
    assert_int_equal(stage_meter(stage, "notoriety"), 0);
    assert_int_equal(stage_alive(stage, "thug"), 0);
    stage_reload(stage, "{'extends': 'city', 'spawners': {'ambient': null}}");
    stage_run(stage, 10);
    assert_int_equal(stage_alive(stage, "thug"), 3);
}

TEST(an_override_waits_for_its_player_to_appear)
{
    struct stage *stage = stage_city("");
    stage->players[0].absent = true;
    stage_override(stage, "{'action': 'set_notoriety', 'value': 2, 'player': 'p0'}");
    stage_run(stage, 5);
    stage->players[0].absent = false;
    stage_run(stage, 0);
    assert_int_equal(stage_meter(stage, "notoriety"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suspension_ends_by_resume_or_by_itself),
        cmocka_unit_test(a_suspension_can_be_for_one_player),
        cmocka_unit_test(a_phase_is_held_for_its_duration),
        cmocka_unit_test(difficulty_scales_encounters),
        cmocka_unit_test(a_bad_override_names_its_fault_and_changes_nothing),
        cmocka_unit_test(a_scripted_npc_counts_and_gets_no_command),
        cmocka_unit_test(a_protected_player_is_never_targeted),
        cmocka_unit_test(a_save_opens_in_another_world_under_an_edited_config),
        cmocka_unit_test(opening_keeps_the_world_and_a_reset_forgets_it),
        cmocka_unit_test(a_damaged_save_is_refused_and_changes_nothing),
        cmocka_unit_test(deleting_archetypes_sites_and_spawners_in_mid_fight_harms_nothing),
        cmocka_unit_test(an_override_waits_for_its_player_to_appear),
    };
    return cmocka_run_group_tests_name("scripts", tests, NULL, NULL);
}

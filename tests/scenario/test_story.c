/* The story: each fight's height, the rests, difficulty, and what is sent to reach the height. */
#include "lib/replies.h"
#include "lib/save.h"
#include "tests/support/duel.h"
#include "tests/support/edit.h"

#define ATTACK "type=spawn player=p0"
#define AMBUSHES "'spawners': {'ambient': {'populations': null}}"

static struct scenario *ambushed(struct duel *duel, const char *more)
{
    return duel_begin(duel,
                      scenario_only("ambient", quoted(AMBUSHES "%s%s", more[0] ? ", " : "", more)));
}

static double wanted(const struct scenario *scenario)
{
    return scenario_meter(scenario, "target_intensity");
}

static double share_on_target(const struct duel *duel, size_t from)
{
    int on_target = 0;
    FOR_EACH (const struct duel_fight, fight, &duel->fights)
        on_target += fight_index >= from && fabs(fight->peak - fight->wanted) <= 0.1;
    return on_target / (double)(duel->fights.count - from);
}

static double wanted_at(struct scenario *scenario, double time_s)
{
    scenario->fps = 1;
    scenario_run(scenario, time_s - scenario->time_s);
    return wanted(scenario);
}

TEST(the_story_is_joined_by_lines_and_stays_level_or_starts_over)
{
    for (int repeats = 0; repeats <= 1; repeats++) {
        struct scenario *scenario =
            scenario_only("", quoted("'story': {'peaks': [[0, 0.3], [100, 0.7]], 'repeats': %s}",
                                     repeats ? "true" : "false"));
        assert_near(wanted_at(scenario, 50), 0.5, 0.01);
        assert_near(wanted_at(scenario, 125), repeats ? 0.4 : 0.7, 0.01);
    }
}

TEST(the_story_goes_on_across_level_loads_and_saves_and_a_reset_begins_it_again)
{
    const char *story = "'story': {'peaks': [[0, 0.3], [100, 0.7]], 'repeats': false}";
    struct scenario *scenario = scenario_only("", story);
    wanted_at(scenario, 25);
    scenario_open(scenario, "{}");
    scenario->time_s = 0;
    assert_near(wanted_at(scenario, 25), 0.5, 0.015);
    char *save = save_write(scenario->session);
    struct scenario *other = scenario_only("", story);
    scenario_open(other, quoted("{'save': '%s'}", save));
    free(save);
    assert_near(wanted_at(other, 25), 0.6, 0.02);
    scenario_open(other, "{'reset': true}");
    other->time_s = 0;
    assert_near(wanted_at(other, 2), 0.3, 0.015);
}

TEST(the_story_can_follow_a_value_and_says_so_if_none_comes)
{
    struct scenario *scenario =
        scenario_only("", "'story': {'follows': 'progress', 'peaks': [[0, 0.3], [1, 0.7]]}");
    scenario_frame(scenario);
    assert_contains(text_at(scenario->reply, "warnings.0"), "\"progress\"");
    scenario->frame_extra = "{'values': {'progress': 0.5}}";
    assert_near(wanted_at(scenario, 5), 0.5, 1e-6);
    scenario->players[0].extra = "{'values': {'progress': 1}}";
    assert_near(wanted_at(scenario, 10), 0.7, 1e-6);
    scenario->players[0].extra = "{'values': {'progress': 'late'}}";
    RUN_UNTIL(scenario, 120, json_array_size(json_object_get(scenario->reply, "warnings")) > 0);
    assert_contains(text_at(scenario->reply, "warnings.0"), "must be a number");
}

TEST(the_story_waits_while_nobody_plays)
{
    struct scenario *scenario =
        scenario_only("", "'story': {'peaks': [[0, 0.3], [100, 0.7]], 'repeats': false}");
    wanted_at(scenario, 25);
    scenario->players[0].absent = true;
    scenario_run(scenario, 300);
    scenario->players[0].absent = false;
    assert_near(wanted_at(scenario, 350), 0.5, 0.03);
}

TEST(a_fight_keeps_the_height_at_which_it_began)
{
    struct duel duel = {.kill_s = {2}};
    struct scenario *scenario =
        ambushed(&duel, "'story': {'follows': 'day', 'peaks': [[1, 0.4], [2, 0.6]]}");
    scenario->frame_extra = "{'values': {'day': 1}}";
    RUN_UNTIL(scenario, 120, duel.current.began_s > 0);
    scenario_run(scenario, 1);
    scenario->frame_extra = "{'values': {'day': 2}}";
    scenario_run(scenario, 5);
    assert_near(wanted(scenario), 0.4, 1e-6);
    duel_fight(scenario, 1);
    scenario_run(scenario, 1);
    assert_near(wanted(scenario), 0.6, 1e-6);
}

TEST(weak_and_strong_players_live_the_same_story)
{
    const double kills_s[] = {3, 1.5, 0.6};
    for (size_t i = 0; i < COUNT_OF(kills_s); i++) {
        struct duel duel = {.kill_s = {kills_s[i]}};
        struct scenario *scenario = ambushed(
            &duel, "'story': {'peaks': [[0, 0.3], [420, 0.7], [480, 0.3]], 'repeats': true}");
        duel_fight(scenario, 20);
        assert_at_least(share_on_target(&duel, 1), 0.85);
    }
}

static double settled_peak(const char *config)
{
    struct duel duel = {.kill_s = {1.5}};
    struct scenario *scenario =
        duel_begin(&duel, scenario_new(quoted("{'extends': 'city', " AMBUSHES ", %s}", config)));
    return duel_fight(scenario, 6)->peak;
}

TEST(a_target_for_the_phases_or_for_the_load_replaces_an_inherited_story)
{
    assert_near(settled_peak("'arc': {'phases': {'build': {'target_intensity': 0.25}}}"), 0.25,
                0.1);
    assert_near(settled_peak("'arc': {'phases': {'peak': {'target_intensity': 0.65}}}"), 0.65, 0.1);
    assert_near(settled_peak("'learning': {'target_load': 0.1}"), 0.21, 0.1);
    assert_near(settled_peak("'learning': {'target_load': 0.5}"), 0.62, 0.1);
}

TEST(a_height_that_is_out_of_reach_still_gives_the_highest_fight_that_is_safe)
{
    double reachable = settled_peak("'story': {'peaks': [[0, 0.7]]}");
    assert_at_least(settled_peak("'story': {'peaks': [[0, 0.95]]}"), reachable - 0.03);
}

static const char *problems_with(const char *keys, bool valid)
{
    const char *text = edit_text(edit_parse(quoted("{'extends': 'city', %s}", keys)));
    return problems_in(text, strlen(text), valid);
}

TEST(a_target_that_cannot_act_draws_a_warning_and_a_bad_story_an_error)
{
    const char *const warned[][2] = {
        {"'story': {'repeats': true}, 'arc': {'phases': {'build': {'target_intensity': 0.5}}}",
         "the story sets"},
        {"'story': {'repeats': true}, 'learning': {'target_load': 0.3}", "the story sets"},
        {"'arc': {'phases': {'relax': {'target_intensity': 0.2}}}", "no fight is wanted"},
        {"'arc': {'phases': {'build': {'target_intensity': 0.3}, 'peak': {'target_intensity': "
         "0.6}}}",
         "asks for 0.6"},
        {"'story': {'peaks': [[0, 1]]}", "nearly all"},
        {"'story': {'rests_s': [[0, 5000]]}", "add up to only"},
    };
    for (size_t i = 0; i < COUNT_OF(warned); i++)
        assert_contains(problems_with(warned[i][0], true), warned[i][1]);
    assert_string_equal(problems_with("'arc': {'phases': {'calm': {'target_intensity': 0.2, "
                                      "'exit': {'when': [{'input': 'over_target', 'min': 0}]}}}}",
                                      true),
                        "");
    assert_contains(problems_with("'story': {'peaks': [[9, 0.3], [5, 0.5]]}", false),
                    "story.peaks[1]");
    assert_contains(problems_with("'story': {'peaks': [[0, 45]]}", false), "from 0 to 1");
    assert_contains(problems_with("'story': {'peaks': []}", false), "story.peaks");
}

static double gap_before_s(const struct duel *duel, size_t index)
{
    const struct duel_fight *before = duel->fights.items[index - 1];
    return ((const struct duel_fight *)duel->fights.items[index])->began_s - before->ended_s;
}

TEST(the_quiet_after_a_fight_lasts_as_long_as_the_story_says)
{
    const double rests_s[] = {30, 75, 240};
    for (size_t i = 0; i < COUNT_OF(rests_s); i++) {
        struct duel duel = {.kill_s = {1.5}};
        duel_fight(ambushed(&duel, quoted("'story': {'rests_s': [[0, %g]]}", rests_s[i])), 4);
        for (size_t fight = 1; fight < 4; fight++)
            assert_near(gap_before_s(&duel, fight), rests_s[i], 5);
    }
}

TEST(a_phase_draws_its_length_from_its_range)
{
    struct scenario *scenario = scenario_only(
        "",
        "'arc': {'order': ['a', 'b'], 'phases': {'a': {'max_s': [10, 30]}, 'b': {'max_s': 1}}}");
    struct span lengths_s = {NO_BOUND, 0};
    scenario->fps = 2;
    for (int i = 0; i < 30; i++) {
        RUN_UNTIL(scenario, 40, scenario->reply && scenario_in_phase(scenario, "b"));
        RUN_UNTIL(scenario, 5, scenario_in_phase(scenario, "a"));
        double began_s = scenario->time_s;
        RUN_UNTIL(scenario, 40, scenario_in_phase(scenario, "b"));
        lengths_s = (struct span){lesser(lengths_s.low, scenario->time_s - began_s),
                                  greater(lengths_s.high, scenario->time_s - began_s)};
    }
    assert_between(lengths_s.low, 10, 14);
    assert_between(lengths_s.high, 26, 30.5);
}

TEST(the_default_story_has_skirmishes_climaxes_and_uneven_gaps)
{
    struct duel duel = {.kill_s = {1.5}};
    duel_fight(ambushed(&duel, "'story': null"), 30);
    struct span peaks = {1, 0};
    struct span gaps_s = {NO_BOUND, 0};
    for (size_t i = 2; i < duel.fights.count; i++) {
        const struct duel_fight *fight = duel.fights.items[i];
        peaks = (struct span){lesser(peaks.low, fight->peak), greater(peaks.high, fight->peak)};
        gaps_s = (struct span){lesser(gaps_s.low, gap_before_s(&duel, i)),
                               greater(gaps_s.high, gap_before_s(&duel, i))};
    }
    assert_at_least(peaks.high - peaks.low, 0.3);
    assert_at_least(gaps_s.high / gaps_s.low, 2.5);
}

TEST(an_easy_game_has_gentler_fights_and_no_more_of_them)
{
    const double difficulties[] = {0.5, 1, 1.6};
    double peaks[3] = {0};
    double lengths_s[3];
    for (int i = 0; i < 3; i++) {
        struct duel duel = {.kill_s = {1.5}};
        struct scenario *scenario = ambushed(&duel, "");
        scenario_open(scenario, quoted("{'difficulty': %g}", difficulties[i]));
        lengths_s[i] = duel_fight(scenario, 30)->ended_s;
        FOR_EACH (const struct duel_fight, fight, &duel.fights)
            peaks[i] += fight->peak / 30;
        assert_at_least(share_on_target(&duel, 2), 0.85);
    }
    assert_at_least(peaks[1] - peaks[0], 0.12);
    assert_at_least(peaks[2] - peaks[1], 0.12);
    assert_at_least(lengths_s[0], lengths_s[1]);
}

TEST(a_fight_that_falls_short_gets_a_few_announced_reinforcements_and_no_drip)
{
    struct duel duel = {.kill_s = {0.05}};
    struct scenario *scenario =
        ambushed(&duel, "'pacing': {'top_ups': 3}, 'learning': {'max_scale': 1}");
    assert_int_equal(duel_fight(scenario, 1)->batches, 4);
    assert_int_equal(scenario_count(scenario, "type=cue name=reinforcements player=p0"), 3);
    const struct timed_command *last = NULL;
    FOR_EACH (const struct timed_command, timed, &scenario->commands) {
        if (!command_matches(&timed->command, ATTACK))
            continue;
        if (last && timed->time_s != last->time_s)
            assert_at_least(timed->time_s - last->time_s, 3.99);
        if (last)
            assert_string_equal(timed->command.encounter, last->command.encounter);
        last = timed;
    }
}

TEST(the_law_reinforces_its_own_wave)
{
    struct duel duel = {.kill_s = {2}};
    struct scenario *scenario =
        duel_begin(&duel, scenario_only("notoriety", "'story': {'peaks': [[0, 0.7]]}"));
    scenario_crime(scenario, "assault");
    assert_near(duel_fight(scenario, 2)->peak, 0.7, 0.1);
    assert_at_least(scenario_count(scenario, "name=reinforcements"), 1);
}

TEST(a_novice_meets_the_large_enemy_at_a_climax_and_nobody_does_in_a_skirmish)
{
    for (int expert = 0; expert <= 1; expert++) {
        struct duel duel = {.kill_s = {expert ? 0.6 : 3.5}};
        struct scenario *scenario =
            ambushed(&duel, "'story': {'follows': 'act', 'peaks': [[0, 0.33], [1, 0.7]]}");
        scenario->frame_extra = "{'values': {'act': 0}}";
        duel_fight(scenario, 8);
        assert_int_equal(scenario_count(scenario, "type=spawn archetype=brute"), 0);
        scenario->frame_extra = "{'values': {'act': 1}}";
        for (int i = 0; i < 3; i++)
            assert_at_least(duel_fight(scenario, 1)->brutes, 1);
    }
}

TEST(in_a_party_a_novice_gets_what_they_get_alone_and_never_a_brute)
{
    struct duel duel = {.kill_s = {4, 0.4}};
    struct scenario *scenario = ambushed(&duel, "");
    struct test_player *expert = scenario_add_player(scenario, 0, 5000);
    scenario_run(scenario, 900);
    double alone = 0;
    for (int i = 0; i < 2; i++) {
        expert->absent = true;
        alone = greater(alone, duel_fight(scenario, 1)->threat[0]);
    }
    expert->absent = false;
    expert->pos.y = 8;
    double since_s = scenario->time_s;
    double novices = 0;
    double experts = 0;
    for (int i = 0; i < 10; i++) {
        novices += duel_fight(scenario, 1)->threat[0] / 10;
        experts +=
            ((const struct duel_fight *)duel.fights.items[duel.fights.count - 1])->threat[1] / 10;
    }
    assert_between(novices, alone / 2, alone * 1.4);
    assert_at_least(experts, 2 * novices);
    assert_int_equal(scenario_count_since(scenario, since_s, "archetype=brute player=p0"), 0);
    assert_at_least(scenario_count_since(scenario, since_s, "archetype=brute player=p1"), 1);
}

static double scale_of(const struct scenario *scenario)
{
    return number_at(kept(reply_world(scenario->session, true)), "players.0.learning.scale");
}

TEST(fights_that_traps_win_teach_nothing)
{
    struct duel duel = {.kill_s = {1.5}, .traps = true};
    struct scenario *scenario = ambushed(&duel, "");
    int first = duel_fight(scenario, 1)->opening;
    scenario_run(scenario, 1200);
    duel_fight(scenario, 1);
    assert_near(scale_of(scenario), 1, 1e-9);
    duel.traps = false;
    assert_int_equal(duel_fight(scenario, 1)->opening, first);
}

TEST(a_death_by_a_fall_in_mid_fight_teaches_nothing_and_earns_no_mercy)
{
    double scales[2];
    int openings[2];
    for (int falls = 0; falls <= 1; falls++) {
        struct duel duel = {.kill_s = {1}};
        struct scenario *scenario = ambushed(&duel, "");
        duel_fight(scenario, 6);
        RUN_UNTIL(scenario, 200, duel.current.began_s > 0);
        scenario_run(scenario, 1);
        if (falls) {
            scenario->players[0].health = scenario->players[0].shield = 0;
            scenario->each_frame = NULL;
            scenario_event(
                scenario,
                "{'type': 'damage', 'player': 'p0', 'amount': 150, 'source': 'environment'}");
            scenario_run(scenario, 1);
            scenario->npcs.count = 0;
            scenario->players[0].health = 100;
            duel_begin(&duel, scenario);
        }
        duel_fight(scenario, 1);
        scales[falls] = scale_of(scenario);
        openings[falls] = duel_fight(scenario, 1)->opening;
    }
    assert_near(scales[1], scales[0], 0.15 * scales[0]);
    assert_near(openings[1], openings[0], 1);
}

TEST(fights_shrink_to_the_ammunition_and_the_health_that_are_left)
{
    double threats[4];
    for (int i = 0; i < 4; i++) {
        struct duel duel = {.kill_s = {0.8}, .ammo_per_s = 8};
        struct scenario *scenario = ambushed(&duel, "'story': {'peaks': [[0, 0.55]]}");
        for (int fight = 0; fight < 6; fight++) {
            scenario->players[0].ammo = 200;
            duel_fight(scenario, 1);
        }
        scenario->players[0].ammo = i == 1 ? 30 : i == 2 ? 0 : 200;
        duel.no_healing = i == 3;
        if (duel.no_healing) {
            scenario->players[0].shield = 0;
            scenario->players[0].health = 40;
        }
        threats[i] = duel_fight(scenario, 1)->threat[0];
        assert_at_least(scenario->players[0].health, 2);
    }
    assert_at_most(threats[1], 0.75 * threats[0]);
    assert_near(threats[2], 1, 0);
    assert_at_most(threats[3], 0.75 * threats[0]);
}

TEST(a_player_whom_any_enemy_would_kill_is_spared_for_a_time)
{
    struct duel duel = {.kill_s = {2}};
    struct scenario *scenario = ambushed(&duel, "'pacing': {'spare_s': 300}");
    duel_fight(scenario, 4);
    duel.no_healing = true;
    scenario->players[0].shield = 0;
    scenario->players[0].health = 3;
    double since_s = scenario->time_s;
    scenario_run(scenario, 250);
    assert_int_equal(scenario_count_since(scenario, since_s, ATTACK), 0);
    RUN_UNTIL(scenario, 200, scenario_count_since(scenario, since_s, ATTACK) > 0);
}

TEST(a_crime_in_the_middle_of_a_fight_is_answered_before_the_rest)
{
    struct duel duel = {.kill_s = {2}};
    struct scenario *scenario = duel_begin(
        &duel, scenario_new("{'extends': 'city', " AMBUSHES ", 'story': {'rests_s': [[0, 200]]}}"));
    RUN_UNTIL(scenario, 120, duel.current.began_s > 0);
    scenario_run(scenario, 3);
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 60, scenario_count(scenario, "type=spawn spawner=notoriety") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_story_is_joined_by_lines_and_stays_level_or_starts_over),
        cmocka_unit_test(
            the_story_goes_on_across_level_loads_and_saves_and_a_reset_begins_it_again),
        cmocka_unit_test(the_story_can_follow_a_value_and_says_so_if_none_comes),
        cmocka_unit_test(the_story_waits_while_nobody_plays),
        cmocka_unit_test(a_fight_keeps_the_height_at_which_it_began),
        cmocka_unit_test(weak_and_strong_players_live_the_same_story),
        cmocka_unit_test(a_target_for_the_phases_or_for_the_load_replaces_an_inherited_story),
        cmocka_unit_test(a_height_that_is_out_of_reach_still_gives_the_highest_fight_that_is_safe),
        cmocka_unit_test(a_target_that_cannot_act_draws_a_warning_and_a_bad_story_an_error),
        cmocka_unit_test(the_quiet_after_a_fight_lasts_as_long_as_the_story_says),
        cmocka_unit_test(a_phase_draws_its_length_from_its_range),
        cmocka_unit_test(the_default_story_has_skirmishes_climaxes_and_uneven_gaps),
        cmocka_unit_test(an_easy_game_has_gentler_fights_and_no_more_of_them),
        cmocka_unit_test(a_fight_that_falls_short_gets_a_few_announced_reinforcements_and_no_drip),
        cmocka_unit_test(the_law_reinforces_its_own_wave),
        cmocka_unit_test(a_novice_meets_the_large_enemy_at_a_climax_and_nobody_does_in_a_skirmish),
        cmocka_unit_test(in_a_party_a_novice_gets_what_they_get_alone_and_never_a_brute),
        cmocka_unit_test(fights_that_traps_win_teach_nothing),
        cmocka_unit_test(a_death_by_a_fall_in_mid_fight_teaches_nothing_and_earns_no_mercy),
        cmocka_unit_test(fights_shrink_to_the_ammunition_and_the_health_that_are_left),
        cmocka_unit_test(a_player_whom_any_enemy_would_kill_is_spared_for_a_time),
        cmocka_unit_test(a_crime_in_the_middle_of_a_fight_is_answered_before_the_rest),
    };
    return cmocka_run_group_tests_name("story", tests, NULL, NULL);
}

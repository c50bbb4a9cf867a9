/* Which encounter, enemy and player a loss or a death is put down to. */
#include <unistd.h>

#include "tests/telemetry/scripted_play.h"

static struct running_daemon played;

static const char *thug(const char *id, int x, int health)
{
    return FORMAT("{'id': '%s', 'archetype': 'thug', 'pos': [%d, 0, 0], 'state': 'combat',"
                  " 'health': %d}",
                  id, x, health);
}

static void send_frame(double time_s, int health, const char *npcs, const char *events)
{
    ok(post_to(&played, "w", "frames",
               quoted("{'time': %g, 'players': [{'id': 'p1', 'pos': [0, 0, 0], 'health': %d}],"
                      " 'npcs': [%s], 'events': [%s]}",
                      time_s, health, npcs, events)));
}

static const char *damage(const char *source, int amount)
{
    return FORMAT("{'type': 'damage', 'player': 'p1', 'source': '%s', 'amount': %d}", source,
                  amount);
}

static json_t *stop_and_report(void)
{
    daemon_stop(&played);
    return json_at(lines_of(out_of(RUN_CTL("--json", "report", played.state_dir))), "0");
}

/* The second player is this far from the first, and is fought by a thug of their own. */
static json_t *play_of_two(int apart_m)
{
    played = daemon_start(play_config(""));
    for (int i = 0; i <= 5; i++)
        ok(post_to(&played, "w", "frames",
                   quoted("{'time': %d, 'players': [{'id': 'p1', 'pos': [0, 0, 0], 'health': %d},"
                          " {'id': 'p2', 'pos': [%d, 0, 0], 'health': %d}], 'npcs': [%s, %s]}",
                          i, 100 - 20 * i, -apart_m, 100 - 2 * i, thug("a", 1, 1),
                          thug("b", -apart_m, 1))));
    return json_at(stop_and_report(), "plays.0");
}

TEST(the_games_own_npcs_are_one_encounter_only_where_they_fight_together)
{
    json_t *encounters = json_at(play_of_two(5000), "encounters");
    assert_int_equal(json_array_size(encounters), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *encounter = json_array_get(encounters, i);
        assert_near(number_at(encounter, "npcs"), 1, 0);
        assert_int_equal(json_array_size(json_at(encounter, "players")), 1);
        assert_near(number_at(encounter, "deaths"),
                    text_equal(text_at(encounter, "players.0"), "p1"), 0);
    }
}

TEST(a_partys_fight_tells_what_it_cost_each_player_and_counts_once_in_fidelity)
{
    json_t *play = play_of_two(5);
    assert_int_equal(json_array_size(json_at(play, "encounters")), 1);
    assert_near(number_at(play, "encounters.0.spent.health"), 110, 0);
    assert_near(number_at(play, "encounters.0.by_player.0.spent.health"), 100, 0);
    assert_near(number_at(play, "encounters.0.by_player.1.spent.health"), 10, 0);
    assert_near(number_at(play, "encounters.0.by_player.1.peak_load"), 0.1, 0);
    assert_near(number_at(play, "encounters.0.by_player.1.deaths"), 0, 0);
    assert_near(number_at(play, "score.fights.fatal"), 1, 0);
    assert_int_equal(json_array_size(json_at(play, "fights.0.players")), 2);
}

static json_t *death_among_two_encounters(const char *events)
{
    played = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&played, "w");
    play_reach_site(&play);
    play.extra_npc = quoted("%s", thug("own", 530, 1));
    play_fight(&play, 3, 25, 0);
    play.events = quoted("[%s]", events);
    play_fight(&play, 1, 25, 0);
    return stop_and_report();
}

static void expect_deaths(const json_t *report, double of_garrison, double of_own)
{
    size_t index;
    const json_t *encounter;
    assert_int_equal(json_array_size(json_at(report, "plays.0.encounters")), 2);
    json_array_foreach (json_at(report, "plays.0.encounters"), index, encounter)
        assert_near(number_at(encounter, "deaths"),
                    text_equal(text_at(encounter, "id"), "e1") ? of_garrison : of_own, 0);
}

TEST(a_death_counts_for_the_killers_encounter_or_else_the_heaviest_and_for_no_other)
{
    expect_deaths(death_among_two_encounters(""), 1, 0);
    json_t *report = death_among_two_encounters(damage("own", 25));
    expect_deaths(report, 0, 1);
    assert_contains(text_at(report, "moments.0.causes.0.text"), "NPCs that the game made");
}

TEST(a_death_by_ones_own_damage_is_blamed_on_no_fight)
{
    json_t *report = death_among_two_encounters(damage("self", 25));
    expect_deaths(report, 0, 0);
    assert_int_equal(json_array_size(json_at(report, "moments.0.encounters")), 0);
    assert_contains(text_at(report, "moments.0.causes.0.text"), "no encounter is to blame");
    /* The enemies did most of the last frame's damage, though the game told only of the rest. */
    expect_deaths(death_among_two_encounters(damage("self", 1)), 1, 0);
}

TEST(losses_go_to_the_archetypes_that_events_name)
{
    const char *npcs =
        FORMAT("%s, {'id': 'w', 'archetype': 'wolf', 'pos': [2, 0, 0]}", thug("t", 1, 1));
    played = daemon_start(play_config(""));
    send_frame(0, 100, npcs, "");
    send_frame(1, 70, npcs, damage("t", 30));
    send_frame(2, 0, npcs, damage("w", 70));
    json_t *play = json_at(stop_and_report(), "plays.0");
    assert_near(number_at(play, "encounters.0.lost_to.thug"), 0.3, 0);
    assert_near(number_at(play, "encounters.0.lost_to.wolf"), 0.7, 0);
    assert_string_equal(text_at(play, "marks.0.enemy"), "wolf");
}

TEST(an_npc_that_comes_back_from_the_dead_counts_anew)
{
    played = daemon_start(play_config(""));
    for (int i = 0; i < 4; i++)
        send_frame(i, 100, FORMAT("%s, %s", thug("a", 1, i % 2 ? 0 : 1), thug("b", 1, 1)), "");
    json_t *encounter = json_at(stop_and_report(), "plays.0.encounters.0");
    assert_near(number_at(encounter, "killed"), 2, 0);
    assert_near(number_at(encounter, "npcs"), 3, 0);
}

TEST(a_fight_with_no_loss_has_no_load_whatever_came_before)
{
    played = daemon_start(play_config(""));
    send_frame(0, 100, thug("a", 1, 1), "");
    send_frame(1, 40, thug("a", 1, 1), "");
    send_frame(2, 40, thug("a", 1, 0), "");
    send_frame(3, 40, "", "");
    send_frame(4, 40, thug("b", 1, 1), "");
    send_frame(5, 40, thug("b", 1, 0), "");
    json_t *encounters = json_at(stop_and_report(), "plays.0.encounters");
    assert_near(number_at(encounters, "0.peak_load"), 0.6, 0);
    assert_near(number_at(encounters, "1.peak_load"), 0, 0);
}

TEST(load_starts_again_at_a_respawn_and_a_fatal_fight_can_be_the_highest)
{
    static const int healths[] = {100, 50, 0, 0, 100, 70, 70};
    played = daemon_start(play_config(""));
    for (size_t i = 0; i < COUNT_OF(healths); i++)
        send_frame((double)i, healths[i], thug("a", 1, 1), "");
    json_t *play = json_at(stop_and_report(), "plays.0");
    assert_near(number_at(play, "players.0.samples.4.load"), 0, 0);
    assert_near(number_at(play, "players.0.samples.6.load"), 0.3, 0);
    assert_near(number_at(play, "encounters.0.peak_load"), 1, 0);
    assert_near(number_at(play, "peaks.0.load"), 0.3, 1e-6);
    assert_near(number_at(play, "highest_load"), 1, 1e-6);
}

TEST(in_a_recorded_duel_each_death_is_counted_once_and_no_more_are_killed_than_came)
{
    const char *frames = source_path("../shared/recordings/quake-duel.jsonl");
    const char *file = temp_path("duel.jsonl");
    if (access(frames, R_OK) != 0) {
        print_message("the recording is absent\n");
        skip();
    }
    out_of(RUN_CTL("replay", frames, "--config",
                   source_path("../shared/recordings/quake-duel.config.json"), "--telemetry",
                   file));
    json_t *play = json_at(lines_of(out_of(RUN_CTL("--json", "report", file))), "0.plays.0");
    double deaths = 0;
    size_t index;
    const json_t *each;
    json_array_foreach (json_at(play, "encounters"), index, each) {
        assert_at_least(number_at(each, "npcs"), number_at(each, "killed"));
        assert_at_least(number_at(each, "lost") + 0.001, number_at(each, "peak_load"));
        deaths += number_at(each, "deaths");
    }
    json_array_foreach (json_at(play, "marks"), index, each)
        deaths += text_ends_with(text_at(each, "label"), "from self");
    assert_near(deaths, number_at(play, "score.deaths"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_own_npcs_are_one_encounter_only_where_they_fight_together),
        cmocka_unit_test(a_partys_fight_tells_what_it_cost_each_player_and_counts_once_in_fidelity),
        cmocka_unit_test(
            a_death_counts_for_the_killers_encounter_or_else_the_heaviest_and_for_no_other),
        cmocka_unit_test(a_death_by_ones_own_damage_is_blamed_on_no_fight),
        cmocka_unit_test(losses_go_to_the_archetypes_that_events_name),
        cmocka_unit_test(an_npc_that_comes_back_from_the_dead_counts_anew),
        cmocka_unit_test(a_fight_with_no_loss_has_no_load_whatever_came_before),
        cmocka_unit_test(load_starts_again_at_a_respawn_and_a_fatal_fight_can_be_the_highest),
        cmocka_unit_test(
            in_a_recorded_duel_each_death_is_counted_once_and_no_more_are_killed_than_came),
    };
    return cmocka_run_group_tests_name("blame", tests, NULL, NULL);
}

/* The simulated game by itself, with commands given by hand. */
#include "sim/games.h"
#include "sim/values.h"
#include "sim/wire.h"
#include "tests/support/process.h"
#include "tests/support/scenario.h"

enum { AMMO, HEALTH }; /* resources are sorted by name */

static struct game_params *params;
static struct sim *sim;

static int end_game(void **state)
{
    (void)state;
    if (sim)
        sim_free(sim);
    game_params_free(params);
    sim = NULL;
    params = NULL;
    return 0;
}

static void begin_game(const char *games, int players)
{
    end_game(NULL);
    struct problems problems = {0};
    params = game_params_load(games, &problems);
    assert_non_null(params);
    const struct skill *skill = entry_find(&params->skills, "average");
    sim = sim_new(&(struct sim_setup){
        .config = config_of(
            "{'resources': {'health': {'kind': 'defensive', 'max': 100},"
            "               'ammo': {'kind': 'offensive', 'max': 200}},"
            " 'factions': {'gang': {'stance': 'hostile'}},"
            " 'archetypes': {'thug': {'faction': 'gang', 'threat': 1}},"
            " 'items': {'medkit': {'restores': {'health': 40}}},"
            " 'story': {'follows': 'progress', 'peaks': [[0, 0.2], [1, 0.8]]},"
            " 'spawners': {'ambient': {'encounters': {'ambush': {'roster': ['thug']}}}}}"),
        .params = params,
        .skills = {skill, skill},
        .players = players,
        .style = entry_find(&params->styles, "explorer"),
        .difficulty = 1});
}

static void send_thug(double strength)
{
    sim_carry_out(sim,
                  &(struct command){.type = COMMAND_SPAWN,
                                    .npc = "n1",
                                    .archetype = "thug",
                                    .player = "p1",
                                    .strength = strength,
                                    .pos = vec_add(sim->players[0].pos, (struct vec){15, 0, 0})});
}

static void place_medkit(double behind_m)
{
    struct command command = {.type = COMMAND_PLACE_ITEM, .item = "i1", .name = "medkit"};
    command.pos = vec_scale(vec_unit(sim->trip.goal), -behind_m);
    sim_carry_out(sim, &command);
}

static double seconds_to_win(void)
{
    double began_s = sim->time_s;
    while (sim->npcs.count && sim->time_s < began_s + 600)
        sim_advance(sim, 0.1);
    return sim->time_s - began_s;
}

TEST(a_pilot_who_meets_an_enemy_on_the_way_down_lands_and_fights)
{
    begin_game(NULL, 1);
    sim->trip.travel = TRAVEL_ON_FOOT;
    send_thug(1);
    sim->players[0].pos.z = 40;
    assert_at_most(seconds_to_win(), 20);
    assert_near(sim->players[0].pos.z, 0, 1e-9);
}

TEST(strength_multiplies_health_and_damage)
{
    begin_game(NULL, 1);
    send_thug(3);
    assert_near(sim_npc_named(sim, "n1")->health, 300, 1e-9);
    assert_near(sim_npc_named(sim, "n1")->body.damage_per_s, 7.5, 1e-9);

    struct command command;
    wire_read_command(sim->rules, kept(json_pack("{sssf}", "type", "spawn", "strength", 1.5)),
                      &command);
    assert_near(command.strength, 1.5, 1e-9);
}

TEST(only_the_standard_game_gives_back_health_and_ammo)
{
    for (int harsh = 0; harsh <= 1; harsh++) {
        begin_game(harsh ? "no-regen,finite-ammo" : "no-regen,standard", 1);
        sim->players[0].levels[HEALTH] = 60;
        sim->players[0].levels[AMMO] = 100;
        send_thug(0);
        sim_advance(sim, 60);
        assert_int_equal(sim->players[0].levels[HEALTH] <= 60, harsh);
        assert_int_equal(sim->players[0].levels[AMMO] < 100, harsh);
    }
}

TEST(a_player_with_no_ammo_fights_far_worse)
{
    begin_game("finite-ammo", 1);
    send_thug(0);
    assert_near(seconds_to_win(), 2, 0.6);
    assert_true(sim->supplies.unarmed_s == 0);
    sim->players[0].levels[AMMO] = 0;
    send_thug(0);
    double taken_s = seconds_to_win();
    assert_near(taken_s, 13 / 6.5 + 100 / 17.5, 1); /* running up, and then hitting */
    assert_near(sim->supplies.unarmed_s, taken_s, 1e-6);
}

TEST(hard_hits_do_the_same_damage_in_a_quarter_as_many)
{
    for (int hard = 0; hard <= 1; hard++) {
        begin_game(hard ? "hard-hits" : NULL, 1);
        send_thug(0);
        double lost = 0;
        int hits = 0;
        for (int step = 0; step < 200000; step++) {
            sim_npc_named(sim, "n1")->health = sim->players[0].levels[HEALTH] = 100;
            sim_advance(sim, 0.1);
            lost += 100 * sim->players[0].facts.lost;
            hits += sim->players[0].facts.lost > 0;
        }
        assert_near(lost / hits, hard ? 40.0 / 3 : 10.0 / 3, 1e-6);
        assert_near(lost / sim->time_s, 2, 0.12); /* 2.5, less for skill and for the tick */
    }
}

TEST(a_player_fetches_an_item_only_if_it_is_needed_and_in_sight)
{
    static const struct {
        double health, behind_m, gained;
    } cases[] = {{50, 25, 40}, {75, 25, 25}, {85, 25, 0}, {50, 35, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin_game("no-regen", 1);
        sim->players[0].levels[HEALTH] = cases[i].health;
        place_medkit(cases[i].behind_m);
        sim_advance(sim, 10);
        assert_near(sim->players[0].levels[HEALTH], cases[i].health + cases[i].gained, 1e-9);
        assert_near(sim->supplies.points_gained, cases[i].gained, 1e-9);
        assert_near(sim->supplies.points_placed, 40, 1e-9);

        struct frame frame;
        sim_frame(sim, &frame);
        json_t *sent = wire_write_frame(sim->rules, &frame);
        assert_string_equal(text_at(sent, cases[i].gained > 0 ? "events.0.item" : "items.0.id"),
                            "i1");
        assert_int_equal(frame.items.count + frame.events.count, 1);
        json_decref(sent);
    }
}

TEST(an_item_waits_for_the_end_of_the_fight_and_goes_to_the_neediest)
{
    begin_game("no-regen", 2);
    sim->players[0].levels[HEALTH] = 75;
    sim->players[1].levels[HEALTH] = 30;
    place_medkit(2);
    send_thug(2);
    seconds_to_win();
    assert_int_equal(sim->supplies.picked_up, 0);
    sim_advance(sim, 5);
    assert_near(sim->players[1].levels[HEALTH], 70, 1e-9);
}

TEST(a_removed_item_is_gone)
{
    begin_game(NULL, 1);
    place_medkit(5);
    sim_carry_out(sim, &(struct command){.type = COMMAND_REMOVE_ITEM, .item = "i1"});
    assert_int_equal(sim->items.count, 0);
}

TEST(the_wanted_peak_follows_a_value_of_the_game_file_and_the_difficulty)
{
    begin_game(temp_file("game.json", quoted("{'values': {'progress': [[0, 0], [100, 1]]}}")), 1);
    sim_advance(sim, 50);
    assert_near(sim_wanted_peak(sim), 0.5, 1e-6);
    sim->setup.difficulty = 2;
    assert_near(sim_wanted_peak(sim), 0.75, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_pilot_who_meets_an_enemy_on_the_way_down_lands_and_fights,
                                  end_game),
        cmocka_unit_test_teardown(strength_multiplies_health_and_damage, end_game),
        cmocka_unit_test_teardown(only_the_standard_game_gives_back_health_and_ammo, end_game),
        cmocka_unit_test_teardown(a_player_with_no_ammo_fights_far_worse, end_game),
        cmocka_unit_test_teardown(hard_hits_do_the_same_damage_in_a_quarter_as_many, end_game),
        cmocka_unit_test_teardown(a_player_fetches_an_item_only_if_it_is_needed_and_in_sight,
                                  end_game),
        cmocka_unit_test_teardown(an_item_waits_for_the_end_of_the_fight_and_goes_to_the_neediest,
                                  end_game),
        cmocka_unit_test_teardown(a_removed_item_is_gone, end_game),
        cmocka_unit_test_teardown(
            the_wanted_peak_follows_a_value_of_the_game_file_and_the_difficulty, end_game),
    };
    return cmocka_run_group_tests_name("sim", tests, NULL, NULL);
}

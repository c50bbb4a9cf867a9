/* Factions in the simulated game, with commands given by hand. */
#include "sim/games.h"
#include "sim/sim.h"
#include "tests/support/scenario.h"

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

static void begin_game(const char *style)
{
    end_game(NULL);
    struct problems problems = {0};
    params = game_params_load(NULL, &problems);
    sim = sim_new(&(struct sim_setup){
        .config = config_of(
            "{'resources': {'health': {'kind': 'defensive', 'max': 1000}},"
            " 'factions': {'police': {'stance': 'law'}, 'crew': {'stance': 'ally'},"
            "              'kings': {'stance': 'law', 'enemies': ['vipers']},"
            "              'vipers': {'stance': 'hostile'}},"
            " 'archetypes': {'cop': {'faction': 'police'}, 'friend': {'faction': 'crew'},"
            "                'king': {'faction': 'kings'}, 'viper': {'faction': 'vipers'}}}"),
        .params = params,
        .skills = {entry_find(&params->skills, "novice")},
        .players = 1,
        .style = entry_find(&params->styles, style),
        .difficulty = 1});
}

/* An NPC's id is its archetype. */
static void spawn(const char *archetype, double x, const char *player)
{
    struct command command = {.type = COMMAND_SPAWN,
                              .pos = vec_add(sim->players[0].pos, (struct vec){x, 0, 0})};
    TEXT_SET(command.npc, archetype);
    TEXT_SET(command.archetype, archetype);
    TEXT_SET(command.player, player);
    sim_carry_out(sim, &command);
}

static void assert_one_falls_by_no_player(void)
{
    while (sim->npcs.count == 2 && sim->time_s < 60)
        sim_advance(sim, 0.1);
    struct frame frame;
    sim_frame(sim, &frame);
    assert_at_most((double)frame.npcs.count, 1);
    const struct event *killed = frame.events.items[frame.events.count - 1];
    assert_int_equal(killed->type, EVENT_KILLED);
    assert_null(killed->player);
    assert_int_equal(sim->chronicle.judge.fights.count, 0);
}

TEST(enemies_fight_on_meeting)
{
    begin_game("sneaker");
    spawn("king", 2000, NULL);
    spawn("viper", 2020, NULL);
    sim_advance(sim, 1);
    struct frame frame;
    sim_frame(sim, &frame);
    const struct npc_report *king = frame.npcs.items[0];
    assert_string_equal(king->target, "viper");
    assert_int_equal(king->alertness, NPC_COMBAT);
    assert_one_falls_by_no_player();
}

TEST(others_fight_only_when_ordered_to)
{
    begin_game("sneaker");
    spawn("cop", 2000, NULL);
    spawn("viper", 2020, NULL);
    sim_advance(sim, 5);
    assert_int_equal(sim_npc_named(sim, "cop")->alertness, NPC_IDLE);
    sim_carry_out(sim,
                  &(struct command){
                      .type = COMMAND_ORDER, .npc = "cop", .name = "engage", .target = "viper"});
    assert_one_falls_by_no_player();
}

TEST(an_ally_follows_its_player_and_fights_their_enemies)
{
    begin_game("explorer");
    spawn("friend", 10, NULL);
    sim_carry_out(sim,
                  &(struct command){
                      .type = COMMAND_ORDER, .npc = "friend", .name = "follow", .player = "p1"});
    sim_advance(sim, 30);
    const struct sim_npc *friend = sim_npc_named(sim, "friend");
    assert_at_least(vec_length(sim->players[0].pos), 100);
    assert_at_most(vec_distance(friend->pos, sim->players[0].pos), 15);
    spawn("viper", 28, "p1");
    sim_advance(sim, 1);
    assert_string_equal(friend->rival, "viper");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enemies_fight_on_meeting),
        cmocka_unit_test(others_fight_only_when_ordered_to),
        cmocka_unit_test(an_ally_follows_its_player_and_fights_their_enemies),
    };
    return cmocka_run_group_tests_name("simulated factions", tests, NULL, end_game);
}

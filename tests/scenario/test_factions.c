/* Factions who fight each other, and allies. */
#include "lib/replies.h"
#include "tests/support/duel.h"

#define ATTACK "type=spawn player=p0"
#define ENGAGE "type=order name=engage player= npc=%s target=%s"
#define FACTIONS \
    "'factions': {'vipers': {'stance': 'hostile', 'enemies': ['gang']}," \
    "             'crew': {'stance': 'ally'}}," \
    "'archetypes': {'viper': {'faction': 'vipers'}, 'friend': {'faction': 'crew'}}"

static struct scenario *streets(void)
{
    return scenario_only("", FACTIONS);
}

static struct scenario *ambushes(const char *roster)
{
    return scenario_only("ambient",
                         quoted(FACTIONS ", 'spawners': {'ambient': {'populations': null,"
                                         " 'encounters': {'ambush': {'roster': %s}}}}",
                                roster));
}

static double world_number(const struct scenario *scenario, const char *path)
{
    return number_at(kept(reply_world(scenario->session, true)), path);
}

static void set_on(struct test_npc *npc, const char *target)
{
    npc->state = "combat";
    npc->target = target;
}

enum quarrel { WITH_PLAYER, WITH_EACH_OTHER, UNTOLD };

static void add_pair(struct scenario *scenario, double y, enum quarrel quarrel)
{
    struct test_npc *thug = scenario_add_npc(scenario, "thug", 20, y);
    struct test_npc *viper = scenario_add_npc(scenario, "viper", 24, y);
    set_on(thug, quarrel == WITH_PLAYER ? "p0" : quarrel == UNTOLD ? NULL : viper->id);
    set_on(viper, quarrel == WITH_PLAYER ? "p0" : quarrel == UNTOLD ? NULL : thug->id);
}

TEST(enemies_who_meet_are_ordered_at_each_other_whichever_faction_names_the_other)
{
    struct scenario *scenario = streets();
    struct test_npc *thug = scenario_add_npc(scenario, "thug", 60, 0);
    struct test_npc *viper = scenario_add_npc(scenario, "viper", 60, 40);
    scenario_add_npc(scenario, "cop", 60, 5);
    scenario_run(scenario, 2);
    assert_int_equal(scenario_count(scenario, "type=order"), 0);

    viper->pos.y = 20;
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, quoted(ENGAGE, thug->id, viper->id)), 1);
    assert_int_equal(scenario_count(scenario, quoted(ENGAGE, viper->id, thug->id)), 1);
    assert_int_equal(scenario_count(scenario, "type=order"), 2);

    struct test_npc *next = scenario_add_npc(scenario, "viper", 60, -25);
    scenario_kill(scenario, viper);
    scenario_run(scenario, 2);
    assert_int_equal(scenario_count(scenario, quoted(ENGAGE, thug->id, next->id)), 1);
}

TEST(one_who_is_after_a_player_or_is_scripted_is_not_drawn_into_a_feud)
{
    struct scenario *scenario = streets();
    set_on(scenario_add_npc(scenario, "thug", 60, 0), "p0");
    scenario_add_npc(scenario, "viper", 60, 10)->extra = "{'tags': ['scripted']}";
    scenario_add_npc(scenario, "thug", 60, 12);
    scenario_run(scenario, 3);
    assert_int_equal(scenario_count(scenario, "type=order"), 0);
}

TEST(npcs_who_are_busy_with_each_other_are_less_of_a_threat_and_take_less_of_the_budget)
{
    double threats[3];
    for (enum quarrel quarrel = WITH_PLAYER; quarrel <= UNTOLD; quarrel++) {
        struct scenario *scenario = streets();
        add_pair(scenario, 0, quarrel);
        add_pair(scenario, 3, quarrel);
        scenario_run(scenario, 2);
        threats[quarrel] = scenario_meter(scenario, "threat");
        assert_near(world_number(scenario, "groups.0.engaged"), quarrel == WITH_PLAYER ? 4 : 1,
                    0.01);
        assert_int_equal(world_number(scenario, "groups.0.attackers"),
                         quarrel == WITH_PLAYER ? 4 : 0);
    }
    assert_at_most(threats[WITH_EACH_OTHER], 0.75 * threats[WITH_PLAYER]);
    assert_near(threats[UNTOLD], threats[WITH_EACH_OTHER], 1e-6);
}

TEST(a_brawl_nearby_leaves_room_for_the_law_and_nobody_is_recruited_out_of_it)
{
    struct scenario *scenario = scenario_only("notoriety", FACTIONS);
    add_pair(scenario, 0, WITH_EACH_OTHER);
    struct test_npc *cop = scenario_add_npc(scenario, "cop", 25, 0);
    set_on(cop, ((struct test_npc *)scenario->npcs.items[0])->id);
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 10, scenario_count(scenario, ATTACK) > 0);
    assert_int_equal(scenario_count(scenario, ATTACK), 2);
    assert_int_equal(scenario_count(scenario, quoted("type=order npc=%s", cop->id)), 0);
}

/* The player lands every last blow, on attackers who each have an NPC of this kind on them. */
static double fights_learned_beside(const char *archetype, bool tells_targets)
{
    struct scenario *scenario = ambushes("['thug']");
    while (scenario->time_s < 300) {
        scenario_win_fights(scenario);
        for (size_t i = scenario->npcs.count; i-- > 0;)
            if (!((const struct test_npc *)scenario->npcs.items[i])->spawner[0])
                list_take(&scenario->npcs, i);
        FOR_EACH (const struct test_npc, npc, &scenario->npcs)
            if (npc->player[0] && npc->target)
                set_on(scenario_add_npc(scenario, archetype, npc->pos.x, npc->pos.y),
                       tells_targets ? npc->id : NULL);
        scenario_run(scenario, 0);
    }
    assert_at_least(scenario_count(scenario, ATTACK), 4);
    return world_number(scenario, "players.0.learning.fights");
}

TEST(fights_that_allies_or_other_factions_won_teach_nothing)
{
    assert_at_least(fights_learned_beside("civilian", false), 2);
    assert_near(fights_learned_beside("friend", true), 0, 0);
    assert_near(fights_learned_beside("friend", false), 0, 0);
    assert_near(fights_learned_beside("viper", true), 0, 0);
}

TEST(an_ally_is_never_sent_against_a_player_and_is_no_threat)
{
    struct scenario *scenario =
        scenario_only("notoriety", FACTIONS ", 'spawners': {'notoriety': {'chase': null, 'levels':"
                                            " [{'points': 20, 'roster': ['friend']}]}}");
    set_on(scenario_add_npc(scenario, "friend", 10, 0), "p0");
    scenario_crime(scenario, "assault");
    scenario_run(scenario, 30);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_int_equal(scenario_count(scenario, "type=order"), 0);
    assert_near(scenario_meter(scenario, "threat"), 0, 0);
    assert_string_equal(text_at(scenario_verdict(scenario, "notoriety", "ally"), "key"),
                        "factions.crew.stance");
}

static int first_ambush(int friends, double distance_m)
{
    struct scenario *scenario = ambushes("['thug']");
    for (int i = 0; i < friends; i++)
        scenario_add_npc(scenario, "friend", distance_m, i);
    RUN_UNTIL(scenario, 120, scenario_count(scenario, ATTACK) > 0);
    return scenario_count(scenario, ATTACK);
}

TEST(allies_nearby_raise_what_a_group_can_take_on)
{
    assert_int_equal(first_ambush(0, 0), 3);
    assert_int_equal(first_ambush(4, 5), 5);
    assert_int_equal(first_ambush(4, 120), 3);
}

TEST(allies_raise_it_too_once_the_player_is_known)
{
    struct duel duel = {.kill_s = {1.5}};
    struct scenario *scenario = duel_begin(&duel, ambushes("['thug']"));
    int alone = duel_fight(scenario, 6)->opening;
    for (int i = 0; i < 6; i++)
        scenario_add_npc(scenario, "friend", 5, i);
    assert_at_least(duel_fight(scenario, 1)->opening, alone + 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            enemies_who_meet_are_ordered_at_each_other_whichever_faction_names_the_other),
        cmocka_unit_test(one_who_is_after_a_player_or_is_scripted_is_not_drawn_into_a_feud),
        cmocka_unit_test(
            npcs_who_are_busy_with_each_other_are_less_of_a_threat_and_take_less_of_the_budget),
        cmocka_unit_test(a_brawl_nearby_leaves_room_for_the_law_and_nobody_is_recruited_out_of_it),
        cmocka_unit_test(fights_that_allies_or_other_factions_won_teach_nothing),
        cmocka_unit_test(an_ally_is_never_sent_against_a_player_and_is_no_threat),
        cmocka_unit_test(allies_nearby_raise_what_a_group_can_take_on),
        cmocka_unit_test(allies_raise_it_too_once_the_player_is_known),
    };
    return cmocka_run_group_tests_name("factions", tests, NULL, NULL);
}

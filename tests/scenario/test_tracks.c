/* Notoriety with several tracks, and turf. */
#include "lib/replies.h"
#include "lib/save.h"
#include "tests/support/scenario.h"

#define GANGS \
    "'factions': {'police': {'stance': 'law', 'enemies': ['kings']}," \
    "             'kings': {'stance': 'law', 'enemies': ['vipers']}," \
    "             'vipers': {'stance': 'hostile'}, 'crew': {'stance': 'ally'}}," \
    "'archetypes': {'king': {'faction': 'kings'}, 'viper': {'faction': 'vipers'}}"
#define POLICE \
    "'police': {'faction': 'police', 'crimes': {'murder': 45}," \
    "           'levels': [{'points': 20, 'roster': ['cop']}]}"
#define KINGS \
    "'kings': {'faction': 'kings', 'crimes': {'kill_king': 30}," \
    "          'levels': [{'points': 20, 'roster': ['king']}, {'points': 60, 'roster': " \
    "['king']}]}"

static const char *config_with(const char *notoriety)
{
    return quoted("{'extends': 'city', 'story': {'peaks': [[0, 0.44]]}, " GANGS ", 'spawners': "
                  "{'ambient': null, 'flashpoint': null, 'notoriety': {%s}}}",
                  notoriety);
}

static struct scenario *two_tracks(void)
{
    return scenario_new(config_with("'tracks': {" POLICE ", " KINGS "}"));
}

static int level_on(const struct scenario *scenario, const char *name)
{
    size_t i;
    const json_t *track;
    json_array_foreach (json_at(scenario->reply, "players.0.tracks"), i, track)
        if (text_equal(text_at(track, "name"), name))
            return (int)number_at(track, "level");
    FAIL("the reply has no track %s", name);
}

static void load_save_of(struct scenario *to, const struct scenario *from)
{
    char *save = save_write(from->session);
    scenario_open(to, quoted("{'save': '%s'}", save));
    free(save);
    scenario_run(to, 0);
}

static const char *problems_of(const char *config)
{
    struct problems problems = {0};
    config_free(config_parse("test", config, strlen(config), &problems));
    const char *lines = "";
    FOR_EACH (const struct problem, problem, &problems.list)
        lines = arena_format(test_arena(), "%s%s: %s\n", lines, problem->path, problem->text);
    problems_free(&problems);
    return lines;
}

TEST(each_track_has_its_own_crimes_levels_waves_and_cues)
{
    struct scenario *scenario = two_tracks();
    scenario_crime(scenario, "kill_king");
    scenario_crime(scenario, "kill_king");
    RUN_UNTIL(scenario, 20, scenario_count(scenario, "type=spawn") > 0);
    assert_int_equal(json_array_size(json_at(scenario->reply, "players.0.tracks")), 2);
    assert_int_equal(level_on(scenario, "kings"), 2);
    assert_int_equal(level_on(scenario, "police"), 0);
    assert_int_equal(scenario_count(scenario, "archetype=king"), 3);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 3);
    assert_int_equal(scenario_count(scenario, "name=notoriety label=kings"), 2);
    assert_int_equal(scenario_count(scenario, "name=wave_incoming label=kings"), 1);

    scenario_crime(scenario, "murder");
    scenario_run(scenario, 0);
    assert_int_equal(level_on(scenario, "police"), 1);
    assert_int_equal(scenario_meter(scenario, "notoriety"), 2);
    assert_int_equal(json_array_size(json_at(kept(reply_why(scenario->session)), "warnings")), 0);

    scenario_crime(scenario, "jaywalking");
    scenario_event(scenario, "{'type': 'player_died', 'player': 'p0'}");
    scenario_run(scenario, 0);
    assert_contains(text_at(scenario->reply, "warnings.0"), "spawners.notoriety.tracks");
    assert_int_equal(scenario_meter(scenario, "notoriety"), 0);
    assert_int_equal(scenario_count(scenario, "name=notoriety label=police"), 2);
}

TEST(a_config_without_tracks_has_one)
{
    struct scenario *scenario = scenario_only("notoriety", "");
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 0);
    assert_int_equal(json_array_size(json_at(scenario->reply, "players.0.tracks")), 1);
    assert_int_equal(level_on(scenario, "notoriety"), 1);
    assert_int_equal(scenario_count(scenario, "name=notoriety label=notoriety"), 1);
}

TEST(a_track_takes_every_key_and_those_that_it_leaves_out_come_from_the_spawner)
{
    struct scenario *scenario = scenario_new(config_with(
        "'witness_delay_s': 5, 'tracks': {" POLICE ", 'kings': {'faction': 'kings',"
        " 'witness_delay_s': 0, 'crimes': {'murder': 30}, 'capstone': {'archetype': 'warden'},"
        " 'levels': [{'points': 20, 'roster': ['king'], 'waves': 1}]}}"));
    scenario->each_frame = scenario_win_fights;
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 4);
    assert_int_equal(level_on(scenario, "kings"), 1);
    assert_int_equal(level_on(scenario, "police"), 0);
    scenario_run(scenario, 2);
    assert_int_equal(level_on(scenario, "police"), 1);
    RUN_UNTIL(scenario, 400, scenario_count(scenario, "name=notoriety_beaten") > 0);
    assert_int_equal(scenario_count(scenario, "name=capstone_incoming label=kings"), 1);
    assert_int_equal(scenario_count(scenario, "name=notoriety_beaten label=police"), 0);
    assert_int_equal(level_on(scenario, "kings"), 0);
}

TEST(a_faction_turns_only_on_a_player_who_has_a_level_on_its_track)
{
    struct scenario *scenario = two_tracks();
    struct test_npc *cop = scenario_add_npc(scenario, "cop", 10, 0);
    scenario_crime(scenario, "kill_king");
    scenario_run(scenario, 1);
    assert_near(scenario_meter(scenario, "threat"), 0, 0);
    scenario_run(scenario, 10);
    assert_int_equal(scenario_count(scenario, quoted("npc=%s player=p0", cop->id)), 0);
    scenario_kill_some(scenario, "king", 100);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 0);
    assert_at_least(scenario_meter(scenario, "threat"), 0.1);
}

TEST(tracks_share_the_one_budget_and_take_turns)
{
    struct scenario *scenario = two_tracks();
    scenario_crime(scenario, "kill_king");
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 12);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 3);
    scenario->each_frame = scenario_win_fights;
    scenario_run(scenario, 40);
    assert_at_least(scenario_count(scenario, "archetype=king"), 2);
    assert_at_least(scenario_count(scenario, "archetype=cop"), 2);
}

TEST(set_notoriety_takes_a_track_and_without_one_sets_all)
{
    struct scenario *scenario = two_tracks();
    const char *set = "'action': 'set_notoriety'";
    assert_null(scenario_override(scenario, quoted("{%s, 'value': 2, 'track': 'kings'}", set)));
    assert_null(scenario_override(scenario, quoted("{%s, 'value': 0, 'track': 'police'}", set)));
    scenario_run(scenario, 0);
    assert_int_equal(level_on(scenario, "kings"), 2);
    assert_int_equal(level_on(scenario, "police"), 0);
    assert_null(scenario_override(scenario, quoted("{%s, 'value': 2}", set)));
    scenario_run(scenario, 0);
    assert_int_equal(level_on(scenario, "police"), 1);

    assert_contains(scenario_override(scenario, quoted("{%s, 'value': 1, 'track': 'mob'}", set)),
                    "no track \"mob\"");
    assert_contains(scenario_override(scenario, quoted("{%s, 'value': 2, 'track': 'police'}", set)),
                    "no notoriety level");
    assert_contains(scenario_override(scenario, "{'action': 'suspend', 'track': 'kings'}"),
                    "only set_notoriety");
}

TEST(the_input_notoriety_reads_the_track_that_it_names)
{
    struct scenario *scenario = scenario_only(
        "ambient", GANGS ", 'spawners': {'notoriety': {'tracks': {" POLICE ", " KINGS "}},"
                         " 'ambient': {'encounters': null, 'populations': {'patrols': null,"
                         " 'pedestrians': {'when': [{'input': 'notoriety', 'name': 'kings'}]}}}}");
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 5);
    assert_int_equal(scenario_alive(scenario, "civilian"), 0);
    scenario_crime(scenario, "kill_king");
    RUN_UNTIL(scenario, 5, scenario_alive(scenario, "civilian") > 0);
}

TEST(levels_and_pursuits_survive_a_save_and_a_track_that_is_deleted_ends_alone)
{
    struct scenario *scenario = two_tracks();
    scenario_crime(scenario, "kill_king");
    RUN_UNTIL(scenario, 20, scenario_alive(scenario, "king") == 3);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 0);
    load_save_of(scenario, scenario);
    scenario_run(scenario, 3);
    assert_int_equal(level_on(scenario, "kings"), 1);
    assert_int_equal(scenario_count(scenario, "archetype=king"), 3);

    scenario_reload(scenario, config_with("'tracks': {" POLICE "}"));
    scenario_run(scenario, 1);
    assert_int_equal(level_on(scenario, "police"), 1);
    assert_near(scenario_last(scenario, "name=notoriety label=kings")->command.value, 0, 0);
    assert_int_equal(scenario_alive(scenario, "king"), 0);
}

#define TURF \
    "{'extends': 'city', 'story': {'peaks': [[0, 0.44]]}," \
    " 'factions': {'gang': {'turf': ['town']}, 'kings': {'stance': 'law', 'turf': ['square']}}," \
    " 'archetypes': {'king': {'faction': 'kings'}}," \
    " 'regions': {'town': {'circle': {'center': [600, 0, 0], 'radius_m': 400}}," \
    "             'square': {'circle': {'center': [900, 0, 0], 'radius_m': 50}}}," \
    " 'spawners': {'notoriety': null, 'ambient': {'encounters': null, 'populations': {" \
    "   'patrols': null, 'pedestrians': {'roster': ['king'], 'count': 2," \
    "                                    'when': [{'input': 'owner', 'equals': 'kings'}]}}}," \
    "  'flashpoint': {'sites': {'docks': {'garrison': {'thug': 2, 'brute': null}, 'scales': null," \
    "   'retake_after_s': 600, 'hands_over': {'region': 'town', 'to': 'kings'}}}}}}"

static const char *owner_of_town(const struct scenario *scenario)
{
    return text_at(kept(reply_world(scenario->session, true)), "turf.1.owner");
}

static struct scenario *town_taken(void)
{
    struct scenario *scenario = scenario_new(TURF);
    scenario->players[0].pos.x = 540;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, "thug") == 2);
    assert_string_equal(owner_of_town(scenario), "gang");
    assert_int_equal(scenario_alive(scenario, "king"), 0);
    scenario_kill_some(scenario, "thug", 2);
    scenario_run(scenario, 0);
    return scenario;
}

TEST(clearing_a_site_hands_a_region_over_until_it_is_retaken_and_crowds_follow)
{
    struct scenario *scenario = town_taken();
    assert_string_equal(scenario_last(scenario, "name=turf_changed label=town")->command.faction,
                        "kings");
    RUN_UNTIL(scenario, 5, scenario_alive(scenario, "king") == 2);

    scenario->players[0].pos.x = 300;
    RUN_UNTIL(scenario, 610, scenario_count(scenario, "name=turf_changed") == 2);
    assert_string_equal(scenario_last(scenario, "name=turf_changed")->command.faction, "gang");
    assert_string_equal(owner_of_town(scenario), "gang");
}

TEST(the_inner_of_two_regions_tells_who_holds_a_place)
{
    struct scenario *scenario = scenario_new(TURF);
    scenario->players[0].pos.x = 900;
    RUN_UNTIL(scenario, 5, scenario_alive(scenario, "king") == 2);
}

TEST(turf_survives_a_save_and_a_reload)
{
    struct scenario *other = scenario_new(TURF);
    load_save_of(other, town_taken());
    assert_string_equal(owner_of_town(other), "kings");
    scenario_reload(other, TURF);
    assert_string_equal(owner_of_town(other), "kings");
    scenario_open(other, "{'reset': true}");
    assert_string_equal(owner_of_town(other), "gang");
}

TEST(check_tells_of_what_would_be_ignored)
{
    const char *const cases[][2] = {
        {"'spawners': {'notoriety': {'crimes': {'x': 1}, 'tracks': {" POLICE "}}}",
         "spawners.notoriety.crimes: has no effect beside tracks"},
        {"'spawners': {'notoriety': {'tracks': {'mob': {'crimes': {'x': 1}}}}}",
         "tracks.mob.levels: is required"},
        {"'spawners': {'notoriety': {'faction': 'public'}}", "never turns on a player"},
        {"'considerations': {'c': {'input': 'notoriety', 'name': 'vipers'}}",
         "no track \"vipers\""},
        {"'considerations': {'c': {'input': 'owner', 'equals': 'gnag'}}", "did you mean"},
        {"'considerations': {'c': {'input': 'owner', 'equals': 'gang'}}", "always reads 0"},
        {"'factions': {'gang': {'enemies': ['gang']}}", "names the faction itself"},
        {"'factions': {'gang': {'turf': ['safehouse']}, 'police': {'turf': ['safehouse']}}",
         "is the turf of gang already"},
        {"'factions': {'police': {'stance': 'ally'}}", "is an ally, so it is never sent"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(problems_of(quoted("{'extends': 'city', %s}", cases[i][0])), cases[i][1]);
    assert_string_equal(problems_of(config_with("'tracks': {" POLICE ", " KINGS "}")), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_track_has_its_own_crimes_levels_waves_and_cues),
        cmocka_unit_test(a_config_without_tracks_has_one),
        cmocka_unit_test(
            a_track_takes_every_key_and_those_that_it_leaves_out_come_from_the_spawner),
        cmocka_unit_test(a_faction_turns_only_on_a_player_who_has_a_level_on_its_track),
        cmocka_unit_test(tracks_share_the_one_budget_and_take_turns),
        cmocka_unit_test(set_notoriety_takes_a_track_and_without_one_sets_all),
        cmocka_unit_test(the_input_notoriety_reads_the_track_that_it_names),
        cmocka_unit_test(levels_and_pursuits_survive_a_save_and_a_track_that_is_deleted_ends_alone),
        cmocka_unit_test(clearing_a_site_hands_a_region_over_until_it_is_retaken_and_crowds_follow),
        cmocka_unit_test(the_inner_of_two_regions_tells_who_holds_a_place),
        cmocka_unit_test(turf_survives_a_save_and_a_reload),
        cmocka_unit_test(check_tells_of_what_would_be_ignored),
    };
    return cmocka_run_group_tests_name("tracks and turf", tests, NULL, NULL);
}

/* A key that is accepted either acts or draws a warning, and so does a value that is never sent. */
#include "tests/support/edit.h"
#include "tests/support/scenario.h"

#define SWAT "archetypes.swat.when"
#define DOCKS "spawners.flashpoint.sites.docks"
#define FIRE "spawners.ambient.responses.fire"
#define CURVE "{'input': 'tension', 'curve': [[0, 0.5], [1, 1]]}"
#define PLAIN "{'input': 'tension', 'min': 0.5}"
#define TWO_AREAS "'areas': {'a': {'pos': [0, 0, 0]}, 'b': {'pos': [50, 0, 0]}}"

static const struct ignored_key {
    const char *key, *ignored, *sound, *warning;
} ignored_keys[] = {
    {SWAT, "[{'input': 'threat', 'name': 'cop'}]", "[{'input': 'threat'}]",
     "[0].name: warning: has no effect, since the input threat takes no name"},
    {SWAT, "[{'input': 'tag', 'name': 'a', 'equals': 'b'}]",
     "[{'input': 'value', 'name': 'a', 'equals': 'b'}]", "[0].equals: warning: has no effect"},
    {SWAT, "[{'any': [" PLAIN "], 'min': 2}]", "[{'any': [" PLAIN "], 'weight': 2}]",
     "[0].min: warning: has no effect"},
    {SWAT, "[{'all': [" PLAIN "], 'curve': [[0, 1]]}]", "[{'all': [" CURVE "]}]",
     "[0].curve: warning: has no effect"},
    {SWAT, "[{'input': 'load', 'is': false, 'curve': [[0, 0], [1, 2]]}]",
     "[{'input': 'load', 'is': false}]", "[0].curve: warning: scales nothing"},
    {SWAT, "[{'input': 'load', 'is': false, 'ranges': [{'min': 1, 'rank': 2}]}]",
     "[{'input': 'load', 'ranges': [{'min': 1, 'rank': 2}]}]", "[0].ranges[0]: warning: its rank"},
    {SWAT, "[{'input': 'distance_m', 'max': 9}]",
     "[{'input': 'distance_m', 'name': 'safehouse', 'max': 9}]",
     "[0]: warning: always reads the same"},
    {"placement.prefer", "[{'input': 'runs', 'max': 2}]", "[{'input': 'uses', 'max': 2}]",
     "[0]: warning: always reads the same"},
    {"styles.a", "{'when': [" CURVE "], 'mask': ['brute']}", "{'when': [" CURVE "], 'budget': 2}",
     ".when[0]: warning: scales nothing"},
    {"styles.a", "{'when': [" CURVE "]}", "{'when': [" CURVE "], 'bias': {'brute': 2}}",
     ": warning: has no effect"},
    {"styles.a", "{'when': [{'input': 'load', 'rank': 1}], 'budget': 2}",
     "{'when': [{'input': 'load'}], 'budget': 2}", ".when[0]: warning: its rank"},
    {"styles.a", "{'when': [{'input': 'offered'}], 'budget': 2}",
     "{'when': [{'input': 'proven'}], 'budget': 2}", ".when[0]: warning: always reads the same"},
    {DOCKS ".when", "[" CURVE "]", "[" PLAIN "]", "[0]: warning: can only veto"},
    {DOCKS ".weight", "0.5", "0", ": warning: has no effect unless it is 0"},
    {"spawners.ambient.populations.patrols.rank", "2", "0", ": warning: has no effect"},
    {FIRE ".rank", "2", "0", ": warning: has no effect"},
    {FIRE ".witness_m", "10", "50", ": warning: has no effect"},
    {FIRE ".roster", "{'pick': 'medic', 'reasoner': 'deck'}", "{'pick': 'medic'}",
     ".reasoner: warning: has no effect"},
    {FIRE ".roster", "{'options': ['medic'], 'weight': 3}", "[{'pick': 'medic', 'weight': 3}]",
     ".weight: warning: has no effect"},
    {FIRE ".roster",
     "{'reasoner': 'sequence', 'options': [{'pick': 'medic', 'weight': 3}, 'civilian']}",
     "{'reasoner': 'deck', 'options': [{'pick': 'medic', 'weight': 3}, 'civilian']}",
     ".options[0].weight: warning: has no effect"},
    {"deliveries.drop", "{'emit_every_s': 9}", "{'lead_s': 9}",
     ".emit_every_s: warning: has no effect"},
    {"deliveries.a", "{'from': ['cop']}", "{'kind': 'transform', 'from': ['cop']}",
     ".from: warning: has no effect"},
    {"deliveries.a", "{'kind': 'transform', 'from': ['cop'], 'view': 'seen'}", "{'view': 'seen'}",
     ".view: warning: has no effect"},
    {DOCKS ".counterattack", "{'roster': ['thug'], 'hold_s': 5}",
     "{'roster': ['thug'], 'hold_s': 5, 'retakes': true}", ".hold_s: warning: has no effect"},
    {"learning", "{'enabled': false, 'max_step': 2}", "{'max_step': 2}",
     ".max_step: warning: has no effect"},
    {"retry.first_s", "30", "10", ": warning: has no effect"},
    {"telemetry", "{'on_disk': false, 'history_bytes': 5000}", "{'on_disk': false}",
     ".history_bytes: warning: has no effect"},
    {"map", "{" TWO_AREAS ", 'links': [{'from': 'a', 'to': 'b', 'length_m': 20}]}",
     "{" TWO_AREAS ", 'links': [{'from': 'a', 'to': 'b', 'length_m': 80}]}",
     ".links[0].length_m: warning: has no effect"},
    {"map", "{'closed_doors': ['gate']}",
     "{" TWO_AREAS
     ", 'links': [{'from': 'a', 'to': 'b', 'door': 'gate'}], 'closed_doors': ['gate']}",
     ".closed_doors[0]: warning: has no effect"},
};

static const char *warnings_in(const json_t *config)
{
    const char *text = edit_text(config);
    return problems_in(text, strlen(text), true);
}

static const char *warnings_with(const char *key, const char *value)
{
    json_t *config = edit_parse("{'extends': 'city'}");
    edit_set(config, key, value);
    return warnings_in(config);
}

TEST(a_key_that_has_no_effect_draws_a_warning_and_its_sound_twin_does_not)
{
    for (size_t i = 0; i < COUNT_OF(ignored_keys); i++) {
        const struct ignored_key *row = &ignored_keys[i];
        assert_contains(warnings_with(row->key, row->ignored),
                        arena_format(test_arena(), "%s%s", row->key, row->warning));
        assert_string_equal(warnings_with(row->key, row->sound), "");
    }
}

TEST(conditions_on_what_is_named_outright_and_never_chosen_draw_a_warning)
{
    assert_contains(warnings_with("archetypes.warden.when", "[" PLAIN "]"),
                    "capstone.archetype: warning: the conditions of \"warden\" have no effect");
    assert_contains(warnings_in(edit_parse(
                        "{'extends': 'city', 'deliveries': {'far': {'distance_m': 90}}, "
                        "'spawners': {'ambient': {'responses': {'fire': {'delivery': 'far'}}}}}")),
                    "fire.delivery: warning: the distance_m");
}

TEST(the_effective_config_loads_with_no_warning)
{
    assert_string_equal(warnings_in(config_of("{'extends': 'metropolis'}")->effective), "");
}

static double target_on_day(int day)
{
    struct scenario *scenario =
        scenario_city("'styles': {'later': {'budget': 2, 'when': [{'input': 'value', 'name': "
                      "'day', 'curve': [[0, 0], [10, 1]]}]}}");
    scenario->frame_extra = quoted("{'values': {'day': %d}}", day);
    scenario_run(scenario, 1);
    return scenario_meter(scenario, "target_intensity");
}

TEST(a_curve_in_a_styles_conditions_scales_it)
{
    assert_near(target_on_day(0), 0.44, 0.001);
    assert_near(target_on_day(5), 1 - pow(0.56, sqrt(2)), 0.001);
    assert_near(target_on_day(20), 1 - pow(0.56, 2), 0.001);
}

static struct scenario *crowd_when(const char *test, const char *more)
{
    return scenario_only(
        "ambient",
        quoted("'spawners': {'ambient': {'populations': {'pedestrians': {'when': [%s]}}}}%s", test,
               more));
}

static const char *first_warning(struct scenario *scenario)
{
    scenario_run(scenario, 0);
    return text_at(scenario->reply, "warnings.0");
}

#define RICH "{'input': 'value', 'name': 'welth', 'min': 100}"

TEST(a_value_that_was_never_sent_is_warned_of_once_and_named_in_why)
{
    struct scenario *scenario = crowd_when(RICH, "");
    scenario->frame_extra = "{'values': {'wealth': 500, 'hour': 3}}";
    assert_contains(first_warning(scenario),
                    "\"welth\", though it sends \"wealth\", so "
                    "spawners.ambient.populations.pedestrians.when[0] reads 0");
    for (int i = 0; i < 20; i++)
        assert_string_equal(first_warning(scenario), "");
    assert_string_equal(
        text_at(scenario_verdict(scenario, "ambient", "vetoed"), "considerations.0.name"), "welth");

    assert_contains(
        first_warning(scenario_only(
            "ambient",
            "'spawners': {'ambient': {'encounters': {'ambush': {'threat': {'value': 'welth'}}}}}")),
        "spawners.ambient.encounters.ambush.threat.value reads 0");
    assert_contains(first_warning(scenario_new("{'extends': 'metropolis'}")), "\"hour\"");
    assert_contains(first_warning(crowd_when("{'input': 'resource', 'name': 'mana'}",
                                             ", 'resources': {'mana': {'kind': 'offensive'}}")),
                    "\"mana\"");
}

TEST(a_value_that_one_player_has_or_that_has_a_default_draws_no_warning)
{
    struct scenario *scenario = crowd_when(RICH, "");
    scenario_add_player(scenario, 0, 5)->extra = "{'values': {'welth': 1}}";
    assert_string_equal(first_warning(scenario), "");

    scenario = crowd_when(RICH, ", 'values': {'welth': 200}");
    assert_string_equal(first_warning(scenario), "");
    assert_int_equal(scenario_alive(scenario, "civilian"), 12);
    scenario->frame_extra = "{'values': {'welth': 0}}";
    scenario_run(scenario, 2);
    assert_int_equal(scenario_alive(scenario, "civilian"), 0);
}

TEST(distance_m_reads_an_area_of_the_map_as_it_does_a_region)
{
    struct scenario *scenario =
        crowd_when("{'input': 'distance_m', 'name': 'b', 'max': 40}", ", 'map': {" TWO_AREAS "}");
    scenario_run(scenario, 1);
    assert_near(
        number_at(scenario_verdict(scenario, "ambient", "vetoed"), "considerations.0.value"), 50,
        0.01);
}

TEST(those_who_drive_to_an_incident_keep_to_the_road_if_one_is_near)
{
    for (int far = 0; far < 2; far++) {
        struct scenario *scenario = scenario_only(
            "ambient", quoted("'spawners': {'ambient': {'populations': null, 'responses': {'fire': "
                              "{'delivery': 'drive_in'}}}}, "
                              "'map': {'areas': {'a': {'pos': [-200, 0, %d]}, 'b': {'pos': [200, "
                              "0, %d]}}, 'links': [{'from': 'a', 'to': 'b', 'lanes': 2}]}",
                              30 + 500 * far, 30 + 500 * far));
        scenario_event(scenario, "{'type': 'incident', 'name': 'fire', 'pos': [-30, 0, 0]}");
        RUN_UNTIL(scenario, 5, scenario_alive(scenario, "firefighter") == 2);
        assert_true(far || scenario_last(scenario, "archetype=firefighter")->command.pos.y == 30);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_that_has_no_effect_draws_a_warning_and_its_sound_twin_does_not),
        cmocka_unit_test(conditions_on_what_is_named_outright_and_never_chosen_draw_a_warning),
        cmocka_unit_test(the_effective_config_loads_with_no_warning),
        cmocka_unit_test(a_curve_in_a_styles_conditions_scales_it),
        cmocka_unit_test(a_value_that_was_never_sent_is_warned_of_once_and_named_in_why),
        cmocka_unit_test(a_value_that_one_player_has_or_that_has_a_default_draws_no_warning),
        cmocka_unit_test(distance_m_reads_an_area_of_the_map_as_it_does_a_region),
        cmocka_unit_test(those_who_drive_to_an_incident_keep_to_the_road_if_one_is_near),
    };
    return cmocka_run_group_tests_name("keys act", tests, NULL, NULL);
}

/* Reading a frame: what is taken, what costs a warning, and what is refused. */
#include "director/base/frame_warning.h"
#include "tests/support/scenario.h"

static struct frame_message message;
static struct fault fault;

static bool reads(const char *body)
{
    static struct config *config;
    if (!config)
        config = config_of("{'extends': 'city', 'space': {'units_per_meter': 2}}");
    fault = (struct fault){0};
    body = quoted("%s", body);
    return frame_read(config, body, strlen(body), test_arena(), &message, &fault);
}

static const struct npc_report *npc_with(const char *keys)
{
    assert_true(reads(quoted("{'time': 0, 'npcs': [{'archetype': 'cop', %s}]}", keys)));
    assert_int_equal(message.frame.npcs.count, 1);
    return message.frame.npcs.items[0];
}

static const char *warning(size_t index)
{
    return index < message.notices.count
               ? ((const struct frame_warning *)message.notices.items[index])->text
               : "";
}

TEST(a_number_stands_for_its_digits)
{
    const char *const cases[][2] = {
        {"5", "5"}, {"5.0", "5"},   {"'5'", "5"},
        {"0", "0"}, {"5e2", "500"}, {"18446744073709551615", "18446744073709551615"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(npc_with(quoted("'id': %s, 'pos': [0, 0]", cases[i][0]))->id,
                            cases[i][1]);
}

TEST(a_position_is_read_in_any_form_and_comes_out_in_metres_with_z_up)
{
    const char *const forms[] = {"[2, 5, -6]", "{'z': -6, 'X': 2, 'y': 5.0}", "'(2, 5, -6)'"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_true(vec_within(npc_with(quoted("'id': 1, 'pos': %s", forms[i]))->pos,
                               (struct vec){1, -3, 2.5}, 0));
}

static bool point_is_hidden(const char *visible)
{
    assert_true(
        reads(quoted("{'time': 0, 'spawn_points': [{'pos': [0, 0], 'visible': %s}]}", visible)));
    return ((const struct point_report *)message.frame.spawn_points.items[0])->hidden;
}

TEST(a_point_that_is_not_visible_differs_from_one_that_does_not_say)
{
    assert_true(point_is_hidden("false") && point_is_hidden("0") && point_is_hidden("'False'"));
    assert_false(point_is_hidden("null") || point_is_hidden("''") || point_is_hidden("true"));
}

TEST(an_unusable_entity_costs_a_warning_and_keeps_its_last_state)
{
    assert_true(npc_with("'id': 'a', 'pos': [nan, 0, 0]")->unusable);
    assert_contains(warning(0), "npcs[0].pos");
    assert_true(npc_with("'id': 'a', 'pos': [1,5, 2,5, 3,0]")->unusable);
    assert_contains(warning(0), "decimal comma");

    struct scenario *scenario = scenario_only("", "");
    struct test_npc *thug = scenario_add_npc(scenario, "thug", 10, 0);
    scenario_run(scenario, 0);
    double threat = scenario_meter(scenario, "threat");
    thug->extra = "{'pos': null}";
    scenario_run(scenario, 1);
    assert_true(threat > 0 && scenario_meter(scenario, "threat") == threat);
    assert_contains(text_at(scenario->reply, "warnings.0"), "skipped");
}

TEST(an_unknown_key_event_or_archetype_draws_one_warning)
{
    struct scenario *scenario = scenario_only("", "");
    scenario->players[0].extra = "{'helth': 3}";
    scenario_add_npc(scenario, "dragon", 10, 0);
    scenario_add_npc(scenario, "dragon", 20, 0);
    for (int frame = 0; frame < 2; frame++) {
        scenario_event(scenario, "{'type': 'sneeze', 'volume': 11}");
        scenario_run(scenario, 0);
        assert_int_equal(json_array_size(json_at(scenario->reply, "warnings")), frame ? 0 : 3);
    }
}

TEST(defaults_that_engines_always_write_mean_absent)
{
    assert_true(
        reads("{'time': 1, 'seq': 0, 'ack': null, 'epoch': '', 'partial': false, 'npcs': {},"
              "'events': null, 'players': [{'id': 'p', 'pos': [0, 0, 0], 'facing': [0, 0, 0],"
              "'state': '', 'area': false, 'tags': {}, 'health': null, 'max_health': 0}]}"));
    assert_string_equal(warning(0), "");
    assert_null(message.epoch);
    const struct player_report *player = message.frame.players.items[0];
    assert_false(player->unusable || player->states_life || player->area ||
                 player->resources[1].has_level);
}

TEST(a_frame_that_is_refused_names_the_cause)
{
    const char *const cases[][3] = {
        {"", "bad_frame", "needs time"},
        {"[1]", "bad_frame", "must be a JSON object"},
        {"{'time': nan}", "bad_frame", "finite"},
        {"{'time': 1e15}", "bad_frame", "from -1e+13 to 1e+13"},
        {"{'time': 1, 'players': 'none'}", "bad_frame", "players must be a list"},
        {"{'time': 1, 'seq': -1}", "bad_frame", "seq must be"},
        {"{'time': 1,5}", "bad_json", "decimal comma"},
        {"{'time': 1} {'time': 2}", "bad_json", "more follows"},
        {"{'time': 1, 'a': 'open", "bad_json", "ends too soon"},
        {"{time: 1}", "bad_json", "at byte 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(reads(cases[i][0]));
        assert_string_equal(fault.code, cases[i][1]);
        assert_contains(fault.message, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_stands_for_its_digits),
        cmocka_unit_test(a_position_is_read_in_any_form_and_comes_out_in_metres_with_z_up),
        cmocka_unit_test(a_point_that_is_not_visible_differs_from_one_that_does_not_say),
        cmocka_unit_test(an_unusable_entity_costs_a_warning_and_keeps_its_last_state),
        cmocka_unit_test(an_unknown_key_event_or_archetype_draws_one_warning),
        cmocka_unit_test(defaults_that_engines_always_write_mean_absent),
        cmocka_unit_test(a_frame_that_is_refused_names_the_cause),
    };
    return cmocka_run_group_tests_name("frames", tests, NULL, NULL);
}

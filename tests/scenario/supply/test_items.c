/* Items as state: pending, failed, missing, left behind, saved and reloaded. */
#include "lib/replies.h"
#include "lib/save.h"
#include "protocol/world_write.h"
#include "tests/scenario/supply/supply_game.h"

static json_t *known_items(const struct scenario *scenario)
{
    return json_at(kept(reply_world(scenario->session, true)), "items");
}

static const char *warnings_of(const struct scenario *scenario)
{
    char *text = json_dumps(json_at(kept(reply_why(scenario->session)), "warnings"), 0);
    const char *copy = arena_text(test_arena(), text);
    free(text);
    return copy;
}

/* One medkit, di1, lies in front of a player who needs no other. */
static struct scenario *with_a_medkit(void)
{
    struct scenario *scenario = supply_game("", 50);
    next_item(scenario, 20);
    scenario_run(scenario, 1);
    return scenario;
}

TEST(a_pending_item_counts_until_it_expires)
{
    struct scenario *scenario = supply_game("", 50);
    scenario->spawning = SPAWNS_ARE_LOST;
    double expires_s = next_item(scenario, 20)->expires_s;
    assert_true(json_is_true(json_at(known_items(scenario), "0.pending")));
    next_item(scenario, 15);
    assert_at_least(scenario->time_s, expires_s);
    assert_contains(warnings_of(scenario), "was never reported");
}

TEST(failures_back_off_try_elsewhere_and_use_up_no_cap)
{
    struct scenario *scenario = supply_game("'items': {'medkit': {'max_per_hour': 1}}", 20);
    scenario->spawning = SPAWNS_FAIL;
    struct vec first = next_item(scenario, 20)->pos;
    const struct command *second = next_item(scenario, 5);
    assert_at_least(vec_distance(first, second->pos), 10);
    assert_at_least(second->radius_m, 1.6);
    scenario_run(scenario, 120);
    assert_between(scenario_count(scenario, PLACED), 5, 12);
    assert_string_equal(key_of(scenario, "backoff"), "retry.max_s");
    scenario->spawning = SPAWNS_APPEAR;
    RUN_UNTIL(scenario, 25, scenario->items.count == 1);
}

TEST(a_failed_command_frees_its_item)
{
    struct scenario *scenario = supply_game("", 50);
    scenario->spawning = SPAWNS_ARE_LOST;
    scenario_event(scenario, quoted("{'type': 'command_failed', 'command': %d}",
                                    (int)next_item(scenario, 20)->id));
    scenario_run(scenario, 0);
    assert_int_equal(json_array_size(known_items(scenario)), 0);
}

TEST(an_item_that_goes_missing_is_gone)
{
    struct scenario *scenario = with_a_medkit();
    scenario_lose_item(scenario, scenario_item(scenario, "di1"));
    assert_string_equal(next_item(scenario, 6)->item, "di2");
}

TEST(partial_frames_leave_items_as_they_were_until_an_event_tells)
{
    static const char *const events[] = {"picked_up", "gone"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        struct scenario *scenario = with_a_medkit();
        scenario->frame_extra = "{'partial': true}";
        scenario->items.count = 0;
        scenario_run(scenario, 60);
        assert_string_equal(text_at(known_items(scenario), "0.player"), "p0");
        assert_int_equal(scenario_count(scenario, PLACED), 1);
        scenario_event(scenario,
                       quoted("{'type': '%s', 'item': 'di1', 'player': 'p0'}", events[i]));
        next_item(scenario, 10);
    }
}

TEST(an_unusable_item_keeps_its_state_and_an_unknown_one_counts_for_nothing)
{
    struct scenario *scenario = with_a_medkit();
    scenario_item(scenario, "di1")->extra = "{'pos': 'nowhere'}";
    scenario_add_item(scenario, "medkid", 5, 5);
    scenario_event(scenario, "{'type': 'picked_up'}");
    scenario_run(scenario, 30);
    assert_int_equal(scenario_count(scenario, PLACED), 1);
    assert_contains(warnings_of(scenario), "items[0].pos");
    assert_contains(warnings_of(scenario), "medkid");
    assert_contains(warnings_of(scenario), "events[0].item is missing");
}

TEST(one_left_far_behind_is_removed_when_unseen)
{
    struct scenario *scenario = with_a_medkit();
    struct test_item *item = scenario_item(scenario, "di1");
    scenario_add_item(scenario, "ammo_box", 0, 5);
    item->extra = "{'visible': true}";
    scenario->players[0].pos.x = 400;
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, PLACED), 2);
    assert_int_equal(scenario_count(scenario, REMOVED), 0);
    item->extra = NULL;
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, REMOVED " item=di1"), 1);
    assert_int_equal(scenario_count(scenario, REMOVED), 1);
}

TEST(only_so_many_lie_about)
{
    struct scenario *scenario = supply_game(
        "'spawners': {'supply': {'max_lying': 2}}, 'placement': {'despawn_distance_m': 100000}",
        50);
    scenario->players[0].velocity.x = 4;
    while (scenario->time_s < 600) {
        scenario_run(scenario, 0);
        assert_at_most((double)scenario->items.count, 2);
    }
    assert_at_least(scenario_count(scenario, PLACED), 8);
}

TEST(an_id_is_never_used_again)
{
    struct scenario *scenario = supply_game("", 50);
    scenario_add_item(scenario, "ammo_box", 900, 0)->id = "di7";
    assert_string_equal(next_item(scenario, 20)->item, "di8");
    scenario->items.count = 0;
    scenario_open(scenario, "{'reset': true}");
    assert_string_equal(next_item(scenario, 20)->item, "di9");
    scenario->items.count = 0;
    session_resume_in_epoch(scenario->session, "after a crash");
    assert_at_least(strtod(next_item(scenario, 20)->item + 2, NULL), 1000);
}

TEST(a_new_epoch_drops_what_was_pending_and_keeps_what_lies)
{
    struct scenario *scenario = with_a_medkit();
    scenario->spawning = SPAWNS_ARE_LOST;
    scenario->players[0].ammo = 100;
    next_item(scenario, 20);
    scenario_open(scenario, "{}");
    assert_int_equal(json_array_size(known_items(scenario)), 1);
    assert_string_equal(next_item(scenario, 6)->name, "ammo_box");
    assert_string_equal(text_at(known_items(scenario), "0.spawner"), "supply");
}

TEST(a_save_keeps_items_and_caps)
{
    const char *capped = "'items': {'medkit': {'max_per_hour': 1}}";
    struct scenario *before = supply_game(capped, 10);
    scenario_run(before, 30);
    char *save = save_write(before->session);
    struct scenario *after = supply_game(capped, 10);
    scenario_open(after, quoted("{'save': '%s'}", save));
    free(save);
    after->items = before->items;
    scenario_run(after, 30);
    assert_int_equal(scenario_count(after, PLACED), 0);
    after->players[0].pos.x = 400;
    RUN_UNTIL(after, 20, scenario_count(after, REMOVED " item=di1") == 1);
}

static void restart(struct scenario *scenario)
{
    struct session *restored = checkpoint_read(
        "w", scenario->config, kept(checkpoint_write(scenario->session)), &(struct fault){0});
    assert_non_null(restored);
    session_free(scenario->session);
    scenario->session = restored;
}

TEST(a_world_that_restarts_from_checkpoints_decides_the_same)
{
    const json_t *states[2];
    for (int run = 0; run < 2; run++) {
        struct scenario *scenario = supply_game("'items': {'medkit': {'max_per_hour': 20}}", 50);
        struct rng rng = {7};
        for (int step = 0; step < 900; step++) {
            struct test_player *player = &scenario->players[0];
            if (step % 30 == 0) {
                player->health = rng_between(&rng, 1, 100);
                player->velocity.x = rng_between(&rng, 0, 16);
                scenario->spawning = (enum spawning)(rng_below(&rng, 6) % 4 % 3);
            }
            player->ammo = step % 200;
            if (step % 45 == 0 && scenario->items.count)
                scenario_take_item(scenario, player, scenario->items.items[0]);
            scenario_run(scenario, 0.3);
            if (run == 1)
                restart(scenario);
        }
        assert_at_least(scenario_count(scenario, PLACED), 5);
        states[run] = kept(checkpoint_write(scenario->session));
    }
    assert_true(json_equal(states[0], states[1]));
}

TEST(a_reload_that_deletes_an_item_removes_it_once_it_is_unseen)
{
    static const char *const edits[] = {
        "'items': {'medkit': null}, 'spawners': {'supply': {'roster': ['ammo_box']}}",
        "'items': null, 'spawners': null"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        struct scenario *scenario = with_a_medkit();
        scenario_reload(scenario, supply_config(edits[i]));
        scenario_run(scenario, 30);
        assert_int_equal(scenario->items.count, 1);
        scenario->players[0].facing.x = -1;
        RUN_UNTIL(scenario, 1, scenario->items.count == 0);
    }
}

TEST(partial_frames_cannot_add_items_past_the_limit)
{
    struct scenario *scenario = supply_game("'server': {'max_items': 1}", 100);
    scenario_add_item(scenario, "medkit", 5, 5);
    scenario_run(scenario, 1);
    struct item_report another = {.id = "another", .name = "medkit"};
    struct frame_message message = {.frame = {.time_s = 2, .partial = true}};
    list_push_in(test_arena(), &message.frame.items, &another);
    struct fault fault = {0};
    assert_false(session_check_frame(scenario->session, &message, &fault));
    assert_contains(fault.message, "server.max_items");
}

TEST(a_game_without_supplies_gets_no_items_and_may_use_the_key_as_it_likes)
{
    struct scenario *scenario = scenario_city("");
    scenario->frame_extra = "{'items': 3}";
    scenario->players[0].health = scenario->players[0].ammo = 5;
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, PLACED), 0);
}

TEST(commands_carry_a_strength_only_where_there_is_one)
{
    struct world *world = supply_game("", 100)->session->world;
    outbox_add(&world->actors.outbox, COMMAND_SPAWN, 1);
    outbox_add(&world->actors.outbox, COMMAND_SPAWN, 1)->strength = 1.5;
    const json_t *commands = kept(write_commands(world, 0, 2));
    assert_null(json_at(commands, "0.strength"));
    assert_near(number_at(commands, "1.strength"), 1.5, 0);
}

TEST(each_player_in_a_reply_has_the_height_of_the_next_fight)
{
    struct scenario *scenario = supply_game("'story': {'peaks': [[0, 0.6]]}", 100);
    scenario_run(scenario, 1.1);
    assert_near(scenario_meter(scenario, "target_intensity"), 0.6, 0.001);
    scenario_add_player(scenario, 900, 0);
    scenario_run(scenario, 0);
    assert_near(number_at(scenario->reply, "players.1.target_intensity"), 0.6, 0.001);
}

static const char *problems_of(const char *over)
{
    const char *config = supply_config(over);
    struct problems problems = {0};
    config_free(config_parse("test.json", config, strlen(config), &problems));
    const char *all = "";
    FOR_EACH (const struct problem, problem, &problems.list)
        all = quoted("%s%s %s: %s\n", all, problem->is_error ? "error" : "warning", problem->path,
                     problem->text);
    problems_free(&problems);
    return all;
}

TEST(check_names_what_can_never_act)
{
    static const char *const cases[][2] = {
        {"'items': {'medkit': {'restores': {'helth': 1}}}", "error items.medkit.restores.helth"},
        {"'items': {'rock': {}}", "error items.rock"},
        {"'spawners': {'supply': {'roster': ['medkid']}}", "error spawners.supply.roster"},
        {"'spawners': {'supply': {'reach_m': 10}}", "error spawners.supply.distance_m"},
        {"'spawners': {'supply': {'roster': ['medkit']}}",
         "warning items.ammo_box: is in no roster"},
        {"'spawners': null", "warning items.medkit: is in no roster"},
        {"'items': {'medkit': {'restores': {'health': 0}}}", "warning items.medkit.restores"},
        {"'items': {'medkit': {'max_per_hour': 0}}", "warning items.medkit.max_per_hour"},
        {"'spawners': {'supply': {'stock': 0}}", "warning spawners.supply.stock"},
        {"'spawners': {'supply': {'reach_m': 900}}", "warning spawners.supply.reach_m"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(problems_of(cases[i][0]), cases[i][1]);
    assert_string_equal(problems_of(""), "");
    assert_string_equal(problems_of("'items': {'loot': {'extends': 'medkit', 'max_per_hour': 0}}"),
                        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pending_item_counts_until_it_expires),
        cmocka_unit_test(failures_back_off_try_elsewhere_and_use_up_no_cap),
        cmocka_unit_test(a_failed_command_frees_its_item),
        cmocka_unit_test(an_item_that_goes_missing_is_gone),
        cmocka_unit_test(partial_frames_leave_items_as_they_were_until_an_event_tells),
        cmocka_unit_test(an_unusable_item_keeps_its_state_and_an_unknown_one_counts_for_nothing),
        cmocka_unit_test(one_left_far_behind_is_removed_when_unseen),
        cmocka_unit_test(only_so_many_lie_about),
        cmocka_unit_test(an_id_is_never_used_again),
        cmocka_unit_test(a_new_epoch_drops_what_was_pending_and_keeps_what_lies),
        cmocka_unit_test(a_save_keeps_items_and_caps),
        cmocka_unit_test(a_world_that_restarts_from_checkpoints_decides_the_same),
        cmocka_unit_test(a_reload_that_deletes_an_item_removes_it_once_it_is_unseen),
        cmocka_unit_test(partial_frames_cannot_add_items_past_the_limit),
        cmocka_unit_test(a_game_without_supplies_gets_no_items_and_may_use_the_key_as_it_likes),
        cmocka_unit_test(commands_carry_a_strength_only_where_there_is_one),
        cmocka_unit_test(each_player_in_a_reply_has_the_height_of_the_next_fight),
        cmocka_unit_test(check_names_what_can_never_act),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

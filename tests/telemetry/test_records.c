/* What is recorded of a play, and how it is kept. */
#include <limits.h>
#include <sys/resource.h>

#include "tests/telemetry/scripted_play.h"

static struct running_daemon daemon_of_test;

static struct scripted_play begin(const char *telemetry_keys)
{
    daemon_of_test = daemon_start(play_config(telemetry_keys));
    return play_begin(&daemon_of_test, "w");
}

static json_t *stop_and_read(const char *type)
{
    daemon_stop(&daemon_of_test);
    return EXPORTED(&daemon_of_test, "--type", type);
}

static json_t *only_encounter(void)
{
    json_t *encounters = stop_and_read("encounters");
    assert_int_equal(json_array_size(encounters), 1);
    return json_array_get(encounters, 0);
}

static double sample_time(const json_t *samples, const char *world, int which)
{
    size_t index;
    const json_t *sample;
    json_array_foreach (samples, index, sample)
        if (text_equal(text_at(sample, "world"), world) && which-- == 0)
            return number_at(sample, "time");
    return -1;
}

TEST(many_worlds_that_open_together_are_sampled_in_different_frames)
{
    daemon_of_test = daemon_start(play_config(""));
    for (int world = 1; world <= 34; world++)
        for (int frame = 0; frame <= (world < 32 ? 0 : 20); frame++)
            ok(post_to(&daemon_of_test, FORMAT("w%d", world), "frames",
                       lone_frame(frame / 10.0, NULL)));
    json_t *samples = stop_and_read("samples");
    assert_near(sample_time(samples, "w32", 1), 1, 1e-9);
    assert_near(sample_time(samples, "w33", 1), 0.7, 1e-9);
    assert_near(sample_time(samples, "w34", 1), 0.6, 1e-9);
    assert_near(sample_time(samples, "w34", 2), 1.6, 1e-9);
}

TEST(a_fight_that_is_won_tells_who_why_what_it_cost_and_how_long_it_took)
{
    struct scripted_play play = begin("");
    play_reach_site(&play);
    play_fight(&play, 5, 6, 10);
    play.ammo -= 4; /* the last shots */
    double ended_s = play.time_s;
    play_kill(&play, 3);
    play.health -= 20; /* a fall, afterwards */
    play_wait(&play, 2);
    play.health -= 20;
    json_t *encounter = only_encounter();
    assert_string_equal(text_at(encounter, "id"), "e1");
    assert_string_equal(text_at(encounter, "players.0"), "p1");
    assert_string_equal(text_at(encounter, "why"), "p1 came near docks");
    assert_string_equal(text_at(encounter, "key"), "spawners.flashpoint.sites.docks.garrison");
    assert_string_equal(text_at(encounter, "place"), "docks");
    assert_string_equal(text_at(encounter, "outcome"), "won");
    assert_near(number_at(encounter, "threat"), 6, 0);
    assert_near(number_at(encounter, "archetypes.thug"), 3, 0);
    assert_near(number_at(encounter, "killed"), 3, 0);
    assert_near(number_at(encounter, "spent.health"), 30, 0);
    assert_near(number_at(encounter, "spent.ammo"), 54, 0);
    assert_near(number_at(encounter, "peak_load"), 0.3, 0);
    assert_near(number_at(encounter, "began") + number_at(encounter, "duration_s"), ended_s, 0);
}

TEST(a_death_by_the_first_blow_is_marked_and_put_down_to_its_encounter)
{
    struct scripted_play play = begin("");
    play_reach_site(&play);
    double died_s = play.time_s;
    play_fight(&play, 1, 100, 0);
    play_wait(&play, 25);
    json_t *encounter = only_encounter();
    assert_string_equal(text_at(encounter, "outcome"), "died");
    assert_near(number_at(encounter, "deaths"), 1, 0);
    assert_near(number_at(encounter, "spent.health"), 100, 0);
    json_t *marks = EXPORTED(&daemon_of_test, "--type", "marks");
    assert_string_equal(text_at(marks, "0.kind"), "wave");
    json_t *death = json_array_get(marks, json_array_size(marks) - 1);
    assert_string_equal(text_at(death, "kind"), "death");
    assert_string_equal(text_at(death, "encounter"), "e1");
    assert_near(number_at(death, "time"), died_s, 0);
    assert_near(number_at(death, "pos.x"), 530, 0);
}

TEST(a_fight_that_is_broken_off_and_taken_up_again_is_two_encounters)
{
    struct scripted_play play = begin("");
    play_reach_site(&play);
    play_fight(&play, 2, 5, 0);
    play.npc_state = "idle";
    play_wait(&play, 25);
    play_fight(&play, 2, 1, 0);
    json_t *encounters = stop_and_read("encounters");
    assert_int_equal(json_array_size(encounters), 2);
    assert_string_equal(text_at(encounters, "0.outcome"), "escaped");
    assert_near(number_at(encounters, "0.spent.health"), 10, 0);
    assert_contains(text_at(encounters, "1.id"), "e1@");
    assert_string_equal(text_at(encounters, "1.outcome"), "unfinished");
    assert_near(number_at(encounters, "1.spent.health"), 2, 0);
}

TEST(npcs_that_came_and_went_without_a_fight_were_avoided)
{
    struct scripted_play play = begin("");
    play_reach_site(&play);
    play.x = 0;
    json_array_clear(play.npcs);
    play_wait(&play, 2);
    assert_string_equal(text_at(only_encounter(), "outcome"), "avoided");
}

TEST(encounters_that_overlap_share_the_cost_and_the_threat_is_split_by_spawner)
{
    struct scripted_play play = begin("");
    play_reach_site(&play);
    play.extra_npc =
        quoted("{'id': 'own', 'archetype': 'thug', 'pos': [530, 0, 0], 'state': 'combat'}");
    play_fight(&play, 4, 10, 0);
    json_t *encounters = stop_and_read("encounters");
    assert_near(number_at(encounters, "0.spent.health"), 30, 0);
    assert_string_equal(text_at(encounters, "1.spawner"), "game");
    assert_near(number_at(encounters, "1.spent.health"), 10, 0);

    json_t *sample =
        EXPORTED(&daemon_of_test, "--type", "samples", "--from", FORMAT("%g", play.time_s - 1));
    assert_near(number_at(sample, "0.threat_by.game"), 2, 0.001);
    assert_between(number_at(sample, "0.threat_by.flashpoint"), 0.1, 2);
    assert_near(number_at(sample, "0.threat"), 2 + number_at(sample, "0.threat_by.flashpoint"),
                0.002);
    assert_near(number_at(sample, "0.resources.health"), 0.6, 0);
}

TEST(samples_keep_their_beat_and_sum_what_was_lost_between_them)
{
    struct scripted_play play = begin("'sample_every_s': 5");
    json_t *reply = NULL;
    for (int i = 0; i <= 10; i++) {
        play.health = 100 - i;
        reply = play_step(&play);
    }
    json_t *samples = stop_and_read("samples");
    assert_int_equal(json_array_size(samples), 3);
    assert_near(number_at(samples, "2.time"), 10, 0);
    assert_near(number_at(samples, "2.elapsed_s"), 5, 0);
    assert_near(number_at(samples, "2.lost"), 0.05, 0);
    assert_string_equal(text_at(samples, "2.place"), "home");
    assert_string_equal(text_at(samples, "2.phase"), text_at(reply, "players.0.phase"));
}

TEST(a_refusal_that_repeats_is_written_once_a_minute)
{
    struct scripted_play play = begin("");
    play_wait(&play, 125);
    json_t *verdicts = stop_and_read("verdicts");
    char times[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        if (text_equal(text_at(verdict, "key"), "spawners.flashpoint.sites.docks.activate_m"))
            TEXT_JOIN(times, "%g x%g", number_at(verdict, "time"), number_at(verdict, "count"));
    }
    assert_string_equal(times, "0 x1, 60 x61, 120 x121");
}

TEST(overrides_and_reloads_are_marked)
{
    struct scripted_play play = begin("");
    play_wait(&play, 3);
    ok(post_to(play.daemon, "w", "override", quoted("{'action': 'set_difficulty', 'value': 2}")));
    write_text(play.daemon->config_path, play_config("'max_streams': 9"));
    ok(http_post(play.daemon, "/v1/reload", "{}"));
    write_text(play.daemon->config_path, "{");
    assert_int_equal(http_post(play.daemon, "/v1/reload", "{}").status, 422);
    json_t *marks = stop_and_read("marks");
    assert_string_equal(text_at(marks, "0.label"), "set_difficulty 2");
    assert_string_equal(text_at(marks, "1.label"), "telemetry.max_streams: 64 to 9");
    assert_string_equal(text_at(marks, "2.kind"), "reload_failed");
    assert_near(number_at(marks, "2.time"), 2, 0);
}

static double bytes_on_disk(void)
{
    return strtod(shell("cat %s/telemetry/*/* 2>/dev/null | wc -c", daemon_of_test.state_dir),
                  NULL);
}

TEST(the_oldest_of_a_worlds_telemetry_goes)
{
    struct scripted_play play = begin("'max_world_bytes': 65536");
    play_wait(&play, 400);
    json_t *samples = stop_and_read("samples");
    assert_between(bytes_on_disk(), 40000, 65536 * 1.3);
    assert_at_least(number_at(samples, "0.time"), 200);
    assert_near(number_at(samples, "0.time") + (double)json_array_size(samples), 400, 0);
}

TEST(the_oldest_of_all_worlds_telemetry_goes)
{
    begin("'max_total_bytes': 65536");
    for (int i = 0; i < 6; i++) {
        struct scripted_play play = play_begin(&daemon_of_test, FORMAT("w%d", i));
        play_wait(&play, 50);
    }
    daemon_stop(&daemon_of_test);
    assert_between(bytes_on_disk(), 40000, 65536 * 1.05);
    assert_int_equal(json_array_size(EXPORTED(&daemon_of_test, "w5", "--type", "samples")), 50);
    assert_int_equal(RUN_CTL("export", "--state", daemon_of_test.state_dir, "w0").status, 1);
}

TEST(with_the_disk_full_records_are_dropped_whole_and_counted)
{
    struct scripted_play play = begin("");
    daemon_limit(play.daemon, RLIMIT_FSIZE, 5000);
    play_wait(&play, 30);
    WAIT_UNTIL(metric(play.daemon, "director_telemetry_dropped_total{to=\"disk\"}") > 0 &&
               strstr(problems_of(play.daemon), "telemetry cannot be written"));
    daemon_limit(play.daemon, RLIMIT_FSIZE, ULONG_MAX);
    play_step(&play);
    daemon_stop(play.daemon);
    struct finished run = RUN_CTL("export", "--state", play.daemon->state_dir, "--from", "30");
    assert_contains(run.out, ",30,");
    assert_string_equal(run.err, "");
}

TEST(on_disk_false_writes_nothing)
{
    struct scripted_play play = begin("'on_disk': false");
    play_wait(&play, 3);
    assert_at_least(metric(play.daemon, "director_telemetry_records_total"), 3);
    daemon_stop(play.daemon);
    assert_near(bytes_on_disk(), 0, 0);
}

static void send_frame(double time_s, int health, const char *npcs, const char *events)
{
    ok(post_to(&daemon_of_test, "w", "frames",
               quoted("{'time': %g, 'players': [{'id': 'p1', 'pos': [0, 0, 0], 'health': %d}],"
                      " 'npcs': [%s], 'events': [%s]}",
                      time_s, health, npcs, events)));
}

TEST(an_npc_that_strikes_and_falls_between_two_decisions_is_an_encounter)
{
    const char *sniper = "{'id': 'n', 'archetype': 'thug', 'pos': [9, 0, 0], 'state': 'combat'}";
    begin("");
    send_frame(0, 100, "", "");
    send_frame(0.1, 10, sniper, "");
    send_frame(0.2, 10, "", "{'type': 'killed', 'npc': 'n'}");
    send_frame(0.5, 10, "", "");
    json_t *encounter = only_encounter();
    assert_string_equal(text_at(encounter, "outcome"), "won");
    assert_near(number_at(encounter, "spent.health"), 90, 0);
}

TEST(damage_events_make_an_encounter_of_npcs_that_tell_neither_state_nor_a_known_kind)
{
    begin("");
    for (int i = 0; i <= 10; i++)
        send_frame(i, 100 - 10 * i, "{'id': 'n', 'archetype': 'wolf', 'pos': [2, 0, 0]}",
                   i % 2 || i == 10 ? "{'type': 'damage', 'player': 'p1', 'source': 'n'}" : "");
    json_t *encounter = only_encounter();
    assert_string_equal(text_at(encounter, "outcome"), "died");
    assert_near(number_at(encounter, "archetypes.wolf"), 1, 0);
    assert_string_equal(text_at(EXPORTED(&daemon_of_test, "--type", "marks"), "0.label"),
                        "p1 died, of damage from wolf");
}

TEST(a_death_soon_after_coming_back_counts_and_one_that_is_told_again_does_not)
{
    const char *died = "{'type': 'player_died', 'player': 'p1'}";
    begin("");
    for (int tenths = 0; tenths < 100; tenths++) {
        bool dead = (tenths >= 10 && tenths < 20) || (tenths >= 32 && tenths < 70);
        send_frame(tenths / 10.0, dead ? 0 : 100, "", tenths == 22 || tenths == 70 ? died : "");
    }
    json_t *marks = stop_and_read("marks");
    assert_int_equal(json_array_size(marks), 2);
    assert_near(number_at(marks, "1.time"), 3.2, 0);
}

TEST(windows_are_judged_from_every_frame_at_any_rate_of_samples)
{
    struct scripted_play play = begin("'sample_every_s': 60");
    play_reach_site(&play);
    play_fight(&play, 30, 1, 0); /* 30 within a sample, but no more than 15 in 15 s */
    play_kill(&play, 3);
    play_wait(&play, 181 - (int)play.time_s);
    json_t *windows = stop_and_read("windows");
    assert_int_equal(json_array_size(windows), 1);
    assert_string_equal(text_at(windows, "0.kind"), "trickle");
    assert_near(number_at(windows, "0.peak_load"), 0.15, 0);
}

TEST(a_resource_that_a_reload_removes_costs_nothing_more)
{
    struct scripted_play play = begin("");
    play_reach_site(&play);
    play_fight(&play, 2, 5, 10);
    json_t *config = kept(json_loads(play_config(""), 0, NULL));
    json_object_del(json_at(config, "resources"), "ammo");
    assert_int_equal(json_dump_file(config, play.daemon->config_path, 0), 0);
    ok(http_post(play.daemon, "/v1/reload", "{}"));
    play_fight(&play, 3, 5, 0);
    json_t *encounter = only_encounter();
    assert_near(number_at(encounter, "spent.health"), 25, 0);
    assert_near(number_at(encounter, "spent.ammo"), 20, 0);
}

TEST(samples_and_encounters_tell_the_height_that_replies_do)
{
    daemon_of_test = daemon_start(play_config("}, 'story': {'peaks': [[0, 0.2], [100, 0.7]]"));
    struct scripted_play play = play_begin(&daemon_of_test, "w");
    play_reach_site(&play);
    play_wait(&play, 40);
    play_fight(&play, 3, 5, 0);
    double target = number_at(play_step(&play), "players.0.target_intensity");
    assert_between(target, 0.4, 0.5);
    assert_near(number_at(only_encounter(), "target_intensity"), target, 0.001);
    json_t *last =
        EXPORTED(&daemon_of_test, "--type", "samples", "--from", FORMAT("%g", play.time_s - 1));
    assert_near(number_at(last, "0.target_intensity"), target, 0.001);
}

/* Plays the simulated game with these changes to a preset, and stops the daemon. */
static void play_simulated(const char *preset, const char *changes, const char *skill,
                           const char *game)
{
    daemon_of_test = daemon_start(quoted("{'extends': '%s'%s}", preset, changes));
    out_of(RUN_CTL("--url", daemon_of_test.url, "play", "--skill", skill, "--tour", "--speed", "0",
                   "--duration", "600", "--game", game));
    daemon_stop(&daemon_of_test);
}

static int count_with(const json_t *records, const char *field, const char *text)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(records); i++)
        count += strstr(json_get_text(json_array_get(records, i), field), text) != NULL;
    return count;
}

TEST(reinforcements_belong_to_their_encounter_and_what_rises_has_the_threat_it_will_have)
{
    /* The specials have a strength, which peak_threat counts and threat does not. */
    play_simulated("outbreak",
                   ", 'spawners': {'ambient': {'encounters': {'pounce': null, 'snatch': null}}}",
                   "novice", "no-regen,finite-ammo");
    json_t *encounters = EXPORTED(&daemon_of_test, "--type", "encounters");
    double batches = 0;
    size_t index;
    json_t *encounter;
    json_array_foreach (encounters, index, encounter) {
        batches += number_at(encounter, "reinforcements");
        assert_at_least(
            number_at(encounter, "threat") * greater(1, number_at(encounter, "strength")) + 0.01,
            number_at(encounter, "peak_threat"));
    }
    assert_at_least(batches, 3);
    assert_near(batches,
                count_with(EXPORTED(&daemon_of_test, "--type", "marks"), "label", " more NPC"), 0);
}

TEST(a_scene_and_a_journey_are_marked_with_their_outcomes)
{
    play_simulated("frontier", "", "average", "standard");
    json_t *marks = EXPORTED(&daemon_of_test, "--type", "marks");
    assert_int_equal(count_with(marks, "label", "ore_train: left, after "), 1);
    assert_at_least(count_with(marks, "kind", "outcome"), 4);
}

TEST(a_garrison_that_comes_by_turns_is_one_encounter)
{
    play_simulated("city",
                   ", 'spawners': {'notoriety': null, 'ambient': null, 'flashpoint': {'sites':"
                   " {'docks': {'paced': true, 'scales': null, 'radius_m': 30}}}}",
                   "expert", "standard");
    json_t *first = json_array_get(EXPORTED(&daemon_of_test, "--type", "encounters"), 0);
    assert_near(number_at(first, "npcs"), 11, 0);
    assert_true(json_is_true(json_at(first, "by_turns")));
    json_t *waves = EXPORTED(&daemon_of_test, "--type", "marks", "--to",
                             FORMAT("%g", number_at(first, "time")));
    assert_at_least(count_with(waves, "label", "from their posts"), 1);
    assert_near(number_at(first, "reinforcements"), count_with(waves, "label", "from their posts"),
                0);
    assert_between(number_at(first, "peak_threat"), 1, number_at(first, "threat") - 1);
    assert_true(json_is_false(json_at(first, "paced")) && json_is_false(json_at(first, "scaled")));
}

/* Sends frames of a hurt player until an item is to be placed, and returns that command. */
static const json_t *await_item(double *time_s)
{
    for (int i = 0; i < 300; i++) {
        json_t *reply = ok(post_to(
            &daemon_of_test, "w", "frames",
            quoted("{'time': %g, 'players': [{'id': 'p1', 'pos': [0, 0, 0], 'health': 30}]}",
                   ++*time_s)));
        size_t index;
        const json_t *command;
        json_array_foreach (json_at(reply, "commands"), index, command)
            if (text_equal(text_at(command, "type"), "place_item"))
                return command;
    }
    FAIL("no item was placed");
    return NULL;
}

static void send_items(double time_s, const json_t *command, const char *items, const char *event)
{
    ok(post_to(
        &daemon_of_test, "w", "frames",
        quoted("{'time': %g, 'ack': %g, 'players': [{'id': 'p1', 'pos': [0, 0, 0], 'health': 30}],"
               " 'items': [%s], 'events': [%s]}",
               time_s, number_at(command, "id"), items, event)));
}

TEST(each_item_is_marked_when_it_is_placed_and_when_it_ends)
{
    daemon_of_test = daemon_start(quoted("{'resources': {'health': {'kind': 'defensive'}}, "
                                         "'items': {'kit': {'restores': {'health': 60}}},"
                                         " 'spawners': {'supply': {'roster': ['kit']}}}"));
    double time_s = 0;
    const json_t *command = await_item(&time_s);
    send_items(++time_s, command, "", "{'type': 'spawn_failed', 'item': 'di1', 'reason': 'lava'}");
    command = await_item(&time_s);
    send_items(++time_s, command, "{'id': 'di2', 'name': 'kit', 'pos': [30, 0, 0]}", "");
    send_items(++time_s, command, "", "{'type': 'picked_up', 'item': 'di2', 'player': 'p1'}");
    command = await_item(&time_s);
    send_items(++time_s, command, "{'id': 'di3', 'name': 'kit', 'pos': [30, 0, 0]}", "");
    send_items(++time_s, command, "", "");
    static const char *const told[] = {
        "item_placed di1 kit placed for p1", "item_failed di1 kit could not be placed: lava",
        "item_placed di2 kit placed for p1", "item_picked_up di2 kit picked up by p1",
        "item_placed di3 kit placed for p1", "item_removed di3 kit went missing unused"};
    json_t *marks = stop_and_read("marks");
    for (size_t i = 0; i < COUNT_OF(told); i++) {
        const json_t *mark = json_array_get(marks, i);
        assert_string_equal(FORMAT("%s %s %s", text_at(mark, "kind"), text_at(mark, "item"),
                                   text_at(mark, "label")),
                            told[i]);
        assert_string_equal(text_at(mark, "meant_for"), "p1");
    }
    assert_near(number_at(marks, "3.pos.x"), 30, 0);
    assert_contains(RUN_CTL("export", daemon_of_test.state_dir, "--type", "marks").out,
                    ",di2,kit,p1,\n");
    assert_contains(
        RUN_CTL("report", daemon_of_test.state_dir, "--out", temp_path("report.html")).out,
        "placed, 1 picked up, 1 gone unused, 1 failed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_worlds_that_open_together_are_sampled_in_different_frames),
        cmocka_unit_test(a_fight_that_is_won_tells_who_why_what_it_cost_and_how_long_it_took),
        cmocka_unit_test(a_death_by_the_first_blow_is_marked_and_put_down_to_its_encounter),
        cmocka_unit_test(a_fight_that_is_broken_off_and_taken_up_again_is_two_encounters),
        cmocka_unit_test(npcs_that_came_and_went_without_a_fight_were_avoided),
        cmocka_unit_test(encounters_that_overlap_share_the_cost_and_the_threat_is_split_by_spawner),
        cmocka_unit_test(samples_keep_their_beat_and_sum_what_was_lost_between_them),
        cmocka_unit_test(a_refusal_that_repeats_is_written_once_a_minute),
        cmocka_unit_test(overrides_and_reloads_are_marked),
        cmocka_unit_test(the_oldest_of_a_worlds_telemetry_goes),
        cmocka_unit_test(the_oldest_of_all_worlds_telemetry_goes),
        cmocka_unit_test(with_the_disk_full_records_are_dropped_whole_and_counted),
        cmocka_unit_test(on_disk_false_writes_nothing),
        cmocka_unit_test(an_npc_that_strikes_and_falls_between_two_decisions_is_an_encounter),
        cmocka_unit_test(
            damage_events_make_an_encounter_of_npcs_that_tell_neither_state_nor_a_known_kind),
        cmocka_unit_test(a_death_soon_after_coming_back_counts_and_one_that_is_told_again_does_not),
        cmocka_unit_test(windows_are_judged_from_every_frame_at_any_rate_of_samples),
        cmocka_unit_test(a_resource_that_a_reload_removes_costs_nothing_more),
        cmocka_unit_test(samples_and_encounters_tell_the_height_that_replies_do),
        cmocka_unit_test(
            reinforcements_belong_to_their_encounter_and_what_rises_has_the_threat_it_will_have),
        cmocka_unit_test(a_scene_and_a_journey_are_marked_with_their_outcomes),
        cmocka_unit_test(a_garrison_that_comes_by_turns_is_one_encounter),
        cmocka_unit_test(each_item_is_marked_when_it_is_placed_and_when_it_ends),
    };
    return cmocka_run_group_tests_name("records", tests, NULL, NULL);
}

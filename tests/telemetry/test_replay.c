/* `directorctl replay`, of journals and of files of frames. */
#include "tests/daemon/forge.h"
#include "tests/telemetry/scripted_play.h"

static struct running_daemon played;
static const char *frames_file, *base_config, *smaller_config;
static double garrison_s;

#define REPLAYED(...) json_of(RUN_CTL("--json", "replay", "--state", played.state_dir, __VA_ARGS__))

static const char *extending(const char *keys)
{
    return temp_file("config.json", quoted("{'extends': '%s', %s}", base_config, keys));
}

/* One play over several segments, a restart, an override and a reload; and then another. */
static int play_a_session(void **state)
{
    (void)state;
    base_config = temp_file("base.json", play_config(""));
    smaller_config =
        extending("'spawners': {'flashpoint': {'sites': {'docks': {'garrison': {'thug': 1}}}}}");
    played = daemon_start(read_text(extending("'server': {'journal': {'checkpoint_frames': 8}}")));
    struct scripted_play play = play_begin(&played, "w");
    ok(post_to(&played, "w", "open", quoted("{'seed': 'x'}")));
    play.log = fopen(frames_file = temp_path("frames.jsonl"), "w");
    play_wait(&play, 10);
    play_reach_site(&play);
    garrison_s = play.time_s - 2;
    play_fight(&play, 4, 5, 1);
    fclose(play.log);
    play.log = NULL;
    WAIT_UNTIL((double)json_array_size(EXPORTED(&played, "--type", "samples")) == play.time_s);
    daemon_kill_and_restart(&played);
    ok(post_to(&played, "w", "override", quoted("{'action': 'set_phase', 'phase': 'relax'}")));
    play_fight(&play, 2, 5, 1);
    write_text(played.config_path, read_text(extending("'meters': {'intensity_gain': 9}")));
    ok(http_post(&played, "/v1/reload", "{}"));
    play_fight(&play, 2, 5, 1);
    ok(post_to(&played, "w", "open", "{}"));
    ok(post_to(&played, "w", "frames", lone_frame(0, NULL)));
    ok(post_to(&played, "w", "open", "{}"));
    daemon_stop(&played);
    return 0;
}

TEST(a_journal_reproduces_every_decision_and_the_meters_that_were_recorded)
{
    json_t *replay = REPLAYED("w");
    assert_true(json_is_true(json_at(replay, "verified")));
    assert_int_equal(json_array_size(json_at(replay, "plays")), 2);
    assert_near(number_at(replay, "plays.0.frames"), garrison_s + 10, 0);
    json_t *samples =
        EXPORTED(&played, "--type", "samples", "--epoch", text_at(replay, "plays.0.epoch"));
    assert_near((double)json_array_size(samples), garrison_s + 10, 0);
    for (size_t i = 0; i < json_array_size(samples); i++)
        assert_near(number_at(replay, FORMAT("plays.0.meters.%zu.base.0.intensity", i)),
                    number_at(json_array_get(samples, i), "intensity"), 0.0006);
    assert_contains(RUN_CTL("replay", "--state", played.state_dir).out,
                    "every decision is reproduced");
    assert_near(number_at(REPLAYED("w", "--epoch", "last"), "plays.0.frames"), 1, 0);
    assert_true(json_equal(REPLAYED(FORMAT("%s/worlds/w", played.state_dir)), replay));
}

TEST(another_config_shows_where_decisions_first_differ_and_says_what_that_is_worth)
{
    json_t *play = json_at(REPLAYED("w", "--config", smaller_config), "plays.0");
    assert_near(number_at(play, "first_difference.time"), garrison_s, 0);
    assert_int_equal(json_array_size(json_at(play, "first_difference.base.commands")),
                     json_array_size(json_at(play, "first_difference.other.commands")) + 2);
    const char *out =
        RUN_CTL("replay", "--state", played.state_dir, "--config", smaller_config).out;
    assert_contains(out, "garrison: 1 spawned [spawners.flashpoint.sites.docks.garrison]");
    assert_contains(out, "The recorded player does not react");
    assert_contains(out, "directorctl simulate");
}

TEST(the_other_config_takes_over_at_the_start_of_the_span)
{
    const char *keener = extending("'meters': {'intensity_gain': 5}");
    json_t *play =
        json_at(REPLAYED("w", "--config", keener, "--to", FORMAT("%g", garrison_s + 2)), "plays.0");
    const char *last = FORMAT("meters.%g", garrison_s + 2);
    assert_near(number_at(json_at(play, last), "base.0.intensity"), 1 - exp(-2.4 * 0.053), 1e-6);
    assert_near(number_at(json_at(play, last), "other.0.intensity"), 1 - exp(-5 * 0.053), 1e-6);
    assert_near(number_at(play, "to"), garrison_s + 2, 0);

    play = json_at(REPLAYED("w", "--config", keener, "--from", FORMAT("%g", garrison_s + 2)),
                   "plays.0");
    assert_near(number_at(play, "from"), garrison_s + 2, 0);
    assert_near(number_at(play, "meters.0.other.0.intensity"), 1 - exp(-5 * 0.053), 1e-6);
    assert_null(json_at(REPLAYED("w", "--config", base_config), "plays.0.first_difference"));
}

TEST(a_file_of_frames_decides_as_the_daemon_did_and_gives_the_same_telemetry)
{
    const char *out = temp_path("made.jsonl");
    json_t *replay =
        REPLAYED(frames_file, "--config", base_config, "--seed", "x", "--telemetry", out);
    assert_null(json_at(replay, "verified"));
    json_t *made = lines_of(RUN_CTL("--json", "export", out, "--type", "samples").out);
    json_t *recorded = EXPORTED(&played, "--type", "samples");
    assert_near((double)json_array_size(made), garrison_s + 6, 0);
    for (size_t i = 0; i < json_array_size(made); i++)
        assert_true(json_equal(json_at(json_array_get(made, i), "threat_by"),
                               json_at(json_array_get(recorded, i), "threat_by")));
    replay =
        REPLAYED(frames_file, "--base", base_config, "--config", smaller_config, "--seed", "x");
    assert_near(number_at(replay, "plays.0.first_difference.time"), garrison_s, 0);
}

/* A copy of the journal, whose first segment has other decisions from its third frame on. */
static const char *forged_copy(const char *state_keys)
{
    const char *folder = temp_path("forged");
    shell("cp -R %s/worlds/w %s", played.state_dir, folder);
    forge_journal(shell("ls %s/*.journal | head -n 1", folder),
                  (struct forgery){.differs_from_frame = 3, .state_keys = state_keys});
    return folder;
}

TEST(a_play_that_an_earlier_release_began_is_replayed_whole_and_each_release_is_named)
{
    const char *folder = forged_copy("{\"release\": null}");
    const char *out = temp_path("made.jsonl");
    struct finished run = RUN_CTL("replay", folder, "--telemetry", out);
    assert_int_equal(run.status, 0);
    assert_string_equal(run.err, "");
    assert_contains(run.out,
                    "Recorded by release 0.1.0 from 0:00, and replayed by " PACKAGE_VERSION);
    assert_contains(run.out, "They first differ at 0:02");

    json_t *replay = json_of(RUN_CTL("--json", "replay", folder));
    assert_true(json_is_false(json_at(replay, "verified")));
    assert_near(number_at(replay, "plays.0.frames"), garrison_s + 10, 0);
    assert_near(number_at(replay, "plays.0.releases.0.differs_at"), 2, 0);
    assert_string_equal(text_at(replay, "plays.0.releases.1.release"), PACKAGE_VERSION);
    assert_null(json_at(replay, "plays.0.releases.1.differs_at"));
    json_t *made = json_at(json_of(RUN_CTL("--json", "report", out)), "plays");
    for (size_t i = 0; i < json_array_size(made); i++)
        assert_string_not_equal(text_at(json_array_get(made, i), "epoch"),
                                text_at(replay, "plays.0.epoch"));
    assert_string_equal(text_at(made, "0.releases.0.release"), PACKAGE_VERSION);
}

TEST(the_journals_of_the_first_release_replay_to_their_ends)
{
    static const struct {
        const char *folder;
        int frames;
    } journals[] = {{"format-1/stopped", 66}, {"format-1/crashed", 2}, {"format-2", 6}};
    for (size_t i = 0; i < COUNT_OF(journals); i++) {
        struct finished run =
            RUN_CTL("--json", "replay",
                    source_path(FORMAT("tests/fixtures/%s/worlds/city", journals[i].folder)));
        assert_int_equal(run.status, 0);
        assert_near(number_at(json_of(run), "plays.0.frames"), journals[i].frames, 0);
        assert_string_equal(text_at(json_of(run), "plays.0.releases.0.release"), "0.1.0");
    }
}

TEST(a_decision_that_differs_from_the_record_fails_with_its_time)
{
    struct finished run = RUN_CTL("replay", forged_copy(NULL));
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "at game time 2, this release decides differently");
    assert_contains(run.out, "NOT verified");
}

TEST(bad_input_is_named)
{
    struct finished run =
        RUN_CTL("replay", temp_file("frames.jsonl", "{\"time\": 2}\n\n{\"time\": 1}\n"));
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "frames.jsonl:3: time 1 is before");
    assert_contains(RUN_CTL("replay", temp_file("x.journal", "not one")).err, "damaged header");
    assert_contains(RUN_CTL("replay", "--state", played.state_dir, "v").err,
                    "no journal of such a world");
    assert_contains(
        RUN_CTL("replay", frames_file, "--config", temp_file("c.json", "{\"limit\": 1}")).err,
        "did you mean");
    assert_int_equal(RUN_CTL("replay", "--state", played.state_dir, "--seed", "1").status, 2);
}

TEST(runs_on_two_configs_are_two_plays_in_a_report_and_are_not_taken_for_frames)
{
    const char *first = temp_path("a.jsonl");
    const char *second = temp_path("b.jsonl");
    const char *epoch = text_at(REPLAYED("w"), "plays.0.epoch");
    REPLAYED("w", "--epoch", epoch, "--config", base_config, "--telemetry", first);
    REPLAYED("w", "--epoch", epoch, "--config", smaller_config, "--telemetry", second);
    assert_int_equal(
        json_array_size(json_at(json_of(RUN_CTL("--json", "report", first, second)), "plays")), 2);
    assert_contains(RUN_CTL("replay", first).err, "is telemetry");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_journal_reproduces_every_decision_and_the_meters_that_were_recorded),
        cmocka_unit_test(
            another_config_shows_where_decisions_first_differ_and_says_what_that_is_worth),
        cmocka_unit_test(the_other_config_takes_over_at_the_start_of_the_span),
        cmocka_unit_test(a_file_of_frames_decides_as_the_daemon_did_and_gives_the_same_telemetry),
        cmocka_unit_test(a_decision_that_differs_from_the_record_fails_with_its_time),
        cmocka_unit_test(
            a_play_that_an_earlier_release_began_is_replayed_whole_and_each_release_is_named),
        cmocka_unit_test(the_journals_of_the_first_release_replay_to_their_ends),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(
            runs_on_two_configs_are_two_plays_in_a_report_and_are_not_taken_for_frames),
    };
    return cmocka_run_group_tests_name("replay", tests, play_a_session, NULL);
}

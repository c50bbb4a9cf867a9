/* A play stays whole over restarts, reloads and level loads. */
#include <signal.h>

#include "director/base/rng.h"
#include "tests/telemetry/scripted_play.h"

enum { SEEDS = 4, FRAMES = 1300 };

static struct running_daemon played;

static json_t *report_of_all(void)
{
    return json_at(lines_of(out_of(RUN_CTL("--json", "report", played.state_dir))), "0");
}

static void restart(void)
{
    daemon_stop(&played);
    daemon_start_again(&played);
}

static void await_disk(const struct scripted_play *play, const char *epoch)
{
    const char *from = FORMAT("%g", floor(play->time_s - play->step_s));
    WAIT_UNTIL(
        json_array_size(EXPORTED(&played, "--type", "samples", "--epoch", epoch, "--from", from)));
}

/* What a game might do next. It depends only on the seed and on the director's commands. */
static void act(struct scripted_play *play, struct rng *rng)
{
    double roll = rng_unit(rng);
    bool is_fought =
        play->extra_npc || (json_array_size(play->npcs) && text_equal(play->npc_state, "combat"));
    if (play->health <= 0 && roll < 0.3)
        play_load_level(play, "{}");
    else if (play->health <= 0 || (!is_fought && roll > 0.95))
        play->health = 100;
    else if (roll < 0.01)
        play->x = play->x > 0 ? 0 : 530;
    else if (roll < 0.03)
        play->npc_state = rng_unit(rng) < 0.4 ? "combat" : "idle";
    else if (roll < 0.04)
        play->extra_npc =
            play->extra_npc
                ? NULL
                : quoted("{'id': 'own', 'archetype': 'thug', 'pos': [%g, 0, 0], 'state': 'combat'}",
                         play->x);
    else if (roll < 0.08 && json_array_size(play->npcs))
        play_kill(play, 1);
    else if (roll < 0.25 && is_fought)
        play->health -= floor(25 * rng_unit(rng));
}

static const char *config_for(uint64_t seed)
{
    return seed % 2 ? play_config("")
                    : quoted("{'extends': 'horde', 'archetypes': {'thug': {'faction': 'gang'}},"
                             " 'factions': {'gang': {'stance': 'hostile'}}}");
}

/* Every record of a type, without what differs from one run to another. */
static json_t *timeless(const char *type)
{
    static const char *const differing[] = {"utc", "epoch", "play"};
    json_t *records = kept(json_array());
    size_t index;
    json_t *record;
    json_t *all = EXPORTED(&played, "--type", type);
    json_array_foreach (all, index, record) {
        for (size_t i = 0; i < COUNT_OF(differing); i++)
            json_object_del(record, differing[i]);
        if (!text_equal(json_get_text(record, "kind"), "reload"))
            json_array_append(records, record);
    }
    return records;
}

static void upset(const struct scripted_play *play, const char *epoch, struct rng *rng)
{
    double roll = rng_unit(rng);
    if (roll < 0.004) {
        restart();
    } else if (roll < 0.008) {
        await_disk(play, epoch);
        daemon_kill_and_restart(&played);
    } else if (roll < 0.012) {
        ok(http_post(&played, "/v1/reload", "{}"));
    }
}

static json_t *told_of(uint64_t seed, bool is_upset)
{
    static const char *const types[] = {"encounters", "fights", "marks", "windows", "samples"};
    struct rng game = {seed};
    struct rng trouble = {~seed};
    played = daemon_start(config_for(seed));
    struct scripted_play play = play_begin(&played, "w");
    play.step_s = 0.3125; /* frames fall between decisions and samples, and sum exactly */
    play_load_level(&play, quoted("{'seed': '%d'}", (int)seed));
    for (int frame = 0; frame < FRAMES; frame++) {
        act(&play, &game);
        const char *epoch = text_at(play_step(&play), "epoch");
        if (is_upset)
            upset(&play, epoch, &trouble);
    }
    daemon_stop(&played);
    json_t *told = kept(json_object());
    for (size_t i = 0; i < COUNT_OF(types); i++)
        json_object_set(told, types[i], timeless(types[i]));
    json_t *report = report_of_all();
    assert_int_equal(json_array_size(json_at(report, "plays")), 1);
    json_put(told, "score", json_pack("[O]", json_at(report, "score")));
    return told;
}

static void expect_same(const json_t *calm, const json_t *upset, const char *what)
{
    for (size_t i = 0; i < json_array_size(calm) || i < json_array_size(upset); i++)
        if (!json_equal(json_array_get(calm, i), json_array_get(upset, i)))
            FAIL("%s differ:\n%s\n%s", what, json_dumps(json_array_get(calm, i), JSON_OUT_FLAGS),
                 json_dumps(json_array_get(upset, i), JSON_OUT_FLAGS));
}

TEST(the_same_play_is_told_the_same_with_or_without_restarts_and_reloads)
{
    double deaths = 0;
    double levels = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        json_t *calm = told_of(seed, false);
        json_t *upset = told_of(seed, true);
        const char *type;
        json_t *records;
        json_object_foreach (calm, type, records)
            expect_same(records, json_object_get(upset, type),
                        FORMAT("with seed %d, the %s", (int)seed, type));
        assert_at_least((double)json_array_size(json_at(calm, "encounters")), 3);
        assert_near(number_at(calm, "score.0.windows"), 2, 0);
        deaths += number_at(calm, "score.0.deaths");
        levels += number_at(calm, "windows.1.level");
    }
    assert_at_least(deaths, SEEDS);
    assert_at_least(levels, SEEDS + 1);
}

static struct scripted_play begin(void)
{
    played = daemon_start(play_config(""));
    return play_begin(&played, "w");
}

TEST(a_restart_in_mid_fight_leaves_one_encounter_and_the_open_window)
{
    struct scripted_play play = begin();
    play_reach_site(&play);
    play_fight(&play, 5, 10, 0);
    restart();
    play_fight(&play, 5, 10, 0);
    play_wait(&play, 180);
    daemon_stop(&played);
    json_t *report = report_of_all();
    assert_int_equal(json_array_size(json_at(report, "plays.0.encounters")), 1);
    json_t *encounter = json_at(report, "plays.0.encounters.0");
    assert_string_equal(text_at(encounter, "outcome"), "died");
    assert_string_equal(text_at(encounter, "key"), "spawners.flashpoint.sites.docks.garrison");
    assert_near(number_at(encounter, "spent.health"), 100, 0);
    assert_near(number_at(report, "score.flood"), 1, 0);
}

TEST(records_that_a_crash_kept_from_the_disk_are_made_again_from_the_journal)
{
    struct scripted_play play = begin();
    play_reach_site(&play);
    play_wait(&play, 10 - (int)play.time_s);
    play_fight(&play, 10, 10, 0);
    await_disk(&play, "last");
    daemon_signal_and_wait(&played, SIGKILL);
    shell("sed -i '/\"time\":15,/,$d' %s/telemetry/w/*", played.state_dir);
    daemon_start_again(&played);
    play_step(&play);
    daemon_stop(&played);
    assert_string_equal(
        shell("cat %s/telemetry/w/* | grep -c '\"type\":\"sample\"'", played.state_dir), "21");
    assert_near(number_at(report_of_all(), "score.deaths"), 1, 0);
}

TEST(lives_that_end_in_a_death_and_an_open_are_one_play_with_its_routs)
{
    struct scripted_play play = begin();
    for (int life = 0; life < 3; life++) {
        play.x = 0;
        play_wait(&play, 250);
        play.extra_npc =
            quoted("{'id': 'own', 'archetype': 'thug', 'pos': [9, 0, 0], 'state': 'combat'}");
        play_fight(&play, 10, 10, 0);
        play_load_level(&play, "{}");
    }
    daemon_stop(&played);
    json_t *report = report_of_all();
    assert_int_equal(json_array_size(json_at(report, "plays")), 1);
    assert_near(number_at(report, "plays.0.levels"), 3, 0);
    assert_near(number_at(report, "plays.0.duration_s"), 779, 0);
    assert_near(number_at(report, "score.windows"), 4, 0);
    assert_near(number_at(report, "score.flood"), 2, 0);
    assert_near(number_at(report, "score.deaths"), 3, 0);
    assert_near(number_at(report, "score.fights.fatal"), 3, 0);
    assert_int_equal(json_array_size(json_at(report, "plays.0.encounters")), 3);
    assert_near(number_at(report, "plays.0.encounters.2.began"), 770, 0);
    assert_string_equal(text_at(report, "plays.0.marks.1.label"), "level 2 began");
    assert_near(number_at(report, "plays.0.marks.1.time"), 260, 0);
    assert_string_equal(text_at(report, "plays.0.marks.2.encounter"),
                        text_at(report, "plays.0.encounters.1.id"));

    json_t *apart = lines_of(RUN_CTL("--json", "report", played.state_dir, "--levels").out);
    assert_int_equal(json_array_size(json_at(apart, "0.plays")), 3);
    assert_near(number_at(apart, "0.plays.2.encounters.0.began"), 250, 0);
    assert_int_equal(json_array_size(EXPORTED(&played, "--type", "samples", "--play", "last")),
                     780);
    assert_int_equal(json_array_size(EXPORTED(&played, "--type", "samples", "--epoch", "last")),
                     260);
}

TEST(short_levels_have_a_score_together_even_from_a_save_and_a_replay_agrees)
{
    struct scripted_play play = begin();
    play_step(&play);
    const char *save = text_at(ok(post_to(&played, "w", "save", "{}")), "save");
    for (int level = 0; level < 4; level++) {
        play_wait(&play, 170);
        play_load_level(&play, quoted("{'save': '%s'}", save));
    }
    daemon_stop(&played);
    json_t *report = report_of_all();
    assert_near(number_at(report, "score.windows"), 3, 0);
    const char *file = temp_path("replayed.jsonl");
    out_of(RUN_CTL("replay", "w", "--state", played.state_dir, "--telemetry", file));
    json_t *both = lines_of(RUN_CTL("--json", "report", file, played.state_dir).out);
    assert_int_equal(json_array_size(json_at(both, "0.plays")), 1);
    assert_true(json_equal(json_at(both, "0.score"), json_at(report, "score")));
}

TEST(a_reset_or_a_close_ends_a_play)
{
    struct scripted_play play = begin();
    play_wait(&play, 2);
    play_load_level(&play, quoted("{'reset': true}"));
    play_wait(&play, 2);
    ok(post_to(&played, "w", "close", "{}"));
    play_load_level(&play, "{}");
    play_wait(&play, 2);
    daemon_stop(&played);
    assert_int_equal(json_array_size(json_at(report_of_all(), "plays")), 3);
}

TEST(a_world_that_is_opened_an_hour_after_its_last_frame_begins_a_new_play)
{
    for (int minutes = 20; minutes <= 60; minutes += 40) {
        struct scripted_play play = begin();
        play_wait(&play, 2);
        await_disk(&play, "last");
        daemon_signal_and_wait(&played, SIGKILL);
        shell("touch -d '-%d minutes' %s/telemetry/w/*", minutes, played.state_dir);
        daemon_start_again(&played);
        play_load_level(&play, "{}");
        play_wait(&play, 2);
        daemon_stop(&played);
        assert_int_equal(json_array_size(json_at(report_of_all(), "plays")), minutes < 30 ? 1 : 2);
    }
}

TEST(a_game_that_keeps_its_clock_over_an_open_keeps_it_in_the_play)
{
    struct scripted_play play = begin();
    play.step_s = 0.25;
    play_wait(&play, 6);
    ok(post_to(&played, "w", "open", "{}"));
    play_step(&play);
    daemon_stop(&played);
    json_t *mark = json_at(EXPORTED(&played, "--type", "marks"), "0");
    assert_near(number_at(mark, "time"), 1.5, 0);
    assert_near(number_at(mark, "play_time"), 1.5, 0);
}

TEST(a_reload_leaves_the_past_to_the_config_that_was_in_force)
{
    struct scripted_play play = begin();
    play_reach_site(&play);
    play_fight(&play, 3, 10, 0);
    json_t *config = kept(json_loads(play_config(""), 0, NULL));
    json_object_del(json_at(config, "spawners"), "flashpoint");
    assert_int_equal(json_dump_file(config, played.config_path, 0), 0);
    ok(http_post(&played, "/v1/reload", "{}"));
    play_kill(&play, 3);
    daemon_stop(&played);
    json_t *told = json_at(report_of_all(), "plays.0");
    assert_string_equal(text_at(told, "encounters.0.place"), "docks");
    assert_string_equal(text_at(told, "earlier_setups.0.setup.sites.0.name"), "docks");
    assert_int_equal(json_array_size(json_at(told, "setup.sites")), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_play_is_told_the_same_with_or_without_restarts_and_reloads),
        cmocka_unit_test(a_restart_in_mid_fight_leaves_one_encounter_and_the_open_window),
        cmocka_unit_test(records_that_a_crash_kept_from_the_disk_are_made_again_from_the_journal),
        cmocka_unit_test(lives_that_end_in_a_death_and_an_open_are_one_play_with_its_routs),
        cmocka_unit_test(short_levels_have_a_score_together_even_from_a_save_and_a_replay_agrees),
        cmocka_unit_test(a_reset_or_a_close_ends_a_play),
        cmocka_unit_test(a_world_that_is_opened_an_hour_after_its_last_frame_begins_a_new_play),
        cmocka_unit_test(a_game_that_keeps_its_clock_over_an_open_keeps_it_in_the_play),
        cmocka_unit_test(a_reload_leaves_the_past_to_the_config_that_was_in_force),
    };
    return cmocka_run_group_tests_name("whole", tests, NULL, NULL);
}

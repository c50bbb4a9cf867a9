/* `directorctl report`: its score, its worst moments, and its page. */
#include <sys/resource.h>

#include "tests/telemetry/scripted_play.h"

static struct running_daemon played;

static json_t *report_of(const char *source)
{
    struct finished run = RUN_CTL("--json", "report", source);
    assert_string_equal(run.err, "");
    return kept(json_loads(run.out, 0, NULL));
}

static void wait_until(struct scripted_play *play, double time_s)
{
    play_wait(play, (int)(time_s - play->time_s));
}

/* Four windows: quiet; a fair fight; a fight with no rest; and a death at the docks. */
static int play_a_session(void **state)
{
    (void)state;
    const char *attacker =
        quoted("{'id': 'own', 'archetype': 'thug', 'pos': [9, 0, 0], 'state': 'combat'}");
    played = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&played, "w");
    play.player = "</script><script>";
    wait_until(&play, 200);
    for (int i = 0; i < 2; i++) {
        play.extra_npc = attacker;
        play_fight(&play, 5, 0, 0);
        wait_until(&play, i ? 400 : 210);
        play_fight(&play, 5, 6, 0);
        wait_until(&play, i ? 545 : 220);
        play.extra_npc = NULL;
        play.health = 100;
        wait_until(&play, i ? 600 : 355);
    }
    play.health = 50;
    play.npc_state = "idle";
    wait_until(&play, 630);
    play_reach_site(&play);
    wait_until(&play, 650);
    play_fight(&play, 5, 10, 0);
    wait_until(&play, 725);
    daemon_stop(&played);
    return 0;
}

TEST(each_window_is_judged_from_the_games_own_facts)
{
    static const char *const kinds[] = {"trickle", "well_paced", "relentless", "flood"};
    json_t *report = report_of(played.state_dir);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_string_equal(text_at(report, FORMAT("plays.0.players.0.windows.%zu.kind", i)),
                            kinds[i]);
    assert_near(number_at(report, "score.score"), 0.25, 0);
    assert_near(number_at(report, "score.deaths"), 1, 0);
    assert_near(number_at(report, "plays.0.peaks.0.load"), 0.3, 1e-6);
}

TEST(the_worst_moment_comes_first_with_the_key_to_change)
{
    json_t *moments = json_at(report_of(played.state_dir), "moments");
    assert_string_equal(text_at(moments, "0.title"), "Died at docks");
    assert_near(number_at(moments, "0.time"), 654, 0);
    assert_string_equal(text_at(moments, "0.encounters.0"), "e1");
    assert_string_equal(text_at(moments, "0.causes.0.key"),
                        "spawners.flashpoint.sites.docks.garrison");
    assert_contains(text_at(moments, "0.causes.0.text"), "3 thug");
    assert_contains(text_at(moments, "0.causes.0.text"), "the budget does not scale it");
    assert_string_equal(text_at(moments, "0.causes.1.key"),
                        "spawners.flashpoint.sites.docks.scales");
    assert_contains(text_at(moments, "0.causes.2.text"), "The story asked for a peak of");
    assert_contains(text_at(moments, "0.causes.3.text"), "went in with 50% of their defences");
    assert_string_equal(text_at(moments, "1.kind"), "relentless");
    assert_string_equal(text_at(moments, "2.kind"), "trickle");
    assert_string_equal(text_at(moments, "2.causes.0.key"),
                        "spawners.flashpoint.sites.docks.activate_m");
    assert_null(json_at(moments, "2.causes.1")); /* nothing of the spawners that are off */
    json_t *there = lines_of(RUN_CTL("--json", "report", played.state_dir, "--place", "home").out);
    assert_int_equal(json_array_size(json_at(there, "0.moments")), 3); /* two fights, and a fall */
    assert_string_equal(text_at(there, "0.moments.0.title"), "A fight within bounds at home");
    assert_contains(text_at(there, "0.moments.0.causes.0.text"), "No NPC");
}

TEST(a_folder_of_playtests_counts_a_play_once_however_often_it_holds_it)
{
    const char *folder = temp_path("playtests");
    shell("mkdir %s && cp -r %s/telemetry %s/a", folder, played.state_dir, folder);
    RUN_CTL("export", played.state_dir, "--out", FORMAT("%s/b.jsonl", folder));
    shell("sed 's/\"world\":\"w\"/\"world\":\"v\"/' %s/b.jsonl >%s/c.jsonl", folder, folder);
    json_t *report = report_of(folder);
    assert_int_equal(json_array_size(json_at(report, "plays")), 2);
    assert_near(number_at(report, "score.windows"), 8, 0);
    assert_near(number_at(report, "score.deaths"), 2, 0);
    assert_true(json_equal(json_at(report, "plays.0.players"), json_at(report, "plays.1.players")));
}

TEST(clips_of_a_play_beside_the_whole_change_nothing_in_any_order)
{
    const char *whole = temp_path("whole.jsonl");
    const char *late = temp_path("late.jsonl");
    const char *marks = temp_path("marks.jsonl");
    const char *glued = temp_path("glued.jsonl");
    out_of(RUN_CTL("export", played.state_dir, "--out", whole));
    out_of(RUN_CTL("export", whole, "--from", "600", "--to", "700", "--out", late));
    out_of(RUN_CTL("export", whole, "--type", "marks", "--out", marks));
    shell("cat %s %s >%s", late, whole, glued);
    const char *const orders[][3] = {
        {late, whole, marks}, {marks, late, whole}, {whole, whole, late}, {glued, glued, glued}};
    json_t *alone = report_of(whole);
    const char *table = out_of(RUN_CTL("export", whole));
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const char *const *files = orders[i];
        json_t *report =
            lines_of(out_of(RUN_CTL("--json", "report", files[0], files[1], files[2])));
        assert_true(json_equal(json_at(report, "0.score"), json_at(alone, "score")));
        assert_true(json_equal(json_at(report, "0.moments"), json_at(alone, "moments")));
        assert_string_equal(out_of(RUN_CTL("export", files[0], files[1], files[2])), table);
    }
}

static const char *copy_as(const char *play, const char *day)
{
    const char *file = temp_path(FORMAT("%s.jsonl", play));
    shell(
        "sed -E 's/\"(epoch|play)\":\"[^\"]*\"/\"\\1\":\"%s\"/g; s/\"utc\":\".{10}/\"utc\":\"%s/' "
        "%s/telemetry/w/* | head -50 >%s",
        play, day, played.state_dir, file);
    return file;
}

static const char *pair_of(struct finished run)
{
    json_t *report = json_at(lines_of(out_of(run)), "0");
    return FORMAT("%s %s", text_at(report, FORMAT("plays.%g.play", number_at(report, "pair.0"))),
                  text_at(report, FORMAT("plays.%g.play", number_at(report, "pair.1"))));
}

TEST(before_and_after_are_the_plays_that_were_named_in_that_order)
{
    const char *a = copy_as("a", "2031-05-01");
    const char *b = copy_as("b", "2031-05-02");
    const char *c = copy_as("c", "2031-05-03");
    const char *folder = temp_path("older");
    shell("mkdir %s && cp %s %s %s", folder, b, c, folder);
    assert_string_equal(pair_of(RUN_CTL("--json", "report", c, a)), "c a");
    assert_string_equal(pair_of(RUN_CTL("--json", "report", a, folder)), "a c");
    assert_string_equal(pair_of(RUN_CTL("--json", "report", folder)), "b c");
    assert_string_equal(pair_of(RUN_CTL("--json", "report", folder, copy_as("b-1", "2031-05-04"))),
                        "b b-1");
}

TEST(a_play_that_outlasted_an_upgrade_names_each_release)
{
    const char *file = temp_path("upgraded.jsonl");
    shell("sed -E '/\"time\":[0-9]{1,2},/s/,\"release\":\"[^\"]*\"//' %s/telemetry/w/* >%s",
          played.state_dir, file);
    const char *out = RUN_CTL("report", file, "--out", temp_path("report.html")).out;
    assert_contains(out, "directed by release 0.1.0 from 0:00");
    assert_contains(out, "directed by release " PACKAGE_VERSION " from 1:40");
    assert_int_equal(json_array_size(json_at(report_of(file), "plays.0.releases")), 2);
}

TEST(a_long_play_is_thinned_and_keeps_its_peak)
{
    const char *file = temp_path("long.jsonl");
    FILE *out = fopen(file, "w");
    for (int i = 0; i < 20000; i++)
        fputs(
            quoted(
                "{'type':'sample','world':'w','epoch':'a','time':%d,'player':'p','intensity':%d}\n",
                i, i == 7777),
            out);
    fclose(out);
    json_t *samples = json_at(report_of(file), "plays.0.players.0.samples");
    assert_between((double)json_array_size(samples), 2000, 4000);
    assert_near(number_at(json_array_get(samples, 7777 / 8), "time"), 7777, 0);
}

TEST(a_report_of_many_plays_takes_less_memory_than_their_telemetry)
{
#if defined(__SANITIZE_ADDRESS__) || !defined(__linux__)
    skip(); /* the sanitizer holds on to freed memory, and other systems count it otherwise */
#endif
    const char *file = temp_path("many.jsonl");
    shell("for i in $(seq 120); do sed -E 's/\"(epoch|play)\":\"/&'$i'-/g' %s/telemetry/w/*; done "
          ">%s",
          played.state_dir, file);
    out_of(RUN_CTL("report", file, "--out", temp_path("many.html")));
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    assert_between((double)usage.ru_maxrss * 1024, 1, strtod(shell("wc -c <%s", file), NULL));
}

TEST(the_page_holds_its_data_and_no_name_as_markup)
{
    const char *file = temp_path("report.html");
    struct finished run = RUN_CTL("report", played.state_dir, "--out", file);
    assert_contains(run.out, "pacing score 0.25, 1 death");
    assert_contains(read_text(file), "\"title\":\"Died at docks\"");
    assert_contains(read_text(file), "\\u003c/script\\u003e\\u003cscript\\u003e");
    assert_null(strstr(read_text(file), "</script><script>"));
    assert_contains(RUN_CTL("report", played.state_dir, "--from", "9999", "--out", file).err,
                    "nothing to report");
}

static json_t *stop_and_report(struct running_daemon *daemon)
{
    daemon_stop(daemon);
    return json_at(report_of(daemon->state_dir), "moments");
}

TEST(fights_before_and_after_an_absence_are_apart)
{
    struct running_daemon daemon = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&daemon, "w");
    play_reach_site(&play);
    play_fight(&play, 4, 10, 0);
    play.player = "another";
    play_wait(&play, 30);
    play.player = "p1";
    play_step(&play);
    play_fight(&play, 4, 10, 0);
    json_t *moments = stop_and_report(&daemon);
    assert_int_equal(json_array_size(moments), 2);
    assert_near(number_at(moments, "0.load"), 0.4, 0);
}

TEST(a_death_by_a_fall_is_put_down_to_that)
{
    struct running_daemon daemon = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 3);
    ok(post_to(
        &daemon, "w", "frames",
        quoted("{'time': 3, 'players': [{'id': 'p1', 'pos': [0, 0, 0], 'health': 0}], 'events':"
               " [{'type': 'damage', 'player': 'p1', 'amount': 100, 'source': 'environment'}]}")));
    json_t *causes = json_at(stop_and_report(&daemon), "0.causes");
    assert_int_equal(json_array_size(causes), 1);
    assert_contains(text_at(causes, "0.text"), "of damage from environment");
}

TEST(a_place_where_nothing_happened_is_answered_with_those_where_something_did)
{
    struct finished run = RUN_CTL("--json", "report", played.state_dir, "--place", "Docks");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "there were fights at: home, docks");
}

/* Plays real fights and then ones of this height, and checks that the game scored it as we do. */
static json_t *score_of_a_story_that_falls_to(double height)
{
    struct running_daemon daemon = daemon_start(
        quoted("{'extends': 'city', 'spawners': {'flashpoint': null},"
               " 'story': {'peaks': [[0, 0.55], [300, 0.55], [310, %g]], 'repeats': false}}",
               height));
    const char *told = out_of(RUN_CTL("--url", daemon.url, "play", "--skill", "novice", "--tour",
                                      "--speed", "0", "--duration", "541"));
    daemon_stop(&daemon);
    json_t *score = json_at(report_of(daemon.state_dir), "score");
    assert_contains(told, FORMAT("pacing score %.2f ", number_at(score, "score")));
    assert_contains(told, FORMAT("fidelity %.2f", number_at(score, "fidelity")));
    return score;
}

TEST(the_score_of_a_simulated_play_is_the_one_that_the_game_counted)
{
    json_t *score = score_of_a_story_that_falls_to(0.15);
    assert_near(number_at(score, "windows"), 3, 0);
    assert_between(number_at(score, "score"), 0.1, 0.9);
}

TEST(a_quiet_that_the_story_asks_for_is_left_out_of_the_score)
{
    struct running_daemon daemon = daemon_start(
        play_config("}, 'story': {'peaks': [[0, 0.5], [170, 0.5], [180, 0]], 'repeats': false"));
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 361);
    daemon_stop(&daemon);
    assert_string_equal(text_at(EXPORTED(&daemon, "--type", "windows"), "1.asked"), "quiet");
    assert_near(number_at(report_of(daemon.state_dir), "score.windows"), 1, 0);
}

static json_t *moment_of_a_hard_fight(double height)
{
    struct running_daemon daemon =
        daemon_start(play_config(FORMAT("}, 'story': {'peaks': [[0, %g]]", height)));
    struct scripted_play play = play_begin(&daemon, "w");
    play_reach_site(&play);
    play_fight(&play, 8, 10, 0);
    return json_at(stop_and_report(&daemon), "0");
}

TEST(a_hard_fight_is_told_apart_from_one_that_the_story_asked_for)
{
    assert_string_equal(text_at(moment_of_a_hard_fight(0.3), "title"), "Overwhelmed at docks");
    json_t *asked = moment_of_a_hard_fight(0.9);
    assert_string_equal(text_at(asked, "title"), "A hard fight that the story asked for at docks");
    assert_string_equal(text_at(asked, "causes.1.key"), "story.peaks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_window_is_judged_from_the_games_own_facts),
        cmocka_unit_test(the_worst_moment_comes_first_with_the_key_to_change),
        cmocka_unit_test(a_folder_of_playtests_counts_a_play_once_however_often_it_holds_it),
        cmocka_unit_test(clips_of_a_play_beside_the_whole_change_nothing_in_any_order),
        cmocka_unit_test(before_and_after_are_the_plays_that_were_named_in_that_order),
        cmocka_unit_test(a_play_that_outlasted_an_upgrade_names_each_release),
        cmocka_unit_test(a_long_play_is_thinned_and_keeps_its_peak),
        cmocka_unit_test(a_report_of_many_plays_takes_less_memory_than_their_telemetry),
        cmocka_unit_test(the_page_holds_its_data_and_no_name_as_markup),
        cmocka_unit_test(fights_before_and_after_an_absence_are_apart),
        cmocka_unit_test(a_death_by_a_fall_is_put_down_to_that),
        cmocka_unit_test(a_place_where_nothing_happened_is_answered_with_those_where_something_did),
        cmocka_unit_test(the_score_of_a_simulated_play_is_the_one_that_the_game_counted),
        cmocka_unit_test(a_quiet_that_the_story_asks_for_is_left_out_of_the_score),
        cmocka_unit_test(a_hard_fight_is_told_apart_from_one_that_the_story_asked_for),
    };
    return cmocka_run_group_tests_name("report", tests, play_a_session, NULL);
}

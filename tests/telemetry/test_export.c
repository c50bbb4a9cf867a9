/* `directorctl export`, and the reading of files that it shares with `report`. */
#include "config/daemon_keys.h"
#include "tests/telemetry/scripted_play.h"

static const char *sample(const char *world, const char *epoch, int time_s, const char *day,
                          const char *player)
{
    return FORMAT("{\"type\":\"sample\",\"world\":\"%s\",\"epoch\":\"%s\",\"time\":%d,"
                  "\"utc\":\"2031-05-%sT14:30:00Z\",\"player\":\"%s\",\"threat\":-1.5}\n",
                  world, epoch, time_s, day, player);
}

static const char *encounter(const char *id, const char *players)
{
    return FORMAT("{'type':'encounter','world':'w','epoch':'a','id':'%s','players':[%s]}\n", id,
                  players);
}

static const char *file_of(const char *text)
{
    return temp_file("play.jsonl", text);
}

static const char *times_of(struct finished run)
{
    char times[MESSAGE_SIZE] = "";
    json_t *records = lines_of(run.out);
    assert_int_equal(run.status, 0);
    for (size_t i = 0; i < json_array_size(records); i++)
        TEXT_JOIN(times, "%g", number_at(json_array_get(records, i), "time"));
    return FORMAT("%s", times);
}

TEST(names_from_a_game_stay_text_in_a_spreadsheet)
{
    static const char *const cases[][2] = {
        {"=1+1", "'=1+1"},
        {"+1", "'+1"},
        {"-cmd", "'-cmd"},
        {" @SUM(A1)", "' @SUM(A1)"},
        {"007", "'007"},
        {"76561198012345678", "'76561198012345678"},
        {"3-4", "'3-4"},
        {"1e5", "'1e5"},
        {"TRUE", "'TRUE"},
        {"'a", "''a"},
        {"\\t=1\\r\\n", "\\x09=1\\x0d\\x0a"},
        {"a;=1", "\"a;'=1\""},
        {"say \\\"hi\\\", all", "\"say \"\"hi\"\", all\""},
        {"Mar-1", "'Mar-1"},
        {"1 Sept", "'1 Sept"},
        {"mario1", "mario1"},
        {"e3", "e3"},
        {"2pac_fan", "2pac_fan"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *out = RUN_CTL("export", file_of(sample("w", "a", 1, "17", cases[i][0]))).out;
        assert_contains(out, FORMAT("Z,%s,,,,,,,-1.5,", cases[i][1]));
        assert_memory_equal(out, "world,epoch,", 12);
    }
}

TEST(a_table_suits_excel_beyond_ascii_and_where_commas_are_decimal)
{
    const char *out =
        RUN_CTL("export", "--decimal-comma", file_of(sample("w", "a", 1, "17", "Zo\xc3\xab"))).out;
    assert_memory_equal(out, "\xef\xbb\xbfworld;epoch;", 15);
    assert_contains(out, ";Zo\xc3\xab;;;;;;;-1,5;");
}

TEST(records_are_chosen_by_play_time_date_and_player)
{
    const char *file = file_of(
        FORMAT("%s%s%s%s", sample("w", "a", 10, "17", "p1"), sample("w", "a", 90, "17", "p2"),
               sample("w", "b", 3700, "19", "p1"), sample("v", "c", 60, "18", "p1")));
    assert_string_equal(times_of(RUN_CTL("--json", "export", file, "--from", "1:00", "--to", "90")),
                        "90, 60");
    assert_string_equal(times_of(RUN_CTL("--json", "export", file, "--from", "1:01:40")), "3700");
    assert_string_equal(times_of(RUN_CTL("--json", "export", file, "--epoch", "a")), "10, 90");
    assert_string_equal(times_of(RUN_CTL("--json", "export", file, "--epoch", "last")), "3700");
    assert_string_equal(times_of(RUN_CTL("--json", "export", file, "--player", "p2")), "90");
    assert_string_equal(times_of(RUN_CTL("--json", "export", file, "--since", "2031-05-17 14:31",
                                         "--until", "2031-05-18")),
                        "60");
    const char *const wrong[][2] = {{"--from", "1:75"},
                                    {"--to", "soon"},
                                    {"--since", "17/05/2031"},
                                    {"--since", "2026-02-31"},
                                    {"--until", "2100-02-29"},
                                    {"--until", "2031-13-01"},
                                    {"--since", "2031-05-17T24:00"},
                                    {"--type", "setup"},
                                    {"--format", "xlsx"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        struct finished run = RUN_CTL("export", file, wrong[i][0], wrong[i][1]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, wrong[i][1]);
    }
}

TEST(a_damaged_line_is_named_and_the_rest_is_read)
{
    const char *good = sample("w", "a", 1, "17", "p1");
    struct finished run = RUN_CTL("--json", "export",
                                  file_of(FORMAT("\xef\xbb\xbf%s\r\n{\"type\n%s{\"type\":\"sam",
                                                 good, sample("w", "a", 2, "17", "p1"))));
    assert_string_equal(times_of(run), "1, 2");
    assert_contains(run.err, "play.jsonl:3: a damaged line is left out (1 in all)");
}

TEST(what_is_not_telemetry_is_refused_with_the_cause_and_the_old_output_stays)
{
    const char *out = temp_file("out.csv", "before");
    const char *const cases[][2] = {
        {"{\"time\": 1, \"players\": []}\n", "holds frames"},
        {"world,epoch\nw,a\n", "is not telemetry"},
        {"{\"type\":\"setup\",\"epoch\":\"a\",\"format\":2}\n", "of a later release"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct finished run = RUN_CTL("export", file_of(cases[i][0]), "--out", out);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i][1]);
    }
    assert_string_equal(read_text(out), "before");
    assert_contains(RUN_CTL("export", "--state", temp_path("none")).err,
                    "cannot read the state folder");
    assert_contains(
        RUN_CTL("export", file_of(sample("w", "a", 1, "17", "p1")), "--out", "/dev/full").err,
        "cannot write");
}

TEST(an_export_that_matches_nothing_fails_and_leaves_its_file)
{
    const char *file = file_of(sample("w", "a", 1, "17", "p1"));
    const char *const names[] = {"out.csv", "out.jsonl"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *out = temp_file(names[i], "before");
        struct finished run = RUN_CTL("export", file, "--player", "p2", "--out", out);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "no record matches");
        assert_string_equal(read_text(out), "before");
    }
    assert_string_equal(times_of(RUN_CTL("--json", "export", file, "--since", "2028-02-29")), "1");
}

TEST(a_player_with_a_comma_is_told_from_two_players)
{
    const char *out = RUN_CTL("export", "--type", "encounters",
                              file_of(quoted("%s%s", encounter("e1", "'Doe, Jane'"),
                                             encounter("e2", "'Doe','Jane'"))))
                          .out;
    assert_contains(out, ",e1,,,,,,\"\"\"Doe, Jane\"\"\",");
    assert_contains(out, ",e2,,,,,,\"Doe, Jane\",");
}

TEST(every_key_of_a_real_play_is_a_column_and_the_daemon_tells_where_they_are)
{
    struct running_daemon daemon = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&daemon, "w");
    play_reach_site(&play);
    play_fight(&play, 2, 50, 1);
    play_wait(&play, 180);
    ok(post_to(&daemon, "w", "close", "{}"));
    WAIT_UNTIL(
        strstr(RUN_CTL("--url", daemon.url, "export", "w", "--type", "encounters").out, ",died,"));
    for (int type = RECORD_SAMPLE; record_type_words[type]; type++) {
        const char *word = record_type_words[type];
        const char *table = RUN_CTL("--url", daemon.url, "export", "--type", word).out;
        const char *header = FORMAT(",type,%.*s,", (int)strcspn(table, "\n"), table);
        json_t *record = json_array_get(EXPORTED(&daemon, "--type", word), 0);
        const char *key;
        json_t *value;
        assert_non_null(record);
        json_object_foreach (record, key, value)
            assert_contains(header, FORMAT(",%s%s", key, json_is_object(value) ? "." : ","));
    }
    daemon_stop(&daemon);
}

TEST(telemetry_of_format_1_is_read)
{
    const char *folder = source_path("tests/fixtures/telemetry-1");
    json_t *encounters = lines_of(RUN_CTL("--json", "export", folder, "--type", "encounters").out);
    assert_string_equal(text_at(encounters, "0.subject"), "docks");
    assert_near(number_at(encounters, "0.spent.health"), 100, 0);
    assert_string_equal(text_at(encounters, "0.release"), "0.1.0");
    assert_contains(RUN_CTL("export", folder).out, ",'0.1.0,");
    assert_contains(RUN_CTL("report", folder, "--out", temp_path("report.html")).out,
                    "Died at docks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_from_a_game_stay_text_in_a_spreadsheet),
        cmocka_unit_test(a_table_suits_excel_beyond_ascii_and_where_commas_are_decimal),
        cmocka_unit_test(records_are_chosen_by_play_time_date_and_player),
        cmocka_unit_test(a_damaged_line_is_named_and_the_rest_is_read),
        cmocka_unit_test(what_is_not_telemetry_is_refused_with_the_cause_and_the_old_output_stays),
        cmocka_unit_test(an_export_that_matches_nothing_fails_and_leaves_its_file),
        cmocka_unit_test(a_player_with_a_comma_is_told_from_two_players),
        cmocka_unit_test(every_key_of_a_real_play_is_a_column_and_the_daemon_tells_where_they_are),
        cmocka_unit_test(telemetry_of_format_1_is_read),
    };
    return cmocka_run_group_tests_name("export", tests, NULL, NULL);
}

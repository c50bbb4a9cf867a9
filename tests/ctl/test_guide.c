/*
 * docs/tuning.md, followed as a reader would: its `sh` blocks are run, its `json` blocks are put in
 * the config, and each line of a `text` block must be in what the commands before it printed. What
 * luck decides may differ there, so the guide's lesson is checked apart, over several seeds.
 */
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/daemon/daemon_fixture.h"

enum { SEEDS = 6 };

struct reader {
    struct running_daemon daemon;
    const char *printed, *starter;
    json_t *additions;   /* the latest `json` block for each key of the config */
    const char *camp[2]; /* the config with the fixed camp, and with the mended one */
    int commands, checks;
};

/* On a free port, with a state folder of its own. */
static void start_daemon(struct reader *reader, const char *command)
{
    const char *line = FORMAT("exec %s -l 127.0.0.1:0", command);
    server_start(&reader->daemon, (const char *[]){"sh", "-c", line, NULL});
    setenv("DIRECTOR_URL", reader->daemon.url, 1);
}

static void run_commands(struct reader *reader, char *block)
{
    reader->printed = "";
    for (const char *line; (line = strtok_r(block, "\n", &block)); reader->commands++) {
        if (strncmp(line, "directord ", strlen("directord ")) == 0)
            start_daemon(reader, line);
        else
            reader->printed = FORMAT("%s%s\n", reader->printed, shell("%s", line));
    }
}

static void edit_config(struct reader *reader, const char *addition)
{
    reader->starter = reader->starter ? reader->starter : read_text("director.json");
    const char *extends = strstr(reader->starter, "\"extends\"");
    assert_non_null(extends);
    const char *rest = strchr(extends, '\n') + 1;
    const char *text = FORMAT("%.*s", (int)(rest - reader->starter), reader->starter);
    json_put_text(reader->additions, FORMAT("%.*s", (int)strcspn(addition, ":"), addition),
                  addition);
    const char *key;
    json_t *block;
    json_object_foreach (reader->additions, key, block)
        text = FORMAT("%s%s", text, json_string_value(block));
    text = FORMAT("%s%s", text, rest);

    size_t logged = reader->daemon.url ? strlen(daemon_log(&reader->daemon)) : 0;
    write_text("director.json", text);
    if (logged)
        WAIT_UNTIL(strstr(daemon_log(&reader->daemon) + logged, "changed: "));
    if (strstr(addition, "\"camp\""))
        reader->camp[strstr(addition, "\"scales\"") != NULL] = text;
}

/* The line as a pattern in which any figure, any spacing and any word of luck may stand. */
static const char *pattern_of(const char *line)
{
    static const char *const lucky[] = {
        "Died",   "on_target", "ambient (ambush)", "thug", ", but they came by turns, with at most",
        "at once"};
    const char *pattern = "*";
    while (*line) {
        size_t open = strspn(line, " 0123456789");
        for (size_t i = 0; i < COUNT_OF(lucky); i++)
            if (strncmp(line, lucky[i], strlen(lucky[i])) == 0)
                open = strlen(lucky[i]);
        pattern = open ? FORMAT("%s*", pattern) : FORMAT("%s\\%c", pattern, *line);
        line += open ? open : 1;
    }
    return FORMAT("%s*", pattern);
}

static void assert_printed(const struct reader *reader, const char *line)
{
    const char *pattern = pattern_of(line);
    char *rest = arena_text(test_arena(), reader->printed);
    for (const char *printed; (printed = strtok_r(rest, "\n", &rest));)
        if (fnmatch(pattern, printed, 0) == 0)
            return;
    FAIL("no line is like \"%s\" in:\n%s", line, reader->printed);
}

/* In how many plays with this config the novice died or was overwhelmed at the camp. */
static int bad_plays(const char *config)
{
    struct running_daemon daemon = daemon_start(config);
    for (int seed = 1; seed <= SEEDS; seed++)
        out_of(RUN_CTL("--url", daemon.url, "play", "--world", FORMAT("w%d", seed), "--skill",
                       "novice", "--tour", "--seed", FORMAT("%d", seed), "--duration", "240",
                       "--speed", "0"));
    daemon_stop(&daemon);
    int bad = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const char *told =
            out_of(RUN_CTL("report", "--state", daemon.state_dir, FORMAT("w%d", seed)));
        bad += strstr(told, "Died at camp") || strstr(told, "Overwhelmed at camp");
    }
    return bad;
}

static void follow(struct reader *reader, const char *language, char *block)
{
    if (text_equal(language, "sh"))
        run_commands(reader, block);
    else if (text_equal(language, "json"))
        edit_config(reader, block);
    else
        for (const char *line; (line = strtok_r(block, "\n", &block)); reader->checks++)
            assert_printed(reader, line);
}

TEST(the_tuning_guide_runs_as_printed)
{
    char *rest = arena_text(test_arena(), read_text(source_path("docs/tuning.md")));
    const char *folder = temp_path("designer");
    assert_int_equal(mkdir(folder, 0700), 0);
    assert_int_equal(chdir(folder), 0);
    setenv("PATH", FORMAT("%s:%s", build_path(""), getenv("PATH")), 1);
    setenv("XDG_STATE_HOME", folder, 1);
    struct reader reader = {.printed = "", .additions = kept(json_object())};
    for (char *fence; (fence = strstr(rest, "```"));) {
        char *block = strchr(fence, '\n');
        rest = strstr(block, "```");
        *block++ = *rest++ = '\0';
        follow(&reader, fence + strlen("```"), block);
    }
    assert_at_least(reader.commands, 10);
    assert_at_least(reader.checks, 5);
    assert_contains(read_text("encounters.csv"), "flashpoint,garrison,camp");
    assert_contains(read_text("report.html"), "came near camp");
    daemon_stop(&reader.daemon);
    assert_at_least(bad_plays(reader.camp[0]), SEEDS / 2.0);
    assert_between(bad_plays(reader.camp[1]), 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tuning_guide_runs_as_printed)};
    return cmocka_run_group_tests_name("guide", tests, NULL, NULL);
}

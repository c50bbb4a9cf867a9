/*
 * docs/tuning.md, followed as a reader would: its `sh` blocks are run, its `json` block is added to
 * the config, and each line of a `text` block must be in what the commands before it printed.
 */
#include <sys/stat.h>
#include <unistd.h>

#include "tests/daemon/daemon_fixture.h"

struct reader {
    struct running_daemon daemon;
    const char *printed;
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

static void edit_config(const struct reader *reader, const char *addition)
{
    const char *before = read_text("director.json");
    const char *extends = strstr(before, "\"extends\"");
    assert_non_null(extends);
    int kept = (int)(strchr(extends, '\n') + 1 - before);
    write_text("director.json", FORMAT("%.*s%s%s", kept, before, addition, before + kept));
    WAIT_UNTIL(strstr(daemon_log(&reader->daemon), "garrison.thug: 10 -> 4"));
}

static void follow(struct reader *reader, const char *language, char *block)
{
    if (text_equal(language, "sh"))
        run_commands(reader, block);
    else if (text_equal(language, "json"))
        edit_config(reader, block);
    else
        for (const char *line; (line = strtok_r(block, "\n", &block)); reader->checks++)
            assert_contains(reader->printed, line);
}

TEST(the_tuning_guide_runs_as_printed)
{
    char *rest = arena_text(test_arena(), read_text(source_path("docs/tuning.md")));
    const char *folder = temp_path("designer");
    assert_int_equal(mkdir(folder, 0700), 0);
    assert_int_equal(chdir(folder), 0);
    setenv("PATH", FORMAT("%s:%s", build_path(""), getenv("PATH")), 1);
    setenv("XDG_STATE_HOME", folder, 1);
    struct reader reader = {.printed = ""};
    for (char *fence; (fence = strstr(rest, "```"));) {
        char *block = strchr(fence, '\n');
        rest = strstr(block, "```");
        *block++ = *rest++ = '\0';
        follow(&reader, fence + strlen("```"), block);
    }
    assert_at_least(reader.commands, 10);
    assert_at_least(reader.checks, 5);
    assert_contains(read_text("encounters.csv"), "flashpoint,garrison,docks");
    assert_contains(read_text("report.html"), "Overwhelmed at docks");
    daemon_stop(&reader.daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tuning_guide_runs_as_printed)};
    return cmocka_run_group_tests_name("guide", tests, NULL, NULL);
}

/* Every flag, command, route, key and word is in the man pages, and their examples load. */
#include <ctype.h>

#include "ctl/commands/commands.h"
#include "ctl/report/csv.h"
#include "daemon/routes/routes.h"
#include "sim/game_params.h"
#include "spawners/registry.h"
#include "tests/support/process.h"
#include "tests/support/scenario.h"

static const char *page(const char *name)
{
    return read_text(source_path(quoted("man/%s", name)));
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-';
}

static void assert_mentions(const char *text, const char *word)
{
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if (at > text && !is_word_character(at[-1]) && !is_word_character(at[strlen(word)]))
            return;
    FAIL("the man page lacks \"%s\"", word);
}

static void assert_mentions_all(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (!text_equal(*words, "none"))
            assert_mentions(text, *words);
}

static void assert_has_flags(const char *text, const struct flag *flags)
{
    for (; flags && flags->name; flags++)
        assert_mentions(text, quoted("Fl -%s", flags->name));
}

TEST(directorctl_1_has_every_command_and_under_it_every_flag)
{
    const char *text = page("directorctl.1");
    assert_has_flags(text, ctl_global_flags);
    for (const struct ctl_command *const *command = ctl_commands; *command; command++) {
        const char *heading = quoted(".It Cm %s", (*command)->name);
        assert_mentions(text, heading);
        const char *own = strstr(text, heading);
        const char *next = strstr(own + 1, ".It Cm ");
        assert_has_flags(next ? arena_format(test_arena(), "%.*s", (int)(next - own), own) : own,
                         (*command)->flags);
    }
}

TEST(directord_8_has_every_flag_of_the_usage)
{
    int flags = 0;
    for (const char *at = RUN_DAEMON("--help").out; (at = strstr(at + 1, "\n  -")); flags++)
        assert_mentions(page("directord.8"),
                        quoted("It Fl %.*s", (int)strcspn(at + 4, " ,"), at + 4));
    assert_at_least(flags, 4);
}

TEST(director_protocol_7_has_every_route_event_command_order_and_action)
{
    const char *text = page("director-protocol.7");
    for (const struct route *route = routes; route->path; route++)
        assert_contains(text, quoted(" %s\n", route->path));
    assert_mentions_all(text, event_words);
    assert_mentions_all(text, command_words);
    assert_mentions_all(text, order_words);
    assert_mentions_all(text, override_words);
}

TEST(director_telemetry_7_has_every_column)
{
    const char *text = page("director-telemetry.7");
    for (int type = RECORD_SAMPLE; record_type_words[type]; type++) {
        char *columns = arena_text(test_arena(), csv_columns[type]);
        assert_mentions(text, record_type_words[type]);
        for (const char *name; (name = strtok_r(columns, " .*", &columns));)
            assert_mentions(text, name);
    }
}

static void assert_has_keys(const char *text, const struct schema *schema, struct list *seen)
{
    if (list_has(seen, schema))
        return;
    list_push_in(test_arena(), seen, (void *)schema);
    for (const struct key *key = schema->keys; key->name; key++) {
        if (key->schema)
            assert_has_keys(text, key->schema, seen);
        if (key->type == KEY_MIXIN)
            continue;
        assert_contains(text, arena_format(test_arena(), "%s\n\\&%.*s", key->name,
                                           (int)strcspn(key->help, "."), key->help));
        assert_at_least((double)strlen(key->help), 4);
    }
}

TEST(directord_json_5_has_every_key_and_explains_every_input)
{
    const char *text = read_text(build_path("generated/directord.json.5"));
    struct list seen = {0};
    assert_has_keys(text, &config_schema, &seen);
    assert_has_keys(text, &game_params_schema, &seen);
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++)
        assert_has_keys(text, (*kind)->schema, &seen);
    assert_mentions_all(strstr(page("directord.json.5.in"), ".Ss Inputs"), input_words);
}

TEST(the_configs_in_directord_json_5_are_valid)
{
    int examples = 0;
    for (const char *at = page("directord.json.5.in"); (at = strstr(at + 1, "indent\n{"));
         examples++) {
        at += strlen("indent\n");
        config_of(arena_format(test_arena(), "%.*s", (int)(strstr(at, "\n.Ed") - at), at));
    }
    assert_at_least(examples, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directorctl_1_has_every_command_and_under_it_every_flag),
        cmocka_unit_test(directord_8_has_every_flag_of_the_usage),
        cmocka_unit_test(director_protocol_7_has_every_route_event_command_order_and_action),
        cmocka_unit_test(director_telemetry_7_has_every_column),
        cmocka_unit_test(directord_json_5_has_every_key_and_explains_every_input),
        cmocka_unit_test(the_configs_in_directord_json_5_are_valid),
    };
    return cmocka_run_group_tests_name("manual", tests, NULL, NULL);
}

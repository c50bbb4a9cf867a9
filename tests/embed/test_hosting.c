/* What a host may do: be of another release, locale or thread, make mistakes, and keep recordings.
 */
#include <locale.h>
#include <pthread.h>

#include "telemetry/sink.h"
#include "tests/daemon/load_game.h"
#include "tests/daemon/town.h"
#include "tests/embed/host.h"

static const char CITY[] = "{" LOAD_GAME_CONFIG_KEYS "}";

static void assert_error(director_status status, const char *code, const char *words)
{
    assert_int_equal(status, DIRECTOR_REFUSED);
    assert_string_equal(last_error.code, code);
    assert_contains(last_error.message, words);
}

static director_status load(director_config_options options, director_config **config)
{
    options.size = sizeof options;
    return director_config_new(&options, config, &last_error);
}

static director_file file_of(const char *name, const char *text)
{
    return (director_file){name, text, strlen(text)};
}

static void play(director_world *world, struct load_game *game, int frames)
{
    size_t length;
    for (int i = 0; i < frames; i++)
        load_game_obey(game, reply_to_json(world, load_game_next_frame(game, &length)));
}

TEST(a_config_sees_the_files_that_it_is_given_and_no_others)
{
    director_config *config;
    director_file files[] = {
        file_of("levels/one.json",
                quoted("{'extends': 'base.json', 'map': {'mesh': {'file': 'one.obj'}}}")),
        file_of("levels/base.json", quoted("{'extends': 'horde'}")),
        file_of("levels/one.obj", town_obj(4))};
    assert_works(
        load((director_config_options){.name = files[0].name, .files = files, .file_count = 3},
             &config));
    director_config_free(config);
    assert_error(
        load((director_config_options){.name = files[0].name, .files = files, .file_count = 2},
             &config),
        "bad_config", "there is no file levels/one.obj");
    assert_error(load((director_config_options){.name = temp_file("real.json", "{}")}, &config),
                 "bad_config", "neither a preset nor one of the files");
    assert_null(config);
}

TEST(a_wrong_config_gets_every_error_with_its_line)
{
    director_config *config;
    const char *text = quoted("{'extends': 'city',\n'limits': {'npcs': -1},\n'arcc': {}}");
    assert_error(load((director_config_options){.name = "mine", .text = text}, &config),
                 "bad_config", "mine:2: limits.npcs");
    assert_contains(last_error.message, "\nmine:3: arcc");
    assert_string_equal(last_error.path, "limits.npcs");
}

TEST(a_refused_call_names_the_cause_and_changes_nothing)
{
    director_world *world = world_from(CITY, 0);
    const director_reply *reply;
    const char *text;
    reply_to_json(world, lone_frame(5, "assault"));
    const char *before = save_of(world);
    director_frame frame = director_empty_frame();
    assert_error(director_world_frame(world, &frame, &reply, &last_error), "time_went_backwards",
                 "time 0");
    frame.time = NAN;
    assert_error(director_world_frame(world, &frame, &reply, &last_error), "bad_frame",
                 "needs time");
    frame.npc_count = 1;
    assert_error(director_world_frame(world, &frame, &reply, &last_error), "bad_argument", "npcs");
    assert_error(director_world_frame(world, &(director_frame){.time = 6}, &reply, &last_error),
                 "bad_argument", "director_empty_frame");
    assert_null(reply);
    assert_error(director_world_frame_json(world, "{", &text, &last_error), "bad_json", "byte 1");
    assert_error(director_world_frame_json(NULL, "{}", &text, &last_error), "bad_argument",
                 "world");
    assert_error(director_world_override(world, "{}", &last_error), "bad_override", "action");
    assert_error(director_world_set_map(world, "{\"roads\": 1}", &last_error), "bad_map", "roads");
    director_open_options options = {.size = sizeof options, .save = "director.AAAA"};
    assert_error(director_world_open(world, &options, &last_error), "bad_save", "damaged");
    options = (director_open_options){.size = sizeof options, .difficulty = NAN};
    assert_error(director_world_open(world, &options, &last_error), "bad_request", "difficulty");
    assert_int_equal(director_world_set_map(world, NULL, NULL), DIRECTOR_REFUSED);
    assert_string_equal(save_of(world), before);
    director_world_free(world);
}

TEST(an_unusable_entity_is_skipped_and_a_latin_1_name_is_mended)
{
    director_world *world = world_from(CITY, 0);
    const director_reply *reply;
    director_player players[] = {{.id = "Ren\xe9"}, {.id = "p2", .pos.x = NAN}, {0}};
    director_frame frame = director_empty_frame();
    frame.players = players;
    frame.player_count = 1;
    assert_works(director_world_frame(world, &frame, &reply, &last_error));
    assert_string_equal(reply->players[0]->id, "Ren\xc3\xa9");
    frame.player_count = COUNT_OF(players);
    assert_works(director_world_frame(world, &frame, &reply, &last_error));
    assert_int_equal(reply->player_count, 1);
    assert_contains(reply->warnings[0], "players[1].pos has a coordinate that is not a finite");
    assert_contains(reply->warnings[1], "players[2].id is missing");
    director_world_free(world);
}

/* The state after one frame from a host whose director_npc has this size. */
static const char *save_with_npcs_of_size(size_t size)
{
    enum { COUNT = 3 };
    director_world *world = world_from(CITY, 0);
    const director_reply *reply;
    char *npcs = memset(alloc_zeroed(COUNT * size), 0x55, COUNT * size);
    for (size_t i = 0; i < COUNT; i++) {
        director_npc npc = {.id = quoted("n%zu", i), .archetype = "cop", .pos.x = 9.0 * (double)i};
        memcpy(npcs + i * size, &npc, size < sizeof npc ? size : sizeof npc);
    }
    director_frame frame =
        structs_of(quoted("{'time': 0, 'players': [{'id': 'p1'}]}"), test_arena());
    frame.npcs = (director_npc *)npcs;
    frame.npc_count = COUNT;
    frame.npc_size = size;
    assert_works(director_world_frame(world, &frame, &reply, &last_error));
    assert_int_equal(reply->warning_count, 0);
    const char *save = save_of(world);
    free(npcs);
    director_world_free(world);
    return save;
}

TEST(structs_may_be_shorter_or_longer_than_the_librarys)
{
    const char *expected = save_with_npcs_of_size(sizeof(director_npc));
    assert_string_equal(save_with_npcs_of_size(offsetof(director_npc, state)), expected);
    assert_string_equal(save_with_npcs_of_size(sizeof(director_npc) + 24), expected);
}

static const char *play_with_decimals(void)
{
    director_world *world = world_from(
        "{\"extends\": \"city\", \"space\": {\"units_per_meter\": 1.5}}", DIRECTOR_JOURNAL);
    const char *text;
    for (int i = 0; i < 100; i++)
        reply_to_json(
            world,
            quoted(
                "{'TIME': %d.12345678901234567, 'players': [{'ID': 'p1', 'pos': [1.5e1, 0, 0], "
                "'health': INF}], 'events': [{'type': 'crime', 'player': 'p1', 'name': 'theft'}]}",
                i));
    assert_error(director_world_frame_json(world, "{\"time\": 0.5}", &text, &last_error),
                 "time_went_backwards", "time 0.5 ");
    const char *save = save_of(world);
    open_world(world, NULL, save);
    director_frame frame = director_empty_frame();
    frame.time = 1.0 / 3;
    assert_works(director_world_frame(world, &frame, &(const director_reply *){0}, &last_error));
    save = save_of(world);
    director_world_free(world);
    return save;
}

/* Turkish has a decimal comma, and its capital I is not that of i. */
TEST(the_hosts_locale_changes_nothing_and_is_left_as_it_was)
{
    const char *expected = play_with_decimals();
    const char *folder = temp_path("locales");
    shell("mkdir %s; %s -i tr_TR -f ISO-8859-9 %s/comma || true", folder, tool_path("localedef"),
          folder);
    setenv("LOCPATH", folder, 1);
    const char *locale = setlocale(LC_ALL, "comma");
    unsetenv("LOCPATH"); /* the programs that later tests run must not inherit it */
    if (!locale) {
        print_message("skipped, for the sources of the locales are not installed\n");
        skip();
    }
    const char *save = play_with_decimals();
    const char *half = quoted("%.1f", 0.5);
    setlocale(LC_ALL, "C");
    assert_string_equal(half, "0,5");
    assert_string_equal(save, expected);
}

struct player_thread {
    pthread_t thread;
    director_config *config;
    char *save; /* NULL if a call failed */
};

static void *play_on_thread(void *argument)
{
    struct player_thread *own = argument;
    struct load_game *game = load_game_new(1, 1);
    director_world_options options = {.size = sizeof options,
                                      .recordings = DIRECTOR_JOURNAL | DIRECTOR_TELEMETRY};
    director_world *world;
    const char *text;
    size_t length;
    director_status status = director_world_new(own->config, &options, &world, NULL);
    for (int i = 0; i < 600 && status == DIRECTOR_OK; i++) {
        status = director_world_frame_json(world, load_game_next_frame(game, &length), &text, NULL);
        load_game_obey(game, text ? text : "");
    }
    if (status == DIRECTOR_OK && director_world_save(world, &text, NULL) == DIRECTOR_OK)
        own->save = alloc_text(text);
    director_world_free(world);
    load_game_free(game);
    return NULL;
}

TEST(threads_share_a_config_and_its_mesh)
{
    struct player_thread threads[4] = {0};
    director_config *config;
    const char *text = FORMAT("{" LOAD_GAME_CONFIG_KEYS ", \"map\": %s}", town_map(128));
    assert_works(load((director_config_options){.text = text}, &config));
    struct player_thread alone = {.config = config};
    play_on_thread(&alone);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        threads[i].config = config;
        assert_int_equal(pthread_create(&threads[i].thread, NULL, play_on_thread, &threads[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i].thread, NULL);
        assert_non_null(threads[i].save);
        assert_string_equal(threads[i].save, alone.save);
        free(threads[i].save);
    }
    free(alone.save);
    director_config_free(config);
}

/* Two epochs, with a mesh in the config and another in the world's own map. */
static void record_play(const char *journal, const char *telemetry)
{
    const char *text = FORMAT("{" LOAD_GAME_CONFIG_KEYS ", \"map\": %s}", town_map(100));
    director_world *world = world_from(text, DIRECTOR_JOURNAL | DIRECTOR_TELEMETRY);
    director_config *plain;
    struct load_game *game = load_game_new(1, 1);
    size_t length;
    play(world, game, 200);
    take_into(world, DIRECTOR_JOURNAL, journal);
    take_into(world, DIRECTOR_TELEMETRY, telemetry);
    assert_works(director_world_override(
        world, quoted("{'action': 'set_notoriety', 'player': 'p1', 'value': 2}"), &last_error));
    assert_works(director_world_set_map(world, town_map(104), &last_error));
    play(world, game, 200);
    open_world(world, NULL, save_of(world));
    assert_works(load((director_config_options){.text = CITY}, &plain));
    assert_works(director_world_set_config(world, plain, &last_error));
    for (int i = 0; i < 100; i++)
        reply_to_structs(world, load_game_next_frame(game, &length));
    assert_works(director_world_close(world, &last_error));
    take_into(world, DIRECTOR_JOURNAL, journal);
    take_into(world, DIRECTOR_TELEMETRY, telemetry);
    director_config_free(plain);
    director_world_free(world);
    load_game_free(game);
}

TEST(replay_and_report_work_on_what_a_host_has_taken)
{
    const char *journal = temp_path("play.journal");
    const char *telemetry = temp_path("play.jsonl");
    const char *page = temp_path("report.html");
    record_play(journal, telemetry);

    json_t *replayed = json_of(RUN_CTL("replay", "--json", journal));
    assert_true(json_is_true(json_at(replayed, "verified")));
    assert_near(number_at(replayed, "plays.0.frames"), 400, 0);
    assert_near(number_at(replayed, "plays.1.frames"), 100, 0);
    assert_at_least(number_at(replayed, "plays.0.commands"), 1);
    json_t *last =
        json_of(RUN_CTL("replay", "--json", "--epoch", "last", "--config", "horde", journal));
    assert_string_equal(text_at(last, "plays.0.epoch"), text_at(replayed, "plays.1.epoch"));

    struct finished report = RUN_CTL("report", "--out", page, telemetry);
    out_of(report);
    assert_null(strstr(report.err, "mesh"));
    assert_contains(read_text(page), text_at(replayed, "plays.0.epoch"));
    assert_contains(read_text(telemetry), "\"reload\"");
    assert_contains(read_text(telemetry), "\"override\"");

    shell("truncate -s -20 %s", journal); /* as a game that crashes leaves it */
    struct finished torn = RUN_CTL("replay", journal);
    assert_contains(torn.err, "has a torn tail");
    assert_contains(torn.out, text_at(replayed, "plays.1.epoch"));
}

TEST(records_are_dated_as_the_c_library_would)
{
    for (time_t now = 1; now < INT32_MAX - 400000; now += 345677) {
        struct sink sink = {0};
        char expected[UTC_SIZE];
        sink_set_utc(&sink, now);
        strftime(expected, sizeof expected, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
        assert_string_equal(sink.utc, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_sees_the_files_that_it_is_given_and_no_others),
        cmocka_unit_test(a_wrong_config_gets_every_error_with_its_line),
        cmocka_unit_test(a_refused_call_names_the_cause_and_changes_nothing),
        cmocka_unit_test(an_unusable_entity_is_skipped_and_a_latin_1_name_is_mended),
        cmocka_unit_test(structs_may_be_shorter_or_longer_than_the_librarys),
        cmocka_unit_test(the_hosts_locale_changes_nothing_and_is_left_as_it_was),
        cmocka_unit_test(threads_share_a_config_and_its_mesh),
        cmocka_unit_test(replay_and_report_work_on_what_a_host_has_taken),
        cmocka_unit_test(records_are_dated_as_the_c_library_would),
    };
    return cmocka_run_group_tests_name("hosting", tests, NULL, NULL);
}

/* The daemon and the library, in each of its ways of taking a frame, are given the same inputs. */
#include "tests/daemon/load_game.h"
#include "tests/embed/host.h"
#include "tests/embed/random_frames.h"

enum { AS_JSON, AS_STRUCTS, AS_RECORDED_STRUCTS, WAYS };

struct twins {
    struct running_daemon daemon;
    director_world *worlds[WAYS];
    long long ack;
};

static struct twins twins_start(const char *config)
{
    struct twins twins = {.daemon = daemon_start(config)};
    for (int way = 0; way < WAYS; way++)
        twins.worlds[way] = world_from(
            config, way == AS_RECORDED_STRUCTS ? DIRECTOR_JOURNAL | DIRECTOR_TELEMETRY : 0);
    return twins;
}

static const char *same_save(const struct twins *twins)
{
    const char *save = text_at(ok(post_to(&twins->daemon, "w", "save", "{}")), "save");
    for (int way = 0; way < WAYS; way++)
        assert_string_equal(save_of(twins->worlds[way]), save);
    return save;
}

static void twins_stop(struct twins *twins)
{
    json_t *why = ok(http_get(&twins->daemon, "/v1/worlds/w/why"));
    json_t *world = world_of(&twins->daemon, "w");
    json_object_del(world, "push");
    same_save(twins);
    for (int way = 0; way < WAYS; way++) {
        const char *text;
        assert_works(director_world_why(twins->worlds[way], &text, &last_error));
        assert_same_reply(kept(json_loads(text, 0, NULL)), why);
        assert_works(director_world_describe(twins->worlds[way], &text, &last_error));
        assert_same_reply(kept(json_loads(text, 0, NULL)), world);
        director_world_free(twins->worlds[way]);
    }
    daemon_stop(&twins->daemon);
}

static struct response same_reply(struct twins *twins, const char *frame)
{
    struct response response = post_to(&twins->daemon, "w", "frames", frame);
    json_t *expected = ok(response);
    assert_same_reply(kept(json_loads(reply_to_json(twins->worlds[AS_JSON], frame), 0, NULL)),
                      expected);
    size_t index;
    json_t *command;
    json_array_foreach (json_at(expected, "commands"), index, command) {
        twins->ack = (long long)number_at(command, "id");
        if (number_at(command, "strength") == 1)
            json_object_del(command, "strength");
    }
    for (int way = AS_STRUCTS; way < WAYS; way++)
        assert_same_reply(reply_to_structs(twins->worlds[way], frame), expected);
    return response;
}

static void play(struct twins *twins, struct load_game *game, int frames)
{
    size_t length;
    for (int i = 0; i < frames; i++)
        load_game_obey(game, same_reply(twins, load_game_next_frame(game, &length)).text);
}

static void twins_open(struct twins *twins, const char *seed, const char *save)
{
    ok(post_to(&twins->daemon, "w", "open",
               quoted("{'seed': '%s', 'save': '%s', 'difficulty': 1.25}", seed, save)));
    director_open_options options = {
        .size = sizeof options, .seed = seed, .save = save, .difficulty = 1.25};
    for (int way = 0; way < WAYS; way++)
        assert_works(director_world_open(twins->worlds[way], &options, &last_error));
}

static void twins_post(struct twins *twins, const char *route, const char *json,
                       director_status (*call)(director_world *, const char *, director_error *))
{
    ok(post_to(&twins->daemon, "w", route, json));
    for (int way = 0; way < WAYS; way++)
        assert_works(call(twins->worlds[way], json, &last_error));
}

static void twins_reload(struct twins *twins, const char *text)
{
    director_config *config;
    director_config_options options = {.size = sizeof options, .text = text};
    write_text(twins->daemon.config_path, text);
    ok(http_post(&twins->daemon, "/v1/reload", "{}"));
    assert_works(director_config_new(&options, &config, &last_error));
    for (int way = 0; way < WAYS; way++)
        assert_works(director_world_set_config(twins->worlds[way], config, &last_error));
    director_config_free(config);
}

TEST(a_game_with_an_override_a_mesh_a_reload_and_a_save_goes_the_same_way)
{
    struct twins twins = twins_start("{" LOAD_GAME_CONFIG_KEYS "}");
    struct load_game *game = load_game_new(1, 1);
    play(&twins, game, 200);
    twins_post(&twins, "override",
               quoted("{'action': 'set_notoriety', 'player': 'p1', 'value': 3}"),
               director_world_override);
    play(&twins, game, 200);
    twins_post(&twins, "map", town_map(128), director_world_set_map);
    play(&twins, game, 100);
    twins_reload(&twins, quoted("{'extends': 'city', 'limits': {'npcs': 120}}"));
    play(&twins, game, 100);
    assert_at_least((double)load_game_count_spawns(game), 5);
    load_game_free(game);

    twins_open(&twins, "again", same_save(&twins));
    struct random_frames frames = {0};
    twins.ack = 0;
    for (int i = 0; i < 100; i++)
        same_reply(&twins, random_frame(&frames, twins.ack));
    assert_at_least((double)twins.ack, 1);
    twins_stop(&twins);
}

static void play_random_frames(const char *config, double fault_chance)
{
    struct twins twins = twins_start(config);
    struct random_frames frames = {.rng = {text_hash(config)}, .fault_chance = fault_chance};
    twins_open(&twins, "7", "");
    for (int i = 0; i < 400; i++) {
        same_reply(&twins, random_frame(&frames, twins.ack));
        if (i % 10 == 0)
            same_save(&twins);
    }
    assert_at_least((double)twins.ack, 10);
    twins_stop(&twins);
}

TEST(every_field_of_a_frame_means_the_same)
{
    play_random_frames(quoted("{'extends': 'metropolis'}"), 0);
    play_random_frames(
        quoted("{'extends': 'outbreak', 'space': {'up_axis': 'z', 'units_per_meter': 0.7}}"), 0);
}

TEST(wrong_fields_draw_the_same_warnings_and_spoil_the_same_parts)
{
    play_random_frames(quoted("{'extends': 'city'}"), 0.01);
    play_random_frames(quoted("{'extends': 'outbreak'}"), 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_an_override_a_mesh_a_reload_and_a_save_goes_the_same_way),
        cmocka_unit_test(every_field_of_a_frame_means_the_same),
        cmocka_unit_test(wrong_fields_draw_the_same_warnings_and_spoil_the_same_parts),
    };
    return cmocka_run_group_tests_name("same decisions", tests, NULL, NULL);
}

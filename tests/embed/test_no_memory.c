/* Each call is run again and again, and each time a later one of its allocations fails. */
#include "tests/daemon/load_game.h"
#include "tests/daemon/town.h"
#include "tests/embed/host.h"

struct memory {
    long blocks;
    long until_failure; /* the allocation that brings this to 0 fails; so never, from 0 */
};

static void *resize(void *context, void *block, size_t size)
{
    struct memory *memory = context;
    if (!size) {
        memory->blocks--;
        free(block);
        return NULL;
    }
    if (--memory->until_failure == 0)
        return NULL;
    memory->blocks += !block;
    return realloc(block, size);
}

/* Every one of the first allocations, and then ever fewer, since a config takes many thousands. */
static long after(long nth)
{
    return nth + 1 + nth / 64;
}

static director_status new_config(struct memory *memory, director_config **config)
{
    const char *text = quoted("{" LOAD_GAME_CONFIG_KEYS ", 'map': {'mesh': {'file': 'town.obj'}}}");
    director_file mesh = {"town.obj", town_obj(4), strlen(town_obj(4))};
    director_config_options options = {sizeof options, NULL, text, &mesh, 1, resize, memory};
    return director_config_new(&options, config, &last_error);
}

TEST(a_config_that_cannot_be_made_leaves_nothing_behind)
{
    for (long nth = 1;; nth = after(nth)) {
        struct memory memory = {.until_failure = nth};
        director_config *config;
        director_status status = new_config(&memory, &config);
        director_config_free(config);
        assert_int_equal(memory.blocks, 0);
        if (memory.until_failure > 0) {
            assert_works(status);
            assert_at_least((double)nth, 1000);
            return;
        }
        assert_int_equal(status, DIRECTOR_NO_MEMORY);
        assert_null(config);
        assert_string_equal(last_error.code, "no_memory");
    }
}

struct host {
    struct memory memory;
    director_config *config;
    director_world *world;
    const char *save, *map, *frame;
    director_frame structs;
};

static director_status new_world(struct host *host)
{
    director_world_options options = {sizeof options, "w", resize, &host->memory,
                                      DIRECTOR_JOURNAL | DIRECTOR_TELEMETRY};
    return director_world_new(host->config, &options, &host->world, &last_error);
}

static director_status open_save(struct host *host)
{
    director_open_options options = {.size = sizeof options, .save = host->save};
    return director_world_open(host->world, &options, &last_error);
}

static director_status send_json(struct host *host)
{
    const char *reply;
    return director_world_frame_json(host->world, host->frame, &reply, &last_error);
}

static director_status send_structs(struct host *host)
{
    const director_reply *reply;
    return director_world_frame(host->world, &host->structs, &reply, &last_error);
}

static director_status send_override(struct host *host)
{
    return director_world_override(host->world, "{\"action\": \"suspend\", \"duration_s\": 5}",
                                   &last_error);
}

static director_status set_map(struct host *host)
{
    return director_world_set_map(host->world, host->map, &last_error);
}

static director_status set_config(struct host *host)
{
    return director_world_set_config(host->world, host->config, &last_error);
}

static director_status close_world(struct host *host)
{
    return director_world_close(host->world, &last_error);
}

/* With the save of a play that is in the middle of a fight, and the frames that come next. */
static struct host host_new(void)
{
    director_config_options options = {.size = sizeof options,
                                       .text = "{" LOAD_GAME_CONFIG_KEYS "}"};
    struct host host = {.map = town_map(4)};
    struct load_game *game = load_game_new(1, 1);
    director_world *world = world_from(options.text, 0);
    size_t length;
    for (int i = 0; i < 300; i++)
        load_game_obey(game, reply_to_json(world, load_game_next_frame(game, &length)));
    host.save = save_of(world);
    host.frame = arena_text(test_arena(), load_game_next_frame(game, &length));
    host.structs = structs_of(load_game_next_frame(game, &length), test_arena());
    director_world_free(world);
    load_game_free(game);
    assert_works(director_config_new(&options, &host.config, &last_error));
    return host;
}

static director_status (*const steps[])(struct host *) = {
    new_world, open_save, send_json, send_structs, send_override, set_map, set_config, close_world};

/* False if the step needs fewer allocations than that. */
static bool fail_in_step(struct host *host, size_t step, long nth)
{
    host->memory = (struct memory){0};
    for (size_t i = 0; i < step; i++)
        assert_works(steps[i](host));
    host->memory.until_failure = nth;
    director_status status = steps[step](host);
    bool has_failed = host->memory.until_failure <= 0;
    assert_int_equal(status, !has_failed ? DIRECTOR_OK : step ? DIRECTOR_LOST : DIRECTOR_NO_MEMORY);
    if (has_failed)
        assert_string_equal(last_error.code, "no_memory");
    if (status == DIRECTOR_LOST)
        assert_int_equal(send_json(host), DIRECTOR_LOST);
    director_world_free(host->world);
    assert_int_equal(host->memory.blocks, 0);
    return has_failed;
}

TEST(a_world_that_fails_in_a_change_says_so_and_is_freed_whole)
{
    struct host host = host_new();
    for (size_t step = 0; step < COUNT_OF(steps); step++) {
        long nth = 1;
        while (fail_in_step(&host, step, nth))
            nth += 1 + nth / 12;
        assert_at_least((double)nth, 2);
    }
    director_config_free(host.config);
}

TEST(a_world_that_fails_to_answer_goes_on_unchanged)
{
    director_status (*const questions[])(director_world *, const char **, director_error *) = {
        director_world_save, director_world_why, director_world_describe};
    struct host host = host_new();
    for (size_t step = 0; step + 1 < COUNT_OF(steps); step++)
        assert_works(steps[step](&host));
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        const char *answer;
        assert_works(questions[i](host.world, &answer, &last_error));
        const char *expected = arena_text(test_arena(), answer);
        for (long nth = 1; host.memory.until_failure <= 0; nth = after(nth)) {
            host.memory.until_failure = nth;
            director_status status = questions[i](host.world, &answer, &last_error);
            assert_int_equal(status,
                             host.memory.until_failure > 0 ? DIRECTOR_OK : DIRECTOR_NO_MEMORY);
        }
        assert_string_equal(answer, expected);
        host.memory.until_failure = 0;
    }
    assert_works(send_structs(&host));
    director_world_free(host.world);
    director_config_free(host.config);
    assert_int_equal(host.memory.blocks, 0);
}

/* Freeing a world frees every block, so no leak checker would see these pile up. */
TEST(a_world_holds_no_more_for_having_repeated_every_call)
{
    struct host host = host_new();
    long blocks[4];
    assert_works(new_world(&host));
    for (size_t round = 0; round < COUNT_OF(blocks); round++) {
        for (size_t step = 1; step < COUNT_OF(steps); step++)
            assert_works(steps[step](&host));
        save_of(host.world);
        blocks[round] = host.memory.blocks;
    }
    assert_int_equal(blocks[3], blocks[1]);
    director_world_free(host.world);
    director_config_free(host.config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_that_cannot_be_made_leaves_nothing_behind),
        cmocka_unit_test(a_world_that_fails_in_a_change_says_so_and_is_freed_whole),
        cmocka_unit_test(a_world_that_fails_to_answer_goes_on_unchanged),
        cmocka_unit_test(a_world_holds_no_more_for_having_repeated_every_call),
    };
    return cmocka_run_group_tests_name("no memory", tests, NULL, NULL);
}

/* Worlds of many groups, and worlds whose clock has stopped, with their telemetry. */
#include "director/model/finder.h"
#include "director/pacing/census.h"
#include "director/pacing/turns.h"
#include "lib/replies.h"
#include "lib/save.h"
#include "telemetry/collector.h"
#include "tests/daemon/flood_game.h"
#include "tests/daemon/load_game.h"
#include "tests/support/check.h"
#include "tests/support/scenario.h"

enum { GROUPS = 2 * TURNS_FROM_GROUPS };

struct hosted {
    struct session *session;
    struct collector collector;
    char *reply;
};

static void drop_record(struct sink *sink, enum record_type type, json_t *record)
{
    (void)sink, (void)type, (void)record;
}

static void host(struct hosted *hosted, struct session *session)
{
    *hosted = (struct hosted){.session = session,
                              .collector = {.sink = {.take = drop_record, .session = session}}};
    collector_begin(&hosted->collector, "");
}

static void host_flood(struct hosted *hosted, struct flood_game *game)
{
    host(hosted, session_new("w", config_of(flood_game_config(game)), "e"));
}

static void unhost(struct hosted *hosted)
{
    collector_end(&hosted->collector);
    session_free(hosted->session);
    free(hosted->reply);
}

static const char *send_frame(struct hosted *hosted, const char *text)
{
    struct arena arena = {0};
    struct frame_message message;
    struct fault fault = {0};
    bool duplicate;
    if (!frame_read(hosted->session->config, text, strlen(text), &arena, &message, &fault) ||
        !session_frame(hosted->session, &message, &duplicate, &fault))
        FAIL("the frame was refused: %s", fault.message);
    collector_frame(&hosted->collector);
    struct dump reply = {0};
    reply_to_frame(&reply, hosted->session, &message.frame, duplicate);
    free(hosted->reply);
    hosted->reply = strndup(reply.text, reply.length);
    free(reply.text);
    arena_free(&arena);
    return hosted->reply;
}

static void flood(struct hosted *hosted, struct flood_game *game, int frames)
{
    for (int i = 0; i < frames; i++)
        flood_game_hear(game, send_frame(hosted, flood_game_next_frame(game)));
}

/* Returns the most groups that one frame decided for. */
static size_t check_turns_at(double fps)
{
    struct flood_game game = {GROUPS, .step_s = 1 / fps};
    struct hosted hosted;
    host_flood(&hosted, &game);
    const struct actors *actors = &hosted.session->world->actors;
    flood(&hosted, &game, 1);
    assert_int_equal(actors->due_groups.count, GROUPS);

    int turns[GROUPS] = {0};
    size_t most = 0;
    for (int frame = 0; frame < 10 * fps; frame++) {
        flood(&hosted, &game, 1);
        FOR_EACH (const struct group, group, &actors->live_groups)
            turns[group_index] += list_has(&actors->due_groups, group);
        most = actors->due_groups.count > most ? actors->due_groups.count : most;
    }
    for (int i = 0; i < GROUPS; i++)
        assert_int_equal(turns[i], fps < 2 ? 10 : 20);
    unhost(&hosted);
    flood_game_free(&game);
    return most;
}

TEST(many_groups_take_turns_and_each_has_one_in_every_beat_at_any_frame_rate)
{
    assert_at_most((double)check_turns_at(50), GROUPS / 3.0);
    assert_at_most((double)check_turns_at(10), GROUPS / 3.0);
    check_turns_at(4);
    assert_int_equal(check_turns_at(2), GROUPS);
    assert_int_equal(check_turns_at(1), GROUPS);
}

static const struct config *city_for(int npcs)
{
    return config_of(quoted("{'extends': 'city', 'limits': {'npcs': %d}}", npcs));
}

static double spawns_per_player(int players)
{
    struct load_game *game = load_game_of(1, players, 1, 24);
    struct hosted hosted;
    size_t length;
    host(&hosted, session_new("w", city_for(100000), "e"));
    for (int frame = 0; frame < 600; frame++)
        load_game_obey(game, send_frame(&hosted, load_game_next_frame(game, &length)));
    double spawns = (double)load_game_count_spawns(game);
    unhost(&hosted);
    load_game_free(game);
    return spawns / players;
}

TEST(players_who_take_turns_are_sent_as_much_as_those_who_do_not)
{
    double together = spawns_per_player(TURNS_FROM_GROUPS - 1);
    assert_at_least(together, 5);
    assert_near(spawns_per_player(TURNS_FROM_GROUPS), together, together * 0.15);
}

static struct session *restored(const struct session *session)
{
    struct fault fault = {0};
    json_t *checkpoint = checkpoint_write(session);
    struct session *copy = checkpoint_read("w", session->config, checkpoint, &fault);
    json_decref(checkpoint);
    assert_non_null(copy);
    return copy;
}

TEST(a_world_that_is_restored_between_any_two_turns_goes_on_as_it_would_have)
{
    struct load_game *game = load_game_of(2, TURNS_FROM_GROUPS, 2, 16);
    struct hosted kept_on;
    struct hosted again;
    host(&kept_on, session_new("w", city_for(17 * TURNS_FROM_GROUPS), "e"));
    for (int restore = 0; restore < 40; restore++) {
        host(&again, restored(kept_on.session));
        for (int i = 0; i < 11; i++) {
            size_t length;
            const char *frame = load_game_next_frame(game, &length);
            assert_string_equal(send_frame(&again, frame), send_frame(&kept_on, frame));
            load_game_obey(game, kept_on.reply);
        }
        unhost(&again);
    }
    assert_at_least((double)load_game_count_spawns(game), TURNS_FROM_GROUPS);
    unhost(&kept_on);
    load_game_free(game);
}

static void check_found(struct lookup lookup, const void *item)
{
    FOR_EACH_FOUND (const void, found, lookup)
        if (found == item)
            return;
    FAIL("a lookup missed one");
}

static void check_lookups(const struct actors *actors, const struct npc *npc)
{
    check_found(find_active_near(actors, npc->location.pos, 0), npc);
    if (npc_on_mission(npc))
        check_found(find_active_of(actors, npc->mission.subject), npc);
    const struct player *nearest = find_nearest_player(actors, npc->location.pos);
    FOR_EACH (const struct player, player, &actors->present) {
        assert_at_most(vec_distance(nearest->location.pos, npc->location.pos),
                       vec_distance(player->location.pos, npc->location.pos));
        if (census_bearing(actors, npc, player->group).distance_m < NO_BOUND)
            assert_true(list_has(&player->group->census.concerned, npc));
        if (npc_fights(actors->rules, npc, player))
            check_found(find_armed_about(actors, player, 0), npc);
    }
}

TEST(lookups_keep_up_with_what_a_decision_spawns_and_assigns)
{
    struct flood_game game = {12, 1000, .events = 2, FLOOD_EVERY_EVENT, .sites = 40, .step_s = 0.5};
    struct hosted hosted;
    host_flood(&hosted, &game);
    const struct actors *actors = &hosted.session->world->actors;
    for (int frame = 0; frame < 60; frame++) {
        flood(&hosted, &game, 1);
        FOR_EACH (const struct npc, npc, &actors->active)
            check_lookups(actors, npc);
        FOR_EACH (const struct run, run, &actors->runs)
            assert_ptr_equal(find_run(actors, run->claim.encounter), run);
    }
    assert_at_least((double)actors->npcs_made, 50);
    unhost(&hosted);
    flood_game_free(&game);
}

/* The longest list anywhere in it. */
static size_t longest_list(json_t *json)
{
    size_t longest = json_array_size(json);
    size_t index;
    const char *key;
    json_t *inner;
    json_array_foreach (json, index, inner)
        longest = (size_t)greater((double)longest, (double)longest_list(inner));
    json_object_foreach (json, key, inner)
        longest = (size_t)greater((double)longest, (double)longest_list(inner));
    return longest;
}

/* The clock stops on a beat, or between two. Each kind of id comes 12,000 times or more. */
static void check_stopped_clock(int event_type, bool between_beats)
{
    struct flood_game game = {200, 200, 200, 200, event_type, .fresh_every = 2};
    struct hosted hosted;
    host_flood(&hosted, &game);
    if (between_beats)
        send_frame(&hosted, quoted("{'time': -0.1, 'players': [{'id': 'p0.0', 'pos': [0,0,0]}]}"));
    flood(&hosted, &game, 120);
    json_t *state =
        json_pack("[oo]", checkpoint_write(hosted.session), collector_save(&hosted.collector));
    assert_at_most((double)longest_list(state), 9000);
    assert_at_most((double)hosted.session->world->actors.verdicts.count, 9000);
    json_decref(state);
    unhost(&hosted);
    flood_game_free(&game);
}

TEST(a_stopped_clock_with_ever_new_ids_fills_no_store_without_bound)
{
    check_stopped_clock(FLOOD_EVERY_EVENT, false);
    check_stopped_clock(EVENT_DAMAGE, true);
}

TEST(damage_may_name_an_npc_in_the_very_frame_in_which_it_would_be_forgotten)
{
    static const char *const player = "'players': [{'id': 'p', 'pos': [0, 0, 0]}]";
    struct hosted hosted;
    host(&hosted, session_new("w", city_for(0), "e"));
    const struct list *npcs = &hosted.session->world->actors.npcs;
    send_frame(&hosted, quoted("{'time': 0, %s, 'npcs': [{'id': 'n', 'archetype': 'thug', "
                               "'pos': [9, 0, 0]}]}",
                               player));
    send_frame(&hosted, quoted("{'time': 1, %s}", player));
    send_frame(&hosted, quoted("{'time': 4, %s, 'events': [{'type': 'damage', 'player': 'p', "
                               "'source': 'n'}]}",
                               player));
    assert_non_null(table_find(npcs, "n"));
    send_frame(&hosted, quoted("{'time': 5, %s}", player));
    assert_null(table_find(npcs, "n"));
    unhost(&hosted);
}

TEST(an_event_between_two_skips_of_time_lies_back_by_the_later_one_only)
{
    struct hosted hosted;
    host(&hosted, session_new("w", city_for(0), "e"));
    send_frame(&hosted,
               quoted("{'time': 0, 'events': [{'type': 'signal', 'name': 'first'}, "
                      "{'type': 'time_skipped', 'seconds': 100}, {'type': 'signal', 'name': "
                      "'second'}, {'type': 'time_skipped', 'seconds': 20}, "
                      "{'type': 'signal', 'name': 'third'}]}"));
    const struct world *world = hosted.session->world;
    static const char *const names[] = {"first", "second", "third"};
    static const double ago_s[] = {120, 20, 0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct event_time *time = table_find(&world->actors.event_times, names[i]);
        assert_near(world->tick.clock_s - time->at_s, ago_s[i], 1e-6);
    }
    unhost(&hosted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_groups_take_turns_and_each_has_one_in_every_beat_at_any_frame_rate),
        cmocka_unit_test(players_who_take_turns_are_sent_as_much_as_those_who_do_not),
        cmocka_unit_test(a_world_that_is_restored_between_any_two_turns_goes_on_as_it_would_have),
        cmocka_unit_test(lookups_keep_up_with_what_a_decision_spawns_and_assigns),
        cmocka_unit_test(a_stopped_clock_with_ever_new_ids_fills_no_store_without_bound),
        cmocka_unit_test(damage_may_name_an_npc_in_the_very_frame_in_which_it_would_be_forgotten),
        cmocka_unit_test(an_event_between_two_skips_of_time_lies_back_by_the_later_one_only),
    };
    return cmocka_run_group_tests_name("large worlds", tests, NULL, NULL);
}

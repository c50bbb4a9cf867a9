/* A player who travels meets the crowd, and sees none of it appear. */
#include "tests/support/scenario.h"

#define QUIET "'spawners': {'ambient': {'encounters': null}}"
#define ROAD \
    ", 'map': {'areas': {'a': {'pos': [0, 0, 0], 'radius_m': 80}, 'b': {'pos': [9000, 0, 0], " \
    "'radius_m': 80}}, 'links': [{'from': 'a', 'to': 'b', 'lanes': 4}]}"

struct outing {
    struct list met; /* those who came within 40 m, in front of the player */
    int popped_in;
    double lonely_m, loneliest_m; /* since the last was met, once the journey is under way */
};

static void look_ahead(struct scenario *scenario)
{
    struct outing *journey = scenario->context;
    const struct test_player *player = &scenario->players[0];
    double step_s = 1 / scenario->fps;
    journey->lonely_m += player->pos.x > 200 ? vec_length(player->velocity) * step_s : 0;
    journey->loneliest_m = greater(journey->loneliest_m, journey->lonely_m);
    FOR_EACH (struct test_npc, npc, &scenario->npcs) {
        struct vec toward = vec_sub(npc->pos, player->pos);
        if (vec_dot(vec_unit(player->velocity), vec_unit(toward)) < 0.5)
            continue;
        bool is_new = npc->born_s > 0 && scenario->time_s - npc->born_s < 1.5 * step_s;
        journey->popped_in += is_new && vec_length(toward) < 140;
        if (vec_length(toward) < 40 && !list_has(&journey->met, npc)) {
            list_push_in(test_arena(), &journey->met, npc);
            journey->lonely_m = 0;
        }
    }
}

static struct scenario *travelling(const char *over, double speed_mps, struct outing *journey)
{
    struct scenario *scenario = scenario_only("ambient", over);
    scenario->fps = 4;
    scenario->players[0].velocity.x = speed_mps;
    scenario->each_frame = look_ahead;
    scenario->context = journey;
    return scenario;
}

TEST(a_player_who_walks_or_drives_straight_on_meets_the_crowd_and_sees_none_of_it_appear)
{
    static const double speeds_mps[] = {1.4, 4, 30};
    for (int i = 0; i < 12; i++) {
        struct outing journey = {0};
        double speed_mps = speeds_mps[i % 3];
        double length_m = speed_mps < 2 ? 450 : 900;
        struct scenario *scenario = travelling(i & 1 ? QUIET ROAD : QUIET, speed_mps, &journey);
        scenario->players[0].facing.x = i < 6;
        scenario_run(scenario, length_m / speed_mps);
        int spawned = scenario_count(scenario, "type=spawn");
        assert_int_equal(journey.popped_in, 0);
        assert_at_least((double)journey.met.count, (length_m - 200) / 30);
        assert_at_most(journey.loneliest_m, 100);
        assert_at_most(spawned, 32 + length_m / 10);
        assert_between(scenario_alive(scenario, "civilian"), 9, 15);
    }
}

TEST(a_large_crowd_keeps_up_with_a_driver)
{
    struct outing journey = {0};
    struct scenario *scenario = travelling("'spawners': {'ambient': {'encounters': null, "
                                           "'populations': {'pedestrians': {'count': 60}}}}",
                                           30, &journey);
    scenario_run(scenario, 30);
    assert_at_least(scenario_alive(scenario, "civilian"), 45);
    assert_at_least((double)journey.met.count, 100);
}

TEST(the_crowd_follows_a_road_round_a_bend)
{
    struct outing journey = {0};
    struct scenario *scenario = travelling(
        QUIET ", 'map': {'areas': {'a': {'pos': [0, 0, 0]}, 'b': {'pos': [400, 0, 0]}, 'c': "
              "{'pos': [700, 0, 300]}}, 'links': [{'from': 'a', 'to': 'b', 'lanes': 2}, "
              "{'from': 'b', 'to': 'c', 'lanes': 2}]}",
        20, &journey);
    scenario_run(scenario, 19);
    int round_the_bend = 0;
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        round_the_bend += npc->pos.y > 30 && fabs(npc->pos.x - 400 - npc->pos.y) < 25;
    assert_at_least(round_the_bend, 4);
}

TEST(a_player_who_stops_has_the_whole_crowd_about_them_and_it_stays)
{
    struct outing journey = {0};
    struct scenario *scenario = travelling(QUIET, 30, &journey);
    scenario_run(scenario, 20);
    scenario->players[0].velocity.x = 0;
    scenario_run(scenario, 30);
    assert_between(scenario_alive(scenario, "civilian"), 12, 15);
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        assert_at_most(vec_distance(npc->pos, scenario->players[0].pos), 150);
    double since_s = scenario->time_s;
    scenario_run(scenario, 30);
    assert_int_equal(scenario_count_since(scenario, since_s, "type=spawn"), 0);
}

TEST(pacing_up_and_down_a_room_turns_nobody_over)
{
    struct scenario *scenario = scenario_only("ambient", QUIET);
    scenario_run(scenario, 1);
    for (int i = 0; i < 20; i++) {
        scenario->players[0].velocity.x = i % 2 ? -2 : 2;
        scenario_run(scenario, 5);
    }
    assert_at_most(scenario_count(scenario, "type=despawn"), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_player_who_walks_or_drives_straight_on_meets_the_crowd_and_sees_none_of_it_appear),
        cmocka_unit_test(a_large_crowd_keeps_up_with_a_driver),
        cmocka_unit_test(the_crowd_follows_a_road_round_a_bend),
        cmocka_unit_test(a_player_who_stops_has_the_whole_crowd_about_them_and_it_stays),
        cmocka_unit_test(pacing_up_and_down_a_room_turns_nobody_over),
    };
    return cmocka_run_group_tests_name("crowds", tests, NULL, NULL);
}

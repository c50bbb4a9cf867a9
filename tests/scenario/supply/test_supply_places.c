/* Where items go, and whether players of different habits come upon them. */
#include "tests/scenario/supply/supply_game.h"

TEST(an_item_lies_ahead_on_the_way_whatever_the_camera_does)
{
    static const double speeds_mps[] = {1.5, 5, 30};
    for (size_t i = 0; i < COUNT_OF(speeds_mps); i++) {
        struct scenario *scenario = supply_game("", 50);
        scenario->players[0].velocity.y = speeds_mps[i];
        const struct command *command = next_item(scenario, 20);
        struct vec offset = vec_sub(command->pos, scenario->players[0].pos);
        assert_near(offset.x, 0, 0.01);
        assert_between(offset.y, greater(10, 1.9 * speeds_mps[i]), greater(20, 3 * speeds_mps[i]));
        assert_near(command->radius_m, 1.5, 0);
    }
}

TEST(a_player_who_stands_finds_it_in_front_and_not_at_their_feet)
{
    struct scenario *scenario = supply_game("", 50);
    struct vec pos = next_item(scenario, 20)->pos;
    assert_between(pos.x, 6, 20);
    assert_near(pos.y, 0, 0.01);

    scenario = supply_game("", 50);
    scenario->players[0].facing.x = 0;
    assert_between(vec_length(next_item(scenario, 20)->pos), 6, 35);
}

TEST(a_spawn_point_of_the_games_is_preferred_if_the_player_will_pass_it)
{
    struct scenario *scenario = supply_game("", 50);
    scenario->frame_extra = "{'spawn_points': [{'pos': [12, 0, 9]}, {'pos': [300, 0, 0]}]}";
    assert_near(vec_length(next_item(scenario, 20)->pos), 15, 0.01);

    scenario = supply_game("", 50);
    scenario->frame_extra = "{'spawn_points': [{'pos': [60, 0, 25]}]}";
    scenario->players[0].velocity.x = 4;
    assert_near(next_item(scenario, 20)->pos.y, 0, 0.01);
}

#define REGION \
    "'regions': {'lake': {'circle': {'center': [%d, 0, 0], 'radius_m': %d}, 'tags': " \
    "['no_spawn']}}"

TEST(no_item_goes_into_a_no_spawn_region)
{
    struct scenario *scenario = supply_game(quoted(REGION, 20, 18), 50);
    assert_at_least(vec_distance(next_item(scenario, 20)->pos, (struct vec){20, 0, 0}), 18);

    scenario = supply_game(quoted(REGION, 0, 100), 50);
    scenario_run(scenario, 30);
    assert_int_equal(scenario_count(scenario, PLACED), 0);
    assert_string_equal(key_of(scenario, "starved"), "regions.lake");
}

TEST(what_is_preferred_for_enemies_does_not_bind_items)
{
    struct scenario *scenario =
        supply_game("'placement': {'prefer': [{'input': 'ahead', 'max': 0}]}", 50);
    assert_at_least(next_item(scenario, 20)->pos.x, 6);
}

TEST(an_item_goes_into_the_players_area)
{
    struct scenario *scenario = supply_game("", 50);
    scenario->players[0].extra = "{'area': 'cellar'}";
    assert_string_equal(next_item(scenario, 20)->area, "cellar");
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, PLACED), 1);
}

/* A player who roams, and loses some health and ammo every minute. */
struct roamer {
    const char *name;
    double speed_mps;
    double turn_every_s;  /* on average, to any heading */
    double drift_radians; /* the most in a second */
    double grab_m;
    double sight_m; /* an item this near, and in front, is walked to */

    struct rng rng;
    double heading, gained, unarmed_s, hurt_s;
};

static void steer(const struct scenario *scenario, struct roamer *roamer)
{
    const struct test_player *player = &scenario->players[0];
    roamer->heading +=
        rng_between(&roamer->rng, -1, 1) * roamer->drift_radians / sqrt(scenario->fps);
    if (rng_unit(&roamer->rng) * roamer->turn_every_s * scenario->fps < 1)
        roamer->heading = rng_unit(&roamer->rng) * TURN_RADIANS;
    double nearest_m = roamer->sight_m;
    FOR_EACH (const struct test_item, item, &scenario->items) {
        struct vec toward = vec_sub(item->pos, player->pos);
        if (vec_length(toward) < nearest_m && vec_dot(vec_unit(toward), player->facing) > 0.5) {
            nearest_m = vec_length(toward);
            roamer->heading = atan2(toward.y, toward.x);
        }
    }
}

static void roam(struct scenario *scenario)
{
    struct roamer *roamer = scenario->context;
    struct test_player *player = &scenario->players[0];
    steer(scenario, roamer);
    player->facing = vec_around((struct vec){0}, roamer->heading, 1);
    player->velocity = vec_scale(player->facing, roamer->speed_mps);
    for (size_t i = scenario->items.count; i-- > 0;) {
        const struct test_item *item = scenario->items.items[i];
        if (vec_within(item->pos, player->pos, roamer->grab_m))
            roamer->gained += scenario_take_item(scenario, player, item);
    }
    if (scenario->time_s - roamer->hurt_s >= 60) {
        roamer->hurt_s = scenario->time_s;
        player->health = greater(1, player->health - 30);
        player->ammo = greater(0, player->ammo - 70);
    }
    roamer->unarmed_s += player->ammo == 0 ? 1 / scenario->fps : 0;
}

TEST(players_of_many_habits_find_most_of_what_is_placed)
{
    static struct roamer roamers[] = {
        {"walks straight", 4, 30, 0.05, .grab_m = 2},
        {"turns often", 4, 8, 0.1, .grab_m = 3},
        {"meanders", 4, 30, 0.3, .grab_m = 3},
        {"strolls", 1.5, 20, 0.1, .grab_m = 3},
        {"fetches", 4, 8, 0.3, .grab_m = 1, .sight_m = 20},
        {"drives", 20, 20, 0.03, .grab_m = 4},
    };
    for (struct roamer *roamer = roamers; roamer < roamers + COUNT_OF(roamers); roamer++) {
        struct scenario *scenario = supply_game("", 100);
        scenario->fps = 5;
        scenario->context = roamer;
        scenario->each_frame = roam;
        scenario_run(scenario, 3600);
        double placed =
            40.0 * scenario_count(scenario, MEDKIT) + 60.0 * scenario_count(scenario, AMMO_BOX);
        print_message("%s: %.0f%% of use, %.1f%% out of ammo\n", roamer->name,
                      100 * roamer->gained / placed, roamer->unarmed_s / 36);
        assert_at_least(roamer->gained / placed, 0.7);
        assert_at_most(roamer->unarmed_s / scenario->time_s, 0.02);
    }
}

TEST(a_driver_who_takes_nothing_is_soon_left_alone_until_they_get_out)
{
    struct scenario *scenario = supply_game("", 50);
    scenario->players[0].velocity.x = 25;
    scenario_run(scenario, 600);
    assert_between(scenario_count(scenario, PLACED), 2, 7);
    scenario->players[0].velocity.x = 4;
    next_item(scenario, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_lies_ahead_on_the_way_whatever_the_camera_does),
        cmocka_unit_test(a_player_who_stands_finds_it_in_front_and_not_at_their_feet),
        cmocka_unit_test(a_spawn_point_of_the_games_is_preferred_if_the_player_will_pass_it),
        cmocka_unit_test(no_item_goes_into_a_no_spawn_region),
        cmocka_unit_test(what_is_preferred_for_enemies_does_not_bind_items),
        cmocka_unit_test(an_item_goes_into_the_players_area),
        cmocka_unit_test(players_of_many_habits_find_most_of_what_is_placed),
        cmocka_unit_test(a_driver_who_takes_nothing_is_soon_left_alone_until_they_get_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
